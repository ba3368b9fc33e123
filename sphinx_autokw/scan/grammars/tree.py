"""A tree-sitter parse whose offsets are those of the text."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import cache

from tree_sitter import Language, Node, Parser

from ..lines import Lines

_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_COMMENT_START = re.compile(r"/[/*]")
_MAX_STRETCH = 3000


@cache
def _parser(language: Callable[[], object]) -> Parser:
    return Parser(Language(language()))


class Tree:
    """One file, parsed. Read nodes with `text_of`: their own bytes are stand-ins."""

    def __init__(self, text: str, language: Callable[[], object]) -> None:
        self.text = text
        self.lines = Lines(text)
        # With one byte for each character, no offset needs converting.
        stand_in = _NOT_ASCII.sub(lambda found: "x" if f"x{found[0]}".isidentifier() else " ", text)
        self.root = _parser(language).parse(f"{stand_in}\n".encode()).root_node

    def text_of(self, node: Node | None) -> str:
        return self.text[node.start_byte : node.end_byte] if node else ""

    def field(self, node: Node, name: str) -> str:
        return self.text_of(node.child_by_field_name(name))

    def line(self, node: Node) -> int:
        return self.lines.at(node.start_byte)

    def before(self, node: Node) -> str:
        """What precedes a node on its line, up to a screen's width."""
        start = self.lines.start(self.line(node))
        return self.text[start : min(node.start_byte, start + 200)]

    def code(self, holder: Node, start: int | None = None, end: int | None = None) -> str:
        """A node or a stretch of it, cut short and without comments, which on one line would swallow the rest."""
        start = start or holder.start_byte
        end = min(end or holder.end_byte, start + _MAX_STRETCH)
        parts = []
        for found in _COMMENT_START.finditer(self.text, start, end):
            node = holder.descendant_for_byte_range(found.start(), found.start() + 1)
            node = node if not node or node.is_named else node.parent
            if node and node.type.endswith("comment") and node.start_byte >= start:
                parts.append(self.text[start : node.start_byte])
                start = node.end_byte
        return "".join([*parts, self.text[start:end]])

    def in_code(self, pattern: re.Pattern[str]) -> Iterator[tuple[re.Match[str], Node]]:
        """The matches that start a token, so none in a comment or string, each with that token."""
        for found in pattern.finditer(self.text):
            node = self.root.descendant_for_byte_range(found.start(), found.start() + 1)
            if node and node.start_byte == found.start() and not _is_text(node.type):
                yield found, node


def _is_text(node_type: str) -> bool:
    return any(word in node_type for word in ("comment", "string", "text", "regex", "heredoc"))


def children(node: Node | None, *types: str) -> list[Node]:
    """A node's children of these types."""
    return [child for child in node.children if child.type in types] if node else []
