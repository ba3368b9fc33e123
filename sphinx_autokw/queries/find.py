"""`autokw find`: what the look-up finds, in the same order."""

from __future__ import annotations

from collections.abc import Collection
from itertools import islice

from msgspec import Struct

from ..index.index import Index
from ..index.search.finder import Finder
from ..index.search.reader import Candidate, Match, Reader
from ..index.search.rules import FILE, FOLDER
from ..index.search.texts import line_text, summary_text
from ..model.kinds import SymbolKind
from ..settings import SECTIONS


class Hit(Struct, frozen=True):
    """A definition, a keyword, a file or a folder that a query finds."""

    path: str
    #: The line that matched, else the definition's. It is 1 for a whole file, and 0 for a folder.
    line: int
    #: Qualified within its file. Outside any definition, the file's name.
    name: str
    kind: str
    match: Match
    #: The line that matched, or else a summary.
    text: str
    #: The lines of the definition. They are 0 for what is none.
    start_line: int = 0
    end_line: int = 0


class Found(Struct, frozen=True):
    """The answer to a query."""

    hits: list[Hit]
    has_more: bool
    #: By a word that no file has: the one that it was taken for.
    mended: dict[str, str]


def find(
    index: Index,
    text: str,
    kind: str = "",
    folder: str = "",
    limit: int = 20,
    sections: Collection[str] = SECTIONS,
) -> Found:
    """The best hits. It uses the `history` and shows the `source` only if they are among `sections`."""
    reader = Reader(index, with_history="history" in sections)
    finder = Finder(reader, text, kind, folder)
    found = finder.hits()
    hits = [
        _hit(index, reader, each, "source" in sections) for _, each in zip(range(limit), found, strict=False)
    ]
    return Found(hits, next(found, None) is not None, finder.query.mended)


def nearest_to(index: Index, name: str, count: int = 5) -> list[Hit]:
    """The definitions, files and folders that an unknown name may have meant."""
    reader = Reader(index)
    named = (each for each in Finder(reader, name).hits() if each.kind in (*SymbolKind, FILE, FOLDER))
    return [_hit(index, reader, each, False) for each in islice(named, count)]


def _hit(index: Index, reader: Reader, found: Candidate, with_source: bool) -> Hit:
    path, line, kind = found.file.path, found.line, found.kind
    if kind == FOLDER:
        return Hit(path, 0, found.name, kind, found.match, "")
    facts, searchable = index.facts[path], reader.searchable(found.file)
    named = [each for each in searchable.definitions[1:] if (each.name, each.kind) == (found.name, kind)]
    # The one round the line, else one with a body.
    own = min(named, key=lambda each: (not each.line <= line <= each.end_line, each.is_stub), default=None)
    text = ""
    if not line and own:
        line = own.line
        text = summary_text(
            facts, next(each.doc for each in facts.symbols if (each.name, each.line) == (own.name, line))
        )
    elif not line and kind == FILE:
        return Hit(path, 1, found.name, kind, found.match, summary_text(facts, facts.doc))
    line = line or searchable.keywords[f"{kind} {found.name}"]
    if not text and with_source and not facts.machine_made:
        text = "".join(map(line_text, facts.text.split("\n", line)[line - 1 : line]))
    return Hit(path, line, found.name, kind, found.match, text, *((own.line, own.end_line) if own else ()))
