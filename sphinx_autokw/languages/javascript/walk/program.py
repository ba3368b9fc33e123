"""Reads the whole file, and its enums and namespaces."""

from __future__ import annotations

import re

from msgspec.structs import replace
from tree_sitter import Node

from ....model.kinds import CODE_KINDS
from ...syntax import expressions
from ...syntax.surface import Binding
from ...syntax.tree import children
from ...syntax.walk import Handlers
from ..aliases import ALIASES, CONFIGURATION
from ..library import DEFAULT, EXPORTS, IS_MODULE, REQUIRE, UNLISTED, ScriptRule, declared_module_of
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
    _mark_unexported(walk)
    if CONFIGURATION.fullmatch(walk.tree.file_name):
        walk.details[ALIASES] = tuple(aliases_in(walk))


def _mark_unexported(walk: ScriptWalk) -> None:
    """Only where some definition is seen to be exported. Otherwise the exports are made in some other way."""
    waiting = [each.expression for each in walk.bindings if each.scope == EXPORTS]
    for expression in waiting:
        waiting += expression.operands
    exported = {each.name for each in waiting}
    outer = {each.name: each.kind for each in walk.symbols if not each.parent and not each.local}
    if any(name in exported and (name != DEFAULT or kind in CODE_KINDS) for name, kind in outer.items()):
        walk.symbols[:] = (
            replace(each, unexported=True) if each.name in outer and each.name not in exported else each
            for each in walk.symbols
        )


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
