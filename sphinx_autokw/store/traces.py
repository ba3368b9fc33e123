"""A result's trace: what it read, and the hash that each of those had."""

from __future__ import annotations

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import compress, count
from operator import ne
from typing import cast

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


def traces_of(database: Database, nodes: Sequence[int], slot: int) -> dict[int, Trace]:
    """By id, for the results that have a trace in one slot. A row is an id with the slot as its last bit."""
    stored = database.get_many(Rows.TRACES, [node | 1 for node in nodes] if slot else nodes)
    return {row - slot: _decode_trace(packed) for row, packed in stored.items()}


def numbers(packed: bytes) -> memoryview:
    """What `array("q")` packed."""
    return memoryview(packed).cast("q")


def pack_reads(
    reads: set[Read], hashes: Mapping[int, int], keyed: Callable[[int], KeyedValue]
) -> tuple[bytes, bytes, bytes]:
    """The last three fields of a trace."""
    whole = []
    keys: dict[int, list[str]] = defaultdict(list)
    met, new = set(reads), reads
    while new:
        shared = []
        for read in new:
            if type(read) is tuple:
                keys[read[0]].append(read[1])
            elif type(read) is int:
                whole.append(read)
            else:
                shared.append(cast("SharedReads", read).reads)
        new = set().union(*shared) - met
        met |= new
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
    nodes, changed = numbers(trace.reads), list(compress(count(), map(ne, numbers(trace.seen), now)))
    by_key = _decode_keys(trace.keys)
    return all(position in by_key and now[position] for position in changed) and all(
        _hash_of_keys(keyed(nodes[position]), by_key[position][0]) == by_key[position][1]
        for position in changed
    )


def _hash_of_keys(value: KeyedValue, keys: Iterable[str]) -> int:
    return sum(map(value.hash_of, keys)) & _MASK
