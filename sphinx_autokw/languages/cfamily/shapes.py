"""The types of functions, variables and classes, for the linker."""

from __future__ import annotations

from .declarators import Declarator
from .records import UNKNOWN, Shape
from .statements import Statement, parameters_opening
from .type_reader import AUTO, DECORATIONS, Renaming, read_base_type, read_type, with_dimensions
from .vocabulary import ACCESS, is_name
from .words import CodeWords


def function_shape(code: CodeWords, statement: Statement, one: Declarator, renaming: Renaming) -> Shape:
    words = code.words
    opening = parameters_opening(code, one.names[-1])
    closing = code.after(opening) - 1
    parameters = []
    defaults = 0
    is_variadic = False
    for piece in code.split(opening + 1, closing):
        written = words[piece.start : piece.stop]
        if "..." in written:
            is_variadic = True
        elif written != ["void"]:
            parameters.append(_parameter_type(code, piece, renaming))
            if "=" in written:
                defaults += 1
    trailing = words[closing + 1 : statement.colon or statement.last]
    is_override = "override" in trailing or "final" in trailing
    result = ""
    if one.type_start >= 0:
        result = read_type(code, one.type_start, renaming)[0]
    if "->" in trailing:
        arrow = trailing.index("->")
        if result == AUTO:
            result = read_type(code, closing + arrow + 2, renaming)[0]
    return Shape(
        result,
        tuple(parameters),
        len(parameters) - defaults,
        is_const=trailing[:1] == ["const"],
        is_virtual=is_override or "virtual" in statement.specifiers,
        is_override=is_override,
        is_template=bool(statement.template),
        is_variadic=is_variadic,
    )


def _parameter_type(code: CodeWords, piece: range, renaming: Renaming) -> str:
    text, at = read_type(code, piece.start, renaming)
    if is_name(code.words[at]):
        at += 1
    if not text or code.words[at] == "(":
        return UNKNOWN
    return with_dimensions(code, text, at)


def variable_shape(code: CodeWords, one: Declarator, renaming: Renaming, class_name: str = "") -> Shape:
    """Also that of a `typedef`. `class_name` is that of a class defined on the spot."""
    words, first, last = code.words, one.names[0], one.names[-1]
    if one.is_function or words[last + 1] == ")":
        return Shape(UNKNOWN)
    text = class_name
    if one.type_start >= 0:
        text = read_base_type(code, one.type_start, renaming)[0]
    if not text:
        return Shape(UNKNOWN)
    while words[first - 1] in DECORATIONS:
        first -= 1
        if words[first] == "*":
            text += "*"
    return Shape(with_dimensions(code, text, last + 1))


def base_stretches(code: CodeWords, statement: Statement) -> list[range]:
    """The bases of a class, without `public` and `virtual`."""
    if not statement.colon:
        return []
    stretches = []
    for piece in code.split(statement.colon + 1, statement.last):
        at = piece.start
        while code.words[at] in ACCESS or code.words[at] == "virtual":
            at += 1
        if at < piece.stop:
            stretches.append(range(at, piece.stop))
    return stretches


def class_shape(code: CodeWords, bases: list[range], renaming: Renaming) -> Shape:
    return Shape(parts=tuple(read_base_type(code, base.start, renaming)[0] or UNKNOWN for base in bases))
