"""Reads the arguments of a call, and works out its result."""

from __future__ import annotations

from tree_sitter import Node

from ....model.kinds import Role
from ...syntax.expressions import Expression, brief, call, expected, first, special
from ...syntax.tree import parts
from ..library import RustRule
from .patterns import WANTED_CLOSURE
from .state import RustWalk

_CONVERSIONS = ("from", "try_from")


def visit_call(walk: RustWalk, node: Node, callee: Expression) -> Expression:
    """The result of a call whose callee has been visited."""
    function = node.child_by_field_name("function")
    if function and function.type == "generic_function":
        function = function.child_by_field_name("function")
    name = function
    if function and function.type == "scoped_identifier":
        name = function.child_by_field_name("name")
    written = [each for each in parts(node.child_by_field_name("arguments")) if each.type != "attribute_item"]
    arguments = [_argument(walk, each, callee, position) for position, each in enumerate(written)]
    if name and name.type == "identifier":
        word = walk.tree.text_of(name)
        walk.recast(name, Role.CONSTRUCT if word[:1].isupper() else Role.CALL)
        if word in _CONVERSIONS and name != function and len(arguments) == 1:
            chosen = special(RustRule.CONVERSION, callee, brief(arguments[0]))
            callee = walk.refer(name, chosen, Role.CALL)
        elif walk.tree.text_of(function).endswith(("Rc::clone", "Arc::clone")):
            return first(*arguments)
    return call(callee, *arguments)


def _argument(walk: RustWalk, node: Node, callee: Expression, position: int) -> Expression:
    if node.type != "closure_expression":
        return walk.visit(node)
    with walk.block():
        walk.bind(WANTED_CLOSURE, expected(callee, position))
        return walk.visit(node)
