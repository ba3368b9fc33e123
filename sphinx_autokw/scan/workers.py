"""Hand files to worker processes, and outlive them.

`multiprocessing` cannot say which task killed a worker, and its `spawn` runs the user's main
script again. Plain subprocesses have neither fault.
"""

from __future__ import annotations

import pickle
import signal
import sys
from collections.abc import Callable, Generator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from queue import LifoQueue
from subprocess import PIPE, STDOUT, Popen
from typing import NamedTuple
from weakref import finalize

from msgspec import msgpack

from ..model.facts import Facts, Problem
from ..paths import name_of

#: Of processor time, so that a busy machine spoils no file.
SECONDS_PER_FILE = 30
#: After more files than this, the workers are ended.
_FEW = 100
TOO_DEEP = Problem("It nests or chains expressions too deeply for the parser.")
#: The status of a worker that has passed the limit. Where there is no such signal, it exits with 1.
_OUT_OF_TIME = -getattr(signal, "SIGPROF", -1)

# -P keeps the current folder, which may be the scanned tree, off the path.
_START = "import sys; sys.path.append(sys.argv[1]); from sphinx_autokw.scan.worker import main; main()"
_COMMAND = (sys.executable, "-P", "-c", _START, str(Path(__file__).parents[2]))
#: Work for the time of waiting.
Meanwhile = Callable[[], object]


class Outcome(NamedTuple):
    """What became of one file."""

    facts: Facts
    #: It crashed or ran out of time, which may not be the file's fault.
    worker_died: bool = False


class WorkerPool:
    """Its workers start when they are first needed, and stay for the next few files."""

    def __init__(self, jobs: int) -> None:
        """With no jobs, this process scans, and nothing guards it."""
        self._workers = [_Worker() for _ in range(jobs)]
        #: The last to finish goes first, so that a single file needs no second process.
        self._idle: LifoQueue[_Worker] = LifoQueue()
        for worker in self._workers:
            self._idle.put(worker)
        finalize(self, _stop_all, self._workers)

    def scan_all(
        self, paths: Sequence[str], read: Callable[[str], bytes | None], meanwhile: Meanwhile | None = None
    ) -> Generator[Outcome | None]:
        """An outcome for each path in turn, or None where `read` has nothing.

        A file is read only when a worker is free for it. `meanwhile` runs once the workers have begun.
        """
        scan = partial(self._scan, read)
        if not self._workers:
            yield from map(scan, paths)
            return
        from concurrent.futures import ThreadPoolExecutor  # It is slow to import.

        threads = ThreadPoolExecutor(len(self._workers))
        try:
            outcomes = threads.map(scan, paths)
            if meanwhile:
                meanwhile()
            yield from outcomes
        finally:
            threads.shutdown(cancel_futures=True)
            if len(paths) > _FEW:
                self.close()

    def close(self) -> None:
        """End the processes, and free their memory."""
        _stop_all(self._workers)

    def _scan(self, read: Callable[[str], bytes | None], path: str) -> Outcome | None:
        content = read(path)
        if content is None:
            return None
        if not self._workers:
            return _scan_here(name_of(path), content)
        worker = self._idle.get()
        try:
            return worker.scan(name_of(path), content)
        finally:
            self._idle.put(worker)


def _stop_all(workers: list[_Worker]) -> None:
    for worker in workers:
        worker.stop()


def _scan_here(name: str, content: bytes) -> Outcome:
    from .file import scan_file

    return Outcome(msgpack.decode(msgpack.encode(scan_file(name, content)), type=Facts))


class _Worker:
    """One process, started when it is first needed and again after it dies."""

    def __init__(self) -> None:
        self._process: Popen[bytes] | None = None
        self._last_status: int | None = None

    def scan(self, name: str, content: bytes) -> Outcome:
        facts = self._ask(name, content, None)
        if not facts and self._last_status != _OUT_OF_TIME:
            # Something else may have killed it, or an earlier file may have left it unsound.
            facts = self._ask(name, content, None)
        if facts:
            return Outcome(facts)
        problem = Problem("The parser crashed on it, as it does on very deep nesting.")
        if self._last_status == _OUT_OF_TIME:
            problem = Problem(f"Its analysis passed the limit of {SECONDS_PER_FILE} seconds.")
        return Outcome(self._ask(name, content, problem) or Facts(problem=problem), worker_died=True)

    def _ask(self, name: str, content: bytes, problem: Problem | None) -> Facts | None:
        process = self._process = self._process or _start()
        assert process.stdin and process.stdout
        try:
            pickle.dump((name, content, problem, SECONDS_PER_FILE), process.stdin)
            process.stdin.flush()
            return msgpack.decode(pickle.load(process.stdout), type=Facts)
        except (EOFError, OSError, pickle.UnpicklingError):
            self.stop()
        self._last_status = process.returncode
        return None

    def stop(self) -> None:
        if self._process:
            with suppress(OSError), self._process:
                self._process.kill()
            self._process.wait()
            self._process = None


def _start() -> Popen[bytes]:
    process = Popen(_COMMAND, stdin=PIPE, stdout=PIPE, stderr=STDOUT)
    assert process.stdout
    # Whatever a site hook prints comes before the worker's own greeting. After it, only answers come.
    printed = bytearray()
    while (byte := process.stdout.read(1)) != b"\0":
        if not byte:
            process.communicate()
            raise RuntimeError(f"A scan worker did not start:\n{printed.decode(errors='replace')}")
        printed += byte
    return process
