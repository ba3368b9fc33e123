"""Evaluate the scanner's expressions across files: what does this name stand for?

Every answer is either certain from the code or None.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property

from ....model.facts import Facts
from ....model.kinds import SymbolKind
from ....model.links import Target
from .. import expressions as step
from ..names import NO_NAMES, Trait
from .classes import Classes
from .modules import Module, Modules
from .natives import Native
from .questions import Questions
from .stars import Stars
from .values import UNKNOWN, NamesByPath, Value, ValueKind

_ITEM_METHODS = {ValueKind.MAPPING: ("get", "pop", "setdefault"), ValueKind.SEQUENCE: ("pop", "popleft")}
_HAVE_MEMBERS = (ValueKind.CLASS, ValueKind.INSTANCE, ValueKind.SUPER)
_CONTAINERS = {step.SEQUENCE: ValueKind.SEQUENCE, step.MAPPING: ValueKind.MAPPING}
_INSIDE = {
    step.ITEM: ("__getitem__",),
    step.ITERATE: ("__iter__", "__aiter__"),
    step.ENTER: ("__enter__", "__aenter__"),
}

#: Gives the value of a root from the file that it stands in, and its name.
RootReader = Callable[[str, str], Value | None]


class Evaluator:
    """Answers for one tree."""

    def __init__(self, files: Mapping[str, Facts], modules: Modules) -> None:
        self._files = files
        self.modules = modules
        self.names = NamesByPath(files)
        self.questions = Questions()
        self.classes = Classes(self.names, self.questions, self.evaluate)
        #: By mark. The linker adds those that are no part of Python itself.
        self.roots: dict[str, RootReader] = {
            step.SYMBOL: self._own,
            step.MODULE: self._imported,
            step.UNBOUND: self._unbound,
            step.EITHER: self._either,
        }
        self._values: dict[str, dict[str, Value | None]] = defaultdict(dict)

    @cached_property
    def stars(self) -> Stars:
        paths = [
            path
            for path in self.modules.paths
            if any(each.members == ("*",) for each in self._files[path].imports)
        ]
        return Stars(self.names, self.modules, paths)

    def forget(self, path: str) -> None:
        """Free the memory of a file's expressions, once it is linked."""
        self._values.pop(path, None)

    def evaluate(self, path: str, expression: str) -> Value | None:
        known = self._values[path]
        # Expressions share their beginnings.
        unknown = []
        while expression not in known and " " in expression:
            head, _, last = expression.rpartition(" ")
            unknown.append((expression, last))
            expression = head
        if expression not in known:
            read = self.roots.get(expression[:1])
            known[expression] = read(path, expression[1:]) if read else None
        value = known[expression]
        for longer, last in reversed(unknown):
            if value is None or value.kind is ValueKind.UNKNOWN:
                return None
            value = known[longer] = self._step(value, last)
        return value

    def _step(self, value: Value, how: str) -> Value | None:
        if how == step.CALL:
            return self.call(value)
        if how == step.INSTANCE:
            return self._instance(value)
        if how[0] == step.SPECIAL:
            return self._special(value, how)
        if how[0] == step.FIELD:
            return self._field(value, how[1:])
        if how == step.SUPER:
            return Value(ValueKind.SUPER, value.of) if value.kind is ValueKind.CLASS else None
        if how in _CONTAINERS:
            return Value(_CONTAINERS[how], value.under(None))
        if how in _INSIDE:
            return self._inside(value, how)
        return self.attribute(value, how)

    def _own(self, path: str, name: str) -> Value | None:
        return self.definition(Target(path, name)) if name in self.names[path].shapes else None

    def _imported(self, path: str, name: str) -> Value | None:
        module = self.modules.find(name, path)
        if module:
            return module_value(module)
        if name[0] == "." or self.modules.start(name, path)[0]:
            return None
        return Value(ValueKind.OUTSIDE, name)

    def _unbound(self, path: str, name: str) -> Value:
        found = self._starred(path, name)
        declarations = path.removesuffix(".pyx") + ".pxd"
        if found is None and declarations in self._files:
            found = self.exported(declarations, name)
        return found or Value(ValueKind.OUTSIDE, name)

    def _either(self, path: str, options: str) -> Value | None:
        values = (self.evaluate(path, option) for option in step.alternatives(step.EITHER + options))
        first, *others = {value and value.under(None) for value in values}
        return None if others else first

    def definition(self, target: Target) -> Value:
        shape = self.names.shape(target)
        if shape.kind is SymbolKind.CLASS:
            return Value(ValueKind.CLASS, target, target)
        if shape.kind in (SymbolKind.FUNCTION, SymbolKind.METHOD) and Trait.PROPERTY not in shape.traits:
            return Value(ValueKind.FUNCTION, target, target)
        held = self.questions.ask(self._held, target) if shape.value else None
        return (held or UNKNOWN).under(target)

    def _held(self, variable: Target) -> Value | None:
        held = self.evaluate(variable.path, self.names.shape(variable).value)
        is_member = "." in variable.symbol
        # A descriptor gives something other than itself.
        if held and held.kind is ValueKind.INSTANCE and is_member and self.classes.member(held.of, "__get__"):
            return None
        return held

    def _instance(self, value: Value) -> Value | None:
        if value.kind is ValueKind.CLASS:
            return Value(ValueKind.INSTANCE, value.of)
        if value.kind is ValueKind.NATIVE:
            return value.under(None)
        # An alias of a type holds that type's instance already.
        shape = value.named and self.names[value.named.path].shapes.get(value.named.symbol)
        return value.under(None) if shape and shape.kind is SymbolKind.TYPE else None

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
        if value.kind is ValueKind.CLASS and how == step.RUN:
            return self._bound(self.classes.initialiser(value.of), value)
        if how == step.NEW:
            return (
                self.attribute(value, "__new__")
                if value.kind in (ValueKind.CLASS, ValueKind.NATIVE)
                else None
            )
        if value.kind is ValueKind.NATIVE and value.named:
            return self.attribute(value, "__init__") if how == step.RUN else None
        if value.kind not in (ValueKind.INSTANCE, ValueKind.NATIVE):
            return None
        return self._first_method(value, ["__call__"] if how == step.RUN else how[1:].split("/"))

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
        if value.kind is ValueKind.NATIVE:
            # Only a class has members, so this leads nowhere for a function.
            return value.under(None) if value.named else None
        if value.kind is ValueKind.ACCESSOR:
            item: Value = value.of
            return item
        function = self.attribute(value, "__call__") if value.kind is ValueKind.INSTANCE else value
        if function is None or function.kind is not ValueKind.FUNCTION:
            return None
        result = self.names.shape(function.of).value
        if result == step.RECEIVER:
            return function.receiver and Value(ValueKind.INSTANCE, function.receiver.of)
        return self.questions.ask(self._result, function.of) if result else None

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

    def _module_attribute(self, module: Module, name: str) -> Value | None:
        path = module.path
        found = self.exported(path, name) if path else None
        if found is not None and found is not UNKNOWN:
            return found
        child = self.modules.child(module, name)
        if child:
            return module_value(child)
        if found or not path:
            return found
        # A stub or a `.pxd` file may declare what the module makes at run time, and the other way round.
        for other in self.modules.siblings(path):
            if found := self.exported(other, name):
                return found
        return self._native_member(self.modules.behind_stub(path), name)

    def exported(self, path: str, name: str) -> Value | None:
        """What a module-level name of a file stands for."""
        if self.names[path] is NO_NAMES:
            return None
        return self.questions.ask(self._exported, path, name)

    def _exported(self, path: str, name: str) -> Value | None:
        expression = self.names[path].globals.get(name)
        if expression is None:
            return self._starred(path, name)
        return self.evaluate(path, expression) or UNKNOWN

    def _starred(self, path: str, name: str) -> Value | None:
        stars = self.names[path].stars
        if not stars:
            return None
        source = self.stars.source(path, name)
        if source:
            return self._module_attribute(self.modules.of_file(source), name)
        for native in self.stars.natives.get(path, ()):
            if found := self._native_member(native, name):
                return found
        return None


def module_value(module: Module) -> Value:
    if module.native:
        return Value(ValueKind.NATIVE, module.native, module.native.target)
    return Value(ValueKind.MODULE, module)
