"""Each file's keywords, and the A to Z indexes made from them."""

from __future__ import annotations

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import chain
from string import ascii_lowercase

from ..index.files import TABLES_PASS
from ..index.index import Index
from ..index.views import is_document
from ..model.facts import Facts, Symbol, Term
from ..model.kinds import ACCESSORS, FileKind, ImportMark, KeywordKind, Origin, SymbolKind
from ..model.links import Dependency, Links
from ..model.record import Record
from ..store.results import for_each, stored
from ..store.tables import table
from .contents import file_pages

#: The places that a term shows. The look-up has them all.
_POSTINGS = 12
#: With the theme's own markup, a page stays well under 1 MB.
_PAGE_BYTES = 600_000
_DEFINITION, _USE, _MENTION = 0, 10, 20
#: A declaration comes after the definitions in every kind of file.
_DECLARATION = 4
_FILE_ORDER = {
    FileKind.LIBRARY: 0,
    FileKind.CONFIG: 1,
    FileKind.BUILD: 1,
    FileKind.EXAMPLE: 2,
    FileKind.DOCS: 2,
    FileKind.TEST: 3,
}
#: What languages call the types that have the kind of a class and are none.
NO_CLASSES = ("struct", "trait", "interface", "union", "component")
_OTHER_LETTERS = "other"
LETTERS = (*ascii_lowercase, _OTHER_LETTERS)


class Posting(Record, order=True):
    """One place that a keyword leads to. Definitions sort first."""

    order: int
    path: str
    #: The value of a `KeywordKind` or a `SymbolKind`.
    kind: str
    #: The definition there, or else the line. Neither, for a concept of the whole file.
    symbol: str = ""
    line: int = 0
    #: What its language calls it, where its kind would mislead.
    label: str = ""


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
    for dependency in _imports(links):
        lines[dependency.name, KeywordKind.IMPORT].add(dependency.written.line)
        if dependency.origin in (Origin.STANDARD, Origin.THIRD_PARTY):
            for member in dependency.written.members:
                if member.isidentifier() and member != "default":
                    lines[member, KeywordKind.IMPORT].add(dependency.written.line)
    for keyword in facts.keywords:
        lines[keyword.term, keyword.kind].update(keyword.lines)
    keywords = [FileKeyword(term, kind, tuple(sorted(at))) for (term, kind), at in lines.items()]
    return keywords + [FileKeyword(concept.form, KeywordKind.CONCEPT, concept.lines) for concept in concepts]


@stored
def postings_of(index: Index, path: str) -> list[tuple[str, Posting]]:
    """What a file adds to an index. Names that every class has, and those inside functions, are noise."""
    facts, rank = index.facts[path], _FILE_ORDER.get(index.kinds[path])
    if rank is None:
        return []
    symbols: dict[str, Symbol] = {}
    for symbol in facts.symbols:
        # A name's anchor stands at its first definition, as at a field before the method of its name.
        known = symbols.get(symbol.name)
        if not symbol.local and symbol.kind != SymbolKind.NAMESPACE and (not known or known.declaration):
            symbols[symbol.name] = symbol
    postings = [
        (
            symbol.short_name,
            Posting(_order_of(symbol) + rank, path, symbol.kind, name, label=_label_of(symbol)),
        )
        for name, symbol in symbols.items()
        if not (symbol.kind == SymbolKind.METHOD and symbol.short_name.startswith(("__", "operator", "~")))
    ]
    for keyword in facts.keywords:
        order = _USE
        if keyword.kind == KeywordKind.CODE:
            order = _MENTION
        postings.append((keyword.term, Posting(order + rank, path, keyword.kind, line=keyword.lines[0])))
    if not is_document(facts):
        lines = {found.name: found.written.line for found in reversed(_imports(index.links[path]))}
        postings += [
            (name, Posting(_USE + rank, path, KeywordKind.IMPORT, line=line)) for name, line in lines.items()
        ]
    return postings + [
        (concept.form, Posting(_MENTION + rank, path, KeywordKind.CONCEPT))
        for concept in index.concepts(path)
    ]


def _imports(links: Links) -> list[Dependency]:
    written = (found for found in links.dependencies if not found.is_implicit)
    return [found for found in written if ImportMark.LINK not in found.written.marks]


def _label_of(symbol: Symbol) -> str:
    return symbol.label if symbol.label in (*NO_CLASSES, *ACCESSORS, "variant") else ""


def _order_of(symbol: Symbol) -> int:
    if symbol.declaration:
        return _DECLARATION
    return _DEFINITION


def sort_key(term: str) -> tuple[str, str]:
    """A to Z, whatever the case, accents and leading punctuation."""
    folded = unicodedata.normalize("NFKD", term.casefold())
    return folded.lstrip("_-.~@#$*`'\"([<:/ ") or folded, term


def letter_of(term: str) -> str:
    """The part of the index that holds a term."""
    first = sort_key(term)[0][:1]
    if "a" <= first <= "z":
        return first
    return _OTHER_LETTERS


def headings(postings: Iterable[tuple[str, Posting]]) -> list[Heading]:
    """Each term with its best places, from A to Z."""
    by_term = defaultdict(list)
    for term, posting in postings:
        by_term[term].append(posting)
    return [
        Heading(term, tuple(sorted(by_term[term])[:_POSTINGS]), max(0, len(by_term[term]) - _POSTINGS))
        for term in sorted(by_term, key=sort_key)
    ]


@TABLES_PASS.includes
@table(over=lambda index: index.facts)
def _by_letter(index: Index, path: str) -> dict[str, list[tuple[str, Posting]]]:
    found = defaultdict(list)
    for term, posting in postings_of(index, path):
        found[letter_of(term)].append((term, posting))
    return found


@stored
def letter_pages(index: Index, letter: str) -> list[list[Heading]]:
    """The headings of one letter, cut into pages."""
    postings = chain.from_iterable(_by_letter(index)[letter].values())
    return _cut_into_pages(headings(postings), file_pages(index))


@stored
def _labels(index: Index, letter: str) -> list[tuple[str, str]]:
    first, *further = letter_pages(index, letter)
    labels = [(f"keywords/{letter}", letter.capitalize())] if first else []
    for number, part in enumerate(further, 2):
        labels.append((f"keywords/{letter}-{number}", sort_key(part[0].term)[0][:7].capitalize() + "…"))
    return labels


@stored
def keyword_page_labels(index: Index) -> tuple[tuple[str, str], ...]:
    """The name and the label of every page of the index of the whole tree, but the first."""
    return tuple(chain.from_iterable(for_each(_labels, index, LETTERS).values()))


def keyword_report(index: Index, name: str) -> KeywordReport:
    """One of those pages."""
    letter, _, number = name.removeprefix("keywords/").partition("-")
    part = letter_pages(index, letter)[int(number or 1) - 1]
    return KeywordReport(name, keyword_page_labels(index), tuple(part))


def _cut_into_pages(index: list[Heading], pages: Mapping[str, str]) -> list[list[Heading]]:
    parts: list[list[Heading]] = [[]]
    size = 0
    for heading in index:
        cost = _bytes_of(heading, pages)
        if size and size + cost > _PAGE_BYTES:
            parts.append([])
            size = 0
        size += cost
        parts[-1].append(heading)
    return parts


def _bytes_of(heading: Heading, pages: Mapping[str, str]) -> int:
    """No less than its HTML takes."""
    size = 100 + 3 * len(heading.term)
    if not (heading.term.isidentifier() and heading.term.isascii()):
        size += 9 * len(heading.term)  # It may need escapes.
    if heading.more:
        size += 100
    for posting in heading.postings:
        size += 90 + len(pages[posting.path]) + len(posting.path.encode()) + 3 * len(posting.symbol.encode())
    return size
