"""What Python's own containers, and the outside types in `libraries`, give of what they hold."""

from __future__ import annotations

from .. import expressions as step
from ..libraries import CALLS, ITERABLE, METHODS, RELATED, Gives, Holder, Rule
from .values import UNKNOWN, Value, ValueKind, as_argument, class_of, instance_of


def sequence_of(item: Value | None) -> Value | None:
    """A list, iterator or the like."""
    return item and Value(ValueKind.SEQUENCE, arguments=_known(item))


def mapping_of(value: Value | None, key: Value | None = None) -> Value:
    """A dict or the like."""
    return Value(ValueKind.MAPPING, arguments=_known(key, value))


def tuple_of(*parts: Value | None) -> Value:
    """A tuple whose positions have types of their own."""
    return Value(ValueKind.TUPLE, arguments=_known(*parts))


def returning(result: Value | None) -> Value:
    """A function outside the tree, of which only the result is known."""
    return Value(ValueKind.CALLABLE, arguments=_known(result))


def _known(*values: Value | None) -> tuple[Value, ...]:
    return tuple(map(as_argument, values))


def taken_from(container: Value, how: str) -> tuple[Value, ...]:
    """What a loop, a subscript or `with` may take out of a container. A generator under `with` yields it."""
    kind, held = container.kind, container.arguments
    if kind is ValueKind.FOREIGN and (container.of not in ITERABLE or how == step.ENTER):
        return ()
    if how == step.SLICE:
        return (container.under(None),) if kind in (ValueKind.SEQUENCE, ValueKind.FOREIGN) else ()
    if kind is ValueKind.MAPPING:
        return held[:1] if how == step.ITERATE else held[1:]
    if kind is ValueKind.TUPLE and how[1:-1].isdigit():
        return held[int(how[1:-1]) :][:1]
    return held if kind in (ValueKind.SEQUENCE, ValueKind.TUPLE, ValueKind.FOREIGN) else ()


def member_of(container: Value, name: str, owner: Value) -> Value | None:
    """A method that gives something of the tree. `owner` is the container, or its subclass of the tree."""
    if container.kind is ValueKind.FOREIGN:
        if rule := CALLS.get(f"{container.of}.{name}"):
            return Value(ValueKind.CALLABLE, rule)
        rule = METHODS.get(container.of, {}).get(name)
        if rule is Gives.OWNER:
            return returning(owner)
        return rule and returning(given_by(rule, next(iter(container.arguments), UNKNOWN)))
    if name == "copy":
        return returning(container)
    if container.kind is ValueKind.SEQUENCE and name in ("pop", "popleft"):
        return returning(container.arguments[0])
    if container.kind is not ValueKind.MAPPING:
        return None
    key, value = container.arguments
    if name in ("get", "pop", "setdefault"):
        return returning(value)
    if name == "popitem":
        return returning(tuple_of(key, value))
    item = {"keys": key, "values": value, "items": tuple_of(key, value)}.get(name)
    return item and returning(sequence_of(item))


def given_by(rule: Rule, subject: Value, second: Value = UNKNOWN) -> Value | None:
    """What a rule of `libraries` gives. For a rule about items, the arguments must be those items already."""
    if isinstance(rule, Holder) or rule is Gives.INSTANCE:
        row = _row(subject)
        return row and (
            Value(ValueKind.FOREIGN, rule.key, arguments=(row,)) if rule is not Gives.INSTANCE else row
        )
    if rule is Gives.CLASS:
        return class_of(subject)
    if rule in (Gives.ITEMS, Gives.LIST):
        return sequence_of(subject)
    if rule is Gives.SECOND_ITEMS:
        return sequence_of(second)
    if rule is Gives.NUMBERED:
        return sequence_of(tuple_of(None, subject))
    if rule is Gives.ZIPPED:
        return sequence_of(tuple_of(subject, second))
    if rule is Gives.PAIR:
        return tuple_of(subject, None)
    return subject.under(None)


def _row(subject: Value) -> Value | None:
    """The instance that a model class, an instance, or a query for them stands for."""
    if subject.kind is ValueKind.FOREIGN:
        return next(iter(subject.arguments), None)
    if subject.kind is ValueKind.INSTANCE:
        return next(iter(subject.arguments), subject.under(None))
    return instance_of(subject) if subject.kind is ValueKind.CLASS else None


def related_row(value: Value) -> Value | None:
    """The row behind a relationship that may be one row or a list of them."""
    return value.arguments[0] if value.of == RELATED.key and value.arguments else None
