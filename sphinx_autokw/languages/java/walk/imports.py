"""Reads the package declaration and the imports."""

from __future__ import annotations

from tree_sitter import Node

from ....model.facts import Import
from ....model.kinds import Role
from ...syntax.expressions import Space, imported, member
from ...syntax.surface import GLOB, Binding
from ...syntax.tree import children
from ...syntax.walk import Handlers
from ..library import PACKAGE
from .state import JavaWalk

_MAX_IMPORT_PARTS = 30

handles = Handlers[JavaWalk]()


@handles("package_declaration")
def _on_package_declaration(walk: JavaWalk, node: Node) -> None:
    for name in children(node, "scoped_identifier", "identifier"):
        walk.details[PACKAGE] = ("".join(walk.tree.text_of(name).split()),)


@handles("import_declaration")
def _on_import_declaration(walk: JavaWalk, node: Node) -> None:
    for path in children(node, "scoped_identifier", "identifier"):
        name = "".join(walk.tree.text_of(path).split())
        if node.has_error or name.count(".") > _MAX_IMPORT_PARTS:
            return
        *qualifiers, last = name.split(".")
        holder = imported("")
        for qualifier in qualifiers:
            holder = member(holder, qualifier, Space.TYPE)
        if children(node, "asterisk"):
            walk.bindings.append(Binding("", GLOB, member(holder, last, Space.TYPE)))
            _add_import(walk, name, path, (GLOB,))
        else:
            walk.bindings.append(Binding("", last, member(holder, last)))
            walk.use_member(holder, path.child_by_field_name("name"), Space.ANY, Role.IMPORT)
            _add_import(walk, name, path.child_by_field_name("scope") or path, ())


def _add_import(walk: JavaWalk, name: str, linked: Node, members: tuple[str, ...]) -> None:
    length = linked.end_byte - linked.start_byte
    walk.imports.append(Import(name, walk.tree.line(linked), members, (), linked.start_byte, length))
