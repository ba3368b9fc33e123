"""The code that an answer quotes. It all comes from `Facts.text`, in which secrets are masked."""

from __future__ import annotations

from ..model.facts import Symbol

_LONGEST_LINE = 160
#: Decorators are sought so far above a definition's name.
_DECORATOR_LINES = 40


def first_line(lines: list[str], symbol: Symbol) -> int:
    """Where a definition starts: at its first decorator, if it has any."""
    above = range(symbol.line - 1, max(0, symbol.line - 1 - _DECORATOR_LINES), -1)
    start, left = symbol.line, len(symbol.decorators)
    for number in above:
        text = lines[number - 1].strip()
        if not left or (not text and number == start - 1):
            break
        if text.startswith(("@", "#[")):
            start, left = number, left - 1
    return start


def line_excerpt(line: str, name: str = "") -> str:
    """A line without its indentation. Of a long one, it is the part around a name."""
    line = line.strip()
    if len(line) <= _LONGEST_LINE:
        return line
    start = max(0, min(line.find(name) - _LONGEST_LINE // 2, len(line) - _LONGEST_LINE))
    end = start + _LONGEST_LINE
    return "…" * bool(start) + line[start:end] + "…" * (end < len(line))
