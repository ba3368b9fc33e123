"""The types that JSDoc comments give, which is all that plain JavaScript declares."""

from __future__ import annotations

import re
from collections.abc import Iterator

from tree_sitter import Node

from ...syntax.expressions import UNKNOWN, Expression, Space, built_in, imported, instance, member, special
from ...syntax.surface import Binding
from ...syntax.tree import Tree, children
from ..library import ScriptRule
from .state import ScriptWalk

#: The keys of what `@type` and `@returns` give. No parameter can have these names.
TYPE = "@type"
RESULT = "@return"
_TAG = re.compile(
    r"(@param|@return|@type)s?\s+\{[?!]?([\w$.<>\[\]()\x22\x27/@-]{1,120})(?:\s*\|\s*(?:null|undefined))*=?\}\s*\[?([\w$.]*)"
)
_IMPORT = re.compile(r"""import\(["']([^"']+)["']\)(?:\.([\w$]+))?""")
_TYPEDEF = re.compile(rf"@typedef\s+\{{{_IMPORT.pattern}\}}\s*([\w$]+)")
_IMPORT_TAG = re.compile(r"""@import\s+\{([^{}]*)\}\s*from\s*["']([^"']+)["']""")
_GENERIC = re.compile(r"(\w+)\.?<(.+)>")
_WRAPPERS = (
    "export_statement",
    "expression_statement",
    "assignment_expression",
    "variable_declarator",
    "lexical_declaration",
    "pair",
)


def documented_types(walk: ScriptWalk, definition: Node) -> dict[str, Expression]:
    """By parameter, `TYPE` and `RESULT`: what the comment above a definition says."""
    if not walk.is_plain_javascript:
        return {}
    node = definition
    while node.parent and node.parent.type in _WRAPPERS:
        node = node.parent
    comment = node.prev_sibling
    if comment is None or comment.type != "comment":
        return {}
    return {
        name if tag == "@param" else tag: _type(walk, written)
        for tag, written, name in _TAG.findall(walk.tree.text_of(comment))
    }


def documented_imports(tree: Tree, program: Node) -> Iterator[Binding]:
    """The types that `@typedef {import(...)}` and `@import` bring into a file."""
    for comment in map(tree.text_of, children(program, "comment")):
        for specifier, name, alias in _TYPEDEF.findall(comment):
            yield Binding("", alias, _imported_type(specifier, name))
        for names, specifier in _IMPORT_TAG.findall(comment):
            for name, alias in re.findall(r"([\w$]+)(?:\s+as\s+([\w$]+))?", names):
                yield Binding("", alias or name, _imported_type(specifier, name))


def _imported_type(specifier: str, name: str | None) -> Expression:
    module = imported(f" {specifier}")
    if name:
        return member(module, name, Space.TYPE)
    return special(ScriptRule.REQUIRE, module)


def _type(walk: ScriptWalk, written: str) -> Expression:
    if written.endswith("[]"):
        return built_in("Array", _type(walk, written[:-2]))
    generic = _GENERIC.fullmatch(written)
    if generic:
        return instance(walk.lookup(generic[1], Space.TYPE)[0], _type(walk, generic[2]))
    elsewhere = _IMPORT.fullmatch(written)
    if elsewhere:
        return instance(_imported_type(elsewhere[1], elsewhere[2]))
    root, *members = written.split(".")
    if not root.isidentifier():
        return UNKNOWN
    found, _ = walk.lookup(root, Space.TYPE)
    for name in members:
        found = member(found, name, Space.TYPE)
    return instance(found)
