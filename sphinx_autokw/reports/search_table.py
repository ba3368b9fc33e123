"""The search's table, cut into the site's shards. Only those that an edit changes are made again."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from msgspec import Struct, json

from ..index.index import Index
from ..index.search.postings import file_postings
from ..index.search.rules import KIND, MESSAGE, SPELLING, WORD
from ..model.record import Record, digest
from ..store.database import Records
from ..store.results import hashes_of, stored
from .files import PAGES_PASS

ID_LENGTH = 4
_SHARD_BYTES = 24_000
#: By key: each file's id and entry, after a NUL.
_Rows = dict[str, bytes]


class Shard(Record):
    """A range of the table's keys."""

    first_key: str
    #: The keys that start alike form a group, which is cut into shards on its own.
    group: str
    stamp: str


class _State(Struct):
    """What the last build left in the store."""

    #: By path: the file's id, and the hash of its postings.
    files: dict[str, tuple[str, int]]
    #: By group: the hash of its rows, and its shards.
    groups: dict[str, tuple[str, list[Shard]]]


class _OutdatedError(Exception):
    """A record does not belong to the state, as when two builds have written at once."""


class TableShards:
    """The shards depend on the files as they are, not on the edits that led there."""

    def __init__(self, index: Index, ids: Mapping[str, str], *, with_history: bool) -> None:
        self._index, self._with_history = index, with_history
        database, version = index.snapshot.database, str(with_history)
        self._states, self._rows = Records(database, _State, version), Records(database, _Rows, version)
        self._postings = Records(database, tuple[int, dict[str, str]])
        self._files = {
            path: (ids[path], each) for path, each in hashes_of(_postings, index, index.facts).items()
        }
        self._made: dict[Shard, bytes] = {}
        try:
            self._update(self._states.get("search") or _State({}, {}))
        except _OutdatedError:
            self._update(_State({}, {}))

    def shards(self) -> list[Shard]:
        """In the order of their keys."""
        return [shard for _, (_, shards) in sorted(self._state.groups.items()) for shard in shards]

    def content(self, shard: Shard) -> bytes:
        """JSON: rows of a key and its postings."""
        if shard not in self._made:
            try:
                self._made.update(self._cut(shard.group, self._rows_of(shard.group)))
            except _OutdatedError:
                self._update(_State({}, {}))
        return self._made.pop(shard)

    def _update(self, state: _State) -> None:
        self._state = state
        if state.files == self._files:
            return
        removed, added = self._changes()
        by_group = defaultdict(list)
        for key in {**removed, **added}:
            by_group[_group_of(key)].append(key)
        for group, keys in by_group.items():
            rows = self._rows_of(group)
            for key in keys:
                row = rows.get(key, b"")
                if key in removed:
                    kept = [each for each in row.split(b"\0")[1:] if each[:ID_LENGTH] not in removed[key]]
                    row = b"\0".join([b"", *kept])
                rows[key] = row + added.pop(key, b"")
            rows = {key: row for key, row in rows.items() if row}
            made = dict(self._cut(group, rows))
            self._made.update(made)
            self._rows.put(group, rows)
            state.groups[group] = digest(rows), list(made)
        state.files = self._files
        self._states.put("search", state)

    def _changes(self) -> tuple[dict[str, set[bytes]], dict[str, bytearray]]:
        """By key: the ids whose entries go, and the entries that come."""
        removed, added = defaultdict[str, set[bytes]](set), defaultdict[str, bytearray](bytearray)
        for path in sorted({path for path, _ in self._state.files.items() ^ self._files.items()}):
            (old_id, old_hash), (new_id, new_hash) = (
                each.get(path, ("", 0)) for each in (self._state.files, self._files)
            )
            kept_hash, old = (self._postings.get(path) if old_id else None) or (0, {})
            if kept_hash != old_hash:
                raise _OutdatedError
            new = _postings(self._index, path) if new_id else {}
            self._postings.put(path, (new_hash, new))
            gone, come = old.items(), new.items()
            is_same = old_id == new_id
            for key, _ in gone - come if is_same else gone:
                removed[key].add(old_id.encode())
            for key, entry in come - gone if is_same else come:
                added[key] += f"\0{new_id}{entry}".encode()
        return removed, added

    def _rows_of(self, group: str) -> _Rows:
        if group not in self._state.groups:
            return {}
        rows = self._rows.get(group) or {}
        if digest(rows) != self._state.groups[group][0]:
            raise _OutdatedError
        return rows

    def _cut(self, group: str, rows: _Rows) -> Iterator[tuple[Shard, bytes]]:
        parts: list[list[tuple[str, str | list[str]]]] = []
        room = 0
        for key in sorted(rows):
            if postings := self._published(key, sorted(rows[key].decode().split("\0")[1:])):
                size = len(key) + len(postings if key[0] in (WORD, SPELLING) else rows[key])
                if size > room:
                    parts.append([])
                    room = _SHARD_BYTES
                parts[-1].append((key, postings))
                room -= size
        for part in parts:
            content = json.encode(part)
            yield Shard(part[0][0], group, digest(content)), content

    def _published(self, key: str, entries: list[str]) -> str | list[str]:
        """A word's entries are of one length, and stand in one string. Spellings need no file."""
        if key[0] == SPELLING:
            return " ".join(sorted({letters for each in entries for letters in each[ID_LENGTH:].split("\n")}))
        if key[0] != WORD:
            return entries
        if not self._with_history:
            return "".join([each[:-1] + "0" for each in entries if each[ID_LENGTH] != "0"])
        row = "".join(entries)
        # A word that only commits have is not published.
        return row if row[ID_LENGTH :: ID_LENGTH + 2].strip("0") else ""


@PAGES_PASS.includes
@stored
def _postings(index: Index, path: str) -> dict[str, str]:
    return file_postings(index, path)


def _group_of(key: str) -> str:
    """Groups sort as their keys do. Digits, and letters outside ASCII, are too rare for a group each."""
    if key[1:] < "a" or key[0] == KIND:
        return key[0]
    if key[1] > "z":
        return key[0] + "{"
    if key[0] in (SPELLING, MESSAGE):
        return key[:2]
    return key[:2] + max(min(key[2:3], "z"), "a")
