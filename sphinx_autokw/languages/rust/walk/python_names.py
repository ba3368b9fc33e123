"""Notes the classes, functions and modules that PyO3 offers to Python."""

from __future__ import annotations

import re

from tree_sitter import Node

from ....model.facts import Symbol
from ...syntax.expressions import SELF, Expression, Space, built_in, defined, instance
from ...syntax.tree import children
from ..attributes import attributes_of
from ..macros import macro_name
from ..records import PythonItem, PythonKind, Registration
from ..templates import generated_by
from .calls import visit_call
from .imports import visit_use
from .state import RustWalk
from .types import type_arguments

_MARK = re.compile(r"(?:cfg_attr\(.*?\b|(?:\w+::)*)(pyclass|pyfunction|pymodule|pymethods)\b", re.DOTALL)
_KINDS = {"pyclass": PythonKind.CLASS, "pyfunction": PythonKind.FUNCTION, "pymodule": PythonKind.MODULE}
_NAME = re.compile(r'\b(?:pyo3|pyclass|pyfunction|pymodule)\((?:.*?[\s,])?name\s*=\s*"([^"]+)"', re.DOTALL)
_ACCESSOR = re.compile(r'(?:([gs]et)ter|deleter)(?:\(\s*"?([\w#]+)"?\s*\))?$')
_FIELD_ACCESS = re.compile(r"\bpyo3\(.*\b[gs]et\b|\bpyclass\(.*\b[gs]et_all\b", re.DOTALL)
_NEW_MODULE = re.compile(r'(?:\w+::)*PyModule::new(?:_bound)?\([^"]*"([\w.]+)"')
_WRAPPERS = ("wrap_pyfunction", "wrap_pyfunction_bound", "wrap_pymodule")
_MODULE_TYPE = "PyModule "


def visit_with_attributes(walk: RustWalk, item: Node, attributes: list[str]) -> None:
    """Visit an item, and note what its attributes offer to Python."""
    symbol = walk.symbol_at(item.child_by_field_name("name"))
    mark = next((found[1] for found in map(_MARK.match, attributes) if found), "")
    if symbol and mark in _KINDS:
        walk.python_items.append(PythonItem(_KINDS[mark], symbol.name, _python_name(symbol, attributes)))
        if mark == "pyclass":
            _note_parts(walk, item, symbol, attributes)
    elif symbol and walk.in_methods and not walk.in_function:
        name, holder = _member_name(symbol, attributes), walk.local(SELF, Space.TYPE)
        walk.python_items.append(PythonItem(PythonKind.MEMBER, symbol.name, name, holder))
    if item.type == "use_declaration" and "pymodule_export" in attributes:
        walk.registrations += [Registration(walk.scope, "", each) for each in visit_use(walk, item)]
        return
    before = walk.in_methods, walk.function
    walk.in_methods = mark == "pymethods"
    if symbol:
        walk.function = symbol.name
    walk.visit(item)
    walk.in_methods, walk.function = before


def _note_parts(walk: RustWalk, item: Node, symbol: Symbol, attributes: list[str]) -> None:
    """A class's variants and open fields. A field has no symbol, so its struct stands for it."""
    holder = instance(defined(symbol.name))
    for part in children(item.child_by_field_name("body"), "enum_variant", "field_declaration"):
        own, name = attributes_of(walk.tree, part), part.child_by_field_name("name")
        variant = walk.symbol_at(name)
        if variant or any(map(_FIELD_ACCESS.search, (*attributes, *own))):
            word = _given_name(own) or walk.tree.text_of(name).removeprefix("r#")
            walk.python_items.append(PythonItem(PythonKind.MEMBER, (variant or symbol).name, word, holder))


def visit_noted_call(walk: RustWalk, node: Node, callee: Expression) -> Expression:
    """Visit a call, and note the Python module that it makes or adds to."""
    function = node.child_by_field_name("function")
    if function is None or not walk.names_modules:
        return visit_call(walk, node, callee)
    made = _NEW_MODULE.match(walk.tree.text, node.start_byte, node.end_byte)
    if made and function.type == "scoped_identifier":
        visit_call(walk, node, callee)
        return built_in("Result", built_in(_MODULE_TYPE + made[1].rpartition(".")[2]))
    access = function.child_by_field_name("function") or function
    if not walk.tree.field(access, "field").startswith("add"):
        return visit_call(walk, node, callee)
    before, walk.submodule = walk.submodule, _made_module(walk, access)
    if walk.tree.field(access, "field") == "add_class":
        for each in type_arguments(walk, function):
            walk.registrations.append(Registration(walk.function, walk.submodule, each))
    result = visit_call(walk, node, callee)
    walk.submodule = before
    return result


def _made_module(walk: RustWalk, access: Node) -> str:
    """The name given to `PyModule::new`, if a method is called on a local that holds the result."""
    receiver = access.child_by_field_name("value")
    if receiver is None or receiver.type != "identifier":
        return ""
    value = walk.local(walk.tree.text_of(receiver))
    while value and value.operands:
        value = value.operands[0]
    if value and value.name.startswith(_MODULE_TYPE):
        return value.name.removeprefix(_MODULE_TYPE)
    return ""


def note_exception(walk: RustWalk, node: Node) -> None:
    """Note the class that `create_exception!` defines."""
    if macro_name(walk.tree, node) == "create_exception":
        for symbol in filter(None, (walk.symbol_at(each.name) for each in generated_by(walk.tree, node))):
            walk.python_items.append(PythonItem(PythonKind.CLASS, symbol.name, symbol.short_name))


def note_wrapped(walk: RustWalk, macro: str, values: list[Expression]) -> None:
    """Note what a macro such as `wrap_pyfunction!` adds to a Python module."""
    if macro in _WRAPPERS and values:
        walk.registrations.append(Registration(walk.function, walk.submodule, values[0]))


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
