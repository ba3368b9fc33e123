"""The part of Rust's walk that reads `use`, `mod` and `extern crate`."""

from __future__ import annotations

import re
from abc import ABC
from collections.abc import Iterator, Sequence

from tree_sitter import Node

from ...model.facts import Import, Symbol
from ...model.kinds import ImportMark, Role
from ..syntax.expressions import UNKNOWN, Expression, Space, imported, member, special
from ..syntax.surface import GLOB, Binding
from ..syntax.tree import Tree, children, parts
from .attributes import attributes_of, conditions_in, inner_attributes, is_rare, is_usual
from .library import EXTERN_CRATE, RARE, RustRule, Start
from .records import ModuleDeclaration
from .walk_macros import RustMacroWalk

_PATH_ATTRIBUTE = re.compile(r'(?:cfg_attr\((.*),\s*)?path\s*=\s*"([^"]+)"', re.DOTALL)
_MAX_SEGMENTS = 40

#: The words of a path, with None before a leading `::`, and the name that it is given.
_UsePath = tuple[list[Node | None], str]


class RustImportWalk(RustMacroWalk, ABC):
    def __init__(self, tree: Tree, symbols: Sequence[Symbol]) -> None:
        super().__init__(tree, symbols)
        self.modules: list[ModuleDeclaration] = []
        self.macro_sources: list[str] = []
        #: Those that the usual build lacks. They are tried last.
        self.late_bindings: list[Binding] = []
        #: Each `cfg(...)` on the current item and around it.
        self.conditions: tuple[str, ...] = ()
        #: How many of those stand around the current module.
        self._outer_conditions = 0
        #: Each a scope, a name, and the rare conditions under which that is imported or defined.
        self._rare_names: set[tuple[str, str, tuple[str, ...]]] = set()
        #: What is imported here is a local.
        self.in_function = False
        self._folders: tuple[str, ...] = ()

    def qualified(self, word: str) -> str:
        if self.scope:
            return f"{self.scope}::{word}"
        return word

    def _introduce(self, item: Node, word: str, meaning: Expression) -> None:
        if self.in_function:
            self.bind(word, meaning, Space.ANY)
            return
        bindings = self.bindings if is_usual(self._own_conditions) else self.late_bindings
        key = word if word == GLOB else self.key_for(word)
        bindings.append(Binding(self.scope, key, meaning, bool(children(item, "visibility_modifier"))))

    @property
    def _own_conditions(self) -> tuple[str, ...]:
        return self.conditions[self._outer_conditions :]

    def key_for(self, word: str) -> str:
        """The name under which the current item is filed in its module."""
        if not is_rare(self._own_conditions):
            return word
        self._rare_names.add((self.scope, word, self._own_conditions))
        return word + RARE

    def lookup(self, word: str, space: Space) -> tuple[Expression, bool]:
        """Code under a rare condition means what stands under the same."""
        is_known = (self.scope, word, self._own_conditions) in self._rare_names
        if is_known and not space & Space.MACRO and self.local(word, space) is None:
            word += RARE
        return super().lookup(word, space)

    def on_use_declaration(self, node: Node) -> None:
        self.visit_use(node)

    def visit_use(self, node: Node) -> list[Expression]:
        """What a `use` brings in by name."""
        argument = node.child_by_field_name("argument")
        if argument is None or node.has_error:
            return []
        brought = []
        #: By module: the line that first names it, and what is taken from it.
        modules: dict[str, tuple[int, list[str]]] = {}
        for segments, alias in self._use_paths(argument):
            words = [self.tree.text_of(each) for each in segments]
            if self.local(words[0], Space.TYPE) is None:
                module, _, taken = "::".join(words).rpartition("::")
                line = self.tree.line(segments[max(len(segments) - 2, 0)] or node)
                members = modules.setdefault(module or taken, (line, []))[1]
                if module:
                    members.append(taken)
            if words[-1] == GLOB:
                self._introduce(node, GLOB, special(RustRule.GLOB, self._used(segments[:-1], Space.TYPE)))
            elif words[-1] == "self" and len(words) > 1:
                self._introduce(node, alias or words[-2], self._used(segments[:-1], Space.TYPE))
            else:
                brought.append(self._used(segments, Space.ANY))
                self._introduce(node, alias or words[-1], brought[-1])
        for module, (line, members) in modules.items():
            self.imports.append(Import(module, line, tuple(members), form=self.scope))
        return brought

    def _use_paths(self, argument: Node) -> Iterator[_UsePath]:
        pending: list[tuple[list[Node | None], Node]] = [([], argument)]
        while pending:
            prefix, node = pending.pop()
            if len(prefix) > _MAX_SEGMENTS:
                continue
            if node.type == "use_list":
                pending += [(prefix, each) for each in reversed(parts(node))]
            elif node.type == "scoped_use_list":
                pending.append((prefix + _segments(node.child_by_field_name("path")), node.children[-1]))
            elif node.type == "use_wildcard":
                holder = [each for path in parts(node) for each in _segments(path)]
                yield [*prefix, *holder, node.children[-1]], ""
            elif node.type == "use_as_clause":
                yield prefix + _segments(node.child_by_field_name("path")), self.tree.field(node, "alias")
            else:
                yield prefix + _segments(node), ""

    def _used(self, segments: list[Node | None], last_space: Space) -> Expression:
        found = UNKNOWN
        for position, segment in enumerate(segments):
            space = last_space if position == len(segments) - 1 else Space.TYPE
            if position:
                found = self.path_step(found, segment, space, Role.IMPORT)
            elif segment and segment.type == "identifier" and not self._may_be_local(segment, space):
                found = self.use_member(imported(f"{Start.USE} {self.scope}"), segment, space, Role.IMPORT)
            else:
                found = self.path_start(segment, space, Role.IMPORT)
        return found

    def _may_be_local(self, word: Node, space: Space) -> bool:
        text = self.tree.text_of(word)
        return self.in_function and (text[:1].isupper() or self.local(text, space) is not None)

    def on_extern_crate_declaration(self, node: Node) -> None:
        name = node.child_by_field_name("name")
        if name is None or node.has_error:
            return
        word, crate = self.tree.text_of(name), imported(Start.CRATE)
        if word != "self":
            crate = self.use_member(imported(Start.CRATES), name, Space.TYPE, Role.IMPORT)
            self.imports.append(Import(word, self.tree.line(name), form=EXTERN_CRATE))
        self._introduce(node, self.tree.field(node, "alias") or word, crate)
        self._note_macro_use(node, self.tree.field(node, "alias") or word)

    def _note_macro_use(self, node: Node, word: str) -> None:
        if any(each.startswith("macro_use") for each in attributes_of(self.tree, node)):
            self.macro_sources.append(self.qualified(word))

    def on_mod_item(self, node: Node) -> None:
        name, body = node.child_by_field_name("name"), node.child_by_field_name("body")
        word = self.tree.text_of(name)
        paths = list(filter(None, map(_PATH_ATTRIBUTE.match, attributes_of(self.tree, node))))
        self._note_macro_use(node, word)
        if body:
            before = self._folders, self.conditions, self._outer_conditions
            self._folders += (paths[0][2] if paths else word.removeprefix("r#"),)
            self.conditions += conditions_in(inner_attributes(self.tree, body))
            self._outer_conditions = len(self.conditions)
            around = self.this_module()
            with self.inside(name, is_scope=True) as symbol:
                if symbol is None:
                    self.bind("super", around, Space.TYPE)
                self.visit(body)
            self._folders, self.conditions, self._outer_conditions = before
        elif name and not node.has_error:
            self._declare_module(node, name, {each[2]: each[1] for each in paths} or {"": None})

    def _declare_module(self, node: Node, name: Node, choices: dict[str, str | None]) -> None:
        """`choices` has each path that is given, with the condition of its `cfg_attr`."""
        word = self.tree.text_of(name)
        self._introduce(node, word, member(imported(Start.MODULES), self.qualified(word), Space.TYPE))
        for path, condition in choices.items():
            conditions = (f"cfg({condition})",) if condition else ()
            place = name.start_byte, len(word), str(len(self.modules))
            self.imports.append(
                Import(path or word, self.tree.line(name), (), (ImportMark.DECLARATION,), *place)
            )
            self.modules.append(
                ModuleDeclaration(self.scope, self._folders, word, path, self.conditions + conditions)
            )


def _segments(path: Node | None) -> list[Node | None]:
    found: list[Node | None] = []
    while path and path.type == "scoped_identifier":
        found.append(path.child_by_field_name("name"))
        path = path.child_by_field_name("path")
    return [path, *reversed(found)]
