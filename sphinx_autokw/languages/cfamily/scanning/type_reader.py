"""Read types and qualified names from words, as the type texts of `records`."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping

from ....model.record import Record
from ..records import CONST, TEMPLATE_PARAMETER, UNKNOWN
from ..vocabulary import (
    ATTRIBUTES,
    CLASS_KEYS,
    SPECIFIERS,
    TYPE_OPERATORS,
    TYPES,
    is_name,
    may_be_macro,
    word_set,
)
from .words import CodeWords

AUTO = "auto"
DECORATIONS = word_set("* & && ... const volatile __restrict __restrict__ restrict")
_SILENT = SPECIFIERS | CLASS_KEYS
_GOES_ON = word_set("* & && :: < const")
_AFTER_PART = word_set(":: <")
_MOST_PARTS = 16
_MOST_WORDS = 16
_LONGEST_TEXT = 200
_DEEPEST = 4

#: What a name stands for if it is a template's parameter or is local: a type text. Otherwise None.
Renaming = Callable[[str], str | None]


class WrittenName(Record):
    """A name with its qualifiers and template arguments."""

    text: str
    #: For each part: its position, and how much of `text` ends with its own name.
    parts: list[tuple[int, int]]
    stop: int


def read_name(code: CodeWords, at: int, renaming: Renaming, depth: int = 0) -> WrittenName:
    """The name that begins here, at a name or at `::`."""
    words = code.words
    parts = []
    if words[at] == "::":
        at += 1
        text = "::" + words[at]
    else:
        text = renaming(words[at]) or words[at]
    while True:
        parts.append((at, len(text)))
        at += 1
        if words[at] == "<" and not code.is_infix(at) and (closed := code.after_angles(at)):
            text += f"<{','.join(_arguments(code, at, closed, renaming, depth))}>"
            at = closed
        if words[at] != "::" or (code.spaced(at) and not code.spaced(at + 1)):
            break
        following = at + 1
        if words[following] == "template":
            following += 1
        if not is_name(words[following]) or len(parts) == _MOST_PARTS:
            break
        at = following
        text += "::" + words[at]
    return WrittenName(text, parts, at)


def _arguments(code: CodeWords, opening: int, closed: int, renaming: Renaming, depth: int) -> Iterator[str]:
    if depth == _DEEPEST:
        return
    # The last word may be a `>>` that also closes an inner list.
    for piece in code.split(opening + 1, closed - 1):
        text, stop = read_type(code, piece.start, renaming, depth + 1)
        if text and stop >= piece.stop:
            yield text
        else:
            yield UNKNOWN


def read_base_type(code: CodeWords, at: int, renaming: Renaming, depth: int = 0) -> tuple[str, int]:
    """A type up to its first `*` or `&`, and where that ends. The text is empty if no type stands here."""
    words = code.words
    const = name = ""
    built_in: list[str] = []
    for _ in range(_MOST_WORDS):
        word = words[at]
        if word == "const":
            const = CONST
        elif word in TYPES and (not name or may_be_macro(name)):
            name = ""
            built_in.append(word)
        elif word in ATTRIBUTES and words[at + 1] == "(":
            at = code.closer[at + 1]
        elif word == "[" and words[at + 1] == "[":
            at = code.closer[at]
        elif word in TYPE_OPERATORS and words[at + 1] == "(":
            name, at = UNKNOWN, code.closer[at + 1]
        elif word not in _SILENT:
            starts_name = is_name(word) or (word == "::" and is_name(words[at + 1]))
            if built_in or not starts_name or (name and not _follows_macro(code, at, name)):
                break
            if words[at + 1] in _AFTER_PART or word == "::":
                written = read_name(code, at, renaming, depth)
                name, at = written.text, written.stop
            else:
                name, at = renaming(word) or word, at + 1
            if depth and words[at - 1] == ">>":
                break
            continue
        at += 1
    if built_in:
        return const + _built_in(built_in), at
    if not name:
        return "", at
    if name.startswith(UNKNOWN) or len(name) > _LONGEST_TEXT:
        return UNKNOWN, at
    return const + name.removeprefix(const), at


def _follows_macro(code: CodeWords, at: int, before: str) -> bool:
    """Whether this is the `Type` of `LIB_UNUSED Type name`."""
    following = code.words[at + 1]
    return may_be_macro(before) and (following in _GOES_ON or is_name(following))


def _built_in(words: list[str]) -> str:
    """One spelling for `unsigned`, `unsigned int` and `int unsigned`."""
    if len(words) == 1 and words[0] != "signed":
        return words[0]
    telling = [word for word in words if word != "int" and (word != "signed" or "char" in words)]
    return "-".join(sorted(telling)) or "int"


def read_decorations(code: CodeWords, at: int) -> tuple[str, int]:
    """The `*` and `&` that stand here, and where they end."""
    words = code.words
    marks = ""
    while words[at] in DECORATIONS:
        if words[at] in ("*", "&", "&&"):
            marks += words[at]
        at += 1
    return marks, at


def read_type(code: CodeWords, at: int, renaming: Renaming, depth: int = 0) -> tuple[str, int]:
    """A whole type, and where it ends."""
    text, at = read_base_type(code, at, renaming, depth)
    if not text:
        return "", at
    marks, at = read_decorations(code, at)
    return text + marks, at


def with_dimensions(code: CodeWords, text: str, at: int) -> str:
    """A type with a `*` for each `[]` that stands here, after the name."""
    while code.words[at] == "[" and code.words[at + 1] != "[":
        text = text.rstrip("&") + "*"
        at = code.after(at)
    return text


def template_parameters(code: CodeWords, angles: range) -> list[str]:
    """The names that `template <...>` lines declare, in order. One that has no name is empty."""
    words = code.words
    names = []
    at = angles.start
    while at < angles.stop:
        if words[at] != "<":
            at += 1
            continue
        closed = code.after_angles(at) or angles.stop
        for piece in code.split(at + 1, closed - 1):
            last = next((each for each in piece if words[each] == "="), piece.stop) - 1
            is_named = last > piece.start and is_name(words[last]) and words[last - 1] != "::"
            names.append(words[last] if is_named else "")
        at = closed
    return names


def hiding(outer: Mapping[str, str], names: list[str], numbered: bool) -> Mapping[str, str]:
    """The type texts that stand for template parameters, by name.

    Only those of the innermost class or alias are numbered.
    """
    if not numbered:
        return {**outer, **dict.fromkeys(names, UNKNOWN)}
    own = {name: f"{TEMPLATE_PARAMETER}{number}" for number, name in enumerate(names)}
    return dict.fromkeys(outer, UNKNOWN) | own
