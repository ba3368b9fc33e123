"""The process that scans. A parser may crash or hang in it, and only the one file is lost."""

from __future__ import annotations

import faulthandler
import gc
import os
import pickle
import sys
import threading

from msgspec import msgpack

from ..model.facts import Problem
from .file import scan_file
from .workers import TOO_DEEP

_STACK = 255 * 1024 * 1024
_RECURSION = 50_000


def main() -> None:
    sys.setrecursionlimit(_RECURSION)
    threading.stack_size(_STACK)
    thread = threading.Thread(target=_serve)
    thread.start()
    thread.join()
    os._exit(0)


def _serve() -> None:
    requests, answers = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr
    # A parse makes a million objects that all live until it ends, so collecting earlier is wasted.
    gc.set_threshold(500_000, 10, 10)
    answers.write(b"\0")
    answers.flush()
    while requests.peek(1):  # type: ignore[union-attr]
        name, content, problem, seconds = pickle.load(requests)
        faulthandler.dump_traceback_later(seconds, exit=True)
        pickle.dump(_scan(name, content, problem), answers)
        faulthandler.cancel_dump_traceback_later()
        answers.flush()


def _scan(name: str, content: bytes, problem: Problem | None) -> bytes:
    try:
        return msgpack.encode(scan_file(name, content, problem))
    except RecursionError:
        problem = TOO_DEEP
    except Exception as error:
        problem = Problem(f"The scanner failed on it with {type(error).__name__}.")
    return msgpack.encode(scan_file(name, content, problem))
