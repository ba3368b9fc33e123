"""The type of a value, as the linker knows it."""

from __future__ import annotations

from enum import Enum, auto
from typing import NamedTuple


class TypeFamily(Enum):
    """What a type's name stands for."""

    #: These two are defined in the tree.
    CLASS = auto()
    ENUM = auto()
    BUILT_IN = auto()
    #: `size_t` and the like: one of the built-in numbers, but we cannot say which.
    NUMBER = auto()
    STANDARD = auto()


class ValueType(NamedTuple):
    """A type with its aliases followed. Wherever one is expected, None is a type that is not known."""

    family: TypeFamily
    #: Qualified. That of a standard type is without `std::`.
    name: str
    arguments: tuple[ValueType | None, ...] = ()
    pointers: int = 0
    #: Of what is left when all pointers are followed.
    is_const: bool = False

    def argument(self, number: int) -> ValueType | None:
        """A template argument by its position, if it is known."""
        return self.arguments[number] if number < len(self.arguments) else None


def pointer_to(value: ValueType | None) -> ValueType | None:
    """The type of a pointer to a value."""
    return value and value._replace(pointers=value.pointers + 1)


def inside(holder_is_const: bool, part: ValueType | None) -> ValueType | None:
    """The type of a field or element, which is `const` where its holder is."""
    if part and holder_is_const and not part.pointers:
        return part._replace(is_const=True)
    return part
