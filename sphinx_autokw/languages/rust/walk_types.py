"""The part of Rust's walk that reads paths, types and type parameters."""

from __future__ import annotations

from tree_sitter import Node

from ...model.kinds import Role
from ..syntax.expressions import (
    FUNCTION,
    SELF,
    TUPLE,
    UNKNOWN,
    Expression,
    Operation,
    Space,
    all_of,
    built_in,
    defined,
    imported,
    instance,
    member,
    variable,
)
from ..syntax.tree import children, parts
from ..syntax.walk import Walk
from .library import SLICE, Start

_SCOPED = ("scoped_identifier", "scoped_type_identifier")
_GENERIC = ("generic_type", "generic_type_with_turbofish")
_MAX_SEGMENTS = 40


class RustTypeWalk(Walk):
    """A reference is the same as what it refers to."""

    def this_module(self) -> Expression:
        if self.scope:
            return defined(self.scope)
        return imported(Start.FILE)

    def path(self, node: Node | None, space: Space, role: Role) -> Expression:
        """What a path names, whose last word has this role."""
        steps: list[Node] = []
        while node and node.type in (*_SCOPED, *_GENERIC):
            steps.append(node)
            node = node.child_by_field_name("path" if node.type in _SCOPED else "type")
        if len(steps) > _MAX_SEGMENTS:
            return UNKNOWN
        last = next((step for step in steps if step.type in _SCOPED), None)
        if last is None:
            found = self.path_start(node, space, role)
        else:
            found = self.path_start(node, Space.TYPE, Role.ANNOTATE if role is Role.ANNOTATE else Role.READ)
        for step in reversed(steps):
            if step.type in _GENERIC:
                found = instance(found, *self.type_arguments(step))
            elif step == last:
                found = self.path_step(found, step.child_by_field_name("name"), space, role)
            else:
                found = self.path_step(found, step.child_by_field_name("name"), Space.TYPE, Role.READ)
        return found

    def path_start(self, node: Node | None, space: Space, role: Role) -> Expression:
        if node is None:
            return imported(Start.CRATES)
        if node.type not in ("identifier", "type_identifier", "self", "super", "crate", "metavariable"):
            return self.visit(node)
        word = self.tree.text_of(node)
        if word in ("crate", "$crate"):
            return imported(Start.CRATE)
        if word == "self":
            return self.this_module()
        if word == "super":
            return self.local(word, Space.TYPE) or member(self.this_module(), word, Space.TYPE)
        if word == SELF or word.startswith("$"):
            return self.local(word, Space.TYPE) or UNKNOWN
        return self.use(node, space, role)

    def path_step(self, holder: Expression, name: Node | None, space: Space, role: Role) -> Expression:
        if self.tree.text_of(name) in ("super", "self"):
            return member(holder, self.tree.text_of(name), Space.TYPE)
        return self.use_member(holder, name, space, role)

    def type_arguments(self, holder: Node) -> list[Expression]:
        """With what is given to associated types, as in `Iterator<Item = T>`."""
        written = parts(holder.child_by_field_name("type_arguments"))
        return [self.visit(each) for each in written if each.type != "lifetime"]

    def on_type_binding(self, node: Node) -> Expression:
        return self.visit_field(node, "type")

    on_reference_type = on_pointer_type = on_higher_ranked_trait_bound = on_type_binding

    def named_type(self, node: Node | None, role: Role) -> Expression:
        """A value of a type, with the type's name in this role."""
        found = self.path(node, Space.TYPE, role)
        if found.operation in (Operation.NAME, Operation.MEMBER, Operation.FIRST):
            return instance(found)
        return found

    def on_type_identifier(self, node: Node) -> Expression:
        return self.named_type(node, Role.ANNOTATE)

    on_generic_type = on_type_identifier

    def on_scoped_type_identifier(self, node: Node) -> Expression:
        found = self.named_type(node, Role.ANNOTATE)
        # Each `impl` of a type may give its own meaning to `Self::Error`.
        return self.local(self.tree.text_of(node), Space.TYPE) or found

    def on_primitive_type(self, node: Node) -> Expression:
        return built_in(self.tree.text_of(node))

    def on_array_type(self, node: Node) -> Expression:
        self.visit_field(node, "length")
        return built_in(SLICE, self.visit_field(node, "element"))

    def on_tuple_type(self, node: Node) -> Expression:
        elements = [self.visit(each) for each in parts(node) if each.type != "attribute_item"]
        if len(elements) == 1 and not children(node, ","):
            return elements[0]
        return built_in(TUPLE, *elements)

    def on_function_type(self, node: Node) -> Expression:
        parameters = [
            self.visit(each.child_by_field_name("type") if each.type == "parameter" else each)
            for each in parts(node.child_by_field_name("parameters"))
        ]
        return built_in(FUNCTION, self.visit_field(node, "return_type"), *parameters)

    def on_dynamic_type(self, node: Node) -> Expression:
        return self.visit_field(node, "trait")

    on_abstract_type = on_dynamic_type

    def on_bounded_type(self, node: Node) -> Expression:
        return all_of(*map(self.visit, parts(node)))

    on_trait_bounds = on_bracketed_type = on_bounded_type

    def on_qualified_type(self, node: Node) -> Expression:
        self.visit_field(node, "type")
        return self.visit_field(node, "alias")

    def on_lifetime(self, node: Node) -> None:
        """Its name is no reference."""

    on_label = on_visibility_modifier = on_removed_trait_bound = on_lifetime
    on_attribute_item = on_inner_attribute_item = on_lifetime

    @staticmethod
    def traits_among(bounds: Node | None) -> list[Node]:
        return [each for each in parts(bounds) if "type" in each.type]

    def bind_type_parameters(self, holder: Node) -> tuple[Expression, ...]:
        """Bring an item's type parameters into scope, and add its `where` clause to their bounds."""
        written = children(holder.child_by_field_name("type_parameters"), "type_parameter", "const_parameter")
        names = [self.tree.field(each, "name") for each in written]
        for name in names:
            self.bind(name, variable(name), Space.TYPE | Space.VALUE)
        bounded = list(zip(names, written, strict=True))
        for clause in children(holder, "where_clause"):
            bounded += [(self.tree.field(each, "left"), each) for each in children(clause, "where_predicate")]
        for name, node in bounded:
            for field in ("left", "type", "default_type"):
                self.visit_field(node, field)
            self._add_bounds(name, [self.visit(each) for each in parts(node.child_by_field_name("bounds"))])
        return tuple(map(variable, names))

    def _add_bounds(self, name: str, bounds: list[Expression]) -> None:
        known = self.local(name, Space.TYPE)
        if known is None or known.operation is not Operation.VARIABLE:
            return
        # As a function's own type, it takes part in inferring the other parameters.
        function = next((each for each in bounds if each.name == FUNCTION), None)
        bounds = [each for each in (*known.operands, *bounds) if each is not UNKNOWN]
        self.bind(name, function or variable(name, *bounds), Space.TYPE | Space.VALUE)
