"""The part of the walk that reads JSX."""

from __future__ import annotations

from tree_sitter import Node

from ...model.kinds import Role
from ..syntax.tree import parts
from .types import ScriptTypeWalk


class JsxWalk(ScriptTypeWalk):
    def on_jsx_opening_element(self, node: Node) -> None:
        name = node.child_by_field_name("name")
        self.recast(self._visit_tag(node), Role.CALL)
        for each in parts(node):
            if each != name and each.type != "jsx_namespace_name":
                self.visit(each)

    on_jsx_self_closing_element = on_jsx_opening_element

    def on_jsx_element(self, node: Node) -> None:
        for each in parts(node):
            if each.type != "jsx_closing_element":
                self.visit(each)
            elif self.tree.line(each) > self.tree.line(node):
                self._visit_tag(each)

    def _visit_tag(self, tag: Node) -> Node | None:
        """Gives the name, unless it is in lower case, as that of an HTML tag is."""
        name = tag.child_by_field_name("name")
        if name and (name.type == "member_expression" or not self.tree.text_of(name)[:1].islower()):
            self.visit(name)
            return name
        return None

    def on_jsx_namespace_name(self, node: Node) -> None:
        """Its parts are no references."""
