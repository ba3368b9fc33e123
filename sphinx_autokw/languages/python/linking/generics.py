"""What type variables stand for in an instance of a generic class, or in a call of a generic function."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from ....model.links import Target
from ....store.memo import memoized
from .. import expressions as step
from ..libraries import METHODS, key_of
from .classes import Classes
from .module_names import NamesByPath
from .values import UNKNOWN, Value, ValueKind, as_argument, class_of, instance_of

#: What each type variable stands for.
Bindings = dict[Target, Value]
#: The type variable that `Self` is.
SELF = Target("", step.RECEIVER)
_DECLARE_PARAMETERS = ("typing.Generic", "typing.Protocol", "typing_extensions.Protocol")


def variables_in(value: Value) -> Iterator[Target]:
    """The type variables of a type, in the order in which they are written."""
    if value.kind is ValueKind.TYPE_VARIABLE:
        yield value.of
    else:
        for argument in value.arguments:
            yield from variables_in(argument)


def substitute(value: Value, bindings: Bindings) -> Value:
    """A type with what its variables stand for. One that is not among these stays."""
    if value.kind is ValueKind.TYPE_VARIABLE:
        return bindings.get(value.of, value).under(value.named)
    if not value.arguments:
        return value
    arguments = tuple(as_argument(substitute(argument, bindings)) for argument in value.arguments)
    if value.kind is ValueKind.TYPE:
        return (class_of(arguments[0]) or UNKNOWN).under(value.named)
    return value.with_arguments(arguments)


def match(declared: Value | None, given: Value | None, bindings: Bindings) -> None:
    """Add to `bindings` what an argument shows of the variables in its parameter's type."""
    if declared is None or given is None or given.kind is ValueKind.UNKNOWN:
        return
    if declared.kind is ValueKind.TYPE_VARIABLE:
        bindings.setdefault(declared.of, given.under(None))
    elif declared.kind in (ValueKind.TYPE, ValueKind.CALLABLE) and given.kind is ValueKind.CLASS:
        match(declared.arguments[0], instance_of(given), bindings)
    elif (declared.kind, declared.of) == (given.kind, given.of):
        for inner, argument in zip(declared.arguments, given.arguments, strict=False):
            match(inner, argument, bindings)


class Generics:
    """The type arguments that classes pass on to their bases."""

    def __init__(
        self, names: NamesByPath, classes: Classes, evaluate: Callable[[str, str], Value | None]
    ) -> None:
        self._names, self._classes, self._evaluate = names, classes, evaluate

    def _bases(self, cls: Target) -> list[Value]:
        """An instance of each base that has type arguments."""
        written = [self._evaluate(cls.path, base) for base in self._names.declaration(cls).generics]
        aliased = [instance_of(base) for base in self._classes.bases(cls) if base and base.arguments]
        return [base for base in (*written, *aliased) if base]

    @memoized
    def parameters(self, cls: Target) -> tuple[Target, ...]:
        """A class's type variables, in the order of its type arguments."""
        bases = self._bases(cls)
        declared = [base for base in bases if base.of in _DECLARE_PARAMETERS] or bases
        return tuple(dict.fromkeys(variable for base in declared for variable in variables_in(base)))

    @memoized
    def _seen_as(self, instance: Value) -> list[Value]:
        """An instance, and the same as an instance of each generic class above it, in or outside the tree."""
        found = [instance]
        for cls in self._classes.ancestry(instance.of):
            known = next((each for each in found if each.of == cls), None)
            bindings = self._own_bindings(known) if known else {}
            found += [substitute(base, bindings) for base in self._bases(cls)]
        return found

    def _own_bindings(self, instance: Value) -> Bindings:
        pairs = zip(self.parameters(instance.of), instance.arguments, strict=False)
        return {variable: value for variable, value in pairs if value.kind is not ValueKind.UNKNOWN}

    def bindings(self, member: Target, owner: Value) -> Bindings:
        """What the type variables of a member's class stand for, when it is taken from `owner`."""
        instance = Value(ValueKind.INSTANCE, owner.of, arguments=owner.arguments)
        cls = Target(member.path, member.symbol.rpartition(".")[0])
        known = next((each for each in self._seen_as(instance) if each.of == cls), None)
        return {SELF: instance} | (self._own_bindings(known) if known else {})

    @memoized
    def containers(self, cls: Target, arguments: tuple[Value, ...]) -> list[Value]:
        """An instance as each of the outside containers that its class extends."""
        above = self._seen_as(Value(ValueKind.INSTANCE, cls, arguments=arguments))
        found = [
            each
            for each in above
            if each.kind is not ValueKind.INSTANCE and each.of not in _DECLARE_PARAMETERS
        ]
        keys = map(key_of, self._classes.outside_bases(cls))
        return found + [Value(ValueKind.FOREIGN, key, arguments=arguments) for key in keys if key in METHODS]
