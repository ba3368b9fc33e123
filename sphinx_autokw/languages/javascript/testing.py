"""JavaScript's tests: which files are tests, and how the project's own runner runs them."""

from __future__ import annotations

import re
import shlex
from collections import defaultdict
from collections.abc import Mapping, Sequence

from ...model.facts import Facts
from ...model.links import Target
from ...paths import relative
from .library import TEST, TITLE_SEPARATOR
from .manifests import Manifests, strings, table

#: By the word that names it in a script or among the dependencies: its command, and its option for titles.
_RUNNERS = {
    "vitest": ("npx vitest run", "-t"),
    "jest": ("npx jest --runTestsByPath", "-t"),
    "mocha": ("npx mocha", "-g"),
    "playwright": ("npx playwright test", "-g"),
    "ava": ("npx ava", ""),
    "jasmine": ("npx jasmine", "--filter"),
    "node": ("node --test", "--test-name-pattern"),
    "bun": ("bun test", "-t"),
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
    r"\b(vitest|jest|mocha|ava|jasmine|bun(?= test)|node(?= [^&|;]*--test\b))(?![\w/-])([^&|;]*)"
)
#: The options of a script without which its tests would not load.
_LOADING = re.compile(
    r"(?<!\S)(?:(?:--config|-c|--require|-r|--import|--loader|--ui)[ =][\w@./-]+|--experimental-[\w-]+)"
)
_COMPUTED_TITLE = re.compile(r"[%$\\]")
_SPECIAL = re.compile(r"[.*+?^${}()|[\]/]")


def tests_in(facts: Facts) -> tuple[str, ...]:
    return tuple(dict.fromkeys(symbol.name for symbol in facts.symbols if symbol.label == TEST))


def commands_for(tests: Sequence[Target], files: Mapping[str, Facts], manifests: Manifests) -> list[str]:
    """One command for each package and runner. A test whose runner nothing names has none."""
    groups: dict[tuple[str, str, str], list[Target]] = defaultdict(list)
    for test in tests:
        found = _runner(test.path, files[test.path], manifests)
        if found:
            groups[found].append(test)
    commands = []
    for (folder, runner, options), selected in groups.items():
        program, title_option = _RUNNERS[runner]
        words = [*program.split(), *options.split()]
        titles = [each.symbol.rpartition(TITLE_SEPARATOR)[2] for each in selected]
        if title_option and all(titles) and not any(map(_COMPUTED_TITLE.search, titles)):
            words += [
                title_option,
                "|".join(dict.fromkeys(_SPECIAL.sub(r"\\\g<0>", each) for each in titles)),
            ]
        command = shlex.join([*words, *dict.fromkeys(relative(each.path, folder) for each in selected)])
        commands.append(f"(cd {shlex.quote(folder)} && {command})" if folder else command)
    return commands


def _runner(path: str, facts: Facts, manifests: Manifests) -> tuple[str, str, str] | None:
    """The folder to run a file in, its runner, and the options that the project gives that."""
    imported = next((_BY_IMPORT[each.name] for each in facts.imports if each.name in _BY_IMPORT), None)
    folders = list(manifests.packages_around(path))
    for folder in folders:
        manifest = manifests.package(folder)
        scripts = table(manifest, "scripts")
        names = sorted((name for name in scripts if name.startswith("test")), key=len)
        for script in strings([scripts[name] for name in names]):
            for runner, rest in _COMMAND.findall(script):
                if imported in (None, runner):
                    return folder, runner, " ".join(_LOADING.findall(rest))
        for runner in ("vitest", "jest", "mocha", "ava", "jasmine"):
            if runner in table(manifest, "devDependencies") and imported in (None, runner):
                return folder, runner, ""
    if imported:
        return next(iter(folders), ""), imported, ""
    return None
