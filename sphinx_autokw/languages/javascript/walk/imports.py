"""Reads `import` statements, `require()` and `import()`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from msgspec.structs import replace
from tree_sitter import Node

from ....model.facts import Import
from ....model.kinds import ImportMark, Role
from ...syntax import expressions
from ...syntax.expressions import UNKNOWN, Expression, Space, imported, member, special
from ...syntax.surface import Binding
from ...syntax.tree import children, parts
from ...syntax.walk import Handlers
from ..library import DEFAULT, REQUIRE, ScriptRule
from ..patterns import pattern_names, string_of
from .loaders import add_computed_import, imply_default
from .state import ScriptWalk
from .types import type_name

_TYPING_ONLY = (ImportMark.TYPING_ONLY,)

handles = Handlers[ScriptWalk]()


def add_import(
    walk: ScriptWalk,
    source: Node | None,
    members: Sequence[str],
    marks: tuple[ImportMark, ...],
    form: str = "",
) -> Expression:
    """Record an import, and give its module."""
    name = string_of(walk.tree, source)
    if source is None or source.has_error or not name:
        return UNKNOWN
    line = walk.tree.line(source)
    walk.imports.append(Import(name, line, tuple(members), marks, source.start_byte + 1, len(name), form))
    return imported(f"{form} {name}")


def mark_erased_imports(walk: ScriptWalk) -> None:
    """Mark the imports whose names stand only in types. TypeScript drops them."""
    for position, names in walk.imported_names.items():
        if names & walk.type_words and not names & walk.value_words:
            walk.imports[position] = replace(walk.imports[position], marks=_TYPING_ONLY)


def names_in_braces(walk: ScriptWalk, holder: Node) -> Iterator[tuple[Node, str, str]]:
    """Each name in braces: its node, its text, and what it is called from here on."""
    for group in children(holder, "named_imports", "export_clause"):
        for specifier in parts(group):
            name = specifier.child_by_field_name("name")
            if name:
                word = walk.tree.text_of(name).strip("'\"")
                yield name, word, walk.tree.field(specifier, "alias").strip("'\"") or word


def statement_marks(walk: ScriptWalk, statement: Node, clause: Node) -> tuple[ImportMark, ...]:
    """The mark of an import or export that names only types, if it is one."""
    specifiers = [name.parent for name, _, _ in names_in_braces(walk, clause)]
    are_all_types = all(children(each, "type") for each in specifiers) and not children(clause, "identifier")
    if children(statement, "type") or (specifiers and are_all_types):
        return _TYPING_ONLY
    return ()


@handles("import_statement")
def _on_import_statement(walk: ScriptWalk, node: Node) -> None:
    clause = next(iter(children(node, "import_clause", "import_require_clause")), node)
    specifiers = list(names_in_braces(walk, clause))
    source = node.child_by_field_name("source") or clause.child_by_field_name("source")
    form = REQUIRE if clause.type == "import_require_clause" else ""
    marks = statement_marks(walk, node, clause)
    words = [word for _, word, _ in specifiers]
    # Without its default, the list would seem to be all that is taken.
    has_default = words and children(clause, "identifier")
    module = add_import(walk, source, [DEFAULT, *words] if has_default else words, marks, form)
    meanings = {
        alias: walk.refer(name, member(module, word), Role.IMPORT) for name, word, alias in specifiers
    }
    for name in children(clause, "identifier"):
        meaning = special(ScriptRule.REQUIRE, module) if form else member(module, DEFAULT)
        meanings[walk.tree.text_of(name)] = walk.refer(name, meaning, Role.IMPORT)
    for namespace in children(clause, "namespace_import"):
        meanings[walk.tree.text_of(namespace.children[-1])] = module
    walk.bindings.extend(Binding(walk.scope, alias, meaning) for alias, meaning in meanings.items())
    if module is not UNKNOWN:
        walk.imported_names[len(walk.imports) - 1] = set(meanings)


@handles("import_alias")
def _on_import_alias(walk: ScriptWalk, node: Node) -> None:
    name, *_, original = parts(node)
    walk.value_words.add(walk.tree.text_of(original).partition(".")[0])
    walk.bindings.append(Binding(walk.scope, walk.tree.text_of(name), type_name(walk, original, Role.IMPORT)))


def visit_import_call(walk: ScriptWalk, node: Node, is_require: bool) -> Expression:
    """Record `require(...)` or `import(...)`, and give its value."""
    arguments = parts(node.child_by_field_name("arguments"))
    if not arguments or string_of(walk.tree, arguments[0]) is None:
        walk.visit_field(node, "arguments")
        if arguments:
            add_computed_import(walk, arguments[0])
        return UNKNOWN
    holder = node.parent
    if holder and holder.type == "await_expression":
        holder = holder.parent
    pattern = holder and holder.child_by_field_name("name")
    taken = children(pattern, "shorthand_property_identifier_pattern", "pair_pattern")
    members = [walk.tree.field(each, "key") or walk.tree.text_of(each) for each in taken]
    if is_require:
        return special(ScriptRule.REQUIRE, add_import(walk, arguments[0], members, walk.marks, REQUIRE))
    if walk.open_types:
        return add_import(walk, arguments[0], (), _TYPING_ONLY)
    module = add_import(walk, arguments[0], members, (ImportMark.LAZY,))
    imply_default(walk, node, module)
    return expressions.built_in("Promise", module)


def bind_import(walk: ScriptWalk, declarator: Node, module: Expression) -> None:
    """Bind the names in `const ... = require(...)`. They are aliases, as those of an import are."""
    pattern = declarator.child_by_field_name("name")
    if pattern is None:
        return
    aliases = dict.fromkeys(pattern_names(pattern), UNKNOWN)
    if pattern.type == "identifier":
        aliases[pattern] = walk.refer(pattern, module, Role.IMPORT)
    for each in children(pattern, "shorthand_property_identifier_pattern", "pair_pattern"):
        meaning = walk.use_member(module, each.child_by_field_name("key") or each, Space.ANY, Role.IMPORT)
        alias = each.child_by_field_name("value") or each
        if alias in aliases:
            aliases[alias] = meaning
    statement = declarator.parent
    is_shared = statement and statement.parent and statement.parent.type in ("program", "export_statement")
    for name, meaning in aliases.items():
        if is_shared:
            walk.bindings.append(Binding(walk.scope, walk.tree.text_of(name), meaning))
        else:
            walk.bind(walk.tree.text_of(name), meaning, Space.ANY)
