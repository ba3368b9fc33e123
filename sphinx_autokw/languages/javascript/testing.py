"""Which of JavaScript's blocks and files are tests."""

import re

from ...model.facts import Facts
from .library import TEST

_TEST_FILE = re.compile(r"[.-](?:test|spec|cy)\.[cm]?[jt]sx?$")
_IS_ONLY_NAMED_SO = re.compile(r"(?:^|/)(?:bench\w*|scripts|bin)/(?:.*/)?[^/]*-test\.\w+$").search


def tests_in(path: str, facts: Facts) -> tuple[str, ...]:
    """A test file without blocks, such as one that hands its cases to a helper, is one test."""
    blocks = tuple(dict.fromkeys(symbol.name for symbol in facts.symbols if symbol.label == TEST))
    if not blocks and facts.imports and _TEST_FILE.search(path) and not _IS_ONLY_NAMED_SO(path):
        return ("",)
    return blocks
