"""Shell scripts: their functions, and the variables that they export."""

from __future__ import annotations

import re

import tree_sitter_bash

from ...model.facts import Facts, Source
from ...model.kinds import KeywordKind, SymbolKind
from ..syntax.tree import Tree, children
from .outline import Outline

# Where to look. The tree then says what is there.
_FUNCTION = re.compile(r"\bfunction[ \t]+[\w:.-]|(?<![\w:.-])[\w:.-]++[ \t]*\([ \t]*\)")
_EXPORT = re.compile(r"\bexport\b")


def scan(source: Source) -> Facts:
    """List the functions and exported variables of a shell script."""
    outline = Outline(source)
    tree = Tree(source.text, tree_sitter_bash.language)
    for _, token in tree.in_code(_FUNCTION):
        function = token.parent
        if (
            function
            and function.type == "function_definition"
            and (name := function.child_by_field_name("name"))
        ):
            outline.add(tree.text_of(name), SymbolKind.FUNCTION, name.start_byte, function.end_byte)
    for _, token in tree.in_code(_EXPORT):
        if token.type == "export" and not tree.text.startswith(" -f", token.end_byte):
            for node in children(token.parent, "variable_assignment", "variable_name"):
                outline.keyword(
                    tree.field(node, "name") or tree.text_of(node), KeywordKind.ENV, node.start_byte
                )
    return outline.facts(gap=tree.gap("functions"))
