"""Remember the answers of a recursive search, so that none depends on what was asked before."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

Result = TypeVar("Result")

_DEEPEST = 48


class _GivenUpError(Exception):
    """The search goes round in a circle, or further than any real code does."""


class SearchCache:
    """A search that passes the depth limit is given up whole, and leaves no half answer behind.

    Each answer is kept with the depth that it took, and counts as that deep when it is used again.
    """

    def __init__(self) -> None:
        self._answers: dict[tuple[object, ...], tuple[Any, int]] = {}
        self._depth = 0
        self._reached = 0

    def ask(self, search: Callable[..., Result], *arguments: object) -> Result | None:
        """What `search` gives for these arguments, or None if the outermost search had to be given up."""
        if self._depth:
            return self._answer(search, arguments)
        try:
            return self._answer(search, arguments)
        except _GivenUpError:
            self._depth = 0
            return None

    def _answer(self, search: Callable[..., Result], arguments: tuple[object, ...]) -> Result:
        key = (search.__name__, *arguments)
        known = self._answers.get(key)
        if known is None:
            if self._depth >= _DEEPEST:
                raise _GivenUpError
            reached_before = self._reached
            self._depth += 1
            self._reached = self._depth
            found = search(*arguments)
            self._depth -= 1
            known = self._answers[key] = found, self._reached - self._depth
            self._reached = reached_before
        answer: Result = known[0]
        reached = self._depth + known[1]
        if reached > _DEEPEST:
            raise _GivenUpError
        self._reached = max(self._reached, reached)
        return answer
