"""Reads paths, types and type parameters. A reference counts as the type that it refers to."""

from __future__ import annotations

from tree_sitter import Node

from ....model.kinds import Role
from ...syntax.expressions import (
    FUNCTION,
    SELF,
    TUPLE,
    UNKNOWN,
    Expression,
    Operation,
    Space,
    all_of,
    built_in,
    defined,
    imported,
    instance,
    member,
    variable,
)
from ...syntax.tree import children, parts
from ...syntax.walk import Handlers
from ..library import SLICE, Start
from .state import RustWalk

_SCOPED = ("scoped_identifier", "scoped_type_identifier")
_GENERIC = ("generic_type", "generic_type_with_turbofish")
MAX_SEGMENTS = 40

handles = Handlers[RustWalk]()


def this_module(walk: RustWalk) -> Expression:
    """The module in which the walk stands."""
    if walk.scope:
        return defined(walk.scope)
    return imported(Start.FILE)


def visit_path(walk: RustWalk, node: Node | None, space: Space, role: Role) -> Expression:
    """Visit a path, and give what it names. Its last word gets this role."""
    steps: list[Node] = []
    while node and node.type in (*_SCOPED, *_GENERIC):
        steps.append(node)
        node = node.child_by_field_name("path" if node.type in _SCOPED else "type")
    if len(steps) > MAX_SEGMENTS:
        return UNKNOWN
    last = next((step for step in steps if step.type in _SCOPED), None)
    if last is None:
        found = path_start(walk, node, space, role)
    else:
        found = path_start(walk, node, Space.TYPE, Role.ANNOTATE if role is Role.ANNOTATE else Role.READ)
    for step in reversed(steps):
        if step.type in _GENERIC:
            found = instance(found, *type_arguments(walk, step))
        elif step == last:
            found = path_step(walk, found, step.child_by_field_name("name"), space, role)
        else:
            found = path_step(walk, found, step.child_by_field_name("name"), Space.TYPE, Role.READ)
    return found


def path_start(walk: RustWalk, node: Node | None, space: Space, role: Role) -> Expression:
    """Visit the first word of a path, which may be `crate`, `self`, `super` or `Self`."""
    if node is None:
        return imported(Start.CRATES)
    if node.type not in ("identifier", "type_identifier", "self", "super", "crate", "metavariable"):
        return walk.visit(node)
    word = walk.tree.text_of(node)
    if word in ("crate", "$crate"):
        return imported(Start.CRATE)
    if word == "self":
        return this_module(walk)
    if word == "super":
        return walk.local(word, Space.TYPE) or member(this_module(walk), word, Space.TYPE)
    if word == SELF or word.startswith("$"):
        return walk.local(word, Space.TYPE) or UNKNOWN
    return walk.use(node, space, role)


def path_step(walk: RustWalk, holder: Expression, name: Node | None, space: Space, role: Role) -> Expression:
    """Visit a later word of a path."""
    if walk.tree.text_of(name) in ("super", "self"):
        return member(holder, walk.tree.text_of(name), Space.TYPE)
    return walk.use_member(holder, name, space, role)


def type_arguments(walk: RustWalk, holder: Node) -> list[Expression]:
    """Visit a node's type arguments, with what is given to associated types, as in `Iterator<Item = T>`."""
    written = parts(holder.child_by_field_name("type_arguments"))
    return [walk.visit(each) for each in written if each.type != "lifetime"]


@handles("type_binding", "reference_type", "pointer_type", "higher_ranked_trait_bound")
def _on_type_binding(walk: RustWalk, node: Node) -> Expression:
    return walk.visit_field(node, "type")


def named_type(walk: RustWalk, node: Node | None, role: Role) -> Expression:
    """A value of a type, with the type's name in this role."""
    found = visit_path(walk, node, Space.TYPE, role)
    if found.operation in (Operation.NAME, Operation.MEMBER, Operation.FIRST):
        return instance(found)
    return found


@handles("type_identifier", "generic_type")
def _on_type_identifier(walk: RustWalk, node: Node) -> Expression:
    return named_type(walk, node, Role.ANNOTATE)


@handles("scoped_type_identifier")
def _on_scoped_type_identifier(walk: RustWalk, node: Node) -> Expression:
    found = named_type(walk, node, Role.ANNOTATE)
    # Each `impl` of a type may give its own meaning to `Self::Error`.
    return walk.local(walk.tree.text_of(node), Space.TYPE) or found


@handles("primitive_type")
def _on_primitive_type(walk: RustWalk, node: Node) -> Expression:
    return built_in(walk.tree.text_of(node))


@handles("array_type")
def _on_array_type(walk: RustWalk, node: Node) -> Expression:
    walk.visit_field(node, "length")
    return built_in(SLICE, walk.visit_field(node, "element"))


@handles("tuple_type")
def visit_tuple(walk: RustWalk, node: Node) -> Expression:
    """Visit a tuple or its type. One element without a comma only stands in parentheses."""
    elements = [walk.visit(each) for each in parts(node) if each.type != "attribute_item"]
    if len(elements) == 1 and not children(node, ","):
        return elements[0]
    return built_in(TUPLE, *elements)


@handles("function_type")
def _on_function_type(walk: RustWalk, node: Node) -> Expression:
    parameters = [
        walk.visit(each.child_by_field_name("type") if each.type == "parameter" else each)
        for each in parts(node.child_by_field_name("parameters"))
    ]
    return built_in(FUNCTION, walk.visit_field(node, "return_type"), *parameters)


@handles("dynamic_type", "abstract_type")
def _on_dynamic_type(walk: RustWalk, node: Node) -> Expression:
    return walk.visit_field(node, "trait")


@handles("bounded_type", "trait_bounds", "bracketed_type")
def _on_bounded_type(walk: RustWalk, node: Node) -> Expression:
    return all_of(*map(walk.visit, parts(node)))


@handles("qualified_type")
def _on_qualified_type(walk: RustWalk, node: Node) -> Expression:
    walk.visit_field(node, "type")
    return walk.visit_field(node, "alias")


@handles(
    "lifetime",
    "label",
    "visibility_modifier",
    "removed_trait_bound",
    "attribute_item",
    "inner_attribute_item",
)
def _on_lifetime(walk: RustWalk, node: Node) -> None:
    """Its name is no reference."""


def traits_among(bounds: Node | None) -> list[Node]:
    """The bounds that are traits, and not lifetimes."""
    return [each for each in parts(bounds) if "type" in each.type]


def bind_type_parameters(walk: RustWalk, holder: Node) -> tuple[Expression, ...]:
    """Bring an item's type parameters into scope, and add its `where` clause to their bounds."""
    written = children(holder.child_by_field_name("type_parameters"), "type_parameter", "const_parameter")
    names = [walk.tree.field(each, "name") for each in written]
    for name in names:
        walk.bind(name, variable(name), Space.TYPE | Space.VALUE)
    bounded = list(zip(names, written, strict=True))
    for clause in children(holder, "where_clause"):
        bounded += [(walk.tree.field(each, "left"), each) for each in children(clause, "where_predicate")]
    for name, node in bounded:
        for field in ("left", "type", "default_type"):
            walk.visit_field(node, field)
        _add_bounds(walk, name, [walk.visit(each) for each in parts(node.child_by_field_name("bounds"))])
    return tuple(map(variable, names))


def _add_bounds(walk: RustWalk, name: str, bounds: list[Expression]) -> None:
    known = walk.local(name, Space.TYPE)
    if known is None or known.operation is not Operation.VARIABLE:
        return
    # As a function's own type, it takes part in inferring the other parameters.
    function = next((each for each in bounds if each.name == FUNCTION), None)
    bounds = [each for each in (*known.operands, *bounds) if each is not UNKNOWN]
    walk.bind(name, function or variable(name, *bounds), Space.TYPE | Space.VALUE)
