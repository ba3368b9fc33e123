"""JavaScript's tests: which files are tests, and how the project's own runner runs them."""

from __future__ import annotations

import re
import shlex
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ...model.facts import Facts
from ...model.links import Target
from ...paths import relative
from .library import SUITE, TEST
from .manifests import Manifests, strings, table

#: By the word that names it in a script or among the dependencies: its command, and its option for titles.
_RUNNERS = {
    "vitest": ("npx vitest run", "--testNamePattern"),
    "jest": ("npx jest --runTestsByPath", "--testNamePattern"),
    "mocha": ("npx mocha", "--grep"),
    "playwright": ("npx playwright test", "--grep"),
    "ava": ("npx ava", ""),
    "jasmine": ("npx jasmine", "--filter"),
    "node": ("node --test", "--test-name-pattern"),
    "bun": ("bun test", "--test-name-pattern"),
    "tap": ("npx tap", ""),
    "react-scripts": ("npx react-scripts test --watchAll=false --runTestsByPath", "--testNamePattern"),
}
_BY_IMPORT = {
    "vitest": "vitest",
    "@jest/globals": "jest",
    "@playwright/test": "playwright",
    "ava": "ava",
    "node:test": "node",
    "bun:test": "bun",
}
_COMMAND = re.compile(
    r"\b(vitest|jest|mocha|ava|jasmine|tap|(?:bun|react-scripts)(?= test)|node(?= .*--test\b))(?![\w/-])"
)
#: The options of a script without which its tests would not load.
_LOADING = re.compile(
    r"(?<!\S)(?:(?:--config|-c|--require|-r|--import|--loader|--ui)[ =](?!-)[\w@./-]+|--experimental-[\w-]+)"
)
_VARIABLE = re.compile(r"(?<!\S)[A-Z_]+=[\w@./=-]+(?!\S)")
_MODULES_FLAG = "--experimental-vm-modules"
_COMPUTED_TITLE = re.compile(r"[%$\\]")
_SPECIAL = re.compile(r"[.*+?^${}()|[\]/]")


def tests_in(facts: Facts) -> tuple[str, ...]:
    return tuple(dict.fromkeys(symbol.name for symbol in facts.symbols if symbol.label == TEST))


@dataclass(frozen=True)
class _Setup:
    """How a project runs a test file."""

    folder: str
    #: A key of `_RUNNERS`. Without one, only the package's own test script is known.
    runner: str = ""
    options: str = ""
    environment: str = ""


def commands_for(tests: Sequence[Target], files: Mapping[str, Facts], manifests: Manifests) -> list[str]:
    """One command for each package and runner. A test has none if nothing says how to run it."""
    groups: dict[_Setup, list[Target]] = defaultdict(list)
    for test in tests:
        setup = _setup_of(test.path, files[test.path], manifests)
        if setup:
            groups[setup].append(test)
    commands = []
    for setup, selected in groups.items():
        command = _command(setup, selected, [_title(each, files[each.path]) for each in selected])
        if setup.folder:
            command = f"(cd {shlex.quote(setup.folder)} && {command})"
        commands.append(command)
    return commands


def _title(test: Target, facts: Facts) -> str:
    blocks = (each for each in facts.symbols if each.label in (SUITE, TEST))
    return next((each.short_name for each in blocks if each.name == test.symbol), "")


def _command(setup: _Setup, tests: Sequence[Target], titles: Sequence[str]) -> str:
    if not setup.runner:
        return "npm test"
    program, title_option = _RUNNERS[setup.runner]
    words = [*program.split(), *setup.options.split()]
    if title_option and all(titles) and not any(map(_COMPUTED_TITLE.search, titles)):
        pattern = "|".join(dict.fromkeys(_SPECIAL.sub(r"\\\g<0>", each) for each in titles))
        words.append(f"{title_option}={pattern}")
    words.extend(dict.fromkeys(relative(each.path, setup.folder) for each in tests))
    return f"{setup.environment} {shlex.join(words)}".lstrip()


def _setup_of(path: str, facts: Facts, manifests: Manifests) -> _Setup | None:
    imported = next((_BY_IMPORT[each.name] for each in facts.imports if each.name in _BY_IMPORT), None)
    folders = list(manifests.packages_around(path))
    for folder in folders:
        for setup in _setups_in(folder, manifests.package(folder)):
            if imported in (None, setup.runner):
                return setup
    if imported:
        return _Setup(next(iter(folders), ""), imported)
    for folder in folders:
        for script in strings(table(manifests.package(folder), "scripts").get("test")):
            if "no test specified" not in script:
                return _Setup(folder)
    return None


def _setups_in(folder: str, manifest: Mapping[str, Any]) -> Iterator[_Setup]:
    """The runners that a package's scripts call, then those that it only depends on."""
    scripts = table(manifest, "scripts")
    names = sorted((name for name in scripts if name.startswith(("test", "unit"))), key=len)
    for script in strings([scripts[name] for name in names]):
        for step in re.split(r"[&|;]", script):
            found = _COMMAND.search(step)
            if found:
                options = " ".join(_LOADING.findall(step, found.end()))
                environment = _VARIABLE.findall(step, 0, found.start())
                if _MODULES_FLAG in step[: found.start()] and _MODULES_FLAG not in " ".join(environment):
                    environment.append(f"NODE_OPTIONS={_MODULES_FLAG}")
                yield _Setup(folder, found[1], options, " ".join(environment))
    for runner in ("vitest", "jest", "mocha", "ava", "jasmine"):
        if runner in table(manifest, "devDependencies"):
            yield _Setup(folder, runner)
