"""What Python and pytest load without an import that names it."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Collection, Iterable, Iterator, Sequence
from fnmatch import fnmatchcase

from ....paths import is_under, name_of, parent
from ....store.memo import memoized
from ....store.results import stored
from ....store.snapshot import Snapshot
from ...files import TreeFiles
from .evaluator import Evaluator
from .modules import Modules
from .pytest_settings import PytestConfiguration

_EXAMPLE_IMPORT = re.compile(r"(?:>>>|\.\.\.) +(?:from +([\w.]+) +)?import +\(?([\w., ]*)")


class Conventions:
    """A module loads the packages around it. A test loads each `conftest.py` above it, and the plugins."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self._files, self._modules = snapshot.part(TreeFiles), snapshot.part(Modules)
        self._configuration, self._names = snapshot.part(PytestConfiguration), snapshot.part(Evaluator).names

    def loaders(self, path: str, test_files: Collection[str]) -> Iterable[str]:
        """The files that load one in such a way."""
        return [*self._of_code(path, test_files), *self._doctests_by_import().get(path, ())]

    @stored
    def doctest_files(self) -> list[str]:
        """The text files that pytest collects as doctests."""
        found = []
        for path in self._files:
            if not path.endswith(".py"):
                settings = self._configuration.of_file(path)
                is_named = any(fnmatchcase(name_of(path), each) for each in settings.doctest_globs())
                if is_named and settings.reaches(path) and ">>> " in self._files[path].text:
                    found.append(path)
        return found

    @stored
    def _doctests_by_import(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for path in self.doctest_files():
            modules = (
                self._modules.find(name, path) for name in _imported_by_examples(self._files[path].text)
            )
            for file in dict.fromkeys(module.path for module in modules if module and module.path):
                found.setdefault(file, []).append(path)
        return found

    def _of_code(self, path: str, test_files: Collection[str]) -> Iterable[str]:
        name, folder = name_of(path), parent(path)
        if name == "__init__.py":
            return _under(folder, self._sorted_modules())
        if name == "conftest.py":
            return (test for test in test_files if is_under(test, folder))
        folders = self._plugins().get(path)
        return (
            [test for test in test_files if any(is_under(test, each) for each in folders)] if folders else ()
        )

    @memoized
    def _sorted_modules(self) -> list[str]:
        return sorted(self._modules.paths)

    @memoized
    def _plugins(self) -> dict[str, list[str]]:
        """By a plugin's file: the folders whose tests have it."""
        named = [
            (name, f"{settings.folder}/pytest.ini".lstrip("/"))
            for settings in self._configuration.all_settings()
            for name in settings.option("-p")
        ]
        entry_points = self._modules.packaging.entry_points
        named += (
            (each.value.partition(":")[0], each.path) for each in entry_points if each.group == "pytest11"
        )
        named += (
            (name, path)
            for path in self._files.named("conftest.py")
            for name in self._names[path].header.plugins
        )
        found: dict[str, list[str]] = {}
        for name, asker in named:
            module = self._modules.find(name, asker) if name[:1].isidentifier() else None
            if module and module.path:
                found.setdefault(module.path, []).append(parent(asker))
        return found


def _imported_by_examples(text: str) -> Iterator[str]:
    for package, names in _EXAMPLE_IMPORT.findall(text):
        yield from filter(None, [package])
        yield from (f"{package}.{each.split()[0]}".lstrip(".") for each in names.split(",") if each.strip())


def _under(folder: str, paths: Sequence[str]) -> Sequence[str]:
    if not folder:
        return paths
    # "0" is the character after "/".
    return paths[bisect_left(paths, folder + "/") : bisect_left(paths, folder + "0")]
