"""Lists over the whole tree. Each is a page and a directive."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from ..model.links import Location
from ..model.markup import Node, Part, Place, PlaceKind, Tag
from ..reports.inventories import Row
from .parts import code, joined, lines_of, link, muted, node, table, to_definition, to_site
from .sections.architecture import cycle

_SITES_SHOWN = 3


def _sites(sites: Sequence[Location]) -> list[Part]:
    links = [to_site(site) for site in sites]
    if len(links) > _SITES_SHOWN + 1:
        rest = links[_SITES_SHOWN:]
        links[_SITES_SHOWN:] = [Node(Tag.MORE, tuple(joined(rest)), f"{len(rest):,} more")]
    return joined(links)


def _terms(what: str, where: str, rows: Sequence[Row]) -> Node:
    return table((what, where), (([code(row.term)], _sites(row.sites)) for row in rows), "inventory")


def _texts(what: str, rows: Sequence[Row]) -> Node:
    return table((what, "Where"), (([row.term], _sites(row.sites)) for row in rows), "inventory")


def _exceptions(rows: Sequence[Row]) -> Node:
    def cells(row: Row) -> tuple[Sequence[Part], ...]:
        defined = to_definition(row.target, row.target.path) if row.target else ""
        return [code(row.term)], [defined], _sites(row.sites)

    return table(("Exception", "Defined in", "Raised at"), map(cells, rows), "inventory")


def _packages(rows: Sequence[Row]) -> Node:
    cells = (
        (
            [link(Place(PlaceKind.OUTSIDE, row.term), code(row.term))],
            [f"{len(row.sites):,}"],
            _sites(row.sites),
        )
        for row in rows
    )
    return table(("Package", "Files", "Imported at"), cells, "inventory")


def _complexity(rows: Sequence[Row]) -> Node:
    cells = (
        ([to_definition(row.target)], [str(row.number)], _sites(row.sites)) for row in rows if row.target
    )
    return table(("Function", "Complexity", "Where"), cells, "inventory")


def _cycles(rows: Sequence[Row]) -> Node:
    cells = ((cycle(row.sites), [f"{row.number:,}"]) for row in rows)
    return table(("Shortest cycle", "Files in the tangle"), cells, "inventory")


def _untested(rows: Sequence[Row]) -> Node:
    files = [(*_sites(row.sites), " ", muted(f"{row.number:,} lines")) for row in rows]
    return node(Tag.DIV, *lines_of(files, len(files), "files"))


RENDERERS: dict[str, Callable[[Sequence[Row]], Node]] = {
    "environment": partial(_terms, "Variable", "Read at"),
    "options": partial(_terms, "Option", "Declared at"),
    "exceptions": _exceptions,
    "packages": _packages,
    "todos": partial(_texts, "Comment"),
    "complexity": _complexity,
    "cycles": _cycles,
    "security-notes": partial(_texts, "Note"),
    "untested": _untested,
}
