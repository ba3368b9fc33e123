"""The command that runs some tests, where CMake tells CTest of each test by its name."""

from __future__ import annotations

import re
import shlex
from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath

from ....model.facts import Facts
from ....model.links import Target
from ..records import CFamilyLabel

_REGISTERS_NAMES = re.compile(r"^[ \t]*(?:\w+_discover_tests|gtest_add_tests) *\(", re.MULTILINE)
_SPECIAL = re.compile(r"[][()^$.*+?|\\]")


def ctest_commands(files: Mapping[str, Facts], tests: Sequence[Target]) -> list[str]:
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
    return [f"ctest --test-dir build -R {shlex.quote(pattern)}"]


def _is_meant(test: Target, name: str, label: str) -> bool:
    return label == CFamilyLabel.TEST and test.symbol in ("", name)


def _is_registered(files: Mapping[str, Facts], path: str) -> bool:
    lists = (files.get(str(folder / "CMakeLists.txt")) for folder in PurePosixPath(path).parents)
    return any(_REGISTERS_NAMES.search(facts.text) for facts in lists if facts)
