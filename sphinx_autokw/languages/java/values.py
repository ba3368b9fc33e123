"""The part of Java's walk that reads expressions."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable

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
    either,
    expected,
    first,
    instance,
    member,
    parameter,
    special,
)
from ..syntax.library import ELEMENT
from ..syntax.tree import children, first_part, parts
from .library import NULL, JavaRule
from .types import JavaTypeWalk

_BOOLEAN_OPERATORS = {"==", "!=", "<", ">", "<=", ">=", "&&", "||", "!"}
_STRING = built_in("String")
BOOLEAN = built_in("boolean")


class JavaExpressionWalk(JavaTypeWalk, ABC):
    @abstractmethod
    def visit_unnamed_class(self, body: Node, bases: list[Expression]) -> None:
        """The body of a class that has no symbol."""

    def on_identifier(self, node: Node) -> Expression:
        return self.use(node, Space.VALUE)

    def on_this(self, node: Node) -> Expression | None:
        return self.local(node.type)

    on_super = on_this

    def qualifier(self, node: Node | None) -> Expression:
        """What stands before a dot: a value, a type or a package."""
        if node is not None and node.type == "identifier":
            return self.use(node, Space.VALUE | Space.TYPE)
        return self.visit(node)

    def on_field_access(self, node: Node) -> Expression:
        holder = self.qualifier(node.child_by_field_name("object"))
        if children(node, "this") and self.tree.field(node, "field") == "this":
            return instance(holder)
        return self.use_member(holder, node.child_by_field_name("field"), Space.VALUE | Space.TYPE)

    def on_method_invocation(self, node: Node) -> Expression:
        name, written = node.child_by_field_name("name"), node.child_by_field_name("object")
        word = self.tree.text_of(name)
        if written is None:
            methods, _ = self.lookup(word, Space.FUNCTION)
        else:
            holder = self.qualifier(written)
            if written.type != "super" and children(node, "super"):
                holder = special(JavaRule.SUPER, holder)
            methods = member(holder, word, Space.FUNCTION)
        explicit = list(map(self.visit, parts(node.child_by_field_name("type_arguments"))))

        def choose(*arguments: Expression) -> Expression:
            if methods is UNKNOWN or name is None:
                return UNKNOWN
            chosen = self.refer(name, special(JavaRule.OVERLOAD, methods, *arguments), Role.CALL)
            if explicit:
                return instance(chosen, *explicit)
            return chosen

        return self.visit_call(node, choose)

    def visit_call(self, node: Node, choose: Callable[..., Expression]) -> Expression:
        """A call's result. A lambda's parameters depend on the overload, so lambdas are visited last."""
        written = parts(node.child_by_field_name("arguments"))
        arguments = [
            built_in(FUNCTION) if each.type == "lambda_expression" else brief(self.visit(each))
            for each in written
        ]
        callee = choose(*arguments)
        for position, each in enumerate(written):
            if each.type == "lambda_expression":
                arguments[position] = self.visit_wanted(each, expected(callee, position))
        return call(callee, *arguments)

    def visit_construction(self, node: Node, made: Expression, at: Node) -> None:
        """The arguments of a constructor, which is called without being named."""

        def choose(*arguments: Expression) -> Expression:
            constructor = special(JavaRule.CONSTRUCTOR, made, *arguments)
            self.imply(at, constructor)
            return constructor

        self.visit_call(node, choose)
        for body in children(node, "class_body"):
            self.visit_unnamed_class(body, [made])

    def on_object_creation_expression(self, node: Node) -> Expression:
        written = node.child_by_field_name("type")
        if node.children[0].type == "new":
            made = self.named_type(written, Role.CONSTRUCT)
        else:
            made = instance(
                self.use_member(self.visit(node.children[0]), written, Space.TYPE, Role.CONSTRUCT)
            )
        self.visit_construction(node, made, written or node)
        return made

    def on_explicit_constructor_invocation(self, node: Node) -> None:
        self.visit_field(node, "object")
        self.visit_construction(node, self.visit_field(node, "constructor"), node)

    def visit_wanted(self, node: Node | None, wanted: Expression) -> Expression:
        """Visit an expression that stands where a value of a known type is wanted."""
        if node is None or node.type != "lambda_expression":
            return self.visit(node)
        with self.block():
            self.bind("lambda", wanted, Space.VALUE)
            return self.visit(node)

    def on_lambda_expression(self, node: Node) -> Expression:
        wanted = self.local("lambda") or UNKNOWN
        written = node.child_by_field_name("parameters")
        with self.block():
            self.bind("lambda", UNKNOWN, Space.VALUE)
            self.bind("return", UNKNOWN, Space.VALUE)
            for position, each in enumerate(parts(written) or filter(None, [written])):
                if each.type == "identifier":
                    self.bind(self.tree.text_of(each), parameter(wanted, position), Space.VALUE)
                else:
                    self.visit(each)
            return built_in(FUNCTION, self.visit_field(node, "body"))

    def on_return_statement(self, node: Node) -> None:
        for value in parts(node):
            self.visit_wanted(value, self.local("return") or UNKNOWN)

    def on_method_reference(self, node: Node) -> Expression:
        written, name = node.children[0], node.children[-1]
        holder = self.qualifier(written)
        if name.type == "new":
            self.recast(written, Role.CONSTRUCT)
            return built_in(FUNCTION, instance(holder))
        method = special(JavaRule.ONLY_OVERLOAD, member(holder, self.tree.text_of(name), Space.FUNCTION))
        return built_in(FUNCTION, call(self.refer(name, method)))

    def on_assignment_expression(self, node: Node) -> Expression:
        left = self.visit_field(node, "left")
        self.recast(node.child_by_field_name("left"), Role.WRITE)
        self.visit_wanted(node.child_by_field_name("right"), left)
        return left

    def on_update_expression(self, node: Node) -> Expression:
        changed = self.on_parenthesized_expression(node)
        self.recast(first_part(node), Role.WRITE)
        return changed

    def on_parenthesized_expression(self, node: Node) -> Expression:
        return first(*map(self.visit, parts(node)))

    def on_unary_expression(self, node: Node) -> Expression:
        return self.visit_field(node, "operand")

    def on_binary_expression(self, node: Node) -> Expression:
        # Long sums lean to the left, so that side is walked in a loop.
        chain = [node]
        while (left := chain[-1].child_by_field_name("left")) and left.type == "binary_expression":
            chain.append(left)
        operands = [self.visit(left), *(self.visit_field(each, "right") for each in reversed(chain))]
        if self.tree.field(node, "operator") in _BOOLEAN_OPERATORS:
            return BOOLEAN
        if _STRING in operands:
            return _STRING
        return special(JavaRule.ARITHMETIC, *map(brief, operands))

    def on_ternary_expression(self, node: Node) -> Expression:
        self.visit_field(node, "condition")
        choices = self.visit_field(node, "consequence"), self.visit_field(node, "alternative")
        return either(*(each for each in choices if each != built_in(NULL)))

    def on_cast_expression(self, node: Node) -> Expression:
        wanted = first(*map(self.visit, node.children_by_field_name("type")))
        self.visit_wanted(node.child_by_field_name("value"), wanted)
        return wanted

    def on_array_access(self, node: Node) -> Expression:
        array = self.visit_field(node, "array")
        self.visit_field(node, "index")
        return member(array, ELEMENT)

    def on_array_creation_expression(self, node: Node) -> Expression:
        self.visit_children(node)
        return self.with_dimensions(self.visit_field(node, "type"), node)

    def on_class_literal(self, node: Node) -> Expression:
        named = self.visit(first_part(node))
        self.recast(first_part(node), Role.READ)
        return built_in("Class", named)

    def on_string_literal(self, node: Node) -> Expression:
        return _STRING

    def on_character_literal(self, node: Node) -> Expression:
        return built_in("char")

    def on_null_literal(self, node: Node) -> Expression:
        return built_in(NULL)

    def on_true(self, node: Node) -> Expression:
        return BOOLEAN

    on_false = on_true

    def on_decimal_integer_literal(self, node: Node) -> Expression:
        return built_in("long" if self.tree.text_of(node).endswith(("l", "L")) else "int")

    on_hex_integer_literal = on_octal_integer_literal = on_binary_integer_literal = on_decimal_integer_literal

    def on_decimal_floating_point_literal(self, node: Node) -> Expression:
        return built_in("float" if self.tree.text_of(node).endswith(("f", "F")) else "double")
