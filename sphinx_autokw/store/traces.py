"""A result's trace: what it read, and the hash that each of those had."""

from __future__ import annotations

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import filterfalse

from msgspec import msgpack

from ..model.record import Record
from .database import Database, Rows
from .reads import KeyedValue, Read, SharedReads, hash_value

#: By position in `Trace.reads`: the keys that were read of it, and a hash of all that they held.
KeysRead = dict[int, tuple[list[str], int]]
_MASK = 2**63 - 1


class Trace(Record):
    """It holds in any state of the tree: given these reads, the result has this hash."""

    function: str
    arguments: tuple[str, ...]
    hash: int
    #: The ids that it read and their hashes, each packed by `array("q")`.
    reads: bytes
    seen: bytes
    #: A packed `KeysRead`, for those that it did not read whole. It is needed only when one has changed.
    keys: bytes

    @property
    def owner(self) -> int:
        """A result belongs to its first argument, which is mostly a path."""
        return owner_id(self.arguments[0]) if self.arguments else 0


def owner_id(path: str) -> int:
    """What the rows of a file's or a folder's results are removed by."""
    return hash_value(path)


_decode_trace = msgpack.Decoder(Trace).decode
_decode_keys = msgpack.Decoder(KeysRead).decode


class Traces:
    """The store's traces. A result has two rows, its id with a slot in the lowest bit."""

    def __init__(self, database: Database, *, remembers: bool = False) -> None:
        """What it `remembers` spares the next snapshot the reading, and stays true whoever writes."""
        self.database, self._remembers = database, remembers
        self._known: dict[int, Trace] = {}

    def of_slot(self, nodes: Sequence[int], slot: int) -> dict[int, Trace]:
        """By id, for those that have one in this slot."""
        rows = [node | 1 for node in nodes] if slot else nodes
        known = self._known if self._remembers else {}
        if missing := list(filterfalse(known.__contains__, rows)):
            stored = self.database.get_many(Rows.TRACES, missing)
            known.update(zip(stored, map(_decode_trace, stored.values()), strict=True))
        return {row - slot: known[row] for row in filter(known.__contains__, rows)}

    def any_of(self, node: int) -> Trace | None:
        """It says what the result of an id is made by."""
        return (self.of_slot([node], 0) or self.of_slot([node], 1)).get(node)

    def put(self, row: int, trace: Trace, day: int) -> None:
        self.database.put(Rows.TRACES, row, msgpack.encode(trace), trace.owner, day)
        if row in self._known:
            self._known[row] = trace

    def read_ahead(self, should_stop: Callable[[], bool]) -> None:
        """Use a time of waiting to read the traces that a check will need."""
        if self._remembers and not self._known:
            for stored in self.database.in_parts(Rows.TRACES):
                self._known.update(zip(stored, map(_decode_trace, stored.values()), strict=True))
                if should_stop():
                    break

    def forget(self, nodes: Iterable[int], slot: int) -> None:
        """Read these from the store again, as another process may have made them."""
        for node in nodes:
            self._known.pop(node | slot, None)


def pack_reads(
    reads: set[Read], hashes: Mapping[int, int], keyed: Callable[[int], KeyedValue]
) -> tuple[bytes, bytes, bytes]:
    """The last three fields of a trace."""
    whole = []
    reads = reads.union(*[read.reads for read in reads if type(read) is SharedReads])
    keys: dict[int, list[str]] = defaultdict(list)
    for read in reads:
        if isinstance(read, tuple):
            keys[read[0]].append(read[1])
        elif isinstance(read, int):
            whole.append(read)
    for node in whole:
        keys.pop(node, None)
    nodes = [*keys, *whole]
    by_key = {
        position: (keys[node], _hash_of_keys(keyed(node), keys[node])) for position, node in enumerate(keys)
    }
    seen = array("q", [hashes.get(node, 0) for node in nodes])
    return array("q", nodes).tobytes(), seen.tobytes(), msgpack.encode(by_key) if by_key else b""


def keys_are_unchanged(trace: Trace, now: memoryview, keyed: Callable[[int], KeyedValue]) -> bool:
    """Whether the trace read only some keys of all that has changed, and those hold what they held."""
    if not trace.keys:
        return False
    nodes, seen = memoryview(trace.reads).cast("q"), memoryview(trace.seen).cast("q")
    changed = [position for position, pair in enumerate(zip(seen, now, strict=True)) if pair[0] != pair[1]]
    by_key = _decode_keys(trace.keys)
    return all(position in by_key and now[position] for position in changed) and all(
        _hash_of_keys(keyed(nodes[position]), by_key[position][0]) == by_key[position][1]
        for position in changed
    )


def _hash_of_keys(value: KeyedValue, keys: Iterable[str]) -> int:
    return sum(map(value.hash_of, keys)) & _MASK
