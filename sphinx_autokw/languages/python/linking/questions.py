"""Remembered answers to questions that lead to further questions, in any depth and also in circles."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

#: Nested deeper than this, the open questions are taken up afresh, so that Python's stack stays small.
_MAX_DEPTH = 16

Answer = TypeVar("Answer")
_Question = tuple[Callable[..., Any], tuple[Hashable, ...]]


class _Unwind(Exception):
    """Abandons the work on the stack. Its questions stay open."""


class Questions:
    """No answer depends on the order of asking.

    An answer is only ever made from final answers. Questions that wait for each other in a circle all
    get None at once, and which they are does not depend on where the circle was entered.
    """

    def __init__(self) -> None:
        self._answers: dict[_Question, Any] = {}
        #: Each waits for the next.
        self._open: dict[_Question, None] = {}
        self._depth = 0

    def ask(self, work: Callable[..., Answer], *arguments: Hashable) -> Answer | None:
        """`work` may be abandoned and started again, so it must change nothing but caches."""
        question = work, arguments
        if question not in self._answers:
            if self._open:
                self._nest(question)
            else:
                self._settle(question)
        answer: Answer | None = self._answers[question]
        return answer

    def _settle(self, question: _Question) -> None:
        self._open[question] = None
        try:
            while self._open:
                self._depth = 0
                try:
                    self._answer(next(reversed(self._open)))
                except _Unwind:
                    continue
        finally:
            self._open.clear()

    def _nest(self, question: _Question) -> None:
        if question in self._open:
            while question in self._open:
                self._answers[self._open.popitem()[0]] = None
            raise _Unwind
        self._open[question] = None
        if self._depth >= _MAX_DEPTH:
            raise _Unwind
        self._answer(question)

    def _answer(self, question: _Question) -> None:
        work, arguments = question
        self._depth += 1
        self._answers[question] = work(*arguments)
        self._depth -= 1
        del self._open[question]
