"""Java."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

import tree_sitter_java

from ...model.kinds import SymbolKind
from ..syntax.grammar import DefinitionNode, Grammar
from ..syntax.tree import Tree, children
from .grammar_parts import base_nodes
from .walk import HANDLERS
from .walk.state import JavaWalk


def _refine(tree: Tree, found: DefinitionNode) -> Iterator[DefinitionNode]:
    node = found.node
    modifiers = [each for group in children(node, "modifiers") for each in group.children]
    words = {each.type for each in modifiers}
    found.private = "private" in words
    found.decorators = tuple(tree.text_of(each)[1:] for each in modifiers if each.type.endswith("annotation"))
    if found.kind in (SymbolKind.CLASS, SymbolKind.ENUM):
        found.bases = tuple(map(tree.text_of, base_nodes(node)))
    elif not found.outer:
        # Only damage puts a member outside every class.
        return
    declared = tree.field(node, "type")
    if parameters := node.child_by_field_name("parameters"):
        found.signature = tree.code(parameters) + (f" -> {declared}" if declared else "")
    elif node.type == "enum_constant":
        found.signature = ""
    if words >= {"static", "final"} and found.kind == SymbolKind.VARIABLE:
        found.kind, found.label = SymbolKind.CONSTANT, ""
    if found.name:
        yield found
    for each in children(node, "variable_declarator"):
        value = each.child_by_field_name("value")
        signature = f": {declared}" + (f" = {tree.code(value)}" if value else "")
        yield replace(found, name=each.child_by_field_name("name"), signature=signature)


GRAMMAR = Grammar(
    parsers={"java": tree_sitter_java.language},
    definitions={
        "class_declaration": SymbolKind.CLASS,
        "interface_declaration": SymbolKind.CLASS,
        "record_declaration": SymbolKind.CLASS,
        "annotation_type_declaration": SymbolKind.CLASS,
        "enum_declaration": SymbolKind.ENUM,
        "enum_constant": SymbolKind.CONSTANT,
        "method_declaration": SymbolKind.METHOD,
        "annotation_type_element_declaration": SymbolKind.METHOD,
        "constructor_declaration": SymbolKind.METHOD,
        "compact_constructor_declaration": SymbolKind.METHOD,
        "field_declaration": SymbolKind.VARIABLE,
        "constant_declaration": SymbolKind.CONSTANT,
    },
    labels={
        "interface_declaration": "interface",
        "record_declaration": "record",
        "annotation_type_declaration": "annotation",
        "constructor_declaration": "constructor",
        "compact_constructor_declaration": "constructor",
        "field_declaration": "field",
    },
    containers="enum_body_declarations",
    refine=_refine,
    walk=JavaWalk,
    handlers=HANDLERS,
    branches="if_statement for_statement enhanced_for_statement while_statement do_statement catch_clause"
    " ternary_expression case && ||",
    env=re.compile(r'\bSystem\.getenv\(\s*"(\w+)"\s*\)'),
    doc=re.compile(r"/\*\*(?![*/])|///(?!/)"),
    reserved="catch class else final for if new private protected public return static switch try void while",
)
