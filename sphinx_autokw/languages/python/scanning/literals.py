"""The values of literals and names in a libcst tree."""

from __future__ import annotations

import ast
import re
import warnings

from .parsing import cst

_OPENING = re.compile(r"""[A-Za-z]*(\"\"\"|'''|"|')""")


def last_name(node: cst.CSTNode) -> str:
    """`c` for `a.b.c`."""
    if type(node) is cst.Attribute:
        return node.attr.value
    if type(node) is cst.Name:
        return node.value
    return ""


def dotted_name(node: cst.CSTNode) -> str:
    """`a.b.c` as written, without any call or subscript."""
    if isinstance(node, cst.Attribute):
        return f"{dotted_name(node.value) or '…'}.{node.attr.value}"
    if isinstance(node, cst.Call):
        return dotted_name(node.func)
    if isinstance(node, cst.Subscript):
        return dotted_name(node.value)
    return last_name(node)


def inside_quotes(node: cst.SimpleString) -> tuple[int, int]:
    """Where the content of a string starts and ends in its literal."""
    opening = _OPENING.match(node.value)
    assert opening
    return opening.end(), len(node.value) - len(opening[1])


def text_of(node: cst.CSTNode | None) -> str:
    """The value of a string literal. Empty for anything else, also if a part of it is computed."""
    if isinstance(node, cst.SimpleString):
        return _evaluated(node)
    if not isinstance(node, cst.ConcatenatedString):
        return ""
    parts = []
    while isinstance(node, cst.ConcatenatedString):
        parts.append(node.left)
        node = node.right
    strings = [part for part in (*parts, node) if isinstance(part, cst.SimpleString)]
    if len(strings) <= len(parts):
        return ""
    return "".join(map(_evaluated, strings))


def _evaluated(node: cst.SimpleString) -> str:
    start, end = inside_quotes(node)
    if "b" in node.value[:start].lower():
        return ""
    if "\\" not in node.value:
        return node.value[start:end]
    try:
        with warnings.catch_warnings(action="ignore"):
            value: str = ast.literal_eval(node.value)
    except (SyntaxError, ValueError):
        return ""
    return value.encode(errors="replace").decode()


def items_of(node: cst.CSTNode | None) -> list[cst.CSTNode]:
    """The elements of a list, tuple or set, or else the node alone."""
    if isinstance(node, (cst.List, cst.Tuple, cst.Set)):
        return [element.value for element in node.elements]
    return [node] if node else []


def texts_of(node: cst.CSTNode | None) -> list[str]:
    """A string, or the strings in a list, tuple or set."""
    return list(filter(None, map(text_of, items_of(node))))


def keyword_of(call: cst.Call, name: str) -> cst.BaseExpression | None:
    return next((each.value for each in call.args if each.keyword and each.keyword.value == name), None)


def positional(call: cst.Call) -> list[cst.BaseExpression]:
    return [each.value for each in call.args if not each.keyword and not each.star]


def names_a_class(name: str) -> bool:
    """Whether a name is spelled as a class's is. It saves asking of every call what only a class has."""
    return name == "cls" or name.lstrip("_")[:1].isupper()


def names_a_type(name: str) -> bool:
    """Whether a name is spelled as a type's is, and not as a constant's."""
    return (names_a_class(name) and not name.isupper()) or name in ("str", "int", "bytes", "float", "bool")
