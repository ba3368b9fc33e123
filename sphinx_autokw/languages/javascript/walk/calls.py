"""Reads calls, `new` and decorators."""

from __future__ import annotations

from tree_sitter import Node

from ....model.kinds import ImportMark, Role
from ...syntax.expressions import UNKNOWN, Expression, Space, brief, built_in, call, instance, member, special
from ...syntax.surface import Binding
from ...syntax.tree import parts
from ...syntax.walk import Handlers
from ..library import CONSTRUCTOR, GLOBAL_COMPONENT, ScriptRule, pascal_case
from ..patterns import FUNCTION_VALUES, arguments_of, called_word, string_of
from .imports import add_import, visit_import_call
from .loaders import LOADER_CALLS, worker_source
from .requests import may_request, note_request
from .routers import MOUNTING_CALLS, note_mount, note_prefix, note_setup
from .routes import ROUTING_CALLS, note_route
from .state import ScriptWalk
from .stores import STORE_CALLS, note_store_call
from .suites import visit_test_block
from .types import type_arguments

#: The expressions whose parts get their types from where they stand.
_TAKE_TYPES = (*FUNCTION_VALUES, "object", "array")
_MAX_ARGUMENTS = 8

handles = Handlers[ScriptWalk]()


@handles("call_expression")
def _on_call_expression(walk: ScriptWalk, node: Node) -> Expression:
    function = node.child_by_field_name("function")
    if function is None or visit_test_block(walk, node):
        return UNKNOWN
    written = walk.tree.text_of(function)
    if written in LOADER_CALLS:
        LOADER_CALLS[written](walk, node)
    if written in ("import", "require"):
        return visit_import_call(walk, node, is_require=written == "require")
    if function.type == "super":
        return _visit_construction(walk, node, walk.visit(function), function)
    callee = walk.visit(function)
    walk.recast(function, Role.CALL)
    explicit = type_arguments(walk, node)
    if explicit:
        callee = instance(callee, *explicit)
    word = called_word(walk.tree, node)
    # `f.call(this, a)` calls `f`.
    if word in ("call", "apply") and walk.tree.field(function, "object") in walk.function_names:
        walk.recast(function.child_by_field_name("object"), Role.CALL)
    is_route, handler = note_route(walk, node, word) if word in ROUTING_CALLS else (False, None)
    if handler:
        with walk.owned_by(handler):
            return call(callee, *_visit_arguments(walk, node, callee))
    arguments = _visit_arguments(walk, node, callee)
    if not is_route:
        _note_wiring(walk, node, word)
    if word in STORE_CALLS:
        note_store_call(walk, word, arguments_of(node), arguments)
    elif word == "component" and len(arguments) == 2 and (tag := string_of(walk.tree, arguments_of(node)[0])):
        walk.bindings.append(Binding(GLOBAL_COMPONENT, pascal_case(tag), brief(arguments[1])))
    elif word == "storeToRefs" and arguments:
        return arguments[0]
    return call(callee, *arguments)


def _note_wiring(walk: ScriptWalk, node: Node, word: str) -> None:
    if word in MOUNTING_CALLS:
        note_mount(walk, node, word)
    elif word == "prefix":
        note_prefix(walk, node)
    elif may_request(word):
        note_request(walk, node, word)
    if walk.routers and word not in MOUNTING_CALLS:
        note_setup(walk, node)


def _visit_arguments(walk: ScriptWalk, node: Node, callee: Expression) -> list[Expression]:
    written = arguments_of(node)
    arguments = [UNKNOWN] * len(written)
    for position, each in enumerate(written):
        wanted = UNKNOWN
        if each.type in _TAKE_TYPES and callee is not UNKNOWN and len(written) <= _MAX_ARGUMENTS:
            wanted = special(ScriptRule.WANTED, callee, built_in(str(position)), *map(brief, arguments))
        arguments[position] = walk.visit_wanted(each, wanted)
    return arguments


@handles("new_expression")
def _on_new_expression(walk: ScriptWalk, node: Node) -> Expression:
    written = node.child_by_field_name("constructor")
    made = instance(walk.visit(written), *type_arguments(walk, node))
    walk.recast(written, Role.CONSTRUCT)
    if (word := walk.tree.text_of(written)) in ("EventSource", "URL"):
        note_request(walk, node, word)
    add_import(walk, worker_source(walk, node), (), (ImportMark.LAZY,))
    return _visit_construction(walk, node, made, written or node)


def _visit_construction(walk: ScriptWalk, node: Node, made: Expression, at: Node) -> Expression:
    constructor = member(made, CONSTRUCTOR, Space.FUNCTION)
    walk.imply(at, constructor)
    _visit_arguments(walk, node, constructor)
    return made


@handles("decorator")
def _on_decorator(walk: ScriptWalk, node: Node) -> None:
    for each in parts(node):
        walk.visit(each)
        walk.recast(each.child_by_field_name("function") or each, Role.DECORATE)
