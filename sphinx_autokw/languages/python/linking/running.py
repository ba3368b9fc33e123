"""The commands that run Python's tests, with pytest, unittest, trial or Django's runner."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from ....model.commands import Command
from ....model.links import Target
from ....paths import ancestors, join, name_of, parent, relative
from ....store.snapshot import Snapshot
from .collection import Collected, Collection
from .modules import Modules
from .pytest_settings import PytestConfiguration, PytestSettings
from .runners import Runner, Runners

#: Windows takes at most 32,767 characters in a command, and each argument needs a space and quotes.
_MAX_COMMAND, _PER_ARGUMENT = 30_000, 3
_NAME_IN_EXPRESSION = re.compile(r"\b(?!(?:not|and|or)\b)\w+")


@dataclass
class _Run:
    """One call of a runner."""

    #: By top-level name: the file or package that is imported under it.
    imported: dict[str, str] = field(default_factory=dict)
    tests: list[Collected] = field(default_factory=list)
    length: int = 0


class Running:
    """Makes as few calls as will do. Projects of their own, and files of one name, are kept apart."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._collection, self._modules = snapshot.part(Collection), snapshot.part(Modules)
        self._configuration, self._runners = snapshot.part(PytestConfiguration), snapshot.part(Runners)

    def commands(self, tests: Sequence[Target]) -> Iterator[Command]:
        """Those that run some tests, in the order given."""
        runs: dict[tuple[Runner, bool], list[_Run]] = defaultdict(list)
        for test in self._collected(tests):
            runner = self._runners.of_file(test.path, test.is_case)
            own = runs[runner, "[" in relative(test.path, runner.folder)]
            name, place = self._top_level(test.path)
            fits = (
                run for run in own if run.imported.get(name, place) == place and run.length < _MAX_COMMAND
            )
            run = next(fits, None)
            if run is None:
                own.append(run := _Run())
            run.imported[name] = place
            run.tests.append(test)
            run.length += len("::".join((test.path, *test.names))) + _PER_ARGUMENT
        for (runner, has_brackets), own in runs.items():
            for run in own:
                yield Command(
                    (*runner.words, *self._arguments(runner, run.tests, has_brackets)),
                    runner.folder,
                    runner.environment,
                )

    def suite_commands(self, test_files: Iterable[str]) -> Iterator[Command]:
        """Those that run every test that the project's own call of its runner would."""
        by_folder = {parent(path): path for path in test_files}
        runners = dict.fromkeys(
            self._runners.of_file(path, self._collection.has_test_case(path)) for path in by_folder.values()
        )
        return (Command(runner.words, runner.folder, runner.environment) for runner in runners)

    def _collected(self, tests: Sequence[Target]) -> list[Collected]:
        """A file that is run whole takes the place of its single tests."""
        wanted = []
        for test in tests:
            found = self._collection.runs_of(test)
            if not test.symbol:
                found = [each._replace(names=()) if each.path == test.path else each for each in found]
                # It has only doctests, or tests that it makes as it is loaded.
                found = found or [Collected(test.path, (), test, self._collection.has_test_case(test.path))]
            wanted += found
        whole = {test.path for test in wanted if not test.names}
        with_functions = {test.path for test in wanted if not test.is_case}
        unique = {(test.path, () if test.path in whole else test.names): test for test in wanted}
        return [
            test._replace(names=names, is_case=path not in with_functions)
            for (path, names), test in unique.items()
        ]

    def _top_level(self, path: str) -> tuple[str, str]:
        """The name that pytest imports a file or its outermost package by, and where that lies."""
        place = path.removesuffix(".py")
        for folder in ancestors(path):
            if not folder or join(folder, "__init__.py") not in self._modules.names:
                break
            place = folder
        return name_of(place), place

    def _arguments(self, runner: Runner, tests: Sequence[Collected], has_brackets: bool) -> Iterator[str]:
        if runner.runs_all:
            return
        paths = [relative(test.path, runner.folder) for test in tests]
        if runner.labels_from is not None:
            for test in tests:
                module = relative(test.path, runner.labels_from).removesuffix(".py").removesuffix("/__init__")
                yield ".".join((*module.split("/"), *test.names))
            return
        settings = self._configuration.of_file(tests[0].path)
        yield from _overrides(settings)
        if not has_brackets:
            for path, test in zip(paths, tests, strict=True):
                yield "::".join((_as_path(path), *test.names))
            return
        # pytest refuses a path with a bracket, so it gets the folder above and the names to look for.
        above = ("/".join(takewhile(lambda part: "[" not in part, path.split("/"))) or "." for path in paths)
        yield from map(_as_path, dict.fromkeys(above))
        names = (
            test.names[-1] if test.names else max(re.findall(r"\w+", name_of(test.path)), key=len)
            for test in tests
        )
        yield from ("-k", " or ".join(dict.fromkeys(names)))


def _overrides(settings: PytestSettings) -> Iterator[str]:
    """Undoes the options that would leave a named test out, or fail a few tests for their coverage."""
    for flag in ("-m", "-k"):
        for name in _NAME_IN_EXPRESSION.findall(" ".join(settings.option(flag)))[:1]:
            # An empty expression would do, but older PowerShells drop an empty argument.
            yield from (flag, f"{name} or not {name}")
    if any(word.partition("=")[0] == "--cov" for word in settings.addopts):
        yield "--no-cov"


def _as_path(path: str) -> str:
    # pytest reads a leading `-` as an option, and a leading `@` as a file of options.
    return "./" + path if path.startswith(("-", "@")) else path
