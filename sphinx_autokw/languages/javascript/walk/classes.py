"""Reads classes, interfaces and their fields, and the values that definitions are given."""

from __future__ import annotations

from tree_sitter import Node

from ....model.facts import Symbol
from ....model.kinds import Role, SymbolKind
from ....text.lines import one_line
from ...syntax.expressions import SELF, UNKNOWN, Expression, Space, defined, instance, variable
from ...syntax.tree import children, parts
from ...syntax.walk import Handlers
from ..library import CONSTRUCTOR
from ..patterns import FUNCTION_VALUES, component_in
from .functions import visit_function
from .jsdoc import TYPE, documented_types
from .requests import note_value
from .state import ScriptWalk
from .types import NOTHING, TYPE_AND_VALUE, bind_type_parameters, named_type, present, type_arguments

handles = Handlers[ScriptWalk]()


def visit_named(walk: ScriptWalk, value: Node | None, name: Node | None) -> Expression:
    """Visit the value that a variable, field or export is given. What it uses belongs to that name."""
    if value and value.type in (*FUNCTION_VALUES, "method_definition"):
        return visit_function(walk, value, name)
    if value and value.type == "class":
        return _visit_class(walk, value, name)
    if value and (function := component_in(walk.tree, value)) != value:
        with walk.inside(name):
            for part in (value.child_by_field_name("function"), *children(value, "type_arguments")):
                walk.visit(part)
        return visit_function(walk, function, name)
    with walk.inside(name):
        meaning = walk.visit(value)
    walk.declare(name, type=meaning)
    return meaning


def visit_typed(walk: ScriptWalk, value: Node | None, name: Node | None, declared: Expression) -> Expression:
    """Visit the value of a variable or field that is declared to have a type."""
    symbol = walk.symbol_at(name)
    if value and symbol and symbol.complexity is None and value.child_by_field_name("body"):
        if value.type != "class":
            return visit_function(walk, value, name, declared)
        return visit_named(walk, value, name)
    return walk.visit_wanted(value, declared)


@handles("class_declaration", "abstract_class_declaration", "class", "interface_declaration")
def _on_class_declaration(walk: ScriptWalk, node: Node) -> Expression:
    return _visit_class(walk, node, node.child_by_field_name("name"))


def _visit_class(walk: ScriptWalk, node: Node, name: Node | None) -> Expression:
    outer = walk.open_class
    with walk.inside(name) as symbol:
        walk.open_class = symbol
        if node.type == "class" and not walk.symbol_at(node.child_by_field_name("name")):
            walk.bind(walk.tree.field(node, "name"), UNKNOWN, Space.TERM | Space.TYPE)
        for decorator in children(node, "decorator"):
            walk.visit(decorator)
        variables = bind_type_parameters(walk, node)
        bases = _visit_bases(walk, node)
        this = instance(defined(symbol.name), *variables) if symbol else UNKNOWN
        walk.bind("this", variable(SELF, this) if symbol else UNKNOWN)
        walk.bind("super", next(iter(bases), UNKNOWN))
        space = int(Space.TYPE) if node.type == "interface_declaration" else TYPE_AND_VALUE
        walk.declare(name, type_parameters=variables, bases=tuple(bases), space=space)
        _visit_members(walk, node.child_by_field_name("body"), name)
    walk.open_class = outer
    return defined(symbol.name) if symbol else UNKNOWN


def _visit_bases(walk: ScriptWalk, node: Node) -> list[Expression]:
    bases = []
    for heritage in children(node, "class_heritage", "extends_type_clause"):
        for clause in children(heritage, "extends_clause", "implements_clause") or [heritage]:
            for base in parts(clause):
                if clause.type in ("implements_clause", "extends_type_clause"):
                    bases.append(named_type(walk, base, Role.INHERIT))
                elif base.type != "type_arguments":
                    bases.append(instance(walk.visit(base), *type_arguments(walk, clause)))
                    walk.recast(base, Role.INHERIT)
    return bases


def _visit_members(walk: ScriptWalk, body: Node | None, name: Node | None) -> None:
    members = parts(body)
    # The constructor comes first, since it may define fields.
    members.sort(key=lambda each: walk.tree.field(each, "name") != CONSTRUCTOR)
    calls = []
    for each in members:
        if walk.tree.field(each, "name") == CONSTRUCTOR:
            _add_fields(walk, each)
        meaning = walk.visit(each)
        if each.type == "call_signature":
            calls.append(meaning)
    if len(calls) == 1:
        walk.declare(name, type=calls[0])


def _add_fields(walk: ScriptWalk, constructor: Node) -> None:
    """Those that a constructor defines: `private a: A` among its parameters, and `this.a = ...`."""
    for each in parts(constructor.child_by_field_name("parameters")):
        if children(each, "accessibility_modifier", "readonly"):
            _add_field(walk, each.child_by_field_name("pattern"), walk.tree.field(each, "type"))
    if not walk.is_plain_javascript:
        return
    for statement in children(constructor.child_by_field_name("body"), "expression_statement"):
        for assignment in children(statement, "assignment_expression"):
            left = assignment.children[0]
            name = left.child_by_field_name("property")
            if name and walk.tree.field(left, "object") == "this" and _add_field(walk, name, ""):
                walk.assigned_fields[walk.symbols[-1].name] = name, []


def _add_field(walk: ScriptWalk, name: Node | None, signature: str) -> bool:
    word = walk.tree.text_of(name)
    if name is None or walk.open_class is None or f"{walk.open_class.name}.{word}" in walk.defined_names:
        return False
    qualified, line = f"{walk.open_class.name}.{word}", walk.tree.line(name)
    private = word.startswith(("_", "#")) or walk.tree.text.endswith(
        ("private ", "private readonly "), 0, name.start_byte
    )
    place = line, line, walk.open_class.name, word, name.start_byte
    walk.add_symbol(
        Symbol(qualified, SymbolKind.VARIABLE, *place, "field", one_line(signature, 100), private=private)
    )
    walk.defined_names.add(qualified)
    return True


@handles("field_definition", "public_field_definition", "property_signature")
def _on_field_definition(walk: ScriptWalk, node: Node) -> Expression:
    name = node.child_by_field_name("name") or node.child_by_field_name("property")
    value = node.child_by_field_name("value")
    with walk.inside(name) as symbol:
        for each in children(node, "decorator", "computed_property_name"):
            walk.visit(each)
        if children(node, "static"):
            walk.bind("this", defined(walk.open_class.name) if walk.open_class else UNKNOWN)
        if node.child_by_field_name("type"):
            meaning = walk.visit_field(node, "type")
            visit_typed(walk, value, name, meaning)
        else:
            meaning = documented_types(walk, node).get(TYPE, visit_named(walk, value, name))
    if symbol and symbol.kind is SymbolKind.VARIABLE:
        walk.declare(name, type=meaning)
        if name and walk.is_plain_javascript and (value is None or meaning == NOTHING):
            walk.assigned_fields[symbol.name] = name, [meaning] if meaning is not UNKNOWN else []
    walk.declare(name, static=bool(children(node, "static")))
    note_value(walk, symbol, value)
    return meaning


def declare_assigned_fields(walk: ScriptWalk) -> None:
    """Declare the types of the fields that are only assigned. Call it once the whole file is read."""
    for name, values in walk.assigned_fields.values():
        walk.declare(name, type=present(values))
