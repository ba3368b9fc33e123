"""The part of the walk that reads assignments to `exports` and `module.exports`."""

from __future__ import annotations

from abc import ABC

from tree_sitter import Node

from ...model.kinds import Role
from ..syntax import expressions
from ..syntax.expressions import Space
from ..syntax.surface import GLOB
from ..syntax.tree import first_part, parts
from .library import EXPORT_OBJECTS, WHOLE
from .modules import ScriptModuleWalk
from .patterns import assigned_value


class CommonJsWalk(ScriptModuleWalk, ABC):
    def _exported_as(self, left: Node) -> str:
        """The name under which CommonJS exports what is assigned to this, if it does."""
        if left.type != "member_expression":
            return ""
        if self.tree.text_of(left) == "module.exports":
            return WHOLE
        if self.tree.field(left, "object") in EXPORT_OBJECTS:
            return self.tree.field(left, "property")
        return ""

    def visit_common_export(self, left: Node, right: Node) -> bool:
        """Read an assignment that exports as CommonJS does, and say whether it was one."""
        name = self._exported_as(left)
        if not name:
            return False
        right = assigned_value(right)
        if name == WHOLE and right.type == "object":
            self._export_members(right)
        else:
            self.export_value(name, right, left.child_by_field_name("property"))
        return True

    def export_variable(self, name: Node | None, value: Node | None) -> Node | None:
        """Export `a` in `const a = module.exports = ...`, and give the value that is left to read."""
        symbol = self.symbol_at(name)
        if symbol is None or value is None:
            return value
        if assigned_value(value).type == "object" and parts(assigned_value(value)):
            # Its members are exported one by one.
            return value
        while value.type == "assignment_expression":
            left = value.children[0]
            if self._exported_as(left):
                self.export(self._exported_as(left), expressions.defined(symbol.name, Space.ANY))
            elif self.tree.text_of(left) not in EXPORT_OBJECTS:
                break
            value = value.children[-1]
        return value

    def _export_members(self, exported: Node) -> None:
        for each in parts(exported):
            key = each.child_by_field_name("key") or each.child_by_field_name("name")
            if each.type == "shorthand_property_identifier":
                self.export(self.tree.text_of(each), self.use(each, Space.ANY, Role.IMPORT))
            elif each.type == "spread_element":
                self.export(GLOB, self.visit(first_part(each)))
            elif key:
                self.export_value(
                    self.tree.text_of(key).strip("'\""), each.child_by_field_name("value") or each, key
                )
