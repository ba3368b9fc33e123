"""Recognises the stores of Pinia, Vuex, Redux Toolkit and Zustand, whose actions are listed as methods."""

from __future__ import annotations

import re
from dataclasses import dataclass
from enum import Enum, auto

from tree_sitter import Node

from ..syntax.tree import Tree, first_part
from .patterns import FUNCTION_VALUES, arguments_of, called_word, entries_of, returned_by, unwrapped

#: The options of a store or a component whose functions are its members, and those of them that are getters.
MEMBER_GROUPS = ("actions", "getters", "reducers", "methods", "computed")
GETTER_GROUPS = ("getters", "computed")
#: The tables of a Vuex module. Each has names of its own.
VUEX_TABLES = ("actions", "mutations", "getters")
_ZUSTAND = re.compile(r"""["']zustand(?:/\w+)?["']""")
_ZUSTAND_MAKERS = ("create", "createStore", "createWithEqualityFn")


class StoreKind(Enum):
    """The library that makes a store."""

    PINIA = auto()
    SLICE = auto()
    ZUSTAND = auto()


@dataclass(frozen=True)
class Store:
    """A call that makes a store."""

    kind: StoreKind
    #: The object or block that holds its members. A store that declares its type has that type's members.
    members: Node | None
    #: The members stand in `MEMBER_GROUPS`.
    is_grouped: bool = False
    #: The function that makes the members, if there is one.
    setup: Node | None = None
    type: Node | None = None


def store_in(tree: Tree, value: Node | None) -> Store | None:
    """The store that a variable's value makes, if it makes one."""
    if value is None or value.type != "call_expression" or not arguments_of(value):
        return None
    # Zustand's maker is called twice where it is given a type: `create<State>()(...)`.
    callee = value.child_by_field_name("function")
    maker = callee if callee and callee.type == "call_expression" else value
    word, arguments = called_word(tree, maker), arguments_of(value)
    if word == "defineStore":
        given = arguments[min(1, len(arguments) - 1)]
        if given.type == "object":
            return Store(StoreKind.PINIA, given, is_grouped=True)
        body = given.child_by_field_name("body")
        return Store(StoreKind.PINIA, body, setup=given) if body and body.type == "statement_block" else None
    if word == "createSlice" and arguments[0].type == "object":
        return Store(StoreKind.SLICE, arguments[0], is_grouped=True)
    if word in _ZUSTAND_MAKERS and tree.field(maker, "function") == word and _ZUSTAND.search(tree.text):
        return _zustand_store(arguments[0], first_part(maker.child_by_field_name("type_arguments")))
    return None


def _zustand_store(setup: Node, state: Node | None) -> Store | None:
    # Middleware such as `persist(setup, options)` stands around the function.
    while setup.type == "call_expression" and arguments_of(setup):
        setup = arguments_of(setup)[0]
    if state:
        return Store(StoreKind.ZUSTAND, None, setup=setup, type=state)
    members = returned_by(setup) if setup.type in FUNCTION_VALUES else None
    return Store(StoreKind.ZUSTAND, members, setup=setup) if members and members.type == "object" else None


def vuex_options(tree: Tree, value: Node | None) -> Node | None:
    """The object in `new Vuex.Store({...})` or `createStore({...})`."""
    options = unwrapped(next(iter(arguments_of(value)), None))
    if value and called_word(tree, value) in ("Store", "createStore") and is_vuex_module(tree, options):
        return options
    return None


def is_vuex_module(tree: Tree, literal: Node | None) -> bool:
    """Whether an object has the keys of a Vuex module."""
    return any(key in ("mutations", "namespaced") for key, _ in entries_of(tree, literal))
