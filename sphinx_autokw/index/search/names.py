"""Finds definitions, keywords and files by their names. `static/lookup-names.js` is its twin."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from ...text.stems import letters_of, words_of
from . import rules
from .postings import IndexedPath
from .reader import Candidate, Match, Postings, Reader
from .rules import KEY_LENGTH, KINDS, NAME
from .rules import NAME_SCORES as SCORES
from .spelling import is_one_slip

#: Whether the filters let a hit of some file and kind through.
NameFilter = Callable[[IndexedPath, str], bool]


class Name(NamedTuple):
    """A name's posting, under one of its keys."""

    file: IndexedPath
    kind: str
    #: What it gains from its kind and its file.
    score: int
    #: The letters of the key, and how many of the short name come before them.
    letters: str
    skipped: int
    name: str


def names_with(reader: Reader, letters: str) -> list[Name]:
    """Those whose short names have just these letters."""
    key = NAME + letters[:KEY_LENGTH]
    return [each for each in _unpacked(key, reader.postings(key)) if not each.skipped]


def exact_hits(reader: Reader, text: str, is_wanted: NameFilter) -> list[Candidate]:
    """The names that have all the letters of the query, and no more."""
    return [
        _hit(each, Match.NAME, SCORES["exact"] + SCORES["bonus"] * each.name.endswith(text), is_exact=True)
        for each in names_with(reader, letters_of(text))
        if is_wanted(each.file, each.kind)
    ]


def name_hits(reader: Reader, text: str, is_wanted: NameFilter) -> list[Candidate]:
    """For a query without spaces: the names that it is, begins, qualifies or misspells."""
    whole, hits = letters_of(text), exact_hits(reader, text, is_wanted)
    # One letter begins too many names to mean any of them.
    if len(whole) > 1 or not whole.isascii():
        hits += [
            _hit(each, Match.NAME, _part_score(each, whole)) for each in _starting(reader, whole, is_wanted)
        ]
    *qualifiers, last = [part for part in map(letters_of, re.split("[.:]", text)) if part]
    for each in _starting(reader, last, is_wanted) if qualifiers else ():
        is_whole = each.letters == last[:KEY_LENGTH] and not each.skipped
        if is_whole and letters_of(each.name).endswith(whole):
            score = SCORES["exact"] + SCORES["bonus"] * each.name.endswith(text)
            hits.append(_hit(each, Match.NAME, score, is_exact=True))
        elif is_whole:
            # A part that nothing answers may be a subclass, or a module that offers the name.
            score = SCORES["last"] + SCORES["bonus"] * text.endswith(each.name) + min(_fits(each, qualifiers))
            hits.append(_hit(each, Match.NAME, score))
        elif (fit := min(_fits(each, qualifiers))) > 0:
            hits.append(_hit(each, Match.NAME, _part_score(each, last) + fit))
    if len(last) < rules.MIN_LETTERS - 1 or any(hit.is_exact for hit in hits):
        return hits
    # A slip is unlikely where some name starts as the query does.
    score = SCORES["part" if any(hit.kind != rules.MENTION for hit in hits) else "slip"]
    for each in (each for letters in reader.slips(last) for each in names_with(reader, letters)):
        if each.kind != rules.MENTION and is_wanted(each.file, each.kind):
            is_as_typed = is_one_slip(re.split("[.:]", text)[-1], re.split("[.:]", each.name)[-1])
            hits.append(_hit(each, Match.SPELLING, score + SCORES["bonus"] * is_as_typed))
    return hits


def hits_by_words(reader: Reader, text: str, is_wanted: NameFilter) -> list[Candidate]:
    """The names that have a query's longest word, and its others too, or in their class or path."""
    longest, *others = sorted(words_of(text), key=lambda word: -len(word))
    return [
        _hit(each, Match.NAME, _part_score(each, longest) + sum(fits))
        for each in _starting(reader, longest, is_wanted)
        if min(fits := _fits(each, others), default=1) > 0
    ]


def _starting(reader: Reader, letters: str, is_wanted: NameFilter) -> list[Name]:
    """The names that have these letters at the start of a word, as far as a limit reaches."""
    found: list[Name] = []
    for key, postings in reader.starting_with(NAME + letters[:KEY_LENGTH]):
        found += [each for each in _unpacked(key, postings) if is_wanted(each.file, each.kind)]
        if len(found) >= rules.MAX_NAMES:
            break
    return found


def _unpacked(key: str, postings: Postings) -> Iterator[Name]:
    for file, posting in postings:
        score = 10 * int(posting[1], 36) + SCORES["file"] * file.weight
        yield Name(file, KINDS[int(posting[0], 36)], score, key[1:], int(posting[2], 36), posting[3:])


def _part_score(name: Name, typed: str) -> float:
    coverage = min(len(typed) / (name.skipped + len(name.letters)), 1)
    bonuses = (not name.skipped) + (name.letters == typed)
    return SCORES["part"] + SCORES["coverage"] * coverage + SCORES["bonus"] * bonuses


def _fits(name: Name, parts: list[str]) -> list[int]:
    """What each further part of a query adds, by where it is found."""
    own, path = letters_of(name.name), letters_of(name.file.path)
    return [SCORES["in_name" if part in own else "in_path" if part in path else "missing"] for part in parts]


def _hit(name: Name, match: Match, score: float, *, is_exact: bool = False) -> Candidate:
    return Candidate(name.file, match, score + name.score, name.kind, name.name, 0, is_exact)
