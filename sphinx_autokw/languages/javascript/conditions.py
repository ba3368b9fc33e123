"""The part of the walk that reads conditions, and narrows the types of what they test."""

from __future__ import annotations

from abc import ABC

from tree_sitter import Node

from ..syntax.expressions import (
    UNKNOWN,
    Expression,
    Space,
    brief,
    instance,
    member,
    special,
)
from ..syntax.tree import first_part, parts
from .commonjs import CommonJsWalk
from .library import ScriptRule
from .types import present

#: The longest dotted path whose type is narrowed.
MAX_PATH = 60
_MAX_CONDITIONS = 12


class ScriptConditionWalk(CommonJsWalk, ABC):
    def on_ternary_expression(self, node: Node) -> Expression:
        condition = node.child_by_field_name("condition")
        self.visit(condition)
        return present(
            (
                self.visit_given(node.child_by_field_name("consequence"), condition, holds=True),
                self.visit_given(node.child_by_field_name("alternative"), condition, holds=False),
            )
        )

    def on_binary_expression(self, node: Node) -> Expression:
        # Long chains lean to the left, so that side is walked in a loop.
        chain = [node]
        while (left := chain[-1].child_by_field_name("left")) and left.type == "binary_expression":
            chain.append(left)
        found = self.visit(left)
        for each in reversed(chain):
            operator, right = self.tree.field(each, "operator"), each.child_by_field_name("right")
            if operator == "&&":
                found = self.visit_given(right, each.children[0], holds=True)
            elif operator in ("||", "??"):
                found = present((found, self.visit_given(right, each.children[0], holds=False)))
            else:
                self.visit(right)
                found = UNKNOWN
        return found

    def visit_given(self, node: Node | None, condition: Node | None, *, holds: bool) -> Expression:
        """Visit code that only runs when a visited condition has come out one way."""
        with self.block():
            self.assume(condition, holds=holds)
            return self.visit(node)

    def assume(self, condition: Node | None, *, holds: bool) -> None:
        """Narrow the types of what a visited condition tests, for the rest of the scope."""
        pending = [(condition, holds)]
        for _ in range(_MAX_CONDITIONS):
            if not pending:
                return
            node, is_true = pending.pop()
            if node is None:
                continue
            operator = self.tree.field(node, "operator")
            if node.type == "parenthesized_expression":
                pending.append((first_part(node), is_true))
            elif operator == "!":
                pending.append((node.children[-1], not is_true))
            elif operator == ("&&" if is_true else "||"):
                pending += [(node.children[-1], is_true), (node.children[0], is_true)]
            elif operator == "instanceof" and is_true:
                self._narrow(node.children[0], ScriptRule.NARROW, instance(self._known(node.children[-1])))
            elif node.type == "call_expression":
                tested = next(iter(parts(node.child_by_field_name("arguments"))), None)
                proof = special(ScriptRule.PROVEN, self._known(node.child_by_field_name("function")))
                self._narrow(tested, ScriptRule.NARROW if is_true else ScriptRule.EXCLUDE, proof)

    def _narrow(self, tested: Node | None, rule: ScriptRule, proof: Expression) -> None:
        path = self.tree.text_of(tested)
        is_local = tested is not None and tested.type == "identifier" and not self.lookup(path, Space.TERM)[1]
        is_path = tested is not None and tested.type == "member_expression" and len(path) < MAX_PATH
        if is_local or is_path:
            self.bind(path, special(rule, brief(self._known(tested)), proof))

    def _known(self, node: Node | None) -> Expression:
        """What a name or a dotted path stands for. It records nothing."""
        path = self.tree.text_of(node)
        if node is None or len(path) >= MAX_PATH:
            return UNKNOWN
        if node.type == "member_expression":
            holder = self._known(node.child_by_field_name("object"))
            return self.local(path) or member(holder, self.tree.field(node, "property"), Space.TERM)
        if node.type in ("identifier", "this"):
            return self.lookup(path, Space.TERM)[0]
        return UNKNOWN
