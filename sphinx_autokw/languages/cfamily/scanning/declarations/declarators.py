"""Find the names that a declaration declares.

tree-sitter is given the declaration's skeleton, with `x` for each name and nothing inside its brackets, so
one parse serves many declarations. A word that may be a macro is left out, and is put back only if the
skeleton does not parse without it: `LIB_API DWORD size() NOTHROW` keeps `DWORD` alone.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from .....model.record import Record
from ...vocabulary import CLASS_KEYS, SPECIFIERS, TYPE_OPERATORS, TYPES, is_literal, is_name, may_be_macro
from ..words import CodeWords
from .grammar import parse_skeleton
from .statements import Statement, operator_end

_LONGEST_SKELETON = 600
_MACROS_TRIED = 4
_PLAIN_ENDINGS: tuple[list[str], ...] = ([], ["const"], ["override"], ["const", "override"])
#: By the words before a function's name: the index of the one with which its type begins.
_TYPE_STARTS: dict[tuple[str, ...], int] = {}
_MOST_REMEMBERED = 1 << 13
#: Most parameter lists have nothing that could be a value.
_SIGN_OF_VALUE = re.compile(r"[.\"']|->|, (?:[-&{\d]|true|false|nullptr|NULL)").search
_INDIRECT = ("*", "&", "&&", "^")


class Declarator(NamedTuple):
    """One declared name. All numbers are positions of words."""

    #: The parts of its qualified name.
    names: list[int]
    is_function: bool
    #: Where its type begins, or -1 if none is written.
    type_start: int


class _Unit(Record):
    skeleton: str
    at: int
    optional: bool = False


def declarators(code: CodeWords, statement: Statement, owner: str, typed: bool = False) -> list[Declarator]:
    """The names that a statement declares.

    `owner` is the enclosing class's own name. `typed` says that the type stood before the statement.
    """
    head = statement.head
    before_name = None if typed else _before_plain_name(code, head, owner)
    if before_name and before_name in _TYPE_STARTS:
        return [Declarator([head[len(before_name)]], True, head[_TYPE_STARTS[before_name]])]
    found = _parsed(code, head, owner, typed)
    if before_name and len(found) == 1 and len(_TYPE_STARTS) < _MOST_REMEMBERED:
        names, is_function, type_start = found[0]
        if is_function and names == [head[len(before_name)]] and type_start >= 0:
            _TYPE_STARTS[before_name] = head.index(type_start)
    return found


def _before_plain_name(code: CodeWords, head: list[int], owner: str) -> tuple[str, ...] | None:
    """All that decides how `Result name(parameters)` is read, where neither name nor parameters do."""
    words = code.words
    heading = [words[at] for at in head]
    if "(" not in heading:
        return None
    index = heading.index("(")
    name, opening = heading[index - 1], head[index]
    if index < 2 or heading[index + 1 :] not in _PLAIN_ENDINGS or heading[index - 2] in ("::", "~"):
        return None
    if name != words[opening - 1] or name == owner or not is_name(name) or may_be_macro(name):
        return None
    if _wraps_name(code, opening) or _holds_values(code, opening):
        return None
    return tuple([words[at] + "<" if words[at + 1] == "<" else words[at] for at in head[: index - 1]])


def _parsed(code: CodeWords, head: list[int], owner: str, typed: bool) -> list[Declarator]:
    units = list(_units(code, head, owner))
    if typed:
        units.insert(0, _Unit("int", -1))
    optional = [unit for unit in reversed(units) if unit.optional][:_MACROS_TRIED]
    for count in range(3):
        for kept in combinations(optional, count):
            chosen = [unit for unit in units if not unit.optional or unit in kept]
            if found := _read(code, chosen, owner):
                return found
    return []


def _read(code: CodeWords, units: list[_Unit], owner: str) -> list[Declarator]:
    if not units or len(units) > _LONGEST_SKELETON:
        return []
    if _needs_no_type(code, units, owner):
        units = [_Unit("void", -1), *units]
    # A macro with arguments is a type, like `EXPORT(int)`, unless nothing else can be the name.
    last = max((index for index, unit in enumerate(units) if unit.skeleton.startswith("x")), default=0)
    if units[last].skeleton == "x()":
        units = units[: last + 1]
    skeletons = [
        "x" if unit.optional and unit.skeleton == "x()" and index < last else unit.skeleton
        for index, unit in enumerate(units)
    ]
    found = []
    for indices, is_function in parse_skeleton(tuple(skeletons)):
        name = units[indices[-1]]
        if code.words[name.at] == "operator" and (
            not is_function or operator_end(code, name.at) == name.at + 1
        ):
            return []
        if name.optional and not _can_be_name(code, units[indices[-1] - 1], name):
            return []
        found.append(Declarator([units[index].at for index in indices], is_function, units[0].at))
    return found


def _units(code: CodeWords, head: list[int], owner: str) -> Iterator[_Unit]:
    words = code.words
    heading = [*(words[at] for at in head), "", ""]
    index = 0
    has_type = False
    while index < len(head):
        at, word, before, following = head[index], heading[index], heading[index - 1], heading[index + 1]
        index += 1
        if word == "(" and _wraps_name(code, at):
            yield from _wrapped(code, at)
        elif word == "(":
            if _holds_values(code, at) and before != "operator":
                yield _Unit("= 0", at)
                continue
            yield _Unit("()", at)
            # Only qualifiers and attributes follow the parameters.
            return
        elif word in TYPE_OPERATORS and following == "(":
            yield _Unit("x", at)
            index += 1
        elif is_name(word):
            called = following == words[at + 1] == "(" and not _wraps_name(code, head[index], after_name=True)
            fixed = before in ("::", "~") or following == "::" or words[at + 1] == "<"
            fixed = fixed or (called and word == owner)
            # Macros in lower case: a call that comes first or before the type, or a word before `int`.
            after = heading[index + 1] if called else following
            starts_type = after in TYPES or (called and is_name(after) and not may_be_macro(after))
            is_macro = (called and index == 1) or (starts_type and not (called and has_type))
            if not fixed and (is_macro or may_be_macro(word)):
                yield _Unit("x()" if called else "x", at, optional=True)
                if called:
                    index += 1
                continue
            yield _Unit("x", at)
        elif word not in ("~", "...") and word not in CLASS_KEYS and not word.endswith('"'):
            skeleton = {"operator": "x", "[": "[]", "=": "= 0"}.get(word, word)
            yield _Unit(skeleton if skeleton.isascii() else "@", at)
        has_type = True


def _wraps_name(code: CodeWords, at: int, after_name: bool = False) -> bool:
    """Whether these are the first brackets of `void (*callback)(int)` or `int (max)(int, int)`."""
    words, close = code.words, code.closer[at]
    if words[close + 1] not in ("(", "[") or words[close + 2] == "[":
        return False
    if words[at + 1] in _INDIRECT or (words[close - 2] == "*" and "," not in words[at:close]):
        return True
    return close == at + 2 and not after_name and words[at - 1] != "operator" and is_name(words[at + 1])


def _wrapped(code: CodeWords, opening: int) -> Iterator[_Unit]:
    words, close = code.words, code.closer[opening]
    at = next((at for at in range(opening, close) if words[at] in _INDIRECT), opening + 1)
    yield _Unit("(", opening)
    while at < close:
        word = words[at]
        if word in _INDIRECT:
            yield _Unit("*", at)
        elif word in ("(", "["):
            yield _Unit("()" if word == "(" else "[]", at)
        elif is_name(word) and not is_name(words[at + 1]):
            yield _Unit("x", at)
        at = code.after(at)
    yield _Unit(")", close)


def _holds_values(code: CodeWords, opening: int) -> bool:
    """Tell the arguments of `Lock lock(&mutex, 3)` from parameters."""
    words = code.words
    written = words[opening + 1 : code.closer[opening]]
    if not _SIGN_OF_VALUE(f", {' '.join(written)}"):
        return False
    at = opening + 1
    while at < code.closer[opening] and (word := words[at]) != "=":
        if word in (".", "->") or (
            words[at - 1] in ("(", ",") and (word in ("&", "-", "{") or is_literal(word))
        ):
            return True
        at = code.step(at)
    return False


def _needs_no_type(code: CodeWords, units: list[_Unit], owner: str) -> bool:
    """Whether it is a constructor, a destructor or a conversion operator."""
    if units[-1].skeleton != "()" or len(units) % 2 or any(unit.skeleton != "::" for unit in units[1:-1:2]):
        return False
    name = code.words[units[-2].at]
    return name in ("operator", code.words[units[-4].at] if len(units) > 2 else owner)


def _can_be_name(code: CodeWords, before: _Unit, name: _Unit) -> bool:
    """Tell `Tensor FFT(int n)` and `DWORD LIMIT` from a macro that follows a name or another macro."""
    words = code.words
    may_stand_alone = before.optional and words[before.at - 1] not in SPECIFIERS
    if may_stand_alone and "\n" in code.text[code.starts[before.at] : code.starts[name.at]]:
        return False
    if name.skeleton != "x()":
        return True
    opening = name.at + 1
    if _holds_values(code, opening):
        return False
    pieces = code.split(opening + 1, code.closer[opening])
    return not pieces or not all(len(piece) == 1 and is_name(words[piece.start]) for piece in pieces)
