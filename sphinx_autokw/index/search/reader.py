"""Reads the shards. `static/lookup-reader.js` is its twin."""

import json
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cache
from typing import Any, NamedTuple

from .rules import FILE_KINDS, ID_LENGTH, KEY_LENGTH, LINES_PER_PART, NAME_BYTES, Table, split_postings

_AFTER_ALL_LETTERS = "\uffff"


class IndexedPath(NamedTuple):
    """A file or a folder."""

    id: str
    path: str
    kind: str
    weight: int
    entry_parts: int


class Match(StrEnum):
    """Why something is a hit."""

    PLACE = auto()
    NAME = auto()
    #: Its name is one slip away from the query.
    SPELLING = auto()
    MESSAGE = auto()
    TEXT = auto()


@dataclass
class UnreadHit:
    """A hit whose details are not loaded yet."""

    file: IndexedPath
    match: Match
    score: int
    kind: str = ""
    #: What a name's posting holds after the id.
    entry: str = ""
    line: int = 0
    #: It is just what the query names.
    exact: bool = False


def qualified_name(entry: str) -> str:
    term, _, context = entry[1:].partition("\t")
    if context:
        return f"{context}.{term}"
    return term


class Reader:
    """Loads each shard once, when it is first needed."""

    def __init__(self, shards: Mapping[str, bytes]) -> None:
        self._shard = cache(lambda name: json.loads(shards[name]))
        self._index = self._shard("index")
        #: By id, in the order of their paths.
        self.files: dict[str, IndexedPath] = {}
        path = ""
        for row in self._index["paths"]:
            path = path[: int(row[7:9], 36)] + row[9:]
            numbers = FILE_KINDS[int(row[4], 36)], int(row[5], 36), int(row[6], 36)
            self.files[row[:ID_LENGTH]] = IndexedPath(row[:ID_LENGTH], path, *numbers)
        self._first_keys = {table: [each[0] for each in self._index["ranges"][table]] for table in Table}

    def rarity(self, holders: int) -> int:
        return int(self._index["rarities"][(holders * holders).bit_length()])

    def postings(self, table: Table, key: str) -> list[str]:
        """Of a table that has one row for a key."""
        at = bisect_right(self._first_keys[table], key) - 1
        if at < 0:
            return []
        row = next((row for row in self._rows(table, at) if row[0] == key), None)
        if not row:
            return []
        postings = row[1] = split_postings(row[1])
        return postings

    def names(self, prefixes: Iterable[str], whole_keys: bool, budget: int = NAME_BYTES) -> list[str]:
        """The postings of the keys that start so, as far as a budget of bytes reaches."""
        keys = [prefix[:KEY_LENGTH] for prefix in prefixes]
        ending = _AFTER_ALL_LETTERS
        if whole_keys:
            ending = ""
        bounds = [(key, key + ending) for key in keys]
        first_keys = self._first_keys[Table.NAMES]
        wanted = [
            range(max(bisect_left(first_keys, low) - 1, 0), bisect_right(first_keys, high))
            for low, high in bounds
        ]
        # Rare prefixes come first. Each gets the shards where the whole word is before any gets more.
        wanted.sort(key=len)
        order = dict.fromkeys(
            [at for some in wanted for at in some[:2]] + [at for some in wanted for at in some]
        )
        found: dict[str, None] = {}
        for at in order:
            budget -= self._index["ranges"][Table.NAMES][at][2]
            if budget < 0:
                break
            for key, postings in self._rows(Table.NAMES, at):
                if any(low <= key <= high for low, high in bounds):
                    found.update(dict.fromkeys(postings))
        return list(found)

    def located(self, file: IndexedPath) -> tuple[list[int], list[int], dict[str, list[int]]]:
        """The first line of each passage, the lines that name a definition, and each word's lines."""
        starts, named, lines = self._part(file, 0)
        return starts, named, lines

    def entries(self, file: IndexedPath, entry: str) -> Any:
        """The part that holds an entry."""
        return self._part(file, 1 + len(entry) % file.entry_parts)

    def lines(self, file: IndexedPath, line: int) -> Any:
        """The part that holds a line, or None past the file's end."""
        return self._part(file, 1 + file.entry_parts + (line - 1) // LINES_PER_PART)

    def _rows(self, table: Table, at: int) -> Any:
        return self._shard(f"{table}-{self._index['ranges'][table][at][1]}")

    def _part(self, file: IndexedPath, part: int) -> Any:
        number = (int(file.id, 36) + part) % self._index["detailShards"]
        return self._shard(f"files-{number}").get(f"{file.id}{part}")
