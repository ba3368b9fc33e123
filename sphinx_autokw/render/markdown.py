"""Markup as CommonMark with tables, as forges show it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from itertools import groupby
from textwrap import indent
from urllib.parse import quote

from ..model.facts import Facts
from ..model.markup import BLOCKS, WEB_ONLY, Look, Node, Part, Tag, plain
from .html import Resolver

_SPECIAL = re.compile(r"[\\`*\[\]<>|&~$#!{]|(?<![^\W_])_|_(?![^\W_])")
_OPENS_A_BLOCK = re.compile(r"^(\d*)([-+=.):])")


def escaped(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", re.sub(r"\s+", " ", text))


def fenced(text: str, language: str = "") -> str:
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", text)), default=0))
    label = language if re.fullmatch(r"[a-z0-9+#-]+", language) else ""
    return "\n".join((fence + label, text.removesuffix("\n"), fence))


def _code(text: str) -> str:
    text = " ".join(text.split())
    ticks = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{ticks}{text}{ticks}" if len(ticks) == 1 and text else f"{ticks} {text} {ticks}" * bool(text)


class MarkdownWriter:
    """Writes for one file."""

    def __init__(self, files: Mapping[str, Facts], resolve: Resolver) -> None:
        self._files = files
        self._resolve = resolve

    def inline(self, parts: Iterable[Part]) -> str:
        text = ""
        for piece in map(self._piece, parts):
            # Two code spans that touch would read as one longer fence.
            text += " " * (text.endswith("`") and piece.startswith("`")) + piece
        return text

    def _piece(self, part: Part) -> str:
        if isinstance(part, str):
            return escaped(part)
        if part.tag in (Tag.CODE, Tag.REF):
            return _code(plain(part.children))
        if part.tag in WEB_ONLY:
            return ""
        text = self.inline(part.children)
        if part.tag in (Tag.EM, Tag.STRONG) and text.strip() == text != "":
            return f"*{text}*" if part.tag == Tag.EM else f"**{text}**"
        if url := part.value if part.tag == Tag.URL else part.place and self._resolve(part.place):
            return f"[{text}]({quote(url, safe='/:#?=&%@+,;~')})"
        if part.style in (Look.MARK, Look.ABOUT):
            return f"*({text})*"
        if part.style == Look.SITES:
            return f"({text})"
        return "" if part.style == Look.EXTRA else text

    def blocks(self, parts: Iterable[Part]) -> str:
        made = []
        for is_block, group in groupby(parts, lambda part: isinstance(part, Node) and part.tag in BLOCKS):
            run = list(group)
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
                return fenced(self._files[node.value].text, self._files[node.value].language)
            case Tag.QUOTE | Tag.ADMONITION:
                title = f"**{escaped(node.value)}**\n\n" if node.value else ""
                return indent(title + self.blocks(node.children), "> ", lambda _: True)
            case Tag.UL | Tag.OL:
                return "\n".join(
                    self._item(item, "- " if node.tag == Tag.UL else f"{n}. ")
                    for n, item in enumerate(children, 1)
                )
            case Tag.DL:
                return self._definitions(node, children)
            case Tag.TABLE:
                return self._table(children)
            case Tag.DETAILS:
                return self.blocks(
                    (*children[0].children, *children[1:]) if node.style == Look.PROSE else children[1:]
                )
        return self.blocks(node.children)

    def _item(self, item: Node, marker: str) -> str:
        identity = f'<a id="{item.id}"></a>' if item.id else ""
        return marker + identity + indent(self.blocks(item.children), " " * len(marker)).lstrip(" ")

    def _definitions(self, node: Node, cells: list[Node]) -> str:
        if "entry" in node.style:
            heading = f'### <a id="{node.id}"></a>{self.inline(cells[0].children)}'
            return f"{heading}\n\n{self.blocks(cells[1].children)}".rstrip()
        rows = []
        for cell in cells:
            if cell.tag == Tag.DT:
                rows.append(f"- {self._line(cell.children)}:")
            elif body := indent(self.blocks(cell.children), "  "):
                first = cell.children[0]
                runs_on = isinstance(first, str) or first.tag == Tag.P or first.tag not in BLOCKS
                rows[-1:] = [("".join(rows[-1:]) or "-") + (" " + body.lstrip() if runs_on else "\n" + body)]
        return "\n".join(rows)

    def _table(self, rows: list[Node]) -> str:
        grid = [[self._cell(cell) for cell in row.children if isinstance(cell, Node)] for row in rows]
        columns = max(map(len, grid), default=0)
        grid[1:1] = [["---"] * columns]
        return (
            "\n".join("| " + " | ".join(row + [""] * (columns - len(row))) + " |" for row in grid)
            if columns
            else ""
        )

    def _cell(self, cell: Node) -> str:
        # A forge splits cells before it reads code spans.
        return re.sub(r"(?<!\\)\|", r"\\|", self.inline(cell.children))
