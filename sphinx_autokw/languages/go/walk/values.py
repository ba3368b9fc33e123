"""Reads expressions: names, calls, selectors and literals."""

from __future__ import annotations

from tree_sitter import Node

from ....model.kinds import Role
from ...syntax.expressions import (
    FUNCTION,
    UNKNOWN,
    Expression,
    brief,
    built_in,
    call,
    first,
    instance,
    member,
    special,
)
from ...syntax.library import ELEMENT, POINTEE
from ...syntax.tree import children, parts
from ...syntax.walk import Handlers
from ..library import KEY, NAMES, POINTER, GoRule
from .commands import note_command, note_mounts
from .state import GoWalk
from .statements import visit_body
from .types import bind_signature, named_type, select, type_arguments, type_name

#: By type of node: the field that holds what it goes on from. Such chains can be very long.
_CHAINED = {"call_expression": "function", "selector_expression": "operand", "binary_expression": "left"}
_COMPARISONS = ("==", "!=", "<", ">", "<=", ">=", "&&", "||")
#: Each gives a value of the type of its first argument.
_SAME_TYPE_FUNCTIONS = ("make", "append", "min", "max")

handles = Handlers[GoWalk]()


@handles("identifier")
def _on_identifier(walk: GoWalk, node: Node) -> Expression:
    return walk.use(node, NAMES)


@handles("call_expression", "selector_expression", "binary_expression")
def _on_call_expression(walk: GoWalk, node: Node) -> Expression:
    chain = [node]
    while (inner := chain[-1].child_by_field_name(_CHAINED[chain[-1].type])) and inner.type in _CHAINED:
        chain.append(inner)
    if inner and inner.type == "identifier" and chain[-1].type == "selector_expression":
        found = select(walk, inner, chain.pop().child_by_field_name("field"), Role.READ)
    else:
        found = walk.visit(inner)
    for step in reversed(chain):
        if step.type == "call_expression":
            found = _call(walk, step, found)
        elif step.type == "selector_expression":
            found = walk.use_member(found, step.child_by_field_name("field"), NAMES)
        else:
            right = walk.visit_field(step, "right")
            is_test = walk.tree.field(step, "operator") in _COMPARISONS
            found = UNKNOWN if is_test else first(brief(found), brief(right))
    return found


def _call(walk: GoWalk, node: Node, callee: Expression) -> Expression:
    function = node.child_by_field_name("function")
    if function and function.type == "index_expression":
        walk.recast(function.child_by_field_name("operand"), Role.CALL)
    else:
        walk.recast(function, Role.CALL)
    if node.child_by_field_name("type_arguments"):
        callee = special(GoRule.BRACKETS, callee, *type_arguments(walk, node))
    note_mounts(walk, node)
    arguments = [walk.visit(each) for each in parts(node.child_by_field_name("arguments"))]
    word = walk.tree.text_of(function) if function and function.type == "identifier" else ""
    if arguments and walk.local(word, NAMES) is None:
        if word == "new":
            walk.recast(parts(node.child_by_field_name("arguments"))[0], Role.CONSTRUCT)
            return built_in(POINTER, instance(arguments[0]))
        if word in _SAME_TYPE_FUNCTIONS:
            return arguments[0]
    return call(callee, *arguments)


@handles("type_conversion_expression")
def _on_type_conversion_expression(walk: GoWalk, node: Node) -> Expression:
    """The parser also takes `handlers[kind](event)` and `Map[T](values)` for conversions."""
    written, argument = node.child_by_field_name("type"), walk.visit_field(node, "operand")
    if written is None or written.type != "generic_type":
        return walk.visit(written)
    callee = type_name(walk, written.child_by_field_name("type"), Role.CALL)
    return call(special(GoRule.BRACKETS, callee, *type_arguments(walk, written)), argument)


@handles("index_expression")
def _on_index_expression(walk: GoWalk, node: Node) -> Expression:
    subject, index = walk.visit_field(node, "operand"), walk.visit_field(node, "index")
    if subject is UNKNOWN:
        return UNKNOWN
    return special(GoRule.BRACKETS, subject, brief(index))


@handles("type_instantiation_expression")
def _on_type_instantiation_expression(walk: GoWalk, node: Node) -> Expression:
    generic, *arguments = parts(node)
    return special(GoRule.BRACKETS, type_name(walk, generic, Role.READ), *map(walk.visit, arguments))


@handles("slice_expression", "parenthesized_expression", "literal_element")
def _on_slice_expression(walk: GoWalk, node: Node) -> Expression:
    return next(iter([walk.visit(each) for each in parts(node)]), UNKNOWN)


@handles("type_assertion_expression")
def _on_type_assertion_expression(walk: GoWalk, node: Node) -> Expression:
    walk.visit_field(node, "operand")
    return walk.visit_field(node, "type")


@handles("unary_expression")
def _on_unary_expression(walk: GoWalk, node: Node) -> Expression:
    value, operator = walk.visit_field(node, "operand"), walk.tree.field(node, "operator")
    if operator == "&":
        return built_in(POINTER, value) if brief(value) is value else value
    if operator == "<-":
        return member(value, ELEMENT)
    if operator == "*":
        return first(member(brief(value), POINTEE), value)
    return value


@handles("func_literal")
def _on_func_literal(walk: GoWalk, node: Node) -> Expression:
    with walk.block():
        signature = bind_signature(walk, node)
        visit_body(walk, node)
    return built_in(FUNCTION, signature["type"], *signature["parameters"])


@handles("composite_literal")
def _on_composite_literal(walk: GoWalk, node: Node) -> Expression:
    made = named_type(walk, node.child_by_field_name("type"), Role.CONSTRUCT)
    note_command(walk, node)
    pending = [(body, made) for body in children(node, "literal_value")]
    while pending:
        body, holder = pending.pop()
        for element in parts(body):
            key = element.child_by_field_name("key")
            if key:
                pending += _visit_key(walk, key, holder)
            value = element.child_by_field_name("value") or element
            inner = children(value, "literal_value")
            pending += [(each, member(holder, ELEMENT)) for each in inner]
            if not inner:
                walk.visit(value)
    return made


def _visit_key(walk: GoWalk, key: Node, holder: Expression) -> list[tuple[Node, Expression]]:
    """Gives the key if it is a literal whose type is left out."""
    inner = children(key, "literal_value")
    words = children(key, "identifier")
    for word in words:
        meaning, is_reference = walk.lookup(walk.tree.text_of(word), NAMES)
        if is_reference:
            walk.refer(word, special(GoRule.LITERAL_KEY, holder, meaning))
    if not inner and not words:
        walk.visit(key)
    return [(each, member(holder, KEY)) for each in inner]
