"""Put together the names that a crate's PyO3 module gives to Python."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from ...model.links import ForeignName, Target
from ...paths import ancestors
from ..syntax.expressions import Expression
from .cargo import Crate, parse_manifest, table, text
from .names import RustNames
from .records import PythonItem, PythonKind

_MAX_NESTING = 5
_MAX_HOLDERS = 4


class PyO3Names:
    """Finds the names that a tree's crates offer to Python.

    An item that no code is seen to add to a module counts as part of its crate's main module.
    """

    def __init__(self, scopes: RustNames) -> None:
        self._scopes = scopes
        self._items: dict[Target, PythonItem] = {}
        self._members: dict[Target | None, list[tuple[str, Target]]] = defaultdict(list)
        #: By item: the functions and inline modules that add it, each with its `Registration.submodule`.
        self._added_by: dict[Target | None, list[tuple[Target, str]]] = defaultdict(list)
        for path in scopes.paths:
            self._read(path)
        self._main: dict[Crate, Target] = {}
        for target, item in sorted(self._items.items(), key=self._likeliest_main_first):
            if item.kind is PythonKind.MODULE:
                self._main.setdefault(self._crate_of(target), target)

    def _read(self, path: str) -> None:
        details = self._scopes.details(path)
        for item in details.python_items:
            target = Target(path, item.symbol)
            if item.holder:
                self._members[self._target(path, item.holder)].append((item.name, target))
            else:
                self._items[target] = item
                around = Target(path, item.symbol.rpartition("::")[0])
                if around in self._items:
                    self._added_by[target].append((around, ""))
        for each in details.registrations:
            self._added_by[self._target(path, each.item)].append((Target(path, each.symbol), each.submodule))

    def _target(self, path: str, expression: Expression) -> Target | None:
        found = self._scopes.linker.evaluate(path, expression)
        return found.target if found else None

    def _crate_of(self, target: Target) -> Crate:
        return self._scopes.tree.places[target.path].crate

    def _likeliest_main_first(self, entry: tuple[Target, PythonItem]) -> tuple[bool, bool]:
        target, item = entry
        return target in self._added_by, item.name != self._crate_of(target).name

    def all(self) -> list[ForeignName]:
        """Every name that the tree's extension modules offer."""
        found: dict[tuple[str, str], ForeignName] = {}
        for target in self._items:
            for module, name in self._names(target, 0):
                found.setdefault((module, name), ForeignName(module, name, target))
                for word, member in self._members.get(target, ()):
                    inner = f"{name}.{word}"
                    found.setdefault((module, inner), ForeignName(module, inner, member))
        return list(found.values())

    def _names(self, target: Target, depth: int) -> Iterator[tuple[str, str]]:
        """Each extension module that has an item, and the item's dotted name within it."""
        item = self._items[target]
        if target in self._main.values():
            yield self._installed_name(self._crate_of(target), item.name), ""
            return
        holders = dict.fromkeys(self._added_by.get(target) or [(target, "")])
        for adder, submodule in list(holders)[:_MAX_HOLDERS]:
            holder = self._module_for(adder, target)
            if holder and depth < _MAX_NESTING:
                for module, outer in self._names(holder, depth + 1):
                    yield module, ".".join(filter(None, (outer, submodule, item.name)))

    def _module_for(self, adder: Target, item: Target) -> Target | None:
        if adder != item and adder in self._items and self._items[adder].kind is PythonKind.MODULE:
            return adder
        main = self._main.get(self._crate_of(adder))
        if main is None and len(self._main) == 1:
            return next(iter(self._main.values()))
        return main

    def _installed_name(self, crate: Crate, name: str) -> str:
        """With its package, where the settings of maturin or setuptools-rust give that."""
        projects = self._scopes.named("pyproject.toml")
        for folder in (each for each in ancestors(crate.root) if each in projects):
            tools = table(parse_manifest(projects[folder]), "tool")
            names = [text(table(tools, "maturin"), "module-name")]
            extensions = table(tools, "setuptools-rust").get("ext-modules")
            if isinstance(extensions, list):
                names += [text(table(each), "target") for each in extensions]
            for dotted in names:
                if dotted.rpartition(".")[2] == name:
                    return dotted
        return name
