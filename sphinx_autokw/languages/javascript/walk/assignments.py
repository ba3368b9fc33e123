"""Reads the declarations of variables, and assignments."""

from __future__ import annotations

from tree_sitter import Node

from ....model.kinds import Role
from ...syntax import expressions
from ...syntax.expressions import UNKNOWN, Expression, Operation, brief
from ...syntax.surface import Binding
from ...syntax.walk import Handlers
from ..library import ATTACHED, PROTOTYPE, STORE, ScriptRule
from ..patterns import PATTERNS, is_import
from ..stores import store_in
from .classes import visit_named, visit_typed
from .destructuring import bind_pattern
from .exports import export_variable, visit_common_export
from .imports import bind_import
from .jsdoc import TYPE, documented_types
from .requests import note_value
from .state import ScriptWalk
from .stores import visit_store
from .types import NOTHING, present

handles = Handlers[ScriptWalk]()


@handles("variable_declarator")
def _on_variable_declarator(walk: ScriptWalk, node: Node) -> None:
    name, value = node.child_by_field_name("name"), node.child_by_field_name("value")
    if is_import(walk.tree, value):
        bind_import(walk, node, walk.visit(value))
        return
    symbol = walk.symbol_at(name)
    if name and value and symbol and symbol.label == STORE and (store := store_in(walk.tree, value)):
        walk.visit_field(node, "type")
        visit_store(walk, store, name, symbol, value)
        return
    value = export_variable(walk, name, value)
    with walk.inside(name):
        declared = walk.visit_field(node, "type")
        if node.parent and not node.child_by_field_name("type"):
            declared = documented_types(walk, node.parent).get(TYPE, UNKNOWN)
        if walk.symbol_at(name) and declared is UNKNOWN:
            meaning = visit_named(walk, value, name)
        else:
            meaning = visit_typed(walk, value, name, declared)
    if node.child_by_field_name("type") or declared is not UNKNOWN:
        meaning = declared
    elif value is None:
        meaning = NOTHING
    bind_pattern(walk, name, meaning)
    note_value(walk, symbol, value)


@handles("assignment_expression", "augmented_assignment_expression")
def _on_assignment_expression(walk: ScriptWalk, node: Node) -> Expression:
    left, right = node.child_by_field_name("left"), node.child_by_field_name("right")
    if left is None or right is None or visit_common_export(walk, left, right):
        return UNKNOWN
    name = left.child_by_field_name("property")
    if walk.symbol_at(name):
        return _visit_member_definition(walk, left, right)
    wanted = walk.visit(left)
    if left.type not in PATTERNS:
        walk.recast(left, Role.WRITE)
    value = walk.visit_wanted(right, wanted)
    _note_local_assignment(walk, left, value)
    note_value(walk, None, right)
    _note_member_assignment(walk, left, value)
    return value


@handles("update_expression")
def _on_update_expression(walk: ScriptWalk, node: Node) -> None:
    walk.visit_field(node, "argument")
    walk.recast(node.child_by_field_name("argument"), Role.WRITE)


def _visit_member_definition(walk: ScriptWalk, left: Node, right: Node) -> Expression:
    """An assignment that defines a symbol: `A.prototype.b = function ...`, or `this.b = ...`."""
    if walk.tree.field(left, "object") == "this":
        value = walk.visit(right)
        _note_member_assignment(walk, left, documented_types(walk, left).get(TYPE, value))
        return value
    walk.visit_field(left, "object")
    name = left.child_by_field_name("property")
    meaning = visit_named(walk, right, name)
    walk.declare(name, static=not walk.tree.field(left, "object").endswith(PROTOTYPE))
    return meaning


def _note_local_assignment(walk: ScriptWalk, left: Node, value: Expression) -> None:
    """A local that began without a type may have that of anything that it has been given."""
    word = walk.tree.text_of(left)
    if left.type == "identifier" and NOTHING in walk.meanings_so_far(word):
        walk.rebind(word, brief(present((walk.local(word) or UNKNOWN, value))))


def _note_member_assignment(walk: ScriptWalk, left: Node, value: Expression) -> None:
    """Remember a value that is assigned to a field, or attached to a definition."""
    holder, word = walk.tree.field(left, "object"), walk.tree.field(left, "property")
    if holder == "this" and walk.open_class and f"{walk.open_class.name}.{word}" in walk.assigned_fields:
        if value is not UNKNOWN:
            walk.assigned_fields[f"{walk.open_class.name}.{word}"][1].append(value)
    elif _names_a_definition(value) and not walk.marks:
        _attach(walk, holder, word, value)


def _attach(walk: ScriptWalk, holder: str, word: str, value: Expression) -> None:
    """`Socket.Server = Server` or `Socket.prototype.Server = Server`, at the top of a file."""
    if holder.isidentifier():
        walk.bindings.append(Binding(ATTACHED + holder, word, value))
    elif holder.removesuffix(PROTOTYPE).isidentifier():
        # Each object may be given another, so only the type is kept.
        walk.bindings.append(Binding(ATTACHED + holder, word, expressions.special(ScriptRule.VALUE, value)))


def _names_a_definition(value: Expression) -> bool:
    """Whether it is a plain name or a `require`."""
    if value.operation is Operation.SPECIAL:
        return value.name == ScriptRule.REQUIRE
    return value.operation is Operation.NAME
