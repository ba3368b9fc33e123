"""What a call gives: an instance, a function's result, or what a table of `libraries` says."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Protocol

from ....model.links import Target
from ....store.memo import Memo
from .. import expressions as step
from ..libraries import ABOUT_ITEMS, CALLS, NAMESPACES, Rule, key_of
from .classes import Classes
from .containers import given_by
from .generics import Bindings, Generics, match, substitute, variables_in
from .module_names import NamesByPath
from .values import UNKNOWN, Value, ValueKind, instance_of


class _Objects(Protocol):
    """What this needs of the evaluator."""

    names: NamesByPath
    memo: Memo
    classes: Classes

    def evaluate(self, path: str, expression: str) -> Value | None: ...

    def attribute(self, value: Value, name: str) -> Value | None: ...

    def step(self, value: Value, how: str) -> Value | None: ...


class Results:
    """Works out the results of calls for the evaluator."""

    def __init__(self, objects: _Objects, generics: Generics) -> None:
        self._objects, self._names, self._generics = objects, objects.names, generics

    def depends_on_arguments(self, callee: Value) -> bool:
        """Whether what a call gives depends on its arguments in a way that we know."""
        if callee.kind is ValueKind.CLASS:
            return not callee.arguments and bool(self._generics.parameters(callee.of))
        if callee.kind is ValueKind.FUNCTION:
            return bool(self._names.declaration(callee.of).generics)
        return _rule_of(callee) is not None

    def of(self, value: Value, arguments: Sequence[Value] = ()) -> Value | None:
        """What a call of a value gives. `arguments` are the first ones, where they are known."""
        kind = value.kind
        if arguments and (rule := _rule_of(value)):
            if rule in ABOUT_ITEMS:
                arguments = [self._objects.step(each, step.ITERATE) or UNKNOWN for each in arguments]
            return given_by(rule, *arguments)
        if kind is ValueKind.CLASS and arguments:
            bindings = self._shown_by(self._objects.classes.initialiser(value.of), arguments)
            shown = tuple(bindings.get(each, UNKNOWN) for each in self._generics.parameters(value.of))
            return Value(ValueKind.INSTANCE, value.of, arguments=shown)
        if kind is ValueKind.OUTSIDE and key_of(value.of) in NAMESPACES:
            return Value(kind, key_of(value.of).partition(".")[0])
        if kind is ValueKind.OUTSIDE:
            return instance_of(value) if value.of.rpartition(".")[2][:1].isupper() else None
        # Only a class has members, so for a native function this leads nowhere.
        if kind in (ValueKind.CLASS, ValueKind.TYPE) or (kind is ValueKind.NATIVE and value.named):
            return instance_of(value)
        if kind is ValueKind.CALLABLE:
            return value.arguments[0] if value.arguments else None
        function = self._objects.attribute(value, "__call__") if kind is ValueKind.INSTANCE else value
        if function is None or function.kind is not ValueKind.FUNCTION:
            return None
        return self._returned(function.of, function.receiver, arguments)

    def _returned(self, function: Target, receiver: Value | None, arguments: Sequence[Value]) -> Value | None:
        written = self._names.value(function)
        if written == step.RECEIVER:
            return receiver and Value(ValueKind.INSTANCE, receiver.of, arguments=receiver.arguments)
        result = self._objects.memo.ask(self._result, function) if written else None
        if result and any(variables_in(result)):
            bindings = self._shown_by(function, arguments)
            return substitute(
                result, bindings | (self._generics.bindings(function, receiver) if receiver else {})
            )
        if not (result and receiver and receiver.arguments) or result.of != receiver.of or result.arguments:
            return result
        # A manager's method gives rows of the same model.
        return result if self._generics.parameters(receiver.of) else result.with_arguments(receiver.arguments)

    def _shown_by(self, function: Target | None, arguments: Sequence[Value]) -> Bindings:
        """What the arguments of a call show of the type variables in a function's parameters."""
        bindings: Bindings = {}
        if function:
            for declared, given in zip(self._names.declaration(function).generics, arguments, strict=False):
                match(self._objects.evaluate(function.path, declared), given, bindings)
        return bindings

    def _result(self, function: Target) -> Value | None:
        found = self._objects.evaluate(function.path, self._names.value(function))
        return found and found.under(None)


def _rule_of(callee: Value) -> Rule | None:
    if callee.kind is ValueKind.OUTSIDE:
        return CALLS.get(key_of(callee.of))
    return callee.of if callee.kind is ValueKind.CALLABLE else None
