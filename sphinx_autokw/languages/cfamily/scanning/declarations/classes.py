"""Read the head of a class, struct, union or enum, which macros may surround."""

from __future__ import annotations

import re

from ...vocabulary import CLASS_KEYS, is_name, may_be_macro
from ..words import CodeWords
from .statements import Statement

_NO_CLASS_NAME = re.compile(r"__\w+__|.*(?:FINAL|PACKED|ALIGNED|_API|_EXPORT)")


def class_names(code: CodeWords, statement: Statement, heading: list[str]) -> list[int] | None:
    """The parts of a class's or enum's name, or None if the brace opens something else."""
    keys = [index for index, word in enumerate(heading) if word in CLASS_KEYS]
    if not keys:
        return None
    chains: list[list[int]] = []
    for index in range(keys[-1] + 1, len(heading)):
        word, before = heading[index], heading[index - 1]
        if word == "(" and may_be_macro(before) and chains:
            chains.pop()
        elif is_name(word):
            chains.append([*(chains.pop() if before == "::" and chains else []), statement.head[index]])
        elif word not in ("::", "final"):
            return None
    plain = [chain for chain in chains if not may_be_macro(code.words[chain[-1]])]
    chains = plain or [chain for chain in chains if not _NO_CLASS_NAME.fullmatch(code.words[chain[-1]])]
    return chains[-1] if chains else []


def holds_statements(code: CodeWords, brace: int) -> bool:
    """Whether braces hold members, as in `STRUCT(8) Name FINAL { int a; }`, and not a variable's value."""
    at = brace + 1
    while at < code.closer[brace] and code.words[at] != ";":
        at = code.after(at)
    return at < code.closer[brace]


def is_forward(heading: list[str]) -> bool:
    """Whether it is `class LIB_API Widget;`, which defines nothing."""
    keys = [index for index, word in enumerate(heading) if word in CLASS_KEYS]
    return bool(keys) and is_name(heading[-1]) and all(map(may_be_macro, heading[keys[-1] + 1 : -1]))
