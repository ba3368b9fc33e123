"""The items that a file's own `macro_rules!` defines under a name which it is given."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from tree_sitter import Node

from ..syntax.tree import Tree, children
from .attributes import is_test_attribute
from .macros import macro_name

_DEFINITION = re.compile(r"\bmacro_rules!")
_KEYWORDS = ("fn", "struct", "enum", "trait", "type", "const", "static")
_SINGLE_TOKENS = ("ident", "tt", "lifetime", "block")
_FRAGMENT_ENDS = (",", ";", "=>")
_ANGLES = {"<": 1, "<<": 2, ">": -1, ">>": -2}
_MAX_NESTING = 8
_MAX_RULES = 12

#: Each a macro's variable and an identifier that it takes.
_Taken = list[tuple[str, Node]]


@dataclass(frozen=True)
class GeneratedItem:
    """An item that a macro defines, and whose name stands among the macro's arguments."""

    name: Node
    keyword: str
    is_public: bool = True
    is_test: bool = False


@lru_cache(maxsize=1)
def _rules(tree: Tree) -> dict[str, list[Node]]:
    """By the macro's name. One that is defined twice is left out."""
    found: dict[str, list[Node]] = {}
    for _, token in tree.in_code(_DEFINITION):
        if token.parent and token.parent.type == "macro_definition":
            name = tree.field(token.parent, "name")
            found[name] = [] if name in found else children(token.parent, "macro_rule")[:_MAX_RULES]
    return found


def generated_by(tree: Tree, invocation: Node) -> list[GeneratedItem]:
    """What an invocation defines by the first rule that fits it."""
    name = macro_name(tree, invocation)
    for group in children(invocation, "token_tree"):
        if name == "create_exception":
            return [
                GeneratedItem(each, "struct") for each in _inside(group)[2:3] if each.type == "identifier"
            ]
        for rule in _rules(tree).get(name, ()):
            pattern, body = rule.child_by_field_name("left"), rule.child_by_field_name("right")
            taken: _Taken = []
            if pattern and body and _Matcher(tree, taken).fits(pattern, group, 0):
                return list({each.name.id: each for each in _items(tree, body, taken, 0)}.values())
    return []


def _inside(group: Node) -> list[Node]:
    """The tokens between its brackets."""
    tokens = [each for each in group.children if not each.is_extra]
    if group.type.startswith("token_repetition"):
        return tokens[2:-2]
    return tokens[1:-1]


def _items(tree: Tree, body: Node, taken: _Taken, depth: int) -> Iterator[GeneratedItem]:
    lead: list[str] = []
    for token in _inside(body):
        word = tree.text_of(token)
        if token.type == "token_repetition" and depth < _MAX_NESTING:
            yield from _items(tree, token, taken, depth + 1)
        elif token.type == "metavariable" and lead and lead[-1] in _KEYWORDS and "*" not in lead:
            is_public = any(each.startswith(("pub", "$vis")) for each in lead)
            is_test = any(is_test_attribute(each[1:-1]) for each in lead if each.startswith("["))
            yield from (
                GeneratedItem(name, lead[-1], is_public, is_test) for key, name in taken if key == word
            )
        lead = [] if word.endswith((";", "}")) else [*lead[-20:], word]


class _Matcher:
    """Like the compiler's, it never goes back on what it has taken."""

    def __init__(self, tree: Tree, taken: _Taken) -> None:
        self._text_of, self._tree, self._taken = tree.text_of, tree, taken

    def fits(self, pattern: Node, group: Node, depth: int) -> bool:
        tokens = _inside(group)
        return self._sequence(_inside(pattern), tokens, 0, depth) == len(tokens)

    def _sequence(self, patterns: list[Node], tokens: list[Node], at: int, depth: int) -> int | None:
        """Where the tokens that fit these patterns end."""
        if depth > _MAX_NESTING:
            return None
        for number, pattern in enumerate(patterns, 1):
            end: int | None = None
            if pattern.type == "token_repetition_pattern":
                end = self._repetition(pattern, tokens, at, depth + 1)
            elif pattern.type == "token_binding_pattern":
                end = self._fragment(
                    pattern, tokens, at, "".join(map(self._text_of, patterns[number : number + 1]))
                )
            elif at < len(tokens) and self._is_same(pattern, tokens[at], depth):
                end = at + 1
            if end is None:
                return None
            at = end
        return at

    def _is_same(self, pattern: Node, token: Node, depth: int) -> bool:
        if pattern.type == "token_tree_pattern":
            return token.type == "token_tree" and self.fits(pattern, token, depth + 1)
        return self._text_of(pattern) == self._text_of(token)

    def _repetition(self, pattern: Node, tokens: list[Node], at: int, depth: int) -> int:
        separator = self._text_of(pattern).rpartition(")")[2][:-1].strip()
        repeated, start = _inside(pattern), at
        while True:
            count = len(self._taken)
            end = self._sequence(repeated, tokens, start, depth)
            if end is None or end == start:
                del self._taken[count:]
                return at
            if separator and (end == len(tokens) or self._text_of(tokens[end]) != separator):
                return end
            at = start = end
            if separator:
                start += 1

    def _fragment(self, pattern: Node, tokens: list[Node], at: int, next_word: str) -> int | None:
        kind = self._tree.field(pattern, "type")
        if kind == "vis":
            words = [self._text_of(each)[:3] for each in tokens[at : at + 2]]
            if words[:1] != ["pub"]:
                return at
            return at + 2 if words[-1].startswith("(") else at + 1
        if at == len(tokens) or (kind == "ident" and tokens[at].type != "identifier"):
            return None
        if kind == "ident":
            self._taken.append((self._tree.field(pattern, "name"), tokens[at]))
        if kind in _SINGLE_TOKENS:
            return at + 1
        open_angles = 0
        for end in range(at, len(tokens)):
            word = tokens[end].type
            if open_angles <= 0 and word in (*_FRAGMENT_ENDS, next_word):
                return end if end > at else None
            if kind in ("ty", "path"):
                open_angles += _ANGLES.get(word, 0)
        return len(tokens)
