"""Docstrings on a page: the names in them become links where the index could follow them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from ..model.facts import Facts
from ..model.links import Target
from ..model.markup import Part, Place, PlaceKind, Tag
from ..reports.files import FileReport
from .parts import link, to_definition

Mentions = Mapping[str, Target | str | None]


def mentions_of(report: FileReport, facts: Facts) -> dict[str, dict[str, Target | str | None]]:
    """By symbol, or by the empty name for the file: what each name in its docstring means."""
    found: dict[str, dict[str, Target | str | None]] = {}
    for (symbol, name), meaning in zip(facts.mentions, report.links.mentions, strict=False):
        found.setdefault(symbol, {})[name] = meaning
    return found


def with_links(parts: Iterable[Part], mentions: Mentions | None) -> tuple[Part, ...]:
    if not mentions:
        return tuple(parts)
    return tuple([_linked(part, mentions) for part in parts])


def _linked(part: Part, mentions: Mentions) -> Part:
    if isinstance(part, str) or part.tag is Tag.URL:
        return part
    if part.tag is not Tag.REF:
        return replace(part, children=with_links(part.children, mentions))
    meaning = mentions.get(part.value)
    if isinstance(meaning, Target):
        return to_definition(meaning, part)
    if meaning:
        return link(Place(PlaceKind.OUTSIDE, meaning), part)
    return part
