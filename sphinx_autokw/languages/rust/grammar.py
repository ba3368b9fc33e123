"""Rust."""

from __future__ import annotations

import re
from collections.abc import Iterator

import tree_sitter_rust
from tree_sitter import Node

from ...model.facts import Import
from ...model.kinds import SymbolKind
from ..syntax.grammar import Definition, Grammar
from ..syntax.tree import Tree, children

_IMPORT = re.compile(r"\b(?:use|mod|extern)\b")
_PATH_ATTRIBUTE = re.compile(r'#\[path\s*=\s*"([^"]+)"\]')


def _refine(tree: Tree, found: Definition) -> Iterator[Definition]:
    node, outer = found.node, found.outer
    if node.type == "impl_item":
        found.name, found.listed = _type_name(node.child_by_field_name("type")), False
        if not found.name:
            return
    elif node.type == "mod_item" and not found.body:
        return
    elif node.type == "trait_item" and (bounds := node.child_by_field_name("bounds")):
        found.bases = tuple(tree.text_of(each) for each in bounds.named_children if "type" in each.type)
    elif node.type in ("macro_definition", "enum_variant"):
        found.signature = ""
    if found.kind == SymbolKind.FUNCTION and outer and outer.kind == SymbolKind.CLASS:
        found.kind = SymbolKind.METHOD
    # A trait's items and an enum's variants take no `pub`: they are as visible as it is.
    inherits = outer and (
        outer.label == "trait" or outer.kind == SymbolKind.ENUM or tree.field(outer.node, "trait")
    )
    found.private = not (inherits or children(node, "visibility_modifier") or found.kind == SymbolKind.MACRO)
    yield found


def _type_name(node: Node | None) -> Node | None:
    """`Name` in `&'a path::Name<T>`. A tuple or slice has none."""
    while node and node.type not in ("type_identifier", "primitive_type"):
        field = {"scoped_type_identifier": "name", "dynamic_type": "trait"}.get(node.type, "type")
        node = node.child_by_field_name(field)
    return node


def _imports(tree: Tree) -> Iterator[Import]:
    """`form` is `use`, `mod` or `path`, then the inline modules around it, all separated by spaces."""
    for _, token in tree.in_code(_IMPORT):
        node = token.parent
        if not node or node.has_error:
            continue
        name = node.child_by_field_name("name")
        if node.type == "use_declaration" and (argument := node.child_by_field_name("argument")):
            form = _form(tree, "use", node)
            for module, (first, members) in _modules(tree, argument).items():
                offset = tree.text.find(module, first.start_byte, first.start_byte + len(module))
                yield Import(module, tree.line(first), tuple(members), (), offset, len(module), form)
        elif name and node.type == "extern_crate_declaration":
            yield Import(tree.text_of(name), tree.line(name), form="use")
        elif name and node.type == "mod_item" and not node.child_by_field_name("body"):
            path = _path_attribute(tree, node)
            form = _form(tree, "path" if path else "mod", node)
            text = tree.text_of(name)
            yield Import(path or text, tree.line(name), (), (), name.start_byte, len(text), form)


def _form(tree: Tree, word: str, node: Node) -> str:
    modules = []
    outer: Node | None = tree.root
    while outer and outer != node:
        if outer.type == "mod_item":
            modules.append(tree.field(outer, "name"))
        outer = outer.child_with_descendant(node)
    return " ".join([word, *modules])


def _path_attribute(tree: Tree, node: Node) -> str:
    above = node.prev_sibling
    while above and above.type in ("attribute_item", "line_comment"):
        if path := _PATH_ATTRIBUTE.match(tree.text_of(above)):
            return path[1]
        above = above.prev_sibling
    return ""


def _modules(tree: Tree, argument: Node) -> dict[str, tuple[Node, list[str]]]:
    """A `use` tree, flattened: by module, where it is first named and what is taken from it."""
    modules: dict[str, tuple[Node, list[str]]] = {}
    pending = [("", argument, argument)]
    while pending:
        prefix, node, holder = pending.pop()
        if node.type == "scoped_use_list":
            pending.append((f"{prefix}{tree.field(node, 'path')}::", node.children[-1], node))
        elif node.type == "use_list":
            pending.extend(
                (prefix, each, holder) for each in reversed(node.named_children) if not each.is_extra
            )
        else:
            written = tree.field(node, "path") if node.type == "use_as_clause" else tree.text_of(node)
            module, _, member = "".join(f"{prefix}{written}".split()).rpartition("::")
            members = modules.setdefault(module or member, (node if "::" in written else holder, []))[1]
            members.extend([member] if module else [])
    return modules


GRAMMAR = Grammar(
    parsers={"rust": tree_sitter_rust.language},
    definitions={
        "function_item": SymbolKind.FUNCTION,
        "function_signature_item": SymbolKind.FUNCTION,
        "struct_item": SymbolKind.CLASS,
        "union_item": SymbolKind.CLASS,
        "trait_item": SymbolKind.CLASS,
        "impl_item": SymbolKind.CLASS,
        "enum_item": SymbolKind.ENUM,
        "enum_variant": SymbolKind.CONSTANT,
        "mod_item": SymbolKind.NAMESPACE,
        "type_item": SymbolKind.TYPE,
        "associated_type": SymbolKind.TYPE,
        "const_item": SymbolKind.CONSTANT,
        "static_item": SymbolKind.VARIABLE,
        "macro_definition": SymbolKind.MACRO,
    },
    labels={
        "struct_item": "struct",
        "union_item": "union",
        "trait_item": "trait",
        "enum_variant": "variant",
        "mod_item": "module",
        "static_item": "static",
    },
    containers="foreign_mod_item declaration_list",
    refine=_refine,
    imports=_imports,
    env=re.compile(r'\b(?:env::var(?:_os)?|(?:option_)?env!)\(\s*"(\w+)"'),
    doc=re.compile(r"///(?!/)|/\*\*(?![*/])"),
    reserved="const else enum fn for if impl let match mod pub return struct trait type use while",
    separator="::",
    doc_syntax="markdown",
    inner_doc=re.compile(r"/[/*]!"),
)
