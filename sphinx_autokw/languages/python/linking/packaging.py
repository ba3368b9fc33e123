"""What the project's packaging files declare: where its packages lie, and its entry points."""

from __future__ import annotations

import ast
import posixpath
import re
import warnings
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ....paths import name_of, parent
from ...files import Files
from .tables import Table, dig, ini_table, strings, toml_table

SCRIPT_GROUPS = ("console_scripts", "gui_scripts")
_PROJECT_TABLES = {
    "console_scripts": ("project.scripts", "tool.poetry.scripts", "tool.flit.scripts"),
    "gui_scripts": ("project.gui-scripts",),
}
_ROOT_SETTINGS = (
    "tool.setuptools.packages.find.where",
    "tool.maturin.python-source",
    "tool.pdm.build.package-dir",
    "tool.uv.build-backend.module-root",
    "tool.hatch.build.sources",
    "tool.hatch.build.targets.wheel.sources",
)
_PACKAGE_SETTINGS = (
    "tool.hatch.build.packages",
    "tool.hatch.build.targets.wheel.packages",
    "tool.scikit-build.wheel.packages",
)


class EntryPoint(NamedTuple):
    group: str
    name: str
    #: `module` or `module:definition`.
    value: str
    #: The file that declares it.
    path: str


@dataclass
class Packaging:
    """Of all the projects in a tree."""

    #: The folders whose contents are installed as top-level names.
    roots: list[str] = field(default_factory=list)
    #: By folder: the package that it is installed as, where that is not its own name.
    renamed: dict[str, str] = field(default_factory=dict)
    entry_points: list[EntryPoint] = field(default_factory=list)

    def place(self, package: object, folder: object, path: str) -> None:
        """Note that the file `path` puts a package, or with no name all packages, in a folder."""
        if not isinstance(package, str) or not isinstance(folder, str):
            return
        folder = posixpath.normpath(posixpath.join(parent(path), folder))
        if folder == ".":
            folder = ""
        if not package:
            self.roots.append(folder)
        elif name_of(folder) == package:
            self.roots.append(parent(folder))
        else:
            self.renamed[folder] = package

    def declare(self, group: object, entries: object, path: str) -> None:
        """Note a group of entry points, given as a table or as lines of `name = value`."""
        pairs = entries.items() if isinstance(entries, dict) else _assignments(entries)
        for name, value in pairs:
            if isinstance(value, dict) and value.get("type") != "file":
                value = value.get("reference") or value.get("callable")
            if isinstance(value, str):
                # Extras may follow in brackets.
                written = "".join(value.partition("[")[0].split())
                self.entry_points.append(EntryPoint(str(group), str(name), written, path))


def read_packaging(files: Files) -> Packaging:
    packaging = Packaging()
    for path in sorted(path for name in _READERS for path in files.named(name)):
        _READERS[name_of(path)](packaging, files[path].text, path)
    return packaging


def line_of(entry: EntryPoint, text: str) -> int:
    """The line that declares an entry point. The readers of these formats tell none."""
    value = r"\s*:\s*".join(map(re.escape, entry.value.split(":"))) + r"(?![\w.])"
    name = rf"(?<![\w.-]){re.escape(entry.name)}[\"']?\s*[=:]"
    for pattern in (rf"^[^#\n]*{name}[^#\n]*{value}", rf"^[^#\n]*{value}"):
        if found := re.search(pattern, text, re.MULTILINE):
            return text.count("\n", 0, found.start()) + 1
    return 1


def _assignments(lines: object) -> Iterator[tuple[str, str]]:
    for text in strings(lines):
        for line in text.splitlines():
            name, equals, value = line.partition("#")[0].partition("=")
            if equals:
                yield name.strip(), value.strip()


def _items(table: object) -> list[tuple[Any, Any]]:
    return list(table.items()) if isinstance(table, dict) else []


def _pyproject(packaging: Packaging, text: str, path: str) -> None:
    table = toml_table(text)
    for group, keys in _PROJECT_TABLES.items():
        for key in keys:
            packaging.declare(group, dig(table, key), path)
    for key in ("project.entry-points", "tool.poetry.plugins"):
        for group, entries in _items(dig(table, key)):
            packaging.declare(group, entries, path)
    for key in ("tool.setuptools.package-dir", "tool.scikit-build.wheel.packages"):
        for package, folder in _items(dig(table, key)):
            packaging.place(str(package).replace("/", "."), folder, path)
    for key in _ROOT_SETTINGS:
        for folder in strings(dig(table, key)):
            packaging.place("", folder, path)
        for folder, package in _items(dig(table, key)):
            packaging.place(str(package).strip("/").replace("/", "."), folder, path)
    for key in _PACKAGE_SETTINGS:
        for folder in strings(dig(table, key)):
            packaging.place("", parent(folder.rstrip("/")), path)
    included = dig(table, "tool.poetry.packages")
    for package in included if isinstance(included, list) else ():
        packaging.place("", dig(package, "from"), path)


def _setup_cfg(packaging: Packaging, text: str, path: str) -> None:
    table = ini_table(text)
    for group, entries in table.get("options.entry_points", {}).items():
        packaging.declare(group, entries, path)
    for package, folder in _assignments(dig(table, "options.package_dir")):
        packaging.place(package, folder, path)
    packaging.place("", table.get("options.packages.find", {}).get("where"), path)


def _entry_points_txt(packaging: Packaging, text: str, path: str) -> None:
    for group, entries in ini_table(text).items():
        packaging.declare(group, entries, path)


def _setup_py(packaging: Packaging, text: str, path: str) -> None:
    arguments = _setup_arguments(text)
    for package, folder in _items(arguments.get("package_dir")):
        packaging.place(package, folder, path)
    groups = arguments.get("entry_points")
    if isinstance(groups, str):
        groups = ini_table("\n".join(line.strip() for line in groups.splitlines()))
    for group, entries in _items(groups):
        packaging.declare(group, entries, path)


def _setup_arguments(text: str) -> Table:
    """The literal values of the two arguments of `setup` that we read, also through a variable."""
    try:
        with warnings.catch_warnings(action="ignore"):
            nodes = list(ast.walk(ast.parse(text)))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return {}
    variables: dict[str, ast.expr] = {}
    given: dict[object, ast.expr] = {}
    for node in nodes:
        if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name):
            variables[node.targets[0].id] = node.value
        elif isinstance(node, ast.keyword):
            given[node.arg] = node.value
        elif isinstance(node, ast.Dict):
            given.update(
                (getattr(key, "value", None), value)
                for key, value in zip(node.keys, node.values, strict=True)
            )
    return {
        name: _literal(given[name], variables) for name in ("package_dir", "entry_points") if name in given
    }


def _literal(node: ast.expr | None, variables: Mapping[str, ast.expr]) -> Any:
    """As much of a value as is written out."""
    if isinstance(node, ast.Name) and node.id in variables:
        return _literal(
            variables[node.id], {name: value for name, value in variables.items() if name != node.id}
        )
    if isinstance(node, (ast.List, ast.Tuple)):
        return [_literal(item, variables) for item in node.elts]
    if isinstance(node, ast.Dict):
        pairs = zip(node.keys, node.values, strict=True)
        return {
            key.value: _literal(value, variables) for key, value in pairs if isinstance(key, ast.Constant)
        }
    if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "dict":
        return {keyword.arg: _literal(keyword.value, variables) for keyword in node.keywords}
    return node.value if isinstance(node, ast.Constant) else None


_READERS = {
    "pyproject.toml": _pyproject,
    "setup.cfg": _setup_cfg,
    "setup.py": _setup_py,
    "entry_points.txt": _entry_points_txt,
}
