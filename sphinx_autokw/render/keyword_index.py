"""A to Z indexes of keywords, for a folder and for the whole tree. They need no JavaScript."""

from __future__ import annotations

from collections.abc import Sequence
from urllib.parse import urlencode

from ..model.kinds import KeywordKind, SymbolKind
from ..model.markup import Node, Part, Place, PlaceKind, Tag
from ..paths import relative
from ..reports.addresses import anchor
from ..reports.keywords import Heading, KeywordReport, Posting
from .parts import Section, chips, joined, link, muted, node, paragraph, to_line

_SAID_AS: dict[str, str] = {
    KeywordKind.ENV: "environment variable",
    KeywordKind.EXCEPTION: "raised in",
    KeywordKind.IMPORT: "imported by",
    KeywordKind.CODE: "mentioned in",
}


def to_lookup(*parts: Part, style: str = "", **query: str) -> Node:
    """A link to the look-up, with its fields filled in."""
    return link(Place(PlaceKind.LOOKUP, urlencode(query)), *parts, style=style)


def concept_chips(concepts: Sequence[str], folder: str) -> list[Node]:
    """Each looks its concept up, within the folder."""
    if not concepts:
        return []
    if folder:
        return [chips(to_lookup(concept, query=concept, folder=folder) for concept in concepts)]
    return [chips(to_lookup(concept, query=concept) for concept in concepts)]


def index(headings: Sequence[Heading], folder: str = "") -> list[Node]:
    """A list of the terms and their places. Paths start from the folder."""
    if not headings:
        return []
    return [node(Tag.UL, *(_row(heading, folder) for heading in headings), style="lines index")]


def _row(heading: Heading, folder: str) -> Node:
    """Only the index of the whole tree is linked to by term."""
    parts = node(Tag.STRONG, heading.term), *_places(heading, folder)
    if folder:
        return node(Tag.LI, *parts)
    return node(Tag.LI, *parts, id=anchor("kw", heading.term))


def _places(heading: Heading, folder: str) -> list[Part]:
    parts: list[Part] = []
    kind, separator = "", " "
    for posting in heading.postings:
        said = posting.label or _SAID_AS.get(posting.kind, posting.kind)
        if said == kind:
            parts.append(", ")
        else:
            parts += [separator, node(Tag.EM, said), " "]
        parts += _place(posting, heading.term, folder)
        kind, separator = said, "; "
    if heading.more:
        parts += [" and ", to_lookup(f"{heading.more:,} more", query=heading.term)]
    return parts


def _place(posting: Posting, term: str, folder: str) -> list[Part]:
    label = relative(posting.path, folder)
    if not posting.symbol:
        return [to_line(posting.path, posting.line, label)]
    place = link(Place(PlaceKind.FILE, posting.path, anchor("def", posting.symbol)), label)
    owner = posting.symbol.removesuffix(term).rstrip(".:").rpartition("::")[2]
    if owner and posting.kind in (SymbolKind.METHOD, SymbolKind.VARIABLE):
        return [place, f" ({owner})"]
    return [place]


def letters(pages: Sequence[tuple[str, str]], current: str = "") -> Node:
    """The links to the index's pages."""
    links = []
    for name, label in pages:
        if name == current:
            links.append(node(Tag.STRONG, label))
        else:
            links.append(link(Place(PlaceKind.PAGE, name), label))
    return paragraph(*joined(links, " "), style="letters")


def keyword_sections(report: KeywordReport) -> list[Section]:
    """One page of the index of the whole tree."""
    blocks = []
    if not report.headings:
        introduction = "Names, settings, headings and concepts from A to Z, definitions before uses."
        blocks.append(paragraph(muted(introduction)))
    blocks.append(letters(report.pages, report.name))
    blocks += concept_chips(report.concepts, "") + index(report.headings)
    return [Section("keywords", "", blocks)]
