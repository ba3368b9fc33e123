"""Reads `use`, `mod` and `extern crate`."""

from __future__ import annotations

import re
from collections.abc import Iterator

from tree_sitter import Node

from ....model.facts import Import
from ....model.kinds import ImportMark, Role
from ...syntax.expressions import UNKNOWN, Expression, Space, imported, member, special
from ...syntax.surface import GLOB, Binding
from ...syntax.tree import children, parts
from ...syntax.walk import Handlers
from ..attributes import attributes_of, conditions_in, inner_attributes, is_usual
from ..library import EXTERN_CRATE, RustRule, Start
from ..records import ModuleDeclaration
from .state import RustWalk
from .types import MAX_SEGMENTS, path_start, path_step, this_module

_PATH_ATTRIBUTE = re.compile(r'(?:cfg_attr\((.*),\s*)?path\s*=\s*"([^"]+)"', re.DOTALL)
#: The words of a path, with None before a leading `::`, and the name that it is given.
_UsePath = tuple[list[Node | None], str]

handles = Handlers[RustWalk]()


def _introduce(walk: RustWalk, item: Node, word: str, meaning: Expression) -> None:
    if walk.in_function:
        walk.bind(word, meaning, Space.ANY)
        return
    bindings = walk.bindings if is_usual(walk.own_conditions) else walk.late_bindings
    key = word if word == GLOB else walk.key_for(word)
    bindings.append(Binding(walk.scope, key, meaning, bool(children(item, "visibility_modifier"))))


@handles("use_declaration")
def _on_use_declaration(walk: RustWalk, node: Node) -> None:
    visit_use(walk, node)


def visit_use(walk: RustWalk, node: Node) -> list[Expression]:
    """Record a `use`, and give what it brings in by name."""
    argument = node.child_by_field_name("argument")
    if argument is None or node.has_error:
        return []
    brought = []
    #: By module: the line that first names it, and what is taken from it.
    modules: dict[str, tuple[int, list[str]]] = {}
    for segments, alias in _use_paths(walk, argument):
        words = [walk.tree.text_of(each) for each in segments]
        if walk.local(words[0], Space.TYPE) is None:
            module, _, taken = "::".join(words).rpartition("::")
            line = walk.tree.line(segments[max(len(segments) - 2, 0)] or node)
            members = modules.setdefault(module or taken, (line, []))[1]
            if module:
                members.append(taken)
        if words[-1] == GLOB:
            _introduce(walk, node, GLOB, special(RustRule.GLOB, _used(walk, segments[:-1], Space.TYPE)))
        elif words[-1] == "self" and len(words) > 1:
            _introduce(walk, node, alias or words[-2], _used(walk, segments[:-1], Space.TYPE))
        else:
            brought.append(_used(walk, segments, Space.ANY))
            _introduce(walk, node, alias or words[-1], brought[-1])
    for module, (line, members) in modules.items():
        walk.imports.append(Import(module, line, tuple(members), form=walk.scope))
    return brought


def _use_paths(walk: RustWalk, argument: Node) -> Iterator[_UsePath]:
    pending: list[tuple[list[Node | None], Node]] = [([], argument)]
    while pending:
        prefix, node = pending.pop()
        if len(prefix) > MAX_SEGMENTS:
            continue
        if node.type == "use_list":
            pending += [(prefix, each) for each in reversed(parts(node))]
        elif node.type == "scoped_use_list":
            pending.append((prefix + _segments(node.child_by_field_name("path")), node.children[-1]))
        elif node.type == "use_wildcard":
            holder = [each for path in parts(node) for each in _segments(path)]
            yield [*prefix, *holder, node.children[-1]], ""
        elif node.type == "use_as_clause":
            yield prefix + _segments(node.child_by_field_name("path")), walk.tree.field(node, "alias")
        else:
            yield prefix + _segments(node), ""


def _used(walk: RustWalk, segments: list[Node | None], last_space: Space) -> Expression:
    found = UNKNOWN
    for position, segment in enumerate(segments):
        space = last_space if position == len(segments) - 1 else Space.TYPE
        if position:
            found = path_step(walk, found, segment, space, Role.IMPORT)
        elif segment and segment.type == "identifier" and not _may_be_local(walk, segment, space):
            found = walk.use_member(imported(f"{Start.USE} {walk.scope}"), segment, space, Role.IMPORT)
        else:
            found = path_start(walk, segment, space, Role.IMPORT)
    return found


def _may_be_local(walk: RustWalk, word: Node, space: Space) -> bool:
    text = walk.tree.text_of(word)
    return walk.in_function and (text[:1].isupper() or walk.local(text, space) is not None)


@handles("extern_crate_declaration")
def _on_extern_crate_declaration(walk: RustWalk, node: Node) -> None:
    name = node.child_by_field_name("name")
    if name is None or node.has_error:
        return
    word, crate = walk.tree.text_of(name), imported(Start.CRATE)
    if word != "self":
        crate = walk.use_member(imported(Start.CRATES), name, Space.TYPE, Role.IMPORT)
        walk.imports.append(Import(word, walk.tree.line(name), form=EXTERN_CRATE))
    _introduce(walk, node, walk.tree.field(node, "alias") or word, crate)
    _note_macro_use(walk, node, walk.tree.field(node, "alias") or word)


def _note_macro_use(walk: RustWalk, node: Node, word: str) -> None:
    if any(each.startswith("macro_use") for each in attributes_of(walk.tree, node)):
        walk.macro_sources.append(walk.qualified(word))


@handles("mod_item")
def _on_mod_item(walk: RustWalk, node: Node) -> None:
    name, body = node.child_by_field_name("name"), node.child_by_field_name("body")
    word = walk.tree.text_of(name)
    paths = list(filter(None, map(_PATH_ATTRIBUTE.match, attributes_of(walk.tree, node))))
    _note_macro_use(walk, node, word)
    if body:
        before = walk.folders, walk.conditions, walk.outer_conditions
        walk.folders += (paths[0][2] if paths else word.removeprefix("r#"),)
        walk.conditions += conditions_in(inner_attributes(walk.tree, body))
        walk.outer_conditions = len(walk.conditions)
        around = this_module(walk)
        with walk.inside(name, is_scope=True) as symbol:
            if symbol is None:
                walk.bind("super", around, Space.TYPE)
            walk.visit(body)
        walk.folders, walk.conditions, walk.outer_conditions = before
    elif name and not node.has_error:
        _declare_module(walk, node, name, {each[2]: each[1] for each in paths} or {"": None})


def _declare_module(walk: RustWalk, node: Node, name: Node, choices: dict[str, str | None]) -> None:
    """`choices` has each path that is given, with the condition of its `cfg_attr`."""
    word = walk.tree.text_of(name)
    _introduce(walk, node, word, member(imported(Start.MODULES), walk.qualified(word), Space.TYPE))
    for path, condition in choices.items():
        conditions = (f"cfg({condition})",) if condition else ()
        place = name.start_byte, len(word), str(len(walk.modules))
        walk.imports.append(Import(path or word, walk.tree.line(name), (), (ImportMark.DECLARATION,), *place))
        walk.modules.append(
            ModuleDeclaration(walk.scope, walk.folders, word, path, walk.conditions + conditions)
        )


def _segments(path: Node | None) -> list[Node | None]:
    found: list[Node | None] = []
    while path and path.type == "scoped_identifier":
        found.append(path.child_by_field_name("name"))
        path = path.child_by_field_name("path")
    return [path, *reversed(found)]
