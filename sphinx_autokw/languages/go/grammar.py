"""Which of Go's nodes define what."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

import tree_sitter_go

from ...model.kinds import SymbolKind
from ..syntax.grammar import DefinitionNode, Grammar
from ..syntax.tree import Tree
from .library import GoLabel
from .walk import HANDLERS
from .walk.state import GoWalk
from .walk.structs import embedded_in
from .walk.types import names_in

_RECEIVER = re.compile(r"(\w+)\s*(?:\[[^\[\]]*\])?[\s,]*\)$")


def _refine(tree: Tree, found: DefinitionNode) -> Iterator[DefinitionNode]:
    node = found.node
    if node.type == "method_declaration":
        receiver = _RECEIVER.search(tree.field(node, "receiver")[-200:])
        if not receiver:
            return
        found.owner = receiver[1]
    elif node.type == "type_spec" and (body := node.child_by_field_name("type")):
        if body.type == "struct_type":
            found = replace(found, kind=SymbolKind.CLASS, label=GoLabel.STRUCT.value)
        elif body.type == "interface_type":
            found = replace(found, kind=SymbolKind.CLASS, label=GoLabel.INTERFACE.value, body=body)
        if found.kind is SymbolKind.CLASS:
            found.bases = tuple(map(tree.text_of, embedded_in(body)))
    names = names_in(node)
    for name in names:
        # What follows one name of several is the others.
        signature = "" if len(names) > 1 else None
        yield replace(found, name=name, private=not tree.text_of(name)[:1].isupper(), signature=signature)


GRAMMAR = Grammar(
    parsers={"go": tree_sitter_go.language},
    definitions={
        "function_declaration": SymbolKind.FUNCTION,
        "method_declaration": SymbolKind.METHOD,
        "method_elem": SymbolKind.METHOD,
        "type_spec": SymbolKind.TYPE,
        "type_alias": SymbolKind.TYPE,
        "const_spec": SymbolKind.CONSTANT,
        "var_spec": SymbolKind.VARIABLE,
    },
    labels={
        "type_alias": GoLabel.ALIAS.value,
    },
    containers="type_declaration const_declaration var_declaration var_spec_list",
    refine=_refine,
    walk=GoWalk,
    handlers=HANDLERS,
    branches="if_statement for_statement expression_case type_case communication_case && ||",
    env=re.compile(r'\b(?:(?:Get[eE]nv|LookupEnv)\(|EnvVars?: (?:\[\]string\{)?)\s*"(\w+)"\s*[),}]'),
    doc=re.compile(r"/[/*]"),
    reserved="break case const else for func go if import interface package return struct switch type var",
)
