"""Markdown, with MyST's syntax where a document shows that it uses it."""

from __future__ import annotations

import re
from html import unescape
from typing import Any
from urllib.parse import unquote

from markdown_it.token import Token

from ...model.facts import Facts, Prose, Source
from ...model.markup import Node, Tag, plain
from ...text.lines import Lines
from ...text.prose import ProseSyntax, printable
from ...text.prose.directives import ADMONITIONS, CODE, VERSIONS
from ...text.prose.markdown import DIRECTIVE, parts_of
from ...text.prose.summary import split_summary
from ...text.tokens import Style
from .citations import DESCRIBING
from .dialect import front_matter_of, uses_myst
from .findings import Findings
from .markdown_parser import document_parser
from .rst import RstReader

MAX_NESTING = 4
#: markdown-it needs more than linear time for some blocks, and no written paragraph is this long.
MAX_BLOCK = 20_000

_HOLD_MARKDOWN = {*ADMONITIONS, *VERSIONS, *DESCRIBING}
_HOLD_MARKDOWN |= {"admonition", "card", "dropdown", "grid", "tab-item", "tab-set"}
_HTML_LINK = re.compile(r"""\b(?:href|src)=["']([^"'<>\n]{1,500})["']""")
_HTML_HEADING = re.compile(r"<h([1-6])\b[^<>]{0,200}>(.{0,1000}?)</h\1>", re.DOTALL)
_HTML_TAG = re.compile(r"<[^<>]*>")
_ABOUT = re.compile(r"^(?:about|description):", re.MULTILINE).search
_TAGLINE = ["heading_close", "blockquote_open", "paragraph_open", "inline"]
_LONGEST_TAGLINE = 200
_NOTICE = re.compile(r"\[!|[^\w\[`]|(?:note|warning|tip|important|deprecated|this)\b", re.IGNORECASE).match
_HEADING_ID = re.compile(r" \{[:#][^{}]*\}$")
#: What other dialects and template engines put where a paragraph could stand.
_NOT_A_PARAGRAPH = re.compile(r"!!! |% |~~|\?\?\?|\{[{%!]|--8<--|=== \"|///|\$\$|import .* from ")


def scan(source: Source) -> Facts:
    """The facts of a Markdown or MyST file."""
    found = Findings(source.text)
    MarkdownReader(source.text, 1, found).read()
    return found.facts()


class MarkdownReader:
    """Reads a document, a notebook's cell or a directive's body, which starts on line `first`."""

    def __init__(self, text: str, first: int, found: Findings, depth: int = 0) -> None:
        self._text = text
        self._first = first
        self._found = found
        self._depth = depth
        self._env: dict[str, Any] = {}

    def read(self) -> None:
        """Add all that the text holds to the findings."""
        front_matter = front_matter_of(self._text)
        if front_matter and not self._depth and not self._found.title:
            title = front_matter.get("title")
            self._found.title = " ".join(printable(title).split()) if isinstance(title, str) else ""
            self._describe(front_matter.get("about") or front_matter.get("description"))
        is_myst = self._depth > 0 or uses_myst(self._text)
        parser = document_parser(is_myst, has_front_matter=front_matter is not None)
        tokens: list[Token] = []
        # Blocks alone: most paragraphs hold nothing that is worth an inline parse.
        parser.block.parse(self._text, parser, self._env, tokens)
        for at, token in enumerate(tokens):
            if not token.map:
                continue
            line, last = self._first + token.map[0], self._first + token.map[1] - 1
            match token.type:
                case "inline":
                    self._text_block(tokens[at - 1], token.content, line, _is_tagline(tokens, at))
                case "heading_open":
                    self._found.style_lines(line, last, Style.HEADING)
                case "fence" | "colon_fence" | "code_block":
                    self._fence(token, line, last)
                case "html_block" if token.content.lstrip().startswith("<!--"):
                    self._found.style_lines(line, last, Style.COMMENT)
                case "html_block":
                    self._html(token.content, line)
                case "myst_line_comment":
                    self._found.style_lines(line, last, Style.COMMENT)
                case "colon_line":
                    self._found.definition(token.content, line)
                    if "." in token.content:
                        self._found.citations.directive("autofunction", token.content, (), line)

    def _describe(self, about: object) -> None:
        """Front matter may say what a page or a form is for."""
        if isinstance(about, str) and " " in about.strip() and (key := _ABOUT(self._text)):
            blocks = [Node(Tag.P, (" ".join(printable(about[:MAX_BLOCK]).split()),))]
            self._found.doc = Prose(
                *split_summary(blocks), self._first + self._text.count("\n", 0, key.start())
            )

    def _text_block(self, opening: Token, content: str, line: int, is_tagline: bool) -> None:
        found, outermost = self._found, opening.level == 0 and not self._depth
        is_heading = outermost and opening.type == "heading_open"
        is_paragraph = (outermost and opening.type == "paragraph_open") or (is_tagline and not self._depth)
        may_introduce = is_paragraph and found.wants_introduction
        if not (is_heading or may_introduce or "`" in content or "[" in content or "<" in content):
            return
        content = printable(content[:MAX_BLOCK])
        tokens = document_parser().parseInline(content, self._env)[0].children or []
        if is_heading:
            found.heading(int(opening.tag[1]), _HEADING_ID.sub("", plain(parts_of(tokens))), line, line)
        elif may_introduce and not _NOT_A_PARAGRAPH.match(content):
            prose = Prose(*split_summary([Node(Tag.P, _stripped(tokens))]), line)
            found.paragraph(prose, _outside_links(tokens), ProseSyntax.MARKDOWN)
        self._spans(tokens, content, line)
        found.citations.cross_references(content, line)

    def _spans(self, tokens: list[Token], content: str, first: int) -> None:
        found, lines, styled = self._found, Lines(content), 0
        for token in tokens:
            if "span" not in token.meta:
                continue
            start, end = token.meta["span"]
            written, line = content[start:end], first + lines.at(start) - 1
            last = first + lines.at(end - 1) - 1
            if token.type == "code_inline":
                found.code(token.content, line)
            elif token.type == "myst_role":
                found.role(token.meta["name"], token.content, last)
            elif token.type == "html_inline":
                self._html(written, line)
                continue
            else:
                address = str(token.attrs.get("href") or token.attrs.get("src") or "")
                address = address if address in written else unquote(address)
                found.link(address.removeprefix("project:").removeprefix("path:"), "link", last)
            at = found.text.find(written, max(styled, found.lines.start(line)), found.lines.start(last + 1))
            if at >= 0:
                styled = at + len(written)
                found.style(at, styled, Style.TAG if token.attrs else Style.STRING)

    def _fence(self, token: Token, line: int, last: int) -> None:
        named = DIRECTIVE.match(token.info)
        name = named[1] if named else ""
        if named:
            self._found.directive(name, named[2], token.content.split("\n"), line)
        if name == "eval-rst":
            RstReader(token.content.rstrip("\n"), line + 1, self._found, outline=False).read()
        elif name.removeprefix("py:") in _HOLD_MARKDOWN and self._depth < MAX_NESTING:
            MarkdownReader(token.content, line + 1, self._found, self._depth + 1).read()
        elif not named or name in CODE:
            self._found.citations.block(token.content, line + (token.type != "code_block"))
        if named:
            self._found.style_lines(line, line, Style.KEYWORD)
        else:
            self._found.style_lines(line, last, Style.STRING)

    def _html(self, html: str, first: int) -> None:
        if html.lstrip().lower().startswith(("<!--", "<pre", "<script", "<style", "<textarea")):
            return
        lines = Lines(html)
        for heading in _HTML_HEADING.finditer(html[:MAX_BLOCK]) if not self._depth else ():
            line = first + lines.at(heading.start()) - 1
            self._found.heading(
                int(heading[1]), printable(unescape(_HTML_TAG.sub("", heading[2]))), line, line
            )
        for link in _HTML_LINK.finditer(html):
            self._found.link(link[1], "link", first + lines.at(link.start()) - 1)


def _is_tagline(tokens: list[Token], at: int) -> bool:
    """Whether some text opens a quote right under the title, and no notice."""
    around = [token.type for token in tokens[max(0, at - 3) : at + 1]]
    if around != _TAGLINE or tokens[at - 3].tag != "h1":
        return False
    return len(tokens[at].content) <= _LONGEST_TAGLINE and not _NOTICE(tokens[at].content)


def _stripped(tokens: list[Token]) -> tuple[Node | str, ...]:
    """A paragraph's parts, without the space that a logo or badge leaves at its edges."""
    parts = list(parts_of(tokens))
    for at, strip in ((0, str.lstrip), (-1, str.rstrip)):
        if parts and isinstance(edge := parts[at], str):
            parts[at] = strip(edge)
    return tuple(part for part in parts if part)


def _outside_links(tokens: list[Token]) -> list[str]:
    words, depth = [], 0
    for token in tokens:
        if token.type == "html_inline":
            if token.content.startswith("<a "):
                depth += 1
            elif token.content.startswith("</a>"):
                depth -= 1
        elif token.tag == "a":
            depth += token.nesting
        elif depth <= 0 and token.type != "image":
            words.append(token.content + " ")
    return words
