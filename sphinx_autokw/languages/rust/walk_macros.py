"""The part of Rust's walk that reads the arguments and bodies of macros."""

from __future__ import annotations

from abc import ABC, abstractmethod

from tree_sitter import Node

from ...model.kinds import Role
from ..syntax.expressions import UNKNOWN, Expression, Space, built_in, call, member
from ..syntax.tree import children, parts
from .library import SUCCESS, field_key
from .macros import QUOTING, code_in, items_in, macro_name
from .templates import generated_by
from .walk_expressions import RustExpressionWalk

_WORDS = ("identifier", "self", "super", "crate", "metavariable")
_DEFINING = ("let", "mut", "ref", "fn", "struct", "enum", "trait", "type", "const", "static", "mod", "for")
_GROUPS = ("token_tree", "token_repetition")


class RustMacroWalk(RustExpressionWalk, ABC):
    @abstractmethod
    def visit_items(self, holder: Node, condition: str = "") -> None:
        """The items of a file, a body or a macro."""

    @abstractmethod
    def declare_member(self, name: Node | None, **fields: object) -> None:
        """Declare an item, as a member of the `impl` block around it if there is one."""

    def visit_item_macro(self, node: Node) -> None:
        """A macro that stands where an item could."""
        stretches = list(items_in(self.tree, node))
        if not stretches:
            self._visit_generating(node)
            return
        self.path(node.child_by_field_name("macro"), Space.MACRO, Role.CALL)
        for condition, items in stretches:
            self.visit_items(items, condition)

    def _visit_generating(self, node: Node) -> None:
        generated = generated_by(self.tree, node)
        for item in generated:
            if item.keyword == "struct":
                self.declare(item.name, space=int(Space.TYPE | Space.VALUE))
            else:
                self.declare_member(item.name)
        with self.inside(generated[0].name if len(generated) == 1 else None):
            self.visit(node)

    def refer(self, name: Node, meaning: Expression, role: Role = Role.READ) -> Expression:
        """A name that a macro defines is no reference."""
        if self.symbol_at(name):
            return meaning
        return super().refer(name, meaning, role)

    def on_macro_invocation(self, node: Node) -> Expression:
        self.path(node.child_by_field_name("macro"), Space.MACRO, Role.CALL)
        name = macro_name(self.tree, node)
        values = [
            each for group in children(node, "token_tree") for each in self.visit_arguments(name, group)
        ]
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

    def visit_arguments(self, macro: str, group: Node) -> list[Expression]:
        """What each of a macro's arguments stands for, if they are a list of expressions."""
        if macro in QUOTING or not group.named_child_count:
            return []
        code = code_in(self.tree, macro, group)
        if code and code.type == "array_expression":
            return [self._macro_argument(each) for each in parts(code)]
        with self.block():
            self.visit(code or group)
        return []

    def _macro_argument(self, node: Node) -> Expression:
        if node.type == "assignment_expression" and node.children[0].type == "identifier":
            return self.visit_field(node, "right")
        if node.type in ("identifier", "scoped_identifier"):
            return self.path(node, _space_of(self.tree.text_of(node).rpartition("::")[2]), Role.READ)
        return self.visit(node)

    def on_macro_definition(self, node: Node) -> None:
        with self.inside(node.child_by_field_name("name")):
            self.bind("self", UNKNOWN)
            for rule in children(node, "macro_rule"):
                self.visit_field(rule, "right")

    def on_token_tree(self, node: Node) -> None:
        """Tokens that read as no code. Only paths, calls and the members of known values count."""
        tokens = [each for each in node.children if not each.is_extra]
        words = ["", *(self.tree.text[each.start_byte : each.start_byte + 1] for each in tokens), "", ""]
        for position, token in enumerate(tokens, 1):
            if token.type not in _GROUPS:
                words[position] = self.tree.text_of(token)
        value = UNKNOWN
        with self.block():
            for position, token in enumerate(tokens, 1):
                before, after = words[position - 1], words[position + 1]
                if token.type in _WORDS:
                    value = self._loose_word(token, value, before, after, words[position + 2])
                elif token.type in _GROUPS:
                    is_skipped = before == "#" or (before == "!" and words[position - 2] in (*QUOTING, "#"))
                    if not is_skipped:
                        self.visit(token)
                    value = call(value) if words[position] == "(" and before != "!" else UNKNOWN
                elif words[position] == "?":
                    value = member(value, SUCCESS)
                elif words[position] not in (".", "::"):
                    value = UNKNOWN

    on_token_repetition = on_token_tree

    def _loose_word(self, token: Node, value: Expression, before: str, after: str, later: str) -> Expression:
        word = self.tree.text_of(token)
        role = Role.CALL if after == "(" else Role.READ
        space = _space_of(word)
        if after == "::":
            space = Space.TYPE
        elif after == "!" and later in ("(", "[", "{"):
            space, role = Space.MACRO, Role.CALL
        if before == "::":
            return self.path_step(value, token, space, role)
        if before == "." and after == "(":
            return self.use_member(value, token, Space.FUNCTION, role)
        if before == ".":
            return member(value, field_key(word), Space.VALUE)
        if before in _DEFINING and word[:1].islower() and after != "::" and word != "self":
            self.bind(word, UNKNOWN)
        is_named_here = before in _DEFINING and before not in ("mut", "for")
        if is_named_here or before in ("$", "@", "'") or after in (":", "="):
            return UNKNOWN
        if space is Space.TERM and role is Role.READ:
            # A bare word in lower case may be any keyword of the macro.
            return self.local(word) or UNKNOWN
        return self.path_start(token, space, role)


def _space_of(word: str) -> Space:
    """A macro may take a type where an expression could stand."""
    if word[:1].isupper():
        return Space.TERM | Space.TYPE
    return Space.TERM
