"""Which files and names pytest takes for tests, by the configuration file that applies."""

from __future__ import annotations

import posixpath
import shlex
from dataclasses import dataclass
from fnmatch import fnmatchcase
from itertools import pairwise

from ....paths import ancestors, join, name_of, parent, relative
from ....store.memo import memoized
from ....store.results import stored
from ....store.snapshot import Snapshot
from ...files import TreeFiles
from .tables import Table, dig, ini_table, strings, toml_table

#: In pytest's order of precedence, each with its tables.
_SECTIONS = {
    "pytest.toml": ("pytest",),
    ".pytest.toml": ("pytest",),
    "pytest.ini": ("pytest",),
    ".pytest.ini": ("pytest",),
    "pyproject.toml": ("tool.pytest.ini_options", "tool.pytest"),
    "tox.ini": ("pytest",),
    "setup.cfg": ("tool:pytest",),
}


@dataclass(frozen=True)
class PytestSettings:
    """The fields after `is_written` have pytest's own names and defaults."""

    folder: str = ""
    #: There is a configuration file.
    is_written: bool = False
    python_files: tuple[str, ...] = ("test_*.py", "*_test.py")
    python_classes: tuple[str, ...] = ("Test",)
    python_functions: tuple[str, ...] = ("test",)
    testpaths: tuple[str, ...] = ()
    norecursedirs: tuple[str, ...] = ("*.egg", ".*", "_darcs", "build", "CVS", "dist", "node_modules", "venv")
    pythonpath: tuple[str, ...] = ()
    usefixtures: tuple[str, ...] = ()
    addopts: tuple[str, ...] = ()
    DJANGO_SETTINGS_MODULE: tuple[str, ...] = ()

    def names_file(self, path: str) -> bool:
        return any(_matches(path, pattern) for pattern in self.python_files)

    def names_class(self, name: str) -> bool:
        return _has_prefix(name, self.python_classes)

    def names_function(self, name: str) -> bool:
        return _has_prefix(name, self.python_functions)

    def lists(self, path: str) -> bool:
        """Whether `testpaths` names a file itself, which is then collected whatever its name."""
        return relative(path, self.folder) in map(posixpath.normpath, self.testpaths)

    def reaches(self, path: str) -> bool:
        """Whether a run with no arguments looks at a file."""
        inner = relative(path, self.folder)
        places = [inner, *ancestors(inner)]
        for ignored in (*self.option("--ignore"), *self.option("--ignore-glob")):
            if any(fnmatchcase(place, posixpath.normpath(ignored)) for place in places):
                return False
        starts = [posixpath.normpath(start) for start in self.testpaths] or ["."]
        for place in places:
            if any(fnmatchcase(place or ".", start) for start in starts):
                return True
            if place != inner and any(_matches(place, pattern) for pattern in self.norecursedirs):
                return False
        return False

    def has_doctests_in(self, path: str) -> bool:
        """Whether the examples in a module's docstrings are run."""
        return "--doctest-modules" in self.addopts and path.endswith(".py") and self.reaches(path)

    def doctest_globs(self) -> list[str]:
        """The names of the text files whose examples are run."""
        return self.option("--doctest-glob") or ["test*.txt"]

    def option(self, flag: str) -> list[str]:
        """The values that `addopts` gives to an option."""
        words = self.addopts
        values = [value for word, value in pairwise(words) if word == flag]
        return values + [word.partition("=")[2] for word in words if word.startswith(flag + "=")]


class PytestConfiguration:
    """The settings of every project in a tree."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot, self._files = snapshot, snapshot.part(TreeFiles)

    @stored
    def _by_folder(self) -> dict[str, PytestSettings]:
        """For each folder that has a configuration file."""
        folders = sorted({parent(path) for name in _SECTIONS for path in self._files.named(name)})
        return {folder: settings for folder in folders if (settings := self._read(folder))}

    @memoized
    def of_file(self, path: str) -> PytestSettings:
        """Those of the nearest configuration file."""
        found = self._by_folder()
        return next((found[folder] for folder in ancestors(path) if folder in found), PytestSettings())

    def all_settings(self) -> list[PytestSettings]:
        """Those of each configuration file."""
        return list(self._by_folder().values())

    def import_roots(self) -> set[str]:
        """The folders that `pythonpath` adds."""
        found = self.all_settings()
        roots = {posixpath.normpath(join(each.folder, root)) for each in found for root in each.pythonpath}
        return roots - {"."}

    def _read(self, folder: str) -> PytestSettings | None:
        for name, keys in _SECTIONS.items():
            facts = self._files.get(join(folder, name))
            if facts is None or ("pytest" not in name and "pytest" not in facts.text):
                continue
            table = toml_table(facts.text) if name.endswith(".toml") else ini_table(facts.text)
            for key in keys:
                section = dig(table, key)
                if isinstance(section, dict):
                    return self._settings(folder, section)
            if "pytest" in name:
                return PytestSettings(folder, True)
        return None

    def _settings(self, folder: str, section: Table) -> PytestSettings:
        names = PytestSettings.__dataclass_fields__.keys() - {"folder", "is_written"}
        values = {name: _words(section[name]) for name in sorted(names) if name in section}
        # Where none of them exists, pytest looks everywhere.
        starts = [posixpath.normpath(join(folder, start)) for start in values.get("testpaths", ())]
        if not any(
            start == "." or fnmatchcase(f"{path}/", f"{start}/*") for start in starts for path in self._files
        ):
            values.pop("testpaths", None)
        return PytestSettings(folder, True, **values)


def _words(value: object) -> tuple[str, ...]:
    if not isinstance(value, str):
        return tuple(strings(value))
    try:
        return tuple(shlex.split(value))
    except ValueError:
        return tuple(value.split())


def _matches(path: str, pattern: str) -> bool:
    """A pattern with a slash is held against the end of the path, any other against the name."""
    if "/" in pattern:
        return fnmatchcase("/" + path, "*/" + pattern)
    return fnmatchcase(name_of(path), pattern)


def _has_prefix(name: str, patterns: tuple[str, ...]) -> bool:
    return name.startswith(patterns) or any(fnmatchcase(name, pattern) for pattern in patterns)
