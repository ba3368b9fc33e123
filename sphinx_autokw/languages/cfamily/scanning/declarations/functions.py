"""What a function is called, how it is called, and how much it branches."""

from __future__ import annotations

import re
from itertools import takewhile
from typing import NamedTuple

from .....text.lines import one_line
from ...records import CFamilyLabel
from ...vocabulary import is_name, word_set
from ..words import CodeWords
from .declarators import Declarator
from .statements import Statement, operator_end, parameters_opening

_BRANCHES = word_set("if for while case catch ? || && and or")
_TEST = re.compile(
    r"(?:[A-Z\d]+_)*(?:TEST(?:_[FP]|_CASE|_CASE_METHOD|_CASE_FIXTURE|_CASE_TEMPLATE)?|SCENARIO)"
)


def function_name(code: CodeWords, at: int) -> str:
    """The name of the function that is named at a position, with its `~` or its operator."""
    if code.words[at] != "operator":
        return "~" + code.words[at] if code.words[at - 1] == "~" else code.words[at]
    rest = code.spell(at + 1, operator_end(code, at))
    return f"operator {rest}" if code.words[at + 1].isidentifier() else f"operator{rest.replace(' ', '')}"


def function_label(code: CodeWords, statement: Statement, one: Declarator, is_method: bool) -> str:
    """The `Symbol.label` of a function, such as `operator`, `constructor` or `static method`."""
    at = one.names[-1]
    if code.words[at] == "operator":
        return "operator"
    if one.type_start < 0:
        return CFamilyLabel.DESTRUCTOR.value if code.words[at - 1] == "~" else CFamilyLabel.CONSTRUCTOR.value
    if "__global__" in statement.specifiers:
        return CFamilyLabel.KERNEL.value
    marks = [word for word in ("static", "virtual") if word in statement.specifiers]
    return f"{marks[0]} method" if marks and is_method else ""


def signature(code: CodeWords, statement: Statement, one: Declarator) -> str:
    """A function's signature with the result last, as in other languages: `(int size) const -> bool`."""
    words, at = code.words, one.names[-1]
    opening = at + 1 if words[at + 1] == "<" and words[at] != "operator" else parameters_opening(code, at)
    written = code.spell(opening, statement.wrapper_end or statement.colon or statement.last)
    if one.type_start < 0:
        return written
    result_stop = one.names[0]
    if words[at + 1] == ")":
        result_stop -= 1
    result = code.spell(one.type_start, result_stop)
    if result.count("(") != result.count(")"):
        return code.spell(opening, code.after(opening))
    if not result or (result == "auto" and "->" in written):
        return written
    return one_line(f"{written} -> {result}")


def complexity(code: CodeWords, brace: int) -> int:
    """McCabe's complexity: one, and one for each branch, loop, case, handler and short-circuit operator."""
    words = code.words
    branches = [at for at in range(brace, code.closer[brace]) if words[at] in _BRANCHES]
    return 1 + sum(words[at] != "&&" or is_conjunction(code, at) for at in branches)


def is_conjunction(code: CodeWords, at: int) -> bool:
    """Whether `&&` is the operator of `a && b`. In `T&& value` it has a space on one side only."""
    words = code.words
    if words[at - 1] == "auto" or words[at + 1] in (">", ">>", ")", ",", "..."):
        return False
    return words[at - 1] == ")" or code.spaced(at) == code.spaced(at + 1)


class MacroTest(NamedTuple):
    """A test of GoogleTest, Catch2, doctest or Boost.Test."""

    #: `Suite.Name` for `TEST(Suite, Name)`, or the title of `TEST_CASE("title")`.
    name: str
    at: int
    #: The class whose members its body sees, if any.
    fixture: str


def test_case(code: CodeWords, statement: Statement) -> MacroTest | None:
    """The test that a macro such as `TEST(Suite, Name)` defines, if the statement is one."""
    words = code.words
    opening = statement.head[-1] if statement.head else 0
    macro = words[opening - 1]
    if words[opening] != "(" or not _TEST.fullmatch(macro):
        return None
    arguments = [piece.start for piece in code.split(opening + 1, code.closer[opening]) if piece]
    names = [at for at in arguments[:2] if is_name(words[at])]
    fixture = ""
    if names and macro.endswith(("TEST_F", "TEST_P", "_METHOD", "_FIXTURE")):
        fixture = words[names[0]]
    for at in arguments:
        if words[at].startswith('"') and len(words[at]) > 2:
            pieces = takewhile(lambda word: word.startswith('"'), words[at : code.closer[opening]])
            return MacroTest(one_line("".join(piece[1:-1] for piece in pieces)), at, fixture)
    if not names:
        return None
    return MacroTest(".".join(words[at] for at in names), names[-1], fixture)
