"""Reads conditions, and narrows the types of what they test."""

from __future__ import annotations

from tree_sitter import Node

from ...syntax.expressions import UNKNOWN, Expression, Space, brief, instance, member, special
from ...syntax.tree import first_part, parts
from ...syntax.walk import Handlers
from ..library import ScriptRule
from .state import ScriptWalk
from .types import present

#: The longest dotted path whose type is narrowed.
MAX_PATH = 60
_MAX_CONDITIONS = 12

handles = Handlers[ScriptWalk]()


@handles("ternary_expression")
def _on_ternary_expression(walk: ScriptWalk, node: Node) -> Expression:
    condition = node.child_by_field_name("condition")
    walk.visit(condition)
    return present(
        (
            visit_given(walk, node.child_by_field_name("consequence"), condition, holds=True),
            visit_given(walk, node.child_by_field_name("alternative"), condition, holds=False),
        )
    )


@handles("binary_expression")
def _on_binary_expression(walk: ScriptWalk, node: Node) -> Expression:
    # Long chains lean to the left, so that side is walked in a loop.
    chain = [node]
    while (left := chain[-1].child_by_field_name("left")) and left.type == "binary_expression":
        chain.append(left)
    found = walk.visit(left)
    for each in reversed(chain):
        operator, right = walk.tree.field(each, "operator"), each.child_by_field_name("right")
        if operator == "&&":
            found = visit_given(walk, right, each.children[0], holds=True)
        elif operator in ("||", "??"):
            found = present((found, visit_given(walk, right, each.children[0], holds=False)))
        else:
            walk.visit(right)
            found = UNKNOWN
    return found


def visit_given(walk: ScriptWalk, node: Node | None, condition: Node | None, *, holds: bool) -> Expression:
    """Visit code that only runs when a visited condition has come out one way."""
    with walk.block():
        assume(walk, condition, holds=holds)
        return walk.visit(node)


def assume(walk: ScriptWalk, condition: Node | None, *, holds: bool) -> None:
    """Narrow the types of what a visited condition tests, for the rest of the scope."""
    pending = [(condition, holds)]
    for _ in range(_MAX_CONDITIONS):
        if not pending:
            return
        node, is_true = pending.pop()
        if node is None:
            continue
        operator = walk.tree.field(node, "operator")
        if node.type == "parenthesized_expression":
            pending.append((first_part(node), is_true))
        elif operator == "!":
            pending.append((node.children[-1], not is_true))
        elif operator == ("&&" if is_true else "||"):
            pending += [(node.children[-1], is_true), (node.children[0], is_true)]
        elif operator == "instanceof" and is_true:
            _narrow(walk, node.children[0], ScriptRule.NARROW, instance(meaning_of(walk, node.children[-1])))
        elif node.type == "call_expression":
            tested = next(iter(parts(node.child_by_field_name("arguments"))), None)
            proof = special(ScriptRule.PROVEN, meaning_of(walk, node.child_by_field_name("function")))
            _narrow(walk, tested, ScriptRule.NARROW if is_true else ScriptRule.EXCLUDE, proof)


def _narrow(walk: ScriptWalk, tested: Node | None, rule: ScriptRule, proof: Expression) -> None:
    path = walk.tree.text_of(tested)
    is_local = tested is not None and tested.type == "identifier" and not walk.lookup(path, Space.TERM)[1]
    is_path = tested is not None and tested.type == "member_expression" and len(path) < MAX_PATH
    if is_local or is_path:
        walk.bind(path, special(rule, brief(meaning_of(walk, tested)), proof))


def meaning_of(walk: ScriptWalk, node: Node | None) -> Expression:
    """What a name or a dotted path stands for. It records nothing."""
    path = walk.tree.text_of(node)
    if node is None or len(path) >= MAX_PATH:
        return UNKNOWN
    if node.type == "member_expression":
        holder = meaning_of(walk, node.child_by_field_name("object"))
        return walk.local(path) or member(holder, walk.tree.field(node, "property"), Space.TERM)
    if node.type in ("identifier", "this"):
        return walk.lookup(path, Space.TERM)[0]
    return UNKNOWN
