"""Which branch of a test for the platform runs on Linux, where a name must get one meaning."""

from __future__ import annotations

import re

from .literals import dotted_name, last_name, text_of, texts_of
from .parsing import cst

_ON_LINUX = {"sys.platform": "linux", "os.name": "posix", "platform.system": "Linux"}
_FLAG_OF_ANOTHER = re.compile(
    r"(?i)_*(?:(?:is|on)_?)?(?:win(?:dows|32)?|mswindows|darwin|macos|osx|py2)"
).fullmatch


def outcome_on_linux(test: cst.BaseExpression) -> bool | None:
    """Nothing if the test is about something else."""
    if isinstance(test, cst.UnaryOperation) and isinstance(test.operator, cst.Not):
        inner = outcome_on_linux(test.expression)
        return None if inner is None else not inner
    if isinstance(test, cst.BooleanOperation):
        sides, decisive = {*map(outcome_on_linux, (test.left, test.right))}, isinstance(test.operator, cst.Or)
        return decisive if decisive in sides else None if None in sides else not decisive
    if isinstance(test, cst.Comparison):
        return _compared(_value(test.left), test.comparisons[0])
    if isinstance(test, cst.Call) and isinstance(test.func, cst.Attribute) and test.args:
        value, starts = _value(test.func.value), _strings(test.args[0].value)
        return value.startswith(starts) if value and starts and last_name(test.func) == "startswith" else None
    return False if _FLAG_OF_ANOTHER(last_name(test)) else None


def _compared(value: str, comparison: cst.ComparisonTarget) -> bool | None:
    others = _strings(comparison.comparator)
    if not value or not others:
        return None
    return (value in others) != isinstance(comparison.operator, (cst.NotEqual, cst.NotIn))


def _value(node: cst.BaseExpression) -> str:
    return _ON_LINUX.get(dotted_name(node.func if isinstance(node, cst.Call) else node), "")


def _strings(node: cst.BaseExpression) -> tuple[str, ...]:
    return tuple(filter(None, [text_of(node), *texts_of(node)]))
