"""The last resort for a page that is too large although each of its lists has been cut."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from ..model.markup import Node, Part, Place, PlaceKind, Tag, descendants
from .parts import Section, code, fair_share, link, node, paragraph

#: In bytes, for a page's sections without its listing. The rest of 2 MB is left to the theme.
PAGE_LIMIT = 1_800_000
#: A section may end inside these. Anything else is kept or left out whole.
_DIVISIBLE = (Tag.DIV, Tag.UL, Tag.OL, Tag.TABLE, Tag.DETAILS, Tag.DL, Tag.DD, Tag.P)
_NOTICE = paragraph(
    "This section is cut here, to keep the page under 2 MB. The rest is in ",
    link(Place(PlaceKind.LOOKUP, ""), "the look-up"),
    ", and in what ",
    code("sphinx-autokw -b autokw-json"),
    " writes.",
    style="cut",
)

#: Gives the bytes that a part takes on the page.
Measure = Callable[[Part], int]


def shortened(sections: Sequence[Section], measure: Measure) -> list[Section]:
    """The largest sections lose their ends, and say so."""
    sizes = [sum(map(measure, section.blocks)) for section in sections]
    share = fair_share(sizes, PAGE_LIMIT)
    kept = []
    for section, size in zip(sections, sizes, strict=True):
        if size > share:
            kept.append(section._replace(blocks=_cut(section.blocks, share, measure)))
        else:
            kept.append(section)
    return kept


def _cut(blocks: Sequence[Node], room: int, measure: Measure) -> list[Node]:
    """A link to something that is left out leads to the notice, if the anchors fit in the room."""
    anchors = {identity: node(Tag.SPAN, id=identity) for identity in _ids(blocks)}
    anchors_size = sum(map(measure, anchors.values()))
    if anchors_size > room * 0.9:
        anchors, anchors_size = {}, 0
    start = [part for part in _start_of(blocks, room - anchors_size, measure) if isinstance(part, Node)]
    for identity in _ids(start):
        anchors.pop(identity, None)
    return [*start, node(Tag.DIV, *anchors.values(), _NOTICE)]


def _ids(blocks: Sequence[Node]) -> Iterator[str]:
    return (each.id for each in descendants(blocks) if each.id)


def _start_of(parts: Sequence[Part], room: int, measure: Measure) -> list[Part]:
    kept: list[Part] = []
    for part in parts:
        size = measure(part)
        if size <= room:
            kept.append(part)
            room -= size
            continue
        if isinstance(part, Node) and part.tag in _DIVISIBLE:
            children = _start_of(part.children, room, measure)
            if children:
                kept.append(replace(part, children=tuple(children)))
        break
    return kept
