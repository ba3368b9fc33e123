"""Reads calls of methods and constructors, and method references."""

from __future__ import annotations

from collections.abc import Callable

from tree_sitter import Node

from ....model.kinds import Role
from ...syntax.expressions import (
    FUNCTION,
    UNKNOWN,
    Expression,
    Space,
    brief,
    built_in,
    call,
    expected,
    instance,
    member,
    special,
)
from ...syntax.tree import children, parts
from ...syntax.walk import Handlers
from ..library import JavaRule
from .state import JavaWalk
from .types import named_type
from .values import qualifier, visit_wanted

_CLASSES = ("class_declaration", "interface_declaration", "enum_declaration", "record_declaration")

handles = Handlers[JavaWalk]()


@handles("method_invocation")
def _on_method_invocation(walk: JavaWalk, node: Node) -> Expression:
    name, written = node.child_by_field_name("name"), node.child_by_field_name("object")
    word = walk.tree.text_of(name)
    if written is None:
        methods, _ = walk.lookup(word, Space.FUNCTION)
    else:
        holder = qualifier(walk, written)
        if written.type != "super" and children(node, "super"):
            holder = special(JavaRule.SUPER, holder)
        methods = member(holder, word, Space.FUNCTION)
    explicit = list(map(walk.visit, parts(node.child_by_field_name("type_arguments"))))

    def choose(*arguments: Expression) -> Expression:
        if methods is UNKNOWN or name is None:
            return UNKNOWN
        chosen = walk.refer(name, special(JavaRule.OVERLOAD, methods, *arguments), Role.CALL)
        if explicit:
            return instance(chosen, *explicit)
        return chosen

    return _visit_call(walk, node, choose)


def _visit_call(walk: JavaWalk, node: Node, choose: Callable[..., Expression]) -> Expression:
    """A call's result. A lambda's parameters depend on the overload, so lambdas are visited last."""
    written = parts(node.child_by_field_name("arguments"))
    arguments = [
        built_in(FUNCTION) if each.type == "lambda_expression" else brief(walk.visit(each))
        for each in written
    ]
    callee = choose(*arguments)
    for position, each in enumerate(written):
        if each.type == "lambda_expression":
            arguments[position] = visit_wanted(walk, each, expected(callee, position))
    return call(callee, *arguments)


def visit_construction(walk: JavaWalk, node: Node, made: Expression, at: Node) -> None:
    """Record the call of a constructor, and visit its arguments and any anonymous class."""

    def choose(*arguments: Expression) -> Expression:
        constructor = special(JavaRule.CONSTRUCTOR, made, *arguments)
        walk.imply(at, constructor)
        return constructor

    _visit_call(walk, node, choose)
    for body in children(node, "class_body"):
        visit_unnamed_class(walk, body, [made])


def visit_unnamed_class(walk: JavaWalk, body: Node, bases: list[Expression]) -> None:
    """Visit the body of a local or anonymous class, which has no symbol."""
    with walk.block():
        walk.bind("this", UNKNOWN, Space.VALUE)
        walk.bind("super", next(iter(bases), UNKNOWN), Space.VALUE)
        for base in bases:
            walk.bind_all(base)
        for each in body.named_children:
            word = walk.tree.field(each, "name")
            if each.type == "method_declaration":
                walk.bind(word, UNKNOWN, Space.FUNCTION)
            elif each.type in _CLASSES:
                walk.bind(word, UNKNOWN, Space.TYPE)
            for declarator in each.children_by_field_name("declarator"):
                walk.bind(walk.tree.field(declarator, "name"), UNKNOWN, Space.VALUE)
        walk.visit(body)


@handles("object_creation_expression")
def _on_object_creation_expression(walk: JavaWalk, node: Node) -> Expression:
    written = node.child_by_field_name("type")
    if node.children[0].type == "new":
        made = named_type(walk, written, Role.CONSTRUCT)
    else:
        made = instance(walk.use_member(walk.visit(node.children[0]), written, Space.TYPE, Role.CONSTRUCT))
    visit_construction(walk, node, made, written or node)
    return made


@handles("explicit_constructor_invocation")
def _on_explicit_constructor_invocation(walk: JavaWalk, node: Node) -> None:
    walk.visit_field(node, "object")
    visit_construction(walk, node, walk.visit_field(node, "constructor"), node)


@handles("method_reference")
def _on_method_reference(walk: JavaWalk, node: Node) -> Expression:
    written, name = node.children[0], node.children[-1]
    holder = qualifier(walk, written)
    if name.type == "new":
        walk.recast(written, Role.CONSTRUCT)
        return built_in(FUNCTION, instance(holder))
    method = special(JavaRule.ONLY_OVERLOAD, member(holder, walk.tree.text_of(name), Space.FUNCTION))
    return built_in(FUNCTION, call(walk.refer(name, method)))
