"""The part of Java's walk that reads statements and variables."""

from __future__ import annotations

from abc import ABC

from tree_sitter import Node

from ..syntax.expressions import (
    UNKNOWN,
    Expression,
    Space,
    member,
    special,
)
from ..syntax.library import EACH
from ..syntax.tree import children, first_part, parts
from .library import JavaRule
from .values import BOOLEAN, JavaExpressionWalk


class JavaStatementWalk(JavaExpressionWalk, ABC):
    def on_block(self, node: Node) -> None:
        with self.block():
            self.visit_children(node)

    on_for_statement = on_catch_clause = on_try_with_resources_statement = on_switch_rule = on_block

    def on_labeled_statement(self, node: Node) -> None:
        self.visit(node.named_children[-1])

    def on_break_statement(self, node: Node) -> None:
        """Its label is no reference."""

    on_continue_statement = on_module_declaration = on_break_statement

    def on_local_variable_declaration(self, node: Node) -> None:
        self.visit_modifiers(node)
        declared = self.visit_field(node, "type")
        is_inferred = self.tree.field(node, "type") == "var"
        for declarator in node.children_by_field_name("declarator") or [node]:
            meaning = self.with_dimensions(declared, declarator)
            name = declarator.child_by_field_name("name")
            if not self.declare(name, type=meaning):
                self.bind(self.tree.text_of(name), meaning, Space.VALUE)
            with self.inside(name):
                if self.symbol_at(name) and declarator == node.child_by_field_name("declarator"):
                    # Once more, so that the field owns the references in its type.
                    self.visit_modifiers(node)
                    self.visit_field(node, "type")
                value = self.visit_wanted(declarator.child_by_field_name("value"), meaning)
            if is_inferred:
                self.bind(self.tree.text_of(name), value, Space.VALUE)

    on_field_declaration = on_constant_declaration = on_local_variable_declaration

    def on_resource(self, node: Node) -> None:
        if node.child_by_field_name("name"):
            self.on_local_variable_declaration(node)
        else:
            self.visit_children(node)

    def visit_modifiers(self, node: Node) -> None:
        for modifiers in children(node, "modifiers"):
            self.visit_children(modifiers)

    def on_formal_parameter(self, node: Node) -> Expression:
        """A type and then a name, as in a parameter or a pattern."""
        self.visit_modifiers(node)
        written = [each for each in parts(node) if each.type not in ("modifiers", "dimensions")]
        if len(written) < 2:
            return UNKNOWN
        meaning = self.with_dimensions(self.visit(written[0]), node)
        self.bind(self.tree.text_of(written[-1]), meaning, Space.VALUE)
        return meaning

    on_catch_formal_parameter = on_type_pattern = on_record_pattern_component = on_formal_parameter

    def on_record_pattern(self, node: Node) -> None:
        self.type_name(first_part(node))
        for body in children(node, "record_pattern_body"):
            self.visit_children(body)

    def on_enhanced_for_statement(self, node: Node) -> None:
        meaning = self.visit_field(node, "type")
        sequence = self.visit_field(node, "value")
        if self.tree.field(node, "type") == "var":
            meaning = member(sequence, EACH)
        with self.block():
            self.bind(self.tree.field(node, "name"), meaning, Space.VALUE)
            self.visit_field(node, "body")

    def on_instanceof_expression(self, node: Node) -> Expression:
        self.visit_field(node, "left")
        self.visit_field(node, "pattern")
        self.bind(self.tree.field(node, "name"), self.visit_field(node, "right"), Space.VALUE)
        return BOOLEAN

    def on_switch_expression(self, node: Node) -> None:
        subject = self.visit_field(node, "condition")
        with self.block():
            self.bind("switch", subject, Space.VALUE)
            self.visit_field(node, "body")

    def on_switch_label(self, node: Node) -> None:
        """An enum's constant stands here without its enum."""
        subject = self.local("switch") or UNKNOWN
        for label in parts(node):
            if label.type != "identifier":
                self.visit(label)
                continue
            word = self.tree.text_of(label)
            constant, is_reference = self.lookup(word, Space.VALUE)
            if is_reference:
                self.refer(label, special(JavaRule.CASE, member(subject, word, Space.VALUE), constant))
