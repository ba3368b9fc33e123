"""Reads names, members, literals and casts."""

from __future__ import annotations

from tree_sitter import Node

from ....model.kinds import Role
from ...syntax.expressions import (
    UNKNOWN,
    Expression,
    Operation,
    Space,
    all_of,
    built_in,
    first,
    instance,
    member,
    special,
)
from ...syntax.library import EACH, ELEMENT
from ...syntax.tree import first_part, parts
from ...syntax.walk import Handlers
from ..library import CONSTRUCTOR, EXPORT_OBJECTS, ScriptRule
from .classes import visit_named
from .conditions import MAX_PATH
from .functions import visit_function
from .state import ScriptWalk
from .types import NOTHING, object_of, present, type_arguments, type_name, visit_annotation

_MAX_ELEMENTS = 8

handles = Handlers[ScriptWalk]()


@handles("identifier", "shorthand_property_identifier")
def _on_identifier(walk: ScriptWalk, node: Node) -> Expression:
    (walk.type_words if walk.open_types else walk.value_words).add(walk.tree.text_of(node))
    return walk.use(node)


@handles("this", "super")
def _on_this(walk: ScriptWalk, node: Node) -> Expression | None:
    return walk.local(node.type)


@handles("null", "undefined")
def _on_null(walk: ScriptWalk, node: Node) -> Expression:
    return NOTHING


@handles("string", "number", "true", "false")
def _on_string(walk: ScriptWalk, node: Node) -> Expression:
    return built_in("literal")


@handles("member_expression")
def _on_member_expression(walk: ScriptWalk, node: Node) -> Expression:
    written, name = node.child_by_field_name("object"), node.child_by_field_name("property")
    holder = _visit_holder(walk, written)
    if written and written.type in ("as_expression", "satisfies_expression"):
        # The parser cuts `a as b.c.D` short, and takes the rest of the type for a member.
        return instance(
            walk.use_member(type_name(walk, written.children[-1]), name, Space.TYPE, Role.ANNOTATE)
        )
    word = walk.tree.text_of(name)
    if word == CONSTRUCTOR:
        return UNKNOWN
    if word == "prototype":
        return instance(holder)
    if walk.open_types and holder.operation is Operation.IMPORTED:
        return instance(walk.use_member(holder, name, Space.ANY, Role.ANNOTATE))
    found = walk.use_member(holder, name)
    if node.end_byte - node.start_byte < MAX_PATH:
        return walk.local(walk.tree.text_of(node)) or found
    return found


def _visit_holder(walk: ScriptWalk, node: Node | None) -> Expression:
    if node and walk.is_plain_javascript and node.end_byte - node.start_byte < MAX_PATH:
        written = walk.tree.text_of(node)
        if written in EXPORT_OBJECTS and walk.local(written.partition(".")[0]) is None:
            return special(ScriptRule.OWN_EXPORTS)
    return walk.visit(node)


@handles("subscript_expression")
def _on_subscript_expression(walk: ScriptWalk, node: Node) -> Expression:
    holder = walk.visit_field(node, "object")
    walk.visit_field(node, "index")
    index = walk.tree.field(node, "index")
    if index in ("0", "1"):
        return first(member(holder, index), member(holder, ELEMENT))
    return member(holder, ELEMENT)


@handles("parenthesized_expression", "non_null_expression")
def _on_parenthesized_expression(walk: ScriptWalk, node: Node) -> Expression:
    wanted = walk.wanted_of(node)
    return first(*(walk.visit_wanted(each, wanted) for each in parts(node)))


@handles("instantiation_expression")
def _on_instantiation_expression(walk: ScriptWalk, node: Node) -> Expression:
    type_arguments(walk, node)
    return walk.visit(first_part(node))


@handles("satisfies_expression")
def _on_satisfies_expression(walk: ScriptWalk, node: Node) -> Expression:
    return walk.visit_wanted(node.children[0], walk.visit(node.children[-1]))


@handles("as_expression")
def _on_as_expression(walk: ScriptWalk, node: Node) -> Expression:
    if node.children[-1].type == "const":
        return walk.visit(node.children[0])
    wanted = walk.visit(node.children[-1])
    walk.visit_wanted(node.children[0], wanted)
    return wanted


@handles("type_assertion")
def _on_type_assertion(walk: ScriptWalk, node: Node) -> Expression:
    walk.visit(node.children[-1])
    return visit_annotation(walk, node.children[0])


@handles("await_expression")
def _on_await_expression(walk: ScriptWalk, node: Node) -> Expression:
    return special(ScriptRule.AWAIT, _on_parenthesized_expression(walk, node))


@handles("array")
def _on_array(walk: ScriptWalk, node: Node) -> Expression:
    wanted = member(walk.wanted_of(node), ELEMENT)
    elements = [walk.visit_wanted(each, wanted) for each in parts(node)]
    if not elements or len(elements) > _MAX_ELEMENTS:
        return built_in("Array")
    return built_in("Array", present(elements))


@handles("spread_element")
def _on_spread_element(walk: ScriptWalk, node: Node) -> Expression:
    return member(_on_parenthesized_expression(walk, node), EACH)


@handles("object")
def _on_object(walk: ScriptWalk, node: Node) -> Expression:
    wanted, members, spreads = walk.wanted_of(node), {}, []
    for each in parts(node):
        key = each.child_by_field_name("key") or each.child_by_field_name("name")
        word = walk.tree.text_of(key or each)
        if each.type == "spread_element":
            spreads.append(walk.visit(first_part(each)))
            continue
        if key is None:
            members[word] = walk.visit(each)
            continue
        if key.type == "computed_property_name":
            walk.visit(key)
        value = each.child_by_field_name("value")
        if value is None:
            members[word] = visit_function(walk, each, key, member(wanted, word, Space.TERM))
        elif walk.symbol_at(key):
            members[word] = visit_named(walk, value, key)
        else:
            members[word] = walk.visit_wanted(value, member(wanted, word, Space.TERM))
        symbol = walk.symbol_at(key)
        if symbol and not symbol.parent:
            walk.declare(key, static=True)
    members = {word: value for word, value in members.items() if word.isidentifier()}
    if spreads and UNKNOWN not in (*spreads, *members.values()):
        return all_of(object_of(members), *reversed(spreads))
    return object_of(members)
