"""Reads JSX. An element is a call of its component."""

from __future__ import annotations

from tree_sitter import Node

from ....model.kinds import Role
from ...syntax.tree import parts
from ...syntax.walk import Handlers
from .state import ScriptWalk

handles = Handlers[ScriptWalk]()


@handles("jsx_opening_element", "jsx_self_closing_element")
def _on_jsx_opening_element(walk: ScriptWalk, node: Node) -> None:
    name = node.child_by_field_name("name")
    walk.recast(_visit_tag(walk, node), Role.CALL)
    for each in parts(node):
        if each != name and each.type != "jsx_namespace_name":
            walk.visit(each)


@handles("jsx_element")
def _on_jsx_element(walk: ScriptWalk, node: Node) -> None:
    for each in parts(node):
        if each.type != "jsx_closing_element":
            walk.visit(each)
        elif walk.tree.line(each) > walk.tree.line(node):
            _visit_tag(walk, each)


def _visit_tag(walk: ScriptWalk, tag: Node) -> Node | None:
    """Gives the name, unless it is in lower case, as that of an HTML tag is."""
    name = tag.child_by_field_name("name")
    if name and (name.type == "member_expression" or not walk.tree.text_of(name)[:1].islower()):
        walk.visit(name)
        return name
    return None


@handles("jsx_namespace_name")
def _on_jsx_namespace_name(walk: ScriptWalk, node: Node) -> None:
    """Its parts are no references."""
