"""Which comment describes which definition, and which describes the file."""

from __future__ import annotations

import re
from collections.abc import Iterable

from ....model.facts import Prose
from ....model.markup import plain
from ....text.comments import doc_comment
from ....text.lines import Lines
from ....text.purpose import ABOUT_FILE, description
from .lexer import LexedFile

_TO_NEXT_LINE = re.compile(r"[ \t]*\n?[ \t]*")
_TO_COMMENT = re.compile(r"[ \t,;]*")
_TO_COMMENT_IN_LINE = re.compile(r"(?:[^\n/]|/(?![/*])){0,200}")
_SEVERAL = (
    r"(?:functions|methods|prototypes|declarations|definitions|callbacks|macros|constants|typedefs|types"
    r"|operators|constructors|accessors|getters|setters|helpers|overloads|members|fields|variables|routines)"
)
_ABOUT_FOLLOWING = re.compile(
    rf"(?:the (?:following|next)|these) (?:\w+ ){{0,2}}(?:lines|{_SEVERAL})\b|forward declarations\b",
    re.IGNORECASE,
).match
_ABOUT_SEVERAL = re.compile(
    rf"(?:[\w/-]+ ){{0,3}}{_SEVERAL}(?:\W*$| (?:for|of|to|that) )", re.IGNORECASE
).match
_MORE_CODE = re.compile(r"[ \t,;]*\n[ \t]*(?:\w|# *define)").match
_POINTS_BACK = ("///<", "//!<", "/**<", "/*!<")


class FileComments:
    """The blocks of comments in one file."""

    def __init__(self, lexed: LexedFile, lines: Lines) -> None:
        self._lexed, self._text, self._lines = lexed, lexed.text, lines
        text = lexed.text
        #: Comments that begin their line, by where the text after them resumes.
        self._above: dict[int, tuple[int, int]] = {}
        #: Comments that follow code, by their start.
        self._beside: dict[int, int] = {}
        previous = -1
        for start, end in lexed.comments:
            column = start - lines.start(lines.at(start))
            if start in self._above:
                start = self._above.pop(start)[0]
            elif previous >= 0 and self._continues(previous, start, column):
                self._beside[previous] = end
                continue
            elif column > 200 or text[start - column : start].strip() or text.startswith(_POINTS_BACK, start):
                self._beside[start] = end
                previous = start
                continue
            self._above[self._skip(_TO_NEXT_LINE, end)] = start, end

    def _continues(self, previous: int, start: int, column: int) -> bool:
        """Whether a comment is lined up right under one that follows code."""
        aligned = previous - self._lines.start(self._lines.at(previous)) == column
        return aligned and self._skip(_TO_NEXT_LINE, self._beside[previous]) == start

    def _skip(self, pattern: re.Pattern[str], offset: int) -> int:
        match = pattern.match(self._text, offset)
        return match.end() if match else offset

    def _read(self, start: int, end: int) -> Prose | None:
        return doc_comment(self._text[start:end], self._lines.at(start))

    def above(self, offsets: Iterable[int], end: int) -> Prose | None:
        """The comment right above the first of these offsets to have one. The definition ends at `end`."""
        for offset in offsets:
            block = self._above.get(offset)
            if block and not ABOUT_FILE.search(self._text[slice(*block)]):
                prose = self._read(*block)
                return None if prose and self._heads_a_group(prose, end) else prose
        return None

    def _heads_a_group(self, prose: Prose, end: int) -> bool:
        """Whether a comment is about several definitions, of which the first ends here."""
        summary = plain(prose.summary)
        if _ABOUT_FOLLOWING(summary):
            return True
        return bool(_ABOUT_SEVERAL(summary) and _MORE_CODE(self._text, end))

    def beside(self, offset: int) -> Prose | None:
        """The comment after the declaration that ends here."""
        start = self._skip(_TO_COMMENT, offset)
        return self._read(start, self._beside[start]) if start in self._beside else None

    def ending_line(self, offset: int) -> Prose | None:
        """The comment at the end of the line that holds an offset."""
        return self.beside(self._skip(_TO_COMMENT_IN_LINE, offset))

    def around(self, start: int, end: int) -> Prose | None:
        """The comment above a stretch of code, else the one after it."""
        return self.above([start], end) or self.beside(end)

    def of_file(self) -> Prose | None:
        """A comment before all code that says it is about the file, or stands alone before the includes."""
        code, text = self._lexed.code, self._text
        at = 0
        while code.words[at] == "namespace" and "{" in code.words[at : at + 12]:
            at = code.words.index("{", at) + 1
        code_start = code.starts[at] if at < code.count else len(text)
        includes = (directive.start for directive in self._lexed.directives if directive.name == "include")
        top = min(next(includes, code_start), code.starts[0] if code.count else code_start)
        for resumes, (start, end) in self._above.items():
            if start > code_start:
                break
            comment = text[start:end]
            alone = text.startswith(("\n", "#pragma once"), resumes)
            fits = ABOUT_FILE.search(comment) or (start < top and alone)
            if fits and (prose := description(comment, self._lines.at(start))):
                return prose
        return None
