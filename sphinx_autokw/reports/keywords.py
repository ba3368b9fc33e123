"""Each file's keywords, and the A to Z indexes made from them."""

from __future__ import annotations

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby

from ..index.index import Index
from ..index.views import is_document
from ..model.facts import Facts, Term
from ..model.kinds import KeywordKind, SymbolKind
from ..model.links import Links
from ..model.record import Record
from .addresses import KEYWORDS

#: The places that a term shows. The look-up has them all.
_POSTINGS = 12
#: With the theme's own markup, a page stays well under 1 MB.
_PAGE_BYTES = 600_000
_DEFINITION, _USE, _MENTION = 0, 10, 20
_FILE_ORDER = {"library": 0, "config": 1, "build": 1, "example": 2, "docs": 2, "test": 3}


class Posting(Record, order=True):
    """One place that a keyword leads to. Definitions sort first."""

    order: int
    path: str
    kind: KeywordKind | SymbolKind
    #: The definition there, or else the line. Neither, for a concept of the whole file.
    symbol: str = ""
    line: int = 0


class Heading(Record):
    """A term of a keyword index."""

    term: str
    postings: tuple[Posting, ...]
    #: How many further places only the look-up shows.
    more: int = 0


class KeywordReport(Record):
    """One page of the index of the whole tree. The first has no headings."""

    name: str
    #: Every page of the index: its name and its label.
    pages: tuple[tuple[str, str], ...]
    headings: tuple[Heading, ...] = ()
    #: The tree's concepts, on the first page.
    concepts: tuple[str, ...] = ()


class FileKeyword(Record):
    """A term of one file. A definition's has the kind of the definition."""

    term: str
    kind: KeywordKind | SymbolKind
    lines: tuple[int, ...]


def keywords_of(facts: Facts, links: Links, concepts: tuple[Term, ...]) -> list[FileKeyword]:
    """Every keyword of a file: definitions, imports, what its scanner found, and concepts."""
    lines: dict[tuple[str, KeywordKind | SymbolKind], set[int]] = defaultdict(set)
    for symbol in facts.symbols:
        lines[symbol.short_name, symbol.kind].add(symbol.line)
    for dependency in links.dependencies:
        lines[dependency.name, KeywordKind.IMPORT].add(dependency.written.line)
    for keyword in facts.keywords:
        lines[keyword.term, keyword.kind].update(keyword.lines)
    keywords = [FileKeyword(term, kind, tuple(sorted(at))) for (term, kind), at in lines.items()]
    return keywords + [FileKeyword(concept.form, KeywordKind.CONCEPT, concept.lines) for concept in concepts]


def postings_of(index: Index, path: str, concepts: tuple[Term, ...]) -> list[tuple[str, Posting]]:
    """What a file adds to an index. Names that every class has, and those inside functions, are noise."""
    facts, rank = index.facts[path], _FILE_ORDER.get(index.kinds[path])
    if rank is None:
        return []
    symbols = {
        symbol.name: symbol
        for symbol in facts.symbols
        if not symbol.local and symbol.kind != SymbolKind.NAMESPACE
    }
    postings = [
        (symbol.short_name, Posting(_DEFINITION + rank + 4 * symbol.declaration, path, symbol.kind, name))
        for name, symbol in symbols.items()
        if not (symbol.kind == SymbolKind.METHOD and symbol.short_name.startswith(("__", "operator", "~")))
    ]
    for keyword in facts.keywords:
        order = _MENTION if keyword.kind == KeywordKind.CODE else _USE
        postings.append((keyword.term, Posting(order + rank, path, keyword.kind, line=keyword.lines[0])))
    if not is_document(facts):
        lines = {found.name: found.written.line for found in reversed(index.links[path].dependencies)}
        postings += [
            (name, Posting(_USE + rank, path, KeywordKind.IMPORT, line=line)) for name, line in lines.items()
        ]
    return postings + [
        (concept.form, Posting(_MENTION + rank, path, KeywordKind.CONCEPT)) for concept in concepts
    ]


def sort_key(term: str) -> tuple[str, str]:
    """A to Z, whatever the case, accents and leading punctuation."""
    folded = term.casefold() if term.isascii() else unicodedata.normalize("NFKD", term.casefold())
    return folded.lstrip("_-.~@#$*`'\"([<:/ ") or folded, term


def letter_of(term: str) -> str:
    first = sort_key(term)[0][:1]
    return first if "a" <= first <= "z" else "other"


def headings(postings: Iterable[tuple[str, Posting]]) -> list[Heading]:
    by_term = defaultdict(list)
    for term, posting in postings:
        by_term[term].append(posting)
    return [
        Heading(term, tuple(sorted(found)[:_POSTINGS]), max(0, len(found) - _POSTINGS))
        for term in sorted(by_term, key=sort_key)
        if (found := by_term[term])
    ]


def keyword_pages(
    index: list[Heading], concepts: tuple[str, ...], pages: Mapping[str, str]
) -> Iterator[KeywordReport]:
    """The index of the whole tree: a first page, and then one or more for each letter."""
    parts: dict[str, list[Heading]] = {}
    by_letter = sorted(index, key=lambda heading: (len(letter := letter_of(heading.term)), letter))
    for letter, group in groupby(by_letter, key=lambda heading: letter_of(heading.term)):
        size, number = 0, 1
        for heading in group:
            cost = _bytes_of(heading, pages)
            if size and size + cost > _PAGE_BYTES:
                size, number = 0, number + 1
            size += cost
            parts.setdefault(f"keywords/{letter}" + (f"-{number}" if number > 1 else ""), []).append(heading)
    labels = tuple((name, _label(name, part[0].term)) for name, part in parts.items())
    yield KeywordReport(KEYWORDS, labels, concepts=concepts)
    for name, part in parts.items():
        yield KeywordReport(name, labels, tuple(part))


def _bytes_of(heading: Heading, pages: Mapping[str, str]) -> int:
    """No less than its HTML takes."""
    term = len(heading.term) * (3 if heading.term.isidentifier() and heading.term.isascii() else 12)
    places = (
        90 + len(pages[posting.path]) + len(posting.path.encode()) + 3 * len(posting.symbol.encode())
        for posting in heading.postings
    )
    return 100 + 100 * bool(heading.more) + term + sum(places)


def _label(name: str, first_term: str) -> str:
    letter, _, number = name.removeprefix("keywords/").partition("-")
    return sort_key(first_term)[0][:7].capitalize() + "…" if number else letter.capitalize()
