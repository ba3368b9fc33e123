"""The part of Go's walk that reads statements and expressions."""

from __future__ import annotations

from tree_sitter import Node

from ...model.kinds import Role
from ..syntax.expressions import (
    FUNCTION,
    UNKNOWN,
    Expression,
    brief,
    built_in,
    call,
    first,
    instance,
    member,
    special,
)
from ..syntax.library import ELEMENT, POINTEE
from ..syntax.tree import children, parts
from .library import KEY, NAMES, POINTER, GoRule
from .walk_types import GoTypeWalk

#: By type of node: the field that holds what it goes on from. Such chains can be very long.
_CHAINED = {"call_expression": "function", "selector_expression": "operand", "binary_expression": "left"}
_COMPARISONS = ("==", "!=", "<", ">", "<=", ">=", "&&", "||")
#: Each gives a value of the type of its first argument.
_SAME_TYPE_FUNCTIONS = ("make", "append", "min", "max")


class GoBodyWalk(GoTypeWalk):
    def on_block(self, node: Node) -> None:
        with self.block():
            self.visit_children(node)

    on_if_statement = on_for_statement = on_expression_switch_statement = on_block
    on_expression_case = on_default_case = on_communication_case = on_block

    def values(self, written: Node | None, count: int) -> list[Expression]:
        """What so many names get from the right side of an assignment."""
        nodes = [written] if written and written.type != "expression_list" else parts(written)
        found = [self.visit(each) for each in nodes]
        if (
            len(found) == 1
            and count > 1
            and nodes[0].type in ("call_expression", "type_conversion_expression")
        ):
            return [member(found[0], str(position)) for position in range(count)]
        return (found + [UNKNOWN] * count)[:count]

    def on_short_var_declaration(self, node: Node) -> None:
        names = parts(node.child_by_field_name("left"))
        self._assign(node, names, self.values(node.child_by_field_name("right"), len(names)))

    on_receive_statement = on_assignment_statement = on_short_var_declaration

    def on_range_clause(self, node: Node) -> None:
        sequence = self.visit_field(node, "right")
        names = parts(node.child_by_field_name("left"))
        self._assign(node, names, [member(sequence, KEY), member(sequence, ELEMENT)])

    def _assign(self, statement: Node, targets: list[Node], values: list[Expression]) -> None:
        declares = bool(children(statement, ":="))
        for target, value in zip(targets, values, strict=False):
            if not declares:
                self.visit(target)
                self.recast(target, Role.WRITE)
            # With several names, `:=` only assigns to those that the block already has.
            elif self.tree.text_of(target) not in self._blocks[-1]:
                self.bind(self.tree.text_of(target), value, NAMES)

    def on_inc_statement(self, node: Node) -> None:
        self._assign(node, parts(node), [UNKNOWN])

    on_dec_statement = on_inc_statement

    def on_type_switch_statement(self, node: Node) -> None:
        with self.block():
            self.visit_field(node, "initializer")
            subject, alias = self.visit_field(node, "value"), self.tree.field(node, "alias")
            for case in children(node, "type_case", "default_case"):
                written = [each for each in case.children_by_field_name("type") if each.is_named]
                types = [self.visit(each) for each in written]
                with self.block():
                    self.bind(alias, types[0] if len(types) == 1 else subject, NAMES)
                    for statements in children(case, "statement_list"):
                        self.visit(statements)

    def on_identifier(self, node: Node) -> Expression:
        return self.use(node, NAMES)

    def on_call_expression(self, node: Node) -> Expression:
        chain = [node]
        while (inner := chain[-1].child_by_field_name(_CHAINED[chain[-1].type])) and inner.type in _CHAINED:
            chain.append(inner)
        if inner and inner.type == "identifier" and chain[-1].type == "selector_expression":
            found = self.select(inner, chain.pop().child_by_field_name("field"), Role.READ)
        else:
            found = self.visit(inner)
        for step in reversed(chain):
            if step.type == "call_expression":
                found = self._call(step, found)
            elif step.type == "selector_expression":
                found = self.use_member(found, step.child_by_field_name("field"), NAMES)
            else:
                right = self.visit_field(step, "right")
                is_test = self.tree.field(step, "operator") in _COMPARISONS
                found = UNKNOWN if is_test else first(brief(found), brief(right))
        return found

    on_selector_expression = on_binary_expression = on_call_expression

    def _call(self, node: Node, callee: Expression) -> Expression:
        function = node.child_by_field_name("function")
        if function and function.type == "index_expression":
            self.recast(function.child_by_field_name("operand"), Role.CALL)
        else:
            self.recast(function, Role.CALL)
        if node.child_by_field_name("type_arguments"):
            callee = special(GoRule.BRACKETS, callee, *self.type_arguments(node))
        arguments = [self.visit(each) for each in parts(node.child_by_field_name("arguments"))]
        word = self.tree.text_of(function) if function and function.type == "identifier" else ""
        if arguments and self.local(word, NAMES) is None:
            if word == "new":
                self.recast(parts(node.child_by_field_name("arguments"))[0], Role.CONSTRUCT)
                return built_in(POINTER, instance(arguments[0]))
            if word in _SAME_TYPE_FUNCTIONS:
                return arguments[0]
        return call(callee, *arguments)

    def on_type_conversion_expression(self, node: Node) -> Expression:
        """The parser also takes `handlers[kind](event)` and `Map[T](values)` for conversions."""
        written, argument = node.child_by_field_name("type"), self.visit_field(node, "operand")
        if written is None or written.type != "generic_type":
            return self.visit(written)
        callee = self.type_name(written.child_by_field_name("type"), Role.CALL)
        return call(special(GoRule.BRACKETS, callee, *self.type_arguments(written)), argument)

    def on_index_expression(self, node: Node) -> Expression:
        subject, index = self.visit_field(node, "operand"), self.visit_field(node, "index")
        if subject is UNKNOWN:
            return UNKNOWN
        return special(GoRule.BRACKETS, subject, brief(index))

    def on_type_instantiation_expression(self, node: Node) -> Expression:
        generic, *arguments = parts(node)
        return special(GoRule.BRACKETS, self.type_name(generic, Role.READ), *map(self.visit, arguments))

    def on_slice_expression(self, node: Node) -> Expression:
        return next(iter([self.visit(each) for each in parts(node)]), UNKNOWN)

    on_parenthesized_expression = on_literal_element = on_slice_expression

    def on_type_assertion_expression(self, node: Node) -> Expression:
        self.visit_field(node, "operand")
        return self.visit_field(node, "type")

    def on_unary_expression(self, node: Node) -> Expression:
        value, operator = self.visit_field(node, "operand"), self.tree.field(node, "operator")
        if operator == "&":
            return built_in(POINTER, value) if brief(value) is value else value
        if operator == "<-":
            return member(value, ELEMENT)
        if operator == "*":
            return first(member(brief(value), POINTEE), value)
        return value

    def on_func_literal(self, node: Node) -> Expression:
        with self.block():
            signature = self.bind_signature(node)
            self.visit_body(node)
        return built_in(FUNCTION, signature["type"], *signature["parameters"])

    def visit_body(self, function: Node) -> None:
        """It shares its scope with the parameters."""
        for body in children(function, "block"):
            self.visit_children(body)

    def on_composite_literal(self, node: Node) -> Expression:
        made = self.named_type(node.child_by_field_name("type"), Role.CONSTRUCT)
        pending = [(body, made) for body in children(node, "literal_value")]
        while pending:
            body, holder = pending.pop()
            for element in parts(body):
                key = element.child_by_field_name("key")
                if key:
                    pending += self._visit_key(key, holder)
                value = element.child_by_field_name("value") or element
                inner = children(value, "literal_value")
                pending += [(each, member(holder, ELEMENT)) for each in inner]
                if not inner:
                    self.visit(value)
        return made

    def _visit_key(self, key: Node, holder: Expression) -> list[tuple[Node, Expression]]:
        """Gives the key if it is a literal whose type is left out."""
        inner = children(key, "literal_value")
        words = children(key, "identifier")
        for word in words:
            meaning, is_reference = self.lookup(self.tree.text_of(word), NAMES)
            if is_reference:
                self.refer(word, special(GoRule.LITERAL_KEY, holder, meaning))
        if not inner and not words:
            self.visit(key)
        return [(each, member(holder, KEY)) for each in inner]
