"""The last part of the walk: the whole file, and its aliases, enums and namespaces."""

from __future__ import annotations

import re
from collections.abc import Sequence

from tree_sitter import Node

from ...model.facts import Symbol
from ...model.kinds import SymbolKind
from ..syntax import expressions
from ..syntax.expressions import Space
from ..syntax.surface import Binding
from ..syntax.tree import Tree, children
from .classes import TYPE_AND_VALUE, ScriptClassWalk
from .jsdoc import documented_imports
from .library import (
    EXPORTS,
    IS_MODULE,
    REQUIRE,
    UNLISTED,
    ScriptRule,
    declared_module_of,
)
from .patterns import object_type_of, operands_of

_WRAPPER = re.compile(r"\(|[!+]\s*function")


class ScriptWalk(ScriptClassWalk):
    def __init__(self, tree: Tree, symbols: Sequence[Symbol]) -> None:
        # A namespace that shares its name only adds members to the other definition.
        others = {symbol.name for symbol in symbols if symbol.kind is not SymbolKind.NAMESPACE}
        listed = [
            each for each in symbols if each.kind is not SymbolKind.NAMESPACE or each.name not in others
        ]
        super().__init__(tree, listed)

    def on_program(self, node: Node) -> None:
        self.visit_children(node)
        self.mark_erased_imports()
        if self.is_plain_javascript:
            self.bindings.extend(documented_imports(self.tree, node))
        if self._is_module(node):
            self.details[IS_MODULE] = ()
        self.declare_assigned_fields()

    def _is_module(self, program: Node) -> bool:
        if children(program, "import_statement", "export_statement"):
            return True
        if any(map(declared_module_of, self.defined_names)):
            # The imports inside `declare module "x"` are not the file's own.
            return False
        if any(each.scope == EXPORTS for each in self.bindings):
            return True
        if any(each.form == REQUIRE for each in self.imports):
            return True
        statements = children(program, "expression_statement")
        return any(_WRAPPER.match(self.tree.text, each.start_byte) for each in statements)

    def on_type_alias_declaration(self, node: Node) -> None:
        name, value = node.child_by_field_name("name"), node.child_by_field_name("value")
        with self.inside(name) as symbol:
            variables = self.bind_type_parameters(node)
            members = object_type_of(value)
            if value is None or members is None or symbol is None:
                meaning = self.visit(value)
                self.declare(name, type=meaning, type_parameters=variables)
            else:
                # It has members of its own, so it counts as a type that inherits from its other parts.
                others = [each for each in operands_of(value) if each != members and value != members]
                self.declare(name, type_parameters=variables, bases=tuple(map(self.visit, others)))
                self.visit(members)
                return
        if symbol is None:
            self.bind(self.tree.text_of(name), meaning, Space.TYPE)

    def on_enum_declaration(self, node: Node) -> None:
        name = node.child_by_field_name("name")
        self.declare(name, space=TYPE_AND_VALUE)
        with self.inside(name, is_scope=True):
            self.visit_field(node, "body")

    def on_internal_module(self, node: Node) -> None:
        name = node.child_by_field_name("name")
        self.declare(name, space=TYPE_AND_VALUE)
        with self.inside(name, is_scope=True) as symbol:
            word = self.tree.text_of(name)
            qualified = f"{self.scope}.{word}".lstrip(".")
            if symbol is None and qualified in self.defined_names:
                namespace = expressions.special(ScriptRule.NAMESPACE, expressions.built_in(qualified))
                self.bindings.append(Binding(self.scope, word, namespace))
                self.scope = qualified
            elif symbol is None:
                self.scope = UNLISTED
            self.visit_field(node, "body")

    on_module = on_internal_module
