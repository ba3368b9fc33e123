"""A result's trace: what it read, and the hash that each of those had."""

from __future__ import annotations

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import compress, count, repeat
from operator import ne

from msgspec import msgpack

from ..model.record import Record
from .database import Database, Rows
from .reads import KeyedValue, KeyRead, Read, SharedReads, hash_value

#: In step with the start of `Trace.reads`: the keys that were read, and a hash of all that they held.
KeysRead = list[tuple[list[str], int]]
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


def pack_reads(reads: set[Read], hashes: Mapping[int, int]) -> tuple[bytes, bytes, bytes]:
    """The last three fields of a trace. It uses up `reads`."""
    new = reads
    while shared := [read.reads for read in new if type(read) is SharedReads]:
        new = set().union(*shared) - reads
        reads |= new
    whole = []
    # A value that was loaded twice has two reads of one key.
    keys: dict[int, dict[str, int]] = defaultdict(dict)
    for read in reads:
        if type(read) is KeyRead:
            keys[read.node][read.key] = read.hash
        elif type(read) is int:
            whole.append(read)
    by_key = b""
    if keys:
        partial = keys.keys() - whole
        own = [(list(read), sum(read.values()) & _MASK) for read in map(keys.__getitem__, partial)]
        whole, by_key = [*partial, *whole], msgpack.encode(own)
    return array("q", whole).tobytes(), array("q", map(hashes.get, whole, repeat(0))).tobytes(), by_key


def keys_are_unchanged(trace: Trace, now: memoryview, keyed: Callable[[int], KeyedValue]) -> bool:
    """Whether the trace read only some keys of all that has changed, and those hold what they held."""
    if not trace.keys:
        return False
    nodes, changed = numbers(trace.reads), list(compress(count(), map(ne, numbers(trace.seen), now)))
    by_key = _decode_keys(trace.keys)
    return all(position < len(by_key) and now[position] for position in changed) and all(
        _hash_of_keys(keyed(nodes[position]), by_key[position][0]) == by_key[position][1]
        for position in changed
    )


def _hash_of_keys(value: KeyedValue, keys: Iterable[str]) -> int:
    return sum(map(value.hash_of, keys)) & _MASK
