"""Reads functions, constants, types, traits and `impl` blocks."""

from __future__ import annotations

from tree_sitter import Node

from ....model.facts import Symbol
from ....model.kinds import Role, SymbolKind
from ...syntax.expressions import (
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
from ...syntax.surface import Declaration, Extension
from ...syntax.tree import children, parts
from ...syntax.walk import Handlers
from ..library import RustLabel, field_key
from .state import RustWalk
from .types import bind_type_parameters, named_type, traits_among

#: What a trait of the standard library is implemented with becomes its last argument.
_ASSOCIATED_TYPES = ("Item", "Target", "Output")

handles = Handlers[RustWalk]()


def declare_member(walk: RustWalk, name: Node | None, **fields: object) -> None:
    """Declare an item, as a member of the `impl` block around it if there is one."""
    declaration = walk.declare(name, **fields)
    if declaration:
        walk.impl_members.append((declaration.name, declaration.overload))


@handles("function_item", "function_signature_item")
def _on_function_item(walk: RustWalk, node: Node) -> None:
    name = node.child_by_field_name("name")
    written = children(node.child_by_field_name("parameters"), "parameter", "self_parameter")
    takes_self = bool(written) and walk.tree.field(written[0], "pattern") in ("", "self")
    with walk.inside(name):
        variables = bind_type_parameters(walk, node)
        walk.bind("self", walk.local(SELF, Space.TYPE) or UNKNOWN)
        parameters = [walk.visit(each) for each in written if each.type == "parameter"]
        if takes_self and written[0].type == "parameter":
            del parameters[0]
        result = walk.visit_field(node, "return_type")
        if any(children(each, "async") for each in children(node, "function_modifiers")):
            result = built_in("Future", result)
        declare_member(
            walk,
            name,
            type=result,
            parameters=tuple(parameters),
            type_parameters=variables,
            static=not takes_self,
        )
        walk.visit_field(node, "body")


@handles("const_item", "static_item")
def _on_const_item(walk: RustWalk, node: Node) -> None:
    name = node.child_by_field_name("name")
    with walk.inside(name):
        declare_member(walk, name, type=walk.visit_field(node, "type"))
        walk.visit_field(node, "value")


@handles("type_item", "associated_type")
def _on_type_item(walk: RustWalk, node: Node) -> None:
    name = node.child_by_field_name("name")
    with walk.inside(name):
        variables = bind_type_parameters(walk, node)
        meaning = walk.visit(node.child_by_field_name("type") or node.child_by_field_name("bounds"))
        declare_member(walk, name, type=meaning, type_parameters=variables)


def _own_type(walk: RustWalk, node: Node) -> Expression:
    """Declare a type's parameters, and give a value of it."""
    name = node.child_by_field_name("name")
    variables = bind_type_parameters(walk, node)
    declaration = walk.declare(name, type_parameters=variables)
    if declaration is None:
        return UNKNOWN
    return instance(defined(declaration.name), *variables)


@handles("struct_item", "union_item")
def _on_struct_item(walk: RustWalk, node: Node) -> None:
    name, body = node.child_by_field_name("name"), node.child_by_field_name("body")
    with walk.inside(name) as symbol:
        walk.bind(SELF, _own_type(walk, node), Space.TYPE)
        if body is None or body.type == "ordered_field_declaration_list":
            walk.declare(name, space=int(Space.TYPE | Space.VALUE))
        _declare_fields(walk, body, symbol)


def _declare_fields(walk: RustWalk, body: Node | None, holder: Symbol | None) -> None:
    if body is None:
        return
    types = {str(position): each for position, each in enumerate(body.children_by_field_name("type"))}
    for field in children(body, "field_declaration"):
        types[walk.tree.field(field, "name")] = field.child_by_field_name("type") or field
    for word, written in types.items():
        meaning = brief(walk.visit(written))
        if holder:
            names = f"{holder.name}.{word}", holder.name, field_key(word)
            kind, space = SymbolKind.VARIABLE, int(Space.VALUE)
            walk.fields.append(Declaration(*names, kind, RustLabel.FIELD.value, 0, space, type=meaning))


@handles("enum_item")
def _on_enum_item(walk: RustWalk, node: Node) -> None:
    with walk.inside(node.child_by_field_name("name")):
        this = _own_type(walk, node)
        walk.bind(SELF, this, Space.TYPE)
        for variant in children(node.child_by_field_name("body"), "enum_variant"):
            name = variant.child_by_field_name("name")
            walk.declare(name, type=this, type_parameters=this.operands[1:])
            _declare_fields(walk, variant.child_by_field_name("body"), walk.symbol_at(name))
            walk.visit_field(variant, "value")


@handles("trait_item")
def _on_trait_item(walk: RustWalk, node: Node) -> None:
    name = node.child_by_field_name("name")
    with walk.inside(name):
        walk.bind(SELF, variable(SELF, _own_type(walk, node)), Space.TYPE)
        bounds = traits_among(node.child_by_field_name("bounds"))
        walk.declare(name, bases=tuple(named_type(walk, each, Role.INHERIT) for each in bounds))
        walk.visit_field(node, "body")


@handles("impl_item")
def _on_impl_item(walk: RustWalk, node: Node) -> None:
    body, trait = node.child_by_field_name("body"), node.child_by_field_name("trait")
    with walk.inside(_defining_name(walk, node.child_by_field_name("type"))):
        bind_type_parameters(walk, node)
        subject = walk.visit_field(node, "type")
        walk.bind(SELF, subject, Space.TYPE)
        interface = trait and named_type(walk, trait, Role.INHERIT)
        for item in children(body, "type_item"):
            word, meaning = walk.tree.field(item, "name"), walk.visit_field(item, "type")
            walk.bind(f"{SELF}::{word}", meaning, Space.TYPE)
            if word in _ASSOCIATED_TYPES and interface and interface.operation is Operation.INSTANCE:
                interface = instance(*interface.operands, meaning)
        before, walk.impl_members = walk.impl_members, []
        walk.visit(body)
        members, walk.impl_members = tuple(walk.impl_members), before
    if not walk.in_function and not children(node, "!"):
        walk.extensions.append(Extension(subject, interface, members))


def _defining_name(walk: RustWalk, written: Node | None) -> Node | None:
    """Where this module defines a type. What the head of an `impl` names belongs to that type."""
    offset = walk.type_offsets.get(walk.qualified(walk.tree.text_of(written).partition("<")[0]))
    if offset is None or walk.in_function:
        return None
    return walk.tree.root.descendant_for_byte_range(offset, offset + 1)


def bind_local_item(walk: RustWalk, item: Node) -> None:
    """Make an item in a function a local, which hides the definitions of its name."""
    word = walk.tree.field(item, "name")
    if item.type == "macro_definition":
        walk.bind(word, UNKNOWN, Space.MACRO)
    elif item.type in ("function_item", "const_item", "static_item"):
        walk.bind(word, _local_value(walk, item))
    elif item.type == "foreign_mod_item":
        for each in parts(item.child_by_field_name("body")):
            walk.bind(walk.tree.field(each, "name"))
    elif word:
        walk.bind(word, UNKNOWN, Space.TYPE | Space.VALUE)


def _local_value(walk: RustWalk, item: Node) -> Expression:
    if item.type != "function_item":
        return walk.visit_field(item, "type")
    with walk.block():
        bind_type_parameters(walk, item)
        return built_in(FUNCTION, walk.visit_field(item, "return_type"))
