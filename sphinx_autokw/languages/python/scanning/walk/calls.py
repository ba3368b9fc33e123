"""The walk over calls."""

from __future__ import annotations

from typing import Any

from .....model.kinds import Role
from ... import expressions as step
from .. import implicit
from ..literals import dotted_name, last_name, names_a_class
from ..parsing import cst
from ..records import Access
from ..scopes import Chain, Scope, ScopeKind, extend, string_of
from .annotations import walk_annotation
from .walker import Walker, visits

#: The calls that matter to `options` even with no arguments.
_MAKE_PARSERS = ("Parser", "parser", "parsers", "_group")


@visits("Call")
def visit_call(walker: Walker, node: cst.Call) -> Chain | None:
    target = walker.walk(node.func)
    walker.assign_role(target, Role.CALL)
    return walk_arguments(walker, node, target)


def note_call(walker: Walker, target: Chain | None, name: str) -> None:
    """Note the call of a value that has just been walked, and whose last name is `name`."""
    if not target:
        return
    offset = walker.cursor.at - max(len(name), 1)
    walker.found.calls.append((target, offset))
    walker.mention((target[0], f"{target[1]} {step.RUN}"), offset, 0, Role.CALL)
    if names_a_class(name):
        walker.mention((target[0], f"{target[1]} {step.NEW}"), offset, 0, Role.CALL)


def walk_arguments(walker: Walker, node: cst.Call, target: Chain | None) -> Chain | None:
    """Walk the arguments of a call whose target has been walked."""
    action = last_name(node.func)
    offset = walker.cursor.at - 1
    note_call(walker, target, action)
    if action == "cast" and len(node.args) == 2 and not node.args[0].keyword and _is_typing(walker, node):
        declared = walk_annotation(walker, node.args[0].value)
        _arguments(walker, node.args[1:])
        return declared
    narrowings, walker.narrowings = walker.narrowings, []
    arguments = _arguments(walker, node.args, target if names_a_class(action) else None)
    walker.narrowings = narrowings
    if arguments or action.endswith(_MAKE_PARSERS):
        owner = last_name(node.func.value) if isinstance(node.func, cst.Attribute) else ""
        if action == "getattr" and arguments:
            owner, arguments = last_name(node.args[0].value), arguments[1:]
        walker.found.accesses.append(Access(target, owner, action, arguments, walker.owner, node, offset))
    if isinstance(node.func, cst.Name):
        if action in implicit.BUILTINS and arguments and action not in walker.module.bindings:
            walker.imply(arguments[0][1], implicit.BUILTINS[action])
        if action == "super" and arguments:
            return extend(arguments[0][1], step.SUPER)
        if action == "super":
            return extend(_enclosing_class(walker), step.SUPER)
        if action == "isinstance" and len(arguments) == 2 and isinstance(node.args[0].value, cst.Name):
            narrowings.append((node.args[0].value.value, extend(arguments[1][1], step.INSTANCE)))
    return extend(target, step.CALL)


def _is_typing(walker: Walker, node: cst.Call) -> bool:
    bindings = walker.module.bindings.get(dotted_name(node.func).partition(".")[0])
    return bool(bindings and bindings[0].value and str(bindings[0].value[0]).startswith("<typing"))


def _arguments(
    walker: Walker, arguments: Any, made: Chain | None = None
) -> list[tuple[str, Chain | None, int]]:
    found = []
    for argument in arguments:
        keyword = ""
        if argument.keyword:
            keyword = argument.keyword.value
            walk_keyword(walker, made, keyword, Role.WRITE)
        value = argument.value
        # Options are often named in a list: `Option(["-e", "--env-file"])`.
        if type(value) is cst.List:
            for item in value.elements:
                chain = walker.walk(item.value)
                found.append((keyword, chain if string_of(chain) else None, walker.cursor.at - 1))
        else:
            found.append((keyword, walker.walk(value), walker.cursor.at - 1))
    return found


def walk_keyword(walker: Walker, cls: Chain | None, keyword: str, role: Role) -> None:
    """Pass a keyword that may name a field of a class."""
    offset = walker.cursor.word(keyword)
    if cls:
        walker.mention((cls[0], f"{cls[1]} {step.FIELD}{keyword}"), offset, len(keyword), role)


def _enclosing_class(walker: Walker) -> Chain | None:
    scope: Scope | None = walker.scope
    while scope and scope.kind is not ScopeKind.CLASS:
        scope = scope.parent
    if scope is None:
        return None
    return step.SYMBOL + scope.name, ""
