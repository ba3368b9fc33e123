"""The commands that run some tests."""

from __future__ import annotations

import shlex
from collections.abc import Sequence
from dataclasses import dataclass, field

from ....model.links import Target
from ....paths import ancestors, join, name_of
from .collection import Collection
from .modules import Modules
from .pytest_settings import PytestConfiguration

_MAX_LINE = 70
#: Linux takes at most 131,072 bytes as the one argument of `sh -c`.
_MAX_COMMAND = 100_000


@dataclass
class _Run:
    """One call of pytest."""

    #: The folder of the configuration file that applies.
    project: str
    #: By top-level name: the file or package that is imported under it.
    imported: dict[str, str] = field(default_factory=dict)
    arguments: list[str] = field(default_factory=list)
    length: int = 0

    def accepts(self, project: str, name: str, place: str) -> bool:
        return (
            project == self.project and self.imported.get(name, place) == place and self.length < _MAX_COMMAND
        )

    def command(self) -> str:
        if self.length < _MAX_LINE:
            return "pytest " + " ".join(self.arguments)
        return "pytest " + " \\\n    ".join(self.arguments)


def pytest_commands(
    tests: Sequence[Target], collection: Collection, modules: Modules, configuration: PytestConfiguration
) -> list[str]:
    """As few calls as will do. Projects with settings of their own, and files of one name, are kept apart."""
    runs: list[_Run] = []
    for path, names in _node_ids(tests, collection):
        project = configuration.of_file(path).folder
        name, place = _top_level(path, modules)
        run = next((run for run in runs if run.accepts(project, name, place)), None)
        if run is None:
            run = _Run(project)
            runs.append(run)
        run.imported[name] = place
        run.arguments.append(_argument("::".join((path, *names))))
        run.length += len(run.arguments[-1]) + len(" \\\n    ")
    return [run.command() for run in runs]


def _node_ids(tests: Sequence[Target], collection: Collection) -> list[tuple[str, tuple[str, ...]]]:
    """In the order given. A file that is run whole takes the place of its single tests."""
    wanted = []
    for test in tests:
        for found in collection.runs_of(test):
            is_whole = not test.symbol and found.path == test.path
            wanted.append((found.path, () if is_whole else found.names))
    whole = {path for path, names in wanted if not names}
    return list(dict.fromkeys((path, () if path in whole else names) for path, names in wanted))


def _top_level(path: str, modules: Modules) -> tuple[str, str]:
    """The name that pytest imports a file or its outermost package by, and where that lies."""
    place = path.removesuffix(".py")
    for folder in ancestors(path):
        if not folder or join(folder, "__init__.py") not in modules.names:
            break
        place = folder
    return name_of(place), place


def _argument(node_id: str) -> str:
    # pytest reads a leading `-` as an option, and a leading `@` as a file of options.
    if node_id.startswith(("-", "@")):
        node_id = "./" + node_id
    return shlex.quote(node_id)
