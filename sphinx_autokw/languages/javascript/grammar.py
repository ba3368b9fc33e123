"""JavaScript and TypeScript, with or without JSX."""

from __future__ import annotations

import re
from collections.abc import Iterator

import tree_sitter_javascript
import tree_sitter_typescript
from tree_sitter import Node

from ...model.facts import Import
from ...model.kinds import ImportMark, SymbolKind
from ..syntax.grammar import Definition, Grammar
from ..syntax.tree import Tree, children

_FUNCTIONS = ("arrow_function", "function_expression", "generator_function")
_NAMES = (
    "identifier",
    "type_identifier",
    "nested_identifier",
    "property_identifier",
    "private_property_identifier",
)
_EXPORTS = ("exports", "module.exports")
_CALL = re.compile(r"\b(?:require|import)\s*\(")
_IMPORTED = re.compile(r"(?:await\s+)?(?:require|import)\s*\(")
_OWNER = re.compile(r"(?!this\b)[\w$]+(?:\.[\w$]+)*")


def _refine(tree: Tree, found: Definition) -> Iterator[Definition]:
    node = found.node
    value = node.child_by_field_name("value") or node.child_by_field_name("right")
    while value and value.type == "assignment_expression":
        value = value.children[-1]
    if members := _module_body(tree, node, value):
        yield Definition(node, None, SymbolKind.NAMESPACE, "", found.outer, members, listed=False)
        return
    if node.type == "assignment_expression":
        _name_assignment(tree, found, value)
    found.name = found.name or node.child_by_field_name("property") or node.child_by_field_name("key")
    if not found.name or found.name.type not in _NAMES:
        return
    if value and found.kind == SymbolKind.VARIABLE:
        _adopt_value(tree, found, value)
    if found.kind == SymbolKind.VARIABLE:
        if node.type == "pair" or (value and _IMPORTED.match(tree.text, value.start_byte)):
            return
        if node.type == "variable_declarator" and tree.field(node.parent or node, "kind") == "const":
            found.kind = SymbolKind.CONSTANT
    elif found.kind == SymbolKind.FUNCTION and (
        found.owner or (found.outer and found.outer.kind != SymbolKind.NAMESPACE)
    ):
        found.kind = SymbolKind.METHOD
    if accessor := children(node, "get", "set"):
        found.label = f"{accessor[0].type}ter"
    modifiers = [tree.text_of(each) for each in children(node, "accessibility_modifier")]
    found.private = "private" in modifiers or tree.text_of(found.name).startswith(("#", "_"))
    found.decorators = tuple(tree.text_of(each)[1:] for each in children(node, "decorator"))
    found.bases = tuple(_bases(tree, value if value and value.type == "class" else node))
    yield found


def _module_body(tree: Tree, node: Node, value: Node | None) -> Node | None:
    """What holds a file's own names: the object that it exports, or a function that is called on the spot."""
    if node.type == "assignment_expression" and value and value.type == "object":
        return value if tree.field(node, "left") == "module.exports" else None
    function = node.child_by_field_name("function")
    if function and function.type == "parenthesized_expression":
        function = function.named_child(0)
    return function.child_by_field_name("body") if function and function.type in _FUNCTIONS else None


def _name_assignment(tree: Tree, found: Definition, value: Node | None) -> None:
    """Name `exports.a = function ...` and `A.prototype.b = function ...`."""
    left = found.node.child_by_field_name("left")
    if not left or not value or value.type not in (*_FUNCTIONS, "class"):
        return
    owner = tree.field(left, "object")
    if tree.text_of(left) in _EXPORTS:
        found.name = value.child_by_field_name("name")
    elif _OWNER.fullmatch(owner):
        found.name = left.child_by_field_name("property")
        found.owner = "" if owner in _EXPORTS else owner.removesuffix(".prototype")


def _adopt_value(tree: Tree, found: Definition, value: Node) -> None:
    """A name for a function or class is that function or class, and an object may have methods."""
    if value.type in _FUNCTIONS:
        found.kind, found.label, found.body = SymbolKind.FUNCTION, "", value.child_by_field_name("body")
        parts = children(value, "type_parameters", "formal_parameters", "type_annotation")
        found.signature = "".join(map(tree.code, parts)) or f"({tree.field(value, 'parameter')})"
    elif value.type == "class":
        found.kind, found.label, found.body = SymbolKind.CLASS, "", value.child_by_field_name("body")
    elif value.type == "object" and found.node.type == "variable_declarator":
        found.members = value


def _bases(tree: Tree, node: Node) -> Iterator[str]:
    for heritage in children(node, "class_heritage", "extends_type_clause"):
        for clause in children(heritage, "extends_clause", "implements_clause") or [heritage]:
            for base in clause.named_children:
                if base.type != "type_arguments" and not base.is_extra:
                    yield tree.text_of(base)


def _imports(tree: Tree) -> Iterator[Import]:
    for node in children(tree.root, "import_statement", "export_statement"):
        holder = next(iter(children(node, "import_require_clause")), node)
        if source := holder.child_by_field_name("source"):
            clause = next(iter(children(node, "import_clause")), node)
            lists = children(clause, "named_imports", "export_clause")
            members = [tree.field(each, "name") for names in lists for each in names.named_children]
            yield from _import(
                tree, source, members, (ImportMark.TYPING_ONLY,) if children(node, "type") else ()
            )
    for _, token in tree.in_code(_CALL):
        call = token.parent.parent if token.parent and token.parent.type == "import" else token.parent
        arguments = call.child_by_field_name("arguments") if call else None
        if (
            call
            and arguments
            and (source := next((each for each in arguments.named_children if not each.is_extra), None))
        ):
            pattern = call.parent.child_by_field_name("name") if call.parent else None
            taken = children(pattern, "shorthand_property_identifier_pattern", "pair_pattern")
            members = [tree.field(each, "key") or tree.text_of(each) for each in taken]
            yield from _import(tree, source, members, (ImportMark.LAZY,) if token.type == "import" else ())


def _import(tree: Tree, source: Node, members: list[str], marks: tuple[ImportMark, ...]) -> Iterator[Import]:
    name = tree.text_of(source)[1:-1]
    if source.type == "string" and name and not source.has_error:
        yield Import(
            name, tree.line(source), tuple(filter(None, members)), marks, source.start_byte + 1, len(name)
        )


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
        "call_expression": SymbolKind.NAMESPACE,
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
    imports=_imports,
    env=re.compile(r"""\b(?:process|import\.meta)\.env(?:\??\.(\w++)(?!\()|\[["'](\w+)["']\])"""),
    doc=re.compile(r"/[/*]"),
    reserved="catch class const else export for function if import let new return switch try var while",
)
