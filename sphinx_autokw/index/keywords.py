"""Each file's keywords, and the A to Z indexes made from them."""

from __future__ import annotations

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby

from ..model import Facts, Keyword, Term
from ..scan.collect import group_keywords
from .addresses import KEYWORDS
from .links import Links
from .reports import Heading, KeywordReport, Posting
from .web import Web

#: The places that a term shows. The look-up has them all.
_POSTINGS = 12
#: With the theme's own markup, a page stays well under 1 MB.
_PAGE_BYTES = 600_000
_DEFINITION, _USE, _MENTION = 0, 10, 20
_FILE_ORDER = {"library": 0, "config": 1, "build": 1, "example": 2, "docs": 2, "test": 3}


def keywords_of(facts: Facts, links: Links, concepts: tuple[Term, ...]) -> list[Keyword]:
    """Every keyword of a file: definitions, imports, what its scanner found, and concepts."""
    definitions = ((symbol.short_name, symbol.kind, symbol.line) for symbol in facts.symbols)
    imports = ((dependency.name, "import", dependency.written.line) for dependency in links.dependencies)
    found = ((keyword.term, keyword.kind, line) for keyword in facts.keywords for line in keyword.lines)
    return [
        *group_keywords((*definitions, *imports, *found)),
        *(Keyword(concept.form, "concept", concept.lines) for concept in concepts),
    ]


def postings_of(web: Web, path: str, concepts: tuple[Term, ...]) -> list[tuple[str, Posting]]:
    """What a file adds to an index. Names that every class has, and those inside functions, are noise."""
    facts, rank = web.files[path], _FILE_ORDER.get(web.kinds[path])
    if rank is None:
        return []
    symbols = {
        symbol.name: symbol for symbol in facts.symbols if not symbol.local and symbol.kind != "namespace"
    }
    postings = [
        (symbol.short_name, Posting(_DEFINITION + rank + 4 * symbol.declaration, path, symbol.kind, name))
        for name, symbol in symbols.items()
        if not (symbol.kind == "method" and symbol.short_name.startswith(("__", "operator", "~")))
    ]
    for keyword in facts.keywords:
        order = _MENTION if keyword.kind == "code" else _USE
        postings.append((keyword.term, Posting(order + rank, path, keyword.kind, line=keyword.lines[0])))
    if path not in web.documents:
        lines = {found.name: found.written.line for found in reversed(web.links[path].dependencies)}
        postings += [(name, Posting(_USE + rank, path, "import", line=line)) for name, line in lines.items()]
    return postings + [(concept.form, Posting(_MENTION + rank, path, "concept")) for concept in concepts]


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
