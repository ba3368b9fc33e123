"""The Maven and Gradle commands that run Java's tests."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from ...model.commands import Command
from ...model.facts import Facts
from ...model.kinds import SymbolKind
from ...model.links import Target
from ...paths import ancestors, join, name_of, relative
from .testing import SOURCE_SET

_GRADLE_BUILDS = ("build.gradle", "build.gradle.kts")
_BUILD_FILES = ("pom.xml", *_GRADLE_BUILDS, "settings.gradle", "settings.gradle.kts")
_ANDROID = re.compile(r"^\s*android\s*\{|com\.android\.(?:application|library)['\"](?!.*apply)", re.MULTILINE)
_FIRST_FLAVOR = re.compile(r"productFlavors\s*\{\s*(?://.*\s*)*(?:(?:create|register)\(\s*['\"])?(\w+)")
_BUILD_TYPES = ("Debug", "Release")


class _Selected(NamedTuple):
    """A class as the virtual machine names it, and one of its methods if not all are meant."""

    holder: str
    method: str


def commands_for(
    tests: Sequence[Target],
    files: Mapping[str, Facts],
    package_of: Callable[[str], str],
    subclasses: Callable[[Target], Iterable[Target]],
) -> list[Command]:
    """One command for each module and source set. Tests outside any build have none."""
    groups: dict[tuple[str, str], dict[_Selected, None]] = defaultdict(dict)
    for test in tests:
        for holder, method in _runs(test, files, subclasses):
            module = _nearest_folder(holder.path, files, _BUILD_FILES)
            if module is not None:
                in_set = SOURCE_SET.search(holder.path)
                qualified = f"{package_of(holder.path)}.{holder.symbol.replace('.', '$')}".lstrip(".")
                groups[module, in_set[1] if in_set else "test"][_Selected(qualified, method)] = None
    commands = []
    for (module, source_set), selected in groups.items():
        if join(module, "pom.xml") in files:
            commands.append(_maven(module, selected, files))
        else:
            commands.append(_gradle(module, source_set, selected, files))
    return commands


def suite_commands(test_files: Collection[str], files: Mapping[str, Facts]) -> list[Command]:
    """One command for each outermost build."""
    commands: dict[Command, None] = {}
    for module in dict.fromkeys(_nearest_folder(path, files, _BUILD_FILES) for path in test_files):
        if module is None:
            continue
        if join(module, "pom.xml") in files:
            words = _mvn(_outermost_project(module, files), files)
        else:
            top = _nearest_folder(join(module, "build"), files, ("settings.gradle", "settings.gradle.kts"))
            words = _gradle_in(module if top is None else top, files)
        commands[Command((*words, "test"))] = None
    return list(commands)


def _runs(
    test: Target, files: Mapping[str, Facts], subclasses: Callable[[Target], Iterable[Target]]
) -> Iterator[tuple[Target, str]]:
    """Each class that runs a test, with its method. One of an abstract class runs only in subclasses."""
    symbols = files[test.path].symbols
    holder, method = test.symbol or name_of(test.path).removesuffix(".java"), ""
    if any(each.name == test.symbol and each.kind is SymbolKind.METHOD for each in symbols):
        holder, _, method = test.symbol.rpartition(".")
    own = Target(test.path, holder)
    for runner in (own, *subclasses(own)):
        facts = files[runner.path]
        if _is_abstract(runner.symbol, facts):
            continue
        if not method and any("Nested" in symbol.decorators for symbol in facts.symbols):
            runner = Target(runner.path, runner.symbol + "*")
        yield runner, method


def _is_abstract(name: str, facts: Facts) -> bool:
    short_name = re.escape(name.rpartition(".")[2])
    return bool(
        re.search(rf"\b(?:abstract\s+(?:\w+\s+)*?class|interface)\s+{short_name}\b\s*[{{<ei]", facts.text)
    )


def _nearest_folder(path: str, files: Mapping[str, Facts], names: Iterable[str]) -> str | None:
    return next((each for each in ancestors(path) if any(join(each, name) in files for name in names)), None)


def _program(module: str, files: Mapping[str, Facts], wrapper: str, installed: str) -> str:
    folder = _nearest_folder(join(module, wrapper), files, [wrapper])
    if folder is None:
        return installed
    return "./" + join(folder, wrapper)


def _outermost_project(module: str, files: Mapping[str, Facts]) -> str:
    """A module may need its siblings, so it is built from the outermost project that lists it."""
    top = module
    for folder in ancestors(module):
        pom = files.get(join(folder, "pom.xml"))
        if pom and re.search(rf"<module>\s*(?:\./)?{re.escape(relative(top, folder))}/?\s*<", pom.text):
            top = folder
    return top


def _mvn(project: str, files: Mapping[str, Facts]) -> list[str]:
    program = _program(project, files, "mvnw", "mvn")
    return [program, "-f", join(project, "pom.xml")] if project else [program]


def _maven(module: str, selected: Iterable[_Selected], files: Mapping[str, Facts]) -> Command:
    top = _outermost_project(module, files)
    words = _mvn(top, files)
    if top != module:
        words += ["-pl", relative(module, top), "-am", "-Dsurefire.failIfNoSpecifiedTests=false"]
    return Command((*words, "test", "-Dtest=" + _with_hashes(selected)))


def _with_hashes(selected: Iterable[_Selected]) -> str:
    return ",".join(f"{holder}#{method}".rstrip("#") for holder, method in selected)


def _gradle_in(module: str, files: Mapping[str, Facts]) -> list[str]:
    program = _program(module, files, "gradlew", "gradle")
    return [program, "-p", module] if module else [program]


def _gradle(
    module: str, source_set: str, selected: Iterable[_Selected], files: Mapping[str, Facts]
) -> Command:
    words = _gradle_in(module, files)
    build = "".join(files[path].text for name in _GRADLE_BUILDS if (path := join(module, name)) in files)
    if not _ANDROID.search(build) and join(module, "src/main/AndroidManifest.xml") not in files:
        words.append(source_set if source_set.endswith("Test") else "test")
    elif source_set.startswith("androidTest"):
        # Tests on a device are chosen by their runner, and their task has no `--tests`.
        task = f"connected{_variant(source_set.removeprefix('androidTest'), build)}AndroidTest"
        chosen = "-Pandroid.testInstrumentationRunnerArguments.class=" + _with_hashes(selected)
        return Command((*words, task, chosen))
    else:
        words.append(f"test{_variant(source_set.partition('test')[2], build)}UnitTest")
    for holder, method in selected:
        words += ["--tests", f"{holder}.{method}".rstrip(".")]
    return Command(tuple(words))


def _variant(named: str, build: str) -> str:
    """An Android flavor and build type. What the source set does not name is the first flavor, and debug."""
    flavor = _FIRST_FLAVOR.search(build)
    if flavor and named in ("", *_BUILD_TYPES):
        named = flavor[1][0].upper() + flavor[1][1:] + named
    return named if named.endswith(_BUILD_TYPES) else named + "Debug"
