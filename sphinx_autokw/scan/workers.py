"""Hand files to worker processes, and outlive them.

`multiprocessing` cannot say which task killed a worker, and its `spawn` runs the user's main
script again. Plain subprocesses have neither fault.
"""

from __future__ import annotations

import pickle
import sys
import time
from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from subprocess import PIPE, Popen
from tempfile import TemporaryFile

from msgspec import msgpack

from ..model.facts import Facts, Problem

SECONDS_PER_FILE = 30
TOO_DEEP = Problem("It nests or chains expressions too deeply for the parser.")

# -P keeps the current folder, which may be the scanned tree, off the path.
_START = "import sys; sys.path.append(sys.argv[1]); from sphinx_autokw.scan.worker import main; main()"
_COMMAND = (sys.executable, "-P", "-c", _START, str(Path(__file__).parents[2]))


def scan_all(files: Sequence[tuple[str, bytes]], jobs: int) -> Generator[Facts]:
    """The facts of each name and content, in the same order. With no jobs, nothing guards the scan."""
    if not jobs:
        from .file import scan_file

        yield from (msgpack.decode(msgpack.encode(scan_file(*file)), type=Facts) for file in files)
        return
    workers = [_Worker() for _ in range(jobs)]
    idle: SimpleQueue[_Worker] = SimpleQueue()
    for worker in workers:
        idle.put(worker)

    def scan(file: tuple[str, bytes]) -> Facts:
        worker = idle.get()
        try:
            return worker.scan(*file)
        finally:
            idle.put(worker)

    threads = ThreadPoolExecutor(jobs)
    try:
        yield from threads.map(scan, files)
    finally:
        threads.shutdown(cancel_futures=True)
        for worker in workers:
            worker.stop()


class _Worker:
    """One process, started when it is first needed and again after it dies."""

    def __init__(self) -> None:
        self._process: Popen[bytes] | None = None

    def scan(self, name: str, content: bytes, problem: Problem | None = None) -> Facts:
        process = self._process = self._process or _start()
        assert process.stdin and process.stdout
        started = time.monotonic()
        try:
            pickle.dump((name, content, problem, SECONDS_PER_FILE), process.stdin)
            process.stdin.flush()
            return msgpack.decode(pickle.load(process.stdout), type=Facts)
        except (EOFError, OSError, pickle.UnpicklingError):
            self.stop()
        if problem:
            return Facts(problem=problem)
        if time.monotonic() - started >= SECONDS_PER_FILE:
            return self.scan(
                name, content, Problem(f"Its analysis passed the limit of {SECONDS_PER_FILE} seconds.")
            )
        return self.scan(name, content, Problem("The parser crashed on it, as it does on very deep nesting."))

    def stop(self) -> None:
        if self._process:
            with suppress(OSError), self._process:
                self._process.kill()
            self._process = None


def _start() -> Popen[bytes]:
    with TemporaryFile() as errors:
        process = Popen(_COMMAND, stdin=PIPE, stdout=PIPE, stderr=errors)
        assert process.stdout
        # Whatever a site hook prints comes before the worker's own greeting.
        while (byte := process.stdout.read(1)) != b"\0":
            if not byte:
                errors.seek(0)
                raise RuntimeError(f"A scan worker did not start:\n{errors.read().decode(errors='replace')}")
    return process
