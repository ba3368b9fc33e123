"""TOML: its tables, and the keys above the first of them."""

from __future__ import annotations

import re

import tree_sitter_toml

from ...model.facts import Facts, Source
from ...model.kinds import SymbolKind
from ..syntax.tree import Tree
from .outline import Outline

_LABELS = {"pair": "", "table": "table", "table_array_element": "array of tables"}
_SPACE_BY_DOT = re.compile(r"(\"[^\"]*\"|'[^']*')|\s+")


def scan(source: Source) -> Facts:
    """List the tables of a TOML file, and the keys above the first of them."""
    outline = Outline(source)
    tree = Tree(source.text, tree_sitter_toml.language)
    above_tables = True
    for node in tree.root.named_children:
        # After damage, a key may belong to a table whose header was lost.
        above_tables &= node.type in ("pair", "comment")
        if outline.is_cut:
            break
        if node.type not in _LABELS or (node.type == "pair" and not above_tables):
            continue
        key = node.named_children[0]
        if key.type.endswith("_key") and not key.has_error and not tree.before(node).strip():
            name = _SPACE_BY_DOT.sub(r"\1", tree.text_of(key))
            name = name[1:-1] if key.type == "quoted_key" else name
            outline.add(name, SymbolKind.KEY, key.start_byte, node.end_byte, label=_LABELS[node.type])
    return outline.facts(gap=tree.gap("keys"))
