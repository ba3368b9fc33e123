"""Which module each file is: the tree that `mod` declarations make, from the root of each crate."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ...paths import join, name_of, parent
from ..syntax.linker import beside
from .cargo import Cargo, Crate, TargetKind
from .records import FileDetails, ModuleDeclaration

_ROOT_KINDS = {"lib.rs": TargetKind.LIB, "main.rs": TargetKind.BIN}
_FOLDER_FILES = ("mod.rs", *_ROOT_KINDS)


@dataclass(frozen=True)
class ModulePlace:
    """Where a file stands in its crate."""

    crate: Crate
    #: The folder that holds the files of its submodules.
    folder: str
    #: The file and the inline module that declare it.
    holder: tuple[str, str] | None = None
    #: Its path from the crate's root.
    names: tuple[str, ...] = ()
    #: Each `cfg(...)` on the way.
    conditions: tuple[str, ...] = ()
    #: False where no declaration was found, and only the layout of the folders speaks for it.
    is_declared: bool = True


class ModuleTree:
    """Places each file in the module tree of a crate.

    A file that several crates declare counts as part of the first: the library, if that is one of them.
    """

    def __init__(self, cargo: Cargo, paths: Sequence[str], details: Callable[[str], FileDetails]) -> None:
        self._paths, self._details = set(paths), details
        self.places: dict[str, ModulePlace] = {}
        for crate in cargo.crates:
            self._grow(crate.root, ModulePlace(crate, parent(crate.root)))
        for path in sorted(paths, key=_outermost_first):
            if path not in self.places:
                self._grow(path, self._by_layout(path))

    def _grow(self, top: str, place: ModulePlace) -> None:
        if top in self.places:
            return
        self.places[top] = place
        reached = [top]
        for path in reached:
            above = self.places[path]
            for declared in self._details(path).modules:
                file = self.file_of(path, declared)
                if file is None or file in self.places:
                    continue
                self.places[file] = ModulePlace(
                    above.crate,
                    parent(file) if declared.path else _folder_of(file),
                    (path, declared.scope),
                    (*above.names, *filter(None, declared.scope.split("::")), declared.name),
                    (*above.conditions, *self._details(path).conditions, *declared.conditions),
                    above.is_declared,
                )
                reached.append(file)

    def file_of(self, path: str, declared: ModuleDeclaration) -> str | None:
        """The file that a declaration in another leads to."""
        folder = self.places[path].folder
        if declared.path and not declared.folders:
            folder = parent(path)
        for inline in declared.folders:
            folder = beside(folder, inline)
        module = join(folder, declared.name.removeprefix("r#"))
        choices = [beside(folder, declared.path)] if declared.path else [f"{module}.rs", f"{module}/mod.rs"]
        return next((each for each in choices if each in self._paths), None)

    def _by_layout(self, path: str) -> ModulePlace:
        """For a file that a macro declares, or that belongs to no Cargo package."""
        module = _folder_of(path)
        folder = parent(module)
        for holder in (f"{folder}.rs", *(join(folder, name) for name in _FOLDER_FILES)):
            above = self.places.get(holder)
            if above and above.folder == folder and name_of(path) not in _ROOT_KINDS:
                names = (*above.names, name_of(module))
                return ModulePlace(above.crate, module, (holder, ""), names, is_declared=False)
        crate = Crate(_ROOT_KINDS.get(name_of(path), TargetKind.BIN), name_of(module), path)
        return ModulePlace(crate, parent(path), is_declared=False)


def _folder_of(path: str) -> str:
    if name_of(path) == "mod.rs":
        return parent(path)
    return path.removesuffix(".rs")


def _outermost_first(path: str) -> tuple[bool, int, str]:
    return name_of(path) not in _ROOT_KINDS, _folder_of(path).count("/"), path
