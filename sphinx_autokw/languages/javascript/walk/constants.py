"""Finds what a name was declared with, so that strings and options can be read where they are used."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping

from tree_sitter import Node

from ...syntax.tree import Tree, first_part, parts
from ..patterns import declared_names, entries_of, parameters_of, pattern_names, unwrapped
from .state import ScriptWalk

#: By where a parameter's name starts: the value that it is given.
Arguments = Mapping[int, Node]
_MAX_STEPS = 8
_MAX_DEPTH = 80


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
    """The code in this file that a name or an object's member stands for, or else the node itself."""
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
