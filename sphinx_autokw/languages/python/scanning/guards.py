"""The conditions and handlers that keep an import from running, or from failing, when its file is loaded."""

from __future__ import annotations

from collections.abc import Container

from .literals import last_name, text_of
from .parsing import cst

#: Type checkers take these for true, and they are false when the code runs.
_CHECKERS_ONLY = ("TYPE_CHECKING", "MYPY", "False")
_CATCH_IMPORT_ERRORS = {"ImportError", "ModuleNotFoundError", "Exception"}


def is_never(test: cst.BaseExpression, outcome: bool, aliases: Container[str]) -> bool:
    """Whether a condition only comes out so for a type checker. `aliases` stand for `TYPE_CHECKING`."""
    if isinstance(test, cst.UnaryOperation) and isinstance(test.operator, cst.Not):
        return is_never(test.expression, not outcome, aliases)
    if isinstance(test, cst.BooleanOperation):
        sides = (is_never(side, outcome, aliases) for side in (test.left, test.right))
        needs_both = isinstance(test.operator, cst.And) == outcome
        if needs_both:
            return any(sides)
        return all(sides)
    if isinstance(test, cst.Comparison) and len(test.comparisons) == 1:
        compared = test.comparisons[0]
        constant = last_name(compared.comparator)
        if constant in ("True", "False") and isinstance(compared.operator, (cst.Is, cst.Equal)):
            return is_never(test.left, outcome == (constant == "True"), aliases)
    if isinstance(test, cst.Integer):
        return outcome and test.value == "0"
    return outcome and (last_name(test).lstrip("_") in _CHECKERS_ONLY or last_name(test) in aliases)


def asks_for_main(test: cst.BaseExpression) -> bool:
    if isinstance(test, cst.BooleanOperation) and isinstance(test.operator, cst.And):
        return asks_for_main(test.left) or asks_for_main(test.right)
    if not isinstance(test, cst.Comparison) or not isinstance(test.comparisons[0].operator, cst.Equal):
        return False
    sides = test.left, test.comparisons[0].comparator
    return "__name__" in map(last_name, sides) and "__main__" in map(text_of, sides)


def forgives_import(handler: cst.ExceptHandler | cst.ExceptStarHandler) -> bool:
    """Whether the program goes on after an import fails."""
    caught = [handler.type]
    if isinstance(handler.type, cst.Tuple):
        caught = [item.value for item in handler.type.elements]
    if not any(kind is None or last_name(kind) in _CATCH_IMPORT_ERRORS for kind in caught):
        return False
    last = handler.body.body[-1]
    if isinstance(last, cst.SimpleStatementLine):
        last = last.body[-1]
    return not isinstance(last, cst.Raise)


def suppresses_import(manager: cst.BaseExpression) -> bool:
    """Whether a context manager is `suppress(ImportError)` or the like."""
    if not isinstance(manager, cst.Call) or last_name(manager.func) != "suppress":
        return False
    return any(last_name(argument.value) in _CATCH_IMPORT_ERRORS for argument in manager.args)
