"""Reads stores, and the calls that name their actions with strings."""

from __future__ import annotations

from tree_sitter import Node

from ....model.facts import Symbol
from ....model.kinds import Role
from ...syntax.expressions import FUNCTION, UNKNOWN, Expression, Space, built_in, call, member, special
from ...syntax.surface import Binding
from ...syntax.tree import children, first_part, parts
from ..library import ATTACHED, PROTOTYPE, ZUSTAND_HOOK, ScriptRule
from ..patterns import entries_of, returned_by, string_of
from ..stores import Store, StoreKind
from .state import ScriptWalk
from .types import object_of

#: By function: the table of a Vuex module in which it seeks a name.
_VUEX_CALLS = {"dispatch": "actions", "commit": "mutations"}
_MAPPERS = {"mapActions": "actions", "mapMutations": "mutations", "mapGetters": "getters", "mapState": ""}
STORE_CALLS = frozenset((*_VUEX_CALLS, *_MAPPERS))


def visit_store(walk: ScriptWalk, store: Store, name: Node, symbol: Symbol, value: Node) -> None:
    """Visit the call that makes a store, and declare what using the store gives."""
    members = special(ScriptRule.NAMESPACE, built_in(symbol.name))
    is_block = store.kind is StoreKind.PINIA and store.setup is not None
    with walk.inside(name, is_scope=is_block):
        if store.type:
            members = walk.visit(store.type)
        if store.members:
            walk.receivers[store.members.id] = members
        if store.kind is StoreKind.ZUSTAND:
            walk.expect(store.setup, built_in(FUNCTION, UNKNOWN, UNKNOWN, built_in(FUNCTION, members)))
        walk.visit(value)
    if is_block and store.setup:
        # Returning an action only exports it.
        for _, returned in entries_of(walk.tree, returned_by(store.setup)):
            if returned.type.endswith("identifier"):
                walk.recast(returned, Role.IMPORT)
    types = {
        StoreKind.PINIA: built_in(FUNCTION, members),
        StoreKind.SLICE: object_of({"actions": members}),
        StoreKind.ZUSTAND: built_in(ZUSTAND_HOOK, members),
    }
    walk.declare(name, type=types[store.kind])


def note_store_call(walk: ScriptWalk, word: str, written: list[Node], values: list[Expression]) -> None:
    """Record the names in `dispatch("cart/add")`, `mapActions(useCart, ["add"])` and their relatives."""
    if not written:
        return
    if word in _VUEX_CALLS:
        _refer(walk, written[0], _vuex_member(_VUEX_CALLS[word], string_of(walk.tree, written[0])), Role.CALL)
        return
    listed = [(string_of(walk.tree, each), each) for each in children(written[-1], "string")]
    for alias, each in (*listed, *entries_of(walk.tree, written[-1])):
        name, module = string_of(walk.tree, each), string_of(walk.tree, written[0])
        if not name or not alias:
            continue
        if len(written) > 1 and module is None:
            meaning = member(call(values[0]), name, Space.TERM)
        else:
            meaning = _vuex_member(_MAPPERS[word], f"{module.rstrip('/')}/{name}" if module else name)
        _refer(walk, each, meaning, Role.READ)
        if walk.component:
            walk.bindings.append(Binding(ATTACHED + walk.component.name + PROTOTYPE, alias, meaning))


def _vuex_member(table: str, name: str | None) -> Expression:
    return special(ScriptRule.VUEX, built_in(table), built_in(name)) if table and name else UNKNOWN


def _refer(walk: ScriptWalk, string: Node, meaning: Expression, role: Role) -> None:
    if len(parts(string)) == 1:
        walk.refer(first_part(string) or string, meaning, role)
