"""The part of Java's walk that reads the package, the imports, classes and methods."""

from __future__ import annotations

from functools import cached_property

from tree_sitter import Node

from ...model.facts import Import, Symbol
from ...model.kinds import Role, SymbolKind
from ..syntax.expressions import (
    FUNCTION,
    UNKNOWN,
    Expression,
    Space,
    built_in,
    defined,
    imported,
    instance,
    member,
)
from ..syntax.surface import GLOB, Binding
from ..syntax.tree import children, parts
from .grammar_parts import base_nodes, has_modifier
from .library import ARRAY, COMPONENT, PACKAGE
from .statements import JavaStatementWalk
from .testing import is_fixture, is_marked_test

_CLASSES = ("class_declaration", "interface_declaration", "enum_declaration", "record_declaration")
_MAX_IMPORT_PARTS = 30


class JavaWalk(JavaStatementWalk):
    def on_package_declaration(self, node: Node) -> None:
        for name in children(node, "scoped_identifier", "identifier"):
            self.details[PACKAGE] = ("".join(self.tree.text_of(name).split()),)

    def on_import_declaration(self, node: Node) -> None:
        for path in children(node, "scoped_identifier", "identifier"):
            name = "".join(self.tree.text_of(path).split())
            if node.has_error or name.count(".") > _MAX_IMPORT_PARTS:
                return
            *qualifiers, last = name.split(".")
            holder = imported("")
            for qualifier in qualifiers:
                holder = member(holder, qualifier, Space.TYPE)
            if children(node, "asterisk"):
                self.bindings.append(Binding("", GLOB, member(holder, last, Space.TYPE)))
                self._add_import(name, path, (GLOB,))
            else:
                self.bindings.append(Binding("", last, member(holder, last)))
                self.use_member(holder, path.child_by_field_name("name"), Space.ANY, Role.IMPORT)
                self._add_import(name, path.child_by_field_name("scope") or path, ())

    def _add_import(self, name: str, linked: Node, members: tuple[str, ...]) -> None:
        length = linked.end_byte - linked.start_byte
        self.imports.append(Import(name, self.tree.line(linked), members, (), linked.start_byte, length))

    def on_class_declaration(self, node: Node) -> None:
        name, body = node.child_by_field_name("name"), node.child_by_field_name("body")
        if not self.symbol_at(name):
            self.bind(self.tree.text_of(name), UNKNOWN, Space.TYPE)
        with self.inside(name) as symbol:
            self.visit_modifiers(node)
            variables = self.bind_type_parameters(node)
            bases = [self.named_type(each, Role.INHERIT) for each in base_nodes(node)]
            for permits in children(node, "permits"):
                self.visit_children(permits)
            if symbol is None:
                self.visit_field(node, "parameters")
                self.visit_unnamed_class(body or node.children[-1], bases)
                return
            this = instance(defined(symbol.name), *variables)
            self.bind("this", this, Space.VALUE)
            self.bind("super", bases[0] if children(node, "superclass") and bases else UNKNOWN, Space.VALUE)
            if symbol.kind is SymbolKind.ENUM:
                bases.append(built_in("Enum", this))
            self.declare(name, type_parameters=variables, bases=tuple(bases))
            with self.inside(name, is_scope=True):
                self._add_components(node, symbol)
                self.visit(body)
                self._declare_function(node)

    on_interface_declaration = on_enum_declaration = on_record_declaration = on_class_declaration
    on_annotation_type_declaration = on_class_declaration

    def _add_components(self, node: Node, record: Symbol) -> None:
        """A record's components are its fields and their accessors."""
        for component in children(node.child_by_field_name("parameters"), "formal_parameter"):
            name = component.child_by_field_name("name")
            if name is None:
                continue
            word, line = self.tree.text_of(name), self.tree.line(name)
            signature = ": " + " ".join(self.tree.field(component, "type").split())
            place = line, line, record.name, word, name.start_byte
            self.add_symbol(
                Symbol(f"{record.name}.{word}", SymbolKind.VARIABLE, *place, COMPONENT, signature)
            )
            with self.inside(name):
                self.declare(name, type=self.visit(component), space=int(Space.TERM))

    def _declare_function(self, node: Node) -> None:
        """A lambda can stand for an interface that has one abstract method."""
        methods = children(node.child_by_field_name("body"), "method_declaration")
        abstract = [each for each in methods if not each.child_by_field_name("body")]
        if node.type == "interface_declaration" and len(abstract) == 1:
            method = self.declare(abstract[0].child_by_field_name("name"))
            if method:
                function = built_in(FUNCTION, method.type, *method.parameters)
                self.declare(node.child_by_field_name("name"), type=function)

    def visit_unnamed_class(self, body: Node, bases: list[Expression]) -> None:
        with self.block():
            self.bind("this", UNKNOWN, Space.VALUE)
            self.bind("super", next(iter(bases), UNKNOWN), Space.VALUE)
            for base in bases:
                self.bind_all(base)
            for each in body.named_children:
                word = self.tree.field(each, "name")
                if each.type == "method_declaration":
                    self.bind(word, UNKNOWN, Space.FUNCTION)
                elif each.type in _CLASSES:
                    self.bind(word, UNKNOWN, Space.TYPE)
                for declarator in each.children_by_field_name("declarator"):
                    self.bind(self.tree.field(declarator, "name"), UNKNOWN, Space.VALUE)
            self.visit(body)

    def on_enum_constant(self, node: Node) -> None:
        name, enum = node.child_by_field_name("name"), self.local("this") or UNKNOWN
        self.declare(name, type=enum)
        with self.inside(name):
            self.visit_modifiers(node)
            self.visit_construction(node, enum, node)

    def on_method_declaration(self, node: Node) -> None:
        name = node.child_by_field_name("name")
        with self.inside(name):
            self.visit_modifiers(node)
            variables = self.bind_type_parameters(node)
            result = self.visit_field(node, "type")
            written = children(node.child_by_field_name("parameters"), "formal_parameter", "spread_parameter")
            self.declare(
                name,
                type=result,
                type_parameters=variables,
                parameters=tuple(map(self.visit, written)),
                variadic=bool(written) and written[-1].type == "spread_parameter",
                static=has_modifier(node, "static"),
            )
            self.bind("return", result, Space.VALUE)
            self._imply_fixtures(name)
            for part in children(node, "throws", "block", "constructor_body"):
                self.visit_children(part)
            self.visit_field(node, "value")

    on_constructor_declaration = on_compact_constructor_declaration = on_method_declaration
    on_annotation_type_element_declaration = on_method_declaration

    def _imply_fixtures(self, name: Node | None) -> None:
        """The runner calls these for each test of their class, and of the classes inside it."""
        test = self.symbol_at(name)
        if name and test and is_marked_test(test):
            for fixture in self._fixtures:
                if f"{test.parent}.".startswith(f"{fixture.parent}."):
                    self.imply(name, defined(fixture.name, Space.FUNCTION))

    @cached_property
    def _fixtures(self) -> list[Symbol]:
        return list(filter(is_fixture, self.symbols))

    def on_spread_parameter(self, node: Node) -> Expression:
        self.visit_modifiers(node)
        written = [each for each in parts(node) if each.type != "modifiers"]
        array = built_in(ARRAY, self.visit(written[0]))
        self.bind(self.tree.field(written[-1], "name"), array, Space.VALUE)
        return array
