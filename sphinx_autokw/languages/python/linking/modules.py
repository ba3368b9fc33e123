"""The file that each import means."""

from __future__ import annotations

import posixpath
import sys
from collections.abc import Mapping
from typing import NamedTuple

from ....model.kinds import CODE_KINDS
from ....paths import ancestors, is_under, join, name_of, parent, shared_folder
from ....store.memo import memoized
from ....store.snapshot import Snapshot
from ...files import TreeFiles
from ..names import is_standard
from .layout import SUFFIXES, ImportLayout, stem_of
from .module_names import NamesByPath
from .natives import Native, Natives
from .packaging import Packaging

_SIDE_FOLDERS = {"tests", "test", "testing", "examples", "docs", "doc", "benchmarks", "third_party", "vendor"}
_SAMPLE_FOLDERS = {"fixtures", "data", "testdata", "samples"}
_RUN_FOLDERS = {"tests", "test", "examples", "benchmarks", "scripts", "tools"}


class Module(NamedTuple):
    """A file, a package, or a namespace package, which has folders and no file."""

    path: str | None
    folders: tuple[str, ...] = ()
    #: It is an extension module, and its file is of another language.
    native: Native | None = None


class Modules:
    """Searches a tree as Python's import system would."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._files, self._layout = snapshot.part(TreeFiles), snapshot.part(ImportLayout)
        self.natives = snapshot.part(Natives)
        self._headers = snapshot.part(NamesByPath)

    @property
    def paths(self) -> list[str]:
        """Every Python and Cython file."""
        return self._layout.paths

    @property
    def names(self) -> Mapping[str, str]:
        """By path: its module's name."""
        return self._layout.names()

    @property
    def packaging(self) -> Packaging:
        return self._layout.packaging()

    def of_file(self, path: str) -> Module:
        if stem_of(path) == "__init__":
            return Module(path, (parent(path),))
        return Module(path)

    def siblings(self, path: str, earlier: bool = False) -> list[str]:
        """The other files of the same module, or only those that an import prefers to this one."""
        if not path.endswith(SUFFIXES):
            return []
        files = [path.rpartition(".")[0] + suffix for suffix in SUFFIXES]
        if earlier:
            files = files[: files.index(path)]
        return [file for file in files if file != path and file in self._files]

    def behind_stub(self, path: str) -> Native | None:
        """The extension module that a lone stub describes."""
        if not path.endswith(".pyi") or self.siblings(path):
            return None
        return self.natives.module(self.names[path], in_project=True)

    def _extension(self, native: Native | None) -> Module | None:
        return native and Module(self.natives.path_of(native), (), native)

    @memoized
    def child(self, module: Module, name: str) -> Module | None:
        """A submodule."""
        for folder in module.folders:
            base = join(folder, name)
            for suffix in SUFFIXES:
                if f"{base}/__init__{suffix}" in self._files:
                    return Module(f"{base}/__init__{suffix}", (base,))
                if base + suffix in self._files:
                    return Module(base + suffix)
        inner = (join(folder, name) for folder in module.folders)
        folders = tuple(folder for folder in inner if folder in self._layout.folders())
        if folders:
            return Module(None, folders)
        if module.path and module.folders and self._headers.header_of(module.path).extends_path:
            others = tuple(folder for folder in self._portions(module.path) if folder not in module.folders)
            if found := self.child(Module(None, others), name):
                return found
        if module.path and module.folders:
            return self._extension(self.natives.module(f"{self.names[module.path]}.{name}", in_project=True))
        return None

    def hides(self, package: Module, name: str) -> bool:
        """Whether a package defines a function or a class under the name of one of its modules."""
        own = (
            self._headers[package.path].declarations.get(name)
            if package.path and package.path in self.names
            else None
        )
        return bool(own and own.kind in CODE_KINDS)

    def _portions(self, package: str) -> list[str]:
        """The folders of a package's name under every root, which `extend_path` joins."""
        name = self.names[package]
        roots = self._layout.roots_by_top().get(name.partition(".")[0], ())
        return [join(root, name.replace(".", "/")) for root in roots]

    def start(self, name: str, importer: str) -> tuple[Module | None, list[str]]:
        """Where an import's search starts, and the names to follow from there."""
        rest = name.lstrip(".")
        parts = rest.split(".") if rest else []
        level = len(name) - len(rest)
        if level:
            folders = list(ancestors(importer))
            if level > len(folders):
                return None, parts
            return self._package(folders[level - 1]), parts
        for folder, package in self._layout.settings().renamed.items():
            if f"{name}.".startswith(f"{package}."):
                return self._package(folder), parts[package.count(".") + 1 :]
        module = self._top(parts[0], importer)
        if module is None and not is_standard(name):
            module = self._extension(self.natives.module(parts[0], in_project=False))
        return module, parts[1:]

    def find(self, name: str, importer: str) -> Module | None:
        """The module that an import means, or the file that Cython's `include` does."""
        if name[0] == "/":
            included = (posixpath.normpath(join(folder, name[1:])) for folder in ancestors(importer))
            return next((Module(path) for path in included if path in self._files), None)
        module, parts = self.start(name, importer)
        for part in parts:
            if module and module.native:
                module = self._extension(self.natives.member(module.native, part))
            elif module:
                module = self.child(module, part)
        return module

    def absolute(self, name: str, importer: str) -> str:
        """An imported name without its leading dots, if the importer's package is deep enough."""
        rest = name.lstrip(".")
        if rest == name or importer not in self.names:
            return name.removeprefix("/")
        package = self.names[importer].split(".")
        if stem_of(importer) == "__init__":
            package.append("__init__")
        kept = package[: len(rest) - len(name)]
        if not kept:
            return name
        return ".".join([*kept, rest]).rstrip(".")

    def _package(self, folder: str) -> Module:
        files = (join(folder, f"__init__{suffix}") for suffix in SUFFIXES)
        return Module(next((file for file in files if file in self._files), None), (folder,))

    @memoized
    def _top(self, name: str, importer: str) -> Module | None:
        if name == self._layout.settings().own_name:
            return self._package("")
        own_root = self._layout.root_of(parent(importer))
        roots = [
            root
            for root in self._layout.roots_by_top().get(name, ())
            if self._sees(importer, own_root, root, name)
        ]

        def distance(root: str) -> tuple[bool, bool, int, int]:
            # A sample project among the tests does not hide the library's package of its name.
            is_aside = not is_under(importer, root) and not _SIDE_FOLDERS.isdisjoint(root.split("/"))
            return is_aside, root != own_root, -len(shared_folder(importer, join(root, name))), len(root)

        roots.sort(key=distance)
        found = list(filter(None, (self.child(Module(None, (root,)), name) for root in roots)))
        if not found:
            found = list(filter(None, [self._beside(name, importer)]))
        # From the root, `src.shop` works too.
        if not found and name == "src" and name in self._layout.folders():
            return self._package(name)
        # A script that imports its own name means another module of that name.
        found = [module for module in found if module.path != importer or module.folders]
        if found and not found[0].path:
            # A namespace package may have a part under each root.
            return Module(
                None, tuple(folder for module in found if not module.path for folder in module.folders)
            )
        return next(iter(found), None)

    def _beside(self, name: str, importer: str) -> Module | None:
        """A runner puts a bare folder of tests or scripts on the path, even if others import it by name."""
        packages, own = self._layout.packages(), parent(importer)
        folder = next((folder for folder in ancestors(importer) if folder not in packages), "")
        folders = [folder] if name_of(folder) in _RUN_FOLDERS and parent(folder) not in packages else []
        # behave does so with its features and steps. Elsewhere, one word may well be a library's name.
        is_behave = own.endswith(("/features", "/features/steps")) and own.startswith("test")
        if is_behave or ("_" in name.strip("_") and join(own, "__init__.py") not in self._files):
            folders.append(own)
        modules = (self.child(Module(None, (each,)), name) for each in folders if not is_standard(name))
        return next((module for module in modules if module and module.path), None)

    def _sees(self, importer: str, own_root: str | None, root: str, name: str) -> bool:
        """Whether the importer would find a top-level name under this root."""
        if is_standard(name):
            return root == own_root and name not in sys.builtin_module_names
        if is_under(importer, root):
            return True
        # Each sample project is a world of its own.
        if name_of(shared_folder(importer, root)) in _SAMPLE_FOLDERS:
            return False
        # What tests and examples keep for themselves must not stand in for a library's dependency.
        side = [folder for folder in ancestors(join(root, name)) if name_of(folder) in _SIDE_FOLDERS]
        installed = (
            name_of(root) == "src"
            or root in self._layout.settings().declared_roots
            or self._layout.is_project(root)
            or join(root, name) in self._layout.packages()
        )
        return installed and (not side or is_under(importer, side[-1]))
