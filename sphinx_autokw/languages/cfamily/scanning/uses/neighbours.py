"""What the words on either side say about a word."""

from __future__ import annotations

from ...spelling import last_name
from ...vocabulary import (
    is_name,
    may_be_macro,
    word_set,
)
from ..regions import Region, RegionKind
from ..words import CodeWords

_BEFORE_DECLARATION = word_set("; { } ( , : ) ] else")
_AFTER_TYPE_NAME = word_set(":: < * & && ... const")


def is_global(code: CodeWords, colons: int) -> bool:
    """Whether a `::` starts a name, as in `::name`, and does not continue one, as in `a::name`."""
    before = code.words[colons - 1]
    if before in (">", ">>", ")") or is_name(before):
        return code.spaced(colons) and not code.spaced(colons + 1)
    return True


def may_open_declaration(code: CodeWords, region: Region, at: int) -> bool:
    """A quick test of whether a declaration can start at a position."""
    words = code.words
    if words[at - 1] not in _BEFORE_DECLARATION and at != region.first:
        return False
    following = words[at + 1]
    if following == "(":
        return words[at + 2] in ("*", "&")
    is_parameter = following in (",", ")") and at < region.body
    return following in _AFTER_TYPE_NAME or following.isidentifier() or is_parameter


def names_nothing(code: CodeWords, region: Region, at: int) -> bool:
    """Whether it is a label, an attribute, or something that a macro may declare, quote or paste."""
    words = code.words
    before, following = words[at - 1], words[at + 1]
    if before in ("goto", "template") or before == words[at - 2] == "[":
        return True
    if following == ":" and before in (";", "{", "}") and at > region.body:
        return True
    if at >= region.body or before not in ("(", ",") or following not in (",", ")"):
        return False
    if region.kind is RegionKind.TEST:
        return last_name(region.scope) != words[at]
    is_macro_argument = region.kind is RegionKind.UNREAD or (before == "(" and may_be_macro(words[at - 2]))
    return is_macro_argument and not words[at][0].isupper()


def opens_expression(code: CodeWords, bracket: int) -> bool:
    """Whether a bracket groups an expression, as in `(*item).size`, and is not that of a call."""
    words, before = code.words, code.words[bracket - 1]
    if words[bracket] != "(" or words[code.closer[bracket] + 1] not in (".", "->", "["):
        return False
    if before == ")":
        return code.spaced(bracket)
    return before not in ("]", ">", ">>") and not is_name(before)
