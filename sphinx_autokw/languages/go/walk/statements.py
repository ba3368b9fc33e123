"""Reads blocks, assignments, loops and type switches."""

from __future__ import annotations

from tree_sitter import Node

from ....model.kinds import Role
from ...syntax.expressions import UNKNOWN, Expression, member
from ...syntax.library import ELEMENT
from ...syntax.tree import children, parts
from ...syntax.walk import Handlers
from ..library import KEY, NAMES
from .state import GoWalk

handles = Handlers[GoWalk]()


@handles(
    "block",
    "if_statement",
    "for_statement",
    "expression_switch_statement",
    "expression_case",
    "default_case",
    "communication_case",
)
def _on_block(walk: GoWalk, node: Node) -> None:
    with walk.block():
        walk.visit_children(node)


def visit_body(walk: GoWalk, function: Node) -> None:
    """Visit a function's body, in the scope of its parameters."""
    for body in children(function, "block"):
        walk.visit_children(body)


def assigned_values(walk: GoWalk, written: Node | None, count: int) -> list[Expression]:
    """What each of `count` names gets from the right side of an assignment."""
    nodes = [written] if written and written.type != "expression_list" else parts(written)
    found = [walk.visit(each) for each in nodes]
    if len(found) == 1 and count > 1 and nodes[0].type in ("call_expression", "type_conversion_expression"):
        return [member(found[0], str(position)) for position in range(count)]
    return (found + [UNKNOWN] * count)[:count]


@handles("short_var_declaration", "receive_statement", "assignment_statement")
def _on_short_var_declaration(walk: GoWalk, node: Node) -> None:
    names = parts(node.child_by_field_name("left"))
    _assign(walk, node, names, assigned_values(walk, node.child_by_field_name("right"), len(names)))


@handles("range_clause")
def _on_range_clause(walk: GoWalk, node: Node) -> None:
    sequence = walk.visit_field(node, "right")
    names = parts(node.child_by_field_name("left"))
    _assign(walk, node, names, [member(sequence, KEY), member(sequence, ELEMENT)])


def _assign(walk: GoWalk, statement: Node, targets: list[Node], values: list[Expression]) -> None:
    declares = bool(children(statement, ":="))
    for target, value in zip(targets, values, strict=False):
        if not declares:
            walk.visit(target)
            walk.recast(target, Role.WRITE)
        # With several names, `:=` only assigns to those that the block already has.
        elif not walk.is_bound_here(walk.tree.text_of(target)):
            walk.bind(walk.tree.text_of(target), value, NAMES)


@handles("inc_statement", "dec_statement")
def _on_inc_statement(walk: GoWalk, node: Node) -> None:
    _assign(walk, node, parts(node), [UNKNOWN])


@handles("type_switch_statement")
def _on_type_switch_statement(walk: GoWalk, node: Node) -> None:
    with walk.block():
        walk.visit_field(node, "initializer")
        subject, alias = walk.visit_field(node, "value"), walk.tree.field(node, "alias")
        for case in children(node, "type_case", "default_case"):
            written = [each for each in case.children_by_field_name("type") if each.is_named]
            types = [walk.visit(each) for each in written]
            with walk.block():
                walk.bind(alias, types[0] if len(types) == 1 else subject, NAMES)
                for statements in children(case, "statement_list"):
                    walk.visit(statements)
