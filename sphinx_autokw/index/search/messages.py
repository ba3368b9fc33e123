"""Finds the line that makes a message. `static/lookup-messages.js` is its twin."""

import re
from itertools import pairwise
from typing import NamedTuple

from ...text.stems import code_of, message_words
from . import rules
from .postings import IndexedPath
from .reader import Candidate, Filter, Match, Reader


class _Overlap(NamedTuple):
    """What a query shares with a message. A word counts only beside its neighbour."""

    #: Words of the message that the query has, and that it lacks.
    matched: int
    missed: int
    #: Different words of the query that the message has.
    covered: int


def message_hits(reader: Reader, text: str, is_wanted: Filter) -> list[Candidate]:
    """The lines whose strings, once filled in, could have given the query."""
    words, present = message_words(text), codes_in(text)
    keys = sorted(dict.fromkeys(words), key=lambda word: -len(word))[: rules.MAX_MESSAGE_KEYS]
    query_words, found = len(set(map(code_of, words))), []
    for file, template in dict.fromkeys(
        each for key in keys for each in reader.postings(rules.MESSAGE + key)
    ):
        overlap = _overlap(template, present)
        if overlap.matched > 1 and is_wanted(file) and _is_message(overlap, text, query_words, file):
            fit = 4 * overlap.matched - min(3 * overlap.missed, 2 * overlap.matched)
            found.append((fit * rules.MESSAGE_PRIORS[file.kind] + file.weight / 4, file, template))
    found.sort(key=lambda each: (-each[0], len(each[1].path), each[1].path))
    hits = [
        reader.at_line(file, Match.MESSAGE, score, line)
        for score, file, template in found[: rules.MAX_MESSAGES]
        if 2 * score > found[0][0]
        for line in reader.searchable(file).messages[template][0]
    ]
    return hits[: rules.MAX_MESSAGES]


def codes_in(text: str) -> set[str]:
    """The codes of a text's words, and of each two neighbours."""
    codes = list(map(code_of, message_words(text)))
    return {*codes, *(first + second for first, second in pairwise(codes))}


def is_quoted(template: str, present: set[str]) -> bool:
    """Whether a report with these codes has nearly all of a message too long to be there by chance."""
    matched, missed, covered = _overlap(template, present)
    return 4 * missed <= matched and covered >= 4


def _overlap(template: str, present: set[str]) -> _Overlap:
    matched, missed = [], 0
    for run in template.split("-"):
        for at in range(0, len(run), 2):
            after_last = at > 0 and run[at - 2 : at + 2] in present
            before_next = run[at : at + 4] in present and (at + 2 < len(run) or at == 0)
            if after_last or before_next:
                matched.append(run[at : at + 2])
            else:
                missed += 1
    return _Overlap(len(matched), missed, len(set(matched)))


def _is_message(overlap: _Overlap, text: str, query_words: int, file: IndexedPath) -> bool:
    """A message comes before all hits on text, so a question must not pass for one."""
    matched, missed, covered = overlap
    is_whole = 4 * missed <= matched
    is_most_of_query = covered >= 4 and 10 * covered >= 8 * query_words
    if re.search(rules.LOOKS_ASKED, text):
        return is_whole and is_most_of_query
    if re.search(rules.LOOKS_PASTED, text):
        return is_most_of_query or (is_whole and (covered >= 3 or 8 * covered >= query_words))
    if file.kind not in rules.MAKES_MESSAGES:
        return is_whole and is_most_of_query
    if covered == query_words and not missed:
        return covered >= 3 or text != text.lower()
    return is_most_of_query or (is_whole and covered >= 3 and 2 * covered >= query_words)
