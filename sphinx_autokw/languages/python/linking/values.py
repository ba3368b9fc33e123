"""What an expression may stand for, and the definition that names it."""

from __future__ import annotations

from enum import Enum, auto
from typing import Any, NamedTuple

from ....model.links import Target


class ValueKind(Enum):
    """The comments say what `Value.of` is."""

    # A `Module`.
    MODULE = auto()
    # A `Target`.
    CLASS = auto()
    FUNCTION = auto()
    INSTANCE = auto()
    SUPER = auto()
    # The `Value` of an item, or of what the method of a container returns.
    SEQUENCE = auto()
    MAPPING = auto()
    ACCESSOR = auto()
    #: A `Native`: an extension module, something in it, or an instance of that.
    NATIVE = auto()
    #: A dotted name outside the tree.
    OUTSIDE = auto()
    UNKNOWN = auto()

    # The default hashes the name in Python, and values are hashed often.
    __hash__ = object.__hash__


class Value(NamedTuple):
    """What an expression gives, and the definition that its last name refers to."""

    kind: ValueKind
    of: Any = None
    named: Target | None = None
    #: For a method, the object that it was taken from.
    receiver: Value | None = None

    def under(self, named: Target | None) -> Value:
        """The same value, reached by another name or by none."""
        return Value(self.kind, self.of, named, self.receiver)


#: A name that exists, though nothing is known of it.
UNKNOWN = Value(ValueKind.UNKNOWN)


def target_of(value: Value | None) -> Target | None:
    """The definition or module that a value was named by."""
    if value is None:
        return None
    if value.named is None and value.kind is ValueKind.MODULE and value.of.path:
        return Target(value.of.path)
    return value.named


def is_outside(value: Value | None) -> bool:
    """Whether it is a name outside the tree, or a method of one of Python's own containers."""
    return value is not None and value.kind in (ValueKind.OUTSIDE, ValueKind.ACCESSOR)
