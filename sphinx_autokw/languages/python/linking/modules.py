"""The module name of each Python file, and the file that each import means."""

from __future__ import annotations

import posixpath
import sys
from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from ....model.facts import Facts
from ....paths import ancestors, is_under, join, name_of, parent, relative, shared_folder
from ..names import MODULE_LANGUAGES, is_standard
from .natives import Native, Natives
from .packaging import read_packaging

#: Of several files of one module, an import leads to the first.
_SUFFIXES = (".py", ".pyi", ".pyw", ".pyx", ".pxd")
_PROJECT_FILES = ("pyproject.toml", "setup.py", "setup.cfg")
_SIDE_FOLDERS = {"tests", "test", "testing", "examples", "docs", "doc", "benchmarks", "third_party", "vendor"}
_RUN_FOLDERS = {"tests", "test", "examples", "benchmarks", "scripts", "tools"}


class Module(NamedTuple):
    """A file, a package, or a namespace package, which has folders and no file."""

    path: str | None
    folders: tuple[str, ...] = ()
    #: It is an extension module, and its file is of another language.
    native: Native | None = None


class Modules:
    """Works out, from layout and imports, which folders would be on `sys.path`."""

    def __init__(self, files: Mapping[str, Facts], root_name: str, natives: Natives, roots: set[str]) -> None:
        """`roots` are known to be on the path, besides those that the packaging declares."""
        self._files = files
        self.natives = natives
        self.packaging = read_packaging(files)
        self._declared_roots = roots | self.packaging.roots
        #: Every Python and Cython file, also one that is only included.
        self.paths = [path for path, facts in files.items() if facts.language in MODULE_LANGUAGES]
        paths = [path for path in self.paths if not path.endswith(".pxi")]
        self._folders = {folder for path in paths for folder in ancestors(path)}
        self.packages = {parent(path) for path in paths if _stem(path) == "__init__"}
        #: The root's own name, where the root is itself a package.
        self._own_name = root_name if "" in self.packages and root_name.isidentifier() else ""
        self._renamed = {
            folder: name for folder, name in self.packaging.renamed.items() if folder in self._folders
        }
        self._namespaces = self._find_namespaces(paths)
        self._roots: dict[str, str | None] = {}
        self.names = {path: self._name(path) for path in paths}
        self._roots_by_top: dict[str, list[str]] = defaultdict(list)
        for path in paths:
            root, top = self._root(parent(path)), self.names[path].partition(".")[0]
            if root is not None and root not in self._roots_by_top[top]:
                self._roots_by_top[top].append(root)

    def _find_namespaces(self, paths: list[str]) -> set[str]:
        """Folders with no `__init__.py` that imports show to be packages."""
        namespaces: set[str] = set()
        imported = set()
        for path in paths:
            for statement in self._files[path].imports:
                level = len(statement.name) - len(statement.name.lstrip("."))
                folders = list(ancestors(path)) if level else []
                if 0 < level < len(folders):
                    namespaces.update(folders[:level])
                elif not level and not is_standard(statement.name):
                    for member in statement.members or ("",):
                        imported.add(tuple(f"{statement.name}.{member}".split(".")[:2]))
        for path in (*paths, *self._folders):
            if (name_of(parent(path)), _stem(path)) in imported and name_of(parent(path)) != _stem(path):
                namespaces.add(parent(path))
        # `flask/flask/app.py` with `import flask.app` shows the inner folder to be a package, not the outer.
        return {
            folder
            for folder in namespaces - self.packages
            if not self._is_project(folder) and join(folder, name_of(folder)) not in self.packages
        }

    def _is_project(self, folder: str) -> bool:
        return any(join(folder, name) in self._files for name in _PROJECT_FILES)

    def _root(self, folder: str) -> str | None:
        """Where the module names of a folder's files start. None is just above the tree."""
        if folder not in self._roots:
            self._roots[folder] = self._find_root(folder)
        return self._roots[folder]

    def _find_root(self, folder: str) -> str | None:
        if not folder:
            return None if self._own_name else ""
        name, above = name_of(folder), self._root(parent(folder))
        # Where tests put a package's folder on the path, it is still that package.
        if folder in self.packaging.roots or (folder in self._declared_roots and folder not in self.packages):
            return folder
        if folder in self.packages:
            return folder if "." in name else above
        if not name.isidentifier() or self._is_project(folder):
            return folder
        if folder in self._namespaces:
            return above
        inside_package = above != parent(folder)
        in_source_folder = name_of(parent(folder)) == "src" or (
            parent(folder) and parent(folder) in self.packaging.roots
        )
        if name != "src" and (inside_package or in_source_folder):
            return above
        return folder

    def _name(self, path: str) -> str:
        root, prefix = self._root(parent(path)), ""
        if root is None:
            root, prefix = "", self._own_name
        for folder in ancestors(path) if self._renamed else ():
            if folder in self._renamed:
                root, prefix = folder, self._renamed[folder]
                break
        parts = [prefix, *parent(relative(path, root)).split("/"), _stem(path)]
        return ".".join(part for part in parts if part).removesuffix(".__init__")

    def of_file(self, path: str) -> Module:
        return Module(path, (parent(path),) if _stem(path) == "__init__" else ())

    def siblings(self, path: str, earlier: bool = False) -> list[str]:
        """The other files of the same module, or only those that an import prefers to this one."""
        if not path.endswith(_SUFFIXES):
            return []
        files = [path.rpartition(".")[0] + suffix for suffix in _SUFFIXES]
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

    def child(self, module: Module, name: str) -> Module | None:
        """A submodule."""
        for folder in module.folders:
            base = join(folder, name)
            for suffix in _SUFFIXES:
                if f"{base}/__init__{suffix}" in self._files:
                    return Module(f"{base}/__init__{suffix}", (base,))
                if base + suffix in self._files:
                    return Module(base + suffix)
        folders = tuple(base for folder in module.folders if (base := join(folder, name)) in self._folders)
        if folders:
            return Module(None, folders)
        if module.path and module.folders:
            return self._extension(self.natives.module(f"{self.names[module.path]}.{name}", in_project=True))
        return None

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
        for folder, package in sorted(self._renamed.items(), key=lambda item: -len(item[1])):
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
        if _stem(importer) == "__init__":
            package.append("__init__")
        kept = package[: len(rest) - len(name)]
        return ".".join([*kept, rest]).rstrip(".") if kept else name

    def _package(self, folder: str) -> Module:
        files = (join(folder, f"__init__{suffix}") for suffix in _SUFFIXES)
        return Module(next((file for file in files if file in self._files), None), (folder,))

    def _top(self, name: str, importer: str) -> Module | None:
        if name == self._own_name:
            return self._package("")
        own_root = self._root(parent(importer))
        roots = [
            root for root in self._roots_by_top.get(name, ()) if self._sees(importer, own_root, root, name)
        ]
        roots.sort(
            key=lambda root: (root != own_root, -len(shared_folder(importer, join(root, name))), len(root))
        )
        found = [module for root in roots if (module := self.child(Module(None, (root,)), name))]
        if not found:
            found = list(filter(None, [self._beside(name, importer)]))
        # A script that imports its own name means another module of that name.
        found = [module for module in found if module.path != importer or module.folders]
        if found and not found[0].path:
            # A namespace package may have a part under each root.
            return Module(
                None, tuple(folder for module in found if not module.path for folder in module.folders)
            )
        return found[0] if found else None

    def _beside(self, name: str, importer: str) -> Module | None:
        """A runner puts a bare folder of tests or scripts on the path, even if others import it by name."""
        folder = next((folder for folder in ancestors(importer) if folder not in self.packages), "")
        if name_of(folder) not in _RUN_FOLDERS or parent(folder) in self.packages or is_standard(name):
            return None
        module = self.child(Module(None, (folder,)), name)
        return module if module and module.path else None

    def _sees(self, importer: str, own_root: str | None, root: str, name: str) -> bool:
        """Whether the importer would find a top-level name under this root."""
        if is_standard(name):
            return root == own_root and name not in sys.builtin_module_names
        if is_under(importer, root):
            return True
        # What tests and examples keep for themselves must not stand in for a library's dependency.
        side = [folder for folder in ancestors(join(root, name)) if name_of(folder) in _SIDE_FOLDERS]
        installed = (
            name_of(root) == "src"
            or root in self._declared_roots
            or self._is_project(root)
            or join(root, name) in self.packages
        )
        return installed and (not side or is_under(importer, side[-1]))


def _stem(path: str) -> str:
    name = name_of(path)
    return name.rpartition(".")[0] if name.endswith(_SUFFIXES) else name
