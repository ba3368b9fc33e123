"""Results that are made together, file by file.

Where one function of a pass is first made for many files, the others are made with it. Each file is then
loaded once, and the forks start once. That changes no result, and after an edit each is made on its own.
"""

from __future__ import annotations

from typing import TypeVar

from .snapshot import Function

Member = TypeVar("Member")


class Pass:
    """No member may need what is gathered from another's results for the whole tree."""

    def __init__(self) -> None:
        self._members: list[Function] = []

    def includes(self, function: Member) -> Member:
        """Put it above `stored`, `stored_by_key` or `table`. It joins when its module is imported."""
        definition = vars(function)["definition"]
        definition.companions = self._members
        self._members.append(definition)
        return function
