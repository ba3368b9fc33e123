"""The calls that pass arguments to a function, and the subclasses of a class, in any file."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ....model.kinds import FUNCTION_KINDS, SymbolKind
from ....model.links import Target
from ....store.memo import memoized
from ....store.snapshot import Snapshot
from .. import expressions as step
from ..names import CallSite, Trait
from .evaluator import Evaluator
from .tree_names import MOST_FOLLOWED, TreeNames, is_test_file
from .values import Value, ValueKind


class Caller(NamedTuple):
    """One call of a function."""

    path: str
    site: CallSite
    #: How many parameters get their value before the first argument does: 1 for `self`, or else 0.
    bound: int
    #: The object whose method is called, if any.
    receiver: Value | None = None
    #: Only the name of the method is known to be the same.
    is_guess: bool = False

    def argument(self, name: str, position: int | None) -> str | None:
        """The expression that it passes for a parameter, or None if it leaves that to its default."""
        if position is not None and 0 <= position - self.bound < len(self.site.positional):
            return self.site.positional[position - self.bound]
        return dict(self.site.keywords).get(name, "" if self.site.unpacks else None)


class Callers:
    """It finds them by name in tables of the whole tree, and keeps those that mean the definition."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._evaluator, self._tree = snapshot.part(Evaluator), snapshot.part(TreeNames)
        self._names, self._classes = self._evaluator.names, self._evaluator.classes

    @memoized
    def _resolved(self, name: str) -> list[tuple[str, CallSite, Value | None]] | None:
        calls = self._tree.calls(name)
        if calls is None:
            return None
        return [(path, site, self._evaluator.evaluate(path, site.callee)) for path, site in calls]

    @memoized
    def of(self, function: Target) -> list[Caller] | None:
        """The calls that may run a function, or construct a class. None if they are too many to follow."""
        owner, _, name = function.symbol.rpartition(".")
        outer, declaration = Target(function.path, owner), self._names.declaration(function)
        keys = [name]
        if declaration.kind is SymbolKind.CLASS or (name in ("__init__", "__new__", "__call__") and owner):
            cls = function if declaration.kind is SymbolKind.CLASS else outer
            keys = [each.symbol.rpartition(".")[2] for each in (cls, *self.subclasses(cls))]
        found: list[Caller] = []
        for key in dict.fromkeys(keys):
            calls = self._resolved(key)
            if calls is None:
                return None
            found += filter(None, (self._caller(function, *call) for call in calls))
        if owner and self._names.declaration(outer).kind in FUNCTION_KINDS:
            found += self._through_maker(function, outer)
        return found if len(found) <= MOST_FOLLOWED else None

    def _caller(self, function: Target, path: str, site: CallSite, callee: Value | None) -> Caller | None:
        declaration, name = self._names.declaration(function), function.symbol.rpartition(".")[2]
        is_bound = declaration.kind is SymbolKind.METHOD and Trait.STATIC not in declaration.traits
        if callee is None:
            is_namesake = declaration.kind is SymbolKind.METHOD and site.callee.endswith(f" {name}")
            return Caller(path, site, is_bound, is_guess=True) if is_namesake and name[:2] != "__" else None
        if declaration.kind is SymbolKind.CLASS:
            return Caller(path, site, 0) if callee.of == function and callee.kind is ValueKind.CLASS else None
        if callee.kind in (ValueKind.CLASS, ValueKind.INSTANCE):
            run = self._evaluator.step(callee, step.NEW if name == "__new__" else step.RUN)
            return Caller(path, site, 1) if run and run.of == function else None
        if callee.kind is not ValueKind.FUNCTION or callee.of not in self._overridden(function):
            return None
        through_class = callee.receiver is None or callee.receiver.kind is ValueKind.CLASS
        if through_class and callee.of != function:
            return None
        is_bound = is_bound and (not through_class or Trait.CLASS_METHOD in declaration.traits)
        return Caller(path, site, is_bound, callee.receiver)

    @memoized
    def _overridden(self, function: Target) -> list[Target]:
        """A function, and the methods whose callers may get it instead."""
        owner, _, name = function.symbol.rpartition(".")
        if self._names.declaration(function).kind is not SymbolKind.METHOD or name in ("__init__", "__new__"):
            return [function]
        ancestry = self._classes.ancestry(Target(function.path, owner))
        return [Target(each.path, f"{each.symbol}.{name}") for each in ancestry]

    def _through_maker(self, inner: Target, maker: Target) -> Iterator[Caller]:
        """The calls of what a function returns, as of a decorator that takes arguments."""
        if step.SYMBOL + inner.symbol not in step.sources(self._names.value(maker)):
            return
        for path, site, _ in self._resolved(maker.symbol.rpartition(".")[2]) or ():
            made_by, _, last = site.callee.rpartition(" ")
            called = self._evaluator.evaluate(path, made_by) if last[0] == "(" else None
            if called and called.of == maker:
                yield Caller(path, site, 0, called.receiver)

    @memoized
    def subclasses(self, cls: Target) -> list[Target]:
        """At any depth, as far as they are few enough. Those of tests count only for a class of a test."""
        found = [cls]
        for base in found:
            others = [each for each in self._tree.extending(base) if each not in found]
            if not is_test_file(cls.path):
                others = [each for each in others if not is_test_file(each.path)]
            if len(found) + len(others) <= MOST_FOLLOWED:
                found += [each for each in others if base in self._classes.ancestry(each)]
        return found[1:]
