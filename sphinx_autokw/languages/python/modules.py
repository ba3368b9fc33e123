"""The module name of each Python file, and the file that each import means."""

from __future__ import annotations

import sys
from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from ...model.facts import Facts
from ...paths import ancestors, is_under, join, name_of, parent, relative, shared_folder

_SUFFIXES = (".py", ".pyi", ".pyw")
_PROJECT_FILES = ("pyproject.toml", "setup.py", "setup.cfg")
_SIDE_FOLDERS = {"tests", "test", "testing", "examples", "docs", "doc", "benchmarks", "third_party", "vendor"}
_RUN_FOLDERS = {"tests", "test", "examples", "benchmarks", "scripts", "tools"}


class Module(NamedTuple):
    """A file, a package, or a namespace package, which has folders and no file."""

    path: str | None
    folders: tuple[str, ...] = ()


def is_standard(name: str) -> bool:
    """Whether a module is in the standard library of any Python that we run on."""
    top = name.partition(".")[0]
    return top in sys.stdlib_module_names or top in ("_typeshed", "__main__", "annotationlib", "compression")


class Modules:
    """Works out, from layout and imports, which folders would be on `sys.path`."""

    def __init__(self, files: Mapping[str, Facts], root_name: str) -> None:
        self._files = files
        paths = [path for path, facts in files.items() if facts.language == "python"]
        self._folders = {folder for path in paths for folder in ancestors(path)}
        self.packages = {parent(path) for path in paths if _stem(path) == "__init__"}
        #: The root's own name, where the root is itself a package.
        self._own_name = root_name if "" in self.packages and root_name.isidentifier() else ""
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
        if folder in self.packages:
            return folder if "." in name else above
        if not name.isidentifier() or self._is_project(folder):
            return folder
        if folder in self._namespaces:
            return above
        inside_package = above != parent(folder)
        return above if name != "src" and (inside_package or name_of(parent(folder)) == "src") else folder

    def _name(self, path: str) -> str:
        root = self._root(parent(path))
        folders = parent(relative(path, root or "")).split("/")
        parts = [self._own_name if root is None else "", *folders, _stem(path)]
        return ".".join(part for part in parts if part).removesuffix(".__init__")

    def of_file(self, path: str) -> Module:
        return Module(path, (parent(path),) if _stem(path) == "__init__" else ())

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
        return Module(None, folders) if folders else None

    def start(self, name: str, importer: str) -> tuple[Module | None, list[str]]:
        """Where an import's search starts, and the names to follow from there."""
        rest = name.lstrip(".")
        parts = rest.split(".") if rest else []
        if level := len(name) - len(rest):
            folders = list(ancestors(importer))
            return (self._package(folders[level - 1]) if level <= len(folders) else None), parts
        return self._top(parts[0], importer), parts[1:]

    def find(self, name: str, importer: str) -> Module | None:
        module, parts = self.start(name, importer)
        for part in parts:
            module = module and self.child(module, part)
        return module

    def absolute(self, name: str, importer: str) -> str:
        """An imported name without its leading dots, if the importer's package is deep enough."""
        rest = name.lstrip(".")
        package = self.names[importer].split(".") + ["__init__"] * (_stem(importer) == "__init__")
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
        if not found and (beside := self._beside(name, importer)):
            found = [beside]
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
        installed = name_of(root) == "src" or self._is_project(root) or join(root, name) in self.packages
        return installed and (not side or is_under(importer, side[-1]))


def _stem(path: str) -> str:
    name = name_of(path)
    return name.rpartition(".")[0] if name.endswith(_SUFFIXES) else name
