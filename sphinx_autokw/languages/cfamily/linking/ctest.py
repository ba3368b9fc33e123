"""A file's tests, and the command that runs some, where CMake tells CTest of each by its name."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath

from ....model.commands import Command
from ....model.facts import Facts
from ....model.kinds import SymbolKind
from ....model.links import Target
from ..records import CFamilyLabel

_CTEST = ("ctest", "--test-dir", "build")
_REGISTERS_NAMES = re.compile(r"^[ \t]*(?:\w+_discover_tests|gtest_add_tests) *\(", re.MULTILINE)
_SPECIAL = re.compile(r"[][()^$.*+?|\\]")
#: How Unity, greatest, cmocka and Check are told of a plain function.
_REGISTERS_FUNCTION = re.compile(r"(?:RUN_TEST\(|cmocka_unit_test\w*\(|tcase_add_test\(\w+,) *(\w+)")


def tests_in(facts: Facts) -> tuple[str, ...]:
    """Those that a macro defines, and the functions that the file itself hands to a runner."""
    registered = set(_REGISTERS_FUNCTION.findall(facts.text))
    return tuple(
        symbol.name
        for symbol in facts.symbols
        if symbol.label == CFamilyLabel.TEST
        or (symbol.name in registered and symbol.kind is SymbolKind.FUNCTION and not symbol.declaration)
    )


def ctest_commands(files: Mapping[str, Facts], tests: Sequence[Target]) -> list[Command]:
    """One command, or none unless it would run them all. The tree cannot say where it is built."""
    names = []
    for test in tests:
        own = [one.short_name for one in files[test.path].symbols if _is_meant(test, one.name, one.label)]
        if not own or not _is_registered(files, test.path):
            return []
        names += own
    if not names:
        return []
    # Unanchored, as the name of a test with parameters has more on either side.
    pattern = "|".join(_SPECIAL.sub(r"\\\g<0>", name) for name in dict.fromkeys(names))
    return [Command((*_CTEST, "-R", pattern))]


def ctest_suite(files: Mapping[str, Facts]) -> list[Command]:
    """The command that runs every test, in a project that CMake builds."""
    return [Command(_CTEST)] if "CMakeLists.txt" in files else []


def _is_meant(test: Target, name: str, label: str) -> bool:
    return label == CFamilyLabel.TEST and test.symbol in ("", name)


def _is_registered(files: Mapping[str, Facts], path: str) -> bool:
    lists = (files.get(str(folder / "CMakeLists.txt")) for folder in PurePosixPath(path).parents)
    return any(_REGISTERS_NAMES.search(facts.text) for facts in lists if facts)
