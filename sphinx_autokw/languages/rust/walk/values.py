"""Reads expressions: names, chains of calls and fields, operators and literals."""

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
    call,
    first,
    instance,
    member,
)
from ...syntax.library import ELEMENT, POINTEE
from ...syntax.tree import children, first_part, parts
from ...syntax.walk import Handlers
from ..library import AWAITED, SLICE, SUCCESS, field_key
from .python_names import visit_noted_call
from .state import RustWalk
from .types import type_arguments, visit_path, visit_tuple

_OPERATOR_METHODS = {"+": "add", "-": "sub", "*": "mul", "/": "div", "|": "bitor", "&": "bitand"}
#: By type of node: the field that holds what it goes on from. A builder may chain hundreds.
_CHAINED = {"call_expression": "function", "field_expression": "value", "binary_expression": "left"}

handles = Handlers[RustWalk]()


@handles("identifier", "scoped_identifier")
def _on_identifier(walk: RustWalk, node: Node) -> Expression:
    return visit_path(walk, node, Space.TERM, Role.READ)


@handles("self")
def _on_self(walk: RustWalk, node: Node) -> Expression | None:
    return walk.local("self")


@handles("call_expression", "field_expression", "binary_expression")
def _on_call_expression(walk: RustWalk, node: Node) -> Expression:
    chain = [node]
    while (inner := chain[-1].child_by_field_name(_CHAINED[chain[-1].type])) and inner.type in _CHAINED:
        chain.append(inner)
    found = walk.visit(inner)
    for position in reversed(range(len(chain))):
        step = chain[position]
        if step.type == "call_expression":
            found = visit_noted_call(walk, step, found)
        elif step.type == "binary_expression":
            found = _operate(walk, step, found)
        elif position and chain[position - 1].type == "call_expression":
            found = _method(walk, step, found)
        else:
            found = member(found, field_key(walk.tree.field(step, "field")), Space.VALUE)
    return found


def _method(walk: RustWalk, access: Node, receiver: Expression) -> Expression:
    return walk.use_member(receiver, access.child_by_field_name("field"), Space.FUNCTION, Role.CALL)


def _operate(walk: RustWalk, node: Node, left: Expression) -> Expression:
    walk.visit_field(node, "right")
    method = _OPERATOR_METHODS.get(walk.tree.field(node, "operator"))
    if method is None:
        return UNKNOWN
    return call(member(brief(left), method, Space.FUNCTION))


@handles("generic_function")
def _on_generic_function(walk: RustWalk, node: Node) -> Expression:
    function = node.child_by_field_name("function")
    if function and function.type == "field_expression":
        found = _method(walk, function, walk.visit_field(function, "value"))
        if walk.tree.field(function, "field") == "collect":
            return built_in(FUNCTION, *type_arguments(walk, node))
    else:
        found = walk.visit(function)
    return instance(found, *type_arguments(walk, node))


@handles("struct_expression")
def _on_struct_expression(walk: RustWalk, node: Node) -> Expression:
    made = visit_path(walk, node.child_by_field_name("name"), Space.TYPE | Space.VALUE, Role.CONSTRUCT)
    for field in parts(node.child_by_field_name("body")):
        if field.type != "shorthand_field_initializer":
            walk.visit_children(field)
    return instance(made)


@handles("try_expression")
def _on_try_expression(walk: RustWalk, node: Node) -> Expression:
    return member(walk.visit(first_part(node)), SUCCESS)


@handles("await_expression")
def _on_await_expression(walk: RustWalk, node: Node) -> Expression:
    return member(walk.visit(first_part(node)), AWAITED)


@handles("index_expression")
def _on_index_expression(walk: RustWalk, node: Node) -> Expression:
    sequence, *indexes = parts(node)
    found = walk.visit(sequence)
    for index in indexes:
        walk.visit(index)
        if index.type != "range_expression":
            found = member(found, ELEMENT)
    return found


@handles("reference_expression")
def _on_reference_expression(walk: RustWalk, node: Node) -> Expression:
    return walk.visit_field(node, "value")


@handles("unary_expression")
def _on_unary_expression(walk: RustWalk, node: Node) -> Expression:
    value = _on_parenthesized_expression(walk, node)
    # The first `*` mostly takes off a reference.
    if walk.tree.text.startswith("**", node.start_byte):
        return first(member(brief(value), POINTEE), value)
    return value


@handles("parenthesized_expression", "unsafe_block", "const_block")
def _on_parenthesized_expression(walk: RustWalk, node: Node) -> Expression:
    return first(*map(walk.visit, parts(node)))


@handles("async_block")
def _on_async_block(walk: RustWalk, node: Node) -> Expression:
    return built_in("Future", _on_parenthesized_expression(walk, node))


@handles("type_cast_expression")
def _on_type_cast_expression(walk: RustWalk, node: Node) -> Expression:
    walk.visit_field(node, "value")
    return walk.visit_field(node, "type")


@handles("tuple_expression")
def _on_tuple_expression(walk: RustWalk, node: Node) -> Expression:
    return visit_tuple(walk, node)


@handles("array_expression")
def _on_array_expression(walk: RustWalk, node: Node) -> Expression:
    elements = [walk.visit(each) for each in parts(node)]
    return built_in(SLICE, *elements[:1])


@handles("assignment_expression", "compound_assignment_expr")
def _on_assignment_expression(walk: RustWalk, node: Node) -> None:
    left = node.child_by_field_name("left")
    walk.visit(left)
    value = walk.visit_field(node, "right")
    if left and left.type in ("identifier", "scoped_identifier"):
        walk.recast(left, Role.WRITE)
    if node.type == "assignment_expression" and walk.local(walk.tree.text_of(left)) is UNKNOWN:
        walk.rebind(walk.tree.text_of(left), value)


@handles("string_literal", "raw_string_literal")
def _on_string_literal(walk: RustWalk, node: Node) -> Expression:
    if walk.tree.text[node.start_byte] == "b":
        return built_in(SLICE, built_in("u8"))
    return built_in("str")


@handles("expression_statement")
def _on_expression_statement(walk: RustWalk, node: Node) -> Expression:
    value = _on_parenthesized_expression(walk, node)
    if children(node, ";"):
        return UNKNOWN
    return value
