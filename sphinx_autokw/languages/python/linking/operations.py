"""What each step of an expression makes of a value: an attribute, a call, an item."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence

from ....model.kinds import CODE_KINDS, FUNCTION_KINDS, SymbolKind
from ....model.links import Target
from ....store.memo import Memo, memoized
from ....store.snapshot import Snapshot
from .. import expressions as step
from ..libraries import (
    EVERYDAY_NAMES,
    INHERITED,
    QUERY_SET,
    SESSION,
    key_of,
)
from ..names import Trait
from .classes import Classes
from .containers import given_by, mapping_of, member_of, related_row, returning, sequence_of, taken_from
from .generics import Generics, substitute, variables_in
from .module_names import NamesByPath
from .modules import Module, Modules
from .natives import Native
from .results import Results
from .values import HAVE_MEMBERS, UNKNOWN, Value, ValueKind, class_of, instance_of

_MAKERS = {
    step.INSTANCE: instance_of,
    step.CLASS: class_of,
    step.SEQUENCE: sequence_of,
    step.MAPPING: mapping_of,
    step.CALLABLE: returning,
}
_INSIDE = {
    step.ITERATE: ("__iter__", "__aiter__"),
    step.ENTER: ("__enter__", "__aenter__"),
}


class Operations(ABC):
    """The half of the evaluator that knows objects. The other half knows the names of modules."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.modules, self.names = snapshot.part(Modules), snapshot.part(NamesByPath)
        self.memo = Memo()
        self.classes = Classes(self.names, self.memo, self.evaluate)
        self._generics = Generics(self.names, self.classes, self.evaluate)
        self.results = Results(self, self._generics)
        self.call = self.results.of

    @abstractmethod
    def evaluate(self, path: str, expression: str) -> Value | None:
        """The value of an expression of a file."""

    @abstractmethod
    def _module_attribute(self, module: Module, name: str) -> Value | None: ...

    def definition(self, target: Target) -> Value:
        declaration = self.names.declaration(target)
        if declaration.kind is SymbolKind.CLASS:
            return Value(ValueKind.CLASS, target, target)
        if declaration.kind in FUNCTION_KINDS and Trait.PROPERTY not in declaration.traits:
            return Value(ValueKind.FUNCTION, target, target)
        if not self.names.value(target):
            return UNKNOWN.under(target)
        return (self.memo.ask(self._held, target) or UNKNOWN).under(target)

    def _held(self, variable: Target) -> Value | None:
        return self.evaluate(variable.path, self.names.value(variable))

    @memoized
    def descriptor(self, member: Target) -> Value | None:
        """The object with `__get__` that a class holds under a name, by an assignment or a decorator."""
        declaration = self.names[member.path].declarations.get(member.symbol)
        if declaration is None or Trait.INSTANCE_LEVEL in declaration.traits or "." not in member.symbol:
            return None
        held = None
        if declaration.kind not in CODE_KINDS:
            held = self.definition(member)
        elif declaration.decorators and declaration.decorators[0]:
            held = self.evaluate(member.path, f"{declaration.decorators[0]} {step.CALL}")
        if held and held.kind is ValueKind.INSTANCE and self.classes.member(held.of, "__get__"):
            return held
        return None

    @memoized
    def step(self, value: Value, how: str) -> Value | None:
        """What one step of an expression makes of a value."""
        if how in _MAKERS:
            return _MAKERS[how](value)
        if value.kind is ValueKind.TYPE_VARIABLE:
            return self.step(value.arguments[0], how)
        if how == step.CALL:
            return self.call(value)
        if how[0] == step.SPECIAL:
            return self._special(value, how)
        if how[0] == step.FIELD:
            return self._field(value, how[1:])
        if how == step.NAMESAKE:
            return Value(ValueKind.SUPER, value.of, receiver=value.under(None))
        if how == step.SUPER:
            return Value(ValueKind.SUPER, value.of) if value.kind is ValueKind.CLASS else None
        if how[0] == "[" or how in _INSIDE:
            return self._inside(value, how)
        return self.attribute(value, how) if how[0] != step.PATTERN else None

    def attribute(self, value: Value, name: str) -> Value | None:
        """A member of a module, a class or an object."""
        kind = value.kind
        if kind in HAVE_MEMBERS:
            return self._bound(self._member(value, name), value) or self._inherited(value, name)
        if kind is ValueKind.MODULE:
            return self._module_attribute(value.of, name)
        if kind is ValueKind.OUTSIDE and key_of(value.of) == SESSION:
            return member_of(Value(ValueKind.FOREIGN, SESSION), name, value)
        if kind is ValueKind.OUTSIDE:
            return Value(kind, f"{value.of}.{name}")
        if kind is ValueKind.NATIVE:
            return self._native_member(value.of, name)
        if kind is ValueKind.TYPE_VARIABLE:
            return self.attribute(value.arguments[0], name)
        if kind is ValueKind.TYPE and value.arguments[0].kind is ValueKind.TYPE_VARIABLE:
            return self.attribute(class_of(value.arguments[0].arguments[0]) or UNKNOWN, name)
        if name not in EVERYDAY_NAMES and (row := related_row(value)):
            return self.attribute(row, name)
        if kind in (ValueKind.SEQUENCE, ValueKind.MAPPING, ValueKind.TUPLE, ValueKind.FOREIGN):
            return member_of(value, name, value) or returning(None)
        return None

    def _member(self, owner: Value, name: str) -> Target | None:
        if owner.kind is ValueKind.SUPER and owner.receiver:
            # The class extends an earlier one of its own name, whose members stand under the same names.
            own = Target(owner.of.path, f"{owner.of.symbol}.{name}")
            declaration = self.names[own.path].declarations.get(own.symbol)
            if declaration and Trait.REDEFINED in declaration.traits:
                return own
        return self.classes.member(owner.of, name, owner.kind is ValueKind.SUPER)

    def _inherited(self, owner: Value, name: str) -> Value | None:
        """A member that an outside base gives, where we know what that is."""
        bases = self.classes.outside_bases(owner.of)
        instance = Value(ValueKind.INSTANCE, owner.of, arguments=owner.arguments)
        for base in bases:
            if rule := INHERITED.get(key_of(base), {}).get(name):
                return given_by(rule, instance)
        containers = self._generics.containers(owner.of, owner.arguments) if bases else ()
        return next(filter(None, (member_of(each, name, instance) for each in containers)), None)

    def _bound(self, member: Target | None, owner: Value) -> Value | None:
        """A member as it is when taken from a class or an instance."""
        if member is None:
            return None
        found = self.definition(member)
        if found.kind is ValueKind.FUNCTION:
            return Value(found.kind, found.of, found.named, owner)
        if found.kind is ValueKind.INSTANCE and self.names.declaration(member).kind not in CODE_KINDS:
            if self.descriptor(member):
                getter = self.attribute(found, "__get__") if owner.kind is not ValueKind.CLASS else None
                return ((getter and self.call(getter)) or UNKNOWN).under(member)
            if self.classes.may_replace(member, owner):
                return UNKNOWN.under(member)
        if self._is_manager(found, owner):
            return found.with_arguments((Value(ValueKind.INSTANCE, owner.of),))
        if any(variables_in(found)):
            return substitute(found, self._generics.bindings(member, owner))
        return found

    def _is_manager(self, member: Value, owner: Value) -> bool:
        """Whether a class's attribute holds that class's own instances, as a model's `objects` does."""
        if member.arguments or owner.kind is not ValueKind.CLASS:
            return False
        if member.kind is ValueKind.INSTANCE:
            return QUERY_SET.key in map(key_of, self.classes.outside_bases(member.of))
        return member.kind is ValueKind.FOREIGN and member.of == QUERY_SET.key

    def _special(self, value: Value, how: str) -> Value | None:
        """The method that runs without being named."""
        if how.startswith(step.SET):
            setter = self.classes.settable(value.of, how.removeprefix(step.SET))
            return UNKNOWN.under(setter) if setter else None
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

    def _inside(self, value: Value, how: str) -> Value | None:
        """An item of a container, or what `with` gives."""
        if value.kind is ValueKind.CLASS and how[0] == "[":
            return value.under(None)
        if value.kind is not ValueKind.INSTANCE:
            return _common(taken_from(value, how))
        method = self._first_method(value, _INSIDE.get(how, ("__getitem__",)))
        if method is None:
            containers = self._generics.containers(value.of, value.arguments) if how != step.ENTER else ()
            return _common([item for each in containers[:1] for item in taken_from(each, how)])
        result = self.call(method) if how != step.SLICE else None
        if result is None or how != step.ITERATE:
            return result
        if result.kind is not ValueKind.INSTANCE:
            return self._inside(result, how)
        advance = self._first_method(result, ("__next__", "__anext__"))
        return advance and self.call(advance)

    def _native_member(self, owner: Native | None, name: str) -> Value | None:
        native = owner and self.modules.natives.member(owner, name)
        return native and Value(ValueKind.NATIVE, native, native.target)


def _common(values: Sequence[Value]) -> Value | None:
    return values[0] if len(set(values)) == 1 else None
