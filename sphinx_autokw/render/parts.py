"""The pieces that all pages are built from."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeVar

from ..model.links import Location, Target
from ..model.markup import Look, Node, Part, Place, PlaceKind, Tag
from ..model.record import Record
from ..paths import name_of, parent, relative, shared_folder
from ..reports.addresses import form_anchor
from ..reports.wording import shown_name

_Item = TypeVar("_Item")
#: The items in sight, those behind a click, and the number and notice of those left out.
_Folded = tuple[Sequence[_Item], Sequence[_Item], int, list[Part]]
#: A label, and what it labels.
Row = tuple[Part, Sequence[Node]]
#: Gives the address of a place, or None where the output has none.
Resolver = Callable[[Place], str | None]
#: In Python 3.11, to take a member from its enum costs as much as a call.
_CODE, _LINK, _FILE = Tag.CODE, Tag.LINK, PlaceKind.FILE


class Section(NamedTuple):
    name: str
    #: Empty for a strip that needs no heading.
    title: str
    blocks: Sequence[Node]


def node(tag: Tag, *children: Part, style: str = "", id: str = "") -> Node:
    return Node(tag, children, "", style, id)


def code(text: str) -> Node:
    return Node(_CODE, (text,))


def muted(*parts: Part) -> Node:
    return Node(Tag.SPAN, parts, style="muted")


def link(place: Place, *parts: Part, style: str = "") -> Node:
    """A link. Where its place has no address it is plain text, or nothing if its style is `extra`."""
    return Node(_LINK, parts, style=style, place=place)


def address_of(node: Node, resolve: Resolver) -> str | None:
    """Where a node leads, if it is a link."""
    if node.tag is Tag.URL:
        return node.value
    if node.place:
        return resolve(node.place)
    return None


def to_line(path: str, line: int, *parts: Part, style: str = "") -> Node:
    """A link to a line, or to the whole file for line 0."""
    if not line:
        return Node(_LINK, parts, style=style, place=Place(_FILE, path))
    return Node(_LINK, parts, style=style, place=Place(_FILE, path, f"L{line}"))


def line_number(path: str, line: int) -> Node:
    return to_line(path, line, f"line {line}", style="line")


def to_definition(target: Target, *parts: Part, overload: int | None = None) -> Node:
    """A link that shows the definition's name, unless it is given other parts."""
    at = ""
    if target.symbol:
        at = form_anchor("def", target.symbol, overload)
    return Node(_LINK, parts or (code(shown_name(target)),), place=Place(_FILE, target.path, at))


def path_from(path: str, here: str) -> str:
    """A path without the folders that it shares with the file at hand.

    One from further up keeps the last of them, or it would pass for a sibling.
    """
    shared = shared_folder(here, path)
    if shared == parent(here):
        return relative(path, shared)
    is_namesake_at_root = path.partition(".")[0] == name_of(here).partition(".")[0]
    return f"/{path}" if is_namesake_at_root else relative(path, parent(shared))


def to_file(path: str, here: str = "") -> Node:
    return link(Place(_FILE, path), path_from(path, here))


def to_folder(path: str, label: str = "") -> Node:
    return link(Place(PlaceKind.FOLDER, path), label or (f"{path}/" if path else "the root folder"))


def to_site(site: Location, here: str = "") -> Node:
    label = path_from(site.path, here)
    if site.line:
        label += f":{site.line}"
    return to_line(site.path, site.line, label)


def joined(items: Iterable[Part], separator: str = ", ") -> list[Part]:
    parts: list[Part] = []
    for item in items:
        parts += (separator, item)
    return parts[1:]


def paragraph(*parts: Part, style: str = "") -> Node:
    return Node(Tag.P, parts, style=style)


def folded(label: str, *blocks: Part, style: str = "") -> Node:
    """Blocks that a click on the label shows. An output without clicks has them, and no label."""
    return Node(Tag.DETAILS, (node(Tag.SUMMARY, label), *blocks), style=style)


def fair_share(sizes: Sequence[int], budget: int) -> int:
    """The most that each may keep, so that all fit in the budget and the smaller ones stay whole."""
    for position, size in enumerate(sorted(sizes)):
        share = budget // (len(sizes) - position)
        if size > share:
            return share
        budget -= size
    return sys.maxsize


class Cut(Record):
    """A limit on what a page holds of a list, and where a reader finds the rest."""

    #: It ends the sentence "12 more are", as in `("in ", link(...))`.
    where: Sequence[Part]
    #: The most items that the page holds, folded ones included.
    kept: int = sys.maxsize
    #: How many were left out before the list came here.
    dropped: int = 0


def _fold(items: Sequence[_Item], shown: int, cut: Cut | None) -> _Folded[_Item]:
    """The one rule for long lists. A last item is shown, as "1 more" would take as much room."""
    notice: list[Part] = []
    missing = 0
    if cut:
        missing = cut.dropped + max(0, len(items) - cut.kept)
        items = items[: cut.kept]
        if missing == 1:
            notice = [muted("1 more is ", *cut.where)]
        elif missing:
            notice = [muted(f"{missing:,} more are ", *cut.where)]
    if len(items) <= shown + 1:
        return items, (), missing, notice
    return items[:shown], items[shown:], missing, notice


def in_line(items: Sequence[Part], shown: int, cut: Cut | None = None, separator: str = ", ") -> list[Part]:
    """Items within a line. A long list shows its first items and a count, and the rest on a click."""
    if len(items) == 1 and not cut:
        return [items[0]]
    first, rest, missing, notice = _fold(items, shown, cut)
    if not rest:
        return joined([*first, *notice], separator)
    more = Node(Tag.MORE, tuple(joined([*rest, *notice], separator)), f"{len(rest) + missing:,} more")
    return joined([*first, more], separator)


def run_of(items: Sequence[Part], shown: int, cut: Cut | None = None) -> list[Node]:
    """`in_line` as a paragraph, or nothing if there are no items."""
    if not items and not (cut and cut.dropped):
        return []
    return [paragraph(*in_line(items, shown, cut))]


def lines_of(rows: Sequence[Sequence[Part]], shown: int, noun: str, cut: Cut | None = None) -> list[Node]:
    """One row a line, folded like `in_line`. `noun` is what the rows are, in the plural."""
    return list_of([Node(Tag.LI, tuple(row)) for row in rows], shown, noun, cut)


def list_of(items: Sequence[Node], shown: int, noun: str, cut: Cut | None = None) -> list[Node]:
    """`lines_of` for rows that are list items already."""
    first, rest, missing, notice = _fold(items, shown, cut)
    blocks, ending = [], []
    if first:
        blocks.append(Node(Tag.UL, tuple(first), style=Look.LINES))
    if notice:
        ending.append(paragraph(*notice))
    if not rest:
        return blocks + ending
    others = Node(Tag.UL, tuple(rest), style=Look.LINES)
    return [*blocks, folded(f"{len(rest) + missing:,} more {noun}", others, *ending)]


def labelled(*rows: Row, style: str = "facts") -> list[Node]:
    """Labels beside what they label. An empty row is left out."""
    cells: list[Node] = []
    for label, blocks in rows:
        if blocks:
            cells += (Node(Tag.DT, (label,)), Node(Tag.DD, tuple(blocks)))
    if not cells:
        return []
    return [Node(Tag.DL, tuple(cells), style=style)]


def table(head: Sequence[str], rows: Iterable[Sequence[Sequence[Part]]], style: str) -> Node:
    body = (Node(Tag.TR, tuple([Node(Tag.TD, tuple(cell)) for cell in row])) for row in rows)
    return Node(Tag.TABLE, (node(Tag.TR, *(node(Tag.TH, title) for title in head)), *body), style=style)


def chips(items: Iterable[Part]) -> Node:
    return paragraph(
        *joined((node(Tag.SPAN, item, style=Look.CHIP) for item in items), " "), style=Look.CHIPS
    )


def size_of(size: int) -> str:
    if size == 1:
        return "1 byte"
    if size < 1000:
        return f"{size} bytes"
    if size < 999_500:
        return f"{size / 1000:.0f} kB"
    return f"{size / 1e6:.1f} MB"


def folder_label(path: str) -> str:
    return name_of(path) + "/"
