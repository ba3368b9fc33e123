"""Reads blocks, branches, loops and `try`."""

from __future__ import annotations

from collections.abc import Iterable

from tree_sitter import Node

from ....model.kinds import ImportMark
from ...syntax.expressions import UNKNOWN, Space, member
from ...syntax.library import EACH
from ...syntax.tree import children, parts
from ...syntax.walk import Handlers
from ..patterns import declared_names
from .conditions import assume, visit_given
from .destructuring import bind_pattern
from .state import ScriptWalk

_EXITS = ("return_statement", "throw_statement", "continue_statement", "break_statement")
_ONLY_TYPES = ("interface_declaration", "type_alias_declaration")
_ALSO_TYPES = ("class_declaration", "abstract_class_declaration", "enum_declaration")

handles = Handlers[ScriptWalk]()


@handles("statement_block", "for_statement")
def _on_statement_block(walk: ScriptWalk, node: Node) -> None:
    with walk.block():
        _visit_statements(walk, node.named_children)


@handles("switch_body")
def _on_switch_body(walk: ScriptWalk, node: Node) -> None:
    with walk.block():
        for case in node.named_children:
            _hoist(walk, case.named_children)
        for case in node.named_children:
            _on_statement_block(walk, case)


def _visit_statements(walk: ScriptWalk, statements: list[Node]) -> None:
    _hoist(walk, statements)
    for statement in statements:
        walk.visit(statement)


def _hoist(walk: ScriptWalk, statements: Iterable[Node]) -> None:
    """A local hides an outer name in all of its block, also above its declaration."""
    for statement in statements:
        space = Space.TERM
        if statement.type in _ONLY_TYPES:
            space = Space.TYPE
        elif statement.type in _ALSO_TYPES:
            space = Space.TERM | Space.TYPE
        for name in declared_names(statement):
            if not walk.symbol_at(name) and not _is_at_top(walk, statement):
                walk.bind(walk.tree.text_of(name), UNKNOWN, space)


def _is_at_top(walk: ScriptWalk, statement: Node) -> bool:
    return not walk.marks and statement.parent == walk.tree.root


@handles("if_statement")
def _on_if_statement(walk: ScriptWalk, node: Node) -> None:
    with walk.block():
        branch: Node | None = node
        # A long chain of `else if` is walked in a loop.
        while branch and branch.type == "if_statement":
            condition = branch.child_by_field_name("condition")
            walk.visit(condition)
            visit_given(walk, branch.child_by_field_name("consequence"), condition, holds=True)
            assume(walk, condition, holds=False)
            branch = next(iter(parts(branch.child_by_field_name("alternative"))), None)
        walk.visit(branch)
    consequence = node.child_by_field_name("consequence")
    if consequence and (consequence.type in _EXITS or children(consequence, *_EXITS)):
        assume(walk, node.child_by_field_name("condition"), holds=False)


@handles("while_statement")
def _on_while_statement(walk: ScriptWalk, node: Node) -> None:
    condition = node.child_by_field_name("condition")
    walk.visit(condition)
    visit_given(walk, node.child_by_field_name("body"), condition, holds=True)


@handles("for_in_statement")
def _on_for_in_statement(walk: ScriptWalk, node: Node) -> None:
    sequence = walk.visit_field(node, "right")
    element = member(sequence, EACH) if children(node, "of") else UNKNOWN
    with walk.block():
        if node.child_by_field_name("kind"):
            bind_pattern(walk, node.child_by_field_name("left"), element)
        else:
            walk.visit_field(node, "left")
        walk.visit_field(node, "body")


@handles("try_statement")
def _on_try_statement(walk: ScriptWalk, node: Node) -> None:
    before = walk.marks
    if node.child_by_field_name("handler") and ImportMark.OPTIONAL not in before:
        walk.marks = (ImportMark.OPTIONAL, *before)
    walk.visit_field(node, "body")
    walk.marks = before
    walk.visit_field(node, "handler")
    walk.visit_field(node, "finalizer")


@handles("catch_clause")
def _on_catch_clause(walk: ScriptWalk, node: Node) -> None:
    with walk.block():
        bind_pattern(walk, node.child_by_field_name("parameter"), walk.visit_field(node, "type"))
        walk.visit_field(node, "body")
