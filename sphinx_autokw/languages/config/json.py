"""JSON, also with comments and trailing commas: the keys of its outermost object."""

from __future__ import annotations

import json
import re
from contextlib import suppress

import tree_sitter_json
from tree_sitter import Node

from ...model.facts import Facts, Source
from ...model.kinds import SymbolKind
from ..syntax.tree import Tree
from .outline import Outline
from .titles import lists_children

_COMMENT = r"//.*+|/\*(?:[^*]|\*(?!/))*+(?:\*/)?"
#: Strings and comments are matched to be passed over. The numbers are Python's, and JSON has none such.
_LENIENCIES = re.compile(
    rf""""(?:[^"\\\n]|\\.)*+"?|{_COMMENT}"""
    rf"|(?P<number>\b(?:NaN|Infinity)\b)|(?P<comma>,)(?=(?:\s|{_COMMENT})*+[}}\]])"
)


def scan(source: Source) -> Facts:
    """List the top-level keys of a JSON file, which may have comments."""
    outline = Outline(source, ("//",))
    # An array has no keys, and large data is mostly arrays.
    if source.text.lstrip().startswith("["):
        return outline.facts()
    tree = Tree(source.text, tree_sitter_json.language, _as_strict_json)
    values = (node for node in tree.root.children if node.type != "comment")
    outermost = tree.root if tree.root.is_error else next(values, tree.root)
    _add_keys(outline, tree, outermost, "")
    return outline.facts(gap=tree.gap("keys"))


def _as_strict_json(text: str) -> str:
    return _LENIENCIES.sub(_made_strict, text)


def _made_strict(found: re.Match[str]) -> str:
    """Of the same length, so that no offset moves."""
    if found["number"]:
        return "1" * len(found[0])
    return " " if found["comma"] else found[0]


def _add_keys(outline: Outline, tree: Tree, mapping: Node, parent: str) -> None:
    # An object that is never closed is a flat run of pairs and brackets.
    depth = 0
    for node in mapping.children:
        if node.type in ("{", "["):
            depth += 1
        elif node.type in ("}", "]"):
            depth -= 1
        if outline.is_cut or depth > 1:
            return
        if node.type != "pair" or depth != 1:
            continue
        key, value = node.children[0], node.children[-1]
        if key.has_error:
            return
        name = tree.text_of(key)[1:-1]
        with suppress(ValueError):
            name = json.loads(f'"{name}"').encode().decode()
        outline.add(name, SymbolKind.KEY, node.start_byte, node.end_byte, parent=parent)
        if not parent and lists_children(outline.source, name):
            _add_keys(outline, tree, value, name)
