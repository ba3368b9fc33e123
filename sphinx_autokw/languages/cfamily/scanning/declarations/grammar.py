"""Have tree-sitter parse the skeleton of one declaration."""

from __future__ import annotations

from functools import cache, lru_cache

import tree_sitter_cpp
from tree_sitter import Language, Node, Parser

#: Without it, `x * x ;` would be a product.
_PREFIX = "extern "


@cache
def _parser() -> Parser:
    return Parser(Language(tree_sitter_cpp.language()))


@lru_cache(maxsize=1 << 13)
def parse_skeleton(skeletons: tuple[str, ...]) -> list[tuple[list[int], bool]]:
    """For each declarator: the indices of its name's parts, and whether it is a function."""
    root = _parser().parse(f"{_PREFIX}{' '.join(skeletons)};".encode()).root_node
    if root.has_error or root.child_count != 1 or root.children[0].type != "declaration":
        return []
    index_at = {}
    offset = len(_PREFIX)
    for index, skeleton in enumerate(skeletons):
        if skeleton.startswith("x"):
            index_at[offset] = index
        offset += len(skeleton) + 1
    found = []
    for declarator in root.children[0].children_by_field_name("declarator"):
        name, is_function = _innermost(declarator)
        if name is None:
            return []
        indices = [index for offset, index in index_at.items() if name.start_byte <= offset < name.end_byte]
        if not indices:
            return []
        found.append((indices, is_function))
    return found


def _innermost(declarator: Node) -> tuple[Node | None, bool]:
    """A declarator's name, and whether parameters bind to it before any pointer does."""
    node: Node | None = declarator
    is_function = False
    while node is not None and node.type not in ("identifier", "qualified_identifier"):
        if node.type == "function_declarator" and is_function:
            return None, False
        if node.type != "parenthesized_declarator":
            is_function = node.type == "function_declarator"
        node = node.child_by_field_name("declarator") or next(iter(node.named_children), None)
    return node, is_function
