"""Shares out a long run of work. A fork has what is loaded without a copy, and its memory goes with it."""

from __future__ import annotations

import mmap
import os
import sys
import threading
import time
from array import array
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice

from .memory import Memory
from .traces import numbers

#: Less work than this is done sooner than forks are set up.
WORTH_FORKING_SECONDS = 0.3
#: So many results are made first, from all over the run. That also makes what they all need.
_FEWEST_SAMPLED, _MOST_SAMPLED = 3, 24
#: Each fork works out for itself what the files have in common, so more would gain little.
_MAX_FORKS = 4
Make = Callable[[int], object]


class Forks:
    """The forks leave their results in the store and tell their hashes. One that fails costs only time."""

    def __init__(self, jobs: int, hashes: dict[int, int], save: Callable[[], None]) -> None:
        """`hashes` has those of the results that are made, and `save` writes these to the store."""
        self._count, self._hashes, self._save = min(jobs, _MAX_FORKS), hashes, save

    def run(self, nodes: Sequence[int], make: Make) -> None:
        """Make each result that has no hash yet: in this process, until that proves slow."""
        sampled = min(max(len(nodes) // 10, _FEWEST_SAMPLED), _MOST_SAMPLED)
        order = dict.fromkeys(chain(nodes[:: len(nodes) // sampled or 1], nodes))
        may_share, total, slowest = self._count > 1 and may_fork(), 0.0, 0.0
        for done, node in enumerate(order, 1):
            if node in self._hashes:
                continue
            start = time.perf_counter()
            make(node)
            seconds = time.perf_counter() - start
            total, slowest = total + seconds, max(slowest, seconds)
            # The slowest may only have made what all the others share.
            expected = (total - slowest) / done * (len(nodes) - done)
            if may_share and done >= sampled and expected >= WORTH_FORKING_SECONDS:
                may_share = False
                self._share([each for each in nodes if each not in self._hashes], make)

    def _share(self, nodes: Sequence[int], make: Make) -> None:
        forks = []
        with mmap.mmap(-1, len(nodes) + 1) as taken:
            with suppress(OSError):
                for number in range(self._count):
                    forks.append(self.start(_untaken(nodes, taken, number, self._count), make))  # noqa: PERF401
            for wait in forks:
                wait()

    def start(self, nodes: Iterator[int], make: Make) -> Callable[[], None]:
        """Have a fork make some results. It gives the function that waits for them."""
        reading, writing = os.pipe()
        fork = os.fork()
        if not fork:
            try:
                self._work(nodes, make, writing)
            finally:
                os._exit(0)
        os.close(writing)

        def wait() -> None:
            with open(reading, "rb") as pipe:  # noqa: PTH123 - It is no path.
                told = pipe.read()
            os.waitpid(fork, 0)
            pairs = numbers(told[: len(told) // 16 * 16])
            self._hashes.update(zip(pairs[::2], pairs[1::2], strict=True))

        return wait

    def _work(self, nodes: Iterator[int], make: Make, pipe: int) -> None:
        self._count, known = 1, len(self._hashes)
        Memory.note_fork()
        for node in nodes:
            if node not in self._hashes:
                make(node)
        self._save()
        with open(pipe, "wb") as parent:
            parent.write(array("q", chain.from_iterable(islice(self._hashes.items(), known, None))))


def _untaken(nodes: Sequence[int], taken: mmap.mmap, fork: int, count: int) -> Iterator[int]:
    """Neighbouring files need the same answers, so a fork has a stretch of its own.

    It then helps the others from the ends of theirs. Two that take one result at once only waste time.
    """
    start = len(nodes) * fork // count
    own = range(start, len(nodes) * (fork + 1) // count)
    for position in chain(own, range(start - 1, start - len(nodes), -1)):
        if not taken[position % len(nodes)]:
            taken[position % len(nodes)] = 1
            yield nodes[position]


def may_fork() -> bool:
    """On macOS, and beside other threads, a fork may hang."""
    return sys.platform == "linux" and threading.active_count() == 1
