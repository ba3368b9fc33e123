"""Finds the line that makes a message. `static/lookup-messages.js` is its twin."""

import re
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from ...text.stems import code_of, message_words
from . import rules
from .reader import IndexedPath, Match, Reader, UnreadHit
from .rules import ID_LENGTH, Table

_MAX_KEYS = 40
_MAX_MESSAGES = 5
_MESSAGE_SCORE = 2000
#: What people do not type when they ask a question.
_LOOKS_PASTED = re.compile(r""": |["(<\[=]|(?<![A-Za-z0-9])['/0-9]""")
_LOOKS_ASKED = re.compile(r"(?:how|where|what|which|why|who|when) ", re.IGNORECASE)


class _Overlap(NamedTuple):
    """What a query shares with a message. A word counts only beside its neighbour."""

    #: Words of the message that the query has, and that it lacks.
    matched: int
    missed: int
    #: Different words of the query that the message has.
    covered: int


def message_hits(reader: Reader, text: str, is_wanted: Callable[[IndexedPath], bool]) -> list[UnreadHit]:
    """The lines whose strings, once filled in, could have given the query."""
    words = message_words(text)
    if len(words) < 2:
        return []
    codes = [code_of(word) for word in words]
    present = {*codes, *(first + second for first, second in pairwise(codes))}
    keys = sorted(dict.fromkeys(words), key=lambda word: -len(word))[:_MAX_KEYS]
    found = []
    for posting in dict.fromkeys(each for key in keys for each in reader.postings(Table.MESSAGES, key)):
        file, template = reader.files[posting[:ID_LENGTH]], posting[ID_LENGTH:]
        overlap = _overlap(template, present)
        if is_wanted(file) and _is_message(overlap, text, len(set(codes)), file):
            fit = 4 * overlap.matched - min(3 * overlap.missed, 2 * overlap.matched)
            # A test that expects a message comes after the code that makes it.
            found.append((fit * (rules.PRIORS[file.kind] + 4) + file.weight // 4, file, template))
    found.sort(key=lambda each: (-each[0], len(each[1].path)))
    hits = [
        UnreadHit(file, Match.MESSAGE, _MESSAGE_SCORE + score, line=line)
        for score, file, template in found[:_MAX_MESSAGES]
        if 2 * score > found[0][0]
        for line in reader.located(file)[2]['"' + template]
    ]
    return hits[:_MAX_MESSAGES]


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
    if _LOOKS_ASKED.match(text):
        return is_whole and is_most_of_query
    if _LOOKS_PASTED.search(text):
        return is_most_of_query or (is_whole and (covered >= 3 or 8 * covered >= query_words))
    if file.kind not in rules.MAKES_MESSAGES:
        return is_whole and is_most_of_query
    if covered == query_words and not missed:
        return covered >= 3 or text != text.lower()
    return is_most_of_query or (is_whole and covered >= 3 and 2 * covered >= query_words)
