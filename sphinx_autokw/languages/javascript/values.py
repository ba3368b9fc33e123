"""The part of the walk that reads expressions."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence

from tree_sitter import Node

from ...model.facts import Symbol
from ...model.kinds import Role
from ..syntax.expressions import (
    UNKNOWN,
    Expression,
    Operation,
    Space,
    all_of,
    brief,
    built_in,
    call,
    first,
    instance,
    member,
    special,
)
from ..syntax.library import EACH, ELEMENT
from ..syntax.tree import Tree, first_part, parts
from .conditions import MAX_PATH, ScriptConditionWalk
from .jsx import JsxWalk
from .library import CONSTRUCTOR, EXPORT_OBJECTS, ScriptRule
from .patterns import FUNCTION_VALUES
from .types import NOTHING, object_of, present

#: The expressions whose parts get their types from where they stand.
_TAKE_TYPES = (*FUNCTION_VALUES, "object", "array")
_MAX_ELEMENTS = 8


class ScriptValueWalk(ScriptConditionWalk, JsxWalk, ABC):
    def __init__(self, tree: Tree, symbols: Sequence[Symbol]) -> None:
        super().__init__(tree, symbols)
        self._wanted: dict[int, Expression] = {}

    @abstractmethod
    def visit_function(self, node: Node, name: Node | None, wanted: Expression = UNKNOWN) -> Expression:
        """`name` is that of its symbol. `wanted` is the type that its place asks for."""

    @abstractmethod
    def visit_test_block(self, node: Node) -> bool:
        """Read a call if it is a `describe` or `it` block, and say whether it was."""

    def visit_wanted(self, node: Node | None, wanted: Expression) -> Expression:
        """Visit an expression that stands where a value of a known type is wanted."""
        if node is not None and wanted is not UNKNOWN:
            self._wanted[node.id] = wanted
        return self.visit(node)

    def wanted_of(self, node: Node) -> Expression:
        """The type that the place of the node being visited asks for."""
        return self._wanted.pop(node.id, UNKNOWN)

    def on_identifier(self, node: Node) -> Expression:
        (self.type_words if self.open_types else self.value_words).add(self.tree.text_of(node))
        return self.use(node)

    on_shorthand_property_identifier = on_identifier

    def on_this(self, node: Node) -> Expression | None:
        return self.local(node.type)

    on_super = on_this

    def on_null(self, node: Node) -> Expression:
        return NOTHING

    on_undefined = on_null

    def on_string(self, node: Node) -> Expression:
        return built_in("literal")

    on_number = on_true = on_false = on_string

    def on_member_expression(self, node: Node) -> Expression:
        written, name = node.child_by_field_name("object"), node.child_by_field_name("property")
        holder = self._visit_holder(written)
        if written and written.type in ("as_expression", "satisfies_expression"):
            # The parser cuts `a as b.c.D` short, and takes the rest of the type for a member.
            return instance(
                self.use_member(self.type_name(written.children[-1]), name, Space.TYPE, Role.ANNOTATE)
            )
        word = self.tree.text_of(name)
        if word == CONSTRUCTOR:
            return UNKNOWN
        if word == "prototype":
            return instance(holder)
        if self.open_types and holder.operation is Operation.IMPORTED:
            return instance(self.use_member(holder, name, Space.ANY, Role.ANNOTATE))
        found = self.use_member(holder, name)
        if node.end_byte - node.start_byte < MAX_PATH:
            return self.local(self.tree.text_of(node)) or found
        return found

    def _visit_holder(self, node: Node | None) -> Expression:
        if node and self.is_plain_javascript and node.end_byte - node.start_byte < MAX_PATH:
            written = self.tree.text_of(node)
            if written in EXPORT_OBJECTS and self.local(written.partition(".")[0]) is None:
                return special(ScriptRule.OWN_EXPORTS)
        return self.visit(node)

    def on_subscript_expression(self, node: Node) -> Expression:
        holder = self.visit_field(node, "object")
        self.visit_field(node, "index")
        index = self.tree.field(node, "index")
        if index in ("0", "1"):
            return first(member(holder, index), member(holder, ELEMENT))
        return member(holder, ELEMENT)

    def on_call_expression(self, node: Node) -> Expression:
        function = node.child_by_field_name("function")
        if function is None or self.visit_test_block(node):
            return UNKNOWN
        if function.type == "import" or self.tree.text_of(function) == "require":
            return self.visit_import_call(node, is_require=function.type != "import")
        if function.type == "super":
            return self._visit_construction(node, self.visit(function), function)
        callee = self.visit(function)
        self.recast(function, Role.CALL)
        explicit = self.type_arguments(node)
        if explicit:
            callee = instance(callee, *explicit)
        return call(callee, *self._visit_arguments(node, callee))

    def _visit_arguments(self, node: Node, callee: Expression) -> list[Expression]:
        written = parts(node.child_by_field_name("arguments"))
        arguments = [UNKNOWN] * len(written)
        for position, each in enumerate(written):
            wanted = UNKNOWN
            if each.type in _TAKE_TYPES and callee is not UNKNOWN and len(written) <= _MAX_ELEMENTS:
                wanted = special(ScriptRule.WANTED, callee, built_in(str(position)), *map(brief, arguments))
            arguments[position] = self.visit_wanted(each, wanted)
        return arguments

    def on_new_expression(self, node: Node) -> Expression:
        written = node.child_by_field_name("constructor")
        made = instance(self.visit(written), *self.type_arguments(node))
        self.recast(written, Role.CONSTRUCT)
        return self._visit_construction(node, made, written or node)

    def _visit_construction(self, node: Node, made: Expression, at: Node) -> Expression:
        constructor = member(made, CONSTRUCTOR, Space.FUNCTION)
        self.imply(at, constructor)
        self._visit_arguments(node, constructor)
        return made

    def on_decorator(self, node: Node) -> None:
        for each in parts(node):
            self.visit(each)
            self.recast(each.child_by_field_name("function") or each, Role.DECORATE)

    def on_parenthesized_expression(self, node: Node) -> Expression:
        wanted = self.wanted_of(node)
        return first(*(self.visit_wanted(each, wanted) for each in parts(node)))

    on_non_null_expression = on_parenthesized_expression

    def on_instantiation_expression(self, node: Node) -> Expression:
        self.type_arguments(node)
        return self.visit(first_part(node))

    def on_satisfies_expression(self, node: Node) -> Expression:
        return self.visit_wanted(node.children[0], self.visit(node.children[-1]))

    def on_as_expression(self, node: Node) -> Expression:
        if node.children[-1].type == "const":
            return self.visit(node.children[0])
        wanted = self.visit(node.children[-1])
        self.visit_wanted(node.children[0], wanted)
        return wanted

    def on_type_assertion(self, node: Node) -> Expression:
        self.visit(node.children[-1])
        return self.on_type_annotation(node.children[0])

    def on_await_expression(self, node: Node) -> Expression:
        return special(ScriptRule.AWAIT, self.on_parenthesized_expression(node))

    def on_array(self, node: Node) -> Expression:
        wanted = member(self.wanted_of(node), ELEMENT)
        elements = [self.visit_wanted(each, wanted) for each in parts(node)]
        if not elements or len(elements) > _MAX_ELEMENTS:
            return built_in("Array")
        return built_in("Array", present(elements))

    def on_spread_element(self, node: Node) -> Expression:
        return member(self.on_parenthesized_expression(node), EACH)

    def on_object(self, node: Node) -> Expression:
        wanted, members, spreads = self.wanted_of(node), {}, []
        for each in parts(node):
            key = each.child_by_field_name("key") or each.child_by_field_name("name")
            word = self.tree.text_of(key or each)
            if each.type == "spread_element":
                spreads.append(self.visit(first_part(each)))
                continue
            if key is None:
                members[word] = self.visit(each)
                continue
            if key.type == "computed_property_name":
                self.visit(key)
            value = each.child_by_field_name("value")
            if value is None:
                members[word] = self.visit_function(each, key, member(wanted, word, Space.TERM))
            elif self.symbol_at(key):
                members[word] = self.visit_named(value, key)
            else:
                members[word] = self.visit_wanted(value, member(wanted, word, Space.TERM))
            symbol = self.symbol_at(key)
            if symbol and not symbol.parent:
                self.declare(key, static=True)
        members = {word: value for word, value in members.items() if word.isidentifier()}
        if spreads and UNKNOWN not in (*spreads, *members.values()):
            return all_of(object_of(members), *reversed(spreads))
        return object_of(members)
