"""Asks the server's questions in a thread of their own, so that the protocol never waits for a scan."""

from __future__ import annotations

import asyncio
import os
import sys
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from concurrent.futures import Future
from pathlib import Path
from queue import SimpleQueue
from threading import Thread

from ...config import command_settings
from ...project import Project
from ...settings import UserError

#: Clients give up on a call after 30 or 60 seconds, some of them in spite of progress.
PATIENCE_SECONDS = 20.0
_PROGRESS_SECONDS = 1.0
Question = Callable[[Project], str]
#: It is told the seconds waited so far, and what is being done.
Report = Callable[[float, str], Awaitable[None]]


class NotReadyError(UserError):
    """The answer would take longer than a client waits. The work goes on."""


class Runner:
    """Holds the project of a root, and gives it one question at a time."""

    def __init__(self, root: Path, definitions: Sequence[str] = ()) -> None:
        """`definitions` are settings as after `-D`."""
        self._root, self._definitions = root, definitions
        self._project: Project | None = None
        self._waiting: SimpleQueue[tuple[Question, Future[str]]] = SimpleQueue()
        self._unscanned = self._to_scan = 0

    def start(self) -> None:
        """Begin to scan at once. The thread ends with the process, which the store is made to survive."""
        self._waiting.put((_scan, Future()))
        Thread(target=self._work, daemon=True).start()

    async def ask(self, question: Question, report: Report) -> str:
        """The answer for the files as they are when its turn comes."""
        future, started = Future[str](), time.monotonic()
        self._waiting.put((question, future))
        answer = asyncio.wrap_future(future)
        try:
            while not (await asyncio.wait([answer], timeout=_PROGRESS_SECONDS))[0]:
                waited = time.monotonic() - started
                if waited >= PATIENCE_SECONDS:
                    raise NotReadyError(
                        f"Not ready yet. {self._activity()} Ask the same again: the work goes on."
                    )
                await report(waited, self._activity())
            return answer.result()
        finally:
            # A question that nobody waits for is dropped, unless it has begun.
            answer.cancel()

    def _activity(self) -> str:
        if self._unscanned:
            return f"Scanned {self._to_scan - self._unscanned:,} of {self._to_scan:,} files."
        return "Linking and indexing the files."

    def _work(self) -> None:
        while True:
            question, future = self._waiting.get()
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(question(self._current_project()))
                except Exception as error:
                    future.set_exception(error)

    def _current_project(self) -> Project:
        """An edit or another branch may change the settings, such as what is excluded."""
        settings = command_settings(self._root, self._definitions)
        if self._project and self._project.settings != settings:
            self._project.close()
            self._project = None
        if not self._project:
            self._project = Project(settings, jobs=os.cpu_count() or 1, progress=self._counted, warn=_log)
        return self._project

    def _counted(self, paths: list[str]) -> Iterator[str]:
        self._unscanned = self._to_scan = len(paths)
        for path in paths:
            yield path
            self._unscanned -= 1


def _scan(project: Project) -> str:
    with project.asking():
        project.refresh()
    return ""


def _log(message: str) -> None:
    print(f"autokw: {message}", file=sys.stderr)
