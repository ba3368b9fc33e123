"""From offsets to line numbers and back, and from several lines to one."""

from __future__ import annotations

from bisect import bisect_right
from itertools import accumulate

MAX_SIGNATURE = 400


class Lines:
    """The line starts of one text."""

    def __init__(self, text: str) -> None:
        self._starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]

    def at(self, offset: int) -> int:
        """The number of the line that holds this offset."""
        return bisect_right(self._starts, offset)

    def start(self, line: int) -> int:
        return self._starts[line - 1]


def one_line(code: str, limit: int = MAX_SIGNATURE) -> str:
    """Code that may span lines, tidied into one of at most `limit` characters."""
    if "\n" in code:
        code = " ".join(code[: limit * 8].split())
        for opening, closing in ("()", "[]", "{}"):
            code = code.replace(f"{opening} ", opening).replace(f", {closing}", closing)
            code = code.replace(f" {closing}", closing)
    if len(code) <= limit:
        return code
    return code[: limit - 1].rstrip() + "…"
