"""Judge links against an oracle's answers. README.md states the rules."""

from __future__ import annotations

import json
import re
from collections import defaultdict
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path

from answers import Answer, Occurrence, Place, Target

DEFINITIONS = (Target.TOP_LEVEL, Target.METHOD, Target.MEMBER)


class Verdict(Enum):
    RIGHT = "right"
    WRONG = "wrong"
    WRONG_OVERLOAD = "another overload"
    SILENT = "oracle silent"
    INACTIVE = "to an inactive twin"
    UNDECIDED = "implementation undecided"
    DECLARATION = "at a declaration"


@dataclass(frozen=True, order=True)
class Link:
    """A claim that the line `use` uses the symbol at `definition`."""

    use: Place
    definition: Place
    name: str


@dataclass
class Score:
    verdicts: dict[Link, Verdict] = field(default_factory=dict)
    found: set[Answer] = field(default_factory=set)

    def links_with(self, *verdicts: Verdict) -> list[Link]:
        return [link for link, verdict in self.verdicts.items() if verdict in verdicts]


def last_part(qualified: str) -> str:
    return re.split(r"\.|::", qualified)[-1]


def read_map(files_jsonl: Path) -> tuple[list[Link], dict[Place, set[str]]]:
    """Return the links in files.jsonl, and the qualified names of the symbols on each line."""
    links = set()
    symbols = defaultdict(set)
    for text in files_jsonl.read_bytes().splitlines():
        file = json.loads(text)
        for symbol in file["symbols"]:
            place = (file["path"], symbol["line"])
            symbols[place].add(symbol["name"])
            links.update(Link((use["path"], use["line"]), place, symbol["name"]) for use in symbol["used_by"])
    return sorted(links), dict(symbols)


def unique_name_links(answers: list[Answer]) -> list[Link]:
    """Link each name that exactly one definition has, given the oracle's definitions and names for free."""
    definitions = defaultdict(set)
    for answer in answers:
        if answer.target in DEFINITIONS:
            definitions[answer.defined_as].add(min(answer.places))
    links = {
        Link((answer.path, answer.line), min(definitions[answer.name]), answer.name)
        for answer in answers
        if answer.occurrence is not Occurrence.DECLARATION and len(definitions[answer.name]) == 1
    }
    return sorted(links)


class Judge:
    def __init__(self, answers: list[Answer], symbols: dict[Place, set[str]]) -> None:
        self.symbols = symbols
        self.by_line: dict[Place, list[Answer]] = defaultdict(list)
        for answer in answers:
            self.by_line[answer.path, answer.line].append(answer)

    def score(self, links: list[Link]) -> Score:
        score = Score()
        for link in links:
            score.verdicts[link], found = self._judge(link)
            score.found.update(found)
        return score

    def namesakes(self, link: Link) -> list[Answer]:
        """Return what the oracle says about the link's name on the link's line."""
        name = last_part(link.name)
        return [answer for answer in self.by_line[link.use] if name in (answer.name, answer.defined_as)]

    def _judge(self, link: Link) -> tuple[Verdict, list[Answer]]:
        agreeing = [answer for answer in self.by_line[link.use] if self._agrees(link, answer)]
        if any(answer.occurrence is not Occurrence.DECLARATION for answer in agreeing):
            return Verdict.RIGHT, agreeing
        if agreeing:
            return Verdict.DECLARATION, []
        namesakes = self.namesakes(link)
        if not namesakes:
            return Verdict.SILENT, []
        possible = [answer for answer in namesakes if link.definition in answer.perhaps]
        if possible:
            return Verdict.UNDECIDED, possible
        if all(one.occurrence is Occurrence.DECLARATION and one.target is Target.METHOD for one in namesakes):
            return Verdict.DECLARATION, []
        if not any(self._is_overload(link, answer) for answer in namesakes):
            return Verdict.WRONG, []
        if not self.by_line[link.definition]:
            return Verdict.INACTIVE, []
        return Verdict.WRONG_OVERLOAD, []

    def _agrees(self, link: Link, answer: Answer) -> bool:
        if link.definition not in answer.places + answer.also:
            return False
        if last_part(link.name) in (answer.defined_as, answer.name):
            return True
        # Names differ for a default export or a constructor, but also for two definitions on one line.
        neighbours = self.symbols.get(link.definition, ())
        return answer.target is not Target.LOCAL and answer.defined_as not in map(last_part, neighbours)

    def _is_overload(self, link: Link, answer: Answer) -> bool:
        return any(
            place[0] == link.definition[0] and link.name in self.symbols.get(place, ())
            for place in answer.places + answer.also
        )
