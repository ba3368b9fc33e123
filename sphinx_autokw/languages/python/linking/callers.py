"""The calls that pass arguments to a function, and the statements that store into a variable, in any file."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

from ....model.kinds import FUNCTION_KINDS, SymbolKind
from ....model.links import Target
from ....store.memo import memoized
from ....store.results import stored
from ....store.snapshot import Snapshot
from ....store.tables import table
from ...files import TreeFiles
from .. import expressions as step
from ..names import CallSite, Store, Trait, flows_of
from .definitions import Definitions, is_test_file
from .evaluator import Evaluator
from .values import Value, ValueKind

#: What has more calls, stores or subclasses than this is not followed. That bounds what an edit links again.
_MOST = 80
Entry = TypeVar("Entry")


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
        self.snapshot, self._files = snapshot, snapshot.part(TreeFiles)
        self._evaluator, self._definitions = snapshot.part(Evaluator), snapshot.part(Definitions)
        self._names, self._classes = self._evaluator.names, self._evaluator.classes

    @table(over=lambda callers: callers._evaluator.modules.paths)
    def _call_table(self, path: str) -> dict[str, tuple[CallSite, ...]]:
        return flows_of(self._files[path]).calls

    @table(over=lambda callers: callers._evaluator.modules.paths)
    def _store_table(self, path: str) -> dict[str, tuple[Store, ...]]:
        return flows_of(self._files[path]).stores

    # These two are stored, so that one more call of a very common name changes nothing for their readers.
    @stored
    def _calls(self, name: str) -> list[tuple[str, CallSite]] | None:
        return _few(self._call_table()[name])

    @stored
    def stores(self, name: str) -> list[tuple[str, Store]]:
        """Those whose target has this last name, each with its file."""
        return _few(self._store_table()[name]) or []

    @memoized
    def _resolved(self, name: str) -> list[tuple[str, CallSite, Value | None]] | None:
        calls = self._calls(name)
        if calls is None:
            return None
        return [(path, site, self._evaluator.evaluate(path, site.callee)) for path, site in calls]

    @memoized
    def of(self, function: Target) -> list[Caller] | None:
        """The calls that may run a function, or construct a class. None if they are too many to follow."""
        owner, _, name = function.symbol.rpartition(".")
        outer, shape = Target(function.path, owner), self._names.shape(function)
        keys = [name]
        if shape.kind is SymbolKind.CLASS or (name in ("__init__", "__new__", "__call__") and owner):
            cls = function if shape.kind is SymbolKind.CLASS else outer
            keys = [each.symbol.rpartition(".")[2] for each in (cls, *self.subclasses(cls))]
        found: list[Caller] = []
        for key in dict.fromkeys(keys):
            calls = self._resolved(key)
            if calls is None:
                return None
            found += filter(None, (self._caller(function, *call) for call in calls))
        if owner and self._names.shape(outer).kind in FUNCTION_KINDS:
            found += self._through_maker(function, outer)
        return found if len(found) <= _MOST else None

    def _caller(self, function: Target, path: str, site: CallSite, callee: Value | None) -> Caller | None:
        shape, name = self._names.shape(function), function.symbol.rpartition(".")[2]
        is_bound = shape.kind is SymbolKind.METHOD and Trait.STATIC not in shape.traits
        if callee is None:
            is_namesake = shape.kind is SymbolKind.METHOD and site.callee.endswith(f" {name}")
            return Caller(path, site, is_bound, is_guess=True) if is_namesake and name[:2] != "__" else None
        if shape.kind is SymbolKind.CLASS:
            return Caller(path, site, 0) if callee.of == function and callee.kind is ValueKind.CLASS else None
        if callee.kind in (ValueKind.CLASS, ValueKind.INSTANCE):
            run = self._evaluator.step(callee, step.NEW if name == "__new__" else step.RUN)
            return Caller(path, site, 1) if run and run.of == function else None
        if callee.kind is not ValueKind.FUNCTION or callee.of not in self._overridden(function):
            return None
        through_class = callee.receiver is None or callee.receiver.kind is ValueKind.CLASS
        if through_class and callee.of != function:
            return None
        is_bound = is_bound and (not through_class or Trait.CLASS_METHOD in shape.traits)
        return Caller(path, site, is_bound, callee.receiver)

    @memoized
    def _overridden(self, function: Target) -> list[Target]:
        """A function, and the methods whose callers may get it instead."""
        owner, _, name = function.symbol.rpartition(".")
        if self._names.shape(function).kind is not SymbolKind.METHOD or name in ("__init__", "__new__"):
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
            others = [each for each in self._definitions.extending(base) if each not in found]
            if not is_test_file(cls.path):
                others = [each for each in others if not is_test_file(each.path)]
            if len(found) + len(others) <= _MOST:
                found += [each for each in others if base in self._classes.ancestry(each)]
        return found[1:]


def _few(by_path: Mapping[str, Sequence[Entry]]) -> list[tuple[str, Entry]] | None:
    """All the entries, or else those outside tests, or None if those are too many as well."""
    entries = [(path, entry) for path, own in by_path.items() for entry in own]
    if len(entries) > _MOST:
        entries = [(path, entry) for path, entry in entries if not is_test_file(path)]
        if not entries:
            return None
    return entries if len(entries) <= _MOST else None
