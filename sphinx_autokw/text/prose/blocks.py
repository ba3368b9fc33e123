"""The blocks of indented text: rst, Google and NumPy docstrings, and comments.

Real docstrings mix these styles and keep the rules of none, so this reader has no errors: a list needs
no blank line above it, and what fits no pattern is a paragraph.
"""

from __future__ import annotations

import re
from collections.abc import Callable

from ...model.markup import Node, Tag
from . import sections
from .directives import admonition, directive, preformatted
from .indentation import dedented, hanging, has_few_words, indented_end, looks_like_code, next_filled
from .inline import read_inline
from .line_breaks import starts_anew
from .openings import OPENING, Opening, opening_of
from .syntax import ProseSyntax
from .tables import table

MAX_DEPTH = 12

_UNDERLINE = re.compile(r"([-=~^*#+_\"'])\1{2,}$")
_ANY_DOCSTRING_TAG = {"param", "return", "returns", "raise", "raises", "rtype"}

#: The blocks that were read, and the line after them.
Step = tuple[list[Node], int]


class BlockReader:
    """Reads one text."""

    def __init__(self, syntax: ProseSyntax) -> None:
        self._syntax = syntax
        self._depth = 0

    def read(self, lines: list[str]) -> list[Node]:
        if self._depth >= MAX_DEPTH:
            return preformatted(lines)
        self._depth += 1
        blocks: list[Node] = []
        at = next_filled(lines, 0)
        while at < len(lines):
            start = self._start(lines[at])
            step = _READERS[opening_of(start)](self, lines, at, start) if start else None
            found, end = (
                step or self._heading(lines, at) or self._term(lines, at) or self._paragraph(lines, at)
            )
            if found and blocks and _continues(blocks[-1], found[0]):
                found[0] = _merged(blocks.pop(), found[0])
            blocks += found
            at = next_filled(lines, end)
        self._depth -= 1
        return blocks

    def _start(self, line: str) -> re.Match[str] | None:
        """The marker that opens a block on this line."""
        start = OPENING.match(line)
        if start and start["section"] and start["section"].lower() not in sections.SECTIONS:
            return None
        if start and start["tag_name"]:
            # Elsewhere, such a line is a decorator or LaTeX.
            known = _ANY_DOCSTRING_TAG if self._syntax is not ProseSyntax.COMMENT else sections.COMMENT_TAGS
            return start if start["tag_name"].partition("[")[0] in known else None
        return start

    def _term(self, lines: list[str], at: int) -> Step | None:
        if at + 1 == len(lines) or lines[at + 1][:1] != " " or not _is_term(lines[at]):
            return None
        end = indented_end(lines, at + 1)
        body = tuple(self.read(dedented(lines[at + 1 : end])))
        return [Node(Tag.DL, (Node(Tag.DT, read_inline(lines[at], self._syntax)), Node(Tag.DD, body)))], end

    def _paragraph(self, lines: list[str], at: int) -> Step:
        end = at + 1
        while end < len(lines) and lines[end] and not self._interrupts(lines, end):
            end += 1
        own = lines[at:end]
        if len(own) > 1 and self._syntax is not ProseSyntax.RST:
            if looks_like_code(own) or (own[1][0] == " " and own[0][-1] in "([{"):
                return preformatted(own), end
            if names := sections.described_names(own, self.read):
                return names, end
        text = " ".join(" ".join(own).split())
        literal: list[Node] = []
        if text.endswith("::"):
            text = text[:-2].rstrip() if text[-3:-2] in ("", " ") else text[:-1]
            start, end = end, indented_end(lines, end)
            literal = preformatted(lines[start:end])
        if not text:
            return literal, end
        return [Node(Tag.P, read_inline(text, self._syntax)), *literal], end

    def _interrupts(self, lines: list[str], at: int) -> bool:
        """Whether a line opens a block although no blank line stands above it."""
        line, above = lines[at], lines[at - 1]
        if line[0] == " " and above[-1] == ":":
            return True
        start = self._start(line.lstrip())
        if not start:
            return starts_anew(above, line, self._syntax)
        if opening_of(start) in (Opening.BULLET, Opening.NUMBER):
            # A wrapped sentence may put a dash or a number first on a line.
            following = self._start(lines[at + 1].lstrip()) if at + 1 < len(lines) else None
            in_a_row = following is not None and following.lastgroup == start.lastgroup
            return above[-1] in ":." or line[0] == " " or in_a_row
        return not start["run_in"] or ":" in line

    def _heading(self, lines: list[str], at: int) -> Step | None:
        if not _is_heading(lines, at):
            return None
        name = lines[at].strip().rstrip(":")
        if name.lower() not in sections.SECTIONS or self._syntax is ProseSyntax.RST:
            return [Node(Tag.RUBRIC, read_inline(name, self._syntax))], at + 2
        end = next((later for later in range(at + 2, len(lines)) if _is_heading(lines, later)), len(lines))
        return sections.section(name, dedented(lines[at + 2 : end]), self.read, numpy=True), end

    def _header(self, lines: list[str], at: int, start: re.Match[str]) -> Step | None:
        end = indented_end(lines, at + 1)
        if _is_heading(lines, at):
            return None
        if start["run_in"]:
            body, end = self._marked_body(lines, at, start)
            # As the opening words, it is the best summary that there is.
            if at == 0 and start.end() < len(lines[at]):
                return None
            return sections.section(start["run_in"], body, self.read, numpy=False), end
        is_example = start["section"].startswith(("Example", "Usage"))
        if end == at + 1:  # Its body is not indented, as when it opens the docstring.
            while end < len(lines) and lines[end] and not (self._start(lines[end]) and lines[end][-1] == ":"):
                end = indented_end(lines, end + 1)
        body = dedented(lines[at + 1 : end])
        if is_example and (start[0].endswith("::") or _is_bare_code(body)):
            return [Node(Tag.RUBRIC, (start["section"],)), *preformatted(body)], end
        return sections.section(start["section"], body, self.read, numpy=False), end

    def _indented(self, lines: list[str], at: int, start: re.Match[str]) -> Step | None:
        if _is_heading(lines, at):
            return None
        end = indented_end(lines, at)
        body = dedented(lines[at:end])
        if self._syntax is not ProseSyntax.RST and _is_bare_code(body):
            return preformatted(body), end
        blocks = self.read(body)
        if at > 0 and blocks and blocks[0].tag == Tag.P:
            return [Node(Tag.QUOTE, tuple(blocks))], end
        return blocks, end

    def _doctest(self, lines: list[str], at: int, start: re.Match[str]) -> Step:
        end = _next_blank(lines, at)
        return preformatted(lines[at:end]), end

    def _fence(self, lines: list[str], at: int, start: re.Match[str]) -> Step | None:
        for end in range(at + 1, len(lines)):
            if lines[end].lstrip().startswith(start["ticks"]):
                # A fence with more on its line also opens the next block.
                following = end if lines[end].strip("` ") else end + 1
                return preformatted(lines[at + 1 : end], start["language"]), following
        return None

    def _explicit(self, lines: list[str], at: int, start: re.Match[str]) -> Step:
        end = indented_end(lines, at + 1)
        argument, body = start["argument"], dedented(lines[at + 1 : end])
        if start["directive"]:
            shown = directive(start["directive"], argument, body, self.read)
            return preformatted(lines[at:end]) if shown is None else shown, end
        if argument.startswith("_") and ":" in argument:
            label, _, address = " ".join([argument[1:], *body]).partition(": ")
            return self.read([f"{label.strip('`')}: {address}"]) if "://" in address else [], end
        # In a docstring, what rst takes for a comment is mostly a mistyped directive.
        if self._syntax is ProseSyntax.RST and not argument.startswith("["):
            return [], end
        return self.read([argument, *body]), end

    def _box(self, lines: list[str], at: int, start: re.Match[str]) -> Step:
        end = indented_end(lines, at + 1)
        body = self.read(dedented(lines[at + 1 : end]))
        return [admonition(start["kind"].lower(), body, start["title"])], end

    def _table(self, lines: list[str], at: int, start: re.Match[str]) -> Step:
        end = _next_blank(lines, at)
        return table(lines[at:end], self.read), end

    def _rule(self, lines: list[str], at: int, start: re.Match[str]) -> Step:
        return [], at + 1

    def _item(self, lines: list[str], at: int, start: re.Match[str]) -> Step | None:
        items: list[Node] = []
        item: re.Match[str] | None = start
        while item and item.lastgroup == start.lastgroup:
            body, end = self._marked_body(lines, at, item)
            items.append(Node(Tag.LI, tuple(self.read(body))))
            number = item[0].strip("(.) ")
            if number.isdigit() and int(number) != len(items):
                # A list that does not count from one keeps its own numbers.
                items.pop()
                if items:
                    return [Node(Tag.OL, tuple(items))], at
                first, *others = self.read(body) or [Node(Tag.P)]
                own = (first.children, others) if first.tag == Tag.P else ((), [first, *others])
                return [Node(Tag.P, (item[0].rstrip() + " ", *own[0])), *own[1]], end
            at = next_filled(lines, end)
            item = self._start(lines[at]) if at < len(lines) else None
        return [Node(Tag.UL if opening_of(start) is Opening.BULLET else Tag.OL, tuple(items))], at

    def _fields(self, lines: list[str], at: int, start: re.Match[str]) -> Step:
        found = []
        item: re.Match[str] | None = start
        while item and item.lastgroup == start.lastgroup:
            body, end = self._marked_body(lines, at, item)
            found.append((item["field_name"] or item["tag_name"], body))
            at = next_filled(lines, end)
            item = self._start(lines[at]) if at < len(lines) else None
        if opening_of(start) is Opening.FIELD:
            return sections.fields(found, self.read), at
        return sections.tags(found, self.read), at

    def _marked_body(self, lines: list[str], at: int, marker: re.Match[str]) -> tuple[list[str], int]:
        """What belongs to a bullet, field or tag: indented lines, and wrapped ones that are not."""
        end = indented_end(lines, at + 1)
        body = hanging(lines[at][marker.end() :], lines[at + 1 : end])
        while end < len(lines) and lines[end] and not _is_heading(lines, end):
            start = self._start(lines[end])
            if start and opening_of(start) is not Opening.INDENTED:
                break
            body.append(lines[end])
            end += 1
        return body, end


_READERS: dict[Opening, Callable[[BlockReader, list[str], int, re.Match[str]], Step | None]] = {
    Opening.INDENTED: BlockReader._indented,
    Opening.DOCTEST: BlockReader._doctest,
    Opening.FENCE: BlockReader._fence,
    Opening.EXPLICIT: BlockReader._explicit,
    Opening.BOX: BlockReader._box,
    Opening.TABLE: BlockReader._table,
    Opening.RULE: BlockReader._rule,
    Opening.BULLET: BlockReader._item,
    Opening.NUMBER: BlockReader._item,
    Opening.FIELD: BlockReader._fields,
    Opening.TAG: BlockReader._fields,
    Opening.HEADER: BlockReader._header,
}


def _next_blank(lines: list[str], at: int) -> int:
    return next((later for later in range(at, len(lines)) if not lines[later]), len(lines))


def _is_heading(lines: list[str], at: int) -> bool:
    if at + 1 >= len(lines) or not lines[at] or not _UNDERLINE.match(lines[at + 1]):
        return False
    return not _UNDERLINE.match(lines[at]) and (lines[at][0] != " " or lines[at - 1] == lines[at + 1])


def _is_term(line: str) -> bool:
    short = " : " in line or line.count(" ") < 3
    return short and line[-1] not in ".,:" and not looks_like_code([line])


def _is_bare_code(lines: list[str]) -> bool:
    """Whether lines are code that no marker of its own sets off."""
    starts = (OPENING.match(line) for line in lines)
    marked = any(
        start
        and opening_of(start)
        in (Opening.DOCTEST, Opening.FENCE, Opening.EXPLICIT, Opening.TABLE, Opening.BULLET)
        for start in starts
    )
    return not marked and (looks_like_code(lines) or has_few_words(lines))


def _continues(above: Node, block: Node) -> bool:
    return above.tag == block.tag and (
        block.tag == Tag.DL or (block.tag == Tag.PRE and above.value == block.value in ("", "pycon"))
    )


def _merged(above: Node, block: Node) -> Node:
    if block.tag == Tag.DL:
        return Node(Tag.DL, above.children + block.children)
    return Node(Tag.PRE, (f"{above.children[0]}\n\n{block.children[0]}",), block.value)
