"""Reads statements, variables, parameters and patterns."""

from __future__ import annotations

from tree_sitter import Node

from ...syntax.expressions import UNKNOWN, Expression, Space, built_in, member, special
from ...syntax.library import EACH
from ...syntax.tree import children, first_part, parts
from ...syntax.walk import Handlers
from ..library import ARRAY, JavaRule
from .state import JavaWalk
from .types import type_name, visit_modifiers, with_dimensions
from .values import BOOLEAN, visit_wanted

handles = Handlers[JavaWalk]()


@handles("block", "for_statement", "catch_clause", "try_with_resources_statement", "switch_rule")
def _on_block(walk: JavaWalk, node: Node) -> None:
    with walk.block():
        walk.visit_children(node)


@handles("labeled_statement")
def _on_labeled_statement(walk: JavaWalk, node: Node) -> None:
    walk.visit(node.named_children[-1])


@handles("break_statement", "continue_statement", "module_declaration")
def _on_break_statement(walk: JavaWalk, node: Node) -> None:
    """Its label is no reference."""


@handles("local_variable_declaration", "field_declaration", "constant_declaration")
def _on_local_variable_declaration(walk: JavaWalk, node: Node) -> None:
    visit_modifiers(walk, node)
    declared = walk.visit_field(node, "type")
    is_inferred = walk.tree.field(node, "type") == "var"
    for declarator in node.children_by_field_name("declarator") or [node]:
        meaning = with_dimensions(walk, declared, declarator)
        name = declarator.child_by_field_name("name")
        if not walk.declare(name, type=meaning):
            walk.bind(walk.tree.text_of(name), meaning, Space.VALUE)
        with walk.inside(name):
            if walk.symbol_at(name) and declarator == node.child_by_field_name("declarator"):
                # Once more, so that the field owns the references in its type.
                visit_modifiers(walk, node)
                walk.visit_field(node, "type")
            value = visit_wanted(walk, declarator.child_by_field_name("value"), meaning)
        if is_inferred:
            walk.bind(walk.tree.text_of(name), value, Space.VALUE)


@handles("resource")
def _on_resource(walk: JavaWalk, node: Node) -> None:
    if node.child_by_field_name("name"):
        _on_local_variable_declaration(walk, node)
    else:
        walk.visit_children(node)


@handles("formal_parameter", "catch_formal_parameter", "type_pattern", "record_pattern_component")
def _on_formal_parameter(walk: JavaWalk, node: Node) -> Expression:
    """A type and then a name, as in a parameter or a pattern."""
    visit_modifiers(walk, node)
    written = [each for each in parts(node) if each.type not in ("modifiers", "dimensions")]
    if len(written) < 2:
        return UNKNOWN
    meaning = with_dimensions(walk, walk.visit(written[0]), node)
    walk.bind(walk.tree.text_of(written[-1]), meaning, Space.VALUE)
    return meaning


@handles("spread_parameter")
def _on_spread_parameter(walk: JavaWalk, node: Node) -> Expression:
    visit_modifiers(walk, node)
    written = [each for each in parts(node) if each.type != "modifiers"]
    array = built_in(ARRAY, walk.visit(written[0]))
    walk.bind(walk.tree.field(written[-1], "name"), array, Space.VALUE)
    return array


@handles("record_pattern")
def _on_record_pattern(walk: JavaWalk, node: Node) -> None:
    type_name(walk, first_part(node))
    for body in children(node, "record_pattern_body"):
        walk.visit_children(body)


@handles("enhanced_for_statement")
def _on_enhanced_for_statement(walk: JavaWalk, node: Node) -> None:
    meaning = walk.visit_field(node, "type")
    sequence = walk.visit_field(node, "value")
    if walk.tree.field(node, "type") == "var":
        meaning = member(sequence, EACH)
    with walk.block():
        walk.bind(walk.tree.field(node, "name"), meaning, Space.VALUE)
        walk.visit_field(node, "body")


@handles("instanceof_expression")
def _on_instanceof_expression(walk: JavaWalk, node: Node) -> Expression:
    walk.visit_field(node, "left")
    walk.visit_field(node, "pattern")
    walk.bind(walk.tree.field(node, "name"), walk.visit_field(node, "right"), Space.VALUE)
    return BOOLEAN


@handles("switch_expression")
def _on_switch_expression(walk: JavaWalk, node: Node) -> None:
    subject = walk.visit_field(node, "condition")
    with walk.block():
        walk.bind("switch", subject, Space.VALUE)
        walk.visit_field(node, "body")


@handles("switch_label")
def _on_switch_label(walk: JavaWalk, node: Node) -> None:
    """An enum's constant stands here without its enum."""
    subject = walk.local("switch") or UNKNOWN
    for label in parts(node):
        if label.type != "identifier":
            walk.visit(label)
            continue
        word = walk.tree.text_of(label)
        constant, is_reference = walk.lookup(word, Space.VALUE)
        if is_reference:
            walk.refer(label, special(JavaRule.CASE, member(subject, word, Space.VALUE), constant))
