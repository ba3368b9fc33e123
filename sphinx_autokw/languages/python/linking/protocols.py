"""The classes that implement a `Protocol` of the tree without naming it."""

from __future__ import annotations

import io
from collections import defaultdict
from collections.abc import Iterator

from ....model.kinds import SymbolKind
from ....model.links import Target
from ....store.memo import memoized
from ....store.snapshot import Snapshot
from ....store.tables import table
from ..names import Declaration, Trait, is_protocol
from .evaluator import Evaluator

#: Many classes have a few of these by chance.
_COMMON_NAMES = {
    *dir(io.StringIO),
    *dir(dict),
    *dir(list),
    "run",
    "start",
    "stop",
    "open",
    "add",
    "set",
    "name",
}
_ENOUGH_COMMON = 3


class Protocols:
    """A class must have every member of a protocol, and each method must take the same parameters."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot, evaluator = snapshot, snapshot.part(Evaluator)
        self._modules, self._names, self._classes = evaluator.modules, evaluator.names, evaluator.classes

    @table(over=lambda protocols: protocols._modules.paths)
    def _by_method(self, path: str) -> dict[str, list[str]]:
        """A file's protocols, under the name of each of their methods."""
        found = defaultdict(list)
        for name, declaration in self._names[path].declarations.items():
            if is_protocol(declaration) and Trait.LOCAL not in declaration.traits:
                for method in self._telling_methods(self._classes.members(Target(path, name))):
                    found[method].append(name)
        return found

    @memoized
    def _with_method(self, method: str) -> list[Target]:
        return [Target(path, name) for path, names in self._by_method()[method].items() for name in names]

    def _telling_methods(self, members: dict[str, Target]) -> list[str]:
        methods = [
            name for name, each in members.items() if self._names.declaration(each).kind is SymbolKind.METHOD
        ]
        is_telling = any(name not in _COMMON_NAMES and not name.startswith("__") for name in methods)
        return methods if is_telling or len(methods) >= _ENOUGH_COMMON else []

    def implemented_by(self, cls: Target) -> Iterator[tuple[Target, dict[str, Target]]]:
        """Each protocol with its members. A class that only inherits its methods is left to its base."""
        own = self._classes.own_members(cls)
        candidates = {each: self._classes.members(each) for name in own for each in self._with_method(name)}
        if not candidates or is_protocol(self._names.declaration(cls)):
            return
        members, ancestry = self._classes.members(cls), self._classes.ancestry(cls)
        for protocol, wanted in candidates.items():
            if protocol not in ancestry and all(
                self._fits(members.get(name), wanted[name]) for name in wanted
            ):
                yield protocol, wanted

    def _fits(self, member: Target | None, wanted: Target) -> bool:
        if member is None:
            return False
        has, needs = self._names.declaration(member), self._names.declaration(wanted)
        if not _is_callable(needs):
            return not _is_callable(has)
        return _is_callable(has) and has.parameters[: len(needs.parameters)] == needs.parameters


def _is_callable(declaration: Declaration) -> bool:
    return declaration.kind is SymbolKind.METHOD and Trait.PROPERTY not in declaration.traits
