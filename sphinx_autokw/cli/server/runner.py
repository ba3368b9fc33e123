"""Asks the server's questions in a thread of their own, so that the protocol never waits for a scan."""

from __future__ import annotations

import asyncio
import os
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import NamedTuple

from ...project import Project
from ...settings import UserError
from ...tree.survey import Survey
from ..terminal import inform
from .settings import CurrentSettings

#: Clients give up on a call after 30 or 60 seconds, some of them in spite of progress.
PATIENCE_SECONDS = 20.0
_PROGRESS_SECONDS, _SLOW_SECONDS = 1.0, 5.0
#: A function of the project, with its other arguments by name.
Question = partial[str]
#: It is told the seconds waited so far, and what is being done.
Report = Callable[[float, str], Awaitable[None]]


class NotReadyError(UserError):
    """The answer would take longer than a client waits. The work goes on."""


class _LateAnswer(NamedTuple):
    asked: object
    #: It holds while the project has this very survey, which any edit or commit replaces.
    survey: Survey
    text: str


class Runner:
    """Holds the project of a root, and gives it one question at a time."""

    def __init__(self, root: Path, definitions: Sequence[str] = ()) -> None:
        """`definitions` are settings as after `-D`."""
        self._settings = CurrentSettings(root, definitions)
        self._project: Project | None = None
        self._waiting: SimpleQueue[tuple[Question, Future[str]]] = SimpleQueue()
        self._unscanned = self._to_scan = 0
        self._late: _LateAnswer | None = None

    def start(self) -> None:
        """Begin to scan at once. The thread ends only with the process."""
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
        return "Linking the files, and working out the answer."

    def _work(self) -> None:
        # Any fault comes again with the first question, and is told then.
        with suppress(Exception):
            project = self._current_project()
            if self._waiting.empty():
                project.find(project.settings.root.name)  # It links the files and fills the search's table.
        while True:
            question, future = self._waiting.get()
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(self._answer(question))
                except Exception as error:
                    future.set_exception(error)

    def _answer(self, question: Question) -> str:
        """A slow answer is kept for the next question, or asking again might be too slow for ever."""
        started, project = time.monotonic(), self._current_project()
        asked = question.func, question.keywords
        late, self._late = self._late, None
        if late and late.asked == asked:
            _scan(project)
            if project.survey is late.survey:
                return late.text
        try:
            text = question(project)
        except UserError:
            if not self._settings.learn_from(project.survey):
                raise
            return self._answer(question)
        if self._settings.learn_from(project.survey):
            # It may exclude what the answer holds.
            return self._answer(question)
        if time.monotonic() - started >= _SLOW_SECONDS:
            self._late = _LateAnswer(asked, project.survey, text)
        return text

    def _current_project(self) -> Project:
        settings = self._settings.read()
        if self._project and self._project.settings != settings:
            self._project.close()
            self._project = None
        if not self._project:
            project = Project(settings, jobs=os.cpu_count() or 1, progress=self._counted, warn=inform)
            _scan(project)
            self._project = project
        return self._project

    def _counted(self, paths: list[str]) -> Iterator[str]:
        self._unscanned = self._to_scan = len(paths)
        for path in paths:
            yield path
            self._unscanned -= 1


def _scan(project: Project) -> None:
    with project.asking():
        project.refresh()
