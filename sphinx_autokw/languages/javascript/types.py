"""The part of the walk that reads TypeScript's types."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import tree_sitter_javascript
from tree_sitter import Node

from ...model.facts import Symbol
from ...model.kinds import Role
from ..syntax.expressions import (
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
from ..syntax.library import ELEMENT
from ..syntax.tree import Tree, children, parts
from ..syntax.walk import Walk
from .library import GUARD, NULL, OBJECT_PREFIX, PRIMITIVES, ScriptRule
from .patterns import operands_of

NOTHING = built_in(NULL)
_MAX_NAME = 300


def present(choices: Iterable[Expression]) -> Expression:
    """A value that is one of these. Its members are only used where it is neither null nor undefined."""
    left = [each for each in choices if each != NOTHING]
    if not left:
        return NOTHING
    return either(*left)


def object_of(members: dict[str, Expression]) -> Expression:
    """An object whose type has no name."""
    known = {name: value for name, value in members.items() if value is not UNKNOWN}
    return built_in(OBJECT_PREFIX + " ".join(known), *known.values())


class ScriptTypeWalk(Walk):
    def __init__(self, tree: Tree, symbols: Sequence[Symbol]) -> None:
        super().__init__(tree, symbols)
        self.is_plain_javascript = tree.language is tree_sitter_javascript.language
        #: How many types are open. What a `typeof` in one names is not needed when the code runs.
        self.open_types = 0
        #: The plain names that are used in types, and those that are used when the code runs.
        self.type_words: set[str] = set()
        self.value_words: set[str] = set()

    def type_name(self, node: Node | None, role: Role = Role.ANNOTATE) -> Expression:
        """A type or namespace itself, without its arguments."""
        if node is None:
            return UNKNOWN
        if node.type in ("type_identifier", "identifier"):
            self.type_words.add(self.tree.text_of(node))
            return self.use(node, Space.TYPE, role)
        is_nested = node.type in ("nested_type_identifier", "nested_identifier", "member_expression")
        if is_nested and node.end_byte - node.start_byte < _MAX_NAME:
            return self.use_member(self.type_name(node.children[0]), node.children[-1], Space.TYPE, role)
        if node.type == "generic_type":
            return self.type_name(node.child_by_field_name("name"), role)
        return self.visit(node)

    def type_arguments(self, holder: Node) -> list[Expression]:
        return list(map(self.visit, parts(holder.child_by_field_name("type_arguments"))))

    def named_type(self, node: Node, role: Role) -> Expression:
        arguments = self.type_arguments(node)
        wrapper = self.tree.field(node, "name")
        if arguments and wrapper == "ReturnType":
            return call(arguments[0])
        if arguments and wrapper == "InstanceType":
            return instance(arguments[0])
        if arguments and wrapper == "Awaited":
            return special(ScriptRule.AWAIT, arguments[0])
        return instance(self.type_name(node, role), *arguments)

    def on_type_identifier(self, node: Node) -> Expression:
        return self.named_type(node, Role.ANNOTATE)

    on_nested_type_identifier = on_generic_type = on_type_identifier

    def on_type_annotation(self, node: Node) -> Expression:
        self.open_types += 1
        found = first(*map(self.visit, parts(node)))
        self.open_types -= 1
        return found

    on_parenthesized_type = on_readonly_type = on_optional_type = on_constraint = on_type_annotation
    on_type_predicate_annotation = on_opting_type_annotation = on_type_annotation

    def on_predefined_type(self, node: Node) -> Expression:
        word = self.tree.text_of(node)
        if word in ("void", "never", "undefined"):
            return NOTHING
        return built_in(word) if word in PRIMITIVES else UNKNOWN

    def on_literal_type(self, node: Node) -> Expression:
        return NOTHING if children(node, "null", "undefined") else built_in("literal")

    def on_this_type(self, node: Node) -> Expression:
        return variable(SELF, self.local("this") or UNKNOWN)

    def on_array_type(self, node: Node) -> Expression:
        return built_in("Array", self.on_type_annotation(node))

    def on_tuple_type(self, node: Node) -> Expression:
        elements = (self.visit(each.child_by_field_name("type") or each) for each in parts(node))
        return built_in(TUPLE, *elements)

    def on_union_type(self, node: Node) -> Expression:
        return present(map(self.visit, operands_of(node)))

    def on_intersection_type(self, node: Node) -> Expression:
        return all_of(*map(self.visit, operands_of(node)))

    def on_lookup_type(self, node: Node) -> Expression:
        written = parts(node)
        holder, *_ = map(self.visit, written)
        key = self.tree.text_of(written[-1])
        if holder.operation is Operation.VARIABLE:
            # The type argument may have a narrower member than the bound has.
            return UNKNOWN
        if key == "number":
            return member(holder, ELEMENT)
        if key.startswith(("'", '"')):
            return special(ScriptRule.VALUE, member(holder, key[1:-1], Space.TERM))
        return UNKNOWN

    def on_type_query(self, node: Node) -> Expression:
        found = self.on_type_annotation(node)
        self.recast(node, Role.ANNOTATE)
        return found

    def on_type_predicate(self, node: Node) -> Expression:
        return built_in(GUARD, self.visit_field(node, "type"))

    def on_asserts(self, node: Node) -> None:
        for predicate in children(node, "type_predicate"):
            self.visit(predicate)

    def on_conditional_type(self, node: Node) -> Expression:
        with self.block():
            return present(list(map(self.visit, parts(node)))[2:])

    def on_infer_type(self, node: Node) -> None:
        """A type that has a name only here."""
        name, *rest = parts(node)
        self.bind(self.tree.text_of(name), UNKNOWN, Space.TYPE)
        for each in rest:
            self.visit(each)

    on_mapped_type_clause = on_infer_type

    def on_index_signature(self, node: Node) -> Expression:
        with self.block():
            for clause in children(node, "mapped_type_clause"):
                self.visit(clause)
            self.visit_field(node, "index_type")
            return self.visit_field(node, "type")

    def on_object_type(self, node: Node) -> Expression:
        members = {}
        for each in parts(node):
            name = ELEMENT if each.type == "index_signature" else self.tree.field(each, "name")
            members[name] = self.visit(each)
        return object_of({name: value for name, value in members.items() if name and " " not in name})

    def bind_type_parameters(self, holder: Node) -> tuple[Expression, ...]:
        """Bring the type parameters of a type or function into scope."""
        found = children(holder.child_by_field_name("type_parameters"), "type_parameter")
        names = [self.tree.field(each, "name") for each in found]
        for name in names:
            self.bind(name, variable(name), Space.TYPE)
        variables = []
        for name, node in zip(names, found, strict=True):
            bounds = [self.visit(each) for each in children(node, "constraint")]
            self.visit_field(node, "value")
            variables.append(variable(name, *bounds))
            self.bind(name, variables[-1], Space.TYPE)
        return tuple(variables)
