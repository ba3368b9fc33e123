"""The tests that a run may pass over."""

import re

from ..model.facts import Symbol
from ..store.results import stored
from .files import LinkedFiles

_SKIPS = (
    r"(?:t\.Skip(?:f|Now)?|self\.skipTest|(?:\w+ = )?pytest\.(?:importor)?skip"
    r"|this\.skip|GTEST_SKIP)\(|raise [\w.]*SkipTest\b"
)
_HAS_A_SKIP = re.compile(rf"{_SKIPS}|[.:]skip\(|\bx(?:it|test|describe)\(").search
_IS_A_SKIP = re.compile(_SKIPS).match
_IS_SWITCHED_OFF = re.compile(r"\s*(?:\w+\.skip|x(?:it|test|describe))\(").match
_SKIPS_ITS_TEST = re.compile(r"skip|^(?:Disabled|Ignore|ignore)\b|\benabled ?= ?false").search


@stored
def skipped_in(files: LinkedFiles, path: str) -> list[str]:
    """The tests, classes and suites that a decorator may skip, or that skip themselves under no condition."""
    facts = files.facts[path]
    lines = facts.text.split("\n") if _HAS_A_SKIP(facts.text) else []
    return [
        each.name
        for each in facts.symbols
        if any(map(_SKIPS_ITS_TEST, each.decorators)) or (lines and _skips_itself(each, lines))
    ]


def _skips_itself(test: Symbol, lines: list[str]) -> bool:
    body = [line for line in lines[test.line : test.end_line] if line.strip()]
    indent = len(body[0]) - len(body[0].lstrip()) if body else 0
    is_marked = "doctest::skip()" in "".join(lines[test.line - 1 : test.line + 1])
    return (
        is_marked
        or bool(_IS_SWITCHED_OFF(lines[test.line - 1]))
        or any(_IS_A_SKIP(line, indent) for line in body)
    )
