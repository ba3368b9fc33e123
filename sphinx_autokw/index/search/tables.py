"""The four tables, patched with the postings of the files that changed."""

import json
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping

from msgspec import Struct, field, msgpack

from ...model.record import Record, digest
from .postings import Contribution, postings_of
from .rules import Table, split_postings

#: Keys that share this many first letters form a group, which is cut into shards on its own.
_GROUP_LETTERS = {Table.WORDS: 2, Table.NAMES: 2, Table.SPELLINGS: 1, Table.MESSAGES: 1}
_SHARD_BYTES = 20_000
#: A name in more places is spread over several rows, so that a query can load a part.
_PLACES_PER_ROW = 500
#: Files are added in batches of about this many bytes of contributions, which bounds the memory.
_BATCH_BYTES = 3_000_000

_Postings = dict[Table, dict[str, list[str]]]
_Row = tuple[str, list[str]]


class TableShard(Record):
    """A range of a table's keys."""

    first_key: str
    size: int
    stamp: str
    #: Compressed JSON: rows of a key and its postings.
    rows: bytes


class Tables(Struct):
    """What the cache keeps. It depends on the files that it holds, not on the order in which they came."""

    #: By path: a hash of all that the file's contribution depends on, and that contribution, compressed.
    files: dict[str, tuple[str, bytes]] = field(default_factory=dict)
    groups: dict[Table, dict[str, list[TableShard]]] = field(default_factory=dict)

    def update(self, stamps: Mapping[str, str], contribution_of: Callable[[str], Contribution]) -> bool:
        """Hold just the files of `stamps`. Tells whether anything changed."""
        changed = [path for path in self.files if path not in stamps]
        changed += [path for path, stamp in stamps.items() if self.files.get(path, ("",))[0] != stamp]
        # All that goes, goes first: a new file may have taken over an id.
        removed, added, size = _no_postings(), _no_postings(), 0
        for path in changed:
            if path in self.files:
                packed = zlib.decompress(self.files.pop(path)[1])
                _collect(removed, msgpack.decode(packed, type=Contribution))
        for path in changed:
            if path not in stamps:
                continue
            contribution = contribution_of(path)
            packed = msgpack.encode(contribution)
            self.files[path] = stamps[path], zlib.compress(packed, 1)
            _collect(added, contribution)
            size += len(packed)
            if size > _BATCH_BYTES:
                self._patch(removed, added)
                removed, added, size = _no_postings(), _no_postings(), 0
        self._patch(removed, added)
        return bool(changed)

    def shards(self, table: Table) -> list[TableShard]:
        """In the order of their keys."""
        groups = self.groups.get(table, {})
        return [shard for group in sorted(groups) for shard in groups[group]]

    def _patch(self, removed: _Postings, added: _Postings) -> None:
        for table in Table:
            gone, new = removed[table], added[table]
            touched = defaultdict(list)
            for key in gone.keys() | new.keys():
                if gone.get(key) != new.get(key):
                    touched[_group_of(table, key)].append(key)
            groups = self.groups.setdefault(table, {})
            for group, keys in touched.items():
                rows = _rows_of(groups.pop(group, ()))
                for key in keys:
                    kept = set(rows.get(key, ())).difference(gone.get(key, ()))
                    rows[key] = sorted(kept.union(new.get(key, ())))
                if any(rows.values()):
                    groups[group] = [_shard(table, part) for part in _cut(table, rows)]


def _no_postings() -> _Postings:
    return {table: defaultdict(list) for table in Table}


def _collect(postings: _Postings, contribution: Contribution) -> None:
    for table, pairs in postings_of(contribution).items():
        by_key = postings[table]
        for key, posting in pairs:
            by_key[key].append(posting)


def _group_of(table: Table, key: str) -> str:
    """Groups sort as their keys do. Digits, and letters outside ASCII, are too rare for a group each."""
    if key < "a":
        return "0"
    if key[0] > "z":
        return "{"
    return key[0] + max(min(key[1 : _GROUP_LETTERS[table]], "z"), "a")


def _rows_of(shards: Iterable[TableShard]) -> dict[str, list[str]]:
    rows: dict[str, list[str]] = {}
    for shard in shards:
        for key, postings in json.loads(zlib.decompress(shard.rows)):
            rows.setdefault(key, []).extend(split_postings(postings))
    return rows


def _cut(table: Table, rows: dict[str, list[str]]) -> Iterator[list[_Row]]:
    part: list[_Row] = []
    size, limit = 0, _SHARD_BYTES
    if table is Table.NAMES:
        # A query reads a run of these, and each file costs the browser a request.
        limit *= 2
    for key in sorted(rows):
        postings = rows[key]
        step = _PLACES_PER_ROW
        if table is not Table.NAMES:
            step = len(postings) + 1
        for start in range(0, len(postings), step):
            row = postings[start : start + step]
            cost = len(key) + len(row) * (len(row[0]) + 3)
            if part and size + cost > limit:
                yield part
                part, size = [], 0
            part.append((key, row))
            size += cost
    yield part


def _shard(table: Table, rows: list[_Row]) -> TableShard:
    stored: object = rows
    if table is Table.WORDS:
        stored = [(key, "".join(postings)) for key, postings in rows]
    data = json.dumps(stored, separators=(",", ":")).encode()
    return TableShard(rows[0][0], len(data), digest(data), zlib.compress(data, 1))
