"""Which of Java's methods and files are tests."""

from __future__ import annotations

import re

from ...model.facts import Facts, Symbol
from ...model.kinds import FileKind, SymbolKind
from ...model.links import Links
from ...paths import name_of, parent

_TEST_ANNOTATION = re.compile(
    r"(?:\w+\.)*(?:Test|ParameterizedTest|RepeatedTest|TestFactory|TestTemplate|Theory)\b(?!\.)"
)
_FIXTURE_ANNOTATION = re.compile(r"(?:\w+\.)*(?:Before|After)(?:Each|All|Class|Method)?")
SOURCE_SET = re.compile(r"(?:^|/)src/(\w+)/java(?:/|$)")
_TEST_SOURCE_SET = re.compile(r"it|test\w*|\w+Tests?")
_ROOT_FOLDERS = {
    FileKind.TEST: re.compile(r"(?:java|unit)?tests?|testing|testsuite|testdata"),
    FileKind.EXAMPLE: re.compile(r"(?:example|sample|demo|tutorial|benchmark)s?|bench|jmh"),
    FileKind.DOCS: re.compile(r"docs?|documentation"),
    FileKind.BUILD: re.compile(r"buildSrc|\.mvn|\.github|\.?ci"),
}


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
        is_in_marked_class = is_marked_test(holder) and not method.decorators and _is_public(facts, method)
        if (
            is_marked_test(method)
            or is_in_marked_class
            or (is_named_test and inherits_tests and not method.decorators)
        ):
            found.append(method.name)
    return tuple(dict.fromkeys(found))


def _is_public(facts: Facts, method: Symbol) -> bool:
    return "public " in facts.text[facts.text.rfind("\n", 0, method.offset) + 1 : method.offset]


def inherits_tests(path: str, links: Links) -> bool:
    """Whether a class is named as a test and has a base in the tree. Its file is run whole."""
    name = name_of(path).removesuffix(".java")
    is_named_test = name.endswith(("Test", "Tests", "IT")) and not name.startswith(("Abstract", "Base"))
    return is_named_test and name in links.ancestors


def is_marked_test(symbol: Symbol) -> bool:
    """Whether a method has the annotation of a test."""
    return any(map(_TEST_ANNOTATION.match, symbol.decorators))


def is_fixture(method: Symbol) -> bool:
    """Whether a method has an annotation that makes the runner call it around tests."""
    return any(map(_FIXTURE_ANNOTATION.fullmatch, method.decorators))


def kind_by_source_root(path: str, package: str, facts: Facts, *, has_tests: bool) -> FileKind | None:
    """What a file is for, by the folders above its package. A package's own name says nothing."""
    if facts.machine_made:
        return None
    source_set = SOURCE_SET.search(path)
    if has_tests or (source_set and _TEST_SOURCE_SET.fullmatch(source_set[1])):
        return FileKind.TEST
    root = f"/{parent(path)}".removesuffix("/" + package.replace(".", "/"))
    for folder in root.split("/"):
        for kind, names in _ROOT_FOLDERS.items():
            if names.fullmatch(folder):
                return kind
    return FileKind.LIBRARY
