"""Reads patterns, and the constructs that bind them: `let`, `match`, loops and closures."""

from __future__ import annotations

from tree_sitter import Node

from ....model.kinds import Role
from ...syntax.expressions import (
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
from ...syntax.library import EACH, ELEMENT
from ...syntax.tree import children, parts
from ...syntax.walk import Handlers
from ..library import RustRule, field_key
from .state import RustWalk
from .types import visit_path

_TRANSPARENT = ("ref_pattern", "mut_pattern", "reference_pattern", "or_pattern", "captured_pattern")
_PUNCTUATION = ("(", ")", "[", "]", "|", ",")
#: The local that holds the type which a closure is to have.
WANTED_CLOSURE = "|closure|"
_Part = tuple[Node | None, Expression]

handles = Handlers[RustWalk]()


def _bind_pattern(walk: RustWalk, pattern: Node | None, value: Expression) -> None:
    """Bind the names in a pattern that is matched against a value."""
    pending: list[_Part] = [(pattern, value)]
    while pending:
        node, value = pending.pop()
        if node is not None:
            pending += _take_apart(walk, node, value)


def _take_apart(walk: RustWalk, node: Node, value: Expression) -> list[_Part]:
    match node.type:
        case "identifier" if walk.tree.text[node.start_byte].isupper():
            visit_path(walk, node, Space.VALUE, Role.READ)
        case "identifier" | "self" | "shorthand_field_identifier":
            walk.bind(walk.tree.text_of(node), value)
        case "tuple_pattern":
            return _by_position(_elements(node.children), value)
        case "slice_pattern":
            return [(each, _slice_part(each, value)) for each in parts(node)]
        case "tuple_struct_pattern":
            return _tuple_struct_parts(walk, node, value)
        case "struct_pattern":
            return _struct_parts(walk, node, value)
        case node_type if node_type in _TRANSPARENT:
            return [(each, value) for each in parts(node)]
        case _:
            walk.visit(node)
    return []


def _unpacked(walk: RustWalk, pattern: Node, value: Expression, space: Space) -> Expression:
    constructor = visit_path(walk, pattern.child_by_field_name("type"), space, Role.READ)
    return special(RustRule.UNPACK, constructor, brief(value))


def _tuple_struct_parts(walk: RustWalk, node: Node, value: Expression) -> list[_Part]:
    elements, word = _elements(node.children[1:]), walk.tree.field(node, "type")
    unpacked = _unpacked(walk, node, value, Space.VALUE)
    if word in ("Some", "Ok", "Err"):
        return [(each, member(value, word)) for each in elements]
    if word in ("Poll::Ready", "Cow::Borrowed", "Cow::Owned"):
        return _by_position(elements, value)
    return _by_position(elements, unpacked)


def _struct_parts(walk: RustWalk, node: Node, value: Expression) -> list[_Part]:
    unpacked = _unpacked(walk, node, value, Space.TYPE | Space.VALUE)
    return [
        (
            each.child_by_field_name("pattern") or each.child_by_field_name("name"),
            member(unpacked, field_key(walk.tree.field(each, "name")), Space.VALUE),
        )
        for each in children(node, "field_pattern")
    ]


@handles("let_declaration", "let_condition")
def _on_let_declaration(walk: RustWalk, node: Node) -> None:
    declared, value = walk.visit_field(node, "type"), walk.visit_field(node, "value")
    walk.visit_field(node, "alternative")
    if declared is not UNKNOWN and "_" not in walk.tree.field(node, "type"):
        value = declared
    _bind_pattern(walk, node.child_by_field_name("pattern"), first(declared, value))


@handles("parameter")
def _on_parameter(walk: RustWalk, node: Node) -> Expression:
    declared = walk.visit_field(node, "type")
    _bind_pattern(walk, node.child_by_field_name("pattern"), declared)
    return declared


@handles("if_expression")
def _on_if_expression(walk: RustWalk, node: Node) -> Expression:
    with walk.block():
        walk.visit_field(node, "condition")
        value = walk.visit_field(node, "consequence")
    others = [walk.visit(each) for each in parts(node.child_by_field_name("alternative"))]
    return _common([value, *others])


@handles("while_expression")
def _on_while_expression(walk: RustWalk, node: Node) -> None:
    with walk.block():
        walk.visit_children(node)


@handles("for_expression")
def _on_for_expression(walk: RustWalk, node: Node) -> None:
    each = member(walk.visit_field(node, "value"), EACH)
    with walk.block():
        _bind_pattern(walk, node.child_by_field_name("pattern"), each)
        walk.visit_field(node, "body")


@handles("match_expression")
def _on_match_expression(walk: RustWalk, node: Node) -> Expression:
    subject = walk.visit_field(node, "value")
    values = []
    for arm in children(node.child_by_field_name("body"), "match_arm"):
        with walk.block():
            for pattern in children(arm, "match_pattern"):
                _bind_pattern(walk, next(iter(pattern.children), None), subject)
                walk.visit_field(pattern, "condition")
            values.append(walk.visit_field(arm, "value"))
    return _common(values)


@handles("closure_expression")
def _on_closure_expression(walk: RustWalk, node: Node) -> Expression:
    wanted = walk.local(WANTED_CLOSURE) or UNKNOWN
    written = node.child_by_field_name("parameters")
    with walk.block():
        walk.bind(WANTED_CLOSURE, UNKNOWN)
        for position, each in enumerate(_elements(written.children if written else [])):
            _bind_pattern(walk, each, parameter(wanted, position))
        result = first(walk.visit_field(node, "return_type"), walk.visit_field(node, "body"))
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
