"""Reads types, type parameters and signatures."""

from __future__ import annotations

from typing import Any

from tree_sitter import Node

from ....model.kinds import Role
from ...syntax.expressions import FUNCTION, TUPLE, UNKNOWN, Expression, all_of, built_in, instance, variable
from ...syntax.tree import children, parts
from ...syntax.walk import Handlers
from ..library import CHANNEL, MAP, NAMES, POINTER, SLICE, SYNONYMS
from .state import GoWalk

_PARAMETERS = ("parameter_declaration", "variadic_parameter_declaration")

handles = Handlers[GoWalk]()


def select(walk: GoWalk, holder: Node | None, name: Node | None, role: Role) -> Expression:
    """Visit `holder.name`, where the holder is one word and may be a package."""
    if holder is None:
        return UNKNOWN
    word = walk.tree.text_of(holder)
    if walk.local(word, NAMES) is None:
        walk.selected[word][walk.tree.text_of(name)] = None
    return walk.use_member(walk.use(holder, NAMES), name, NAMES, role)


def type_name(walk: GoWalk, node: Node | None, role: Role) -> Expression:
    """Visit the name of a type, and give its definition."""
    if node and node.type == "qualified_type":
        return select(walk, node.child_by_field_name("package"), node.child_by_field_name("name"), role)
    if node and node.type == "type_identifier":
        return walk.use(node, NAMES, role)
    return walk.visit(node)


def named_type(walk: GoWalk, node: Node | None, role: Role) -> Expression:
    """A value of a type, with the type's name in this role."""
    if node is None or node.type != "generic_type":
        return instance(type_name(walk, node, role))
    return instance(type_name(walk, node.child_by_field_name("type"), role), *type_arguments(walk, node))


def type_arguments(walk: GoWalk, holder: Node) -> list[Expression]:
    """Visit what stands in a node's square brackets."""
    return [walk.visit(each) for each in parts(holder.child_by_field_name("type_arguments"))]


@handles("type_identifier")
def _on_type_identifier(walk: GoWalk, node: Node) -> Expression:
    if walk.tree.text_of(node) in SYNONYMS:
        return built_in(SYNONYMS[walk.tree.text_of(node)])
    return named_type(walk, node, Role.ANNOTATE)


@handles("generic_type", "qualified_type")
def _on_generic_type(walk: GoWalk, node: Node) -> Expression:
    return named_type(walk, node, Role.ANNOTATE)


@handles("type_elem", "parenthesized_type", "type_constraint", "negated_type")
def _on_type_elem(walk: GoWalk, node: Node) -> Expression:
    choices = [walk.visit(each) for each in parts(node)]
    return choices[0] if len(choices) == 1 else UNKNOWN


@handles("pointer_type")
def _on_pointer_type(walk: GoWalk, node: Node) -> Expression:
    return built_in(POINTER, _on_type_elem(walk, node))


@handles("slice_type", "array_type", "implicit_length_array_type")
def _on_slice_type(walk: GoWalk, node: Node) -> Expression:
    walk.visit_field(node, "length")
    return built_in(SLICE, walk.visit_field(node, "element"))


@handles("map_type")
def _on_map_type(walk: GoWalk, node: Node) -> Expression:
    return built_in(MAP, walk.visit_field(node, "key"), walk.visit_field(node, "value"))


@handles("channel_type")
def _on_channel_type(walk: GoWalk, node: Node) -> Expression:
    return built_in(CHANNEL, walk.visit_field(node, "value"))


@handles("function_type")
def _on_function_type(walk: GoWalk, node: Node) -> Expression:
    with walk.block():
        signature = bind_signature(walk, node)
    return built_in(FUNCTION, signature["type"], *signature["parameters"])


def bind_signature(walk: GoWalk, function: Node) -> dict[str, Any]:
    """Bring a function's parameters and results into scope, and give the fields of its `Declaration`."""
    written, result = function.child_by_field_name("parameters"), function.child_by_field_name("result")
    parameters, results = visit_parameters(walk, written), visit_parameters(walk, result)
    if result and result.type != "parameter_list":
        results = [("", walk.visit(result))]
    # A parameter may have the name of a type that a later one has.
    for word, meaning in (*parameters, *results):
        walk.bind(word, meaning, NAMES)
    types = [meaning for _, meaning in results]
    return {
        "type": types[0] if len(types) == 1 else built_in(TUPLE, *types),
        "parameters": tuple(meaning for _, meaning in parameters),
        "variadic": bool(children(written, "variadic_parameter_declaration")),
    }


def visit_parameters(walk: GoWalk, written: Node | None) -> list[tuple[str, Expression]]:
    """Each parameter's name, which may be empty, and its type."""
    found = []
    for declaration in children(written, *_PARAMETERS):
        meaning = walk.visit_field(declaration, "type")
        if declaration.type == "variadic_parameter_declaration":
            meaning = built_in(SLICE, meaning)
        words = [walk.tree.text_of(each) for each in names_in(declaration)]
        found += [(word, meaning) for word in words or [""]]
    return found


def bind_type_parameters(walk: GoWalk, holder: Node) -> tuple[Expression, ...]:
    """Bring the type parameters of a type or function into scope."""
    written = children(holder.child_by_field_name("type_parameters"), "type_parameter_declaration")
    named = [(walk.tree.text_of(name), each) for each in written for name in names_in(each)]
    for word, _ in named:
        walk.bind(word, variable(word), NAMES)
    variables = tuple(variable(word, all_of(walk.visit_field(each, "type"))) for word, each in named)
    for each in variables:
        walk.bind(each.name, each, NAMES)
    return variables


def names_in(declaration: Node) -> list[Node]:
    """The names that one declaration of fields, parameters or variables gives."""
    return [each for each in declaration.children_by_field_name("name") if each.is_named]
