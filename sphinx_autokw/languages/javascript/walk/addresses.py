"""Writes down the addresses and handlers of routes and requests in the terms of `model.wiring`."""

from __future__ import annotations

from tree_sitter import Node

from ....model.wiring import Computed, Template
from ....text.lines import one_line
from ...syntax.expressions import UNKNOWN, Expression, Operation, imported, instance, member, special
from ..library import DEFAULT, REQUIRE, ScriptRule
from ..patterns import arguments_of, called_word, string_of, unwrapped
from .conditions import meaning_of
from .constants import Arguments, pieces_of, value_of
from .state import ScriptWalk

_MAX_DEPTH = 4
_MAX_PIECES = 16
_MAX_WRITTEN = 60


def template_of(walk: ScriptWalk, node: Node, given: Arguments | None = None, depth: int = 0) -> Template:
    """A string in its parts, with the constants of this file filled in."""
    value = value_of(walk, node, given) or node
    # Generated clients fill in an address with `.replace("{id}", id)`.
    while (callee := value.child_by_field_name("function")) and called_word(walk.tree, value) == "replace":
        if "{" not in walk.tree.text_of(next(iter(arguments_of(value)), None)):
            break
        value = callee.children[0]
    pieces = pieces_of(walk.tree, value)
    if pieces == [value] or depth == _MAX_DEPTH or len(pieces) > _MAX_PIECES:
        return (Computed(written(walk, node), numbered(walk, meaning_of(walk, unwrapped(node)))),)
    parts: list[str | Computed] = []
    for piece in pieces:
        for part in (piece,) if isinstance(piece, str) else template_of(walk, piece, given, depth + 1):
            if isinstance(part, str) and parts and isinstance(parts[-1], str):
                parts[-1] += part
            else:
                parts.append(part)
    return tuple(parts)


def written(walk: ScriptWalk, node: Node) -> str:
    """A node's code, short enough to show."""
    return one_line(walk.tree.code(node), _MAX_WRITTEN)


def numbered(walk: ScriptWalk, expression: Expression) -> str:
    """An expression as `Reference.expression` has it. Empty if it is unknown."""
    return "" if expression is UNKNOWN else str(walk.rows.number(expression))


def expression_of(walk: ScriptWalk, node: Node | None, depth: int = 0) -> Expression:
    """What a name, a member, `require(...)` or `new` stands for. It records nothing."""
    node = unwrapped(node)
    if node is None or depth == _MAX_DEPTH:
        return UNKNOWN
    if node.type == "await_expression":
        return expression_of(walk, node.children[-1], depth + 1)
    if node.type == "member_expression":
        holder = expression_of(walk, node.child_by_field_name("object"), depth + 1)
        return member(holder, walk.tree.field(node, "property"))
    if node.type == "new_expression":
        return instance(expression_of(walk, node.child_by_field_name("constructor"), depth + 1))
    source = string_of(walk.tree, next(iter(arguments_of(node)), None))
    if source and walk.tree.field(node, "function") == "require":
        return special(ScriptRule.REQUIRE, imported(f"{REQUIRE} {source}"))
    if source and walk.tree.field(node, "function") == "import":
        return member(imported(f" {source}"), DEFAULT)
    return meaning_of(walk, node)


def imported_name(walk: ScriptWalk, node: Node | None) -> str:
    """The package that a name comes from, with the members on the way to it: `express.Router`."""
    expression, words = expression_of(walk, node), list[str]()
    for _ in range(2 * _MAX_DEPTH):
        if expression.operation is Operation.IMPORTED:
            return ".".join([expression.name.partition(" ")[2], *(each for each in words if each != DEFAULT)])
        if expression.operation is Operation.MEMBER:
            words.insert(0, expression.name)
        if expression.operation is Operation.NAME:
            bound = (each for each in walk.bindings if (each.scope, each.name) == ("", expression.name))
            expression = next((each.expression for each in bound), UNKNOWN)
        elif expression.operation is Operation.MEMBER or expression.name == ScriptRule.REQUIRE:
            expression = expression.operands[0]
    return ""
