"""A tree-sitter parse whose offsets are those of the text."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import cache

from tree_sitter import Language, Node, Parser, Range

from ...model.facts import Problem
from ...text.lines import Lines

_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_COMMENT_START = re.compile(r"/[/*]")
_MAX_STRETCH = 3000
#: Finding a node's parent takes time in step with its depth.
_MAX_DEPTH = 200


@cache
def _parser(language: Callable[[], object]) -> Parser:
    return Parser(Language(language()))


@cache
def _range_parser(language: Callable[[], object]) -> Parser:
    return Parser(Language(language()))


def _as_ascii(text: str) -> str:
    """With one byte for each character, no offset needs converting."""
    return _NOT_ASCII.sub(lambda found: "x" if f"x{found[0]}".isidentifier() else " ", text)


def parse_at(language: Callable[[], object], start: int, code: str) -> Node | None:
    """Parse code as if it stood at this offset of a file. Nothing if it has an error."""
    data = _as_ascii(code).encode()
    parser = _range_parser(language)
    parser.included_ranges = [Range((0, 0), (1, 0), start, start + len(data))]
    root = parser.parse(lambda offset, _: data[max(offset - start, 0) :]).root_node
    return None if root.has_error else root


class Tree:
    """One file, parsed. Read nodes with `text_of`: their own bytes are stand-ins."""

    def __init__(
        self,
        text: str,
        language: Callable[[], object],
        repaired: Callable[[str], str] = str,
        file_name: str = "",
        code: str | None = None,
    ) -> None:
        """`code` is the text with all that is in another language blanked, where there is such."""
        self.file_name = file_name
        self.text = text
        self.language = language
        self.lines = Lines(text)
        stand_in = _as_ascii(text if code is None else code)
        self.root = _parser(language).parse(f"{stand_in}\n".encode()).root_node
        if self.root.has_error and (mended := repaired(stand_in)) != stand_in:
            self.root = _parser(language).parse(f"{mended}\n".encode()).root_node

    def gap(self, listed: str) -> Problem | None:
        """The first place that did not parse. The fault may be the grammar's, so the file is not blamed."""
        if not self.root.has_error:
            return None
        node = self.root
        while inner := next((child for child in node.children if child.has_error), None):
            node = inner
        line = min(self.line(node), self.lines.at(len(self.text.rstrip())))
        return Problem(f"The parser cannot read this line, so some {listed} may be missing.", line)

    def text_of(self, node: Node | None) -> str:
        """A node's text, or an empty string for no node."""
        return self.text[node.start_byte : node.end_byte] if node else ""

    def field(self, node: Node, name: str) -> str:
        """The text of the child that a node has in a field."""
        return self.text_of(node.child_by_field_name(name))

    def line(self, node: Node) -> int:
        """The line on which a node starts."""
        return self.lines.at(node.start_byte)

    def before(self, node: Node) -> str:
        """What precedes a node on its line, up to a screen's width."""
        start = self.lines.start(self.line(node))
        return self.text[start : min(node.start_byte, start + 200)]

    def code(self, holder: Node, start: int | None = None, end: int | None = None) -> str:
        """A node or part of it, shortened and without comments, which would swallow a joined line."""
        start = start or holder.start_byte
        end = min(end or holder.end_byte, start + _MAX_STRETCH)
        parts = []
        for found in _COMMENT_START.finditer(self.text, start, end):
            node = holder.descendant_for_byte_range(found.start(), found.start() + 1)
            node = node if not node or node.is_named else node.parent
            if node and node.type.endswith("comment") and node.start_byte >= start:
                parts.append(self.text[start : node.start_byte])
                start = node.end_byte
                if self.text.startswith(" ", start):
                    start += 1
        return "".join([*parts, self.text[start:end]])

    def in_code(self, pattern: re.Pattern[str]) -> Iterator[tuple[re.Match[str], Node]]:
        """The matches that start a token, so none in a comment or string, each with that token."""
        cursor, depth = self.root.walk(), 0
        for found in pattern.finditer(self.text):
            start = found.start()
            while cursor.node and cursor.node.end_byte <= start and cursor.goto_parent():
                depth -= 1
            while depth < _MAX_DEPTH and cursor.goto_first_child_for_byte(start) is not None:
                depth += 1
            node = cursor.node
            if node and depth < _MAX_DEPTH and node.start_byte == start and not _is_text(node.type):
                yield found, node


def _is_text(node_type: str) -> bool:
    return any(word in node_type for word in ("comment", "string", "text", "regex", "heredoc"))


def children(node: Node | None, *types: str) -> list[Node]:
    """A node's children of these types."""
    return [child for child in node.children if child.type in types] if node else []


def parts(node: Node | None) -> list[Node]:
    """A node's named children, without comments."""
    return [child for child in node.named_children if not child.is_extra] if node else []


def first_part(node: Node | None) -> Node | None:
    """A node's first named child that is no comment. Damaged code may have none."""
    return next(iter(parts(node)), None)
