"""A to Z indexes of keywords, for a folder and for the whole tree. They need no JavaScript."""

from __future__ import annotations

from collections.abc import Sequence
from urllib.parse import urlencode

from ..model.markup import Node, Part, Place, PlaceKind, Tag
from ..paths import relative
from ..reports.addresses import anchor
from ..reports.keywords import Heading, KeywordReport, Posting
from .parts import Section, chips, joined, link, muted, node, paragraph, to_line

_SAID_AS = {
    "env": "environment variable",
    "exception": "raised in",
    "import": "imported by",
    "code": "mentioned in",
}


def to_lookup(*parts: Part, style: str = "", **query: str) -> Node:
    return link(Place(PlaceKind.LOOKUP, urlencode(query)), *parts, style=style)


def concept_chips(concepts: Sequence[str], folder: str) -> list[Node]:
    where = {"folder": folder} if folder else {}
    return [chips(to_lookup(concept, q=concept, **where) for concept in concepts)] if concepts else []


def index(headings: Sequence[Heading], folder: str = "") -> list[Node]:
    rows = [
        node(
            Tag.LI,
            node(Tag.STRONG, heading.term),
            *_places(heading, folder),
            id="" if folder else anchor("kw", heading.term),
        )
        for heading in headings
    ]
    return [node(Tag.UL, *rows, style="lines index")] if rows else []


def _places(heading: Heading, folder: str) -> list[Part]:
    parts: list[Part] = []
    kind = ""
    for posting in heading.postings:
        if posting.kind == kind:
            parts.append(", ")
        else:
            parts += ["; " if kind else " ", node(Tag.EM, _SAID_AS.get(posting.kind, posting.kind)), " "]
        parts += _place(posting, heading.term, folder)
        kind = posting.kind
    if heading.more:
        parts += [" and ", to_lookup(f"{heading.more:,} more", q=heading.term)]
    return parts


def _place(posting: Posting, term: str, folder: str) -> list[Part]:
    label = relative(posting.path, folder)
    if not posting.symbol:
        return [to_line(posting.path, posting.line, label)]
    place = link(Place(PlaceKind.FILE, posting.path, anchor("def", posting.symbol)), label)
    owner = (
        posting.symbol.removesuffix(term).rstrip(".:").rpartition("::")[2]
        if posting.kind in ("method", "variable")
        else ""
    )
    return [place, f" ({owner})"] if owner else [place]


def letters(pages: Sequence[tuple[str, str]], current: str = "") -> Node:
    links = (
        node(Tag.STRONG, label) if name == current else link(Place(PlaceKind.PAGE, name), label)
        for name, label in pages
    )
    return paragraph(*joined(links, " "), style="letters")


def keyword_sections(report: KeywordReport) -> list[Section]:
    blocks = [
        letters(report.pages, report.name),
        *concept_chips(report.concepts, ""),
        *index(report.headings),
    ]
    if not report.headings:
        blocks.insert(
            0,
            paragraph(muted("Names, settings, headings and concepts from A to Z, definitions before uses.")),
        )
    return [Section("keywords", "", blocks)]
