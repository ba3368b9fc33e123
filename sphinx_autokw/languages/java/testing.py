"""Java's tests: which they are, and how Maven or Gradle runs them."""

from __future__ import annotations

import re
import shlex
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence

from ...model.facts import Facts, Symbol
from ...model.kinds import FileKind, SymbolKind
from ...model.links import Target
from ...paths import ancestors, join, name_of, parent, relative

_TEST_ANNOTATION = re.compile(
    r"(?:\w+\.)*(?:Test|ParameterizedTest|RepeatedTest|TestFactory|TestTemplate|Theory)\b(?!\.)"
)
_FIXTURE_ANNOTATION = re.compile(r"(?:\w+\.)*(?:Before|After)(?:Each|All|Class|Method)?")
_SOURCE_SET = re.compile(r"(?:^|/)src/(\w+)/java(?:/|$)")
_TEST_SOURCE_SET = re.compile(r"it|test\w*|\w+Tests?")
_ROOT_FOLDERS = {
    FileKind.TEST: re.compile(r"(?:java|unit)?tests?|testing|testsuite|testdata"),
    FileKind.EXAMPLE: re.compile(r"(?:example|sample|demo|tutorial|benchmark)s?|bench|jmh"),
    FileKind.DOCS: re.compile(r"docs?|documentation"),
    FileKind.BUILD: re.compile(r"buildSrc|\.mvn|\.github|\.?ci"),
}
_GRADLE_FILES = ("build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts")


def tests_in(facts: Facts) -> tuple[str, ...]:
    """The methods that JUnit or TestNG runs."""
    by_name = {symbol.name: symbol for symbol in facts.symbols}
    is_junit3 = any(each.name.startswith("junit.framework") for each in facts.imports)
    found = []
    for method in facts.symbols:
        holder = by_name.get(method.parent)
        if method.kind is not SymbolKind.METHOD or method.label or method.private or not holder:
            continue
        is_named_test = method.short_name.startswith("test") and method.signature == "() -> void"
        inherits_tests = bool(holder.bases) and (is_junit3 or holder.short_name.endswith("Test"))
        # TestNG lets a class's annotation stand for those of its methods.
        is_in_marked_class = is_marked_test(holder) and not method.decorators
        if (
            is_marked_test(method)
            or is_in_marked_class
            or (is_named_test and inherits_tests and not method.decorators)
        ):
            found.append(method.name)
    return tuple(dict.fromkeys(found))


def is_marked_test(symbol: Symbol) -> bool:
    return any(map(_TEST_ANNOTATION.match, symbol.decorators))


def is_fixture(method: Symbol) -> bool:
    return any(map(_FIXTURE_ANNOTATION.fullmatch, method.decorators))


def kind_by_source_root(path: str, package: str, facts: Facts, *, has_tests: bool) -> FileKind | None:
    """What a file is for, by the folders above its package. A package's own name says nothing."""
    if facts.machine_made:
        return None
    source_set = _SOURCE_SET.search(path)
    if has_tests or (source_set and _TEST_SOURCE_SET.fullmatch(source_set[1])):
        return FileKind.TEST
    root = f"/{parent(path)}".removesuffix("/" + package.replace(".", "/"))
    for folder in root.split("/"):
        for kind, names in _ROOT_FOLDERS.items():
            if names.fullmatch(folder):
                return kind
    return FileKind.LIBRARY


def commands_for(
    tests: Sequence[Target], files: Mapping[str, Facts], package_of: Callable[[str], str]
) -> list[str]:
    """One command for each module and source set. Tests outside any build have none."""
    groups: dict[tuple[str, str], list[tuple[str, str]]] = defaultdict(list)
    for test in tests:
        module = _nearest_folder(test.path, files, ("pom.xml", *_GRADLE_FILES))
        if module is not None:
            in_set = _SOURCE_SET.search(test.path)
            holder, method = _class_and_method(test, files[test.path])
            qualified = f"{package_of(test.path)}.{holder}".lstrip(".")
            groups[module, in_set[1] if in_set else "test"].append((qualified, method))
    commands = []
    for (module, source_set), selected in groups.items():
        if join(module, "pom.xml") in files:
            commands.append(_maven(module, selected, files))
        else:
            commands.append(_gradle(module, source_set, selected, files))
    return list(map(shlex.join, commands))


def _class_and_method(test: Target, facts: Facts) -> tuple[str, str]:
    """The class as the virtual machine names it, and the method if one is meant."""
    if not test.symbol:
        stem = name_of(test.path).removesuffix(".java")
        has_nested = any("Nested" in symbol.decorators for symbol in facts.symbols)
        return f"{stem}*" if has_nested else stem, ""
    holder, method = test.symbol, ""
    if any(each.name == test.symbol and each.kind is SymbolKind.METHOD for each in facts.symbols):
        holder, _, method = test.symbol.rpartition(".")
    return holder.replace(".", "$"), method


def _nearest_folder(path: str, files: Mapping[str, Facts], names: Iterable[str]) -> str | None:
    return next((each for each in ancestors(path) if any(join(each, name) in files for name in names)), None)


def _program(module: str, files: Mapping[str, Facts], wrapper: str, installed: str) -> str:
    folder = _nearest_folder(join(module, wrapper), files, [wrapper])
    if folder is None:
        return installed
    return "./" + join(folder, wrapper)


def _maven(module: str, selected: list[tuple[str, str]], files: Mapping[str, Facts]) -> list[str]:
    # A module may need its siblings, so it is built from the outermost project that lists it.
    top = module
    for folder in ancestors(module):
        pom = files.get(join(folder, "pom.xml"))
        if pom and re.search(rf"<module>\s*(?:\./)?{re.escape(relative(top, folder))}/?\s*<", pom.text):
            top = folder
    command = [_program(module, files, "mvnw", "mvn")]
    if top:
        command += ["-f", join(top, "pom.xml")]
    if top != module:
        command += ["-pl", relative(module, top), "-am", "-Dsurefire.failIfNoSpecifiedTests=false"]
    patterns = dict.fromkeys(f"{holder}#{method}".rstrip("#") for holder, method in selected)
    return [*command, "test", "-Dtest=" + ",".join(patterns)]


def _gradle(
    module: str, source_set: str, selected: list[tuple[str, str]], files: Mapping[str, Facts]
) -> list[str]:
    command = [_program(module, files, "gradlew", "gradle")]
    if module:
        command += ["-p", module]
    command.append(source_set if source_set.endswith("Test") else "test")
    for pattern in dict.fromkeys(f"{holder}.{method}".rstrip(".") for holder, method in selected):
        command += ["--tests", pattern]
    return command
