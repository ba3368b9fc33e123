"""Finds files by their words. `static/lookup-text.js` is its twin."""

import re
from bisect import bisect_right
from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

from ...text.stems import is_subject, stem_of, words_of
from . import rules
from .reader import IndexedPath, Reader
from .rules import ID_LENGTH, Field, Table
from .thesaurus import related_stems, weak_stems

_MAX_STEMS = 12
#: In tenths: what two words count as one, a word that only frames a question, and a definition's own line.
_JOINED_SHARE, _WEAK_SHARE, _NAMING_LINE = 4, 3, 13


class _Wording(NamedTuple):
    """A way in which a file may say a word of the query."""

    stem: str
    #: What it counts, in tenths.
    share: int


class TextQuery:
    def __init__(self, reader: Reader, text: str) -> None:
        self._reader = reader
        self.priors = dict(rules.PRIORS)
        sentence = " ".join(words_of(text))
        for kind, pattern in rules.ASKS_FOR.items():
            rest = re.sub(pattern, "", sentence)
            if rest != sentence and any(map(is_subject, rest.split())):
                self.priors[kind], sentence = rules.ASKED_PRIOR, rest
        words = sentence.split()
        stems = list(dict.fromkeys(stem_of(word) for word in words if is_subject(word)))[:_MAX_STEMS]
        joined = dict(_as_one_word(*pair) for pair in pairwise(words) if is_subject(pair[0]))
        self._terms = [_wordings(stem, stems) for stem in stems]
        self._terms += [[_Wording(*each)] for each in joined.items() if each[0] not in stems][:_MAX_STEMS]

    def scores(self) -> dict[str, int]:
        """By id, for each file that has one of the words: BM25 over its fields."""
        scores: dict[str, int] = defaultdict(int)
        for wordings in self._terms:
            for field, weight in rules.FIELD_WEIGHTS.items():
                best: dict[str, int] = defaultdict(int)
                for stem, worth in self._worths(wordings, field):
                    for posting in self._reader.postings(Table.WORDS, stem + field):
                        file = posting[:ID_LENGTH]
                        best[file] = max(best[file], worth * int(posting[ID_LENGTH], 36))
                for file, gain in best.items():
                    scores[file] += weight * gain
        return scores

    def best_passage(self, file: IndexedPath) -> tuple[int, int]:
        """The score of the passage that has most of the query, and its best line. Zeros if it has none."""
        starts, named, lines_of = self._reader.located(file)
        naming = set(named)
        passages: dict[int, int] = defaultdict(int)
        lines: dict[int, int] = defaultdict(int)
        for wordings in self._terms:
            in_passages: dict[int, int] = defaultdict(int)
            in_lines: dict[int, int] = defaultdict(int)
            for stem, worth in self._worths(wordings, Field.TEXT):
                found = lines_of.get(stem, [])
                for passage, strength in _strengths(found, starts, naming).items():
                    in_passages[passage] = max(in_passages[passage], worth * strength)
                for line in found:
                    in_lines[line] = max(in_lines[line], worth)
            for passage, gain in in_passages.items():
                passages[passage] += gain
            for line, gain in in_lines.items():
                lines[line] += gain
        if not passages:
            return 0, 0
        for line in naming & lines.keys():
            lines[line] = lines[line] * _NAMING_LINE // 10
        best = min(passages, key=lambda passage: (-passages[passage], passage))
        inside = [line for line in lines if bisect_right(starts, line) == best]
        score = rules.PASSAGE_WEIGHT * passages[best] + rules.LINE_WEIGHT * max(lines.values())
        return score, min(inside, key=lambda line: (-lines[line], line))

    def _worths(self, wordings: list[_Wording], field: Field) -> list[tuple[str, int]]:
        """Each wording's share times its rarity. A stand-in gains nothing from being rarer than the word."""
        holders = [len(self._reader.postings(Table.WORDS, stem + field)) for stem, _ in wordings]
        return [
            (stem, share * self._reader.rarity(max(count, holders[0])))
            for (stem, share), count in zip(wordings, holders, strict=True)
        ]


def _wordings(stem: str, asked: list[str]) -> list[_Wording]:
    """The word itself comes first."""
    if stem in weak_stems():
        return [_Wording(stem, _WEAK_SHARE)]
    related = related_stems().get(stem, {})
    return [_Wording(stem, 10), *(_Wording(*each) for each in related.items() if each[0] not in asked)]


def _as_one_word(first: str, second: str) -> _Wording:
    """`timeout` stands for "timed out", and `keyring` may for "key ring"."""
    known = related_stems().get(f"{stem_of(first)} {stem_of(second)}")
    if known:
        return _Wording(*next(iter(known.items())))
    return _Wording(stem_of(first + second), _JOINED_SHARE)


def _strengths(lines: list[int], starts: list[int], naming: set[int]) -> dict[int, int]:
    """How much each passage has of a word: more for each line, and most for a definition's name."""
    strengths: dict[int, int] = {}
    for line in lines:
        passage = bisect_right(starts, line)
        if passage in strengths:
            strengths[passage] = min(strengths[passage] + 1, 7)
        elif line in naming:
            strengths[passage] = 6
        else:
            strengths[passage] = 4
    return strengths
