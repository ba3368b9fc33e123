"""Reads what holds items: files, bodies, blocks and macros, with the attributes on each item."""

from __future__ import annotations

import re

from tree_sitter import Node

from ....model.facts import Symbol
from ....model.kinds import Role, SymbolKind
from ...syntax.expressions import UNKNOWN, Expression, Space, defined, instance, member, special
from ...syntax.surface import Binding, Extension
from ...syntax.tree import children, first_part, parts
from ...syntax.walk import Handlers
from ..attributes import conditions_in
from ..library import RustLabel, RustRule
from ..macros import items_in, macro_in, macro_name
from ..templates import generated_by
from .items import bind_local_item, declare_member
from .python_names import note_exception, visit_with_attributes
from .state import RustWalk
from .types import named_type, visit_path

_IMPORTS = ("use_declaration", "extern_crate_declaration")
_VALUE_ITEMS = ("function_item", "const_item", "static_item")
_DEFINING_MACROS = ("lazy_static", "thread_local", "bitflags")
_MAX_NESTING = 20
_DERIVE_MACRO = re.compile(r"proc_macro_derive\(\s*(\w+)")
_BUILT_IN_ATTRIBUTES = ("cfg", "doc", "inline", "allow", "test", "repr", "must_use", "path", "macro_use")

handles = Handlers[RustWalk]()


@handles("source_file", "declaration_list")
def _on_source_file(walk: RustWalk, node: Node) -> None:
    _visit_items(walk, node)


def _visit_items(walk: RustWalk, holder: Node, condition: str = "") -> None:
    """Visit the items of a file, a body or a macro."""
    if walk.nesting > _MAX_NESTING:
        return
    walk.nesting += 1
    around = walk.conditions
    attributes: list[Node] = []
    for item in parts(holder):
        if item.type == "attribute_item":
            attributes += children(item, "attribute")
            continue
        texts = [walk.tree.text_of(each) for each in attributes]
        walk.conditions = around + conditions_in([condition, *texts])
        _file_by_conditions(walk, item)
        macro = macro_in(item)
        if macro:
            _visit_item_macro(walk, macro)
            note_exception(walk, macro)
        else:
            visit_with_attributes(walk, item, texts)
        if attributes:
            _visit_attributes(walk, item, attributes)
        attributes = []
    walk.conditions = around
    walk.nesting -= 1


def _visit_item_macro(walk: RustWalk, node: Node) -> None:
    """A macro that stands where an item could."""
    stretches = list(items_in(walk.tree, node))
    if not stretches:
        _visit_generating(walk, node)
        return
    visit_path(walk, node.child_by_field_name("macro"), Space.MACRO, Role.CALL)
    for condition, items in stretches:
        _visit_items(walk, items, condition)


def _visit_generating(walk: RustWalk, node: Node) -> None:
    generated = generated_by(walk.tree, node)
    for item in generated:
        if item.keyword == "struct":
            walk.declare(item.name, space=int(Space.TYPE | Space.VALUE))
        else:
            declare_member(walk, item.name)
    with walk.inside(generated[0].name if len(generated) == 1 else None):
        walk.visit(node)


def _file_by_conditions(walk: RustWalk, item: Node) -> None:
    name = item.child_by_field_name("name")
    symbol = walk.symbol_at(name)
    if symbol and symbol.parent == walk.scope and symbol.kind is not SymbolKind.MACRO:
        walk.declare(name, short_name=walk.key_for(symbol.short_name))


def _visit_attributes(walk: RustWalk, item: Node, attributes: list[Node]) -> None:
    name = item.child_by_field_name("name")
    with walk.inside(name) as symbol:
        for attribute in attributes:
            path, text = first_part(attribute), walk.tree.text_of(attribute)
            if text.startswith(("derive", "cfg_attr")):
                _visit_derives(walk, attribute, symbol)
            elif symbol and text.startswith("enum_dispatch("):
                _visit_dispatch(walk, attribute, symbol)
            elif symbol and text.startswith("macro_export"):
                walk.exported_macros.append(symbol.name)
            elif symbol and text.startswith("proc_macro"):
                walk.declare(name, space=int(Space.FUNCTION | Space.MACRO))
                for word in _DERIVE_MACRO.findall(text):
                    walk.bindings.append(Binding(walk.scope, word, defined(symbol.name), exported=True))
            elif path and walk.tree.text_of(path) not in _BUILT_IN_ATTRIBUTES:
                macro = special(RustRule.PROCEDURAL, visit_path(walk, path, Space.MACRO, Role.DECORATE))
                walk.refer(path.child_by_field_name("name") or path, macro, Role.DECORATE)


def _visit_dispatch(walk: RustWalk, attribute: Node, symbol: Symbol) -> None:
    """The `enum_dispatch` crate implements a trait for an enum. Either may name the other."""
    own = instance(defined(symbol.name))
    for word in children(attribute.child_by_field_name("arguments"), "identifier"):
        other = named_type(walk, word, Role.ANNOTATE)
        subject, trait = (other, own) if symbol.label == RustLabel.TRAIT else (own, other)
        walk.extensions.append(Extension(subject, trait, ()))


def _visit_derives(walk: RustWalk, attribute: Node, symbol: Symbol | None) -> None:
    groups = children(attribute, "token_tree")
    if walk.tree.text_of(attribute).startswith("cfg_attr"):
        inner = (each for group in groups for each in children(group, "token_tree"))
        groups = [each for each in inner if walk.tree.text.endswith("derive", 0, each.start_byte)]
    trait = UNKNOWN
    for word in (each for group in groups for each in children(group, "identifier", "crate")):
        text = walk.tree.text_of(word)
        if not walk.tree.text.endswith("::", 0, word.start_byte):
            macro, trait = walk.lookup(text, Space.MACRO)[0], walk.lookup(text, Space.TYPE)[0]
        else:
            macro, trait = member(trait, text, Space.MACRO), member(trait, text, Space.TYPE)
        if not walk.tree.text.startswith("::", word.end_byte):
            walk.refer(word, special(RustRule.PROCEDURAL, macro), Role.DECORATE)
            if symbol:
                walk.extensions.append(Extension(instance(defined(symbol.name)), instance(trait), ()))


@handles("block")
def _on_block(walk: RustWalk, node: Node) -> Expression:
    """A block's items hold from its start."""
    was_in_function, walk.in_function = walk.in_function, True
    statements = parts(node)
    value = UNKNOWN
    with walk.block():
        _bind_items(walk, statements)
        for statement in statements:
            if statement.type not in _IMPORTS:
                value = walk.visit(statement)
    walk.in_function = was_in_function
    return value


def _bind_items(walk: RustWalk, statements: list[Node]) -> None:
    items = [each for each in statements if each.type.endswith("_item") or each.type == "macro_definition"]
    for macro in filter(None, map(macro_in, statements)):
        if macro_name(walk.tree, macro) in _DEFINING_MACROS:
            items += [each for _, root in items_in(walk.tree, macro) for each in parts(root)]
    # The types come first, as the imports and the functions may name them.
    for item in items:
        if item.type not in _VALUE_ITEMS:
            bind_local_item(walk, item)
    for statement in statements:
        if statement.type in _IMPORTS:
            walk.visit(statement)
    for item in items:
        if item.type in _VALUE_ITEMS:
            bind_local_item(walk, item)
