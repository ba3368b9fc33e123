"""The arguments of macros, which the parser leaves as loose tokens, parsed as code."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial

import tree_sitter_rust
from tree_sitter import Node

from ..syntax.tree import Tree, children, parse_at, parts

#: Their arguments are not code of this place.
QUOTING = ("quote", "quote_spanned", "parse_quote", "parse_quote_spanned", "stringify", "cfg")
_MATCHING = ("matches", "assert_matches", "debug_assert_matches")
_ITEM_WORD = re.compile(r"\b(?:fn|struct|enum|union|trait|impl|mod|use|type|const|static|macro_rules)\b")
_LAZY_REFERENCE = re.compile(r"(?<=\bstatic )ref\b")
_FLAGS_HEAD = re.compile(r"\bstruct( +\w+)(: *\w+)")
_FLAG = re.compile(r"\bconst( +\w+ *=[^;]*);")


_parse_at = partial(parse_at, tree_sitter_rust.language)


def macro_name(tree: Tree, invocation: Node) -> str:
    """The last word of the path of an invoked macro."""
    return tree.field(invocation, "macro").rpartition("::")[2]


def macro_in(item: Node) -> Node | None:
    """The invocation that is all of an item or statement."""
    if item.type == "expression_statement":
        item = item.children[0]
    if item.type == "macro_invocation":
        return item
    return None


def _inner_text(tree: Tree, group: Node) -> str:
    return tree.text_of(group)[1:-1]


def items_in(tree: Tree, invocation: Node) -> Iterator[tuple[str, Node]]:
    """The stretches of items that a macro wraps, each with the `cfg` condition that the macro puts on it."""
    name = macro_name(tree, invocation)
    for group in children(invocation, "token_tree"):
        if name == "cfg_if":
            yield from _branches(tree, group)
        elif name not in QUOTING and _ITEM_WORD.search(tree.text, group.start_byte, group.end_byte):
            root = _parse_at(group.start_byte + 1, _as_plain_items(name, _inner_text(tree, group)) + "\n;")
            if root and all(map(macro_in, children(root, "expression_statement", "let_declaration"))):
                yield "", root


def _branches(tree: Tree, group: Node) -> Iterator[tuple[str, Node]]:
    condition = ""
    for part in children(group, "token_tree"):
        if tree.text[part.start_byte] == "[":
            condition = _inner_text(tree, part)
            continue
        root = _parse_at(part.start_byte + 1, _inner_text(tree, part) + "\n;")
        if root:
            yield condition, root
        condition = ""


def _as_plain_items(macro: str, code: str) -> str:
    """The same, with each name where it was."""
    if macro == "lazy_static":
        return _LAZY_REFERENCE.sub("   ", code)
    if macro == "bitflags":
        code = _FLAGS_HEAD.sub(lambda head: f"enum  {head[1]}{' ' * len(head[2])}", code)
        return _FLAG.sub(r"     \1,", code)
    return code


def code_in(tree: Tree, name: str, group: Node) -> Node | None:
    """A macro's arguments as an array, a block or a `match`, if they read as one."""
    inner, start = _inner_text(tree, group), group.start_byte
    readings = [(start, f"[{inner}];"), (start, f"{{{inner}}};")]
    commas = children(group, ",")
    if name in _MATCHING and commas:
        end = [*commas, group.children[-1]][1].start_byte
        subject, pattern = tree.text[start + 1 : commas[0].start_byte], tree.text[commas[0].end_byte : end]
        readings = [(start - len("match"), f"match {subject}{{{pattern}=>0}};")]
    for offset, code in readings:
        root = _parse_at(offset, code)
        if root:
            return parts(parts(root)[0])[0]
    return None
