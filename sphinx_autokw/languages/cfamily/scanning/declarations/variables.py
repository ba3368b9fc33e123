"""The type and value of a variable, a field or a typedef."""

from __future__ import annotations

from ..words import CodeWords
from .declarators import Declarator
from .statements import Statement


def type_and_value(code: CodeWords, statement: Statement, one: Declarator, type_name: str) -> tuple[str, str]:
    """The type with the name cut out, and `= value`. `type_name` stands for a class defined on the spot."""
    words, at = code.words, one.names[-1]
    marks = [mark for mark in statement.head if words[mark] in (",", "=")]
    stop = next((mark for mark in marks if mark > at and words[mark] == ","), statement.last)
    equals = next((mark for mark in marks if at < mark < stop), stop)
    value = code.spell(equals, stop)
    if marks and marks[0] < at:
        return "", value
    if type_name:
        written = f"{type_name} {code.spell(statement.first, at)}".strip()
    else:
        written = code.spell(one.type_start, one.names[0])
    if words[at + 1] in (")", "[") or one.is_function:
        written += code.spell(at + 1, equals)
    return written.replace("()(", "(", 1), value


def is_constant(code: CodeWords, statement: Statement, one: Declarator) -> bool:
    """Whether a variable counts as a constant. `const char* NAME` does, though it could be reassigned."""
    words, at = code.words, one.names[-1]
    qualifiers = [words[mark] for mark in statement.head if mark < at and words[mark] in ("const", "*")]
    if "constexpr" in statement.specifiers or qualifiers[-1:] == ["const"]:
        return True
    return "const" in qualifiers and words[at].isupper()
