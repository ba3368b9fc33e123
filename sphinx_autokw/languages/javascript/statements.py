"""The part of the walk that reads statements and variables."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable

from tree_sitter import Node

from ...model.kinds import VALUE_KINDS, ImportMark, Role
from ..syntax.expressions import UNKNOWN, Expression, Space, brief, first, member
from ..syntax.library import EACH
from ..syntax.surface import Binding
from ..syntax.tree import children, first_part, parts
from .jsdoc import TYPE, documented_types
from .patterns import PATTERNS, declared_names, is_import, pattern_names
from .types import NOTHING, present
from .values import ScriptValueWalk

_EXITS = ("return_statement", "throw_statement", "continue_statement", "break_statement")
_ONLY_TYPES = ("interface_declaration", "type_alias_declaration")
_ALSO_TYPES = ("class_declaration", "abstract_class_declaration", "enum_declaration")


class ScriptStatementWalk(ScriptValueWalk, ABC):
    def on_statement_block(self, node: Node) -> None:
        with self.block():
            self.visit_statements(node.named_children)

    on_for_statement = on_statement_block

    def on_switch_body(self, node: Node) -> None:
        with self.block():
            for case in node.named_children:
                self._hoist(case.named_children)
            for case in node.named_children:
                self.on_statement_block(case)

    def visit_statements(self, statements: list[Node]) -> None:
        self._hoist(statements)
        for statement in statements:
            self.visit(statement)

    def _hoist(self, statements: Iterable[Node]) -> None:
        """A local hides an outer name in all of its block, also above its declaration."""
        for statement in statements:
            space = Space.TERM
            if statement.type in _ONLY_TYPES:
                space = Space.TYPE
            elif statement.type in _ALSO_TYPES:
                space = Space.TERM | Space.TYPE
            for name in declared_names(statement):
                if not self.symbol_at(name) and not self._is_at_top(statement):
                    self.bind(self.tree.text_of(name), UNKNOWN, space)

    def _is_at_top(self, statement: Node) -> bool:
        return not self.marks and statement.parent == self.tree.root

    def on_if_statement(self, node: Node) -> None:
        with self.block():
            branch: Node | None = node
            # A long chain of `else if` is walked in a loop.
            while branch and branch.type == "if_statement":
                condition = branch.child_by_field_name("condition")
                self.visit(condition)
                self.visit_given(branch.child_by_field_name("consequence"), condition, holds=True)
                self.assume(condition, holds=False)
                branch = next(iter(parts(branch.child_by_field_name("alternative"))), None)
            self.visit(branch)
        consequence = node.child_by_field_name("consequence")
        if consequence and (consequence.type in _EXITS or children(consequence, *_EXITS)):
            self.assume(node.child_by_field_name("condition"), holds=False)

    def on_while_statement(self, node: Node) -> None:
        condition = node.child_by_field_name("condition")
        self.visit(condition)
        self.visit_given(node.child_by_field_name("body"), condition, holds=True)

    def on_for_in_statement(self, node: Node) -> None:
        sequence = self.visit_field(node, "right")
        element = member(sequence, EACH) if children(node, "of") else UNKNOWN
        with self.block():
            if node.child_by_field_name("kind"):
                self.bind_pattern(node.child_by_field_name("left"), element)
            else:
                self.visit_field(node, "left")
            self.visit_field(node, "body")

    def on_try_statement(self, node: Node) -> None:
        before = self.marks
        if node.child_by_field_name("handler") and ImportMark.OPTIONAL not in before:
            self.marks = (ImportMark.OPTIONAL, *before)
        self.visit_field(node, "body")
        self.marks = before
        self.visit_field(node, "handler")
        self.visit_field(node, "finalizer")

    def on_catch_clause(self, node: Node) -> None:
        with self.block():
            self.bind_pattern(node.child_by_field_name("parameter"), self.visit_field(node, "type"))
            self.visit_field(node, "body")

    def on_variable_declarator(self, node: Node) -> None:
        name, value = node.child_by_field_name("name"), node.child_by_field_name("value")
        if is_import(self.tree, value):
            self._bind_import(node, self.visit(value))
            return
        value = self.export_variable(name, value)
        with self.inside(name):
            declared = self.visit_field(node, "type")
            if node.parent and not node.child_by_field_name("type"):
                declared = documented_types(self, node.parent).get(TYPE, UNKNOWN)
            if self.symbol_at(name) and declared is UNKNOWN:
                meaning = self.visit_named(value, name)
            else:
                meaning = self.visit_typed(value, name, declared)
        if node.child_by_field_name("type") or declared is not UNKNOWN:
            meaning = declared
        elif value is None:
            meaning = NOTHING
        self.bind_pattern(name, meaning)

    def visit_typed(self, value: Node | None, name: Node | None, declared: Expression) -> Expression:
        """Visit the value of a variable or field that is declared to have a type."""
        symbol = self.symbol_at(name)
        if value and symbol and symbol.complexity is None and value.child_by_field_name("body"):
            if value.type != "class":
                return self.visit_function(value, name, declared)
            return self.visit_named(value, name)
        return self.visit_wanted(value, declared)

    def _bind_import(self, declarator: Node, module: Expression) -> None:
        """The names that `require` gives are aliases, as those of an import are."""
        pattern = declarator.child_by_field_name("name")
        if pattern is None:
            return
        aliases = dict.fromkeys(pattern_names(pattern), UNKNOWN)
        if pattern.type == "identifier":
            aliases[pattern] = self.refer(pattern, module, Role.IMPORT)
        for each in children(pattern, "shorthand_property_identifier_pattern", "pair_pattern"):
            meaning = self.use_member(module, each.child_by_field_name("key") or each, Space.ANY, Role.IMPORT)
            alias = each.child_by_field_name("value") or each
            if alias in aliases:
                aliases[alias] = meaning
        statement = declarator.parent
        is_shared = (
            statement and statement.parent and statement.parent.type in ("program", "export_statement")
        )
        for name, meaning in aliases.items():
            if is_shared:
                self.bindings.append(Binding(self.scope, self.tree.text_of(name), meaning))
            else:
                self.bind(self.tree.text_of(name), meaning, Space.ANY)

    def bind_pattern(self, pattern: Node | None, meaning: Expression) -> None:
        """Give each name in a pattern its part of a value."""
        pending = [(pattern, meaning)]
        while pending:
            node, value = pending.pop()
            if node is None:
                continue
            if node.type in ("identifier", "shorthand_property_identifier_pattern", "this"):
                self._bind_name(node, value)
            elif node.type == "object_pattern":
                pending.extend((each, self._taken(each, value)) for each in reversed(parts(node)))
            elif node.type == "array_pattern":
                pending.extend(reversed(list(_elements(node, value))))
            elif node.type == "pair_pattern":
                pending.append((node.child_by_field_name("value"), value))
            elif node.type == "rest_pattern":
                pending.append((first_part(node), value))
            elif node.type.endswith("assignment_pattern"):
                pending.append(
                    (node.child_by_field_name("left"), first(value, self.visit_field(node, "right")))
                )

    def _bind_name(self, name: Node, meaning: Expression) -> None:
        symbol = self.symbol_at(name)
        if symbol is None:
            self.bind(self.tree.text_of(name), meaning)
        elif symbol.kind in VALUE_KINDS:
            self.declare(name, type=meaning)

    def _taken(self, part: Node, holder: Expression) -> Expression:
        """The member that a part of an object pattern takes."""
        key = part.child_by_field_name("key") or part.child_by_field_name("left") or part
        if key.type == "rest_pattern":
            return UNKNOWN
        if not key.type.endswith(("property_identifier", "property_identifier_pattern")):
            self.visit(key)
            return UNKNOWN
        if self.symbol_at(key):
            return member(holder, self.tree.text_of(key), Space.TERM)
        return self.use_member(holder, key)

    def on_assignment_expression(self, node: Node) -> Expression:
        left, right = node.child_by_field_name("left"), node.child_by_field_name("right")
        if left is None or right is None or self.visit_common_export(left, right):
            return UNKNOWN
        name = left.child_by_field_name("property")
        if self.symbol_at(name):
            return self.visit_member_definition(left, right)
        wanted = self.visit(left)
        if left.type not in PATTERNS:
            self.recast(left, Role.WRITE)
        value = self.visit_wanted(right, wanted)
        self.note_assignment(left, value)
        return value

    on_augmented_assignment_expression = on_assignment_expression

    def on_update_expression(self, node: Node) -> None:
        self.visit_field(node, "argument")
        self.recast(node.child_by_field_name("argument"), Role.WRITE)

    @abstractmethod
    def visit_member_definition(self, left: Node, right: Node) -> Expression:
        """An assignment that defines a symbol: `A.prototype.b = function ...`, or `this.b = ...`."""

    def note_assignment(self, left: Node, value: Expression) -> None:
        """A local that began without a type may have that of anything that it has been given."""
        word = self.tree.text_of(left)
        if left.type == "identifier" and NOTHING in self.meanings_so_far(word):
            self.rebind(word, brief(present((self.local(word) or UNKNOWN, value))))


def _elements(pattern: Node, sequence: Expression) -> Iterable[tuple[Node, Expression]]:
    position = 0
    for each in pattern.children:
        if each.type == ",":
            position += 1
        elif each.type == "rest_pattern":
            yield each, UNKNOWN
        elif each.is_named:
            yield each, first(member(sequence, str(position)), member(sequence, EACH))
