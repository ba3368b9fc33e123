"""Exceptions, environment variables and Python's names. They come from code, never from a comment."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ....model.kinds import KeywordKind
from ....text.lines import Lines
from ..vocabulary import is_name, may_be_macro
from .lexer import LexedFile
from .signs import Sign, signs_in
from .words import CodeWords

_ERROR = re.compile(r"error|exception|^bad_")
_IDENTIFIER = re.compile(r'L?"([A-Za-z_]\w*)"')
_GETENV = frozenset(("getenv", "secure_getenv", "_wgetenv"))
_FACTORIES = ("make", "create", "get", "build", "move")

#: A term, and the position of the word that gives it.
_Terms = Iterator[tuple[str, int]]


def keywords(lexed: LexedFile, lines: Lines) -> Iterator[tuple[str, KeywordKind, int]]:
    """The keywords of a file, each as a term, its kind and its line."""
    for code in (lexed.code, lexed.directive_words):
        for at, sign in signs_in(code):
            if sign in _READERS:
                kind, read = _READERS[sign]
                for term, position in read(code, at):
                    yield term, kind, lines.at(code.starts[position])


def computed_variables(lexed: LexedFile, lines: Lines) -> tuple[int, ...]:
    """The lines that call `getenv` with anything but one string."""
    code, words = lexed.code, lexed.code.words
    if _GETENV.isdisjoint(code.vocabulary):
        return ()
    calls = [at for at, word in enumerate(words) if word in _GETENV and words[at + 1] == "("]
    calls = [
        at for at in calls if not any(_variable(code, at)) and words[at + 2] not in ("const", "char", ")")
    ]
    return tuple(dict.fromkeys(lines.at(code.starts[at]) for at in calls))


def _thrown(code: CodeWords, keyword: int) -> _Terms:
    words = code.words
    first = at = keyword + 2 if words[keyword + 1] == "::" else keyword + 1
    while is_name(words[at]) and words[at + 1] == "::":
        at += 2
    # `throw make_error()` names a function, and `throw error` a variable.
    names_type = words[at][:1].isupper() or words[first] == "std" or _ERROR.search(words[at])
    is_factory = words[at].lower().startswith(_FACTORIES) or may_be_macro(words[at])
    if is_name(words[at]) and words[at + 1] in ("(", "{") and names_type and not is_factory:
        yield "".join(words[first : at + 1]), at


def _variable(code: CodeWords, at: int) -> _Terms:
    if code.words[at + 1] == "(" and code.words[at + 3] in (",", ")"):
        yield from _quoted(code, at + 2)


def _module(code: CodeWords, at: int) -> _Terms:
    name = code.words[at + 2]
    if code.words[at + 1] == "(" and is_name(name) and not name.isupper():
        yield name, at + 2


def _bound_function(code: CodeWords, at: int) -> _Terms:
    words = code.words
    is_call = words[at - 1] in (".", "->") and words[at + 1] == "("
    if is_call and (words[at + 3] == "," or words[at] == "def_submodule"):
        yield from _quoted(code, at + 2)


def _bound_class(code: CodeWords, at: int) -> _Terms:
    words = code.words
    opening = words[at + 1] == "<" and code.after_angles(at + 1)
    if not opening:
        return
    if is_name(words[opening]):
        opening += 1
    if words[opening] != "(":
        return
    for name in code.split(opening + 1, code.closer[opening])[1:2]:
        yield from _quoted(code, name.start)
    following = code.after(opening)
    while words[following : following + 3] == [".", "value", "("]:
        yield from _quoted(code, following + 3)
        following = code.after(following + 2)


def _method_table(code: CodeWords, at: int) -> _Terms:
    words = code.words
    nearby = words[at : at + 8]
    if "{" not in nearby or not {";", ")"}.isdisjoint(nearby[: nearby.index("{")]):
        return
    brace = at + nearby.index("{")
    if words[brace + 1 : brace + 3] == ["{", "{"]:
        brace += 1
    row = brace
    while row < code.closer[brace]:
        if words[row] == "{":
            yield from _quoted(code, row + (4 if words[row + 1] == "." else 1))
        row = row + 1 if row == brace else code.after(row)


def _quoted(code: CodeWords, at: int) -> _Terms:
    if name := _IDENTIFIER.fullmatch(code.words[at]):
        yield name[1], at


_READERS = {
    Sign.THROW: (KeywordKind.EXCEPTION, _thrown),
    Sign.ENV: (KeywordKind.ENV, _variable),
    Sign.MODULE: (KeywordKind.BINDING, _module),
    Sign.BOUND_FUNCTION: (KeywordKind.BINDING, _bound_function),
    Sign.BOUND_CLASS: (KeywordKind.BINDING, _bound_class),
    Sign.METHOD_TABLE: (KeywordKind.BINDING, _method_table),
}
