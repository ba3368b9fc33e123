"""The recording of what a computation reads."""

from __future__ import annotations

import threading
from collections.abc import Collection, ItemsView, Iterable, Iterator, KeysView, Mapping, ValuesView
from contextlib import contextmanager
from hashlib import sha256
from typing import Any, Protocol, TypeVar

from msgspec import msgpack

Value = TypeVar("Value")


class SharedReads:
    """What a cached answer has read. Whoever asks for the answer records this alone, which is quick."""

    __slots__ = ("reads",)

    def __init__(self, reads: Collection[Read]) -> None:
        self.reads = reads


class GrowingReads(SharedReads):
    """Those of an object whose caches do not record them: all that it has read so far."""

    reads: set[Read]

    def __init__(self) -> None:
        self.reads = set()

    @contextmanager
    def recording(self) -> Iterator[None]:
        """What is read inside is added to these."""
        outer, RECORDER.reads = RECORDER.reads, self.reads
        try:
            yield
        finally:
            RECORDER.reads = outer


#: The id of an input or a stored result that was read whole, or such an id with the one key that was read.
Read = int | tuple[int, str] | SharedReads


class _Unrecorded(set[Read]):
    """The reads outside any stored result, which nobody needs."""

    def add(self, read: Read) -> None:
        pass

    def update(self, *reads: Iterable[Read]) -> None:
        pass


class _Recorder(threading.local):
    """The state of the computation that this thread is in."""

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
    return int.from_bytes(sha256(content).digest()[:8]) >> 2 << 1


def hash_value(value: object) -> int:
    """The same, for records and plain values."""
    return hash_bytes(msgpack.encode(value))


class KeyedValue(Protocol):
    """A value whose keys are read one at a time."""

    def hash_of(self, key: str) -> int:
        """A hash of the key and of what it holds. It records nothing."""


class Keyed(Mapping[str, Value]):
    """A dictionary that records each key that is looked up, also one that it lacks.

    Going over it or counting it records all of it.
    """

    def __init__(self, node: int, values: Mapping[str, Value]) -> None:
        self._node, self._values = node, values
        self._hashes: dict[str, int] = {}

    def __getitem__(self, key: str) -> Value:
        RECORDER.reads.add((self._node, key))
        return self._values[key]

    def get(self, key: str, default: Any = None) -> Any:
        RECORDER.reads.add((self._node, key))
        return self._values.get(key, default)

    def __contains__(self, key: Any) -> bool:
        if not isinstance(key, str):
            return False
        RECORDER.reads.add((self._node, key))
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
        RECORDER.reads.add(self._node)
        return self._values

    def hash_of(self, key: str) -> int:
        found = self._hashes.get(key)
        if found is None:
            found = self._hashes[key] = hash_value((key, key in self._values, self._values.get(key)))
        return found
