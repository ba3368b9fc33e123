"""Which folders would be on `sys.path`, and so the module name of each Python file."""

from __future__ import annotations

from collections import defaultdict
from itertools import islice

from ....model.record import Record
from ....paths import ancestors, join, name_of, parent, relative
from ....store.memo import memoized
from ....store.results import for_each, stored, stored_by_key
from ....store.snapshot import Snapshot
from ...files import TreeFiles
from ...protocol import Workspace
from ..names import MODULE_LANGUAGES, is_standard
from .module_names import NAMES_PASS
from .packaging import Packaging, read_packaging
from .pytest_settings import PytestConfiguration

#: Of several files of one module, an import leads to the first.
SUFFIXES = (".py", ".pyi", ".pyw", ".pyx", ".pxd")
_PROJECT_FILES = ("pyproject.toml", "setup.py", "setup.cfg")


class _ImportHints(Record):
    """What one file's imports show of the folders that are packages."""

    #: How many folders its relative imports climb.
    level: int
    #: The first two names of each of its other imports.
    names: list[tuple[str, ...]]


class LayoutSettings(Record):
    """The little that holds for the whole tree."""

    #: The folders that the packaging puts on the path, and those with pytest's.
    packaging_roots: list[str]
    declared_roots: list[str]
    #: The root's own name, where the root is itself a package.
    own_name: str
    #: By folder, the longest name first: the package that it is installed as.
    renamed: dict[str, str]


class ImportLayout:
    """It is worked out from the packaging, the `__init__.py` files and the imports."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot, self._files = snapshot, snapshot.part(TreeFiles)

    @property
    def paths(self) -> list[str]:
        """Every Python and Cython file, also one that is only included."""
        return self._files.of_languages(MODULE_LANGUAGES)

    def _modules(self) -> list[str]:
        return [path for path in self.paths if not path.endswith(".pxi")]

    @stored
    def packaging(self) -> Packaging:
        return read_packaging(self._files)

    @stored
    def settings(self) -> LayoutSettings:
        packaging, root_name = self.packaging(), self.snapshot.part(Workspace).root_name
        renamed = [(folder, name) for folder, name in packaging.renamed.items() if folder in self.folders()]
        return LayoutSettings(
            packaging.roots,
            sorted({*packaging.roots, *self.snapshot.part(PytestConfiguration).import_roots()}),
            root_name if "" in self.packages() and root_name.isidentifier() else "",
            dict(sorted(renamed, key=lambda item: -len(item[1]))),
        )

    @stored_by_key
    def folders(self) -> dict[str, None]:
        """Those that hold a module, at any depth."""
        return {folder: None for path in self._modules() for folder in ancestors(path)}

    @stored_by_key
    def packages(self) -> dict[str, None]:
        """The folders that have an `__init__` file."""
        return {parent(path): None for path in self._modules() if stem_of(path) == "__init__"}

    @stored_by_key
    def names(self) -> dict[str, str]:
        """By path: its module's name."""
        return {path: self._name(path) for path in self._modules()}

    @stored_by_key
    def roots_by_top(self) -> dict[str, list[str]]:
        """By top-level name: the folders that hold a module or a package of that name."""
        roots: dict[str, list[str]] = defaultdict(list)
        for path, name in self.names().items():
            root, top = self.root_of(parent(path)), name.partition(".")[0]
            if root is not None and root not in roots[top]:
                roots[top].append(root)
        return roots

    @NAMES_PASS.includes
    @stored
    def _import_hints(self, path: str) -> _ImportHints:
        levels, names = [0], set()
        for statement in self._files[path].imports:
            level = len(statement.name) - len(statement.name.lstrip("."))
            if 0 < level <= path.count("/"):
                levels.append(level)
            elif not level and not is_standard(statement.name):
                for member in statement.members or ("",):
                    names.add(tuple(f"{statement.name}.{member}".split(".")[:2]))
        return _ImportHints(max(levels), sorted(names))

    @stored_by_key
    def _namespaces(self) -> dict[str, None]:
        """Folders with no `__init__.py` that imports show to be packages."""
        hints = for_each(ImportLayout._import_hints, self, self._modules())
        namespaces = {folder for path in hints for folder in islice(ancestors(path), hints[path].level)}
        imported = {names for each in hints.values() for names in each.names}
        for path in (*hints, *self.folders()):
            if (name_of(parent(path)), stem_of(path)) in imported and name_of(parent(path)) != stem_of(path):
                namespaces.add(parent(path))
        packages = self.packages().whole()
        # `flask/flask/app.py` with `import flask.app` shows the inner folder to be a package, not the outer.
        return {
            folder: None
            for folder in sorted(namespaces - packages.keys())
            if not self.is_project(folder) and join(folder, name_of(folder)) not in packages
            if name_of(folder) != "src" or not self._holds_imported_package(folder)
        }

    @stored
    def _holds_imported_package(self, folder: str) -> bool:
        """Whether a package in a folder is imported without the folder's name, which is then on the path."""
        if parent(folder) in self.packages():
            return False
        hints = for_each(ImportLayout._import_hints, self, self._modules())
        tops = {names[0] for each in hints.values() for names in each.names}
        return any(parent(each) == folder and name_of(each) in tops for each in self.packages())

    def is_project(self, folder: str) -> bool:
        return any(join(folder, name) in self._files for name in _PROJECT_FILES)

    @memoized
    def root_of(self, folder: str) -> str | None:
        """Where the module names of a folder's files start. None is just above the tree."""
        settings, packages = self.settings(), self.packages()
        if not folder:
            if settings.own_name:
                return None
            return ""
        name, above = name_of(folder), self.root_of(parent(folder))
        # Where tests put a package's folder on the path, it is still that package.
        if folder in settings.packaging_roots or (
            folder in settings.declared_roots and folder not in packages
        ):
            return folder
        if folder in packages:
            is_root = "." in name or (name == "src" and self._holds_imported_package(folder))
            return folder if is_root else above
        if not name.isidentifier() or self.is_project(folder):
            return folder
        if folder in self._namespaces():
            return above
        inside_package = above != parent(folder)
        in_source_folder = name_of(parent(folder)) == "src" or (
            parent(folder) and parent(folder) in settings.packaging_roots
        )
        if name != "src" and (inside_package or in_source_folder):
            return above
        return folder

    def _name(self, path: str) -> str:
        settings, root, prefix = self.settings(), self.root_of(parent(path)), ""
        if root is None:
            root, prefix = "", settings.own_name
        for folder in ancestors(path):
            if folder in settings.renamed:
                root, prefix = folder, settings.renamed[folder]
                break
        parts = [prefix, *parent(relative(path, root)).split("/"), stem_of(path)]
        return ".".join(part for part in parts if part).removesuffix(".__init__")


def stem_of(path: str) -> str:
    name = name_of(path)
    if name.endswith(SUFFIXES):
        return name.rpartition(".")[0]
    return name
