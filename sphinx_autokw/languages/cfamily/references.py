"""The names that code uses and does not declare for itself.

An expression is `FORM SCOPE NAME`, where `SCOPE` is the enclosing class or namespace and `NAME` is as
written, without template arguments. The forms are in `index.cfamily_names`.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from .names import MEMBER, TAG, USE, USING, USING_NAMESPACE
from .vocabulary import (
    ACCESS,
    CLASS_KEYS,
    RESERVED,
    STANDARD_TYPES,
    STATEMENT_WORDS,
    is_name,
    may_be_macro,
    word_set,
)
from .words import Words

_AFTER_DECLARED = word_set("= ; , ) : ( { [ > >>")
_DECORATIONS = word_set("* & && ... const volatile __restrict __restrict__ restrict")
_NO_TYPES = STATEMENT_WORDS | ACCESS | {"virtual", "namespace"}
_LONGEST_LIST = 300


class Region(NamedTuple):
    """A declaration with its body, in which the same names are local throughout."""

    first: int
    #: Where its head ends.
    body: int
    stop: int
    scope: str
    hidden: frozenset[str]
    #: False for a macro's call and for what could not be read.
    understood: bool


def references(code: Words, region: Region, defined_at: set[int]) -> Iterator[tuple[str, int, int]]:
    """(expression, offset, length) for each use."""
    words, starts = code.words, code.starts
    names = _names(code, range(region.first, region.stop))
    local = {words[at] for at in names if starts[at] not in defined_at and _is_declared(code, at)}
    local |= region.hidden | _listed(code, names, local)
    form = USE
    if (
        region.stop == region.body + 1
        and not region.understood
        and "using" in words[region.first : region.stop]
    ):
        form = USING_NAMESPACE if "namespace" in words[region.first : region.stop] else USING
        local.clear()
    for at in names:
        word, before = words[at], words[at - 1]
        if before in (".", "->") and not _is_result_type(code, at, region):
            if words[at - 2] == "this":
                yield f"{MEMBER} {region.scope} {word}", starts[at], len(word)
            continue
        if before == "::":
            if words[at - 2] in (">", ">>", ")") or (is_name(words[at - 2]) and not code.spaced(at - 1)):
                continue
        elif (
            word in local
            or word in STANDARD_TYPES
            or before == "template"
            or before == words[at - 2] == "["
            or (at < region.body and _is_bare_argument(code, at, region.understood))
        ):
            continue
        name = f"::{word}" if before == "::" else word
        while words[at + 1] == "::" and is_name(words[at + 2]) and not code.spaced(at + 1):
            # A qualifier in lower case is a namespace nearly always, and those have no one definition.
            if not words[at].islower():
                yield f"{USE} {region.scope} {name}", starts[at], len(words[at])
            at += 2
            name += f"::{words[at]}"
        if starts[at] not in defined_at and (form != USE or not name.startswith(("std::", "::std::"))):
            written = TAG if before in CLASS_KEYS else form if words[at + 1] == ";" else USE
            yield f"{written} {region.scope} {name}", starts[at], len(words[at])


def declared_in(code: Words, stretch: range) -> frozenset[str]:
    """The parameters or variables that some words declare."""
    return frozenset(code.words[at] for at in _names(code, stretch) if _is_declared(code, at))


def _names(code: Words, stretch: range) -> list[int]:
    words = enumerate(code.words[stretch.start : stretch.stop], stretch.start)
    return [at for at, word in words if word.isidentifier() and word not in RESERVED]


def _is_declared(code: Words, at: int) -> bool:
    """Whether a name follows a type. In doubt it does: that loses a link, where the opposite misleads."""
    words = code.words
    following = words[at + 1]
    if following not in _AFTER_DECLARED and not (may_be_macro(following) and is_name(words[at - 1])):
        return False
    before = at - 1
    while words[before] in _DECORATIONS:
        before -= 1
    word = words[before]
    decorated = before < at - 1
    if word == "namespace":
        return following == "="
    if word in CLASS_KEYS:
        return following != ")"
    if word == "::":
        return following == ";" and "using" in words[max(at - 7, 0) : at]
    if word in (",", "["):
        return following == "=" or (following == ";" and word == ",")
    if word == "(":
        return decorated and following == ")" and words[at + 2] in ("(", "[")
    if word == ")":
        return not decorated and following == "=" and not may_be_macro(words[at])
    if decorated or word in (">", ">>"):
        # `a && check(b)` and `n > LIMIT` are expressions, not declarations.
        operator = at - 1 if decorated else before
        is_infix = code.is_infix(operator) and words[operator] != "const"
        if is_infix and following != "=" and (following == "(" or words[at].isupper()):
            return False
    return word in (">", ">>") or (word.isidentifier() and word not in _NO_TYPES)


def _listed(code: Words, names: list[int], local: set[str]) -> set[str]:
    """The later names of `int a, b, c;` and all those of `auto [a, b]`."""
    words = code.words
    found: set[str] = set()
    reached = 0
    for at in names:
        if words[at - 1] == "[" and "auto" in (words[at - 2], words[at - 3]):
            found.update(words[at : code.closer[at - 1]])
        elif (
            at > reached
            and words[at + 1] in (",", "=", "[")
            and words[at] in local
            and _is_declared(code, at)
        ):
            listed = []
            stop = min(at + _LONGEST_LIST, code.count)
            while at < stop and words[at] not in (";", ")", "}"):
                if words[at] == ",":
                    listed.append(words[at + 2] if words[at + 1] in _DECORATIONS else words[at + 1])
                at = code.step(at)
            if words[at] == ";":
                found.update(listed)
            elif words[at] == ")" and listed:
                reached = at
    return found


def _is_result_type(code: Words, at: int, region: Region) -> bool:
    """Tell `auto f() -> Result` from `f()->member`."""
    return code.words[at - 1] == "->" and at < region.body and code.is_infix(at - 1)


def _is_bare_argument(code: Words, at: int, understood: bool) -> bool:
    """A macro may declare, quote or paste such an argument instead of using it."""
    words = code.words
    if understood and not (words[at - 1] == "(" and may_be_macro(words[at - 2])):
        return False
    return words[at - 1] in ("(", ",") and words[at + 1] in (",", ")") and not words[at][0].isupper()
