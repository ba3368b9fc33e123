"""Reads TypeScript's types, type parameters and aliases."""

from __future__ import annotations

from collections.abc import Iterable

from tree_sitter import Node

from ....model.kinds import Role
from ...syntax.expressions import (
    SELF,
    TUPLE,
    UNKNOWN,
    Expression,
    Operation,
    Space,
    all_of,
    built_in,
    call,
    either,
    first,
    instance,
    member,
    special,
    variable,
)
from ...syntax.library import ELEMENT
from ...syntax.tree import children, parts
from ...syntax.walk import Handlers
from ..library import GUARD, NULL, OBJECT_PREFIX, PRIMITIVES, ScriptRule
from ..patterns import object_type_of, operands_of
from .state import ScriptWalk

NOTHING = built_in(NULL)
_MAX_NAME = 300
TYPE_AND_VALUE = int(Space.TYPE | Space.VALUE)

handles = Handlers[ScriptWalk]()


def present(choices: Iterable[Expression]) -> Expression:
    """A value that is one of the choices. Null and undefined are left out, since they have no members."""
    left = [each for each in choices if each != NOTHING]
    if not left:
        return NOTHING
    return either(*left)


def object_of(members: dict[str, Expression]) -> Expression:
    """An object whose type has no name."""
    known = {name: value for name, value in members.items() if value is not UNKNOWN}
    return built_in(OBJECT_PREFIX + " ".join(known), *known.values())


def type_name(walk: ScriptWalk, node: Node | None, role: Role = Role.ANNOTATE) -> Expression:
    """Visit the name of a type or namespace, and give its definition, without type arguments."""
    if node is None:
        return UNKNOWN
    if node.type in ("type_identifier", "identifier"):
        walk.type_words.add(walk.tree.text_of(node))
        return walk.use(node, Space.TYPE, role)
    is_nested = node.type in ("nested_type_identifier", "nested_identifier", "member_expression")
    if is_nested and node.end_byte - node.start_byte < _MAX_NAME:
        return walk.use_member(type_name(walk, node.children[0]), node.children[-1], Space.TYPE, role)
    if node.type == "generic_type":
        return type_name(walk, node.child_by_field_name("name"), role)
    return walk.visit(node)


def type_arguments(walk: ScriptWalk, holder: Node) -> list[Expression]:
    """Visit what stands in a node's angle brackets."""
    return list(map(walk.visit, parts(holder.child_by_field_name("type_arguments"))))


def named_type(walk: ScriptWalk, node: Node, role: Role) -> Expression:
    """A value of a named type, whose name is recorded in this role."""
    arguments = type_arguments(walk, node)
    wrapper = walk.tree.field(node, "name")
    if arguments and wrapper == "ReturnType":
        return call(arguments[0])
    if arguments and wrapper == "InstanceType":
        return instance(arguments[0])
    if arguments and wrapper == "Awaited":
        return special(ScriptRule.AWAIT, arguments[0])
    return instance(type_name(walk, node, role), *arguments)


@handles("type_identifier", "nested_type_identifier", "generic_type")
def _on_type_identifier(walk: ScriptWalk, node: Node) -> Expression:
    return named_type(walk, node, Role.ANNOTATE)


@handles(
    "type_annotation",
    "parenthesized_type",
    "readonly_type",
    "optional_type",
    "constraint",
    "type_predicate_annotation",
    "opting_type_annotation",
)
def visit_annotation(walk: ScriptWalk, node: Node) -> Expression:
    """A value of the type that a node holds."""
    walk.open_types += 1
    found = first(*map(walk.visit, parts(node)))
    walk.open_types -= 1
    return found


@handles("predefined_type")
def _on_predefined_type(walk: ScriptWalk, node: Node) -> Expression:
    word = walk.tree.text_of(node)
    if word in ("void", "never", "undefined"):
        return NOTHING
    return built_in(word) if word in PRIMITIVES else UNKNOWN


@handles("literal_type")
def _on_literal_type(walk: ScriptWalk, node: Node) -> Expression:
    return NOTHING if children(node, "null", "undefined") else built_in("literal")


@handles("this_type")
def _on_this_type(walk: ScriptWalk, node: Node) -> Expression:
    return variable(SELF, walk.local("this") or UNKNOWN)


@handles("array_type")
def _on_array_type(walk: ScriptWalk, node: Node) -> Expression:
    return built_in("Array", visit_annotation(walk, node))


@handles("tuple_type")
def _on_tuple_type(walk: ScriptWalk, node: Node) -> Expression:
    elements = (walk.visit(each.child_by_field_name("type") or each) for each in parts(node))
    return built_in(TUPLE, *elements)


@handles("union_type")
def _on_union_type(walk: ScriptWalk, node: Node) -> Expression:
    return present(map(walk.visit, operands_of(node)))


@handles("intersection_type")
def _on_intersection_type(walk: ScriptWalk, node: Node) -> Expression:
    return all_of(*map(walk.visit, operands_of(node)))


@handles("lookup_type")
def _on_lookup_type(walk: ScriptWalk, node: Node) -> Expression:
    written = parts(node)
    holder, *_ = map(walk.visit, written)
    key = walk.tree.text_of(written[-1])
    if holder.operation is Operation.VARIABLE:
        # The type argument may have a narrower member than the bound has.
        return UNKNOWN
    if key == "number":
        return member(holder, ELEMENT)
    if key.startswith(("'", '"')):
        return special(ScriptRule.VALUE, member(holder, key[1:-1], Space.TERM))
    return UNKNOWN


@handles("type_query")
def _on_type_query(walk: ScriptWalk, node: Node) -> Expression:
    found = visit_annotation(walk, node)
    walk.recast(node, Role.ANNOTATE)
    return found


@handles("type_predicate")
def _on_type_predicate(walk: ScriptWalk, node: Node) -> Expression:
    return built_in(GUARD, walk.visit_field(node, "type"))


@handles("asserts")
def _on_asserts(walk: ScriptWalk, node: Node) -> None:
    for predicate in children(node, "type_predicate"):
        walk.visit(predicate)


@handles("conditional_type")
def _on_conditional_type(walk: ScriptWalk, node: Node) -> Expression:
    with walk.block():
        return present(list(map(walk.visit, parts(node)))[2:])


@handles("infer_type", "mapped_type_clause")
def _on_infer_type(walk: ScriptWalk, node: Node) -> None:
    """A type that has a name only here."""
    name, *rest = parts(node)
    walk.bind(walk.tree.text_of(name), UNKNOWN, Space.TYPE)
    for each in rest:
        walk.visit(each)


@handles("index_signature")
def _on_index_signature(walk: ScriptWalk, node: Node) -> Expression:
    with walk.block():
        for clause in children(node, "mapped_type_clause"):
            walk.visit(clause)
        walk.visit_field(node, "index_type")
        return walk.visit_field(node, "type")


@handles("object_type")
def _on_object_type(walk: ScriptWalk, node: Node) -> Expression:
    members = {}
    for each in parts(node):
        name = ELEMENT if each.type == "index_signature" else walk.tree.field(each, "name")
        members[name] = walk.visit(each)
    return object_of({name: value for name, value in members.items() if name and " " not in name})


def bind_type_parameters(walk: ScriptWalk, holder: Node) -> tuple[Expression, ...]:
    """Bring the type parameters of a type or function into scope."""
    found = children(holder.child_by_field_name("type_parameters"), "type_parameter")
    names = [walk.tree.field(each, "name") for each in found]
    for name in names:
        walk.bind(name, variable(name), Space.TYPE)
    variables = []
    for name, node in zip(names, found, strict=True):
        bounds = [walk.visit(each) for each in children(node, "constraint")]
        walk.visit_field(node, "value")
        variables.append(variable(name, *bounds))
        walk.bind(name, variables[-1], Space.TYPE)
    return tuple(variables)


@handles("type_alias_declaration")
def _on_type_alias_declaration(walk: ScriptWalk, node: Node) -> None:
    name, value = node.child_by_field_name("name"), node.child_by_field_name("value")
    with walk.inside(name) as symbol:
        variables = bind_type_parameters(walk, node)
        members = object_type_of(value)
        if value is None or members is None or symbol is None:
            meaning = walk.visit(value)
            walk.declare(name, type=meaning, type_parameters=variables)
        else:
            # It has members of its own, so it counts as a type that inherits from its other parts.
            others = [each for each in operands_of(value) if each != members and value != members]
            walk.declare(name, type_parameters=variables, bases=tuple(map(walk.visit, others)))
            walk.visit(members)
            return
    if symbol is None:
        walk.bind(walk.tree.text_of(name), meaning, Space.TYPE)
