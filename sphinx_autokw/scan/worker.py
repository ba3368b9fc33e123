"""The process that scans. A parser may crash or hang in it, and only the one file is lost."""

from __future__ import annotations

import faulthandler
import gc
import os
import pickle
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

from msgspec import msgpack

from ..model.facts import Problem
from .file import scan_file
from .workers import TOO_DEEP

_STACK = 255 * 1024 * 1024
_RECURSION = 50_000
_SLACK_FOR_A_BUSY_MACHINE = 4


def main() -> None:
    """Answer requests until there are no more."""
    if hasattr(signal, "SIGPROF"):
        # It ends the process even inside a parser's own code, unless our parent ignored it.
        signal.signal(signal.SIGPROF, signal.SIG_DFL)
    sys.setrecursionlimit(_RECURSION)
    threading.stack_size(_STACK)
    thread = threading.Thread(target=_serve)
    thread.start()
    thread.join()
    os._exit(0)


def _serve() -> None:
    requests, answers = sys.stdin.buffer, _private_output()
    # A parse makes a million objects that all live until it ends, so collecting earlier is wasted.
    gc.set_threshold(500_000, 10, 10)
    answers.write(b"\0")
    answers.flush()
    while requests.peek(1):  # type: ignore[union-attr]
        name, content, problem, seconds = pickle.load(requests)
        with _time_limit(seconds):
            answer = _scan(name, content, problem)
        pickle.dump(answer, answers)
        answers.flush()
        # A server keeps its workers for hours, and small files would take long to reach the threshold.
        gc.collect(1)


def _private_output() -> BinaryIO:
    """The pipe to our parent, out of reach of whatever a library prints."""
    sys.stdout.flush()
    sys.stderr.flush()
    pipe = os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 1)
    os.dup2(nowhere, 2)
    return pipe


@contextmanager
def _time_limit(seconds: float) -> Iterator[None]:
    """End the process once it has used so much processor time. Windows has only the clock to go by."""
    if sys.platform == "win32":
        faulthandler.dump_traceback_later(seconds * _SLACK_FOR_A_BUSY_MACHINE, exit=True)
        yield
        faulthandler.cancel_dump_traceback_later()
    else:
        signal.setitimer(signal.ITIMER_PROF, seconds)
        yield
        signal.setitimer(signal.ITIMER_PROF, 0)


def _scan(name: str, content: bytes, problem: Problem | None) -> bytes:
    try:
        return msgpack.encode(scan_file(name, content, problem))
    except RecursionError:
        problem = TOO_DEEP
    except MemoryError:
        # That is the machine's fault, so it must not be cached as the file's.
        raise
    except Exception as error:
        problem = Problem(f"The scanner failed on it with {type(error).__name__}.")
    return msgpack.encode(scan_file(name, content, problem))
