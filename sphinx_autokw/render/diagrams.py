"""Clickable SVG diagrams. Both layouts keep lines clear of boxes, so neither needs a layout engine."""

from __future__ import annotations

from math import log2

from ..index.imports import Standing
from ..model.markup import Node, Place, PlaceKind, Tag
from ..paths import relative
from ..reports.maps import Diagram
from ..reports.summaries import counted
from .parts import link, node, path_from, size_of

_WIDTH = 720
_BOX, _ROW = 24, 32
#: The width of a character of the 12px monospaced labels.
_CHARACTER = 7.3


def _svg(height: float, shapes: list[Node]) -> Node:
    return node(Tag.DIV, Node(Tag.SVG, tuple(shapes), f'viewBox="0 0 {_WIDTH} {height:g}"'), style="diagram")


def _text(x: float, y: float, text: str, style: str = "") -> Node:
    return Node(Tag.TEXT, (text,), f'x="{x:g}" y="{y + 4:g}"', style)


def _box(x: float, y: float, width: float, label: str, style: str = "", aside: str = "") -> list[Node]:
    """A labelled box whose middle is at `y`. A long path keeps its end."""
    room = int((width - 16) / _CHARACTER) - len(aside) - bool(aside)
    label = label if len(label) <= room else "…" + label[1 - room :]
    shape = Node(
        Tag.RECT, (), f'x="{x:g}" y="{y - _BOX / 2:g}" width="{width:g}" height="{_BOX}" rx="4"', style
    )
    return [shape, _text(x + 8, y, label), *([_text(x + width - 8, y, aside, "end")] if aside else [])]


def _arrowhead(x: float, y: float, direction: int) -> Node:
    return Node(Tag.PATH, (), f'd="M{x:g} {y:g}l{-7 * direction} -3.5v7z"', "head")


def _curve(x: float, y: float, to_x: float, to_y: float) -> list[Node]:
    middle = (x + to_x) / 2 - 3
    line = Node(Tag.PATH, (), f'd="M{x:g} {y:g}C{middle:g} {y:g} {middle:g} {to_y:g} {to_x - 7:g} {to_y:g}"')
    return [line, _arrowhead(to_x, to_y, 1)]


def neighbours(path: str, standing: Standing) -> Node:
    """A file between its strongest importers and its strongest imports."""
    side, centre, gap, top = 218, 186, 48, 26
    rows = max(len(standing.users), len(standing.used))
    middle = top + rows * _ROW / 2
    own_x = 1 + side + gap if standing.users else 1
    shapes = _box(own_x, middle, centre, path_from(path, path), "current")
    columns = (
        (standing.users, standing.fan_in, "Imported by", 1),
        (standing.used, standing.fan_out, "Imports", own_x + centre + gap),
    )
    for paths, total, title, x in columns:
        first = middle - (len(paths) - 1) * _ROW / 2
        if paths:
            shapes.append(
                _text(
                    x,
                    first - 26,
                    title + f" (top {len(paths)} of {total:,})" * (total > len(paths)),
                    "caption",
                )
            )
        for row, other in enumerate(paths):
            y = first + row * _ROW
            arrow = _curve(x + side, y, own_x, middle) if x < own_x else _curve(own_x + centre, middle, x, y)
            shapes.append(
                node(
                    Tag.G,
                    *arrow,
                    link(Place(PlaceKind.FILE, other), *_box(x, y, side, path_from(other, path))),
                )
            )
    return _svg(top + rows * _ROW, shapes)


def arcs(parts: Diagram, folder: str) -> Node:
    """Parts in a column, users above what they use. Arrows go down on the right and up on the left."""
    width = 300
    goes_up = any(target < source for source, target, _ in parts.edges)
    left = (_WIDTH - width) / 2 - 40 if goes_up else 1
    heaviest = max((weight for _, _, weight in parts.edges), default=1)
    shapes = []
    for row, item in enumerate(parts.items):
        y = _ROW * (row + 0.5)
        lines = []
        for source, target, weight in parts.edges:
            if source == row:
                down = target > source
                x, sign = (left + width, 1) if down else (left, -1)
                from_y, to_y = y + 4 * sign, _ROW * (target + 0.5) - 4 * sign
                bulge = x + sign * (26 + (22 if down else 16) * abs(target - source))
                route = f"M{x:g} {from_y:g}C{bulge:g} {from_y:g} {bulge:g} {to_y:g} {x + 7 * sign:g} {to_y:g}"
                thickness = 1 + 1.5 * log2(weight) / log2(heaviest + 1)
                lines += [
                    Node(Tag.PATH, (), f'd="{route}" stroke-width="{thickness:.1f}"'),
                    _arrowhead(x, to_y, -sign),
                ]
        is_folder = item.kind == "folder"
        label = relative(item.path, folder) + "/" * is_folder
        amount = size_of(item.amount) if item.unit == "byte" else counted(item.amount, item.unit)
        box = _box(left, y, width, label, aside=amount)
        shapes.append(
            node(
                Tag.G, *lines, link(Place(PlaceKind.FOLDER if is_folder else PlaceKind.FILE, item.path), *box)
            )
        )
    return _svg(_ROW * len(parts.items), shapes)
