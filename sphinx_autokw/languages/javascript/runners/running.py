"""Chooses the runner of each test file, and makes its command."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace

from ....model.commands import Command
from ....model.links import Target
from ....paths import ancestors, is_under, join, name_of, parent, relative
from ...files import Files
from ...syntax.linker import beside
from ..library import SUITE, TEST
from ..manifests import Manifests, strings, table
from .scripts import Invocation, invocations_in
from .settings import RunnerSettings
from .table import RUNNERS, Runner

_CYPRESS_PLACE = re.compile(r"\.cy\.\w+$|(?:^|/)cypress/")
_CYPRESS_END_TO_END = re.compile(r"e2e|(?:^|/)cypress/(?!component/)")
_CYPRESS_CALL = re.compile(r"^\s*cy\s*\.\w", re.MULTILINE)
_COMPUTED_TITLE = re.compile(r"[%$\\]")
_SPECIAL = re.compile(r"[.*+?^${}()|[\]]")
_SNAPSHOT = re.compile(r"(.*?)(?:__snapshots__/|snapshots/)?([^/]+?)(?:\.snap(?:shot)?|-snapshots/.+)")
_MANAGERS = {"pnpm-lock.yaml": "pnpm", "yarn.lock": "yarn"}
_BUILDS = re.compile(r"\b(?:build|compile|prepare|tsc(?! --noEmit))\b").search
_MOCKS = "__mocks__/"
#: Through how many files of the tree a runner's module is sought.
_MAX_REEXPORTS = 3


class Runners:
    """The runners of a tree's packages.

    `imported` gives the files that a file takes `test` or `it` from, and `needs_build` says whether it
    imports what a build writes.
    """

    def __init__(
        self,
        files: Files,
        manifests: Manifests,
        imported: Callable[[str], Iterable[str]],
        needs_build: Callable[[str], bool],
    ) -> None:
        self._files, self._manifests = files, manifests
        self._imported, self._needs_build = imported, needs_build
        self._by_folder: dict[str, dict[Invocation, RunnerSettings]] = {}

    def commands(self, tests: Sequence[Target]) -> list[Command]:
        """One command for each package and way of calling a runner. A test has none if nothing says how."""
        groups: dict[Invocation | Command, list[Target]] = defaultdict(list)
        for test in tests:
            way = self._way_to_run(test.path)
            if way:
                groups[way].append(test)
        return [way if isinstance(way, Command) else self._command(way, own) for way, own in groups.items()]

    def suite_commands(self, test_files: Collection[str]) -> list[Command]:
        """The scripts that run these files, or else the bare runners."""
        commands: dict[Command, None] = {}
        for way in filter(None, map(self._way_to_run, test_files)):
            if isinstance(way, Invocation):
                words = (*way.runner.program.split(), *way.options, *way.places)
                way = Command(words, way.folder, way.environment)
            commands[way] = None
        return list(commands)

    def loading(self, path: str, test_files: Collection[str]) -> Iterator[str]:
        """The test files whose runner loads a snapshot, a mock, a set-up file or its configuration."""
        snapshot = _SNAPSHOT.fullmatch(path) if "snap" in path else None
        if snapshot and snapshot[1] + snapshot[2] in test_files:
            yield snapshot[1] + snapshot[2]
        if _MOCKS in path:
            yield from self._mocking(path, test_files)
        spellings = (
            path,
            path.rpartition(".")[0],
            parent(path) if name_of(path).startswith("index.") else path,
        )
        for folder in self._manifests.packages_around(path):
            for invocation, settings in self._invocations(folder).items():
                if not settings.setup_files.isdisjoint(spellings):
                    yield from (test for test in test_files if self._way_to_run(test) == invocation)

    def _mocking(self, path: str, test_files: Collection[str]) -> Iterator[str]:
        """A mock of a package is used unasked, and one of a file beside it where a test asks."""
        folder, _, name = path.partition(_MOCKS)
        stem = name.rpartition(".")[0]
        is_of_file = any(
            parent(other) == folder.rstrip("/") and name_of(other) == name for other in self._files
        )
        package = next(self._manifests.packages_around(path), "")
        asks = re.compile(rf"[mM]ock\(\s*['\"](?:.*/)?{re.escape(stem)}(?:\.\w+)?['\"]").search
        for test in test_files:
            if is_under(test, package) and (
                not is_of_file or stem == "index" or asks(self._files[test].text)
            ):
                yield test

    def _invocations(self, folder: str) -> dict[Invocation, RunnerSettings]:
        def exists(word: str) -> bool:
            place = beside(folder, word)
            return place in self._files or place in self._files.folders()

        if folder not in self._by_folder:
            found = invocations_in(folder, self._manifests.package(folder), exists)
            self._by_folder[folder] = {
                each: RunnerSettings(each, self._files, self._manifests) for each in found
            }
        return self._by_folder[folder]

    def _way_to_run(self, path: str) -> Invocation | Command | None:
        """A call of the runner that takes a file, or else a whole script."""
        meant = self._runners_meant(path, _MAX_REEXPORTS)
        folders = list(self._manifests.packages_around(path))
        for folder in folders:
            verdicts = {
                invocation: settings.takes(path)
                for invocation, settings in self._invocations(folder).items()
                if invocation.runner in meant or not (meant or invocation.runner.is_end_to_end)
            }
            if verdicts:
                chosen = min(verdicts, key=lambda each: _misfit(each, verdicts[each]))
                if chosen.runner.name == "cypress" and not _CYPRESS_END_TO_END.search(path):
                    return replace(chosen, options=(*chosen.options, "--component"))
                if (
                    verdicts[chosen] is False
                    and path.endswith((".ts", ".tsx"))
                    and self._builds_first(chosen)
                ):
                    # A script that only calls the runner leaves the build to `test`.
                    own = strings(table(self._manifests.package(folder), "scripts").get(chosen.script))
                    return Command(
                        (self._manager(folder), "run", chosen.script if "&&" in "".join(own) else "test"),
                        folder,
                    )
                if self._test_script_builds(folder) and self._needs_build(path):
                    return Command((self._manager(folder), "test"), folder)
                return chosen
        if meant:
            return Invocation(next(iter(folders), ""), meant[0])
        for folder in folders:
            for script in strings(table(self._manifests.package(folder), "scripts").get("test")):
                if "no test specified" not in script:
                    return Command((self._manager(folder), "test"), folder)
        return None

    def _manager(self, folder: str) -> str:
        """A script may call its own package manager."""
        found = (
            name
            for each in ancestors(join(folder, "_"))
            for lock, name in _MANAGERS.items()
            if join(each, lock) in self._files
        )
        return next(found, "npm")

    def _test_script_builds(self, folder: str) -> bool:
        """Itself, or through a script that it calls or that runs before it."""
        scripts = table(self._manifests.package(folder), "scripts")
        own = " ".join(strings(scripts.get("test")))
        called = (each for name in ("pretest", *own.split()) for each in strings(scripts.get(name)))
        return bool(own and _BUILDS(" ".join((own, *called))))

    def _builds_first(self, invocation: Invocation) -> bool:
        """Whether a script's tests are compiled copies, which the tree does not have."""
        places = invocation.places or self._invocations(invocation.folder)[invocation].globs
        starts = [beside(invocation.folder, re.split(r"[^/]*[*{]", each)[0]) for each in places]
        return bool(starts) and not any(path.startswith(tuple(starts)) for path in self._files)

    def _runners_meant(self, path: str, depth: int) -> list[Runner]:
        """Those that a file is written for: it imports one, or takes `test` from a file that does."""
        facts = self._files[path]
        if _CYPRESS_PLACE.search(path) or _CYPRESS_CALL.search(facts.text):
            return [RUNNERS["cypress"]]
        names = {each.name for each in facts.imports}
        meant = [runner for runner in RUNNERS.values() if not names.isdisjoint(runner.modules)]
        if meant or not depth:
            return meant
        return next(filter(None, (self._runners_meant(each, depth - 1) for each in self._imported(path))), [])

    def _command(self, invocation: Invocation, tests: Sequence[Target]) -> Command:
        runner = invocation.runner
        words = [*runner.program.split(), *invocation.options]
        titles = [self._title(test) for test in tests]
        if runner.title_option and all(titles):
            words.append(f"{runner.title_option}={'|'.join(dict.fromkeys(map(_escaped, titles)))}")
        paths = list(dict.fromkeys(relative(test.path, invocation.folder) for test in tests))
        paths = [join(".", path) if path.startswith("-") or runner.name == "bun" else path for path in paths]
        if runner.takes_patterns:
            paths = [re.sub(r"[*+?^${}()|[\]]", r"\\\g<0>", path) for path in paths]
        if runner.name == "cypress":
            paths = [",".join(paths)]
        return Command(
            (*words, *runner.files_option.split(), *paths), invocation.folder, invocation.environment
        )

    def _title(self, test: Target) -> str:
        """Empty unless it is the same when the test runs. A computed one is written nowhere."""
        facts = self._files[test.path]
        for symbol in facts.symbols:
            if symbol.name == test.symbol and symbol.label in (SUITE, TEST):
                around = facts.text[symbol.offset - 1], facts.text[symbol.offset + len(symbol.short_name)]
                is_literal = around[0] == around[1] and around[0] in "'\"`"
                return (
                    symbol.short_name if is_literal and not _COMPUTED_TITLE.search(symbol.short_name) else ""
                )
        return ""


def _misfit(invocation: Invocation, takes_file: bool | None) -> int:
    """The main script has options that the bare runner lacks, even for a file that it does not name."""
    if not invocation.script:
        return 3
    if takes_file is False:
        return 2 if invocation.script == "test" else 4
    return 0 if takes_file else 1


def _escaped(text: str) -> str:
    # Mocha takes a pattern between slashes for a literal with flags.
    return _SPECIAL.sub(r"\\\g<0>", text).replace("/", "\\/")
