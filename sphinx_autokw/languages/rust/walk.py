"""The last part of Rust's walk: files, blocks and the attributes of items."""

from __future__ import annotations

import re
from collections.abc import Sequence

from msgspec.structs import replace
from tree_sitter import Node

from ...model.facts import Symbol
from ...model.kinds import Role, SymbolKind
from ..syntax.expressions import UNKNOWN, Expression, Space, defined, instance, member, special
from ..syntax.surface import Binding, Extension, Surface
from ..syntax.tree import Tree, children, first_part, parts
from .attributes import conditions_in, inner_attributes
from .library import RustLabel, RustRule
from .macros import items_in, macro_in, macro_name
from .records import FileDetails
from .walk_pyo3 import PyO3Walk

_IMPORTS = ("use_declaration", "extern_crate_declaration")
_VALUE_ITEMS = ("function_item", "const_item", "static_item")
_DEFINING_MACROS = ("lazy_static", "thread_local", "bitflags")
_MAX_NESTING = 20
_DERIVE_MACRO = re.compile(r"proc_macro_derive\(\s*(\w+)")
_BUILT_IN_ATTRIBUTES = ("cfg", "doc", "inline", "allow", "test", "repr", "must_use", "path", "macro_use")


class RustWalk(PyO3Walk):
    def __init__(self, tree: Tree, symbols: Sequence[Symbol]) -> None:
        super().__init__(tree, symbols)
        self._exported_macros: list[str] = []
        self._nesting = 0

    def surface(self) -> Surface:
        details = FileDetails(
            tuple(self.modules),
            conditions_in(inner_attributes(self.tree, self.tree.root)),
            tuple(self.macro_sources),
            tuple(self._exported_macros),
            tuple(self.python_items),
            tuple(self.registrations),
        )
        surface = super().surface()
        return replace(
            surface,
            declarations=(*surface.declarations, *self.fields),
            bindings=(*surface.bindings, *self.late_bindings),
            details=details.packed(),
        )

    def on_source_file(self, node: Node) -> None:
        self.visit_items(node)

    on_declaration_list = on_source_file

    def visit_items(self, holder: Node, condition: str = "") -> None:
        if self._nesting > _MAX_NESTING:
            return
        self._nesting += 1
        around = self.conditions
        attributes: list[Node] = []
        for item in parts(holder):
            if item.type == "attribute_item":
                attributes += children(item, "attribute")
                continue
            texts = [self.tree.text_of(each) for each in attributes]
            self.conditions = around + conditions_in([condition, *texts])
            self._file_by_conditions(item)
            macro = macro_in(item)
            if macro:
                self.visit_item_macro(macro)
            else:
                self.visit_with_attributes(item, texts)
            if attributes:
                self._visit_attributes(item, attributes)
            attributes = []
        self.conditions = around
        self._nesting -= 1

    def _file_by_conditions(self, item: Node) -> None:
        name = item.child_by_field_name("name")
        symbol = self.symbol_at(name)
        if symbol and symbol.parent == self.scope and symbol.kind is not SymbolKind.MACRO:
            self.declare(name, short_name=self.key_for(symbol.short_name))

    def _visit_attributes(self, item: Node, attributes: list[Node]) -> None:
        name = item.child_by_field_name("name")
        with self.inside(name) as symbol:
            for attribute in attributes:
                path, text = first_part(attribute), self.tree.text_of(attribute)
                if text.startswith(("derive", "cfg_attr")):
                    self._visit_derives(attribute, symbol)
                elif symbol and text.startswith("enum_dispatch("):
                    self._visit_dispatch(attribute, symbol)
                elif symbol and text.startswith("macro_export"):
                    self._exported_macros.append(symbol.name)
                elif symbol and text.startswith("proc_macro"):
                    self.declare(name, space=int(Space.FUNCTION | Space.MACRO))
                    for word in _DERIVE_MACRO.findall(text):
                        self.bindings.append(Binding(self.scope, word, defined(symbol.name), exported=True))
                elif path and self.tree.text_of(path) not in _BUILT_IN_ATTRIBUTES:
                    macro = special(RustRule.PROCEDURAL, self.path(path, Space.MACRO, Role.DECORATE))
                    self.refer(path.child_by_field_name("name") or path, macro, Role.DECORATE)

    def _visit_dispatch(self, attribute: Node, symbol: Symbol) -> None:
        """The `enum_dispatch` crate implements a trait for an enum. Either may name the other."""
        own = instance(defined(symbol.name))
        for word in children(attribute.child_by_field_name("arguments"), "identifier"):
            other = self.named_type(word, Role.ANNOTATE)
            subject, trait = (other, own) if symbol.label == RustLabel.TRAIT else (own, other)
            self.extensions.append(Extension(subject, trait, ()))

    def _visit_derives(self, attribute: Node, symbol: Symbol | None) -> None:
        groups = children(attribute, "token_tree")
        if self.tree.text_of(attribute).startswith("cfg_attr"):
            inner = (each for group in groups for each in children(group, "token_tree"))
            groups = [each for each in inner if self.tree.text.endswith("derive", 0, each.start_byte)]
        trait = UNKNOWN
        for word in (each for group in groups for each in children(group, "identifier", "crate")):
            text = self.tree.text_of(word)
            if not self.tree.text.endswith("::", 0, word.start_byte):
                macro, trait = self.lookup(text, Space.MACRO)[0], self.lookup(text, Space.TYPE)[0]
            else:
                macro, trait = member(trait, text, Space.MACRO), member(trait, text, Space.TYPE)
            if not self.tree.text.startswith("::", word.end_byte):
                self.refer(word, special(RustRule.PROCEDURAL, macro), Role.DECORATE)
                if symbol:
                    self.extensions.append(Extension(instance(defined(symbol.name)), instance(trait), ()))

    def on_block(self, node: Node) -> Expression:
        """A block's items hold from its start."""
        was_in_function, self.in_function = self.in_function, True
        statements = parts(node)
        value = UNKNOWN
        with self.block():
            self._bind_items(statements)
            for statement in statements:
                if statement.type not in _IMPORTS:
                    value = self.visit(statement)
        self.in_function = was_in_function
        return value

    def _bind_items(self, statements: list[Node]) -> None:
        items = [
            each for each in statements if each.type.endswith("_item") or each.type == "macro_definition"
        ]
        for macro in filter(None, map(macro_in, statements)):
            if macro_name(self.tree, macro) in _DEFINING_MACROS:
                items += [each for _, root in items_in(self.tree, macro) for each in parts(root)]
        # The types come first, as the imports and the functions may name them.
        for item in items:
            if item.type not in _VALUE_ITEMS:
                self.bind_local_item(item)
        for statement in statements:
            if statement.type in _IMPORTS:
                self.visit(statement)
        for item in items:
            if item.type in _VALUE_ITEMS:
                self.bind_local_item(item)
