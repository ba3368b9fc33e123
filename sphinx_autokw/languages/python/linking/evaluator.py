"""Evaluate the scanner's expressions across files: what does this name stand for?

Every answer is either certain from the code or None.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import Protocol, cast

from ....model.links import Target
from ....store.memo import memoized
from ....store.snapshot import Snapshot
from ...protocol import Workspace
from .. import expressions as step
from .modules import Module
from .operations import Operations
from .stars import Stars
from .values import UNKNOWN, Value, ValueKind

#: Gives the value of a root from the file that it stands in, and its name.
RootReader = Callable[[str, str], Value | None]


class _HasRoots(Protocol):
    roots: dict[str, RootReader]


class Evaluator(Operations):
    """Answers for one tree."""

    def __init__(self, snapshot: Snapshot) -> None:
        super().__init__(snapshot)
        self._workspace, self.stars = snapshot.part(Workspace), snapshot.part(Stars)

    @cached_property
    def _roots(self) -> dict[str, RootReader]:
        """By mark. The linker has those that are no part of Python itself, and that need this evaluator."""
        own: dict[str, RootReader] = {
            step.SYMBOL: self._own,
            step.MODULE: self._imported,
            step.UNBOUND: self._unbound,
            step.EITHER: self._either,
        }
        return own | cast("_HasRoots", self._workspace.linker("python")).roots

    def evaluate(self, path: str, expression: str) -> Value | None:
        root, *steps = expression.split(" ")
        value = self._root(path, root)
        for how in steps:
            if value is None or value.kind is ValueKind.UNKNOWN:
                return None
            value = self._step(value, how)
        return value

    @memoized
    def _root(self, path: str, root: str) -> Value | None:
        read = self._roots.get(root[:1])
        return read(path, root[1:]) if read else None

    def _own(self, path: str, name: str) -> Value | None:
        if name not in self.names[path].shapes:
            return None
        return self.definition(Target(path, name))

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
        if found is None and declarations in self._workspace.files:
            found = self.exported(declarations, name)
        return found or Value(ValueKind.OUTSIDE, name)

    def _either(self, path: str, options: str) -> Value | None:
        values = (self.evaluate(path, option) for option in step.alternatives(step.EITHER + options))
        first, *others = {value and value.under(None) for value in values}
        if others:
            return None
        return first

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
