"""Markup as docutils nodes, for every builder that does not write web pages."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping

from docutils import nodes

from ..model.facts import Facts
from ..model.markup import BLOCKS, WEB_ONLY, Look, Node, Part, Tag, plain
from .parts import Resolver, address_of

#: TeX cannot hold a longer listing in one box.
_LINES_PER_BLOCK = 400
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff]")
_BEYOND_PDFLATEX = re.compile("[^\t\n -~¡-¬®-ÿ→←…“”‘’–—]")  # noqa: RUF001
_INLINE: dict[str, type[nodes.TextElement]] = {"em": nodes.emphasis, "strong": nodes.strong}
_LISTS: dict[str, type[nodes.Element]] = {Tag.UL: nodes.bullet_list, Tag.OL: nodes.enumerated_list}


def for_pdflatex(text: str) -> str:
    """pdfLaTeX stops at a character that its fonts lack, so those are spelled out."""

    def spell(found: re.Match[str]) -> str:
        base = unicodedata.normalize("NFKD", found[0])[0]
        if base.isascii() and base.isprintable():
            return base
        return f"<U+{ord(found[0]):04X}>"

    return _BEYOND_PDFLATEX.sub(spell, text)


class DoctreeWriter:
    """Lists are kept shallow, since LaTeX allows only four levels."""

    def __init__(
        self, files: Mapping[str, Facts], resolve: Resolver, spell: Callable[[str], str] = str
    ) -> None:
        self._files = files
        self._resolve = resolve
        self._spell = spell

    def text(self, text: str) -> str:
        return self._spell(_CONTROLS.sub(" ", text))

    def inline(self, parts: Iterable[Part]) -> list[nodes.Node]:
        made: list[nodes.Node] = []
        for part in parts:
            if isinstance(part, str):
                made.append(nodes.Text(self.text(part)))
            elif part.tag in (Tag.CODE, Tag.REF):
                made.append(nodes.literal("", self.text(plain(part.children))))
            elif part.tag in _INLINE:
                made.append(_INLINE[part.tag]("", "", *self.inline(part.children)))
            elif part.style == Look.ABOUT:
                made += [nodes.Text("— "), nodes.emphasis("", "", *self.inline(part.children))]
            elif part.style in (Look.CHIP, Look.MARK):
                made += [nodes.Text("["), *self.inline(part.children), nodes.Text("]")]
            elif part.style == Look.SITES:
                made += [nodes.Text("("), *self.inline(part.children), nodes.Text(")")]
            elif url := address_of(part, self._resolve):
                is_web = bool(re.match(r"\w+:", url))
                made.append(
                    nodes.reference("", "", *self.inline(part.children), refuri=url, internal=not is_web)
                )
            elif part.style != Look.EXTRA:
                made += self.inline(part.children)
        return made

    def blocks(self, parts: Iterable[Part], depth: int = 0) -> list[nodes.Node]:
        made: list[nodes.Node] = []
        loose: list[Part] = []
        for part in (*parts, None):
            if isinstance(part, Node) and part.tag in WEB_ONLY:
                continue
            if isinstance(part, str) or (part and part.tag not in BLOCKS):
                loose.append(part)
                continue
            if content := self.inline(loose):
                made.append(nodes.paragraph("", "", *content))
            loose = []
            if part and "legend" not in part.style:
                made += self._block(part, depth)
        return made

    def _block(self, node: Node, depth: int) -> list[nodes.Node]:
        children = [child for child in node.children if isinstance(child, Node)]
        match node.tag:
            case Tag.RUBRIC:
                return [nodes.paragraph("", "", nodes.strong("", "", *self.inline(node.children)))]
            case Tag.PRE:
                return [self._literal(plain(node.children), "none")]
            case Tag.LISTING:
                return self._listing(self._files[node.value])
            case Tag.DETAILS:
                return self.blocks(children[1:], depth)
            case Tag.ADMONITION:
                title = nodes.paragraph("", "", nodes.strong("", self.text(node.value)))
                return [title, *self.blocks(node.children, depth)]
            case Tag.TABLE:
                return self._table(children)
            case Tag.UL if node.style == Look.LINES and len(children) == 1:
                return self.blocks(children[0].children, depth)
            case Tag.UL | Tag.OL if depth < 3 and children:
                items = (nodes.list_item("", *self.blocks(item.children, depth + 1)) for item in children)
                return [_LISTS[node.tag]("", *items, bullet="*", enumtype="arabic", prefix="", suffix=".")]
            case Tag.DL if "entry" in node.style:
                return self._entry(children[0], children[1], depth)
            case Tag.DL:
                return self._definitions(children, depth)
            case Tag.UL | Tag.OL:
                return [block for item in children for block in self.blocks(item.children, depth)]
        return self.blocks(node.children, depth)

    def _entry(self, head: Node, body: Node, depth: int) -> list[nodes.Node]:
        made: list[nodes.Node] = [nodes.paragraph("", "", *self.inline(head.children))]
        if blocks := self.blocks(body.children, depth + 1):
            made.append(nodes.block_quote("", *blocks))
        return made

    def _definitions(self, cells: list[Node], depth: int) -> list[nodes.Node]:
        """As paragraphs, which break across lines and pages where LaTeX's terms do not."""
        made: list[nodes.Node] = []
        for cell in cells:
            if cell.tag is Tag.DT:
                label = nodes.emphasis("", "", *self.inline(cell.children))
                made.append(nodes.paragraph("", "", label, nodes.Text(": ")))
                continue
            body = self.blocks(cell.children, depth + 1)
            if (
                made
                and body
                and isinstance(made[-1], nodes.paragraph)
                and isinstance(body[0], nodes.paragraph)
            ):
                made[-1].extend(body.pop(0).children)
            made += body
        return made

    def _literal(self, text: str, language: str, first_line: int = 0) -> nodes.literal_block:
        text = self.text(text)
        block = nodes.literal_block(text, text, language=language, force=True, linenos=bool(first_line))
        if first_line:
            block["highlight_args"] = {"linenostart": first_line}
        return block

    def _listing(self, facts: Facts) -> list[nodes.Node]:
        lines = facts.text.removesuffix("\n").split("\n")
        language = "none"
        if facts.language == "python" and len(lines) <= _LINES_PER_BLOCK:
            language = "python"
        return [
            self._literal("\n".join(lines[start : start + _LINES_PER_BLOCK]), language, start + 1)
            for start in range(0, len(lines), _LINES_PER_BLOCK)
        ]

    def _table(self, rows: list[Node]) -> list[nodes.Node]:
        grid = [[cell for cell in row.children if isinstance(cell, Node)] for row in rows]
        columns = max(map(len, grid), default=0)
        if not columns:
            return []
        lengths = [
            max(len(plain(row[at].children)) for row in grid if at < len(row)) for at in range(columns)
        ]
        group = nodes.tgroup(
            "", *(nodes.colspec(colwidth=min(max(length, 12), 50)) for length in lengths), cols=columns
        )
        made = [
            nodes.row(
                "",
                *(nodes.entry("", *self.blocks(cell.children, 3)) for cell in row),
                *(nodes.entry() for _ in range(columns - len(row))),
            )
            for row in grid
        ]
        has_head = len(made) > 1 and all(cell.tag == Tag.TH for cell in grid[0])
        if has_head:
            group += nodes.thead("", made.pop(0))
        group += nodes.tbody("", *made)
        return [nodes.table("", group, classes=["colwidths-given", "longtable"])]
