"""Reads the package clause, imports, and the declarations of functions, types and variables."""

from __future__ import annotations

import re

from tree_sitter import Node

from ....model.facts import Import
from ...syntax.expressions import UNKNOWN, Expression, imported, variable
from ...syntax.surface import GLOB, Binding
from ...syntax.tree import children, first_part
from ...syntax.walk import Handlers
from ..constraints import condition_in
from ..library import CONSTRAINT, NAMES, PACKAGE, PLAIN_IMPORTS
from ..modules import likely_name
from .state import GoWalk
from .statements import assigned_values, visit_body
from .structs import declare_members, unnamed_type
from .types import bind_signature, bind_type_parameters, names_in, visit_parameters

_WITH_MEMBERS = ("struct_type", "interface_type")

handles = Handlers[GoWalk]()


@handles("source_file")
def _on_source_file(walk: GoWalk, node: Node) -> None:
    """The imports come last, when it is known what is taken from each."""
    walk.visit_children(node)
    for declaration in children(node, "import_declaration"):
        for holder in (declaration, *children(declaration, "import_spec_list")):
            for spec in children(holder, "import_spec"):
                _add_import(walk, spec)


@handles("package_clause")
def _on_package_clause(walk: GoWalk, node: Node) -> None:
    walk.details[PACKAGE] = (walk.tree.text_of(first_part(node)),)
    walk.details[CONSTRAINT] = (condition_in(walk.tree.text[: node.start_byte]),)


def _add_import(walk: GoWalk, spec: Node) -> None:
    path, alias = walk.tree.field(spec, "path")[1:-1], walk.tree.field(spec, "name")
    if not path or spec.has_error:
        return
    if not alias:
        walk.details[PLAIN_IMPORTS] = (*walk.details.get(PLAIN_IMPORTS, ()), path)
    elif alias != "_":
        walk.bindings.append(Binding("", GLOB if alias == "." else alias, imported(path)))
    members = tuple(walk.selected[alias or likely_name(path)])
    offset = spec.end_byte - len(path) - 1
    walk.imports.append(Import(path, walk.tree.line(spec), members, (), offset, len(path)))


@handles("function_declaration", "method_declaration")
def _on_function_declaration(walk: GoWalk, node: Node) -> None:
    name = node.child_by_field_name("name")
    with walk.inside(name):
        receiver = node.child_by_field_name("receiver")
        variables = bind_type_parameters(walk, node) or _bind_receiver_types(walk, receiver)
        receivers = visit_parameters(walk, receiver)
        walk.declare(name, type_parameters=variables, **bind_signature(walk, node))
        for word, meaning in receivers:
            walk.bind(word, meaning, NAMES)
        visit_body(walk, node)


def _bind_receiver_types(walk: GoWalk, receiver: Node | None) -> tuple[Expression, ...]:
    """A method names the parameters of its generic type anew."""
    words = re.findall(r"\w+", walk.tree.text_of(receiver).partition("[")[2])
    for word in words:
        walk.bind(word, variable(word), NAMES)
    return tuple(map(variable, words))


@handles("type_spec", "type_alias")
def _on_type_spec(walk: GoWalk, node: Node) -> None:
    name, body = node.child_by_field_name("name"), node.child_by_field_name("type")
    if body is None:
        return
    word, has_members = walk.tree.text_of(name), body.type in _WITH_MEMBERS
    if not walk.symbol_at(name):
        if has_members:
            unnamed_type(walk, body, word)
        else:
            walk.bind(word, walk.visit(body), NAMES)
        return
    with walk.inside(name):
        walk.declare(name, type_parameters=bind_type_parameters(walk, node))
        if has_members and node.type == "type_spec":
            walk.declare(name, bases=declare_members(walk, body, word))
        else:
            walk.declare(name, type=walk.visit(body))


@handles("var_spec")
def _on_var_spec(walk: GoWalk, node: Node) -> Expression:
    return _declare_variables(walk, node, UNKNOWN)


def _declare_variables(walk: GoWalk, node: Node, repeated: Expression) -> Expression:
    """Gives the type of its first name."""
    names = names_in(node)
    with walk.inside(next(iter(names), None)):
        declared = walk.visit_field(node, "type")
        values = assigned_values(walk, node.child_by_field_name("value"), len(names))
    if node.child_by_field_name("type"):
        values = [declared] * len(names)
    elif not node.child_by_field_name("value"):
        values = [repeated] * len(names)
    for name, value in zip(names, values, strict=True):
        if not walk.declare(name, type=value):
            walk.bind(walk.tree.text_of(name), value, NAMES)
    return next(iter(values), UNKNOWN)


@handles("const_declaration")
def _on_const_declaration(walk: GoWalk, node: Node) -> None:
    """A constant without a value repeats the one above."""
    above = UNKNOWN
    for spec in children(node, "const_spec"):
        above = _declare_variables(walk, spec, above)
