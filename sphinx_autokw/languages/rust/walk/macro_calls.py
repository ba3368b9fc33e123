"""Reads the arguments of macros, and the bodies of their definitions."""

from __future__ import annotations

from tree_sitter import Node

from ....model.kinds import Role
from ...syntax.expressions import UNKNOWN, Expression, Space, built_in, call, member
from ...syntax.tree import children, parts
from ...syntax.walk import Handlers
from ..library import SUCCESS, field_key
from ..macros import QUOTING, code_in, macro_name
from .python_names import note_wrapped
from .state import RustWalk
from .types import path_start, path_step, visit_path

_WORDS = ("identifier", "self", "super", "crate", "metavariable")
_DEFINING = ("let", "mut", "ref", "fn", "struct", "enum", "trait", "type", "const", "static", "mod", "for")
_GROUPS = ("token_tree", "token_repetition")

handles = Handlers[RustWalk]()


@handles("macro_invocation")
def _on_macro_invocation(walk: RustWalk, node: Node) -> Expression:
    visit_path(walk, node.child_by_field_name("macro"), Space.MACRO, Role.CALL)
    name = macro_name(walk.tree, node)
    values = [each for group in children(node, "token_tree") for each in _visit_arguments(walk, name, group)]
    note_wrapped(walk, name, values)
    if name == "vec":
        return built_in("Vec", *values[:1])
    if name in ("try", "r#try") and values:
        return member(values[0], SUCCESS)
    if name == "ready" and values:
        return member(values[0], "0")
    if name in ("dbg", "pin") and values:
        return values[0]
    if name == "format":
        return built_in("String")
    return UNKNOWN


def _visit_arguments(walk: RustWalk, macro: str, group: Node) -> list[Expression]:
    """What each of a macro's arguments stands for, if they are a list of expressions."""
    if macro in QUOTING or not group.named_child_count:
        return []
    code = code_in(walk.tree, macro, group)
    if code and code.type == "array_expression":
        return [_macro_argument(walk, each) for each in parts(code)]
    with walk.block():
        walk.visit(code or group)
    return []


def _macro_argument(walk: RustWalk, node: Node) -> Expression:
    if node.type == "assignment_expression" and node.children[0].type == "identifier":
        return walk.visit_field(node, "right")
    if node.type in ("identifier", "scoped_identifier"):
        return visit_path(walk, node, _space_of(walk.tree.text_of(node).rpartition("::")[2]), Role.READ)
    return walk.visit(node)


@handles("macro_definition")
def _on_macro_definition(walk: RustWalk, node: Node) -> None:
    with walk.inside(node.child_by_field_name("name")):
        walk.bind("self", UNKNOWN)
        for rule in children(node, "macro_rule"):
            walk.visit_field(rule, "right")


@handles("token_tree", "token_repetition")
def _on_token_tree(walk: RustWalk, node: Node) -> None:
    """Tokens that read as no code. Only paths, calls and the members of known values count."""
    tokens = [each for each in node.children if not each.is_extra]
    words = ["", *(walk.tree.text[each.start_byte : each.start_byte + 1] for each in tokens), "", ""]
    for position, token in enumerate(tokens, 1):
        if token.type not in _GROUPS:
            words[position] = walk.tree.text_of(token)
    value = UNKNOWN
    with walk.block():
        for position, token in enumerate(tokens, 1):
            before, after = words[position - 1], words[position + 1]
            if token.type in _WORDS:
                value = _loose_word(walk, token, value, before, after, words[position + 2])
            elif token.type in _GROUPS:
                is_skipped = before == "#" or (before == "!" and words[position - 2] in (*QUOTING, "#"))
                if not is_skipped:
                    walk.visit(token)
                value = call(value) if words[position] == "(" and before != "!" else UNKNOWN
            elif words[position] == "?":
                value = member(value, SUCCESS)
            elif words[position] not in (".", "::"):
                value = UNKNOWN


def _loose_word(
    walk: RustWalk, token: Node, value: Expression, before: str, after: str, later: str
) -> Expression:
    word = walk.tree.text_of(token)
    role = Role.CALL if after == "(" else Role.READ
    space = _space_of(word)
    if after == "::":
        space = Space.TYPE
    elif after == "!" and later in ("(", "[", "{"):
        space, role = Space.MACRO, Role.CALL
    if before == "::":
        return path_step(walk, value, token, space, role)
    if before == "." and after == "(":
        return walk.use_member(value, token, Space.FUNCTION, role)
    if before == ".":
        return member(value, field_key(word), Space.VALUE)
    if before in _DEFINING and word[:1].islower() and after != "::" and word != "self":
        walk.bind(word, UNKNOWN)
    is_named_here = before in _DEFINING and before not in ("mut", "for")
    if is_named_here or before in ("$", "@", "'") or after in (":", "="):
        return UNKNOWN
    if space is Space.TERM and role is Role.READ:
        # A bare word in lower case may be any keyword of the macro.
        return walk.local(word) or UNKNOWN
    return path_start(walk, token, space, role)


def _space_of(word: str) -> Space:
    """A macro may take a type where an expression could stand."""
    if word[:1].isupper():
        return Space.TERM | Space.TYPE
    return Space.TERM
