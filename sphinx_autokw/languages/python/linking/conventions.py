"""What Python and pytest load without an import that names it."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Collection, Iterable, Sequence

from ....paths import is_under, name_of, parent
from ....store.memo import memoized
from ....store.snapshot import Snapshot
from ...files import TreeFiles
from .evaluator import Evaluator
from .modules import Modules
from .pytest_settings import PytestConfiguration


class Conventions:
    """A module loads the packages around it. A test loads each `conftest.py` above it, and the plugins."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._files, self._modules = snapshot.part(TreeFiles), snapshot.part(Modules)
        self._configuration, self._names = snapshot.part(PytestConfiguration), snapshot.part(Evaluator).names

    def loaders(self, path: str, test_files: Collection[str]) -> Iterable[str]:
        """The files that load one in such a way."""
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


def _under(folder: str, paths: Sequence[str]) -> Sequence[str]:
    if not folder:
        return paths
    # "0" is the character after "/".
    return paths[bisect_left(paths, folder + "/") : bisect_left(paths, folder + "0")]
