"""Reads classes, records, enums and their methods."""

from __future__ import annotations

from tree_sitter import Node

from ....model.facts import Symbol
from ....model.kinds import Role, SymbolKind
from ...syntax.expressions import FUNCTION, UNKNOWN, Space, built_in, defined, instance
from ...syntax.tree import children
from ...syntax.walk import Handlers
from ..grammar_parts import base_nodes, has_modifier
from ..library import COMPONENT
from ..testing import is_marked_test
from .calls import visit_construction, visit_unnamed_class
from .state import JavaWalk
from .types import bind_type_parameters, named_type, visit_modifiers

handles = Handlers[JavaWalk]()


@handles(
    "class_declaration",
    "interface_declaration",
    "enum_declaration",
    "record_declaration",
    "annotation_type_declaration",
)
def _on_class_declaration(walk: JavaWalk, node: Node) -> None:
    name, body = node.child_by_field_name("name"), node.child_by_field_name("body")
    if not walk.symbol_at(name):
        walk.bind(walk.tree.text_of(name), UNKNOWN, Space.TYPE)
    with walk.inside(name) as symbol:
        visit_modifiers(walk, node)
        variables = bind_type_parameters(walk, node)
        bases = [named_type(walk, each, Role.INHERIT) for each in base_nodes(node)]
        for permits in children(node, "permits"):
            walk.visit_children(permits)
        if symbol is None:
            walk.visit_field(node, "parameters")
            visit_unnamed_class(walk, body or node.children[-1], bases)
            return
        this = instance(defined(symbol.name), *variables)
        walk.bind("this", this, Space.VALUE)
        walk.bind("super", bases[0] if children(node, "superclass") and bases else UNKNOWN, Space.VALUE)
        if symbol.kind is SymbolKind.ENUM:
            bases.append(built_in("Enum", this))
        walk.declare(name, type_parameters=variables, bases=tuple(bases))
        with walk.inside(name, is_scope=True):
            _add_components(walk, node, symbol)
            walk.visit(body)
            _declare_function(walk, node)


def _add_components(walk: JavaWalk, node: Node, record: Symbol) -> None:
    """A record's components are its fields and their accessors."""
    for component in children(node.child_by_field_name("parameters"), "formal_parameter"):
        name = component.child_by_field_name("name")
        if name is None:
            continue
        word, line = walk.tree.text_of(name), walk.tree.line(name)
        signature = ": " + " ".join(walk.tree.field(component, "type").split())
        place = line, line, record.name, word, name.start_byte
        walk.add_symbol(Symbol(f"{record.name}.{word}", SymbolKind.VARIABLE, *place, COMPONENT, signature))
        with walk.inside(name):
            walk.declare(name, type=walk.visit(component), space=int(Space.TERM))


def _declare_function(walk: JavaWalk, node: Node) -> None:
    """A lambda can stand for an interface that has one abstract method."""
    methods = children(node.child_by_field_name("body"), "method_declaration")
    abstract = [each for each in methods if not each.child_by_field_name("body")]
    if node.type == "interface_declaration" and len(abstract) == 1:
        method = walk.declare(abstract[0].child_by_field_name("name"))
        if method:
            function = built_in(FUNCTION, method.type, *method.parameters)
            walk.declare(node.child_by_field_name("name"), type=function)


@handles("enum_constant")
def _on_enum_constant(walk: JavaWalk, node: Node) -> None:
    name, enum = node.child_by_field_name("name"), walk.local("this") or UNKNOWN
    walk.declare(name, type=enum)
    with walk.inside(name):
        visit_modifiers(walk, node)
        visit_construction(walk, node, enum, node)


@handles(
    "method_declaration",
    "constructor_declaration",
    "compact_constructor_declaration",
    "annotation_type_element_declaration",
)
def _on_method_declaration(walk: JavaWalk, node: Node) -> None:
    name = node.child_by_field_name("name")
    with walk.inside(name):
        visit_modifiers(walk, node)
        variables = bind_type_parameters(walk, node)
        result = walk.visit_field(node, "type")
        written = children(node.child_by_field_name("parameters"), "formal_parameter", "spread_parameter")
        walk.declare(
            name,
            type=result,
            type_parameters=variables,
            parameters=tuple(map(walk.visit, written)),
            variadic=bool(written) and written[-1].type == "spread_parameter",
            static=has_modifier(node, "static"),
        )
        walk.bind("return", result, Space.VALUE)
        _imply_fixtures(walk, name)
        for part in children(node, "throws", "block", "constructor_body"):
            walk.visit_children(part)
        walk.visit_field(node, "value")


def _imply_fixtures(walk: JavaWalk, name: Node | None) -> None:
    """The runner calls these for each test of their class, and of the classes inside it."""
    test = walk.symbol_at(name)
    if name and test and is_marked_test(test):
        for fixture in walk.fixtures:
            if f"{test.parent}.".startswith(f"{fixture.parent}."):
                walk.imply(name, defined(fixture.name, Space.FUNCTION))
