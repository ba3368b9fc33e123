"""The last part of Go's walk: the package, its imports and its declarations."""

from __future__ import annotations

import re

from msgspec.structs import replace
from tree_sitter import Node

from ...model.facts import Import
from ..syntax.expressions import UNKNOWN, Expression, imported, variable
from ..syntax.surface import GLOB, Binding, Surface
from ..syntax.tree import children, first_part
from .constraints import condition_in
from .library import CONSTRAINT, NAMES, PACKAGE, PLAIN_IMPORTS
from .modules import likely_name
from .walk_bodies import GoBodyWalk
from .walk_types import names_in

_SHAPES = ("struct_type", "interface_type")


class GoWalk(GoBodyWalk):
    def surface(self) -> Surface:
        surface = super().surface()
        return replace(surface, declarations=(*surface.declarations, *self.hidden))

    def on_source_file(self, node: Node) -> None:
        """The imports come last, when it is known what is taken from each."""
        self.visit_children(node)
        for declaration in children(node, "import_declaration"):
            for holder in (declaration, *children(declaration, "import_spec_list")):
                for spec in children(holder, "import_spec"):
                    self._add_import(spec)

    def on_package_clause(self, node: Node) -> None:
        self.details[PACKAGE] = (self.tree.text_of(first_part(node)),)
        self.details[CONSTRAINT] = (condition_in(self.tree.text[: node.start_byte]),)

    def _add_import(self, spec: Node) -> None:
        path, alias = self.tree.field(spec, "path")[1:-1], self.tree.field(spec, "name")
        if not path or spec.has_error:
            return
        if not alias:
            self.details[PLAIN_IMPORTS] = (*self.details.get(PLAIN_IMPORTS, ()), path)
        elif alias != "_":
            self.bindings.append(Binding("", GLOB if alias == "." else alias, imported(path)))
        members = tuple(self.selected[alias or likely_name(path)])
        offset = spec.end_byte - len(path) - 1
        self.imports.append(Import(path, self.tree.line(spec), members, (), offset, len(path)))

    def on_function_declaration(self, node: Node) -> None:
        name = node.child_by_field_name("name")
        with self.inside(name):
            receiver = node.child_by_field_name("receiver")
            variables = self.bind_type_parameters(node) or self._bind_receiver_types(receiver)
            receivers = self.parameters(receiver)
            self.declare(name, type_parameters=variables, **self.bind_signature(node))
            for word, meaning in receivers:
                self.bind(word, meaning, NAMES)
            self.visit_body(node)

    on_method_declaration = on_function_declaration

    def _bind_receiver_types(self, receiver: Node | None) -> tuple[Expression, ...]:
        """A method names the parameters of its generic type anew."""
        words = re.findall(r"\w+", self.tree.text_of(receiver).partition("[")[2])
        for word in words:
            self.bind(word, variable(word), NAMES)
        return tuple(map(variable, words))

    def on_type_spec(self, node: Node) -> None:
        name, shape = node.child_by_field_name("name"), node.child_by_field_name("type")
        if shape is None:
            return
        word, has_members = self.tree.text_of(name), shape.type in _SHAPES
        if not self.symbol_at(name):
            if has_members:
                self.unnamed_type(shape, word)
            else:
                self.bind(word, self.visit(shape), NAMES)
            return
        with self.inside(name):
            self.declare(name, type_parameters=self.bind_type_parameters(node))
            if has_members and node.type == "type_spec":
                self.declare(name, bases=self.declare_members(shape, word))
            else:
                self.declare(name, type=self.visit(shape))

    on_type_alias = on_type_spec

    def on_var_spec(self, node: Node, repeated: Expression = UNKNOWN) -> Expression:
        """Gives the type of its first name."""
        names = names_in(node)
        with self.inside(next(iter(names), None)):
            declared = self.visit_field(node, "type")
            values = self.values(node.child_by_field_name("value"), len(names))
        if node.child_by_field_name("type"):
            values = [declared] * len(names)
        elif not node.child_by_field_name("value"):
            values = [repeated] * len(names)
        for name, value in zip(names, values, strict=True):
            if not self.declare(name, type=value):
                self.bind(self.tree.text_of(name), value, NAMES)
        return next(iter(values), UNKNOWN)

    def on_const_declaration(self, node: Node) -> None:
        """A constant without a value repeats the one above."""
        above = UNKNOWN
        for spec in children(node, "const_spec"):
            above = self.on_var_spec(spec, above)
