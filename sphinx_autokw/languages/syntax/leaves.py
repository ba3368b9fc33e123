"""One pass over the tokens of a tree, for its highlighting and its branches."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

from ...model.facts import Symbol
from ...model.kinds import SymbolKind
from ...text.tokens import Style, Tokens
from .grammar import Grammar
from .tree import Tree

#: By the name that the grammars give a node.
_STYLES = {
    node_type: style
    for style, node_types in {
        Style.COMMENT: "comment line_comment block_comment html_comment hash_bang_line shebang",
        Style.STRING: "string string_literal raw_string_literal interpreted_string_literal char_literal"
        " character_literal rune_literal regex string_fragment escape_sequence `",
        Style.NUMBER: "number integer_literal float_literal int_literal imaginary_literal"
        " decimal_integer_literal hex_integer_literal octal_integer_literal binary_integer_literal"
        " decimal_floating_point_literal hex_floating_point_literal",
        Style.CONSTANT: "true false null undefined nil iota null_literal boolean_literal",
        Style.KEYWORD: "this super self crate mutable_specifier",
        Style.TYPE: "predefined_type primitive_type integral_type floating_point_type boolean_type void_type",
        Style.PREPROCESSOR: "attribute_item inner_attribute_item",
        Style.ATTRIBUTE: "lifetime",
        Style.VARIABLE: "metavariable",
    }.items()
    for node_type in node_types.split()
}
_DEFINED = {
    SymbolKind.FUNCTION: Style.FUNCTION,
    SymbolKind.METHOD: Style.FUNCTION,
    SymbolKind.MACRO: Style.FUNCTION,
    SymbolKind.CLASS: Style.CLASS,
    SymbolKind.ENUM: Style.CLASS,
    SymbolKind.TYPE: Style.CLASS,
}


@cache
def _style_of(node_type: str, is_named: bool) -> Style | None:
    if not is_named and node_type.rstrip("!").isidentifier() and node_type != "_":
        return Style.KEYWORD
    return _STYLES.get(node_type)


def read_leaves(tree: Tree, symbols: Sequence[Symbol], grammar: Grammar) -> tuple[bytes, list[int]]:
    """The packed highlighting, and the offsets of the nodes that are branches."""
    names = {symbol.offset: _DEFINED[symbol.kind] for symbol in symbols if symbol.kind in _DEFINED}
    branch_types = set(grammar.branches.split())
    tokens, offsets = Tokens(), []
    pending = tree.root.children[::-1]
    while pending:
        node = pending.pop()
        node_type = node.type
        if node_type in branch_types and grammar.is_branch(node):
            offsets.append(node.start_byte)
        style = _style_of(node_type, node.is_named)
        if style is None:
            if node.child_count:
                pending.extend(reversed(node.children))
                continue
            if node_type == "@":
                names[node.end_byte] = Style.DECORATOR
            style = names.get(node.start_byte)
        if style is not None:
            start, end = node.start_byte, min(node.end_byte, len(tree.text))
            if tree.text[end - 1 : end] == "\n":
                end -= 1
            if start < end:
                tokens.add(start, end, style)
    return tokens.pack(), offsets
