"""The part of the walk that reads classes and interfaces, and the members that are assigned to them."""

from __future__ import annotations

from collections.abc import Sequence

from tree_sitter import Node

from ...model.facts import Symbol
from ...model.kinds import Role, SymbolKind
from ...text.lines import one_line
from ..syntax import expressions
from ..syntax.expressions import SELF, UNKNOWN, Expression, Operation, Space, defined, instance, variable
from ..syntax.surface import Binding
from ..syntax.tree import Tree, children, parts
from .functions import ScriptFunctionWalk
from .jsdoc import TYPE, documented_types
from .library import (
    ATTACHED,
    CONSTRUCTOR,
    PROTOTYPE,
    ScriptRule,
)
from .patterns import FUNCTION_VALUES
from .types import NOTHING, present

TYPE_AND_VALUE = int(Space.TYPE | Space.VALUE)


class ScriptClassWalk(ScriptFunctionWalk):
    def __init__(self, tree: Tree, symbols: Sequence[Symbol]) -> None:
        super().__init__(tree, symbols)
        #: By field that is only ever assigned, as in plain JavaScript: its name, and its values so far.
        self._assigned: dict[str, tuple[Node, list[Expression]]] = {}
        #: The class whose body is open, if it has a symbol.
        self._class: Symbol | None = None

    def declare_assigned_fields(self) -> None:
        """Their types are known only once the whole file is read."""
        for name, values in self._assigned.values():
            self.declare(name, type=present(values))

    def visit_named(self, value: Node | None, name: Node | None) -> Expression:
        if value and value.type in (*FUNCTION_VALUES, "method_definition"):
            return self.visit_function(value, name)
        if value and value.type == "class":
            return self._visit_class(value, name)
        with self.inside(name):
            meaning = self.visit(value)
        self.declare(name, type=meaning)
        return meaning

    def receiver(self, function: Node, name: Node | None) -> Expression:
        symbol = self.symbol_at(name)
        is_in_class = function.parent is not None and function.parent.type == "class_body"
        if is_in_class and not children(function, "static"):
            return self.local("this") or UNKNOWN
        if symbol is None:
            return UNKNOWN
        if not symbol.parent:
            # Before classes, a function in upper case made objects.
            is_maker = symbol.name[:1].isupper() and function.type == "function_declaration"
            return instance(defined(symbol.name, Space.TERM)) if is_maker else UNKNOWN
        if self._class and symbol.parent == self._class.name and not children(function, "static"):
            return self.local("this") or UNKNOWN
        holder = expressions.name(symbol.parent, Space.TERM)
        if symbol.parent in self.defined_names:
            holder = defined(symbol.parent, Space.TERM)
        is_on_prototype = self.tree.text.endswith(f"{PROTOTYPE}.", 0, symbol.offset)
        return instance(holder) if is_on_prototype else holder

    def on_class_declaration(self, node: Node) -> Expression:
        return self._visit_class(node, node.child_by_field_name("name"))

    on_abstract_class_declaration = on_class = on_interface_declaration = on_class_declaration

    def _visit_class(self, node: Node, name: Node | None) -> Expression:
        outer = self._class
        with self.inside(name) as symbol:
            self._class = symbol
            if node.type == "class" and not self.symbol_at(node.child_by_field_name("name")):
                self.bind(self.tree.field(node, "name"), UNKNOWN, Space.TERM | Space.TYPE)
            for decorator in children(node, "decorator"):
                self.visit(decorator)
            variables = self.bind_type_parameters(node)
            bases = self._visit_bases(node)
            this = instance(defined(symbol.name), *variables) if symbol else UNKNOWN
            self.bind("this", variable(SELF, this) if symbol else UNKNOWN)
            self.bind("super", next(iter(bases), UNKNOWN))
            space = int(Space.TYPE) if node.type == "interface_declaration" else TYPE_AND_VALUE
            self.declare(name, type_parameters=variables, bases=tuple(bases), space=space)
            self._visit_members(node.child_by_field_name("body"), name)
        self._class = outer
        return defined(symbol.name) if symbol else UNKNOWN

    def _visit_bases(self, node: Node) -> list[Expression]:
        bases = []
        for heritage in children(node, "class_heritage", "extends_type_clause"):
            for clause in children(heritage, "extends_clause", "implements_clause") or [heritage]:
                for base in parts(clause):
                    if clause.type in ("implements_clause", "extends_type_clause"):
                        bases.append(self.named_type(base, Role.INHERIT))
                    elif base.type != "type_arguments":
                        bases.append(instance(self.visit(base), *self.type_arguments(clause)))
                        self.recast(base, Role.INHERIT)
        return bases

    def _visit_members(self, body: Node | None, name: Node | None) -> None:
        members = parts(body)
        # The constructor comes first, since it may define fields.
        members.sort(key=lambda each: self.tree.field(each, "name") != CONSTRUCTOR)
        calls = []
        for each in members:
            if self.tree.field(each, "name") == CONSTRUCTOR:
                self._add_fields(each)
            meaning = self.visit(each)
            if each.type == "call_signature":
                calls.append(meaning)
        if len(calls) == 1:
            self.declare(name, type=calls[0])

    def _add_fields(self, constructor: Node) -> None:
        """Those that a constructor defines: `private a: A` among its parameters, and `this.a = ...`."""
        for each in parts(constructor.child_by_field_name("parameters")):
            if children(each, "accessibility_modifier", "readonly"):
                self._add_field(each.child_by_field_name("pattern"), self.tree.field(each, "type"))
        if not self.is_plain_javascript:
            return
        for statement in children(constructor.child_by_field_name("body"), "expression_statement"):
            for assignment in children(statement, "assignment_expression"):
                left = assignment.children[0]
                name = left.child_by_field_name("property")
                if name and self.tree.field(left, "object") == "this" and self._add_field(name, ""):
                    self._assigned[self.symbols[-1].name] = name, []

    def _add_field(self, name: Node | None, signature: str) -> bool:
        word = self.tree.text_of(name)
        if name is None or self._class is None or f"{self._class.name}.{word}" in self.defined_names:
            return False
        qualified, line = f"{self._class.name}.{word}", self.tree.line(name)
        private = word.startswith(("_", "#")) or self.tree.text.endswith(
            ("private ", "private readonly "), 0, name.start_byte
        )
        place = line, line, self._class.name, word, name.start_byte
        self.add_symbol(
            Symbol(qualified, SymbolKind.VARIABLE, *place, "field", one_line(signature, 100), private=private)
        )
        self.defined_names.add(qualified)
        return True

    def visit_member_definition(self, left: Node, right: Node) -> Expression:
        if self.tree.field(left, "object") == "this":
            value = self.visit(right)
            self.note_assignment(left, documented_types(self, left).get(TYPE, value))
            return value
        self.visit_field(left, "object")
        name = left.child_by_field_name("property")
        meaning = self.visit_named(right, name)
        self.declare(name, static=not self.tree.field(left, "object").endswith(PROTOTYPE))
        return meaning

    def note_assignment(self, left: Node, value: Expression) -> None:
        super().note_assignment(left, value)
        holder, word = self.tree.field(left, "object"), self.tree.field(left, "property")
        if holder == "this" and self._class and f"{self._class.name}.{word}" in self._assigned:
            if value is not UNKNOWN:
                self._assigned[f"{self._class.name}.{word}"][1].append(value)
        elif _names_a_definition(value) and not self.marks:
            self._attach(holder, word, value)

    def _attach(self, holder: str, word: str, value: Expression) -> None:
        """`Socket.Server = Server` or `Socket.prototype.Server = Server`, at the top of a file."""
        if holder.isidentifier():
            self.bindings.append(Binding(ATTACHED + holder, word, value))
        elif holder.removesuffix(PROTOTYPE).isidentifier():
            # Each object may be given another, so only the type is kept.
            self.bindings.append(
                Binding(ATTACHED + holder, word, expressions.special(ScriptRule.VALUE, value))
            )

    def on_method_definition(self, node: Node) -> Expression:
        name = node.child_by_field_name("name")
        if name and name.type == "computed_property_name":
            self.visit(name)
        return self.visit_function(node, name)

    on_method_signature = on_abstract_method_signature = on_method_definition

    def on_field_definition(self, node: Node) -> Expression:
        name = node.child_by_field_name("name") or node.child_by_field_name("property")
        value = node.child_by_field_name("value")
        with self.inside(name) as symbol:
            for each in children(node, "decorator", "computed_property_name"):
                self.visit(each)
            if children(node, "static"):
                self.bind("this", defined(self._class.name) if self._class else UNKNOWN)
            if node.child_by_field_name("type"):
                meaning = self.visit_field(node, "type")
                self.visit_typed(value, name, meaning)
            else:
                meaning = documented_types(self, node).get(TYPE, self.visit_named(value, name))
        if symbol and symbol.kind is SymbolKind.VARIABLE:
            self.declare(name, type=meaning)
            if name and self.is_plain_javascript and (value is None or meaning == NOTHING):
                self._assigned[symbol.name] = name, [meaning] if meaning is not UNKNOWN else []
        self.declare(name, static=bool(children(node, "static")))
        return meaning

    on_public_field_definition = on_property_signature = on_field_definition


def _names_a_definition(value: Expression) -> bool:
    """Whether it is a plain name or a `require`."""
    if value.operation is Operation.SPECIAL:
        return value.name == ScriptRule.REQUIRE
    return value.operation is Operation.NAME
