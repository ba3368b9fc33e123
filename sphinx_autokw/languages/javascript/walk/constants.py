"""Finds what a name was declared with, so that strings and options can be read where they are used."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping

from tree_sitter import Node

from ...syntax.tree import Tree, children, first_part, parts
from ..patterns import declared_names, pattern_names, unwrapped
from .state import ScriptWalk

#: By where a parameter's name starts: the value that it is given.
Arguments = Mapping[int, Node]
_MAX_STEPS = 8
_MAX_DEPTH = 80


def string_of(tree: Tree, node: Node | None) -> str | None:
    """The text between the quotes of a string that has no computed part."""
    if node is None or node.type not in ("string", "template_string"):
        return None
    return None if children(node, "template_substitution") else tree.text_of(node)[1:-1]


def arguments_of(call: Node | None) -> list[Node]:
    """The arguments of a call or of `new`."""
    return parts(call.child_by_field_name("arguments")) if call else []


def called_word(tree: Tree, call: Node) -> str:
    """The last word of what is called or constructed: `c` in `a.b.c()`."""
    callee = call.child_by_field_name("function") or call.child_by_field_name("constructor")
    if callee and callee.type == "member_expression":
        return tree.field(callee, "property")
    return tree.text_of(callee) if callee and callee.type == "identifier" else ""


def parameters_of(function: Node) -> list[Node]:
    """The name or pattern of each of a function's parameters."""
    written = parts(function.child_by_field_name("parameters")) or function.children_by_field_name(
        "parameter"
    )
    return [each.child_by_field_name("pattern") or each for each in written]


def returned_by(function: Node) -> Node | None:
    """The body of an arrow, or else what the last statement of a function returns."""
    body = function.child_by_field_name("body")
    if body is None or body.type != "statement_block":
        return unwrapped(body)
    return next(
        (unwrapped(first_part(each)) for each in parts(body)[-1:] if each.type == "return_statement"), None
    )


def entries_of(tree: Tree, literal: Node | None) -> Iterator[tuple[str, Node]]:
    """Each key of an object literal, with its value. Any other node has none."""
    for each in parts(literal) if literal and literal.type == "object" else ():
        key, value = each.child_by_field_name("key"), each.child_by_field_name("value")
        if key and value:
            yield tree.text_of(key).strip("'\""), value
        elif each.type == "shorthand_property_identifier":
            yield tree.text_of(each), each


def declaration_of(walk: ScriptWalk, name: Node) -> Node | None:
    """The name in the declaration or parameter that an identifier refers to. An import has none."""
    word, node = walk.tree.text_of(name), name.parent
    for _ in range(_MAX_DEPTH):
        if node is None:
            break
        if node.id not in walk.declared_in:
            walk.declared_in[node.id] = {walk.tree.text_of(each): each for each in _names_in(node)}
        if word in walk.declared_in[node.id]:
            return walk.declared_in[node.id][word]
        node = node.parent
    return None


def _names_in(scope: Node) -> Iterator[Node]:
    if scope.type in ("program", "statement_block", "for_statement", "switch_case"):
        for statement in scope.named_children:
            yield from declared_names(statement)
    elif scope.type == "for_in_statement":
        yield from pattern_names(scope.child_by_field_name("left"))
    else:
        for pattern in parameters_of(scope):
            yield from pattern_names(pattern)


def value_of(walk: ScriptWalk, node: Node | None, given: Arguments | None = None) -> Node | None:
    """The code that a name or a member of an object literal stands for in this file, or else the node itself."""
    return _followed(walk, node, given or {}, _MAX_STEPS)


def _followed(walk: ScriptWalk, node: Node | None, given: Arguments, steps: int) -> Node | None:
    node, value = unwrapped(node), None
    if node is None or not steps:
        return node
    if node.type in ("identifier", "shorthand_property_identifier"):
        declared = declaration_of(walk, node)
        value = declared and (given.get(declared.start_byte) or _initial_value(walk.tree, declared, node))
    elif node.type == "member_expression":
        holder = _followed(walk, node.child_by_field_name("object"), given, steps - 1)
        value = dict(entries_of(walk.tree, holder)).get(walk.tree.field(node, "property"))
    return _followed(walk, value, given, steps - 1) if value else node


def _initial_value(tree: Tree, declared: Node, use: Node) -> Node | None:
    declarator = declared.parent
    if declarator is None or declarator.type != "variable_declarator":
        return None
    if tree.field(declarator.parent or declarator, "kind") != "const":
        # Generated clients fill in an address with `path = path.replace("{id}", id)`.
        word = re.escape(tree.text_of(declared))
        assignment = re.compile(rf"(?<![\w$.]){word}\s*\+?=(?![=>]|\s*{word}\.replace\()")
        if assignment.search(tree.text, declarator.end_byte, use.start_byte):
            return None
    return declarator.child_by_field_name("value")


def option_of(walk: ScriptWalk, options: Node | None, *keys: str) -> Node | None:
    """The value of the first of these keys that an object of options has."""
    entries = dict(entries_of(walk.tree, value_of(walk, options)))
    return next((entries[key] for key in keys if key in entries), None)


def pieces_of(tree: Tree, node: Node) -> list[str | Node]:
    """A string as the text and the expressions that a template or `+` joins."""
    pieces: list[str | Node] = []
    pending = [node]
    while pending:
        each = unwrapped(pending.pop()) or node
        if each.type == "binary_expression" and tree.field(each, "operator") == "+":
            pending += [each.children[-1], each.children[0]]
        elif each.type in ("string", "template_string"):
            for part in parts(each):
                inner = first_part(part) if part.type == "template_substitution" else None
                pieces.append(inner or tree.text_of(part))
        else:
            pieces.append(each)
    return pieces
