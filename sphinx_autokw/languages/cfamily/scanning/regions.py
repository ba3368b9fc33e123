"""The stretches of code whose names are read together."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from ....model.facts import Symbol


class RegionKind(Enum):
    """The kind of declaration that a region holds."""

    #: A macro's call, or what could not be read.
    UNREAD = auto()
    FUNCTION = auto()
    TEST = auto()
    VARIABLE = auto()
    ALIAS = auto()
    USING = auto()
    FRIEND = auto()
    CLASS_HEAD = auto()
    #: Enumerators, the fields of a class with no name, or the value of a variable that follows its class.
    VALUES = auto()


@dataclass(slots=True)
class Region:
    """A declaration with its body. All numbers are positions of words."""

    first: int
    #: Where its head ends.
    body: int
    stop: int
    #: The class or namespace in which its names are looked up.
    scope: str
    #: Template parameters, with the type text of each.
    hidden: Mapping[str, str]
    owner: Symbol | None
    kind: RegionKind = RegionKind.UNREAD
    #: The names between these spell a type. Before it stand only macros and attributes.
    types_start: int = 0
    types_stop: int = 0
    #: A function's opening bracket, and the colon before its member initialisers.
    parameters: int = -1
    initialisers: int = 0
    is_const: bool = False
    #: Where each base of a class begins.
    bases: list[int] = field(default_factory=list)
    #: The stretches that belong to other symbols, in order: bindings, or the `b` of `int a = 1, b = 2;`.
    inner_owners: list[tuple[range, Symbol]] = field(default_factory=list)

    def owner_at(self, at: int) -> Symbol | None:
        """The innermost definition that a word stands in."""
        if self.inner_owners:
            stretch, symbol = self.inner_owners[
                bisect(self.inner_owners, at, key=lambda each: each[0].start) - 1
            ]
            if at in stretch:
                return symbol
        return self.owner
