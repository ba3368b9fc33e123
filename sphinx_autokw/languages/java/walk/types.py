"""Reads types, type parameters and annotations."""

from __future__ import annotations

from tree_sitter import Node

from ....model.kinds import Role
from ...syntax.expressions import UNKNOWN, Expression, Space, built_in, either, instance, variable
from ...syntax.tree import children, first_part, parts
from ...syntax.walk import Handlers
from ..library import ARRAY
from .state import JavaWalk

handles = Handlers[JavaWalk]()


def type_name(walk: JavaWalk, node: Node | None, role: Role = Role.ANNOTATE) -> Expression:
    """Visit the name of a type, and give its definition, without type arguments."""
    if node is None:
        return UNKNOWN
    if node.type in ("type_identifier", "identifier"):
        return walk.use(node, Space.TYPE, role)
    if node.type in ("scoped_type_identifier", "scoped_identifier") and node.end_byte - node.start_byte < 300:
        qualifier, *_, last = parts(node)
        return walk.use_member(type_name(walk, qualifier), last, Space.TYPE, role)
    if node.type == "generic_type":
        return type_name(walk, first_part(node), role)
    return UNKNOWN


def named_type(walk: JavaWalk, node: Node | None, role: Role) -> Expression:
    """A value of a class, with the class's name in this role."""
    if node is not None and node.type == "annotated_type":
        *annotations, node = node.named_children
        for annotation in annotations:
            walk.visit(annotation)
    arguments = [walk.visit(each) for group in children(node, "type_arguments") for each in parts(group)]
    return instance(type_name(walk, node, role), *arguments)


@handles("type_identifier", "scoped_type_identifier", "generic_type", "annotated_type")
def _on_type_identifier(walk: JavaWalk, node: Node) -> Expression:
    if walk.tree.text_of(node) == "var":
        return UNKNOWN
    return named_type(walk, node, Role.ANNOTATE)


@handles("integral_type", "floating_point_type", "boolean_type", "void_type")
def _on_integral_type(walk: JavaWalk, node: Node) -> Expression:
    return built_in(walk.tree.text_of(node))


@handles("array_type")
def _on_array_type(walk: JavaWalk, node: Node) -> Expression:
    return with_dimensions(walk, walk.visit_field(node, "element"), node)


def with_dimensions(walk: JavaWalk, element: Expression, holder: Node) -> Expression:
    """An array of something, with as many levels as `holder` has pairs of brackets."""
    for dimensions in holder.children_by_field_name("dimensions"):
        for _ in children(dimensions, "["):
            element = built_in(ARRAY, element)
    return element


@handles("wildcard")
def _on_wildcard(walk: JavaWalk, node: Node) -> Expression:
    bounds = [walk.visit(each) for each in parts(node) if each.type != "super"]
    if bounds and not children(node, "super"):
        return bounds[-1]
    return UNKNOWN


@handles("catch_type")
def _on_catch_type(walk: JavaWalk, node: Node) -> Expression:
    return either(*map(walk.visit, parts(node)))


def bind_type_parameters(walk: JavaWalk, holder: Node) -> tuple[Expression, ...]:
    """Bring the type parameters of a class or method into scope."""
    found = children(holder.child_by_field_name("type_parameters"), "type_parameter")
    names = ["".join(map(walk.tree.text_of, children(each, "type_identifier"))) for each in found]
    for name in names:
        walk.bind(name, variable(name), Space.TYPE)
    variables = []
    for name, node in zip(names, found, strict=True):
        bounds = [walk.visit(each) for bound in children(node, "type_bound") for each in parts(bound)]
        variables.append(variable(name, *bounds))
        walk.bind(name, variables[-1], Space.TYPE)
    return tuple(variables)


def visit_modifiers(walk: JavaWalk, node: Node) -> None:
    """Visit a declaration's annotations."""
    for modifiers in children(node, "modifiers"):
        walk.visit_children(modifiers)


@handles("annotation", "marker_annotation")
def _on_annotation(walk: JavaWalk, node: Node) -> None:
    annotation = instance(type_name(walk, node.child_by_field_name("name"), Role.DECORATE))
    for argument in parts(node.child_by_field_name("arguments")):
        if argument.type == "element_value_pair":
            walk.use_member(annotation, argument.child_by_field_name("key"), Space.FUNCTION, Role.WRITE)
            walk.visit_field(argument, "value")
        else:
            walk.visit(argument)
