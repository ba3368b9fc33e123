"""The part of Rust's walk that reads expressions."""

from __future__ import annotations

from tree_sitter import Node

from ...model.kinds import Role
from ..syntax.expressions import (
    FUNCTION,
    UNKNOWN,
    Expression,
    Space,
    brief,
    built_in,
    call,
    expected,
    first,
    instance,
    member,
    special,
)
from ..syntax.library import ELEMENT, POINTEE
from ..syntax.tree import children, first_part, parts
from .library import AWAITED, SLICE, SUCCESS, RustRule, field_key
from .walk_patterns import WANTED_CLOSURE, RustPatternWalk

_OPERATOR_METHODS = {"+": "add", "-": "sub", "*": "mul", "/": "div", "|": "bitor", "&": "bitand"}
_CONVERSIONS = ("from", "try_from")
#: By type of node: the field that holds what it goes on from. A builder may chain hundreds.
_CHAINED = {"call_expression": "function", "field_expression": "value", "binary_expression": "left"}


class RustExpressionWalk(RustPatternWalk):
    def on_identifier(self, node: Node) -> Expression:
        return self.path(node, Space.TERM, Role.READ)

    on_scoped_identifier = on_identifier

    def on_self(self, node: Node) -> Expression | None:
        return self.local("self")

    def on_call_expression(self, node: Node) -> Expression:
        chain = [node]
        while (inner := chain[-1].child_by_field_name(_CHAINED[chain[-1].type])) and inner.type in _CHAINED:
            chain.append(inner)
        found = self.visit(inner)
        for position in reversed(range(len(chain))):
            step = chain[position]
            if step.type == "call_expression":
                found = self.visit_call(step, found)
            elif step.type == "binary_expression":
                found = self._operate(step, found)
            elif position and chain[position - 1].type == "call_expression":
                found = self._method(step, found)
            else:
                found = member(found, field_key(self.tree.field(step, "field")), Space.VALUE)
        return found

    on_field_expression = on_binary_expression = on_call_expression

    def _method(self, access: Node, receiver: Expression) -> Expression:
        return self.use_member(receiver, access.child_by_field_name("field"), Space.FUNCTION, Role.CALL)

    def _operate(self, node: Node, left: Expression) -> Expression:
        self.visit_field(node, "right")
        method = _OPERATOR_METHODS.get(self.tree.field(node, "operator"))
        if method is None:
            return UNKNOWN
        return call(member(brief(left), method, Space.FUNCTION))

    def on_generic_function(self, node: Node) -> Expression:
        function = node.child_by_field_name("function")
        if function and function.type == "field_expression":
            found = self._method(function, self.visit_field(function, "value"))
            if self.tree.field(function, "field") == "collect":
                return built_in(FUNCTION, *self.type_arguments(node))
        else:
            found = self.visit(function)
        return instance(found, *self.type_arguments(node))

    def visit_call(self, node: Node, callee: Expression) -> Expression:
        """The result of a call whose callee has been visited."""
        function = node.child_by_field_name("function")
        if function and function.type == "generic_function":
            function = function.child_by_field_name("function")
        name = function
        if function and function.type == "scoped_identifier":
            name = function.child_by_field_name("name")
        written = [
            each for each in parts(node.child_by_field_name("arguments")) if each.type != "attribute_item"
        ]
        arguments = [self._argument(each, callee, position) for position, each in enumerate(written)]
        if name and name.type == "identifier":
            word = self.tree.text_of(name)
            self.recast(name, Role.CONSTRUCT if word[:1].isupper() else Role.CALL)
            if word in _CONVERSIONS and name != function and len(arguments) == 1:
                chosen = special(RustRule.CONVERSION, callee, brief(arguments[0]))
                callee = self.refer(name, chosen, Role.CALL)
            elif self.tree.text_of(function).endswith(("Rc::clone", "Arc::clone")):
                return first(*arguments)
        return call(callee, *arguments)

    def _argument(self, node: Node, callee: Expression, position: int) -> Expression:
        if node.type != "closure_expression":
            return self.visit(node)
        with self.block():
            self.bind(WANTED_CLOSURE, expected(callee, position))
            return self.visit(node)

    def on_struct_expression(self, node: Node) -> Expression:
        made = self.path(node.child_by_field_name("name"), Space.TYPE | Space.VALUE, Role.CONSTRUCT)
        for field in parts(node.child_by_field_name("body")):
            if field.type != "shorthand_field_initializer":
                self.visit_children(field)
        return instance(made)

    def on_try_expression(self, node: Node) -> Expression:
        return member(self.visit(first_part(node)), SUCCESS)

    def on_await_expression(self, node: Node) -> Expression:
        return member(self.visit(first_part(node)), AWAITED)

    def on_index_expression(self, node: Node) -> Expression:
        sequence, *indexes = parts(node)
        found = self.visit(sequence)
        for index in indexes:
            self.visit(index)
            if index.type != "range_expression":
                found = member(found, ELEMENT)
        return found

    def on_reference_expression(self, node: Node) -> Expression:
        return self.visit_field(node, "value")

    def on_unary_expression(self, node: Node) -> Expression:
        value = self.on_parenthesized_expression(node)
        # The first `*` mostly takes off a reference.
        if self.tree.text.startswith("**", node.start_byte):
            return first(member(brief(value), POINTEE), value)
        return value

    def on_parenthesized_expression(self, node: Node) -> Expression:
        return first(*map(self.visit, parts(node)))

    on_unsafe_block = on_const_block = on_parenthesized_expression

    def on_async_block(self, node: Node) -> Expression:
        return built_in("Future", self.on_parenthesized_expression(node))

    def on_type_cast_expression(self, node: Node) -> Expression:
        self.visit_field(node, "value")
        return self.visit_field(node, "type")

    def on_tuple_expression(self, node: Node) -> Expression:
        return self.on_tuple_type(node)

    def on_array_expression(self, node: Node) -> Expression:
        elements = [self.visit(each) for each in parts(node)]
        return built_in(SLICE, *elements[:1])

    def on_assignment_expression(self, node: Node) -> None:
        left = node.child_by_field_name("left")
        self.visit(left)
        value = self.visit_field(node, "right")
        if left and left.type in ("identifier", "scoped_identifier"):
            self.recast(left, Role.WRITE)
        if node.type == "assignment_expression" and self.local(self.tree.text_of(left)) is UNKNOWN:
            self.rebind(self.tree.text_of(left), value)

    on_compound_assignment_expr = on_assignment_expression

    def on_string_literal(self, node: Node) -> Expression:
        if self.tree.text[node.start_byte] == "b":
            return built_in(SLICE, built_in("u8"))
        return built_in("str")

    on_raw_string_literal = on_string_literal

    def on_expression_statement(self, node: Node) -> Expression:
        value = self.on_parenthesized_expression(node)
        if children(node, ";"):
            return UNKNOWN
        return value
