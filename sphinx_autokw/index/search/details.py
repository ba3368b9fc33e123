"""What is loaded of a file when it is a hit. It is cut into parts, which lie in successive shards.

Part 0          `Searchable.lines`.
The next ones   Address, summary, and by `entry`: line, summary, and an unusual name and anchor.
The rest        Address, summary, the definitions that reach into `LINES_PER_PART` lines, and those lines.
"""

import json
import zlib
from collections.abc import Callable

from msgspec import msgpack

from ...model.facts import Facts, Symbol, Term
from ...model.kinds import KeywordKind, SymbolKind
from ...model.markup import plain
from ...model.record import Record
from ...scan.searchable import Searchable
from .postings import entry, named_symbols
from .rules import LINES_PER_PART

_ENTRIES_PER_PART = 60
_MAX_TEXT = 160

#: The anchor of a definition's name.
AnchorOf = Callable[[str], str]


class SearchFile(Record):
    """A file or a folder, as the search is given it."""

    path: str
    #: A `FileKind`, or `FOLDER`.
    kind: str
    #: From 0 to 35: how far its hits come before equally good ones.
    weight: int
    #: Stands for its facts in a hash.
    key: str = ""
    facts: Facts = Facts()
    concepts: tuple[Term, ...] = ()
    #: Its page, from the site's root.
    url: str = ""
    summary: str = ""

    @property
    def entry_parts(self) -> int:
        return min(1 + (len(self.facts.symbols) + len(self.facts.keywords)) // _ENTRIES_PER_PART, 35)

    @property
    def line_parts(self) -> int:
        return 1 + self.facts.text.count("\n") // LINES_PER_PART

    def keyword_lines(self) -> dict[str, int]:
        """By `entry`: the first line of each keyword and concept, or 0."""
        lines = {entry(keyword.kind, keyword.term): keyword.lines[0] for keyword in self.facts.keywords}
        for concept in self.concepts:
            lines[entry(KeywordKind.CONCEPT, concept.form)] = min(concept.lines, default=0)
        return lines


def parts_of(file: SearchFile, anchor_of: AnchorOf, with_source: bool) -> list[str]:
    """The JSON of each part."""
    located = "[[1],[],{}]"
    if file.facts.searchable:
        located = zlib.decompress(msgpack.decode(file.facts.searchable, type=Searchable).lines).decode()
    about = file.url, _clipped(file.summary)
    parts = [(*about, entries) for entries in _entry_parts(file, anchor_of)]
    lines = [(*about, *part) for part in _line_parts(file, anchor_of, with_source)]
    return [located, *(json.dumps(part, separators=(",", ":")) for part in (*parts, *lines))]


def _entry_parts(file: SearchFile, anchor_of: AnchorOf) -> list[dict[str, list[object]]]:
    entries: dict[str, list[object]] = {key: [line] for key, line in file.keyword_lines().items()}
    for key, symbol in named_symbols(file.facts).items():
        summary = ""
        if symbol.doc and not file.facts.machine_made:
            summary = _clipped(plain(symbol.doc.summary))
        entries[key] = [symbol.line, summary]
        usual = f"{symbol.parent}.{symbol.short_name}".removeprefix(".")
        if anchor_of(symbol.name) != f"def-{usual}":
            entries[key] += [symbol.name, _unusual_anchor(symbol, anchor_of)]
    parts: list[dict[str, list[object]]] = [{} for _ in range(file.entry_parts)]
    for key, value in entries.items():
        parts[len(key) % len(parts)][key] = value
    return parts


def _line_parts(file: SearchFile, anchor_of: AnchorOf, with_source: bool) -> list[tuple[object, list[str]]]:
    definitions: list[list[object]] = [[] for _ in range(file.line_parts)]
    for symbol in file.facts.symbols:
        if symbol.local or symbol.kind is SymbolKind.NAMESPACE:
            continue
        row = symbol.line, symbol.end_line, symbol.kind, symbol.name, _unusual_anchor(symbol, anchor_of)
        for part in definitions[
            (symbol.line - 1) // LINES_PER_PART : (symbol.end_line - 1) // LINES_PER_PART + 1
        ]:
            part.append(row)
    lines = []
    if with_source and not file.facts.machine_made:
        lines = [line.strip()[:_MAX_TEXT] for line in file.facts.text.split("\n")]
    return [
        (part, lines[number * LINES_PER_PART : (number + 1) * LINES_PER_PART])
        for number, part in enumerate(definitions)
    ]


def _unusual_anchor(symbol: Symbol, anchor_of: AnchorOf) -> str:
    anchor = anchor_of(symbol.name)
    if anchor == f"def-{symbol.name}":
        return ""
    return anchor


def _clipped(summary: str) -> str:
    if len(summary) <= _MAX_TEXT:
        return summary
    return summary[: _MAX_TEXT - 1].rstrip() + "…"
