"""Evaluate the scanner's expressions across files: what does this name stand for?

Every answer is either certain from the code or None.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import Protocol, cast

from ....model.links import Target
from ....paths import parent
from ....store.memo import memoized
from ....store.snapshot import Snapshot
from ...protocol import Workspace
from .. import expressions as step
from ..libraries import key_of
from ..names import is_protocol
from .containers import mapping_of, returning, tuple_of
from .generics import SELF, substitute, variables_in
from .modules import Module
from .operations import Operations
from .stars import Stars
from .tree_names import TreeNames
from .values import UNKNOWN, Value, ValueKind, as_argument, instance_of

#: Gives the value of a root from the file that it stands in, and its name.
RootReader = Callable[[str, str], Value | None]


_NEVER_SURE = ("", step.PARAMETER, step.ANYTHING)


class _HasRoots(Protocol):
    roots: dict[str, RootReader]


class Evaluator(Operations):
    """Answers for one tree."""

    def __init__(self, snapshot: Snapshot) -> None:
        super().__init__(snapshot)
        self._workspace, self.stars = snapshot.part(Workspace), snapshot.part(Stars)
        self._tree = snapshot.part(TreeNames)

    @cached_property
    def _roots(self) -> dict[str, RootReader]:
        """By mark. The linker has those that are no part of Python itself, and that need this evaluator."""
        own: dict[str, RootReader] = {
            step.SYMBOL: self._own,
            step.MODULE: self._imported,
            step.UNBOUND: self._unbound,
            step.EITHER: self._either,
            step.TUPLE: lambda path, parts: tuple_of(*self._parts(path, parts)),
            step.GENERIC: self._generic,
            step.DECLARED: self._declared,
            step.TYPE_VARIABLE: self._type_variable,
            step.RECEIVER: lambda path, _: Value(ValueKind.TYPE_VARIABLE, SELF, arguments=(UNKNOWN,)),
            step.MODEL: self._model,
        }
        return own | cast("_HasRoots", self._workspace.linker("python")).roots

    def evaluate(self, path: str, expression: str) -> Value | None:
        return self.trace(path, expression.split(" "))[-1]

    def trace(self, path: str, words: list[str]) -> list[Value | None]:
        """The value after the root and after each step of an expression. It ends at the first None."""
        value = self._root(path, words[0]) if words[0][:1] not in _NEVER_SURE else None
        values = [value]
        for how in words[1:]:
            if value is None:
                break
            if value.kind is ValueKind.UNKNOWN:
                value = None
            elif how[0] != "(" or how == step.CALL:
                value = self.step(value, how)
            elif self.results.depends_on_arguments(value):
                value = self.call(value, self._parts(path, how))
            else:
                value = self.step(value, step.CALL)
            values.append(value)
        return values

    @memoized
    def _root(self, path: str, root: str) -> Value | None:
        read = self._roots.get(root[:1])
        return read(path, root[1:]) if read else None

    def _own(self, path: str, name: str) -> Value | None:
        if name not in self.names[path].declarations:
            return None
        return self.definition(Target(path, name))

    def _imported(self, path: str, name: str) -> Value | None:
        if step.MODULE + name == step.OWN_MODULE:
            return module_value(self.modules.of_file(path))
        if "*" in name:
            return None
        module = self.modules.find(name, path)
        if module:
            return module_value(module)
        if name[0] == "." or self.modules.start(name, path)[0]:
            return None
        return Value(ValueKind.OUTSIDE, name)

    def _unbound(self, path: str, name: str) -> Value:
        found = self._starred(path, name)
        declarations = path.removesuffix(".pyx") + ".pxd"
        if found is None and declarations in self._workspace.files:
            found = self.exported(declarations, name)
        return found or Value(ValueKind.OUTSIDE, name)

    def _either(self, path: str, options: str) -> Value | None:
        values = (self.evaluate(path, option) for option in step.alternatives(step.EITHER + options))
        first, *others = {value and value.under(None) for value in values}
        if others:
            return None
        return first

    def _parts(self, path: str, group: str) -> list[Value]:
        return [(self.evaluate(path, part) or UNKNOWN).under(None) for part in step.parts_of(group)]

    def _declared(self, path: str, group: str) -> Value | None:
        declared = self.evaluate(path, step.parts_of(group)[0])
        # A protocol with `__call__` only describes functions.
        if declared is None or declared.kind is not ValueKind.INSTANCE:
            return declared
        if is_protocol(self.names.declaration(declared.of)) and self.classes.member(declared.of, "__call__"):
            return returning(self.call(declared))
        return declared

    def _generic(self, path: str, group: str) -> Value | None:
        origin, *arguments = self._parts(path, group)
        if origin.kind is ValueKind.OUTSIDE and origin.of == "dict":
            return mapping_of(arguments[1], arguments[0])
        if origin.kind is ValueKind.OUTSIDE:
            return Value(ValueKind.FOREIGN, key_of(origin.of), arguments=tuple(map(as_argument, arguments)))
        instance = instance_of(origin)
        if instance and origin.kind is ValueKind.CLASS and not origin.arguments:
            return instance.with_arguments(tuple(map(as_argument, arguments)))
        # An alias has the type variables that it leaves open.
        variables = dict.fromkeys(variables_in(instance)) if instance else ()
        return instance and substitute(instance, dict(zip(variables, arguments, strict=False)))

    def _type_variable(self, path: str, group: str) -> Value:
        name, written = step.parts_of(group)
        bound = self.memo.ask(self.evaluate, path, written)
        if bound is None or any(variables_in(bound)):
            bound = UNKNOWN
        return Value(ValueKind.TYPE_VARIABLE, Target(path, name), arguments=(bound.under(None),))

    def _model(self, path: str, written: str) -> Value | None:
        """The class that `"Room"` or `"inn.Room"` names: this file's, or else the only one that fits."""
        application, _, name = written.rpartition(".")
        own = None if application else self.exported(path, name)
        if own and own.kind is ValueKind.CLASS:
            return own.under(None)
        classes = self._tree.classes(name)
        if application:
            classes = [
                each for each in classes if f"/{application.replace('.', '/')}/" in f"/{each.path[:-3]}/"
            ]
        elif len(classes) > 1:
            classes = [each for each in classes if parent(each.path) == parent(path)]
        return Value(ValueKind.CLASS, classes[0]) if len(classes) == 1 else None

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
            found = self.exported(other, name)
            if found:
                return found
        return self._native_member(self.modules.behind_stub(path), name)

    def exported(self, path: str, name: str) -> Value | None:
        """What a module-level name of a file stands for."""
        return self.memo.ask(self._exported, path, name)

    def _exported(self, path: str, name: str) -> Value | None:
        expression = self.names[path].globals.get(name)
        if expression is None:
            return self._starred(path, name)
        return self.evaluate(path, expression) or UNKNOWN

    def _starred(self, path: str, name: str) -> Value | None:
        if not self.stars.are_in(path):
            return None
        source = self.stars.source(path, name)
        if source:
            return self._module_attribute(self.modules.of_file(source), name)
        members = (self._native_member(native, name) for native in self.stars.natives(path))
        return next(filter(None, members), None)


def module_value(module: Module) -> Value:
    if module.native:
        return Value(ValueKind.NATIVE, module.native, module.native.target)
    return Value(ValueKind.MODULE, module)
