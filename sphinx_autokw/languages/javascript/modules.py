"""The part of the walk that reads what a file imports and exports."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence

from msgspec.structs import replace
from tree_sitter import Node

from ...model.facts import Import, Symbol
from ...model.kinds import ImportMark, Role, SymbolKind
from ..syntax import expressions
from ..syntax.expressions import UNKNOWN, Expression, Space, imported, member, special
from ..syntax.surface import GLOB, Binding
from ..syntax.tree import Tree, children, parts
from .library import ATTACHED, DEFAULT, EXPORTS, REQUIRE, WHOLE, ScriptRule
from .patterns import declared_names, is_import
from .types import ScriptTypeWalk

_TYPING_ONLY = (ImportMark.TYPING_ONLY,)


class ScriptModuleWalk(ScriptTypeWalk, ABC):
    def __init__(self, tree: Tree, symbols: Sequence[Symbol]) -> None:
        super().__init__(tree, symbols)
        self.defined_names = {symbol.name for symbol in symbols}
        #: Why an import at this place may not run when the file is loaded.
        self.marks: tuple[ImportMark, ...] = ()
        #: By position in `imports`: the names that an import statement gives the file.
        self._local_names: dict[int, set[str]] = {}

    def add_import(
        self, source: Node | None, members: Sequence[str], marks: tuple[ImportMark, ...], form: str = ""
    ) -> Expression:
        """Record an import, and give its module."""
        name = self.tree.text_of(source)[1:-1]
        if source is None or source.type != "string" or source.has_error or not name:
            return UNKNOWN
        line = self.tree.line(source)
        self.imports.append(Import(name, line, tuple(members), marks, source.start_byte + 1, len(name), form))
        return imported(f"{form} {name}")

    def mark_erased_imports(self) -> None:
        """TypeScript drops an import whose names stand only in types."""
        for position, names in self._local_names.items():
            if names & self.type_words and not names & self.value_words:
                self.imports[position] = replace(self.imports[position], marks=_TYPING_ONLY)

    def _specifiers(self, holder: Node) -> Iterator[tuple[Node, str, str]]:
        """Each name in braces: its node, its text, and what it is called from here on."""
        for group in children(holder, "named_imports", "export_clause"):
            for specifier in parts(group):
                name = specifier.child_by_field_name("name")
                if name:
                    word = self.tree.text_of(name).strip("'\"")
                    yield name, word, self.tree.field(specifier, "alias").strip("'\"") or word

    def _statement_marks(self, statement: Node, clause: Node) -> tuple[ImportMark, ...]:
        specifiers = [name.parent for name, _, _ in self._specifiers(clause)]
        are_all_types = all(children(each, "type") for each in specifiers) and not children(
            clause, "identifier"
        )
        if children(statement, "type") or (specifiers and are_all_types):
            return _TYPING_ONLY
        return ()

    def on_import_statement(self, node: Node) -> None:
        clause = next(iter(children(node, "import_clause", "import_require_clause")), node)
        specifiers = list(self._specifiers(clause))
        source = node.child_by_field_name("source") or clause.child_by_field_name("source")
        form = REQUIRE if clause.type == "import_require_clause" else ""
        marks = self._statement_marks(node, clause)
        module = self.add_import(source, [word for _, word, _ in specifiers], marks, form)
        meanings = {
            alias: self.refer(name, member(module, word), Role.IMPORT) for name, word, alias in specifiers
        }
        for name in children(clause, "identifier"):
            meaning = special(ScriptRule.REQUIRE, module) if form else member(module, DEFAULT)
            meanings[self.tree.text_of(name)] = self.refer(name, meaning, Role.IMPORT)
        for namespace in children(clause, "namespace_import"):
            meanings[self.tree.text_of(namespace.children[-1])] = module
        self.bindings.extend(Binding(self.scope, alias, meaning) for alias, meaning in meanings.items())
        if module is not UNKNOWN:
            self._local_names[len(self.imports) - 1] = set(meanings)

    def on_import_alias(self, node: Node) -> None:
        name, *_, original = parts(node)
        self.value_words.add(self.tree.text_of(original).partition(".")[0])
        self.bindings.append(
            Binding(self.scope, self.tree.text_of(name), self.type_name(original, Role.IMPORT))
        )

    def export(self, name: str, meaning: Expression) -> None:
        self.bindings.append(Binding(self.scope or EXPORTS, name, meaning, exported=True))

    def on_export_statement(self, node: Node) -> None:
        if node.child_by_field_name("source"):
            self._export_from(node)
            return
        for name, word, alias in self._specifiers(node):
            (self.type_words if children(node, "type") else self.value_words).add(word)
            meaning = self.use(name, Space.ANY, Role.IMPORT)
            if alias == word and self.scope:
                # A namespace's own definition is found first, so this only serves for one from outside it.
                meaning = expressions.name(word, Space.ANY)
            self.export(alias, meaning)
        for decorator in children(node, "decorator"):
            self.visit(decorator)
        declaration = node.child_by_field_name("declaration")
        if declaration:
            self.visit(declaration)
            for name in declared_names(declaration):
                word = self.tree.text_of(name)
                if children(node, "default"):
                    self.export(DEFAULT, expressions.name(word, Space.ANY, self.scope))
                elif not self.scope:
                    self.export(word, expressions.name(word, Space.ANY))
        for keyword in children(node, "default", "="):
            if not declaration:
                self.export_value(DEFAULT if keyword.type == "default" else WHOLE, parts(node)[-1], keyword)

    def export_value(self, name: str, value: Node, key: Node | None) -> None:
        """Export an expression. `key` is the name of its symbol, if it has one."""
        symbol = self.symbol_at(key) or self.symbol_at(value.child_by_field_name("name"))
        if symbol:
            self.visit_named(
                value, self.tree.root.descendant_for_byte_range(symbol.offset, symbol.offset + 1)
            )
            self.export(name, expressions.defined(symbol.name, Space.ANY))
            self.declare(key, static=True)
        elif value.type == "identifier":
            self.value_words.add(self.tree.text_of(value))
            self.export(name, self.use(value, Space.ANY, Role.IMPORT))
        elif is_import(self.tree, value):
            self.export(name, self.visit(value))
        elif self._passes_on(name, value):
            self.export(name, self.visit(value))
            self.recast(value, Role.IMPORT)
        elif key and self._is_unlisted_value(key, value):
            self._add_value(key, value)
            self.export_value(name, value, key)
        else:
            self.export(name, expressions.brief(special(ScriptRule.VALUE, self.visit(value))))

    def _passes_on(self, name: str, value: Node) -> bool:
        """Whether an export is the same name of an imported module: `exports.a = tools.a`."""
        if value.type != "member_expression" or self.tree.field(value, "property") != name:
            return False
        holder = self.tree.field(value, "object")
        return self.local(holder) is None and any(
            (each.scope, each.name) == (self.scope, holder) for each in self.bindings
        )

    def _is_unlisted_value(self, key: Node, value: Node) -> bool:
        word = self.tree.text_of(key)
        if self.scope or self.marks or word in self.defined_names or value.type == "unary_expression":
            return False
        return word.isidentifier() and word != "exports"

    def _add_value(self, key: Node, value: Node) -> None:
        """Define what `export default ...` or `exports.a = ...` gives."""
        word, lines = self.tree.text_of(key), (self.tree.line(key), self.tree.lines.at(value.end_byte - 1))
        self.add_symbol(Symbol(word, SymbolKind.CONSTANT, *lines, "", word, key.start_byte))
        self.defined_names.add(word)
        for each in children(value, "pair", "method_definition"):
            method = self.symbol_at(each.child_by_field_name("key") or each.child_by_field_name("name"))
            if method:
                meaning = expressions.defined(method.name, Space.ANY)
                self.bindings.append(Binding(ATTACHED + word, method.name, meaning))

    @abstractmethod
    def visit_named(self, value: Node | None, name: Node | None) -> Expression:
        """Visit the value that a variable, field or export is given."""

    def _export_from(self, node: Node) -> None:
        specifiers = list(self._specifiers(node))
        members = [word for _, word, _ in specifiers]
        module = self.add_import(
            node.child_by_field_name("source"), members, self._statement_marks(node, node)
        )
        for name, word, alias in specifiers:
            self.export(alias, self.refer(name, member(module, word), Role.IMPORT))
        for namespace in children(node, "namespace_export"):
            self.export(self.tree.text_of(namespace.children[-1]), module)
        if children(node, "*"):
            self.export(GLOB, module)

    def visit_import_call(self, node: Node, is_require: bool) -> Expression:
        arguments = parts(node.child_by_field_name("arguments"))
        if not arguments or arguments[0].type != "string":
            self.visit_field(node, "arguments")
            return UNKNOWN
        holder = node.parent
        if holder and holder.type == "await_expression":
            holder = holder.parent
        pattern = holder and holder.child_by_field_name("name")
        taken = children(pattern, "shorthand_property_identifier_pattern", "pair_pattern")
        members = [self.tree.field(each, "key") or self.tree.text_of(each) for each in taken]
        if is_require:
            return special(ScriptRule.REQUIRE, self.add_import(arguments[0], members, self.marks, REQUIRE))
        if self.open_types:
            return self.add_import(arguments[0], (), _TYPING_ONLY)
        return expressions.built_in("Promise", self.add_import(arguments[0], members, (ImportMark.LAZY,)))
