"""From offsets to line numbers and back."""

from __future__ import annotations

from bisect import bisect_right
from itertools import accumulate


class Lines:
    """The line starts of one text."""

    def __init__(self, text: str) -> None:
        self._starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]

    def at(self, offset: int) -> int:
        """The number of the line that holds this offset."""
        return bisect_right(self._starts, offset)

    def start(self, line: int) -> int:
        return self._starts[line - 1]
