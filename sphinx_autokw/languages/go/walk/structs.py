"""Reads structs and interfaces: their fields, their methods and what they embed."""

from __future__ import annotations

from typing import Any

from msgspec.structs import replace
from tree_sitter import Node

from ....model.kinds import Role, SymbolKind
from ...syntax.expressions import UNKNOWN, Expression, brief, built_in, defined, instance
from ...syntax.surface import Declaration
from ...syntax.tree import children, parts
from ...syntax.walk import Handlers
from ..library import NAMES, UNNAMED, GoLabel
from .state import GoWalk
from .types import bind_signature, named_type, names_in

_FIELD = GoLabel.FIELD.value

handles = Handlers[GoWalk]()


def embedded_in(body: Node) -> list[Node]:
    """The types that a struct or an interface embeds."""
    if body.type == "struct_type":
        fields = children(body.children[-1], "field_declaration")
        unnamed = (
            each.child_by_field_name("type") for each in fields if not each.child_by_field_name("name")
        )
        return [each for each in unnamed if each]
    elements = (each.children[0] for each in children(body, "type_elem") if each.child_count == 1)
    return [each for each in elements if each.type != "negated_type"]


@handles("struct_type", "interface_type")
def _on_struct_type(walk: GoWalk, node: Node) -> Expression:
    if node.type == "interface_type" and not parts(node):
        return built_in("any")
    return unnamed_type(walk, node)


def unnamed_type(walk: GoWalk, body: Node, local_name: str = "") -> Expression:
    """A value of a struct or an interface that has no symbol."""
    walk.unnamed_types += 1
    name = f"{UNNAMED}{walk.unnamed_types}"
    this = instance(defined(name))
    if local_name:
        walk.bind(local_name, this, NAMES)
    bases = declare_members(walk, body, name)
    _hide(walk, name, "", SymbolKind.CLASS, body.type.removesuffix("_type"), bases=bases)
    return this


def _hide(walk: GoWalk, word: str, holder: str, kind: SymbolKind, label: str, **fields: Any) -> None:
    name = f"{holder}.{word}" if holder else word
    walk.hidden.append(replace(Declaration(name, holder, word, kind, label, 0, int(NAMES)), **fields))


def declare_members(walk: GoWalk, body: Node, holder: str) -> tuple[Expression, ...]:
    """Declare the fields of a struct or the methods of an interface, and give what it embeds."""
    for field in children(body.children[-1], "field_declaration"):
        if names_in(field):
            meaning = brief(walk.visit_field(field, "type"))
            for name in names_in(field):
                _hide(walk, walk.tree.text_of(name), holder, SymbolKind.VARIABLE, _FIELD, type=meaning)
    for method in children(body, "method_elem"):
        _declare_method(walk, method, holder)
    embedded = embedded_in(body)
    role = Role.ANNOTATE if holder.startswith(UNNAMED) else Role.INHERIT
    bases = [named_type(walk, each, role) for each in embedded]
    if body.type == "struct_type":
        for written, base in zip(embedded, bases, strict=True):
            word = walk.tree.text_of(written).partition("[")[0].rpartition(".")[2]
            _hide(walk, word, holder, SymbolKind.VARIABLE, _FIELD, type=base)
    # A union of types makes it a constraint, which no method set satisfies.
    for union in children(body, "type_elem"):
        if union.children[0] not in embedded:
            walk.visit(union)
            bases.append(UNKNOWN)
    return tuple(bases)


def _declare_method(walk: GoWalk, method: Node, holder: str) -> None:
    name = method.child_by_field_name("name")
    with walk.inside(name):
        signature = bind_signature(walk, method)
    if not walk.declare(name, **signature):
        _hide(walk, walk.tree.text_of(name), holder, SymbolKind.METHOD, "", **signature)
