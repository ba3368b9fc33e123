"""The part of Rust's walk that reads patterns, and the constructs that bind them."""

from __future__ import annotations

from tree_sitter import Node

from ...model.kinds import Role
from ..syntax.expressions import (
    FUNCTION,
    UNKNOWN,
    Expression,
    Space,
    brief,
    built_in,
    first,
    member,
    parameter,
    special,
)
from ..syntax.library import EACH, ELEMENT
from ..syntax.tree import children, parts
from .library import RustRule, field_key
from .walk_types import RustTypeWalk

_TRANSPARENT = ("ref_pattern", "mut_pattern", "reference_pattern", "or_pattern", "captured_pattern")
_PUNCTUATION = ("(", ")", "[", "]", "|", ",")
#: The local that holds the type which a closure is to have.
WANTED_CLOSURE = "|closure|"

_Part = tuple[Node | None, Expression]


class RustPatternWalk(RustTypeWalk):
    def bind_pattern(self, pattern: Node | None, value: Expression) -> None:
        """Bind the names in a pattern that is matched against a value."""
        pending: list[_Part] = [(pattern, value)]
        while pending:
            node, value = pending.pop()
            if node is not None:
                pending += self._take_apart(node, value)

    def _take_apart(self, node: Node, value: Expression) -> list[_Part]:
        match node.type:
            case "identifier" if self.tree.text[node.start_byte].isupper():
                self.path(node, Space.VALUE, Role.READ)
            case "identifier" | "self" | "shorthand_field_identifier":
                self.bind(self.tree.text_of(node), value)
            case "tuple_pattern":
                return _by_position(_elements(node.children), value)
            case "slice_pattern":
                return [(each, _slice_part(each, value)) for each in parts(node)]
            case "tuple_struct_pattern":
                return self._tuple_struct_parts(node, value)
            case "struct_pattern":
                return self._struct_parts(node, value)
            case node_type if node_type in _TRANSPARENT:
                return [(each, value) for each in parts(node)]
            case _:
                self.visit(node)
        return []

    def _unpacked(self, pattern: Node, value: Expression, space: Space) -> Expression:
        constructor = self.path(pattern.child_by_field_name("type"), space, Role.READ)
        return special(RustRule.UNPACK, constructor, brief(value))

    def _tuple_struct_parts(self, node: Node, value: Expression) -> list[_Part]:
        elements, word = _elements(node.children[1:]), self.tree.field(node, "type")
        unpacked = self._unpacked(node, value, Space.VALUE)
        if word in ("Some", "Ok", "Err"):
            return [(each, member(value, word)) for each in elements]
        if word in ("Poll::Ready", "Cow::Borrowed", "Cow::Owned"):
            return _by_position(elements, value)
        return _by_position(elements, unpacked)

    def _struct_parts(self, node: Node, value: Expression) -> list[_Part]:
        unpacked = self._unpacked(node, value, Space.TYPE | Space.VALUE)
        return [
            (
                each.child_by_field_name("pattern") or each.child_by_field_name("name"),
                member(unpacked, field_key(self.tree.field(each, "name")), Space.VALUE),
            )
            for each in children(node, "field_pattern")
        ]

    def on_let_declaration(self, node: Node) -> None:
        declared, value = self.visit_field(node, "type"), self.visit_field(node, "value")
        self.visit_field(node, "alternative")
        if declared is not UNKNOWN and "_" not in self.tree.field(node, "type"):
            value = declared
        self.bind_pattern(node.child_by_field_name("pattern"), first(declared, value))

    on_let_condition = on_let_declaration

    def on_parameter(self, node: Node) -> Expression:
        declared = self.visit_field(node, "type")
        self.bind_pattern(node.child_by_field_name("pattern"), declared)
        return declared

    def on_if_expression(self, node: Node) -> Expression:
        with self.block():
            self.visit_field(node, "condition")
            value = self.visit_field(node, "consequence")
        others = [self.visit(each) for each in parts(node.child_by_field_name("alternative"))]
        return _common([value, *others])

    def on_while_expression(self, node: Node) -> None:
        with self.block():
            self.visit_children(node)

    def on_for_expression(self, node: Node) -> None:
        each = member(self.visit_field(node, "value"), EACH)
        with self.block():
            self.bind_pattern(node.child_by_field_name("pattern"), each)
            self.visit_field(node, "body")

    def on_match_expression(self, node: Node) -> Expression:
        subject = self.visit_field(node, "value")
        values = []
        for arm in children(node.child_by_field_name("body"), "match_arm"):
            with self.block():
                for pattern in children(arm, "match_pattern"):
                    self.bind_pattern(next(iter(pattern.children), None), subject)
                    self.visit_field(pattern, "condition")
                values.append(self.visit_field(arm, "value"))
        return _common(values)

    def on_closure_expression(self, node: Node) -> Expression:
        wanted = self.local(WANTED_CLOSURE) or UNKNOWN
        written = node.child_by_field_name("parameters")
        with self.block():
            self.bind(WANTED_CLOSURE, UNKNOWN)
            for position, each in enumerate(_elements(written.children if written else [])):
                self.bind_pattern(each, parameter(wanted, position))
            result = first(self.visit_field(node, "return_type"), self.visit_field(node, "body"))
        return built_in(FUNCTION, result)


def _elements(nodes: list[Node]) -> list[Node]:
    """With each `_`, which is no named node."""
    return [each for each in nodes if each.type not in _PUNCTUATION and not each.is_extra]


def _by_position(elements: list[Node], value: Expression) -> list[_Part]:
    found: list[_Part] = []
    for position, each in enumerate(elements):
        if each.type == "remaining_field_pattern":
            value = UNKNOWN
        found.append((each, member(value, str(position), Space.VALUE)))
    return found


def _slice_part(pattern: Node, sequence: Expression) -> Expression:
    if children(pattern, "remaining_field_pattern"):
        return sequence
    return member(sequence, ELEMENT)


def _common(branches: list[Expression]) -> Expression:
    """All branches have one type, so any of the first few that is known will do."""
    known = [each for each in branches if each is not UNKNOWN]
    if len(known) == 1:
        return known[0]
    return first(*map(brief, known[:3]))
