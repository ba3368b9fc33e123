"""The values of literals in a libcst tree."""

import warnings

import libcst as cst


def text_of(node: cst.CSTNode | None) -> str:
    """The value of a string literal. Empty for anything else."""
    if isinstance(node, cst.SimpleString) and "\\" not in node.value and "b" not in node.prefix:
        return node.raw_value
    if not isinstance(node, (cst.SimpleString, cst.ConcatenatedString)):
        return ""
    try:
        with warnings.catch_warnings(action="ignore"):
            value = node.evaluated_value
    except (SyntaxError, ValueError, TypeError, cst.CSTLogicError):
        return ""
    return value.encode(errors="replace").decode() if isinstance(value, str) else ""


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
