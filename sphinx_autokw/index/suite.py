"""A tree's tests, numbered, and the words that each has."""

from collections.abc import Mapping
from functools import cached_property
from math import log
from operator import itemgetter

from ..languages.table import language_by_id
from ..model.links import Target
from ..model.record import Record
from ..scan.reach_words import TITLE_WEIGHT, title_words, word_counts
from ..store.memo import memoized
from ..store.results import Lazy, stored
from ..store.snapshot import Snapshot
from ..store.tables import table
from .files import LinkedFiles

#: By test number: how strongly something speaks for it, from 0 to 1.
Scores = dict[int, float]
#: A word counts for half when it occurs this often.
_SATURATION = 2.5
_MOST_PER_FILE = 2**20


class _WordHolders(Record):
    """The tests of one file that have a word."""

    #: How many tests the file has, if the word is in its path.
    by_path: int
    #: Each test's position among those of the file, followed by how often it has the word.
    counts: list[int]


class Suite:
    """A test's number is its file's first number and its position there. It holds in one snapshot only.

    Nothing here depends on averages over the tree, so a new test changes few answers.
    """

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot, self._files = snapshot, snapshot.part(LinkedFiles)
        self._paths: list[str] = []
        self._first_numbers: dict[str, int] = {}

    @cached_property
    def by_file(self) -> Mapping[str, range]:
        """By file that has any: the numbers of its tests."""
        tests = self._files.tests()
        return Lazy(tests, lambda path: range(self._first(path), self._first(path) + len(tests[path])))

    def _first(self, path: str) -> int:
        if path not in self._first_numbers:
            self._first_numbers[path] = len(self._paths) * _MOST_PER_FILE
            self._paths.append(path)
        return self._first_numbers[path]

    @memoized
    def by_language(self) -> dict[str, dict[str, None]]:
        """The files with tests, under the id of one language of their family."""
        ids: dict[type, str] = {}
        found: dict[str, dict[str, None]] = {}
        for path in self._files.tests():
            language_id = self._files.runner_language(path)
            language_id = ids.setdefault(language_by_id(language_id).linker_class(), language_id)
            found.setdefault(language_id, {})[path] = None
        return found

    def size(self) -> int:
        """How many tests there are."""
        return sum(map(len, self._files.tests().values()))

    def path(self, number: int) -> str:
        """The file of a test."""
        return self._paths[number // _MOST_PER_FILE]

    def test(self, number: int) -> Target:
        file, position = divmod(number, _MOST_PER_FILE)
        return Target(self._paths[file], self._files.tests()[self._paths[file]][position])

    def group(self, number: int) -> tuple[str, str]:
        """The file and the class or suite that a test stands in."""
        file, position = divmod(number, _MOST_PER_FILE)
        return self._groups(self._paths[file])[position]

    @memoized
    def _groups(self, path: str) -> list[tuple[str, str]]:
        return [
            (path, name[: max(name.rfind("."), name.rfind(":")) + 1]) for name in self._files.tests()[path]
        ]

    def number(self, target: Target) -> int | None:
        """None for what is no test."""
        return self._numbers(target.path).get(target.symbol)

    def __contains__(self, target: Target) -> bool:
        return target.symbol in self._numbers(target.path)

    @memoized
    def _numbers(self, path: str) -> dict[str, int]:
        names = self._files.tests().get(path)
        return {name: number for number, name in enumerate(names, self._first(path))} if names else {}

    @table(over=lambda suite: suite._files.tests())
    def _words(self, path: str) -> dict[str, _WordHolders]:
        facts = self._files.facts[path]
        tests = {name: position for position, name in enumerate(self._files.tests()[path])}
        found = {word: _WordHolders(len(tests), []) for word in title_words(path.rpartition(".")[0])}
        for name, counts in word_counts(facts, tests):
            for word, count in counts.items():
                if word not in found:
                    found[word] = _WordHolders(0, [])
                found[word].counts.extend((tests[name], count))
        return found

    @memoized
    def holders(self, word: str) -> Scores:
        """The tests that have a word in their path, name or text, those that have it most first."""
        files = [(self._first(path), each) for path, each in self._words()[word].items()]
        counts: dict[int, int] = {}
        for first, each in files:
            if each.by_path:
                counts.update(dict.fromkeys(range(first, first + each.by_path), TITLE_WEIGHT))
        for first, each in files:
            pairs = iter(each.counts)
            for position, count in zip(pairs, pairs, strict=True):
                counts[first + position] = counts.get(first + position, 0) + count
        return best_first({number: count / (count + _SATURATION) for number, count in counts.items()})

    def rarity(self, word: str) -> float:
        """How much a shared word says. It moves in steps, so that it seldom moves."""
        count = len(self.holders(word))
        if not count:
            return 0
        return (self._size_in_steps() - _steps(count) + 0.25) / 2

    @stored
    def _size_in_steps(self) -> int:
        return _steps(self.size() + 1)


def best_first(scores: Scores) -> Scores:
    return dict(sorted(scores.items(), key=itemgetter(1), reverse=True))


def _steps(count: int) -> int:
    return round(2 * log(count))
