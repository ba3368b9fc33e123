"""Which folders would be on `sys.path`, and so the module name of each Python file."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from itertools import islice

from ....model.facts import Facts
from ....paths import ancestors, join, name_of, parent, relative
from ..names import MODULE_LANGUAGES, is_standard
from .packaging import read_packaging

#: Of several files of one module, an import leads to the first.
SUFFIXES = (".py", ".pyi", ".pyw", ".pyx", ".pxd")
_PROJECT_FILES = ("pyproject.toml", "setup.py", "setup.cfg")


class ImportLayout:
    """It is worked out from the packaging, the `__init__.py` files and the imports."""

    def __init__(self, files: Mapping[str, Facts], root_name: str, roots: set[str]) -> None:
        """`roots` are known to be on the path, besides those that the packaging declares."""
        self._files = files
        self.packaging = read_packaging(files)
        self.declared_roots = roots | self.packaging.roots
        #: Every Python and Cython file, also one that is only included.
        self.paths = [path for path, facts in files.items() if facts.language in MODULE_LANGUAGES]
        paths = [path for path in self.paths if not path.endswith(".pxi")]
        self.folders = {folder for path in paths for folder in ancestors(path)}
        self.packages = {parent(path) for path in paths if stem_of(path) == "__init__"}
        #: The root's own name, where the root is itself a package.
        self.own_name = root_name if "" in self.packages and root_name.isidentifier() else ""
        self.renamed = {
            folder: name for folder, name in self.packaging.renamed.items() if folder in self.folders
        }
        self._namespaces = self._find_namespaces(paths)
        self._roots: dict[str, str | None] = {}
        self.names = {path: self._name(path) for path in paths}
        #: By top-level name: the folders that hold a module or a package of that name.
        self.roots_by_top: dict[str, list[str]] = defaultdict(list)
        for path in paths:
            root, top = self.root_of(parent(path)), self.names[path].partition(".")[0]
            if root is not None and root not in self.roots_by_top[top]:
                self.roots_by_top[top].append(root)

    def _find_namespaces(self, paths: list[str]) -> set[str]:
        """Folders with no `__init__.py` that imports show to be packages."""
        namespaces: set[str] = set()
        imported = set()
        for path in paths:
            for statement in self._files[path].imports:
                level = len(statement.name) - len(statement.name.lstrip("."))
                if 0 < level <= path.count("/"):
                    namespaces.update(islice(ancestors(path), level))
                elif not level and not is_standard(statement.name):
                    for member in statement.members or ("",):
                        imported.add(tuple(f"{statement.name}.{member}".split(".")[:2]))
        for path in (*paths, *self.folders):
            if (name_of(parent(path)), stem_of(path)) in imported and name_of(parent(path)) != stem_of(path):
                namespaces.add(parent(path))
        # `flask/flask/app.py` with `import flask.app` shows the inner folder to be a package, not the outer.
        return {
            folder
            for folder in namespaces - self.packages
            if not self.is_project(folder) and join(folder, name_of(folder)) not in self.packages
        }

    def is_project(self, folder: str) -> bool:
        return any(join(folder, name) in self._files for name in _PROJECT_FILES)

    def root_of(self, folder: str) -> str | None:
        """Where the module names of a folder's files start. None is just above the tree."""
        if folder not in self._roots:
            self._roots[folder] = self._find_root(folder)
        return self._roots[folder]

    def _find_root(self, folder: str) -> str | None:
        if not folder:
            if self.own_name:
                return None
            return ""
        name, above = name_of(folder), self.root_of(parent(folder))
        # Where tests put a package's folder on the path, it is still that package.
        if folder in self.packaging.roots or (folder in self.declared_roots and folder not in self.packages):
            return folder
        if folder in self.packages:
            return folder if "." in name else above
        if not name.isidentifier() or self.is_project(folder):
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
        root, prefix = self.root_of(parent(path)), ""
        if root is None:
            root, prefix = "", self.own_name
        for folder in ancestors(path):
            if folder in self.renamed:
                root, prefix = folder, self.renamed[folder]
                break
        parts = [prefix, *parent(relative(path, root)).split("/"), stem_of(path)]
        return ".".join(part for part in parts if part).removesuffix(".__init__")


def stem_of(path: str) -> str:
    name = name_of(path)
    if name.endswith(SUFFIXES):
        return name.rpartition(".")[0]
    return name
