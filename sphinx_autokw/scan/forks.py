"""Share out work that reads all of the facts. A fork has them without a copy, and its memory goes with it."""

import os
import pickle
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from tempfile import TemporaryFile
from typing import IO, TypeVar

from msgspec import msgpack

#: Neighbouring files need the same answers, so they go to one fork.
_BATCH = 50
#: Each fork works out for itself what the files have in common, so more would gain little.
_MAX_FORKS = 4
#: Fewer files are done sooner than forks are set up.
MIN_FILES = 400

Result = TypeVar("Result")


def map_in_forks(
    work: Callable[[str], Result], paths: Sequence[str], kind: type[Result], jobs: int
) -> Iterator[Result]:
    """The result for each path in turn. If anything goes wrong with a fork, this process does the work."""
    batches = [paths[first : first + _BATCH] for first in range(0, len(paths), _BATCH)]
    with ExitStack() as stack:
        files: list[IO[bytes]] = []
        if jobs > 1 and len(paths) >= MIN_FILES and _may_fork():
            with suppress(OSError):
                files = [stack.enter_context(TemporaryFile()) for _ in range(min(jobs, _MAX_FORKS))]
        if not files or not _fill(files, work, batches):
            yield from map(work, paths)
            return
        for file in files:
            file.seek(0)
        decoder = msgpack.Decoder(kind)
        for number in range(len(batches)):
            yield from map(decoder.decode, pickle.load(files[number % len(files)]))


def _may_fork() -> bool:
    """On macOS, and beside other threads, a fork may hang."""
    return sys.platform == "linux" and threading.active_count() == 1


def _fill(files: list[IO[bytes]], work: Callable[[str], object], batches: list[Sequence[str]]) -> bool:
    """Have a fork write its share of the results to each file. Tells whether all did."""
    forks = []
    with suppress(OSError):
        for number, file in enumerate(files):
            forks.append(_start(file, work, batches[number :: len(files)]))
    statuses = [os.waitpid(fork, 0)[1] for fork in forks]
    return statuses == [0] * len(files)


def _start(file: IO[bytes], work: Callable[[str], object], batches: list[Sequence[str]]) -> int:
    fork = os.fork()
    if fork:
        return fork
    status = 1
    try:
        for batch in batches:
            pickle.dump([msgpack.encode(work(path)) for path in batch], file)
        file.flush()
        status = 0
    finally:
        os._exit(status)
