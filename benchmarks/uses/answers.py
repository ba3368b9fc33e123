"""What an oracle says about each name in a project, and its form as a line of JSON."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from enum import StrEnum

Place = tuple[str, int]


class Target(StrEnum):
    """What a name refers to."""

    TOP_LEVEL = "top-level"
    METHOD = "method"
    MEMBER = "member"
    LOCAL = "local"
    OUTSIDE = "outside"


class Occurrence(StrEnum):
    """How a name is written. A mention, such as an import, may be linked but need not be."""

    USE = "use"
    MENTION = "mention"
    DECLARATION = "declaration"


@dataclass(frozen=True, order=True)
class Answer:
    """One name on one line.

    `places` holds every declaration of the definition, which is called `defined_as`. A link to a place in
    `also` is right too. One to a place in `perhaps` may be right: the oracle cannot tell.
    """

    path: str
    line: int
    name: str
    occurrence: Occurrence
    target: Target
    defined_as: str = ""
    places: tuple[Place, ...] = ()
    also: tuple[Place, ...] = ()
    perhaps: tuple[Place, ...] = ()

    @classmethod
    def from_json(cls, text: str) -> Answer:
        fields = json.loads(text)
        for key in ("places", "also", "perhaps"):
            fields[key] = tuple(map(tuple, fields.get(key) or ()))
        fields["occurrence"] = Occurrence(fields["occurrence"])
        fields["target"] = Target(fields["target"])
        return cls(**fields)

    def to_json(self) -> str:
        return json.dumps(asdict(self))


def merged(answers: Iterable[Answer]) -> list[Answer]:
    """Count a definition once on a line, as in `Foo foo = new Foo()`, since a link has no column."""
    also = defaultdict(set)
    for answer in answers:
        also[replace(answer, also=())].update(answer.also)
    return sorted(replace(answer, also=tuple(sorted(places))) for answer, places in also.items())
