"""The recording of what a computation reads."""

from __future__ import annotations

from collections.abc import Collection, ItemsView, Iterable, Iterator, KeysView, Mapping, ValuesView
from contextlib import contextmanager
from typing import Any, Protocol, TypeVar

from msgspec import Struct, msgpack
from xxhash import xxh3_64_intdigest

Value = TypeVar("Value")
_encode = msgpack.Encoder().encode


class KeyRead(Struct, eq=False, gc=False):
    """One key of an input or a stored result. There is one for each key, so a set compares only addresses."""

    node: int
    key: str
    #: Of the key and of what it holds.
    hash: int


class SharedReads(Struct, eq=False, gc=False):
    """What a cached answer has read. Whoever asks for the answer records this alone, which is quick."""

    reads: Collection[Read]


class GrowingReads:
    """Those of an object whose caches do not record them: all that it has read so far."""

    def __init__(self) -> None:
        self._reads: set[Read] = set()
        self.shared = SharedReads(self._reads)

    @contextmanager
    def recording(self) -> Iterator[None]:
        """What is read inside is added to these."""
        outer, RECORDER.reads = RECORDER.reads, self._reads
        try:
            yield
        finally:
            RECORDER.reads = outer


#: A number is the id of an input or a stored result that was read whole.
Read = int | KeyRead | SharedReads


class _Unrecorded(set[Read]):
    """The reads outside any stored result, which nobody needs."""

    def add(self, read: Read) -> None:
        pass

    def update(self, *reads: Iterable[Read]) -> None:
        pass


class _Recorder:
    """The state of the computation. There is one for the process, so threads must take turns."""

    __slots__ = ("cuts", "memory", "reads", "search")

    def __init__(self) -> None:
        self.reads: set[Read] = _Unrecorded()
        #: The memoiser's open search, and how often a search has had to cut a circle short.
        self.search: Any = None
        self.cuts = 0
        #: The `Memory` of the snapshot whose result is being made.
        self.memory: Any = None


RECORDER = _Recorder()


def hash_bytes(content: bytes) -> int:
    """A hash that fits SQLite's integers. It is even, which leaves the store one bit for its own use."""
    return xxh3_64_intdigest(content) >> 2 << 1


def hash_value(value: object) -> int:
    """The same, for records and plain values."""
    return xxh3_64_intdigest(_encode(value)) >> 2 << 1


class KeyedValue(Protocol):
    """A value whose keys are read one at a time."""

    def hash_of(self, key: str) -> int:
        """A hash of the key and of what it holds. It records nothing."""


class _KeyReads(dict[str, KeyRead]):
    """The reads of one dictionary, each made when its key is first looked up."""

    __slots__ = ("node", "source")

    def __init__(self, node: int, source: Mapping[str, object]) -> None:
        self.node, self.source = node, source

    def __missing__(self, key: str) -> KeyRead:
        held = (key, self.source[key]) if key in self.source else key
        read = self[key] = KeyRead(self.node, key, xxh3_64_intdigest(_encode(held)))
        return read


class Keyed(Mapping[str, Value]):
    """A dictionary that records each key that is looked up, also one that it lacks.

    Going over it or counting it records all of it.
    """

    __slots__ = ("_reads", "_values")

    def __init__(self, node: int, values: Mapping[str, Value]) -> None:
        self._values, self._reads = values, _KeyReads(node, values)

    def __getitem__(self, key: str) -> Value:
        RECORDER.reads.add(self._reads[key])
        return self._values[key]

    def get(self, key: str, default: Any = None) -> Any:
        RECORDER.reads.add(self._reads[key])
        return self._values.get(key, default)

    def __contains__(self, key: Any) -> bool:
        if not isinstance(key, str):
            return False
        RECORDER.reads.add(self._reads[key])
        return key in self._values

    def __iter__(self) -> Iterator[str]:
        return iter(self.whole())

    def __len__(self) -> int:
        return len(self.whole())

    def keys(self) -> KeysView[str]:
        return self.whole().keys()

    def values(self) -> ValuesView[Value]:
        return self.whole().values()

    def items(self) -> ItemsView[str, Value]:
        return self.whole().items()

    def whole(self) -> Mapping[str, Value]:
        """The plain dictionary, which is quicker to ask many times."""
        RECORDER.reads.add(self._reads.node)
        return self._values

    def hash_of(self, key: str) -> int:
        return self._reads[key].hash
