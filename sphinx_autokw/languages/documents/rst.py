"""reStructuredText, read line by line: a document tree would take twenty times as long."""

from __future__ import annotations

import re

from docutils.utils import column_width

from ...model.facts import Facts, Source
from ...model.markup import plain
from ...text.prose import ProseSyntax, read_prose
from ...text.prose.directives import CODE
from ...text.prose.indentation import indent_of
from ...text.prose.inline import read_inline, split_target
from ...text.tokens import Style
from .findings import Findings

_ADORNMENT = re.compile(r"([!-/:-@\[-`{-~])\1*$")
_EXPLICIT = re.compile(r"\.\.(?: +(?:(?:\|[^|]+\| +)?(?P<name>\w[\w:.+-]*?) ?::(?!\S))?|$) *(?P<rest>.*)")
_MARKER = re.compile(r" *(?:(?:[-*+•]|\(?(?:\d+|#)[.)]) +)*")
_NO_TEXT = re.compile(r"[-*+•|](?: |$)|:[^:`]+:(?: |$)|__ |\+[-=]{2}|=+ +=")
_TARGET = re.compile(r"_(?:`[^`]+`|[^:]+): +(\S+)(?<!_)$")
_INLINE = re.compile(
    r"(?<![\w`])(?:``(?P<literal>[^`\s].{0,500}?)``(?!`)"
    r"|(?::(?P<role>[\w:+.-]{1,40}):)?`(?P<text>[^`\s][^`]{0,500})`(?!`)(?P<reference>_{0,2}))",
    re.DOTALL,
)
_REFERENCE = re.compile(r"(?<![^\s(])([^\W_][\w.-]{0,80}?)_(?![^\s.,;:)])")
_ANONYMOUS_REFERENCE = re.compile(r"(?<![^\s(])([^\W_]{1,80})__(?![^\s.,;:)])")
_LINKS = re.compile(r"`[^`]{1,500}`_|\|[^|]{1,80}\||\b\w+_\b|https?://\S+")
#: Directives whose body is not rst.
_VERBATIM = {*CODE, "toctree", "raw", "graphviz", "mermaid", "ipython", "plot", "testsetup", "testcleanup"}


def scan(source: Source) -> Facts:
    """The facts of a reStructuredText file."""
    found = Findings(source.text)
    RstReader(source.text, 1, found, outline=True).read()
    return found.facts()


class RstReader:
    """Reads a document, or with `outline` off, a piece of rst inside another that starts on line `first`."""

    def __init__(self, text: str, first: int, found: Findings, outline: bool) -> None:
        self._written = text.split("\n")
        self._lines = [line.expandtabs().rstrip() for line in self._written]
        self._first = first
        self._found = found
        self._outline = outline
        self._adornments: list[str] = []

    def read(self) -> None:
        """Add all that the text holds to the findings."""
        at = 0
        while at < len(self._lines):
            line = self._lines[at].lstrip()
            if not line:
                at += 1
            elif explicit := _EXPLICIT.match(line):
                at = self._explicit(at, explicit)
            elif line.startswith(">>> "):
                at = self._verbatim(at, self._next_blank(at))
            else:
                at = self._heading(at) or self._paragraph(at)

    def _heading(self, at: int) -> int:
        """The line after the heading that starts here, or 0."""
        first, second, third = (*self._lines[at : at + 3], "", "")[:3]
        if _ADORNMENT.match(first) and first == third and second and not _ADORNMENT.match(second):
            title, rule, adornment = at + 1, first, first[0] * 2
        elif _ADORNMENT.match(second) and first[0] != " " and not _NO_TEXT.match(first):
            title, rule, adornment = at, second, second[0]
        else:
            return 0
        name = self._lines[title].strip()
        if not self._outline or _ADORNMENT.match(name) or len(rule) < min(4, column_width(name)):
            return 0
        if adornment not in self._adornments:
            self._adornments.append(adornment)
        level = self._adornments.index(adornment) + 1
        self._found.heading(
            level, plain(read_inline(name, ProseSyntax.RST)), self._first + title, self._first + at
        )
        self._found.style_lines(self._first + at, self._first + title + 1, Style.HEADING)
        self._inline(title, title + 1)
        return title + 2

    def _explicit(self, at: int, explicit: re.Match[str]) -> int:
        name, rest, line = explicit["name"], explicit["rest"], self._first + at
        if not name and rest.startswith(("_", "[")):
            if target := _TARGET.match(rest):
                self._found.link(target[1], "link", line)
            self._found.style_lines(line, line, Style.TAG)
            return at + 1
        if name and name not in _VERBATIM:
            end = at + 1
        elif not name and not rest and not any(self._lines[at + 1 : at + 2]):
            return at + 1  # An empty comment takes no block.
        else:
            end = self._block_end(at + 1, indent_of(self._lines[at]))
        if not name:
            self._found.style_lines(line, self._first + end - 1, Style.COMMENT)
            return end
        body = self._lines[at + 1 : self._block_end(at + 1, indent_of(self._lines[at]))]
        self._found.directive(name, rest, body, line)
        self._found.style_lines(line, line, Style.KEYWORD)
        self._inline(at, at + 1)
        return end if name == "toctree" else self._verbatim(at + 1, end)

    def _paragraph(self, at: int) -> int:
        lines, end = self._lines, at + 1
        marker = _MARKER.match(lines[at])
        margin = marker.end() if marker else 0
        while end < len(lines) and lines[end] and indent_of(lines[end]) == margin:
            end += 1
        self._inline(at, end)
        is_term = end < len(lines) and lines[end][:1] == " "
        if self._outline and self._found.wants_introduction and not margin and not is_term:
            self._introduce(at, end)
        if not lines[end - 1].endswith("::"):
            return end
        block_end = self._block_end(end, margin)
        if block_end == end and end + 1 < len(lines) and re.match(r"[>$%#|]", lines[end + 1][margin:]):
            block_end = self._next_blank(end + 1)  # A literal block may be quoted in place of indented.
        return self._verbatim(end, block_end)

    def _introduce(self, at: int, end: int) -> None:
        text = "\n".join(self._lines[at:end])
        if not _NO_TEXT.match(text):
            opening = _ANONYMOUS_REFERENCE.sub(r"\1", text[:5_000])
            shown = _REFERENCE.sub(self._reference_text, opening) + text[5_000:]
            prose = read_prose(shown, ProseSyntax.RST, self._first + at)
            self._found.paragraph(prose, [_LINKS.sub("", text)], ProseSyntax.RST)

    def _reference_text(self, reference: re.Match[str]) -> str:
        """`name_` loses its underscore where the document defines such a target."""
        defined = re.search(rf"\.\. _{re.escape(reference[1])}:", self._found.text, re.IGNORECASE)
        return reference[1] if defined else reference[0]

    def _inline(self, at: int, end: int) -> None:
        text = "\n".join(self._written[at:end])
        if "`" not in text:
            return
        found, line, counted = self._found, self._first + at, 0
        start = found.lines.start(line)
        in_place = found.text.startswith(text, start)
        for span in _INLINE.finditer(text):
            inner = span.start("literal" if span["literal"] else "text")
            content = span["literal"] or span["text"]
            label, target = split_target(content)
            # The target may stand a line below its label.
            inner += len(content) - len(target) - 1 if label else 0
            line += text.count("\n", counted, inner)
            counted = inner
            if span["role"]:
                found.role(span["role"], content, line)
            elif not span["reference"]:
                found.code(content, line)
            elif target != content and not target.endswith("_"):
                found.link(target, "link", line)
            if in_place:
                found.style(start + span.start(), start + span.end(), Style.STRING)

    def _verbatim(self, at: int, end: int) -> int:
        if at < end:
            self._found.citations.block("\n".join(self._lines[at:end]), self._first + at)
            self._found.style_lines(self._first + at, self._first + end - 1, Style.STRING)
        return end

    def _block_end(self, at: int, margin: int) -> int:
        """Where the lines that are indented past `margin` end."""
        end = at
        for later in range(at, len(self._lines)):
            if line := self._lines[later]:
                if indent_of(line) <= margin:
                    break
                end = later + 1
        return end

    def _next_blank(self, at: int) -> int:
        return next(
            (later for later in range(at, len(self._lines)) if not self._lines[later]), len(self._lines)
        )
