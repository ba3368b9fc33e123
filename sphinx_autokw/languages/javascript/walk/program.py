"""Reads the whole file, and its enums and namespaces."""

from __future__ import annotations

import re

from tree_sitter import Node

from ...syntax import expressions
from ...syntax.surface import Binding
from ...syntax.tree import children
from ...syntax.walk import Handlers
from ..aliases import ALIASES, CONFIGURATION
from ..library import EXPORTS, IS_MODULE, REQUIRE, UNLISTED, ScriptRule, declared_module_of
from .aliases import aliases_in
from .classes import declare_assigned_fields
from .imports import mark_erased_imports
from .jsdoc import documented_imports
from .state import ScriptWalk
from .types import TYPE_AND_VALUE

_WRAPPER = re.compile(r"\(|[!+]\s*function")

handles = Handlers[ScriptWalk]()


@handles("program")
def _on_program(walk: ScriptWalk, node: Node) -> None:
    walk.visit_children(node)
    finish_program(walk, node)


def finish_program(walk: ScriptWalk, node: Node) -> None:
    """Record what is only known once the whole file has been visited."""
    mark_erased_imports(walk)
    if walk.is_plain_javascript:
        walk.bindings.extend(documented_imports(walk.tree, node))
    if _is_module(walk, node):
        walk.details[IS_MODULE] = ()
    declare_assigned_fields(walk)
    if CONFIGURATION.fullmatch(walk.tree.file_name):
        walk.details[ALIASES] = tuple(aliases_in(walk))


def _is_module(walk: ScriptWalk, program: Node) -> bool:
    if children(program, "import_statement", "export_statement"):
        return True
    if any(map(declared_module_of, walk.defined_names)):
        # The imports inside `declare module "x"` are not the file's own.
        return False
    if any(each.scope == EXPORTS for each in walk.bindings):
        return True
    if any(each.form == REQUIRE for each in walk.imports):
        return True
    statements = children(program, "expression_statement")
    return any(_WRAPPER.match(walk.tree.text, each.start_byte) for each in statements)


@handles("enum_declaration")
def _on_enum_declaration(walk: ScriptWalk, node: Node) -> None:
    name = node.child_by_field_name("name")
    walk.declare(name, space=TYPE_AND_VALUE)
    with walk.inside(name, is_scope=True):
        walk.visit_field(node, "body")


@handles("internal_module", "module")
def _on_internal_module(walk: ScriptWalk, node: Node) -> None:
    name = node.child_by_field_name("name")
    walk.declare(name, space=TYPE_AND_VALUE)
    with walk.inside(name, is_scope=True) as symbol:
        word = walk.tree.text_of(name)
        qualified = f"{walk.scope}.{word}".lstrip(".")
        if symbol is None and qualified in walk.defined_names:
            namespace = expressions.special(ScriptRule.NAMESPACE, expressions.built_in(qualified))
            walk.bindings.append(Binding(walk.scope, word, namespace))
            walk.scope = qualified
        elif symbol is None:
            walk.scope = UNLISTED
        walk.visit_field(node, "body")
