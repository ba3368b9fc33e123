"""Docstrings on a page: the names in them become links where the index could follow them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from ..index.links import Target
from ..index.reports import FileReport
from ..markup import Node, Part, Place
from ..model import Facts
from .parts import link, to_definition

Mentions = Mapping[str, Target | str | None]


def mentions_of(report: FileReport, facts: Facts) -> dict[str, dict[str, Target | str | None]]:
    """By symbol, or by the empty name for the file: what each name in its docstring means."""
    found: dict[str, dict[str, Target | str | None]] = {}
    for (symbol, name), meaning in zip(facts.mentions, report.mentions, strict=True):
        found.setdefault(symbol, {})[name] = meaning
    return found


def with_links(parts: Iterable[Part], mentions: Mentions | None) -> tuple[Part, ...]:
    if not mentions:
        return tuple(parts)
    return tuple(part if isinstance(part, str) else _linked(part, mentions) for part in parts)


def _linked(node: Node, mentions: Mentions) -> Node:
    if node.tag != "ref":
        return node if node.tag == "url" else replace(node, children=with_links(node.children, mentions))
    meaning = mentions.get(node.value)
    if isinstance(meaning, Target):
        return to_definition(meaning, node)
    return link(Place("outside", meaning), node) if meaning else node
