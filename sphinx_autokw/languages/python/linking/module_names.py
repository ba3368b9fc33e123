"""What each Python file shows to others, stored so that a reader depends only on the names it looks up."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property

from msgspec.structs import replace

from ....model.kinds import FUNCTION_KINDS
from ....model.links import Target
from ....store.memory import Cache
from ....store.passes import Pass
from ....store.results import stored, stored_by_key
from ....store.snapshot import Snapshot
from ...files import TreeFiles
from ..names import Declaration, PythonNames, names_of

#: What needs nothing but the names of a Python file.
NAMES_PASS = Pass()


class ModuleNames:
    """One file's `PythonNames`. A file of another language has none."""

    def __init__(self, names: NamesByPath, path: str) -> None:
        self._names, self._path = names, path

    @cached_property
    def globals(self) -> Mapping[str, str]:
        return self._names.globals_of(self._path)

    @cached_property
    def declarations(self) -> Mapping[str, Declaration]:
        return self._names.declarations_of(self._path)

    @property
    def header(self) -> PythonNames:
        """All its other fields. A reader depends on them together."""
        return self._names.header_of(self._path)


class NamesByPath(Cache[str, ModuleNames]):
    """Each file's names, loaded when they are first asked for."""

    def __init__(self, snapshot: Snapshot) -> None:
        super().__init__(snapshot.memory)
        self.snapshot, self._files = snapshot, snapshot.part(TreeFiles)

    def __missing__(self, path: str) -> ModuleNames:
        names = self[path] = ModuleNames(self, path)
        return names

    def declaration(self, target: Target) -> Declaration:
        return self[target.path].declarations[target.symbol]

    def value(self, target: Target) -> str:
        """The expression of what a variable holds, or of what a function returns."""
        declaration = self.declaration(target)
        if declaration.kind not in FUNCTION_KINDS:
            return declaration.value
        result: str = self._results_of(target.path).get(target.symbol, "")
        return result

    @NAMES_PASS.includes
    @stored_by_key
    def globals_of(self, path: str) -> dict[str, str]:
        return names_of(self._files[path]).globals

    @NAMES_PASS.includes
    @stored_by_key
    def declarations_of(self, path: str) -> dict[str, Declaration]:
        """Without the results of functions, so that an edit of a `return` is nothing to a mere caller."""
        declarations = names_of(self._files[path]).declarations
        return {
            name: replace(declaration, value="")
            if declaration.value and declaration.kind in FUNCTION_KINDS
            else declaration
            for name, declaration in declarations.items()
        }

    @stored_by_key
    def _results_of(self, path: str) -> dict[str, str]:
        declarations = names_of(self._files[path]).declarations
        return {
            name: declaration.value
            for name, declaration in declarations.items()
            if declaration.value and declaration.kind in FUNCTION_KINDS
        }

    @NAMES_PASS.includes
    @stored
    def header_of(self, path: str) -> PythonNames:
        return replace(names_of(self._files[path]), globals={}, declarations={}, flows=b"")

    @stored_by_key
    def members_of(self, path: str) -> dict[str, list[str]]:
        """By class, and under "" for the module: the names that it defines itself."""
        members = defaultdict(list)
        for name in names_of(self._files[path]).declarations:
            parent, _, short_name = name.rpartition(".")
            members[parent].append(short_name)
        return members
