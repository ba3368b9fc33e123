"""Which of Rust's nodes define what."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

import tree_sitter_rust
from tree_sitter import Node

from ...model.kinds import SymbolKind
from ...text.lines import one_line
from ...text.prose import ProseSyntax
from ..syntax.grammar import DefinitionNode, Grammar
from ..syntax.tree import Tree, children, first_part
from .attributes import attributes_of, conditions_in, inner_attributes, is_test_attribute, needs_test
from .library import RustLabel
from .macros import items_in
from .templates import generated_by
from .walk import HANDLERS
from .walk.state import RustWalk
from .walk.types import traits_among

_NAME_FIELDS = {"scoped_type_identifier": "name", "dynamic_type": "trait"}
_NODE_TYPES = {"fn": "function_item"}


def _refine(tree: Tree, found: DefinitionNode) -> Iterator[DefinitionNode]:
    node, outer = found.node, found.outer
    if node.type == "macro_invocation":
        yield from _defined_by_macro(tree, found)
        return
    if node.type == "mod_item" and not found.body:
        return
    if node.type == "impl_item":
        found.name, found.listed = _type_name(node.child_by_field_name("type")), False
        found.title = one_line(tree.text_of(found.name), 60)
    elif node.type == "trait_item":
        bounds = node.child_by_field_name("bounds")
        found.bases = tuple(map(tree.text_of, traits_among(bounds)))
    elif node.type in ("macro_definition", "enum_variant"):
        found.signature = ""
    _relabel_flags(tree, found)
    if found.kind == SymbolKind.FUNCTION and outer and outer.kind == SymbolKind.CLASS:
        found.kind = SymbolKind.METHOD
    found.private = not _is_public(found)
    found.test_only = _is_for_tests(tree, found)
    yield found


def _defined_by_macro(tree: Tree, found: DefinitionNode) -> Iterator[DefinitionNode]:
    stretches = [items for _, items in items_in(tree, found.node)]
    if stretches:
        yield from (replace(found, members=items, listed=False) for items in stretches)
        return
    for item in generated_by(tree, found.node):
        node_type = _NODE_TYPES.get(item.keyword, f"{item.keyword}_item")
        kind, label = GRAMMAR.definitions[node_type], GRAMMAR.labels.get(node_type, "")
        if kind == SymbolKind.FUNCTION and found.outer and found.outer.kind == SymbolKind.CLASS:
            kind = SymbolKind.METHOD
        defined = replace(found, name=item.name, kind=kind, label=label, signature="")
        defined.private = not item.is_public and not _is_public(defined)
        defined.test_only = item.is_test or _is_for_tests(tree, defined)
        defined.decorators = ("test",) if item.is_test else ()
        yield defined


def _is_branch(node: Node) -> bool:
    """The last arm of a `match` is its `else`. A `let` branches only if it has one."""
    if node.type == "let_declaration":
        return node.child_by_field_name("alternative") is not None
    if node.type != "match_arm":
        return True
    following = node.next_named_sibling
    while following and following.is_extra:
        following = following.next_named_sibling
    return following is not None


def _relabel_flags(tree: Tree, found: DefinitionNode) -> None:
    """A struct of `bitflags!` is parsed as an enum."""
    if any(tree.text_of(word) != "enum" for word in children(found.node, "enum")):
        found.kind, found.label = SymbolKind.CLASS, "struct"
    elif found.label == RustLabel.VARIANT and found.outer and found.outer.label == "struct":
        found.label = RustLabel.FLAG.value


def _is_public(found: DefinitionNode) -> bool:
    """A trait's items and an enum's variants take no `pub`: they are as visible as it is."""
    outer = found.outer
    if outer and (outer.node.type in ("trait_item", "enum_item") or outer.node.child_by_field_name("trait")):
        return True
    return found.kind == SymbolKind.MACRO or bool(children(found.node, "visibility_modifier"))


def _is_for_tests(tree: Tree, found: DefinitionNode) -> bool:
    attributes = attributes_of(tree, found.node)
    if found.kind is SymbolKind.NAMESPACE:
        attributes += inner_attributes(tree, found.body)
    return needs_test(conditions_in(attributes)) or any(map(is_test_attribute, attributes))


def _type_name(node: Node | None) -> Node | None:
    """`Name` in `&'a path::Name<T>`. A tuple or slice is its own name."""
    while node:
        inner = node.child_by_field_name(_NAME_FIELDS.get(node.type, "type"))
        if node.type == "bounded_type":
            inner = first_part(node)
        if inner is None:
            return node
        node = inner
    return None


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
        "macro_invocation": SymbolKind.MACRO,
    },
    labels={
        "struct_item": "struct",
        "union_item": "union",
        "trait_item": RustLabel.TRAIT.value,
        "enum_variant": RustLabel.VARIANT.value,
        "mod_item": "module",
        "static_item": "static",
    },
    containers="foreign_mod_item declaration_list expression_statement",
    refine=_refine,
    walk=RustWalk,
    handlers=HANDLERS,
    is_branch=_is_branch,
    # Tokens count in the arguments of macros too.
    branches="if while for_expression match_arm let_declaration && ||",
    env=re.compile(
        r'\benv::var(?:_os)?\(\s*"(?!CARGO_(?:PKG|BIN|CRATE|MANIFEST)_)(\w+)"'
        # As clap's `#[arg(env = "PORT")]`.
        r'|\benv = "(\w+)"(?=\s*[,)])'
    ),
    doc=re.compile(r"///(?!/)|/\*\*(?![*/])"),
    reserved="const else enum fn for if impl let match mod pub return struct trait type use while",
    separator="::",
    doc_syntax=ProseSyntax.MARKDOWN,
    inner_doc=re.compile(r"/[/*]!"),
)
