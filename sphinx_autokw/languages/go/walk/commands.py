"""Reads the commands that are declared with Cobra, and the calls that put one under another."""

from __future__ import annotations

import re

from tree_sitter import Node

from ....model.kinds import FUNCTION_KINDS
from ....model.wiring import Command, Mount
from ...syntax.tree import children, first_part, parts
from ..library import NAMES
from .state import GoWalk

_IS_ROOT = re.compile(r"root|^main\b", re.IGNORECASE).search
_HOLDERS = ("short_var_declaration", "var_spec", "assignment_statement")


def note_command(walk: GoWalk, literal: Node) -> None:
    """Record a literal, if it is a `cobra.Command` with a name."""
    owner = walk.owner
    if not owner or walk.tree.field(literal, "type") != "cobra.Command":
        return
    fields = {
        walk.tree.field(element, "key"): first_part(element.child_by_field_name("value"))
        for body in children(literal, "literal_value")
        for element in children(body, "keyed_element")
    }
    name = _string(walk, fields.get("Use")).partition(" ")[0]
    if not name:
        return
    key = f"{owner.name}.{_variable(walk, literal) or name}" if owner.kind in FUNCTION_KINDS else owner.name
    run, handler = fields.get("RunE") or fields.get("Run"), ""
    if run:
        # The calls of a function without a name count for the definition around it.
        handler = _expression(walk, run) or str(walk.rows.number(walk.lookup(owner.name, NAMES)[0]))
    about, is_program = _string(walk, fields.get("Short")), bool(_IS_ROOT(key))
    walk.commands.append(
        Command(
            name,
            walk.tree.line(literal),
            key,
            "",
            handler,
            help=about,
            is_program=is_program,
            library="cobra",
        )
    )


def note_mounts(walk: GoWalk, call: Node) -> None:
    """Record a call, if it is one of `AddCommand`."""
    function = call.child_by_field_name("function")
    if function and walk.tree.field(function, "field") == "AddCommand":
        parent = _command(walk, function.child_by_field_name("operand"))
        found = (_command(walk, each) for each in parts(call.child_by_field_name("arguments")))
        walk.mounts += [Mount(parent, child) for child in found if parent and child]


def _command(walk: GoWalk, node: Node | None) -> str:
    """The key of a command of this function, or else the expression of a variable or of its maker."""
    if node and node.type == "call_expression":
        node = node.child_by_field_name("function")
    own = f"{walk.owner.name if walk.owner else ''}.{walk.tree.text_of(node)}"
    return own if any(each.key == own for each in walk.commands) else _expression(walk, node)


def _expression(walk: GoWalk, node: Node | None) -> str:
    if node is None or node.type not in ("identifier", "selector_expression"):
        return ""
    return str(walk.rows.number(walk.visit(node)))


def _variable(walk: GoWalk, literal: Node) -> str:
    """The name that a literal, or a pointer to it, is assigned to."""
    holder = literal.parent
    while holder and holder.type in ("unary_expression", "expression_list"):
        holder = holder.parent
    name = walk.tree.text_of(first_part(holder)) if holder and holder.type in _HOLDERS else ""
    return name if name.isidentifier() else ""


def _string(walk: GoWalk, node: Node | None) -> str:
    return walk.tree.text_of(node)[1:-1] if node and node.type.endswith("string_literal") else ""
