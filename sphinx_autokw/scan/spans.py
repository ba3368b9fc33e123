"""The lines that each definition takes up, with its decorators and the comment above it."""

import re
from collections.abc import Sequence

from ..model.facts import NO_OWNER, Symbol
from ..model.kinds import CODE_KINDS, FUNCTION_KINDS

#: A decorator, an attribute, a template's head or a comment.
_OPENS = re.compile(r"@|#\[|#(?:\s|:|$)|//|/\*|template\b").match
_MAX_PREAMBLE = 300


def spans_of(symbols: Sequence[Symbol], lines: Sequence[str]) -> list[range]:
    """In step with `symbols`: its lines, counted from 0."""
    taken = {line - 1 for symbol in symbols for line in (symbol.line, symbol.end_line)}
    return [
        range(_first_line(symbol.line - 1, lines, taken), min(symbol.end_line, len(lines)))
        for symbol in symbols
    ]


def line_owners(symbols: Sequence[Symbol], lines: Sequence[str]) -> list[int]:
    """In step with `lines`: the position of the innermost definition that holds it, or `NO_OWNER`."""
    owners = [NO_OWNER] * len(lines)
    spans = spans_of(symbols, lines)
    for position in sorted(range(len(spans)), key=lambda each: (-len(spans[each]), each)):
        span = spans[position]
        if not span:
            continue
        # A variable that a function sets, as a constructor sets attributes, is part of that function.
        around = owners[span[-1]]
        if (
            around != NO_OWNER
            and symbols[around].kind in FUNCTION_KINDS
            and symbols[position].kind not in CODE_KINDS
        ):
            continue
        owners[span.start : span.stop] = [position] * len(span)
    return owners


def _first_line(named: int, lines: Sequence[str], taken: set[int]) -> int:
    if not 0 <= named < len(lines):
        return max(named, 0)
    first = named
    indent = len(lines[named]) - len(lines[named].lstrip())
    for number in range(named - 1, max(named - _MAX_PREAMBLE, -1), -1):
        code = lines[number].lstrip()
        depth = len(lines[number]) - len(code)
        if number in taken or (not code and number == first - 1):
            break
        if depth == indent and _OPENS(code):
            first = number
        elif code and depth <= indent and not code.startswith((")", "]", "}")):
            break
    return first
