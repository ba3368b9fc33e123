"""Reads expressions other than calls: names, operators, lambdas and literals."""

from __future__ import annotations

from tree_sitter import Node

from ....model.kinds import Role
from ...syntax.expressions import (
    FUNCTION,
    UNKNOWN,
    Expression,
    Space,
    brief,
    built_in,
    either,
    first,
    instance,
    member,
    parameter,
    special,
)
from ...syntax.library import ELEMENT
from ...syntax.tree import children, first_part, parts
from ...syntax.walk import Handlers
from ..library import NULL, JavaRule
from .state import JavaWalk
from .types import with_dimensions

_BOOLEAN_OPERATORS = {"==", "!=", "<", ">", "<=", ">=", "&&", "||", "!"}
_STRING = built_in("String")
BOOLEAN = built_in("boolean")

handles = Handlers[JavaWalk]()


@handles("identifier")
def _on_identifier(walk: JavaWalk, node: Node) -> Expression:
    return walk.use(node, Space.VALUE)


@handles("this", "super")
def _on_this(walk: JavaWalk, node: Node) -> Expression | None:
    return walk.local(node.type)


def qualifier(walk: JavaWalk, node: Node | None) -> Expression:
    """Visit what stands before a dot: a value, a type or a package."""
    if node is not None and node.type == "identifier":
        return walk.use(node, Space.VALUE | Space.TYPE)
    return walk.visit(node)


@handles("field_access")
def _on_field_access(walk: JavaWalk, node: Node) -> Expression:
    holder = qualifier(walk, node.child_by_field_name("object"))
    if children(node, "this") and walk.tree.field(node, "field") == "this":
        return instance(holder)
    return walk.use_member(holder, node.child_by_field_name("field"), Space.VALUE | Space.TYPE)


def visit_wanted(walk: JavaWalk, node: Node | None, wanted: Expression) -> Expression:
    """Visit an expression that stands where a value of a known type is wanted."""
    if node is None or node.type != "lambda_expression":
        return walk.visit(node)
    with walk.block():
        walk.bind("lambda", wanted, Space.VALUE)
        return walk.visit(node)


@handles("lambda_expression")
def _on_lambda_expression(walk: JavaWalk, node: Node) -> Expression:
    wanted = walk.local("lambda") or UNKNOWN
    written = node.child_by_field_name("parameters")
    with walk.block():
        walk.bind("lambda", UNKNOWN, Space.VALUE)
        walk.bind("return", UNKNOWN, Space.VALUE)
        for position, each in enumerate(parts(written) or filter(None, [written])):
            if each.type == "identifier":
                walk.bind(walk.tree.text_of(each), parameter(wanted, position), Space.VALUE)
            else:
                walk.visit(each)
        return built_in(FUNCTION, walk.visit_field(node, "body"))


@handles("return_statement")
def _on_return_statement(walk: JavaWalk, node: Node) -> None:
    for value in parts(node):
        visit_wanted(walk, value, walk.local("return") or UNKNOWN)


@handles("assignment_expression")
def _on_assignment_expression(walk: JavaWalk, node: Node) -> Expression:
    left = walk.visit_field(node, "left")
    walk.recast(node.child_by_field_name("left"), Role.WRITE)
    visit_wanted(walk, node.child_by_field_name("right"), left)
    return left


@handles("update_expression")
def _on_update_expression(walk: JavaWalk, node: Node) -> Expression:
    changed = _on_parenthesized_expression(walk, node)
    walk.recast(first_part(node), Role.WRITE)
    return changed


@handles("parenthesized_expression")
def _on_parenthesized_expression(walk: JavaWalk, node: Node) -> Expression:
    return first(*map(walk.visit, parts(node)))


@handles("unary_expression")
def _on_unary_expression(walk: JavaWalk, node: Node) -> Expression:
    return walk.visit_field(node, "operand")


@handles("binary_expression")
def _on_binary_expression(walk: JavaWalk, node: Node) -> Expression:
    # Long sums lean to the left, so that side is walked in a loop.
    chain = [node]
    while (left := chain[-1].child_by_field_name("left")) and left.type == "binary_expression":
        chain.append(left)
    operands = [walk.visit(left), *(walk.visit_field(each, "right") for each in reversed(chain))]
    if walk.tree.field(node, "operator") in _BOOLEAN_OPERATORS:
        return BOOLEAN
    if _STRING in operands:
        return _STRING
    return special(JavaRule.ARITHMETIC, *map(brief, operands))


@handles("ternary_expression")
def _on_ternary_expression(walk: JavaWalk, node: Node) -> Expression:
    walk.visit_field(node, "condition")
    choices = walk.visit_field(node, "consequence"), walk.visit_field(node, "alternative")
    return either(*(each for each in choices if each != built_in(NULL)))


@handles("cast_expression")
def _on_cast_expression(walk: JavaWalk, node: Node) -> Expression:
    wanted = first(*map(walk.visit, node.children_by_field_name("type")))
    visit_wanted(walk, node.child_by_field_name("value"), wanted)
    return wanted


@handles("array_access")
def _on_array_access(walk: JavaWalk, node: Node) -> Expression:
    array = walk.visit_field(node, "array")
    walk.visit_field(node, "index")
    return member(array, ELEMENT)


@handles("array_creation_expression")
def _on_array_creation_expression(walk: JavaWalk, node: Node) -> Expression:
    walk.visit_children(node)
    return with_dimensions(walk, walk.visit_field(node, "type"), node)


@handles("class_literal")
def _on_class_literal(walk: JavaWalk, node: Node) -> Expression:
    named = walk.visit(first_part(node))
    walk.recast(first_part(node), Role.READ)
    return built_in("Class", named)


@handles("string_literal")
def _on_string_literal(walk: JavaWalk, node: Node) -> Expression:
    return _STRING


@handles("character_literal")
def _on_character_literal(walk: JavaWalk, node: Node) -> Expression:
    return built_in("char")


@handles("null_literal")
def _on_null_literal(walk: JavaWalk, node: Node) -> Expression:
    return built_in(NULL)


@handles("true", "false")
def _on_true(walk: JavaWalk, node: Node) -> Expression:
    return BOOLEAN


@handles("decimal_integer_literal", "hex_integer_literal", "octal_integer_literal", "binary_integer_literal")
def _on_decimal_integer_literal(walk: JavaWalk, node: Node) -> Expression:
    return built_in("long" if walk.tree.text_of(node).endswith(("l", "L")) else "int")


@handles("decimal_floating_point_literal")
def _on_decimal_floating_point_literal(walk: JavaWalk, node: Node) -> Expression:
    return built_in("float" if walk.tree.text_of(node).endswith(("f", "F")) else "double")
