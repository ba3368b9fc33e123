"""Collects the keys, targets and functions of one file."""

from __future__ import annotations

import re
from collections import Counter

from ...model.facts import Facts, Problem, Prose, Source, Symbol
from ...model.kinds import KeywordKind, SymbolKind
from ...text.comments import doc_comment, top_of
from ...text.lines import Lines
from ..collect import group_keywords
from .titles import title_of

#: A file with more entries than this is data, and its first ones show its shape.
MAX_ENTRIES = 300
_MAX_NAME = 120
# A setting or rule that is switched off describes nothing, and may hold a secret.
_SWITCHED_OFF = re.compile(
    r"""^[#;/ \t]*+(?:\[|- |\w+\(|(?:export|ENV|ARG|RUN|FROM) """
    r"""|[\w."'-]+ *[?:+]?=|(?![A-Z][a-z]+: \S+ )[\w."'-]+:)""",
    re.MULTILINE,
)


class Outline:
    """Collects the entries and keywords of one configuration file, by their offsets in the text."""

    def __init__(self, source: Source, comment_marks: tuple[str, ...] = ("#",)) -> None:
        self.source = source
        self.lines = Lines(source.text)
        self.symbols: list[Symbol] = []
        self._rows = source.text.split("\n")
        self._top_line = self.lines.at(top_of(source.text))
        self._comment_marks = comment_marks
        self._keywords: list[tuple[str, KeywordKind, int]] = []
        self._counts: Counter[str] = Counter()
        self._cut: Problem | None = None

    @property
    def is_cut(self) -> bool:
        """Whether an entry was left out for being one too many."""
        return self._cut is not None

    def add(
        self,
        name: str,
        kind: SymbolKind,
        start: int,
        end: int,
        *,
        parent: str = "",
        label: str = "",
        signature: str = "",
        doc: Prose | None = None,
    ) -> None:
        """Add an entry whose name stands at `start`, perhaps in quotes. A repeated key is listed once."""
        qualified = f"{parent}.{name}" if parent else name
        if self.is_cut or not name.strip() or len(name) > _MAX_NAME or "\n" in name:
            return
        self._counts[qualified] += 1
        if kind is SymbolKind.KEY and self._counts[qualified] > 1:
            return
        line = self.lines.at(start)
        if len(self.symbols) == MAX_ENTRIES:
            self._cut = Problem(
                f"Only the first {MAX_ENTRIES} entries are listed, and the next is here.", line
            )
            return
        end_line = min(self.lines.at(end - 1), len(self._rows))
        while end_line > line and (not self._rows[end_line - 1].strip() or self._is_comment(end_line)):
            end_line -= 1
        offset = self.source.text.find(name, start, start + len(name) + 1)
        doc = doc or self._comment_above(line)
        self.symbols.append(
            Symbol(qualified, kind, line, max(line, end_line), parent, name, offset, label, signature, doc)
        )

    def keyword(self, term: str, kind: KeywordKind, offset: int) -> None:
        """Add a keyword that stands at an offset."""
        self._keywords.append((term, kind, self.lines.at(offset)))

    def facts(
        self, *, tokens: bytes = b"", problem: Problem | None = None, gap: Problem | None = None
    ) -> Facts:
        """The file's facts, with all that was added."""
        return Facts(
            tokens=tokens,
            problem=problem,
            gap=self._cut or gap,
            title=title_of(self.source, {symbol.name for symbol in self.symbols}),
            symbols=tuple(sorted(self.symbols, key=lambda symbol: symbol.line)),
            keywords=group_keywords(self._keywords),
        )

    def _is_comment(self, line: int) -> bool:
        return self._rows[line - 1].lstrip().startswith(self._comment_marks)

    def _comment_above(self, line: int) -> Prose | None:
        if line > 1 and self._rows[line - 2].startswith(".PHONY"):
            line -= 1
        first = line
        while first > 1 and self._is_comment(first - 1):
            first -= 1
        comment = "\n".join(self._rows[first - 1 : line - 1])
        # A comment at the very top is about the file.
        if not comment or first == self._top_line or _SWITCHED_OFF.search(comment):
            return None
        return doc_comment(comment, first)
