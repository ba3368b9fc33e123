"""The part of Rust's walk that reads functions, types, traits and their implementations."""

from __future__ import annotations

from abc import ABC
from collections.abc import Sequence

from tree_sitter import Node

from ...model.facts import Symbol
from ...model.kinds import Role, SymbolKind
from ..syntax.expressions import (
    FUNCTION,
    SELF,
    UNKNOWN,
    Expression,
    Operation,
    Space,
    brief,
    built_in,
    defined,
    instance,
    variable,
)
from ..syntax.members import TYPES
from ..syntax.surface import Declaration, Extension
from ..syntax.tree import Tree, children, parts
from .library import RustLabel, field_key
from .walk_imports import RustImportWalk

#: What a trait of the standard library is implemented with becomes its last argument.
_ASSOCIATED_TYPES = ("Item", "Target", "Output")


class RustItemWalk(RustImportWalk, ABC):
    def __init__(self, tree: Tree, symbols: Sequence[Symbol]) -> None:
        super().__init__(tree, symbols)
        self.fields: list[Declaration] = []
        self._offsets = {each.name: each.offset for each in symbols if each.kind in TYPES}
        self._members: list[tuple[str, int]] = []

    def declare_member(self, name: Node | None, **fields: object) -> None:
        declaration = self.declare(name, **fields)
        if declaration:
            self._members.append((declaration.name, declaration.overload))

    def on_function_item(self, node: Node) -> None:
        name = node.child_by_field_name("name")
        written = children(node.child_by_field_name("parameters"), "parameter", "self_parameter")
        takes_self = bool(written) and self.tree.field(written[0], "pattern") in ("", "self")
        with self.inside(name):
            variables = self.bind_type_parameters(node)
            self.bind("self", self.local(SELF, Space.TYPE) or UNKNOWN)
            parameters = [self.visit(each) for each in written if each.type == "parameter"]
            if takes_self and written[0].type == "parameter":
                del parameters[0]
            result = self.visit_field(node, "return_type")
            if any(children(each, "async") for each in children(node, "function_modifiers")):
                result = built_in("Future", result)
            self.declare_member(
                name,
                type=result,
                parameters=tuple(parameters),
                type_parameters=variables,
                static=not takes_self,
            )
            self.visit_field(node, "body")

    on_function_signature_item = on_function_item

    def on_const_item(self, node: Node) -> None:
        name = node.child_by_field_name("name")
        with self.inside(name):
            self.declare_member(name, type=self.visit_field(node, "type"))
            self.visit_field(node, "value")

    on_static_item = on_const_item

    def on_type_item(self, node: Node) -> None:
        name = node.child_by_field_name("name")
        with self.inside(name):
            variables = self.bind_type_parameters(node)
            meaning = self.visit(node.child_by_field_name("type") or node.child_by_field_name("bounds"))
            self.declare_member(name, type=meaning, type_parameters=variables)

    on_associated_type = on_type_item

    def _own_type(self, node: Node) -> Expression:
        """Declare a type's parameters, and give a value of it."""
        name = node.child_by_field_name("name")
        variables = self.bind_type_parameters(node)
        declaration = self.declare(name, type_parameters=variables)
        if declaration is None:
            return UNKNOWN
        return instance(defined(declaration.name), *variables)

    def on_struct_item(self, node: Node) -> None:
        name, body = node.child_by_field_name("name"), node.child_by_field_name("body")
        with self.inside(name) as symbol:
            self.bind(SELF, self._own_type(node), Space.TYPE)
            if body is None or body.type == "ordered_field_declaration_list":
                self.declare(name, space=int(Space.TYPE | Space.VALUE))
            self._declare_fields(body, symbol)

    on_union_item = on_struct_item

    def _declare_fields(self, body: Node | None, holder: Symbol | None) -> None:
        if body is None:
            return
        types = {str(position): each for position, each in enumerate(body.children_by_field_name("type"))}
        for field in children(body, "field_declaration"):
            types[self.tree.field(field, "name")] = field.child_by_field_name("type") or field
        for word, written in types.items():
            meaning = brief(self.visit(written))
            if holder:
                names = f"{holder.name}.{word}", holder.name, field_key(word)
                kind, space = SymbolKind.VARIABLE, int(Space.VALUE)
                self.fields.append(Declaration(*names, kind, RustLabel.FIELD.value, 0, space, type=meaning))

    def on_enum_item(self, node: Node) -> None:
        with self.inside(node.child_by_field_name("name")):
            this = self._own_type(node)
            self.bind(SELF, this, Space.TYPE)
            for variant in children(node.child_by_field_name("body"), "enum_variant"):
                name = variant.child_by_field_name("name")
                self.declare(name, type=this, type_parameters=this.operands[1:])
                self._declare_fields(variant.child_by_field_name("body"), self.symbol_at(name))
                self.visit_field(variant, "value")

    def on_trait_item(self, node: Node) -> None:
        name = node.child_by_field_name("name")
        with self.inside(name):
            self.bind(SELF, variable(SELF, self._own_type(node)), Space.TYPE)
            bounds = self.traits_among(node.child_by_field_name("bounds"))
            self.declare(name, bases=tuple(self.named_type(each, Role.INHERIT) for each in bounds))
            self.visit_field(node, "body")

    def on_impl_item(self, node: Node) -> None:
        body, trait = node.child_by_field_name("body"), node.child_by_field_name("trait")
        with self.inside(self._defining_name(node.child_by_field_name("type"))):
            self.bind_type_parameters(node)
            subject = self.visit_field(node, "type")
            self.bind(SELF, subject, Space.TYPE)
            interface = trait and self.named_type(trait, Role.INHERIT)
            for item in children(body, "type_item"):
                word, meaning = self.tree.field(item, "name"), self.visit_field(item, "type")
                self.bind(f"{SELF}::{word}", meaning, Space.TYPE)
                if word in _ASSOCIATED_TYPES and interface and interface.operation is Operation.INSTANCE:
                    interface = instance(*interface.operands, meaning)
            before, self._members = self._members, []
            self.visit(body)
            members, self._members = tuple(self._members), before
        if not self.in_function and not children(node, "!"):
            self.extensions.append(Extension(subject, interface, members))

    def _defining_name(self, written: Node | None) -> Node | None:
        """Where this module defines a type. What the head of an `impl` names belongs to that type."""
        offset = self._offsets.get(self.qualified(self.tree.text_of(written).partition("<")[0]))
        if offset is None or self.in_function:
            return None
        return self.tree.root.descendant_for_byte_range(offset, offset + 1)

    def bind_local_item(self, item: Node) -> None:
        """Make an item in a function a local, which hides the definitions of its name."""
        word = self.tree.field(item, "name")
        if item.type == "macro_definition":
            self.bind(word, UNKNOWN, Space.MACRO)
        elif item.type in ("function_item", "const_item", "static_item"):
            self.bind(word, self._local_value(item))
        elif item.type == "foreign_mod_item":
            for each in parts(item.child_by_field_name("body")):
                self.bind(self.tree.field(each, "name"))
        elif word:
            self.bind(word, UNKNOWN, Space.TYPE | Space.VALUE)

    def _local_value(self, item: Node) -> Expression:
        if item.type != "function_item":
            return self.visit_field(item, "type")
        with self.block():
            self.bind_type_parameters(item)
            return built_in(FUNCTION, self.visit_field(item, "return_type"))
