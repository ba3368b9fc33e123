"""Binds the names in a pattern to the parts of a value."""

from __future__ import annotations

from collections.abc import Iterable

from tree_sitter import Node

from ....model.kinds import VALUE_KINDS, Role
from ...syntax.expressions import UNKNOWN, Expression, Space, first, member
from ...syntax.library import EACH
from ...syntax.tree import first_part, parts
from .state import ScriptWalk


def bind_pattern(walk: ScriptWalk, pattern: Node | None, meaning: Expression) -> None:
    """Give each name in a pattern its part of a value."""
    pending = [(pattern, meaning)]
    while pending:
        node, value = pending.pop()
        if node is None:
            continue
        if node.type in ("identifier", "shorthand_property_identifier_pattern", "this"):
            _bind_name(walk, node, value)
        elif node.type == "object_pattern":
            pending.extend((each, _taken(walk, each, value)) for each in reversed(parts(node)))
        elif node.type == "array_pattern":
            pending.extend(reversed(list(_elements(node, value))))
        elif node.type == "pair_pattern":
            pending.append((node.child_by_field_name("value"), value))
        elif node.type == "rest_pattern":
            pending.append((first_part(node), value))
        elif node.type.endswith("assignment_pattern"):
            pending.append((node.child_by_field_name("left"), first(value, walk.visit_field(node, "right"))))


def _bind_name(walk: ScriptWalk, name: Node, meaning: Expression) -> None:
    symbol = walk.symbol_at(name)
    if symbol is None:
        walk.bind(walk.tree.text_of(name), meaning)
    elif symbol.kind in VALUE_KINDS:
        walk.declare(name, type=meaning)


def _taken(walk: ScriptWalk, part: Node, holder: Expression) -> Expression:
    """The member that a part of an object pattern takes."""
    key = part.child_by_field_name("key") or part.child_by_field_name("left") or part
    if key.type == "rest_pattern":
        return UNKNOWN
    if not key.type.endswith(("property_identifier", "property_identifier_pattern")):
        walk.visit(key)
        return UNKNOWN
    if walk.symbol_at(key):
        # The name is a definition, so its use of the member has no text of its own.
        taken = member(holder, walk.tree.text_of(key), Space.TERM)
        with walk.inside(key):
            walk.imply(key, taken, Role.READ)
        return taken
    return walk.use_member(holder, key)


def _elements(pattern: Node, sequence: Expression) -> Iterable[tuple[Node, Expression]]:
    position = 0
    for each in pattern.children:
        if each.type == ",":
            position += 1
        elif each.type == "rest_pattern":
            yield each, UNKNOWN
        elif each.is_named:
            yield each, first(member(sequence, str(position)), member(sequence, EACH))
