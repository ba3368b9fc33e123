"""Clickable SVG diagrams: a folder's parts in layers, and a file between its neighbours."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from ..index.imports import Coupling
from ..model.links import Target
from ..model.markup import Node, Place, PlaceKind, Tag
from ..paths import is_under, name_of, parent, relative
from ..reports.maps import Arrow, Diagram
from ..reports.wording import own_name, shown_name, with_file
from .layers import Slot, lay_out
from .parts import link, node, path_from, to_definition

_BOX_HEIGHT, _PADDING, _HEAD = 26, 8, 7
#: The width of a character of the 12px monospaced labels.
_CHARACTER = 7.3
#: A row of boxes fits a phone's screen without shrinking.
_ROOM, _LAYER, _LONGEST_LABEL = 330, 58, 26
#: A flow's diagram is left out on a phone, as its list says the same.
_WIDE_ROOM, _LONGEST_NAME = 760, 36
_BAND, _BAND_GAP, _BAND_STEP = 260, 6, 42
_SIDE, _CENTRE, _GAP, _ROW, _CAPTION = 218, 186, 48, 32, 26


def _svg(width: float, height: float, shapes: list[Node], style: str) -> Node:
    size = f'viewBox="-2 -2 {width + 4:.0f} {height + 4:.0f}" width="{(width + 4) * 1.15:.0f}"'
    return node(Tag.DIV, Node(Tag.SVG, tuple(shapes), size), style=f"diagram {style}")


def _text(x: float, y: float, text: str, style: str = "") -> Node:
    return Node(Tag.TEXT, (text,), f'x="{x:.0f}" y="{y + 4:.0f}"', style)


def _shortened(label: str, room: int) -> str:
    """A long path keeps its end."""
    if len(label) <= room:
        return label
    return "…" + label[1 - room :]


def _box(x: float, y: float, width: float, label: str, style: str = "") -> list[Node]:
    """A labelled box whose left edge is at `x`, and whose middle is at `y`."""
    geometry = f'x="{x:.0f}" y="{y - _BOX_HEIGHT / 2:.0f}" width="{width:.0f}" height="{_BOX_HEIGHT}" rx="5"'
    label = _shortened(label, round((width - 2 * _PADDING) / _CHARACTER))
    return [Node(Tag.RECT, (), geometry, style), _text(x + _PADDING, y, label)]


def _path(route: str, style: str = "") -> Node:
    return Node(Tag.PATH, (), f'd="{route}"', style)


def box_labels(diagram: Diagram) -> list[str]:
    """Each path from the folder that holds most of the boxes. One outside it keeps its last two parts."""
    home = Counter(parent(box.path) for box in diagram.boxes).most_common(1)[0][0]
    labels = []
    for box in diagram.boxes:
        label = "/".join(box.path.split("/")[-2:])
        if is_under(box.path, home):
            label = relative(box.path, home)
        labels.append(label + "/" if box.is_folder else label)
    return labels


def layers(diagram: Diagram) -> Node:
    """Each part above what it uses. An arrow that also leads back up is marked."""
    labels = [_shortened(label, _LONGEST_LABEL) for label in box_labels(diagram)]
    places = [Place(PlaceKind.FOLDER if box.is_folder else PlaceKind.FILE, box.path) for box in diagram.boxes]
    return _layered(labels, places, diagram.arrows, _ROOM, "layers")


def call_tree(functions: Sequence[Target], calls: Sequence[tuple[int, int]]) -> Node:
    """Each function above those that it leads to. `calls` are pairs of positions."""
    names = [shown_name(each) for each in functions]
    names = [
        with_file(each) if names.count(name) > 1 else name
        for each, name in zip(functions, names, strict=True)
    ]
    names = [
        f"{name_of(parent(each.path))}/{name}" if names.count(name) > 1 else name
        for each, name in zip(functions, names, strict=True)
    ]
    labels = [
        _shortened(own_name(name) if len(name) > _LONGEST_NAME else name, _LONGEST_NAME) for name in names
    ]
    places = [to_definition(each).place for each in functions]
    return _layered(labels, places, [Arrow(upper, lower, 1) for upper, lower in calls], _WIDE_ROOM, "calls")


def _layered(
    labels: Sequence[str], places: Sequence[Place | None], arrows: Sequence[Arrow], room: int, style: str
) -> Node:
    widths = [len(label) * _CHARACTER + 2 * _PADDING for label in labels]
    layout = lay_out(widths, [(arrow.upper, arrow.lower) for arrow in arrows], room)
    shapes = []
    for position, (place, slot) in enumerate(zip(places, layout.boxes, strict=True)):
        look = "folder" if place and place.kind is PlaceKind.FOLDER else ""
        outline = _box(
            slot.x - slot.width / 2, _top(slot) + _BOX_HEIGHT / 2, slot.width, labels[position], look
        )
        routes = zip(arrows, layout.routes, strict=True)
        own = [_arrow(arrow, route) for arrow, route in routes if arrow.upper == position]
        # A box's arrows stand in its group, so that they light up with it.
        shapes.append(node(Tag.G, *own, Node(Tag.LINK, tuple(outline), place=place)))
    height = max(map(_top, layout.boxes)) + _BOX_HEIGHT
    return _svg(layout.width, height, shapes, style)


def bands(rows: Sequence[Sequence[tuple[str, Place]]], arrows: Sequence[tuple[int, int]]) -> Node:
    """Rows of labelled boxes, all as wide. An arrow is drawn to the next row down, and to any row above."""
    labels = [[_shortened(label, 2 * _LONGEST_LABEL) for label, _ in row] for row in rows]
    needs = [[len(label) * _CHARACTER + 2 * _PADDING for label in row] for row in labels]
    width = max(_BAND, *(sum(row) + _BAND_GAP * (len(row) - 1) for row in needs))
    shapes, upward = [], [(lower, upper) for lower, upper in arrows if upper < lower]
    for depth, row in enumerate(rows):
        x, y = 0.0, depth * _BAND_STEP + _BOX_HEIGHT / 2
        spare = (width - sum(needs[depth]) - _BAND_GAP * (len(row) - 1)) / len(row)
        for (_, place), label, need in zip(row, labels[depth], needs[depth], strict=True):
            style = "folder" if place.kind is PlaceKind.FOLDER else ""
            shapes.append(node(Tag.G, link(place, *_box(x, y, need + spare, label, style))))
            x += need + spare + _BAND_GAP
        if (depth, depth + 1) in arrows:
            end = (depth + 1) * _BAND_STEP
            line = _path(f"M{width / 2:.0f} {y + _BOX_HEIGHT / 2:.0f}V{end - _HEAD}")
            shapes.append(node(Tag.G, line, _path(f"M{width / 2:.0f} {end}l-4 -{_HEAD}h8z", "head")))
    for lower, upper in upward:
        start, end = (depth * _BAND_STEP + _BOX_HEIGHT // 2 for depth in (lower, upper))
        out = width + min(_GAP, 2 * _HEAD + 2 * _PADDING * (lower - upper) ** 0.5) * 4 / 3
        line = _path(
            f"M{width:.0f} {start + 4}C{out:.0f} {start} {out:.0f} {end} {width + _HEAD:.0f} {end - 4}"
        )
        shapes.append(
            node(Tag.G, line, _path(f"M{width:.0f} {end - 4}l{_HEAD} -4v8z", "head"), style="cycle")
        )
    return _svg(width + _GAP * bool(upward), (len(rows) - 1) * _BAND_STEP + _BOX_HEIGHT, shapes, "layers")


def _top(slot: Slot) -> float:
    return slot.row * _LAYER


def _arrow(arrow: Arrow, route: list[Slot]) -> Node:
    upper, lower = route[0], route[-1]
    start_x, start_y = _port(upper, route[1], upper.below), _top(upper) + _BOX_HEIGHT
    end_x, end_y = _port(lower, route[-2], lower.above), _top(lower)
    heads = []
    if arrow.up:
        heads.append(_path(f"M{start_x:.0f} {start_y:.0f}l-4 {_HEAD}h8z", "head"))
        start_y += _HEAD - 1
    if arrow.down:
        heads.append(_path(f"M{end_x:.0f} {end_y:.0f}l-4 -{_HEAD}h8z", "head"))
        end_y -= _HEAD - 1
    points = [(start_x, start_y)]
    for lane in route[1:-1]:
        points += [(lane.x, _top(lane)), (lane.x, _top(lane) + _BOX_HEIGHT)]
    points.append((end_x, end_y))
    line = f"M{start_x:.0f} {start_y:.0f}"
    for (x, y), (to_x, to_y) in pairwise(points):
        middle = (y + to_y) / 2
        line += f"C{x:.0f} {middle:.0f} {to_x:.0f} {middle:.0f} {to_x:.0f} {to_y:.0f}"
    return node(Tag.G, _path(line), *heads, style="cycle" if arrow.up else "")


def _port(box: Slot, towards: Slot, all_ends: list[Slot]) -> float:
    """Where a line meets a box. Several are spread along its edge, so that they do not cross there."""
    ends = sorted(all_ends, key=lambda slot: slot.x)
    return box.x + box.width * ((ends.index(towards) + 1) / (len(ends) + 1) - 0.5)


def neighbours(path: str, coupling: Coupling) -> Node:
    """A file between its strongest importers and its strongest imports."""
    height = _CAPTION + max(len(coupling.users), len(coupling.used)) * _ROW
    middle = (height + _CAPTION) / 2
    own_x = _SIDE + _GAP if coupling.users else 0
    right_x = own_x + _CENTRE + _GAP
    shapes = _box(own_x, middle, _CENTRE, name_of(path), "current")
    for paths, total, title, x in (
        (coupling.users, coupling.fan_in, "Dependents", 0),
        (coupling.used, coupling.fan_out, "Dependencies", right_x),
    ):
        first = middle - (len(paths) - 1) * _ROW / 2
        if total > len(paths):
            title += f" (top {len(paths)} of {total:,})"
        if paths:
            shapes.append(_text(x, first - _CAPTION, title, "caption"))
        for row, other in enumerate(paths):
            y = first + row * _ROW
            arrow = _sideways(own_x + _CENTRE, middle, x, y) if x else _sideways(_SIDE, y, own_x, middle)
            box = link(Place(PlaceKind.FILE, other), *_box(x, y, _SIDE, path_from(other, path)))
            shapes.append(node(Tag.G, *arrow, box))
    return _svg(right_x + _SIDE if coupling.used else own_x + _CENTRE, height, shapes, "neighbours")


def _sideways(x: float, y: float, to_x: float, to_y: float) -> list[Node]:
    middle = (x + to_x) / 2 - 3
    line = _path(f"M{x:g} {y:g}C{middle:g} {y:g} {middle:g} {to_y:g} {to_x - _HEAD:g} {to_y:g}")
    return [line, _path(f"M{to_x:g} {to_y:g}l-{_HEAD} -4v8z", "head")]
