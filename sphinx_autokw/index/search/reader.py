"""What a query reads of the index. `static/lookup-reader.js` reads the same from the site's shards."""

from collections.abc import Callable, Iterator
from enum import StrEnum, auto
from functools import cache, cached_property
from typing import NamedTuple

from ...paths import name_of
from ...scan.searchable import Searchable, unpack_searchable
from ..index import Index
from .postings import IndexedPath, indexed_paths, packed_searchable, postings
from .rules import FILE, MIN_LETTERS, WORD
from .spelling import is_one_slip, spelling_keys

Postings = list[tuple[IndexedPath, str]]
#: Whether the filters let a file's hits through.
Filter = Callable[[IndexedPath], bool]


class Match(StrEnum):
    """Why something is a hit."""

    PLACE = auto()
    NAME = auto()
    #: Its name or its path is one slip away from the query.
    SPELLING = auto()
    MESSAGE = auto()
    TEXT = auto()


class Candidate(NamedTuple):
    """A hit, before its text is read."""

    file: IndexedPath
    match: Match
    score: float
    kind: str
    name: str
    #: The line that matched. With 0, the hit stands at its definition.
    line: int = 0
    #: It is just what the query names.
    is_exact: bool = False


class Reader:
    """It serves one question, and is then dropped with all that it has read."""

    def __init__(self, index: Index, *, with_history: bool = True) -> None:
        self._index, self._table, self._with_history = index, postings(index), with_history
        #: By path, in path order.
        self.files = {file.path: file for file in indexed_paths(index)}
        self.file_count = len(index.facts)
        self.word, self.searchable = cache(self._word), cache(self._searchable)

    def named(self, name: str) -> list[IndexedPath]:
        """The files and folders of one name, in any folder."""
        return self._by_name.get(name, [])

    @cached_property
    def _by_name(self) -> dict[str, list[IndexedPath]]:
        found: dict[str, list[IndexedPath]] = {}
        for path, file in self.files.items():
            found.setdefault(path.rpartition("/")[2], []).append(file)
        return found

    def postings(self, key: str) -> Postings:
        """Those under a key, in path order."""
        return self._split(self._table[key])

    def starting_with(self, prefix: str) -> Iterator[tuple[str, Postings]]:
        """The keys that start so, in order, with their postings."""
        return ((key, self._split(entries)) for key, entries in self._table.starting_with(prefix).items())

    def _word(self, stem: str) -> list[tuple[IndexedPath, int, int]]:
        """Each file that has a word, how much of it, and how much its commits have."""
        entries, files = self._table[WORD + stem], self.files
        if self._with_history:
            return [(files[path], *divmod(int(digits, 36), 36)) for path, digits in entries.items()]
        return [(files[path], int(digits[0], 36), 0) for path, digits in entries.items() if digits[0] != "0"]

    def holders(self, stem: str) -> int:
        """How many files have a word."""
        return sum(1 for _, weight, _ in self.word(stem) if weight)

    def slips(self, typed: str) -> list[str]:
        """The letters of the names, and of their words, that are one slip away."""
        lengths = range(max(len(typed) - 1, MIN_LETTERS), len(typed) + 2)
        keys = [key for length in lengths for key in spelling_keys(typed, length)]
        known = {letters for key in keys for _, letters in self.postings(key)}
        return sorted(letters for letters in known if is_one_slip(typed, letters))

    def _searchable(self, file: IndexedPath) -> Searchable:
        return unpack_searchable(packed_searchable(self._index, file.path))

    def at_line(self, file: IndexedPath, match: Match, score: float, line: int) -> Candidate:
        """A line, in the innermost definition round it. One past the end of its file stands for the file."""
        whole, *definitions = self.searchable(file).definitions
        kind, name = FILE, name_of(file.path)
        for each in definitions:
            if each.line <= line <= each.end_line:
                kind, name = each.kind, each.name
        return Candidate(file, match, score, kind, name, line if line <= whole.end_line else 0)

    def _split(self, entries: dict[str, str]) -> Postings:
        return [
            (self.files[path], posting) for path, entry in entries.items() for posting in entry.split("\n")
        ]
