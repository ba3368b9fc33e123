"""Reads `export` statements, and CommonJS's assignments to `exports` and `module.exports`."""

from __future__ import annotations

from tree_sitter import Node

from ....model.facts import Symbol
from ....model.kinds import Role, SymbolKind
from ...syntax import expressions
from ...syntax.expressions import Expression, Space, member, special
from ...syntax.surface import GLOB, Binding
from ...syntax.tree import children, first_part, parts
from ...syntax.walk import Handlers
from ..library import ATTACHED, DEFAULT, EXPORT_OBJECTS, EXPORTS, WHOLE, ScriptRule
from ..patterns import assigned_value, declared_names, is_import
from .classes import visit_named
from .imports import add_import, names_in_braces, statement_marks
from .requests import note_value
from .state import ScriptWalk

handles = Handlers[ScriptWalk]()

_KEYS_SHOWN = 4


def _export(walk: ScriptWalk, name: str, meaning: Expression) -> None:
    walk.bindings.append(Binding(walk.scope or EXPORTS, name, meaning, exported=True))


@handles("export_statement")
def _on_export_statement(walk: ScriptWalk, node: Node) -> None:
    if node.child_by_field_name("source"):
        _export_from(walk, node)
        return
    for name, word, alias in names_in_braces(walk, node):
        (walk.type_words if children(node, "type") else walk.value_words).add(word)
        meaning = walk.use(name, Space.ANY, Role.IMPORT)
        if alias == word and walk.scope:
            # A namespace's own definition is found first, so this only serves for one from outside it.
            meaning = expressions.name(word, Space.ANY)
        _export(walk, alias, meaning)
    for decorator in children(node, "decorator"):
        walk.visit(decorator)
    declaration = node.child_by_field_name("declaration")
    if declaration:
        walk.visit(declaration)
        for name in declared_names(declaration):
            word = walk.tree.text_of(name)
            if children(node, "default"):
                _export(walk, DEFAULT, expressions.name(word, Space.ANY, walk.scope))
            elif not walk.scope:
                _export(walk, word, expressions.name(word, Space.ANY))
    for keyword in children(node, "default", "="):
        if not declaration:
            _export_value(walk, DEFAULT if keyword.type == "default" else WHOLE, parts(node)[-1], keyword)


def _export_value(walk: ScriptWalk, name: str, value: Node, key: Node | None) -> None:
    """Export an expression. `key` is the name of its symbol, if it has one."""
    symbol = walk.symbol_at(key) or walk.symbol_at(value.child_by_field_name("name"))
    if symbol:
        visit_named(walk, value, walk.tree.root.descendant_for_byte_range(symbol.offset, symbol.offset + 1))
        _export(walk, name, expressions.defined(symbol.name, Space.ANY))
        walk.declare(key, static=True)
    elif value.type == "identifier":
        walk.value_words.add(walk.tree.text_of(value))
        _export(walk, name, walk.use(value, Space.ANY, Role.IMPORT))
    elif is_import(walk.tree, value):
        _export(walk, name, walk.visit(value))
    elif _passes_on(walk, name, value):
        _export(walk, name, walk.visit(value))
        walk.recast(value, Role.IMPORT)
    elif key and _is_unlisted_value(walk, key, value):
        _add_value(walk, key, value)
        _export_value(walk, name, value, key)
    else:
        _export(walk, name, expressions.brief(special(ScriptRule.VALUE, walk.visit(value))))


def _passes_on(walk: ScriptWalk, name: str, value: Node) -> bool:
    """Whether an export is the same name of an imported module: `exports.a = tools.a`."""
    if value.type != "member_expression" or walk.tree.field(value, "property") != name:
        return False
    holder = walk.tree.field(value, "object")
    return walk.local(holder) is None and any(
        (each.scope, each.name) == (walk.scope, holder) for each in walk.bindings
    )


def _is_unlisted_value(walk: ScriptWalk, key: Node, value: Node) -> bool:
    word = walk.tree.text_of(key)
    if walk.scope or walk.marks or word in walk.defined_names or value.type == "unary_expression":
        return False
    return word.isidentifier() and word != "exports"


def _add_value(walk: ScriptWalk, key: Node, value: Node) -> None:
    """Define what `export default ...` or `exports.a = ...` gives."""
    word, lines = walk.tree.text_of(key), (walk.tree.line(key), walk.tree.lines.at(value.end_byte - 1))
    maker = walk.tree.field(value, "function") if value.type == "call_expression" else ""
    settings = next(iter(parts(value.child_by_field_name("arguments"))), value) if maker else value
    keys = [walk.tree.field(each, "key") for each in children(settings, "pair")][:_KEYS_SHOWN]
    written = f"{{{', '.join(keys)}{', …' * (len(parts(settings)) > len(keys))}}}" if keys else "…"
    signature = (
        f" = {maker}({written})" if maker.replace(".", "").isidentifier() else f" = {written}" * bool(keys)
    )
    walk.add_symbol(Symbol(word, SymbolKind.CONSTANT, *lines, "", word, key.start_byte, signature=signature))
    walk.defined_names.add(word)
    note_value(walk, walk.symbols[-1], value)
    for each in children(value, "pair", "method_definition"):
        method = walk.symbol_at(each.child_by_field_name("key") or each.child_by_field_name("name"))
        if method:
            meaning = expressions.defined(method.name, Space.ANY)
            walk.bindings.append(Binding(ATTACHED + word, method.name, meaning))


def _export_from(walk: ScriptWalk, node: Node) -> None:
    specifiers = list(names_in_braces(walk, node))
    members = [word for _, word, _ in specifiers]
    module = add_import(walk, node.child_by_field_name("source"), members, statement_marks(walk, node, node))
    for name, word, alias in specifiers:
        _export(walk, alias, walk.refer(name, member(module, word), Role.IMPORT))
    for namespace in children(node, "namespace_export"):
        _export(walk, walk.tree.text_of(namespace.children[-1]), module)
    if children(node, "*"):
        _export(walk, GLOB, module)


def _exported_as(walk: ScriptWalk, left: Node) -> str:
    """The name under which CommonJS exports what is assigned to this, if it does."""
    if left.type != "member_expression":
        return ""
    if walk.tree.text_of(left) == "module.exports":
        return WHOLE
    if walk.tree.field(left, "object") in EXPORT_OBJECTS:
        return walk.tree.field(left, "property")
    return ""


def visit_common_export(walk: ScriptWalk, left: Node, right: Node) -> bool:
    """Read an assignment that exports as CommonJS does, and say whether it was one."""
    name = _exported_as(walk, left)
    if not name:
        return False
    right = assigned_value(right)
    if name == WHOLE and right.type == "object":
        _export_members(walk, right)
    else:
        _export_value(walk, name, right, left.child_by_field_name("property"))
    return True


def export_variable(walk: ScriptWalk, name: Node | None, value: Node | None) -> Node | None:
    """Export `a` in `const a = module.exports = ...`, and give the value that is left to read."""
    symbol = walk.symbol_at(name)
    if symbol is None or value is None:
        return value
    if assigned_value(value).type == "object" and parts(assigned_value(value)):
        # Its members are exported one by one.
        return value
    while value.type == "assignment_expression":
        left = value.children[0]
        if _exported_as(walk, left):
            _export(walk, _exported_as(walk, left), expressions.defined(symbol.name, Space.ANY))
        elif walk.tree.text_of(left) not in EXPORT_OBJECTS:
            break
        value = value.children[-1]
    return value


def _export_members(walk: ScriptWalk, exported: Node) -> None:
    for each in parts(exported):
        key = each.child_by_field_name("key") or each.child_by_field_name("name")
        if each.type == "shorthand_property_identifier":
            _export(walk, walk.tree.text_of(each), walk.use(each, Space.ANY, Role.IMPORT))
        elif each.type == "spread_element":
            _export(walk, GLOB, walk.visit(first_part(each)))
        elif key:
            _export_value(
                walk, walk.tree.text_of(key).strip("'\""), each.child_by_field_name("value") or each, key
            )
