"""Reads the aliases that a bundler's or a test runner's configuration sets, without running it."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator

from tree_sitter import Node

from ...syntax.tree import parts
from ..aliases import patterns_for
from ..patterns import (
    FUNCTION_VALUES,
    arguments_of,
    called_word,
    entries_of,
    parameters_of,
    returned_by,
    string_of,
)
from .constants import (
    Arguments,
    declaration_of,
    option_of,
    pieces_of,
    value_of,
)
from .state import ScriptWalk

_TABLES = ("alias", "resolveAlias", "moduleNameMapper")
#: A path that starts with `.` is from the configuration's folder, and one with `/` from its package.
_PLACES = {"__dirname": ".", "import.meta.dirname": ".", "process.cwd()": "/"}
_OWN_FILE = ("__filename", "import.meta.url", "import.meta.filename")
_CONVERSIONS = ("fileURLToPath", "normalizePath", "normalize", "slash")
_MAX_DEPTH = 8


def aliases_in(walk: ScriptWalk) -> Iterator[str]:
    """Each pattern of imports and then its path, both as in the `paths` of `tsconfig.json`."""
    pending = [walk.tree.root]
    while pending:
        node = pending.pop()
        pending += reversed(node.named_children)
        for key, value in _settings(walk, node):
            path = _path(walk, value, {}, _MAX_DEPTH)
            for pair in patterns_for(key, path) if key and path else ():
                yield from pair


def _settings(walk: ScriptWalk, node: Node) -> Iterator[tuple[str | None, Node | None]]:
    """The aliases that one node sets: each as its key is written, and its value."""
    tree = walk.tree
    if node.type == "object":
        for key, value in entries_of(tree, node):
            if key in _TABLES:
                yield from _table(walk, value)
            elif key == "srcDir":
                yield key, value
    elif node.type == "assignment_expression":
        left, right = node.children[0], node.children[-1]
        if tree.field(left, "property") in _TABLES:
            yield from _table(walk, right)
        elif tree.field(left, "object").endswith(".alias"):
            yield tree.field(left, "property") or string_of(tree, left.child_by_field_name("index")), right
    elif node.type == "call_expression" and (arguments := arguments_of(node)):
        word = called_word(tree, node)
        if word in ("alias", "addWebpackAlias"):
            yield from _table(walk, option_of(walk, arguments[0], "entries") or arguments[0])
        elif word == "set" and ".alias" in tree.field(node, "function"):
            yield string_of(tree, arguments[0]), arguments[-1]


def _table(walk: ScriptWalk, written: Node) -> Iterator[tuple[str | None, Node | None]]:
    table = value_of(walk, written)
    yield from entries_of(walk.tree, table)
    for each in parts(table) if table and table.type == "array" else ():
        find = option_of(walk, each, "find")
        key = find and (walk.tree.field(find, "pattern") or string_of(walk.tree, find))
        yield key, option_of(walk, each, "replacement")


def _path(walk: ScriptWalk, written: Node | None, given: Arguments, depth: int) -> str | None:
    """The value of an expression that builds a path. Nothing if a part of it is only known when it runs."""
    text, node = walk.tree.text_of(written), value_of(walk, written, given)
    for each in (text, walk.tree.text_of(node)):
        if each in _PLACES or each in _OWN_FILE:
            return _PLACES.get(each, "./file")
    if node is None or not depth:
        return None
    if node.type == "member_expression" and walk.tree.field(node, "property") in ("pathname", "href"):
        return _path(walk, node.child_by_field_name("object"), given, depth - 1)
    if node.type in ("call_expression", "new_expression"):
        return _result(walk, node, given, depth - 1)
    pieces = pieces_of(walk.tree, node)
    if pieces == [node]:
        return None
    values = [each if isinstance(each, str) else _path(walk, each, given, depth - 1) for each in pieces]
    return None if None in values else "".join(filter(None, values))


def _result(walk: ScriptWalk, call: Node, given: Arguments, depth: int) -> str | None:
    arguments, helper = arguments_of(call), _own_function(walk, call.child_by_field_name("function"))
    if helper:
        passed = {name.start_byte: each for name, each in zip(parameters_of(helper), arguments, strict=False)}
        return _path(walk, returned_by(helper), {**given, **passed}, depth)
    values = list(filter(None, (_path(walk, each, given, depth) for each in arguments)))
    word = called_word(walk.tree, call)
    if not values or len(values) < len(arguments):
        return None
    if word == "resolve" and walk.tree.field(call, "function") != "require.resolve":
        return "/".join(values if walk.tree.text_of(arguments[0])[0] not in "'\"" else ["", *values])
    if word in ("join", "resolve", *_CONVERSIONS):
        return "/".join(values)
    if word == "dirname":
        return posixpath.dirname(values[0])
    if word == "URL" and len(values) == 2:
        return f"{posixpath.dirname(values[1])}/{values[0]}"
    return None


def _own_function(walk: ScriptWalk, callee: Node | None) -> Node | None:
    """The function of this file that a name stands for, such as a helper that joins a path to `__dirname`."""
    declared = callee and callee.type == "identifier" and declaration_of(walk, callee)
    if declared and declared.parent and declared.parent.type == "function_declaration":
        return declared.parent
    function = value_of(walk, callee)
    return function if function and function.type in FUNCTION_VALUES else None
