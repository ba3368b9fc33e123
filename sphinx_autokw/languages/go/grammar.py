"""Go."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

import tree_sitter_go

from ...model.facts import Import
from ...model.kinds import SymbolKind
from ..syntax.grammar import Definition, Grammar
from ..syntax.tree import Tree, children

_RECEIVER = re.compile(r"(\w+)\s*(?:\[[^\[\]]*\])?[\s,]*\)$")
_QUALIFIED = re.compile(r"(?<![\w.])(\w++)\.([A-Z]\w*)")
_VERSION = re.compile(r"[./]v\d+$")


def _refine(tree: Tree, found: Definition) -> Iterator[Definition]:
    node = found.node
    if node.type == "method_declaration":
        receiver = _RECEIVER.search(tree.field(node, "receiver")[-200:])
        if not receiver:
            return
        found.owner = receiver[1]
    elif node.type == "type_spec" and (shape := node.child_by_field_name("type")):
        if shape.type == "struct_type":
            fields = children(shape.children[-1], "field_declaration")
            embedded = (tree.field(each, "type") for each in fields if not tree.field(each, "name"))
            found = replace(found, kind=SymbolKind.CLASS, label="struct", bases=tuple(embedded))
        elif shape.type == "interface_type":
            elements = (each for each in children(shape, "type_elem") if each.child_count == 1)
            embedded = (tree.text_of(each) for each in elements if each.children[0].type != "negated_type")
            found = replace(
                found, kind=SymbolKind.CLASS, label="interface", bases=tuple(embedded), body=shape
            )
    names = [name for name in node.children_by_field_name("name") if name.is_named]
    for name in names:
        # What follows one name of several is the others.
        signature = "" if len(names) > 1 else None
        yield replace(found, name=name, private=not tree.text_of(name)[:1].isupper(), signature=signature)


def _imports(tree: Tree) -> Iterator[Import]:
    """A package is a folder, so the names taken from it are what tells which of its files are used."""
    used: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for found, _ in tree.in_code(_QUALIFIED):
        used[found[1]][found[2]] = None
    for declaration in children(tree.root, "import_declaration"):
        for spec in children(declaration.children[-1], "import_spec") or children(declaration, "import_spec"):
            path = tree.field(spec, "path")[1:-1]
            name = tree.field(spec, "name") or _VERSION.sub("", path).rpartition("/")[2]
            if path and not spec.has_error:
                yield Import(
                    path, tree.line(spec), tuple(used[name]), (), spec.end_byte - len(path) - 1, len(path)
                )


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
        "type_alias": "alias",
    },
    containers="type_declaration const_declaration var_declaration var_spec_list",
    refine=_refine,
    imports=_imports,
    env=re.compile(r'\bos\.(?:Getenv|LookupEnv)\(\s*"(\w+)"\s*\)'),
    doc=re.compile(r"/[/*]"),
    reserved="break case const else for func go if import interface package return struct switch type var",
)
