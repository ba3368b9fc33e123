"""What a function is called, how it is called, and how much it branches."""

from __future__ import annotations

import re

from ...text.lines import one_line
from .declarators import Declarator
from .statements import Statement, operator_end
from .vocabulary import is_name, word_set
from .words import Words

_BRANCHES = word_set("if for while case catch ? || && and or")
_TEST = re.compile(r"(?:[A-Z\d]+_)*(?:TEST(?:_[FP]|_CASE|_CASE_METHOD|_CASE_TEMPLATE)?|SCENARIO)")


def function_name(code: Words, at: int) -> str:
    if code.words[at] != "operator":
        return "~" * (code.words[at - 1] == "~") + code.words[at]
    rest = code.spell(at + 1, operator_end(code, at))
    return f"operator {rest}" if code.words[at + 1].isidentifier() else f"operator{rest.replace(' ', '')}"


def function_label(code: Words, statement: Statement, one: Declarator, is_method: bool) -> str:
    at = one.names[-1]
    if code.words[at] == "operator":
        return "operator"
    if one.type_start < 0:
        return "destructor" if code.words[at - 1] == "~" else "constructor"
    if "__global__" in statement.specifiers:
        return "kernel"
    marks = [word for word in ("static", "virtual") if word in statement.specifiers]
    return f"{marks[0]} method" if marks and is_method else ""


def signature(code: Words, statement: Statement, one: Declarator) -> str:
    """`(int size) const -> bool`: the result comes last, as in other languages."""
    words, at = code.words, one.names[-1]
    opening = operator_end(code, at) if words[at] == "operator" else at + 1 + (words[at + 1] == ")")
    result_stop = one.names[0] - (words[at + 1] == ")")
    written = code.spell(opening, statement.colon or statement.last)
    result = code.spell(one.type_start, result_stop) if one.type_start >= 0 else ""
    if result.count("(") != result.count(")"):
        return code.spell(opening, code.after(opening))
    return (
        one_line(f"{written} -> {result}")
        if result and (result != "auto" or "->" not in written)
        else written
    )


def complexity(code: Words, brace: int) -> int:
    """One, and one more for each branch, loop, case, handler and short-circuit operator."""
    words = code.words
    branches = [at for at in range(brace, code.closer[brace]) if words[at] in _BRANCHES]
    return 1 + sum(words[at] != "&&" or is_conjunction(code, at) for at in branches)


def is_conjunction(code: Words, at: int) -> bool:
    """Tell `a && b` from the reference in `T&& value`, which leans to one side."""
    words = code.words
    if words[at - 1] == "auto" or words[at + 1] in (">", ">>", ")", ",", "..."):
        return False
    return words[at - 1] == ")" or code.spaced(at) == code.spaced(at + 1)


def test_name(code: Words, statement: Statement) -> tuple[str, int] | None:
    """`Suite.Name` for `TEST(Suite, Name)`, or the title of `TEST_CASE("title")`, and where it is written."""
    words = code.words
    opening = statement.head[-1] if statement.head else 0
    if words[opening] != "(" or not _TEST.fullmatch(words[opening - 1]):
        return None
    arguments = [piece.start for piece in code.split(opening + 1, code.closer[opening]) if piece]
    for at in arguments:
        if words[at].startswith('"') and len(words[at]) > 2:
            return one_line(words[at][1:-1]), at
    names = [at for at in arguments[:2] if is_name(words[at])]
    return (".".join(words[at] for at in names), names[-1]) if names else None
