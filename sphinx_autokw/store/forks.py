"""Shares out a long run of work. A fork has what is loaded without a copy, and its memory goes with it."""

from __future__ import annotations

import os
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeVar

from .memory import Memory

#: Neighbouring files need the same answers, so they go to one fork.
BATCH = 40
#: Less work than this is done sooner than forks are set up.
WORTH_FORKING_SECONDS = 0.6
#: Each fork works out for itself what the files have in common, so more would gain little.
_MAX_FORKS = 4
Item = TypeVar("Item")
#: It is given a batch, and whether a fork has had that batch before.
Work = Callable[[Sequence[Item], bool], None]


class Forks:
    """The forks leave their results in the store. So one that fails costs only time."""

    def __init__(self, jobs: int, save: Callable[[], None]) -> None:
        """`save` writes what a process has made to the store."""
        self._count, self._save = min(jobs, _MAX_FORKS), save
        #: How often it has shared out work.
        self.runs = 0

    def run(self, work: Work[Item], items: Sequence[Item]) -> None:
        """Have this process do `work` on every batch, after forks have done it if it proves slow."""
        batches = [items[first : first + BATCH] for first in range(0, len(items), BATCH)]
        last, has_forked = 0.0, False
        for number, batch in enumerate(batches, 1):
            start = time.process_time()
            work(batch, has_forked)
            # One slow batch may only have made what all the others share.
            seconds = time.process_time() - start
            expected, last = min(last, seconds) * (len(batches) - number), seconds
            if not has_forked and expected >= WORTH_FORKING_SECONDS and self._count > 1 and may_fork():
                has_forked = True
                self._share(work, batches[number:])

    def _share(self, work: Work[Item], batches: list[Sequence[Item]]) -> None:
        forks = []
        self.runs += 1
        with suppress(OSError):
            for number in range(self._count):
                forks.append(self._start(work, batches[number :: self._count]))  # noqa: PERF401
        for fork in forks:
            os.waitpid(fork, 0)

    def _start(self, work: Work[Item], batches: list[Sequence[Item]]) -> int:
        fork = os.fork()
        if fork:
            return fork
        try:
            self._count = 1
            Memory.note_fork()
            for batch in batches:
                work(batch, False)
            self._save()
        finally:
            os._exit(0)


def may_fork() -> bool:
    """On macOS, and beside other threads, a fork may hang."""
    return sys.platform == "linux" and threading.active_count() == 1
