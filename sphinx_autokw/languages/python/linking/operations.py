"""What each step of an expression makes of a value: an attribute, a call, an item."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence

from ....model.kinds import FUNCTION_KINDS, SymbolKind
from ....model.links import Target
from ....store.memo import Memo, memoized
from ....store.snapshot import Snapshot
from .. import expressions as step
from ..names import Trait
from .classes import Classes
from .module_names import NamesByPath
from .modules import Module, Modules
from .natives import Native
from .values import UNKNOWN, Value, ValueKind

_ITEM_METHODS = {ValueKind.MAPPING: ("get", "pop", "setdefault"), ValueKind.SEQUENCE: ("pop", "popleft")}
_HAVE_MEMBERS = (ValueKind.CLASS, ValueKind.INSTANCE, ValueKind.SUPER)
_CONTAINERS = {step.SEQUENCE: ValueKind.SEQUENCE, step.MAPPING: ValueKind.MAPPING}
_INSIDE = {
    step.ITEM: ("__getitem__",),
    step.ITERATE: ("__iter__", "__aiter__"),
    step.ENTER: ("__enter__", "__aenter__"),
}


class Operations(ABC):
    """The half of the evaluator that knows objects. The other half knows the names of modules."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.modules, self.names = snapshot.part(Modules), snapshot.part(NamesByPath)
        self.memo = Memo()
        self.classes = Classes(self.names, self.memo, self.evaluate)

    @abstractmethod
    def evaluate(self, path: str, expression: str) -> Value | None:
        """The value of an expression of a file."""

    @abstractmethod
    def _module_attribute(self, module: Module, name: str) -> Value | None: ...

    def definition(self, target: Target) -> Value:
        shape = self.names.shape(target)
        if shape.kind is SymbolKind.CLASS:
            return Value(ValueKind.CLASS, target, target)
        if shape.kind in FUNCTION_KINDS and Trait.PROPERTY not in shape.traits:
            return Value(ValueKind.FUNCTION, target, target)
        if not shape.value:
            return UNKNOWN.under(target)
        return (self.memo.ask(self._held, target) or UNKNOWN).under(target)

    def _held(self, variable: Target) -> Value | None:
        held = self.evaluate(variable.path, self.names.shape(variable).value)
        is_member = "." in variable.symbol
        # A descriptor gives something other than itself.
        if held and held.kind is ValueKind.INSTANCE and is_member and self.classes.member(held.of, "__get__"):
            return None
        return held

    @memoized
    def _step(self, value: Value, how: str) -> Value | None:
        if how == step.CALL:
            return self.call(value)
        if how == step.INSTANCE:
            return self._instance(value)
        if how[0] == step.SPECIAL:
            return self._special(value, how)
        if how[0] == step.FIELD:
            return self._field(value, how[1:])
        if how == step.SUPER and value.kind is ValueKind.CLASS:
            return Value(ValueKind.SUPER, value.of)
        if how == step.SUPER:
            return None
        if how in _CONTAINERS:
            return Value(_CONTAINERS[how], value.under(None))
        if how in _INSIDE:
            return self._inside(value, how)
        return self.attribute(value, how)

    def _instance(self, value: Value) -> Value | None:
        if value.kind is ValueKind.CLASS:
            return Value(ValueKind.INSTANCE, value.of)
        if value.kind is ValueKind.NATIVE:
            return value.under(None)
        # An alias of a type holds that type's instance already.
        shape = value.named and self.names[value.named.path].shapes.get(value.named.symbol)
        if shape and shape.kind is SymbolKind.TYPE:
            return value.under(None)
        return None

    def attribute(self, value: Value, name: str) -> Value | None:
        kind = value.kind
        if kind in _HAVE_MEMBERS:
            return self._bound(self.classes.member(value.of, name, kind is ValueKind.SUPER), value)
        if kind is ValueKind.MODULE:
            return self._module_attribute(value.of, name)
        if kind is ValueKind.OUTSIDE:
            return Value(kind, f"{value.of}.{name}")
        if kind is ValueKind.NATIVE:
            return self._native_member(value.of, name)
        if name in _ITEM_METHODS.get(kind, ()):
            return Value(ValueKind.ACCESSOR, value.of)
        if kind is ValueKind.MAPPING and name == "values":
            return Value(ValueKind.ACCESSOR, Value(ValueKind.SEQUENCE, value.of))
        return None

    def _bound(self, member: Target | None, owner: Value) -> Value | None:
        """A member as it is when taken from a class or an instance."""
        if member is None:
            return None
        found = self.definition(member)
        if found.kind is ValueKind.FUNCTION:
            return Value(found.kind, found.of, found.named, owner)
        if found.kind is ValueKind.INSTANCE and self.classes.may_replace(member, owner):
            return UNKNOWN.under(member)
        return found

    def _special(self, value: Value, how: str) -> Value | None:
        """The method that runs without being named."""
        is_native_class = value.kind is ValueKind.NATIVE and value.named
        if value.kind is ValueKind.CLASS and how == step.RUN:
            return self._bound(self.classes.initialiser(value.of), value)
        if is_native_class and how == step.RUN:
            return self.attribute(value, "__init__")
        if is_native_class or value.kind is ValueKind.CLASS:
            return self.attribute(value, "__new__") if how == step.NEW else None
        if value.kind not in (ValueKind.INSTANCE, ValueKind.NATIVE) or how == step.NEW:
            return None
        if how == step.RUN:
            return self.attribute(value, "__call__")
        return self._first_method(value, how[1:].split("/"))

    def _first_method(self, value: Value, names: Sequence[str]) -> Value | None:
        return next(filter(None, (self.attribute(value, name) for name in names)), None)

    def _field(self, value: Value, keyword: str) -> Value | None:
        if value.kind is ValueKind.INSTANCE:
            return self.attribute(value, keyword)
        if value.kind is ValueKind.CLASS:
            return self._bound(self.classes.field(value.of, keyword), value)
        return None

    def call(self, value: Value) -> Value | None:
        """What a call of a value gives."""
        if value.kind is ValueKind.CLASS:
            return Value(ValueKind.INSTANCE, value.of)
        if value.kind is ValueKind.NATIVE and value.named:
            # Only a class has members, so this leads nowhere for a function.
            return value.under(None)
        if value.kind is ValueKind.ACCESSOR:
            item: Value = value.of
            return item
        function = self.attribute(value, "__call__") if value.kind is ValueKind.INSTANCE else value
        if function is None or function.kind is not ValueKind.FUNCTION:
            return None
        result = self.names.shape(function.of).value
        if result == step.RECEIVER:
            return function.receiver and Value(ValueKind.INSTANCE, function.receiver.of)
        if not result:
            return None
        return self.memo.ask(self._result, function.of)

    def _result(self, function: Target) -> Value | None:
        found = self.evaluate(function.path, self.names.shape(function).value)
        return found and found.under(None)

    def _inside(self, value: Value, how: str) -> Value | None:
        """An item of a container, or what `with` gives. A generator under `with` is a context manager."""
        if value.kind is ValueKind.SEQUENCE or (value.kind is ValueKind.MAPPING and how == step.ITEM):
            item: Value = value.of
            return item
        if value.kind is ValueKind.CLASS and how == step.ITEM:
            return value.under(None)
        if value.kind is not ValueKind.INSTANCE:
            return None
        method = self._first_method(value, _INSIDE[how])
        result = method and self.call(method)
        if result is None or how != step.ITERATE:
            return result
        if result.kind is ValueKind.SEQUENCE:
            return self._inside(result, how)
        advance = self._first_method(result, ("__next__", "__anext__"))
        return advance and self.call(advance)

    def _native_member(self, owner: Native | None, name: str) -> Value | None:
        native = owner and self.modules.natives.member(owner, name)
        return native and Value(ValueKind.NATIVE, native, native.target)
