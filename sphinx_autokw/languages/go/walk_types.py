"""The part of Go's walk that reads types and signatures."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace
from tree_sitter import Node

from ...model.facts import Symbol
from ...model.kinds import Role, SymbolKind
from ..syntax.expressions import (
    FUNCTION,
    TUPLE,
    UNKNOWN,
    Expression,
    all_of,
    brief,
    built_in,
    defined,
    instance,
    variable,
)
from ..syntax.surface import Declaration
from ..syntax.tree import Tree, children, parts
from ..syntax.walk import Walk
from .library import CHANNEL, MAP, NAMES, POINTER, SLICE, SYNONYMS, UNNAMED, GoLabel

_PARAMETERS = ("parameter_declaration", "variadic_parameter_declaration")
_FIELD = GoLabel.FIELD.value


def embedded_in(shape: Node) -> list[Node]:
    """The types that a struct or an interface embeds."""
    if shape.type == "struct_type":
        fields = children(shape.children[-1], "field_declaration")
        unnamed = (
            each.child_by_field_name("type") for each in fields if not each.child_by_field_name("name")
        )
        return [each for each in unnamed if each]
    elements = (each.children[0] for each in children(shape, "type_elem") if each.child_count == 1)
    return [each for each in elements if each.type != "negated_type"]


class GoTypeWalk(Walk):
    def __init__(self, tree: Tree, symbols: Sequence[Symbol]) -> None:
        super().__init__(tree, symbols)
        #: Fields, and the types without a symbol with their methods.
        self.hidden: list[Declaration] = []
        #: By the name before a dot, if that is no local: the names after it.
        self.selected: dict[str, dict[str, None]] = defaultdict(dict)
        self._unnamed_types = 0

    def select(self, holder: Node | None, name: Node | None, role: Role) -> Expression:
        """`holder.name`, where the holder is one word."""
        if holder is None:
            return UNKNOWN
        word = self.tree.text_of(holder)
        if self.local(word, NAMES) is None:
            self.selected[word][self.tree.text_of(name)] = None
        return self.use_member(self.use(holder, NAMES), name, NAMES, role)

    def type_name(self, node: Node | None, role: Role) -> Expression:
        if node and node.type == "qualified_type":
            return self.select(node.child_by_field_name("package"), node.child_by_field_name("name"), role)
        if node and node.type == "type_identifier":
            return self.use(node, NAMES, role)
        return self.visit(node)

    def named_type(self, node: Node | None, role: Role) -> Expression:
        """A value of a type, with the type's name in this role."""
        if node is None or node.type != "generic_type":
            return instance(self.type_name(node, role))
        return instance(self.type_name(node.child_by_field_name("type"), role), *self.type_arguments(node))

    def type_arguments(self, holder: Node) -> list[Expression]:
        return [self.visit(each) for each in parts(holder.child_by_field_name("type_arguments"))]

    def on_type_identifier(self, node: Node) -> Expression:
        if self.tree.text_of(node) in SYNONYMS:
            return built_in(SYNONYMS[self.tree.text_of(node)])
        return self.named_type(node, Role.ANNOTATE)

    def on_generic_type(self, node: Node) -> Expression:
        return self.named_type(node, Role.ANNOTATE)

    on_qualified_type = on_generic_type

    def on_type_elem(self, node: Node) -> Expression:
        choices = [self.visit(each) for each in parts(node)]
        return choices[0] if len(choices) == 1 else UNKNOWN

    on_parenthesized_type = on_type_constraint = on_negated_type = on_type_elem

    def on_pointer_type(self, node: Node) -> Expression:
        return built_in(POINTER, self.on_type_elem(node))

    def on_slice_type(self, node: Node) -> Expression:
        self.visit_field(node, "length")
        return built_in(SLICE, self.visit_field(node, "element"))

    on_array_type = on_implicit_length_array_type = on_slice_type

    def on_map_type(self, node: Node) -> Expression:
        return built_in(MAP, self.visit_field(node, "key"), self.visit_field(node, "value"))

    def on_channel_type(self, node: Node) -> Expression:
        return built_in(CHANNEL, self.visit_field(node, "value"))

    def on_function_type(self, node: Node) -> Expression:
        with self.block():
            signature = self.bind_signature(node)
        return built_in(FUNCTION, signature["type"], *signature["parameters"])

    def bind_signature(self, function: Node) -> dict[str, Any]:
        """Bring a function's parameters and results into scope, and give the fields of its `Declaration`."""
        written, result = function.child_by_field_name("parameters"), function.child_by_field_name("result")
        parameters, results = self.parameters(written), self.parameters(result)
        if result and result.type != "parameter_list":
            results = [("", self.visit(result))]
        # A parameter may have the name of a type that a later one has.
        for word, meaning in (*parameters, *results):
            self.bind(word, meaning, NAMES)
        types = [meaning for _, meaning in results]
        return {
            "type": types[0] if len(types) == 1 else built_in(TUPLE, *types),
            "parameters": tuple(meaning for _, meaning in parameters),
            "variadic": bool(children(written, "variadic_parameter_declaration")),
        }

    def parameters(self, written: Node | None) -> list[tuple[str, Expression]]:
        found = []
        for declaration in children(written, *_PARAMETERS):
            meaning = self.visit_field(declaration, "type")
            if declaration.type == "variadic_parameter_declaration":
                meaning = built_in(SLICE, meaning)
            words = [self.tree.text_of(each) for each in names_in(declaration)]
            found += [(word, meaning) for word in words or [""]]
        return found

    def bind_type_parameters(self, holder: Node) -> tuple[Expression, ...]:
        written = children(holder.child_by_field_name("type_parameters"), "type_parameter_declaration")
        named = [(self.tree.text_of(name), each) for each in written for name in names_in(each)]
        for word, _ in named:
            self.bind(word, variable(word), NAMES)
        variables = tuple(variable(word, all_of(self.visit_field(each, "type"))) for word, each in named)
        for each in variables:
            self.bind(each.name, each, NAMES)
        return variables

    def on_struct_type(self, node: Node) -> Expression:
        if node.type == "interface_type" and not parts(node):
            return built_in("any")
        return self.unnamed_type(node)

    on_interface_type = on_struct_type

    def unnamed_type(self, shape: Node, local_name: str = "") -> Expression:
        """A value of a struct or an interface that has no symbol."""
        self._unnamed_types += 1
        name = f"{UNNAMED}{self._unnamed_types}"
        this = instance(defined(name))
        if local_name:
            self.bind(local_name, this, NAMES)
        bases = self.declare_members(shape, name)
        self._hide(name, "", SymbolKind.CLASS, shape.type.removesuffix("_type"), bases=bases)
        return this

    def _hide(self, word: str, holder: str, kind: SymbolKind, label: str, **fields: Any) -> None:
        name = f"{holder}.{word}" if holder else word
        self.hidden.append(replace(Declaration(name, holder, word, kind, label, 0, int(NAMES)), **fields))

    def declare_members(self, shape: Node, holder: str) -> tuple[Expression, ...]:
        """Declare the fields of a struct or the methods of an interface, and give what it embeds."""
        for field in children(shape.children[-1], "field_declaration"):
            if names_in(field):
                meaning = brief(self.visit_field(field, "type"))
                for name in names_in(field):
                    self._hide(self.tree.text_of(name), holder, SymbolKind.VARIABLE, _FIELD, type=meaning)
        for method in children(shape, "method_elem"):
            self._declare_method(method, holder)
        embedded = embedded_in(shape)
        role = Role.ANNOTATE if holder.startswith(UNNAMED) else Role.INHERIT
        bases = [self.named_type(each, role) for each in embedded]
        if shape.type == "struct_type":
            for written, base in zip(embedded, bases, strict=True):
                word = self.tree.text_of(written).partition("[")[0].rpartition(".")[2]
                self._hide(word, holder, SymbolKind.VARIABLE, _FIELD, type=base)
        # A union of types makes it a constraint, which no method set satisfies.
        for union in children(shape, "type_elem"):
            if union.children[0] not in embedded:
                self.visit(union)
                bases.append(UNKNOWN)
        return tuple(bases)

    def _declare_method(self, method: Node, holder: str) -> None:
        name = method.child_by_field_name("name")
        with self.inside(name):
            signature = self.bind_signature(method)
        if not self.declare(name, **signature):
            self._hide(self.tree.text_of(name), holder, SymbolKind.METHOD, "", **signature)


def names_in(declaration: Node) -> list[Node]:
    return [each for each in declaration.children_by_field_name("name") if each.is_named]
