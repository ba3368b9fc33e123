"""Qualified names and type texts, taken apart and put together."""

from __future__ import annotations

import re
from functools import lru_cache

_MARKS = re.compile(r"<|>|::|,")


def joined(*names: str) -> str:
    """Join the parts of a qualified name with `::`, leaving out empty ones."""
    return "::".join(filter(None, names))


def split_outside_angles(text: str, separator: str) -> list[str]:
    """Split at `::` or `,`, but not inside template arguments."""
    if "<" not in text:
        return text.split(separator)
    pieces = []
    depth = start = 0
    for mark in _MARKS.finditer(text):
        if mark[0] == "<":
            depth += 1
        elif mark[0] == ">":
            depth = max(depth - 1, 0)
        elif mark[0] == separator and not depth:
            pieces.append(text[start : mark.start()])
            start = mark.end()
    return [*pieces, text[start:]]


@lru_cache(maxsize=1 << 14)
def name_parts(name: str) -> tuple[str, ...]:
    """The parts of a qualified name: `a` and `Box<b::C>` for `a::Box<b::C>`."""
    return tuple(split_outside_angles(name, "::"))


def bare(part: str) -> str:
    """One part of a name, without its template arguments."""
    return part.partition("<")[0]


def last_name(name: str) -> str:
    """The last part of a qualified name, without its template arguments."""
    return bare(name_parts(name)[-1])


def template_arguments(part: str) -> list[str]:
    """The template arguments of one part of a name."""
    inside = part.partition("<")[2][:-1]
    if not inside:
        return []
    return split_outside_angles(inside, ",")


@lru_cache(maxsize=1 << 14)
def outwards(scope: str) -> tuple[str, ...]:
    """A scope and all that enclose it. The last is the global one."""
    if not scope:
        return ("",)
    parts = name_parts(scope)
    return tuple("::".join(parts[:count]) for count in range(len(parts), -1, -1))
