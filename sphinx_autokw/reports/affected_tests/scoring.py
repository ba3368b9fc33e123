"""Orders tests by what they share with a change: its lines' words and strings, and its names.

The weights are rounded from a fit to real fixes, each of which came with a test.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import islice
from math import log, sqrt
from typing import NamedTuple

from ...index.index import Index
from ...index.suite import Scores
from ...model.links import Target
from ...scan.reach_words import body_words, title_words
from ...scan.spans import spans_of
from ...store.memo import memoized
from ..testing import subject


class _Weights(NamedTuple):
    """What a word counts in a test's own name, and anywhere in the test."""

    title: float
    text: float


_NAME, _CLASS, _LINES = _Weights(3.0, 4.0), _Weights(4.0, 2.0), _Weights(5.0, 6.0)
_CHANCE, _STRING = 3.5, 3.5
#: For a test's file: it is named after a changed file, has a changed name in its path, or imports one.
_SUBJECT, _PATH_WORD, _IMPORTS = 1.7, 1.2, 1.0
#: Each look-up of a word costs time in a large tree. The longest words are taken.
_MAX_WORDS = 40
#: Only so many of the best have their names compared, and their texts searched.
_TITLES_READ, _TEXTS_READ = 1000, 150
_QUOTED = re.compile(r"""(["'`])((?:(?!\1).){4,200})\1""")
_PLACEHOLDER = re.compile(r"%\w|\$?\{[^}]*\}|\\.")
_LEAST_STRING, _MAX_STRINGS = 4, 200


class Scoring:
    """`lines` are those that were added or removed. `importers` load a changed file themselves."""

    def __init__(
        self,
        index: Index,
        changed: Collection[Target],
        lines: Sequence[str],
        importers: Collection[str],
    ) -> None:
        self._index, self._suite, self._importers = index, index.reach.suite, importers
        symbols = list(filter(None, (index.calls.definition(each) for each in changed if each.symbol)))
        names = title_words(" ".join(symbol.short_name for symbol in symbols))
        classes = title_words(" ".join(symbol.parent for symbol in symbols))
        self._subjects = {subject(each.path) for each in changed}
        self._size = log(self._suite.size() + 2)
        #: By word: what it adds to a test whose own name has it.
        self._in_title: dict[str, float] = defaultdict(float)
        self._by_text: Scores = defaultdict(float)
        for words, weights in ((names, _NAME), (classes, _CLASS), (body_words("\n".join(lines)), _LINES)):
            self._add(words, weights)
        self._name_words = {word: self._rarity(word) for word in _longest({*names, *classes})}
        pieces = (
            each.strip()
            for line in lines
            for _, text in _QUOTED.findall(line)
            for each in _PLACEHOLDER.split(text)
        )
        self._strings = list(
            islice(dict.fromkeys(each for each in pieces if len(each) >= _LEAST_STRING), _MAX_STRINGS)
        )

    def ordered(self, chances: Mapping[int, float]) -> list[int]:
        """Some tests by their numbers, each given with the chance that it runs the change."""
        suite = self._suite
        scores = {
            number: _CHANCE * sqrt(chance) + self._by_text[number] + self._of_file(suite.path(number))
            for number, chance in chances.items()
        }
        order = _best_first(scores)
        for number in order[:_TITLES_READ]:
            title = suite.test(number).symbol.removeprefix(suite.group(number)[1])
            scores[number] += sum(map(self._in_title.__getitem__, title_words(title)))
        order = _best_first(scores)
        for number, score in self._by_strings(order[:_TEXTS_READ]).items():
            scores[number] += _STRING * score
        return _best_first(scores)

    def _add(self, words: Iterable[str], weights: _Weights) -> None:
        worth = {word: self._rarity(word) ** 2 for word in _longest(words)}
        # Many words are no more evidence than a few rare ones.
        length = sqrt(sum(worth.values()) + 0.5)
        for word, value in worth.items():
            self._in_title[word] += weights.title * value / length
            weight = weights.text * value / length
            for number, share in self._suite.holders(word).items():
                self._by_text[number] += weight * share

    def _rarity(self, word: str) -> float:
        """From 0 to 1. A word that no test has says nothing."""
        count = len(self._suite.holders(word))
        return 1 - log(count + 0.5) / self._size if count else 0

    @memoized
    def _of_file(self, path: str) -> float:
        shared = sum(self._name_words.get(word, 0) for word in title_words(path.rpartition(".")[0]))
        return (
            _PATH_WORD * shared
            + _SUBJECT * (subject(path) in self._subjects)
            + _IMPORTS * (path in self._importers)
        )

    def _by_strings(self, numbers: Sequence[int]) -> Scores:
        """For those that spell a string of the changed lines: how few others do, from 0 to 1."""
        found: Scores = {}
        if not self._strings:
            return found
        tests = zip(numbers, map(self._suite.test, numbers), strict=True)
        texts = {number: self._texts(test.path).get(test.symbol, "") for number, test in tests}
        for string in self._strings:
            holders = [number for number, text in texts.items() if string in text]
            for number in holders:
                found[number] = max(found.get(number, 0), (1 - log(len(holders)) / log(len(texts) + 1)) ** 2)
        return found

    @memoized
    def _texts(self, path: str) -> dict[str, str]:
        facts = self._index.facts[path]
        lines = facts.text.split("\n")
        spans = zip(facts.symbols, spans_of(facts.symbols, lines), strict=True)
        return {symbol.name: "\n".join(lines[span.start : span.stop]) for symbol, span in spans}


def _longest(words: Iterable[str]) -> list[str]:
    return sorted(set(words), key=lambda word: (-len(word), word))[:_MAX_WORDS]


def _best_first(scores: Scores) -> list[int]:
    return sorted(scores, key=scores.__getitem__, reverse=True)
