"""The part of Java's walk that reads types and annotations."""

from __future__ import annotations

from tree_sitter import Node

from ...model.kinds import Role
from ..syntax.expressions import UNKNOWN, Expression, Space, built_in, either, instance, variable
from ..syntax.tree import children, first_part, parts
from ..syntax.walk import Walk
from .library import ARRAY


class JavaTypeWalk(Walk):
    def type_name(self, node: Node | None, role: Role = Role.ANNOTATE) -> Expression:
        """A type itself, without its arguments."""
        if node is None:
            return UNKNOWN
        if node.type in ("type_identifier", "identifier"):
            return self.use(node, Space.TYPE, role)
        if (
            node.type in ("scoped_type_identifier", "scoped_identifier")
            and node.end_byte - node.start_byte < 300
        ):
            qualifier, *_, last = parts(node)
            return self.use_member(self.type_name(qualifier), last, Space.TYPE, role)
        if node.type == "generic_type":
            return self.type_name(first_part(node), role)
        return UNKNOWN

    def named_type(self, node: Node | None, role: Role) -> Expression:
        """A value of a class, with the class's name in this role."""
        if node is not None and node.type == "annotated_type":
            *annotations, node = node.named_children
            for annotation in annotations:
                self.visit(annotation)
        arguments = [self.visit(each) for group in children(node, "type_arguments") for each in parts(group)]
        return instance(self.type_name(node, role), *arguments)

    def on_type_identifier(self, node: Node) -> Expression:
        if self.tree.text_of(node) == "var":
            return UNKNOWN
        return self.named_type(node, Role.ANNOTATE)

    on_scoped_type_identifier = on_generic_type = on_annotated_type = on_type_identifier

    def on_integral_type(self, node: Node) -> Expression:
        return built_in(self.tree.text_of(node))

    on_floating_point_type = on_boolean_type = on_void_type = on_integral_type

    def on_array_type(self, node: Node) -> Expression:
        return self.with_dimensions(self.visit_field(node, "element"), node)

    def with_dimensions(self, element: Expression, holder: Node) -> Expression:
        """An array of something, with as many levels as `holder` has pairs of brackets."""
        for dimensions in holder.children_by_field_name("dimensions"):
            for _ in children(dimensions, "["):
                element = built_in(ARRAY, element)
        return element

    def on_wildcard(self, node: Node) -> Expression:
        bounds = [self.visit(each) for each in parts(node) if each.type != "super"]
        if bounds and not children(node, "super"):
            return bounds[-1]
        return UNKNOWN

    def on_catch_type(self, node: Node) -> Expression:
        return either(*map(self.visit, parts(node)))

    def bind_type_parameters(self, holder: Node) -> tuple[Expression, ...]:
        """Bring the type parameters of a class or method into scope."""
        found = children(holder.child_by_field_name("type_parameters"), "type_parameter")
        names = ["".join(map(self.tree.text_of, children(each, "type_identifier"))) for each in found]
        for name in names:
            self.bind(name, variable(name), Space.TYPE)
        variables = []
        for name, node in zip(names, found, strict=True):
            bounds = [self.visit(each) for bound in children(node, "type_bound") for each in parts(bound)]
            variables.append(variable(name, *bounds))
            self.bind(name, variables[-1], Space.TYPE)
        return tuple(variables)

    def on_annotation(self, node: Node) -> None:
        annotation = instance(self.type_name(node.child_by_field_name("name"), Role.DECORATE))
        for argument in parts(node.child_by_field_name("arguments")):
            if argument.type == "element_value_pair":
                self.use_member(annotation, argument.child_by_field_name("key"), Space.FUNCTION, Role.WRITE)
                self.visit_field(argument, "value")
            else:
                self.visit(argument)

    on_marker_annotation = on_annotation
