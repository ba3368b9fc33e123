"""JavaScript and TypeScript, with or without JSX."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

import tree_sitter_javascript
import tree_sitter_typescript
from tree_sitter import Node

from ...model.kinds import SymbolKind
from ..syntax.grammar import DefinitionNode, Grammar
from ..syntax.tree import Tree, children, first_part
from .library import (
    COMPONENT,
    DECLARED_MODULE,
    DEFAULT,
    EXPORT_OBJECTS,
    PROTOTYPE,
    STORE,
    declared_module_name,
)
from .patterns import (
    FUNCTION_VALUES,
    PATTERNS,
    assigned_value,
    component_in,
    is_import,
    object_type_of,
    pattern_names,
)
from .repairs import repaired
from .stores import GETTER_GROUPS, MEMBER_GROUPS, VUEX_TABLES, is_vuex_module, store_in, vuex_options
from .walk import HANDLERS
from .walk.state import ScriptWalk

_NAMES = (
    "identifier",
    "type_identifier",
    "nested_identifier",
    "property_identifier",
    "private_property_identifier",
)
_OWNER = re.compile(r"(?!this\b)[\w$]+(?:\.[\w$]+)*")


def _refine(tree: Tree, found: DefinitionNode) -> Iterator[DefinitionNode]:
    node = found.node
    value = node.child_by_field_name("value") or node.child_by_field_name("right")
    value = value and component_in(tree, assigned_value(value))
    if found.outer and found.outer.label in (COMPONENT, STORE) and not _place_member(tree, found, value):
        return
    members = found.members or _module_body(tree, node, value) or vuex_options(tree, node)
    if members:
        yield DefinitionNode(node, None, SymbolKind.NAMESPACE, "", found.outer, members, listed=False)
        return
    if node.type in ("class", *FUNCTION_VALUES):
        yield from _default_export(tree, found)
        return
    if node.type == "module" and found.name and found.name.type == "string" and found.body:
        found.title, found.label = declared_module_name(tree.text_of(found.name)[1:-1]), DECLARED_MODULE
        yield found
        return
    if node.type == "property_identifier":
        found.name = node
    if node.type == "type_alias_declaration":
        found.members = object_type_of(value)
    if found.name and found.name.type in PATTERNS:
        yield from _destructured(tree, found, value)
        return
    if node.type == "assignment_expression":
        _name_assignment(tree, found, value)
    found.name = found.name or node.child_by_field_name("property") or node.child_by_field_name("key")
    if not found.name or found.name.type not in _NAMES:
        return
    if value and found.kind == SymbolKind.VARIABLE:
        _adopt_value(tree, found, value)
    if found.kind == SymbolKind.VARIABLE:
        if (node.type == "pair" and not found.members) or is_import(tree, value):
            return
        if node.type == "variable_declarator" and tree.field(node.parent or node, "kind") == "const":
            found.kind = SymbolKind.CONSTANT
    elif found.kind == SymbolKind.FUNCTION and (
        found.owner or (found.outer and found.outer.kind != SymbolKind.NAMESPACE)
    ):
        found.kind = SymbolKind.METHOD
    for accessor in children(node, "get", "set"):
        found.label = f"{accessor.type}ter"
    modifiers = [tree.text_of(each) for each in children(node, "accessibility_modifier")]
    found.private = "private" in modifiers or tree.text_of(found.name).startswith(("#", "_"))
    found.decorators = tuple(tree.text_of(each)[1:] for each in children(node, "decorator"))
    found.bases = tuple(_bases(tree, value if value and value.type == "class" else node))
    yield found


def _place_member(tree: Tree, found: DefinitionNode, value: Node | None) -> bool:
    """Adjust what stands in a component's options or in a store, and say whether it may define anything."""
    holder, outer = found.node.parent, found.outer
    if holder is None or outer is None or holder.type != "object":
        return True
    if holder != (outer.members or outer.body):
        if holder.parent and tree.field(holder.parent, "key") in GETTER_GROUPS:
            found.label = "getter"
        return True
    if tree.field(found.node, "key") in MEMBER_GROUPS and value and value.type == "object":
        found.members = value
        return True
    store = store_in(tree, outer.node.child_by_field_name("value"))
    return not (store and store.is_grouped)


def _destructured(tree: Tree, found: DefinitionNode, value: Node | None) -> Iterator[DefinitionNode]:
    if is_import(tree, value):
        return
    if tree.field(found.node.parent or found.node, "kind") == "const":
        found.kind = SymbolKind.CONSTANT
    for name in pattern_names(found.name):
        yield replace(found, name=name, signature="", private=tree.text_of(name).startswith("_"))


def _default_export(tree: Tree, found: DefinitionNode) -> Iterator[DefinitionNode]:
    """A function or class that is exported without a name is called `default`."""
    for keyword in children(found.node.parent, DEFAULT):
        found.name = keyword
        _adopt_value(tree, found, found.node)
        found.bases = tuple(_bases(tree, found.node))
        yield found


def _module_body(tree: Tree, node: Node, value: Node | None) -> Node | None:
    """What holds a file's own names: the object that it exports, or a function that wraps a script."""
    if node.type == "assignment_expression" and value and value.type == "object":
        return value if tree.field(node, "left") == "module.exports" else None
    function = node.child_by_field_name("function")
    if function and function.type == "parenthesized_expression":
        function = first_part(function)
    if not function or function.type not in FUNCTION_VALUES:
        return None
    return function.child_by_field_name("body")


def _name_assignment(tree: Tree, found: DefinitionNode, value: Node | None) -> None:
    """Name `exports.a = function ...` and `A.prototype.b = function ...`."""
    left = found.node.child_by_field_name("left")
    if not left or not value or value.type not in (*FUNCTION_VALUES, "class"):
        return
    owner = tree.field(left, "object")
    if tree.text_of(left) in EXPORT_OBJECTS:
        found.name = value.child_by_field_name("name") or left.child_by_field_name("property")
    elif _OWNER.fullmatch(owner):
        found.name = left.child_by_field_name("property")
        found.owner = "" if owner in EXPORT_OBJECTS else owner.removesuffix(PROTOTYPE)


def _adopt_value(tree: Tree, found: DefinitionNode, value: Node) -> None:
    """A name for a function or class is that function or class, and an object may have methods."""
    if value.type in FUNCTION_VALUES:
        found.kind, found.body = SymbolKind.FUNCTION, value.child_by_field_name("body")
        found.label = found.label if found.label == "getter" else ""
        parts = children(value, "type_parameters", "formal_parameters", "type_annotation")
        found.signature = "".join(map(tree.code, parts)) or f"({tree.field(value, 'parameter')})"
    elif value.type == "class":
        found.kind, found.label, found.body = SymbolKind.CLASS, "", value.child_by_field_name("body")
    elif found.node.type == "variable_declarator":
        found.members = value if value.type == "object" else vuex_options(tree, value)
        if store := store_in(tree, value):
            found.label, found.members = STORE, store.members
    elif value.type == "object" and tree.text_of(found.name) in VUEX_TABLES:
        found.members = value if is_vuex_module(tree, found.node.parent) else None


def _bases(tree: Tree, node: Node) -> Iterator[str]:
    for heritage in children(node, "class_heritage", "extends_type_clause"):
        for clause in children(heritage, "extends_clause", "implements_clause") or [heritage]:
            for base in clause.named_children:
                if base.type != "type_arguments" and not base.is_extra:
                    yield tree.text_of(base)


GRAMMAR = Grammar(
    parsers={
        "javascript": tree_sitter_javascript.language,
        "jsx": tree_sitter_javascript.language,
        "typescript": tree_sitter_typescript.language_typescript,
        "tsx": tree_sitter_typescript.language_tsx,
    },
    definitions={
        "function_declaration": SymbolKind.FUNCTION,
        "generator_function_declaration": SymbolKind.FUNCTION,
        "function_signature": SymbolKind.FUNCTION,
        "class_declaration": SymbolKind.CLASS,
        "abstract_class_declaration": SymbolKind.CLASS,
        "interface_declaration": SymbolKind.CLASS,
        "method_definition": SymbolKind.FUNCTION,
        "method_signature": SymbolKind.METHOD,
        "abstract_method_signature": SymbolKind.METHOD,
        "field_definition": SymbolKind.VARIABLE,
        "public_field_definition": SymbolKind.VARIABLE,
        "property_signature": SymbolKind.VARIABLE,
        "enum_declaration": SymbolKind.ENUM,
        "type_alias_declaration": SymbolKind.TYPE,
        "internal_module": SymbolKind.NAMESPACE,
        "module": SymbolKind.NAMESPACE,
        "variable_declarator": SymbolKind.VARIABLE,
        "assignment_expression": SymbolKind.VARIABLE,
        "pair": SymbolKind.VARIABLE,
        "property_identifier": SymbolKind.CONSTANT,
        "enum_assignment": SymbolKind.CONSTANT,
        **dict.fromkeys(("class", *FUNCTION_VALUES), SymbolKind.VARIABLE),
        "call_expression": SymbolKind.NAMESPACE,
        "new_expression": SymbolKind.NAMESPACE,
    },
    labels={
        "interface_declaration": "interface",
        "field_definition": "field",
        "public_field_definition": "field",
        "property_signature": "property",
    },
    containers="export_statement ambient_declaration lexical_declaration variable_declaration"
    " expression_statement parenthesized_expression unary_expression object",
    refine=_refine,
    repaired=repaired,
    blank="",
    walk=ScriptWalk,
    handlers=HANDLERS,
    branches="if_statement for_statement for_in_statement while_statement do_statement catch_clause"
    " ternary_expression switch_case && || ??",
    env=re.compile(
        r"""\b(?:process|import\.meta)\.env(?:\??\.(\w++)(?!\()|\[["'](\w+)["']\])"""
        r"|\bconst \{([^{}()\[\]]{1,600})\} = (?:process|import\.meta)\.env\b(?![.\[?])"
    ),
    doc=re.compile(r"/[/*]"),
    reserved="catch class const else export for function if import let new return switch try var while",
)
