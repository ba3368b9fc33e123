"""Markup as CommonMark with tables, as forges show it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from itertools import groupby, pairwise
from textwrap import indent
from urllib.parse import quote

from ..model.facts import Facts
from ..model.markup import BLOCKS, WEB_ONLY, Look, Node, Part, Tag, plain
from ..scan.spans import spans_of
from .parts import Resolver, address_of

_SPECIAL = re.compile(r"[\\`*\[\]<>|&~$#!{]|(?<![^\W_])_|_(?![^\W_])")
_OPENS_A_BLOCK = re.compile(r"^(\d*)([-+=.):])")
_EMPHASIS = {Tag.EM: "*", Tag.STRONG: "**"}
#: The fewest lines in a passage of a listing, but for the last.
_PASSAGE = 60


def escaped(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", re.sub(r"\s+", " ", text))


def _ticks(text: str) -> str:
    """More backticks than stand together anywhere in the text."""
    return "`" + max(re.findall("`+", text), key=len, default="")


def fenced(text: str, language: str = "") -> str:
    fence = _ticks(text).ljust(3, "`")
    if not re.fullmatch(r"[a-z0-9+#-]+", language):
        language = ""
    return "\n".join((fence + language, text.removesuffix("\n"), fence))


def code_span(text: str) -> str:
    text = " ".join(text.split())
    if not text:
        return ""
    if "`" in text:
        return f"{_ticks(text)} {text} {_ticks(text)}"
    return f"`{text}`"


def passage_starts(facts: Facts) -> list[int]:
    """A fence has no line numbers, so a long listing is cut into numbered passages, between definitions."""
    lines = facts.text.split("\n")
    starts = [1]
    for span in sorted(spans_of(facts.symbols, lines), key=lambda span: span.start):
        if starts[-1] + _PASSAGE <= span.start < len(lines) - 1 and not lines[span.start - 1].strip():
            starts.append(span.start + 1)
    return starts


def _listing(facts: Facts) -> str:
    lines, starts = facts.text.removesuffix("\n").split("\n"), passage_starts(facts)
    blocks = []
    for start, end in pairwise([*starts, len(lines) + 1]):
        blocks.append(f'<a id="L{start}"></a>Lines {start} to {end - 1}:')
        blocks.append(fenced("\n".join(lines[start - 1 : end - 1]) + "\n", facts.language))
    return "\n\n".join(blocks)


def _line_suffix(link: Node) -> str:
    """`:12` for a link to line 12 that does not say so."""
    if not link.place or not re.fullmatch(r"L\d+", link.place.anchor):
        return ""
    line = link.place.anchor.removeprefix("L")
    if line in re.findall(r"\b\d+\b", plain(link.children)):
        return ""
    return f":{line}"


def _is_block(part: Part) -> bool:
    return isinstance(part, Node) and part.tag in BLOCKS


class MarkdownWriter:
    """Writes for one file."""

    def __init__(self, files: Mapping[str, Facts], resolve: Resolver) -> None:
        self._files = files
        self._resolve = resolve

    def inline(self, parts: Iterable[Part]) -> str:
        text = ""
        for piece in map(self._piece, parts):
            # Two code spans that touch would read as one longer fence.
            if text.endswith("`") and piece.startswith("`"):
                text += " "
            text += piece
        return text

    def _piece(self, part: Part) -> str:
        if isinstance(part, str):
            return escaped(part)
        if part.tag in (Tag.CODE, Tag.REF):
            return code_span(plain(part.children))
        if part.tag in WEB_ONLY:
            return ""
        text = self.inline(part.children)
        if part.tag in _EMPHASIS and text and text == text.strip():
            return _EMPHASIS[part.tag] + text + _EMPHASIS[part.tag]
        if url := address_of(part, self._resolve):
            return f"[{text}]({quote(url, safe='/:#?=&%@+,;~')}){_line_suffix(part)}"
        if part.style in (Look.MARK, Look.ABOUT):
            return f"*({text})*"
        if part.style == Look.SITES:
            return f"({text})"
        if part.style == Look.EXTRA:
            return ""
        return text + _line_suffix(part)

    def blocks(self, parts: Iterable[Part]) -> str:
        made = []
        for is_block, run in groupby(parts, _is_block):
            if is_block:
                made += [self._block(part) for part in run if isinstance(part, Node)]
            else:
                made.append(self._line(run))
        return "\n\n".join(filter(None, made))

    def _line(self, parts: Iterable[Part]) -> str:
        return _OPENS_A_BLOCK.sub(r"\1\\\2", self.inline(parts).strip())

    def _block(self, node: Node) -> str:
        children = [child for child in node.children if isinstance(child, Node)]
        match node.tag:
            case Tag.P if "legend" in node.style:
                return ""
            case Tag.P if node.style == Look.CHIPS:
                return "Concepts: " + ", ".join(self.inline(chip.children) for chip in children)
            case Tag.RUBRIC:
                return f"**{self.inline(node.children).strip()}**"
            case Tag.PRE:
                return fenced(plain(node.children), node.value)
            case Tag.LISTING:
                return _listing(self._files[node.value])
            case Tag.QUOTE | Tag.ADMONITION:
                return self._quote(node)
            case Tag.UL:
                return "\n".join(self._item(item, "- ") for item in children)
            case Tag.OL:
                return "\n".join(self._item(item, f"{number}. ") for number, item in enumerate(children, 1))
            case Tag.DL:
                return self._definitions(children)
            case Tag.TABLE:
                return self._table(children)
            case Tag.DETAILS:
                return self.blocks(children[1:])
        return self.blocks(node.children)

    def _quote(self, node: Node) -> str:
        text = self.blocks(node.children)
        if node.value:
            text = f"**{escaped(node.value)}**\n\n{text}"
        return indent(text, "> ", lambda _: True)

    def _item(self, item: Node, marker: str) -> str:
        text = indent(self.blocks(item.children), " " * len(marker)).lstrip(" ")
        if item.id:
            return f'{marker}<a id="{item.id}"></a>{text}'
        return marker + text

    def _definitions(self, cells: list[Node]) -> str:
        rows = []
        for cell in cells:
            if cell.tag is Tag.DT:
                rows.append(f"- {self._line(cell.children)}:")
                continue
            body = indent(self.blocks(cell.children), "  ")
            if not body:
                continue
            if not rows:
                rows.append("-")
            first = cell.children[0]
            if isinstance(first, Node) and _is_block(first) and first.tag is not Tag.P:
                rows[-1] += f"\n{body}"
            else:
                rows[-1] += f" {body.lstrip()}"
        return "\n".join(rows)

    def _table(self, rows: list[Node]) -> str:
        grid = [[self._cell(cell) for cell in row.children if isinstance(cell, Node)] for row in rows]
        columns = max(map(len, grid), default=0)
        if not columns:
            return ""
        grid.insert(1, ["---"] * columns)
        return "\n".join("| " + " | ".join(row + [""] * (columns - len(row))) + " |" for row in grid)

    def _cell(self, cell: Node) -> str:
        # A forge splits cells before it reads code spans.
        return re.sub(r"(?<!\\)\|", r"\\|", self.inline(cell.children))
