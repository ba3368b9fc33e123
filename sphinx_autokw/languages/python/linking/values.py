"""What an expression may stand for, and the names of each file."""

from __future__ import annotations

from collections.abc import Mapping
from enum import Enum, auto
from typing import Any, NamedTuple

from ....model.facts import Facts
from ....model.links import Target
from ..names import PythonNames, Shape, names_of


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


class NamesByPath(dict[str, PythonNames]):
    """Each file's names, unpacked when they are first asked for."""

    def __init__(self, files: Mapping[str, Facts]) -> None:
        self._files = files

    def __missing__(self, path: str) -> PythonNames:
        names = self[path] = names_of(self._files[path])
        return names

    def shape(self, target: Target) -> Shape:
        return self[target.path].shapes[target.symbol]
