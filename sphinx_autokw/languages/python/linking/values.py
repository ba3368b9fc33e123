"""What an expression may stand for, and the definition that names it."""

from __future__ import annotations

from enum import Enum, auto
from typing import Any

from msgspec import Struct

from ....model.links import Target
from ..libraries import key_of


class ValueKind(Enum):
    """The comments say what `Value.of` is."""

    # A `Module`.
    MODULE = auto()
    # A `Target`.
    CLASS = auto()
    FUNCTION = auto()
    INSTANCE = auto()
    SUPER = auto()
    #: The `Target` of the variable. Its one argument is its bound.
    TYPE_VARIABLE = auto()
    # Nothing. The arguments are the item, the key and the value, or the parts.
    SEQUENCE = auto()
    MAPPING = auto()
    TUPLE = auto()
    #: A function outside the tree. Its one argument is its result, or else this is the `Rule` that gives it.
    CALLABLE = auto()
    #: Nothing. It is a type that is no class of the tree, and its one argument is an instance of that.
    TYPE = auto()
    #: An instance of a class outside the tree, with that class's key in `libraries`.
    FOREIGN = auto()
    #: A `Native`: an extension module, something in it, or an instance of that.
    NATIVE = auto()
    #: A dotted name outside the tree.
    OUTSIDE = auto()
    UNKNOWN = auto()

    # The default hashes the name in Python, and values are hashed often.
    __hash__ = object.__hash__


class Value(Struct, frozen=True, cache_hash=True, gc=False):
    """What an expression gives, and the definition that its last name refers to."""

    kind: ValueKind
    of: Any = None
    named: Target | None = None
    #: For a method, the object that it was taken from.
    receiver: Value | None = None
    #: Its type arguments, each as an instance of that type.
    arguments: tuple[Value, ...] = ()

    def under(self, named: Target | None) -> Value:
        """The same value, reached by another name or by none."""
        return Value(self.kind, self.of, named, self.receiver, self.arguments)

    def with_arguments(self, arguments: tuple[Value, ...]) -> Value:
        return Value(self.kind, self.of, self.named, self.receiver, arguments)


#: A name that exists, though nothing is known of it.
UNKNOWN = Value(ValueKind.UNKNOWN)
_MAX_NESTING = 4
HAVE_MEMBERS = (ValueKind.CLASS, ValueKind.INSTANCE, ValueKind.SUPER)
#: Anything may be an instance of one of these.
_SAY_NOTHING = ("typing.", "typing_extensions.", "collections.abc.", "_typeshed.", "unittest.mock.", "mock.")


def as_argument(value: Value | None, depth: int = _MAX_NESTING) -> Value:
    """A value as a type argument of another. What is nested too deep is dropped, as pairs of pairs double."""
    if value is None or not depth:
        return UNKNOWN
    if not value.arguments:
        return value.under(None)
    inner = tuple(as_argument(each, depth - 1) for each in value.arguments)
    return Value(value.kind, value.of, None, value.receiver, inner)


def instance_of(cls: Value) -> Value | None:
    """A value that has a type."""
    if cls.kind is ValueKind.CLASS:
        return Value(ValueKind.INSTANCE, cls.of, arguments=cls.arguments)
    if cls.kind is ValueKind.TYPE:
        return cls.arguments[0]
    if (
        cls.kind is ValueKind.OUTSIDE
        and cls.of not in ("object", "type")
        and not cls.of.startswith(_SAY_NOTHING)
    ):
        return Value(ValueKind.FOREIGN, key_of(cls.of))
    return cls.under(None) if cls.kind is ValueKind.NATIVE else None


def class_of(instance: Value) -> Value | None:
    """The type that a value has."""
    if instance.kind is ValueKind.INSTANCE:
        return Value(ValueKind.CLASS, instance.of, arguments=instance.arguments)
    if instance.kind is ValueKind.UNKNOWN:
        return None
    return Value(ValueKind.TYPE, arguments=(instance.under(None),))


def target_of(value: Value | None) -> Target | None:
    """The definition or module that a value was named by."""
    if value is None:
        return None
    if value.named is None and value.kind is ValueKind.MODULE and value.of.path:
        return Target(value.of.path)
    return value.named


def is_outside(value: Value | None) -> bool:
    """Whether it is a name outside the tree, or a member of an object whose class is."""
    return value is not None and value.kind in (ValueKind.OUTSIDE, ValueKind.CALLABLE) and not value.named
