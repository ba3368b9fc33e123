"""The part of Rust's walk that notes what PyO3 offers to Python."""

from __future__ import annotations

import re
from abc import ABC
from collections.abc import Sequence

from tree_sitter import Node

from ...model.facts import Symbol
from ..syntax.expressions import SELF, Expression, Space, built_in, defined, instance
from ..syntax.tree import Tree, children
from .attributes import attributes_of
from .macros import macro_name
from .records import PythonItem, PythonKind, Registration
from .templates import generated_by
from .walk_items import RustItemWalk

_MARK = re.compile(r"(?:cfg_attr\(.*?\b|(?:\w+::)*)(pyclass|pyfunction|pymodule|pymethods)\b", re.DOTALL)
_KINDS = {"pyclass": PythonKind.CLASS, "pyfunction": PythonKind.FUNCTION, "pymodule": PythonKind.MODULE}
_NAME = re.compile(r'\b(?:pyo3|pyclass|pyfunction|pymodule)\((?:.*?[\s,])?name\s*=\s*"([^"]+)"', re.DOTALL)
_ACCESSOR = re.compile(r'(?:([gs]et)ter|deleter)(?:\(\s*"?([\w#]+)"?\s*\))?$')
_FIELD_ACCESS = re.compile(r"\bpyo3\(.*\b[gs]et\b|\bpyclass\(.*\b[gs]et_all\b", re.DOTALL)
_NEW_MODULE = re.compile(r'(?:\w+::)*PyModule::new(?:_bound)?\([^"]*"([\w.]+)"')
_WRAPPERS = ("wrap_pyfunction", "wrap_pyfunction_bound", "wrap_pymodule")
_MODULE_TYPE = "PyModule "


class PyO3Walk(RustItemWalk, ABC):
    def __init__(self, tree: Tree, symbols: Sequence[Symbol]) -> None:
        super().__init__(tree, symbols)
        self.python_items: list[PythonItem] = []
        self.registrations: list[Registration] = []
        self._names_modules = "PyModule" in tree.text
        self._in_methods = False
        #: The function that is being visited, and the module of its making that it is adding to.
        self._function, self._submodule = "", ""

    def visit_with_attributes(self, item: Node, attributes: list[str]) -> None:
        symbol = self.symbol_at(item.child_by_field_name("name"))
        mark = next((found[1] for found in map(_MARK.match, attributes) if found), "")
        if symbol and mark in _KINDS:
            self.python_items.append(PythonItem(_KINDS[mark], symbol.name, _python_name(symbol, attributes)))
            if mark == "pyclass":
                self._note_parts(item, symbol, attributes)
        elif symbol and self._in_methods and not self.in_function:
            name, holder = _member_name(symbol, attributes), self.local(SELF, Space.TYPE)
            self.python_items.append(PythonItem(PythonKind.MEMBER, symbol.name, name, holder))
        if item.type == "use_declaration" and "pymodule_export" in attributes:
            self.registrations += [Registration(self.scope, "", each) for each in self.visit_use(item)]
            return
        before = self._in_methods, self._function
        self._in_methods = mark == "pymethods"
        if symbol:
            self._function = symbol.name
        self.visit(item)
        self._in_methods, self._function = before

    def _note_parts(self, item: Node, symbol: Symbol, attributes: list[str]) -> None:
        """A class's variants and open fields. A field has no symbol, so its struct stands for it."""
        holder = instance(defined(symbol.name))
        for part in children(item.child_by_field_name("body"), "enum_variant", "field_declaration"):
            own, name = attributes_of(self.tree, part), part.child_by_field_name("name")
            variant = self.symbol_at(name)
            if variant or any(map(_FIELD_ACCESS.search, (*attributes, *own))):
                word = _given_name(own) or self.tree.text_of(name).removeprefix("r#")
                self.python_items.append(
                    PythonItem(PythonKind.MEMBER, (variant or symbol).name, word, holder)
                )

    def visit_call(self, node: Node, callee: Expression) -> Expression:
        function = node.child_by_field_name("function")
        if function is None or not self._names_modules:
            return super().visit_call(node, callee)
        made = _NEW_MODULE.match(self.tree.text, node.start_byte, node.end_byte)
        if made and function.type == "scoped_identifier":
            super().visit_call(node, callee)
            return built_in("Result", built_in(_MODULE_TYPE + made[1].rpartition(".")[2]))
        access = function.child_by_field_name("function") or function
        if not self.tree.field(access, "field").startswith("add"):
            return super().visit_call(node, callee)
        before, self._submodule = self._submodule, self._made_module(access)
        if self.tree.field(access, "field") == "add_class":
            for each in self.type_arguments(function):
                self.registrations.append(Registration(self._function, self._submodule, each))
        result = super().visit_call(node, callee)
        self._submodule = before
        return result

    def _made_module(self, access: Node) -> str:
        """The name given to `PyModule::new`, if a method is called on a local that holds the result."""
        receiver = access.child_by_field_name("value")
        if receiver is None or receiver.type != "identifier":
            return ""
        value = self.local(self.tree.text_of(receiver))
        while value and value.operands:
            value = value.operands[0]
        if value and value.name.startswith(_MODULE_TYPE):
            return value.name.removeprefix(_MODULE_TYPE)
        return ""

    def visit_item_macro(self, node: Node) -> None:
        super().visit_item_macro(node)
        if macro_name(self.tree, node) == "create_exception":
            for symbol in filter(None, (self.symbol_at(each.name) for each in generated_by(self.tree, node))):
                self.python_items.append(PythonItem(PythonKind.CLASS, symbol.name, symbol.short_name))

    def visit_arguments(self, macro: str, group: Node) -> list[Expression]:
        values = super().visit_arguments(macro, group)
        if macro in _WRAPPERS and values:
            self.registrations.append(Registration(self._function, self._submodule, values[0]))
        return values


def _given_name(attributes: list[str]) -> str:
    return next((found[1] for found in map(_NAME.search, attributes) if found), "")


def _python_name(symbol: Symbol, attributes: list[str]) -> str:
    return _given_name(attributes) or symbol.short_name.removeprefix("r#")


def _member_name(symbol: Symbol, attributes: list[str]) -> str:
    if "new" in attributes:
        return "__new__"
    for accessor in filter(None, map(_ACCESSOR.match, attributes)):
        plain = symbol.short_name.removeprefix(f"{accessor[1] or 'delete'}_")
        return (accessor[2] or _given_name(attributes) or plain).removeprefix("r#")
    return _python_name(symbol, attributes)
