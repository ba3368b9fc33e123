"""What `autokw:layers` shows: the layers as bands, and the imports between them."""

from __future__ import annotations

from collections.abc import Sequence

from ..model.markup import Node, Part, Place, PlaceKind, Tag
from ..paths import parent, relative, shared_folder
from ..queries.layers import Crossing
from ..reports.wording import counted
from .diagrams import bands
from .parts import folded, joined, lines_of, link, node, paragraph, to_file, to_line, to_site

_BREAKS_SHOWN = 10


def claimed_layers(layers: Sequence[Sequence[Place]], crossings: Sequence[Crossing]) -> list[Node]:
    """An output without diagrams has the list, which is folded in the others."""
    places = {place.name: place for row in layers for place in row}
    home = parent(next(iter(places)))
    for path in places:
        home = shared_folder(path, f"{home}/")
    labels = {
        path: (relative(path, home) or ".") + "/" * (place.kind is PlaceKind.FOLDER)
        for path, place in places.items()
    }
    depths = {place.name: depth for depth, row in enumerate(layers) for place in row}
    arrows = sorted({(depths[each.source], depths[each.target]) for each in crossings})
    rows = [[(labels[place.name], place) for place in row] for row in layers]
    breaks: list[list[Part]] = [
        [to_site(site), " imports ", to_file(imported)]
        for crossing in crossings
        if crossing.points_up
        for site, imported in crossing.imports
    ]
    items = [node(Tag.LI, *_layer(row, labels, crossings)) for row in layers]
    return [
        bands(rows, arrows),
        paragraph(_verdict(sum(len(each.imports) for each in crossings), len(breaks), home)),
        *lines_of(breaks, _BREAKS_SHOWN, "imports"),
        folded("What each layer imports", node(Tag.OL, *items)),
    ]


def _verdict(total: int, upward: int, home: str) -> str:
    rule = f"Each layer{f' of {home}/' if home else ''} may import those below it."
    if not total:
        return f"{rule} No import leads from one to another."
    if not upward:
        return f"{rule} Of {counted(total, 'import')} between them, none points up."
    return f"{rule} Of {counted(total, 'import')} between them, {upward:,} point{'s' * (upward == 1)} up:"


def _layer(row: Sequence[Place], labels: dict[str, str], crossings: Sequence[Crossing]) -> list[Part]:
    """Each number leads to the first of the imports that it counts."""
    parts: list[Part] = []
    for place in row:
        uses = [
            node(
                Tag.SPAN,
                f"{labels[each.target]} (",
                to_line(each.imports[0][0].path, each.imports[0][0].line, f"{len(each.imports):,}"),
                ")",
            )
            for each in crossings
            if each.source == place.name
        ]
        parts += ["; "] * bool(parts)
        parts += [link(place, labels[place.name]), *([" imports ", *joined(uses)] if uses else ())]
    return parts
