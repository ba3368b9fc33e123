"""A tree's tests, numbered, and the words that each has."""

import re
from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property
from math import log
from operator import itemgetter

from ..model.links import Links, Target
from ..scan.reach_words import TITLE_WEIGHT, holders_of_words, title_words
from .calls import CallGraph

#: By test number: how strongly something speaks for it, from 0 to 1.
Scores = dict[int, float]
#: A word counts for half when it occurs this often.
_SATURATION = 2.5
_LAST_NAME = re.compile(r"[^.:]*$")


class Suite:
    """Nothing here depends on averages over the tree, so a new test changes few answers."""

    def __init__(self, links: Mapping[str, Links], calls: CallGraph) -> None:
        self._calls = calls
        self.tests: list[Target] = []
        #: By file: the numbers of its tests.
        self.by_file: dict[str, range] = {}
        for path, own in links.items():
            if own.tests:
                first = len(self.tests)
                self.tests += [Target(path, name) for name in dict.fromkeys(own.tests)]
                self.by_file[path] = range(first, len(self.tests))
        self.numbers = {test: number for number, test in enumerate(self.tests)}
        #: In step with `tests`: the file and the class or suite that each stands in.
        self.classes = [(test.path, _LAST_NAME.sub("", test.symbol)) for test in self.tests]
        self._holders: dict[str, Scores] = {}
        self._positions: dict[str, list[int | None]] = {}

    def holders(self, word: str) -> Scores:
        """The tests that have a word in their path, name or text, those that have it most first."""
        if word not in self._holders:
            counts: dict[int, int] = {}
            for path in self._files_by_path_word.get(word, ()):
                counts.update(dict.fromkeys(self.by_file[path], TITLE_WEIGHT))
            for path, functions in self._functions_by_word.get(word, ()):
                numbers = self._numbers_by_position(path)
                packed = iter(memoryview(functions).cast("I"))
                for position, count in zip(packed, packed, strict=True):
                    number = numbers[position]
                    if number is not None:
                        counts[number] = counts.get(number, 0) + count
            self._holders[word] = best_first(
                {number: count / (count + _SATURATION) for number, count in counts.items()}
            )
        return self._holders[word]

    def rarity(self, word: str) -> float:
        """How much a shared word says. It moves in steps, so that it seldom moves."""
        count = len(self.holders(word))
        if not count:
            return 0
        return (_steps(len(self.tests) + 1) - _steps(count) + 0.25) / 2

    def _numbers_by_position(self, path: str) -> list[int | None]:
        if path not in self._positions:
            self._positions[path] = [self.numbers.get(owner) for owner in self._calls.owners(path)]
        return self._positions[path]

    @cached_property
    def _functions_by_word(self) -> dict[str, list[tuple[str, bytes]]]:
        found = defaultdict(list)
        for path in self.by_file:
            for word, functions in holders_of_words(self._calls.clues(path)).items():
                found[word].append((path, functions))
        return found

    @cached_property
    def _files_by_path_word(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for path in self.by_file:
            for word in title_words(path.rpartition(".")[0]):
                found[word].append(path)
        return found


def best_first(scores: Scores) -> Scores:
    return dict(sorted(scores.items(), key=itemgetter(1), reverse=True))


def _steps(count: int) -> int:
    return round(2 * log(count))
