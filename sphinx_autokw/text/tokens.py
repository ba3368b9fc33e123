"""Highlighting, kept as packed stretches of the text with Pygments' class names."""

from __future__ import annotations

from array import array
from collections.abc import Iterator
from enum import IntEnum


class Style(IntEnum):
    """What a stretch of text is."""

    KEYWORD = 0
    CONSTANT = 1
    STRING = 2
    DOCSTRING = 3
    COMMENT = 4
    NUMBER = 5
    FUNCTION = 6
    CLASS = 7
    DECORATOR = 8
    BUILTIN = 9
    PREPROCESSOR = 10
    TYPE = 11
    TAG = 12
    ATTRIBUTE = 13
    VARIABLE = 14
    HEADING = 15
    INSERTED = 16
    DELETED = 17


#: By `Style`: the class that every theme's Pygments style sheet colours.
CSS_CLASSES = "k kc s sd c m nf nc nd nb cp kt nt na nv gh gi gd".split()  # noqa: SIM905


class Tokens:
    """Collects stretches in text order. They must not overlap."""

    def __init__(self) -> None:
        self._numbers = array("I")

    def add(self, start: int, end: int, style: Style) -> None:
        self._numbers.extend((start, end, style))

    def pack(self) -> bytes:
        return self._numbers.tobytes()


def unpack(packed: bytes) -> Iterator[tuple[int, int, int]]:
    """Each stretch's start, end and style."""
    numbers = iter(memoryview(packed).cast("I"))
    return zip(numbers, numbers, numbers, strict=True)
