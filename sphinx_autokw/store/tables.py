"""Tables over the whole tree, to which each file adds its own entries: users by target, files by word.

A row for each key and file would take longer to write than the entries take to make. So the entries are
inverted all at once, into blocks of neighbouring keys. The few files that have changed since are laid
over those blocks in memory, until they are so many that it pays to invert again.
"""

from __future__ import annotations

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, wraps
from typing import Any, Generic, TypeVar, get_args

from msgspec import Raw, msgpack

from ..model.record import Record
from .database import Records, Rows
from .functions import StoredFunction
from .reads import RECORDER, KeyRead, hash_value
from .results import Owner
from .snapshot import Snapshot

_BLOCK_BYTES = 12_000
#: The entries are inverted again when more files than this have changed.
MOST_CHANGED = 48
#: It marks the read of all the keys that start with something. No key holds it.
_PREFIX = "\0"
_LAST_CHARACTER = "\U0010ffff"
Value = TypeVar("Value")
Found = TypeVar("Found")
_decode_entries = msgpack.Decoder(dict[str, Raw]).decode
_decode_postings = msgpack.Decoder(tuple[list[int], list[Raw]]).decode
_decode_block = msgpack.Decoder(tuple[int, dict[str, Raw]]).decode
_decode_hashes = msgpack.Decoder(dict[str, int]).decode
_NO_ENTRIES = hash_value({})


class _Inverted(Record):
    """The head of a table's blocks."""

    #: A hash of `files`. Each block bears it.
    stamp: int
    #: By path: the hash of the entries that it was made from. A block names a file by its position here.
    files: dict[str, int]
    first_keys: list[str]


class Table(Generic[Value]):
    """By key, each file's entry. A reader depends only on the keys that it looks up, found or not."""

    def __init__(
        self, snapshot: Snapshot, function: _TableFunction, node: int, files: dict[str, int]
    ) -> None:
        self._snapshot, self._function, self._node, self._files = snapshot, function, node, files
        self._heads = Records(snapshot.database, _Inverted)
        self._reads: dict[str, KeyRead] = {}
        self._head: _Inverted | None = None

    def __getitem__(self, key: str) -> dict[str, Value]:
        """By path, in path order: the entries under a key. It is empty where there are none."""
        return self._unpacked(self._recorded(key, self._entries(key)))

    def paths(self, key: str) -> list[str]:
        """The files that have an entry under a key."""
        return list(self._recorded(key, self._entries(key)))

    def starting_with(self, prefix: str) -> dict[str, dict[str, Value]]:
        """By key, in order: the entries of all the keys that start so."""
        found = self._recorded(_PREFIX + prefix, list(self._entries_from(prefix)))
        return {key: self._unpacked(entries) for key, entries in found}

    def keys(self, prefix: str = "") -> list[str]:
        """The keys that start so, in order."""
        if prefix:
            return [key for key, _ in self._recorded(_PREFIX + prefix, list(self._entries_from(prefix)))]
        RECORDER.reads.add(self._node)
        return [key for key, _ in self._entries_from(prefix)]

    def hash_of(self, key: str) -> int:
        if key not in self._reads:
            self._note(
                key, list(self._entries_from(key[1:])) if key.startswith(_PREFIX) else self._entries(key)
            )
        return self._reads[key].hash

    def _recorded(self, key: str, found: Found) -> Found:
        RECORDER.reads.add(self._reads.get(key) or self._note(key, found))
        return found

    def _note(self, key: str, found: object) -> KeyRead:
        read = self._reads[key] = KeyRead(self._node, key, hash_value((key, found)))
        return read

    def _unpacked(self, entries: dict[str, Raw]) -> dict[str, Value]:
        return self._function.decode(msgpack.encode(entries)) if entries else {}

    def _entries(self, key: str) -> dict[str, Raw]:
        head = self._head or self._open()
        block = self._block(bisect_right(head.first_keys, key) - 1)
        if block is None:
            return self._entries(key)
        found: dict[Any, Raw] = {}
        if key in block:
            positions, values = _decode_postings(block[key])
            found = dict(zip(map(self._paths.__getitem__, positions), values, strict=True))
            found.pop(None, None)
        if key in self._newer:
            return dict(sorted((found | self._newer[key]).items()))
        return found

    def _entries_from(self, prefix: str) -> Iterator[tuple[str, dict[str, Raw]]]:
        starts = (self._head or self._open()).first_keys
        numbers = range(bisect_right(starts, prefix) - 1, bisect_right(starts, prefix + _LAST_CHARACTER))
        keys = set(self._newer)
        for block in map(self._block, numbers):
            if block is None:
                return self._entries_from(prefix)
            keys.update(block)
        found = ((key, self._entries(key)) for key in sorted(keys) if key.startswith(prefix))
        return ((key, entries) for key, entries in found if entries)

    def _block(self, number: int) -> dict[str, Raw] | None:
        """None if another process has replaced the blocks. They are then made again."""
        assert self._head
        if number not in self._blocks:
            stored = self._snapshot.database.get(Rows.RECORDS, self._block_id(self._slot, number))
            stamp, block = _decode_block(stored) if stored else (0, {})
            if stamp != self._head.stamp:
                self._invert()
                return None
            self._snapshot.memory.note_unpacked(len(stored or b""))
            self._blocks[number] = block
        return self._blocks[number]

    def _block_id(self, slot: int, number: int) -> int:
        return hash_value((self._function.name, slot, number))

    def _open(self) -> _Inverted:
        for slot in (self._snapshot.slot, 1 - self._snapshot.slot):
            head = self._heads.get(f"{self._function.name} {slot}")
            if head:
                changed = {path for path, _ in head.files.items() ^ self._files.items()}
                if len(changed) <= MOST_CHANGED:
                    self._use(head, slot, changed)
                    return head
        return self._invert()

    def _use(self, head: _Inverted, slot: int, changed: set[str]) -> None:
        newer: dict[str, dict[str, Raw]] = defaultdict(dict)
        for path in changed & self._files.keys():
            for key, value in self._entries_of(path).items():
                newer[key][path] = value
        self._head, self._slot, self._newer = head, slot, newer
        self._paths = [None if path in changed else path for path in head.files]
        self._blocks: dict[int, dict[str, Raw]] = {}

    def _entries_of(self, path: str) -> dict[str, Raw]:
        entries = self._function.entries
        return _decode_entries(self._snapshot.packed(entries, (path,), entries.node((path,))))

    def _invert(self) -> _Inverted:
        postings: dict[str, tuple[list[int], list[Raw]]] = defaultdict(lambda: ([], []))
        for position, path in enumerate(self._files):
            for key, value in self._entries_of(path).items():
                positions, values = postings[key]
                positions.append(position)
                values.append(value)
        head, slot = _Inverted(hash_value(self._files), self._files, [""]), self._snapshot.slot
        blocks: list[dict[str, Raw]] = [{}]
        size = 0
        for key in sorted(postings):
            packed = msgpack.encode(postings.pop(key))
            if size and size + len(packed) > _BLOCK_BYTES:
                head.first_keys.append(key)
                blocks.append({})
                size = 0
            blocks[-1][key] = Raw(packed)
            size += len(key) + len(packed)
        database, owner = self._snapshot.database, self._block_id(slot, -1)
        database.remove_owned(Rows.RECORDS, [owner])
        for number, block in enumerate(blocks):
            packed = msgpack.encode((head.stamp, block))
            database.put(Rows.RECORDS, self._block_id(slot, number), packed, owner, self._snapshot.day)
        self._heads.put(f"{self._function.name} {slot}", head)
        self._use(head, slot, set())
        self._blocks = dict(enumerate(blocks))
        return head


class _TableFunction(StoredFunction):
    """What is stored is the hash of each file's entries."""

    def __init__(self, function: Callable[..., Any], over: Callable[[Any], Iterable[str]]) -> None:
        super().__init__(function, " table")
        self.entries, self._over = StoredFunction(function), over

    def make(self, snapshot: Snapshot, arguments: tuple[str, ...]) -> dict[str, int]:
        hashes = snapshot.hashes(self.entries, self._over(snapshot.part(self.owner)))
        return {path: found for path, found in hashes.items() if found != _NO_ENTRIES}

    def load(self, snapshot: Snapshot, node: int, packed: bytes) -> Table[Any]:
        table: Table[Any] = Table(snapshot, self, node, _decode_hashes(packed))
        return table

    @cached_property
    def decode(self) -> Callable[[bytes], dict[str, Any]]:
        value: Any = get_args(self.hints["return"])[1]
        return msgpack.Decoder(dict[str, value]).decode


def table(
    over: Callable[[Any], Iterable[str]],
) -> Callable[[Callable[[Owner, str], dict[str, Value]]], Callable[[Owner], Table[Value]]]:
    """Make a table of a function that gives one file's entries by key. It is then called without the path.

    Given the function's first argument, `over` gives the files that may have entries, in path order.
    """

    def decorate(function: Callable[[Owner, str], dict[str, Value]]) -> Callable[[Owner], Table[Value]]:
        definition = _TableFunction(function, over)
        call = definition, ()

        @wraps(function)
        def result(owner: Any) -> Any:
            return (owner.snapshot.loaded.get(call) or owner.snapshot.load(definition, ()))[1]

        vars(result)["definition"] = definition.entries
        return result

    return decorate
