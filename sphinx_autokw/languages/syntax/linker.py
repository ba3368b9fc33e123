"""What the linkers of this package share."""

from __future__ import annotations

import posixpath
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable

from ...model.facts import Import
from ...model.kinds import SymbolKind
from ...model.links import Dependency, Links, Target
from ...paths import name_of, parent, shared_folder
from ..protocol import Linker

_TYPE_ARGUMENTS = re.compile(r"[<\[].*")


class ImportLinker(Linker, ABC):
    """Follows imports, and bases that are defined in the file or imported by name."""

    @abstractmethod
    def follow(self, path: str, written: Import) -> Iterable[Dependency]: ...

    def neighbours(self, path: str, name: str) -> Iterable[str]:
        """The files that could give this one a type without an import."""
        return ()

    def link(self, path: str) -> Links:
        facts = self.files[path]
        followed = (each for written in facts.imports for each in self.follow(path, written))
        dependencies = tuple(each for each in followed if each.path != path)
        bases = {
            symbol.name: tuple(self._base(path, symbol.name, base, dependencies) for base in symbol.bases)
            for symbol in facts.symbols
            if symbol.bases
        }
        return Links(dependencies, bases=bases)

    def takes(self, written: Import, name: str) -> bool:
        """Whether an import brings this name into the file."""
        return name in written.members

    def named(self, name: str) -> dict[str, str]:
        """The text of every file of this name, by its folder."""
        return {parent(path): facts.text for path, facts in self.files.items() if name_of(path) == name}

    def _base(self, path: str, child: str, base: str, dependencies: tuple[Dependency, ...]) -> Target | None:
        name = _TYPE_ARGUMENTS.sub("", base)
        if name != child and self._defines(path, name):
            return Target(path, name)
        imported = [each.path for each in dependencies if self.takes(each.written, name)]
        found = {
            each for each in imported or self.neighbours(path, name) if each and self._defines(each, name)
        }
        return Target(found.pop(), name) if len(found) == 1 and path not in found else None

    def _defines(self, path: str, name: str) -> bool:
        symbols = self.files[path].symbols if path in self.files else ()
        return any(symbol.name == name and symbol.kind == SymbolKind.CLASS for symbol in symbols)


def beside(folder: str, relative: str) -> str:
    """A relative path, followed from a folder."""
    path = posixpath.normpath(posixpath.join(folder, relative))
    return "" if path == "." else path


def nearest(path: str, candidates: Iterable[str]) -> str | None:
    """The one candidate that shares the deepest folder with a file. Nothing if two are as near."""
    ranked = sorted((-len(shared_folder(path, f"{each}/")), each) for each in candidates)
    return ranked[0][1] if ranked and (len(ranked) == 1 or ranked[0][0] < ranked[1][0]) else None
