"""Bounds what a snapshot keeps in memory. All of it can be loaded or worked out again."""

from __future__ import annotations

import gc
import sys
from collections.abc import Callable
from typing import TypeVar
from weakref import WeakValueDictionary

from .reads import RECORDER

#: The caches are emptied when Python holds more blocks of memory than this, which is some 400 MB.
MOST_BLOCKS = 4_000_000
#: A fork may hold so many times more, as no writing of pages comes on top of its memory.
_IN_A_FORK = 1.4
#: Where that frees too little, the limit rises to so many times what is left.
_GROWTH = 1.4
#: The blocks are counted whenever so many more bytes have been unpacked.
STEP_BYTES = 2_000_000
Key = TypeVar("Key")
Value = TypeVar("Value")


class Cache(dict[Key, Value]):
    """A dictionary that may be emptied at any read of the store, except during a search of the memoiser."""

    __slots__ = ("__weakref__",)

    def __init__(self, memory: Memory | None = None) -> None:
        """Without a `memory`, it belongs to that of the result which is being made, if there is one."""
        if memory := memory or RECORDER.memory:
            memory.caches[id(self)] = self


class Memory:
    """The caches of one snapshot."""

    _allowance = 1.0

    def __init__(self) -> None:
        self.caches: WeakValueDictionary[int, Cache] = WeakValueDictionary()  # type: ignore[type-arg]
        #: Each lets go of something else, and tells whether that may hold circles for the collector.
        self.releases: list[Callable[[], bool]] = []
        #: How many searches wait for a result that is being made.
        self.waiting_searches = 0
        self._limit, self._unpacked = MOST_BLOCKS, 0

    @classmethod
    def note_fork(cls) -> None:
        """Call it in a fork that makes results and then ends."""
        cls._allowance = _IN_A_FORK

    def note_unpacked(self, size: int) -> None:
        """Call it with the size of what is about to be unpacked."""
        self._unpacked += size
        if self._unpacked < STEP_BYTES or RECORDER.search or self.waiting_searches:
            return
        self._unpacked = 0
        if sys.getallocatedblocks() > max(self._limit, MOST_BLOCKS * self._allowance):
            self.release()

    def release(self) -> None:
        """Empty the caches now."""
        for cache in list(self.caches.values()):
            cache.clear()
        if sum(release() for release in self.releases):
            gc.collect()
        self._limit = max(MOST_BLOCKS, int(_GROWTH * sys.getallocatedblocks()))
