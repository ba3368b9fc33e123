"""What one statement of Cython defines."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...model.kinds import SymbolKind
from .statements import LogicalLine

_MODIFIERS = ("cdef", "cpdef", "ctypedef", "public", "api", "readonly", "extern", "packed", "inline")
_PREFIX = rf"(?:(?:{'|'.join(_MODIFIERS)})\s+)*"
_IS_C = re.compile(r"(?:cdef|cpdef|ctypedef)\s").match
_TYPE = re.compile(rf"{_PREFIX}(class|cppclass|struct|union|fused|enum)\s+(?:class\s+)?(?:\w+\.)*(\w+)").match
_TYPE_KINDS = {"enum": SymbolKind.ENUM, "fused": SymbolKind.TYPE}
_PYTHON_FUNCTION = re.compile(r"(?:(?:async\s+)?def\s+(?=\w+\s*\()|property\s+(?=\w+\s*:))(\w+)").match
# In an outline: a name, perhaps its name in C and its type parameters, and the one pair of brackets.
_C_FUNCTION = re.compile(
    r'\b([^\W\d]\w*+)\s*+(?:" *"\s*)?(?:\[ *\]\s*)?\( *\)'
    r"(?=\s*(?:$|[:;]|(?:except|noexcept|nogil|with|const)\b))"
)
_FUNCTION_POINTER = re.compile(r"[^(=]*\(\s*\*\s*(\w+)\s*\)\s*\(").match
_C_VARIABLE = re.compile(r'\b([^\W\d]\w*+)\s*+(?:" *"\s*)?(?:\[ *\]\s*)*+(?:=[^,]*+)?(?:,|;?$)')
_ASSIGNMENT = re.compile(
    r"(?:DEF\s+)?(?!(?:else|try|finally|except)\b)([^\W\d]\w*)\s*(?:=(?!=)|:\s*\w)"
).match
_DECLARES_NO_NAME = re.compile(r'^"|^pass$|\boperator\W|\bextern\s+from\b').search
_ENUM_MEMBER = re.compile(r"(?:^|,)\s*(?!pass\b)([^\W\d]\w*)")
#: These blocks hold C declarations that need no `cdef` of their own.
opens_c_block = re.compile(rf"{_PREFIX}(?:cdef|public|readonly|extern\s+from\b.*|enum)\s*:").fullmatch


class Declared(NamedTuple):
    """A name that a statement defines."""

    kind: SymbolKind
    name: str
    #: Within the statement.
    at: int
    label: str = ""


def declared_by(statement: LogicalLine, in_c_block: bool) -> list[Declared]:
    """The names that a statement defines. A method counts as a function, and a constant as a variable."""
    outline = statement.outline
    found = _TYPE(outline)
    if found:
        label = "" if found[1] in ("class", "enum") else found[1]
        return [Declared(_TYPE_KINDS.get(found[1], SymbolKind.CLASS), found[2], found.start(2), label)]
    found = _PYTHON_FUNCTION(outline)
    if found:
        label = "property" if outline.startswith("property") else ""
        return [Declared(SymbolKind.FUNCTION, found[1], found.start(1), label)]
    if _IS_C(outline) or in_c_block:
        return list(_c_declarations(statement))
    found = _ASSIGNMENT(outline)
    if found:
        return [Declared(SymbolKind.VARIABLE, found[1], found.start(1))]
    return []


def enum_members(statement: LogicalLine) -> list[Declared]:
    """The constants on one line of an enum."""
    found = _ENUM_MEMBER.finditer(statement.outline)
    return [Declared(SymbolKind.CONSTANT, each[1], each.start(1)) for each in found]


def _c_declarations(statement: LogicalLine) -> Iterator[Declared]:
    outline = statement.outline
    if _DECLARES_NO_NAME(outline):
        return
    kind = SymbolKind.TYPE if outline.startswith("ctypedef") else SymbolKind.VARIABLE
    function = _C_FUNCTION.search(outline.partition("=")[0])
    pointer = _FUNCTION_POINTER(statement.code)
    if pointer:
        yield Declared(kind, pointer[1], pointer.start(1))
    elif function and kind is SymbolKind.TYPE:
        yield Declared(kind, function[1], function.start(1))
    elif function:
        label = "cpdef function" if outline.startswith("cpdef") else "cdef function"
        yield Declared(SymbolKind.FUNCTION, function[1], function.start(1), label)
    else:
        for variable in _C_VARIABLE.finditer(outline):
            yield Declared(kind, variable[1], variable.start(1))
