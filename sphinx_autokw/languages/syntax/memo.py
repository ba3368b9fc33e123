"""Remembers answers that may depend on each other in a circle, whatever the order of asking."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast

_Answer = TypeVar("_Answer")
_Question = tuple[Callable[..., Any], tuple[Hashable, ...]]
#: Each open question takes several of Python's frames.
_MAX_DEPTH = 24


class _TooDeepError(Exception):
    """Carries the question that must be answered before the outermost is tried again."""


class Memo:
    """A question that meets itself gets None there.

    What was worked out from such a None depends on where the circle was entered. So it is kept only until
    the outermost question has its answer, and then only for that question when it is outermost again.
    """

    def __init__(self) -> None:
        self._settled: dict[_Question, Any] = {}
        self._outermost: dict[_Question, Any] = {}
        self._passing: dict[_Question, Any] = {}
        self._open: list[_Question] = []
        self._put_off: set[_Question] = set()
        self._cuts = 0

    def ask(self, work: Callable[..., _Answer], *arguments: Hashable) -> _Answer | None:
        """What `work(*arguments)` gives."""
        question = work, arguments
        if question in self._settled:
            return cast("_Answer", self._settled[question])
        if self._open:
            return cast("_Answer | None", self._answer(question))
        if question not in self._outermost:
            self._outermost[question] = self._answer_outermost(question)
        return cast("_Answer", self._outermost[question])

    def _answer_outermost(self, question: _Question) -> Any:
        pending = [question]
        while pending:
            try:
                answer = self._answer(pending[-1])
                pending.pop()
            except _TooDeepError as error:
                pending.append(error.args[0])
            finally:
                self._open.clear()
                self._passing.clear()
        self._put_off.clear()
        return answer

    def _answer(self, question: _Question) -> Any:
        if question in self._open:
            # Meeting itself with no other question between happens the same way from anywhere.
            if question != self._open[-1]:
                self._cuts += 1
            return None
        if question in self._passing:
            self._cuts += 1
            return self._passing[question]
        if len(self._open) == _MAX_DEPTH:
            if question in self._put_off:
                self._cuts += 1
                return None
            self._put_off.add(question)
            raise _TooDeepError(question)
        cuts = self._cuts
        self._open.append(question)
        work, arguments = question
        answer = work(*arguments)
        self._open.pop()
        if cuts == self._cuts:
            self._settled[question] = answer
        else:
            self._passing[question] = answer
        return answer
