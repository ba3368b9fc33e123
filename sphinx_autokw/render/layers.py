"""Lay boxes out in rows, so that every line leads down and none passes behind a box.

This is Sugiyama's method: a line that skips rows gets a narrow slot of its own in each of them.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain, combinations, count, pairwise
from statistics import fmean
from typing import NamedTuple

_SLOT_GAP, _LANE = 10.0, 2.0
_SWEEPS = 12


@dataclass(eq=False)
class Slot:
    """A box, or the place where a line passes a row."""

    width: float
    row: int
    #: Its middle.
    x: float = 0
    above: list[Slot] = field(default_factory=list)
    below: list[Slot] = field(default_factory=list)


class Layout(NamedTuple):
    boxes: list[Slot]
    #: For each line: its upper box, the lanes that it takes, and its lower box.
    routes: list[list[Slot]]
    width: float


def lay_out(widths: Sequence[float], lines: Sequence[tuple[int, int]], room: float) -> Layout:
    """Each line leads from a box to a later one. The boxes of one row fit into `room`."""
    boxes = [Slot(width, row) for width, row in zip(widths, _rows_of(widths, lines, room), strict=True)]
    routes = [_route(boxes[upper], boxes[lower]) for upper, lower in lines]
    rows: list[list[Slot]] = [[] for _ in range(1 + max(box.row for box in boxes))]
    for slot in (*boxes, *(lane for route in routes for lane in route[1:-1])):
        rows[slot.row].append(slot)
    rows = _with_few_crossings(rows)
    width = max(room, *(_span(row) for row in rows))
    for sweep in range(_SWEEPS):
        for row in rows[:: (-1) ** sweep]:
            _place(row, width)
    left = min(slot.x - slot.width / 2 for row in rows for slot in row)
    for slot in chain.from_iterable(rows):
        slot.x -= left
    return Layout(boxes, routes, max(slot.x + slot.width / 2 for row in rows for slot in row))


def _rows_of(widths: Sequence[float], lines: Sequence[tuple[int, int]], room: float) -> list[int]:
    """Each box as high as its users allow, and then lower where that shortens most of its lines."""
    rows: list[int] = []
    taken: dict[int, float] = defaultdict(float)

    def fits(box: int, row: int) -> bool:
        return not taken[row] or taken[row] + widths[box] <= room

    for box, width in enumerate(widths):
        highest = max((rows[upper] + 1 for upper, lower in lines if lower == box), default=0)
        rows.append(next(row for row in count(highest) if fits(box, row)))
        taken[rows[box]] += width + _SLOT_GAP
    for box in reversed(range(len(widths))):
        below = [rows[lower] for upper, lower in lines if upper == box]
        if len(below) > len([line for line in lines if line[1] == box]):
            lowest = next((row for row in range(min(below) - 1, rows[box], -1) if fits(box, row)), rows[box])
            taken[rows[box]] -= widths[box] + _SLOT_GAP
            taken[lowest] += widths[box] + _SLOT_GAP
            rows[box] = lowest
    filled = sorted(set(rows))
    return [filled.index(row) for row in rows]


def _route(upper: Slot, lower: Slot) -> list[Slot]:
    route = [upper, *(Slot(_LANE, row) for row in range(upper.row + 1, lower.row)), lower]
    for above, below in pairwise(route):
        above.below.append(below)
        below.above.append(above)
    return route


def _with_few_crossings(rows: list[list[Slot]]) -> list[list[Slot]]:
    """Sort each row by where its neighbours stand, down and up in turn, and keep the best."""
    best, fewest = [list(row) for row in rows], _crossings(rows)
    for sweep in range(_SWEEPS):
        goes_down = sweep % 2 == 0
        for row in rows if goes_down else reversed(rows):
            places = {slot: (at + 0.5) / len(each) for each in rows for at, slot in enumerate(each)}
            wishes = {
                slot: fmean(places[other] for other in _side(slot, goes_down) or [slot]) for slot in row
            }
            row.sort(key=wishes.__getitem__)
        crossings = _crossings(rows)
        if crossings < fewest:
            best, fewest = [list(row) for row in rows], crossings
        if not fewest:
            break
    return best


def _side(slot: Slot, is_above: bool) -> list[Slot]:
    return slot.above if is_above else slot.below


def _crossings(rows: list[list[Slot]]) -> int:
    crossings = 0
    for row, next_row in pairwise(rows):
        ends = [end for slot in row for end in sorted(map(next_row.index, slot.below))]
        crossings += len([1 for first, second in combinations(ends, 2) if first > second])
    return crossings


def _span(row: list[Slot]) -> float:
    return sum(slot.width + _SLOT_GAP for slot in row) - _SLOT_GAP


def _place(row: list[Slot], width: float) -> None:
    """Each slot as near to the mean of its neighbours as the order and the gaps allow."""
    offsets = [_span(row[: at + 1]) - slot.width / 2 for at, slot in enumerate(row)]
    #: Runs of slots that touch, each with where its members would like the row to start.
    runs: list[list[float]] = []
    for slot, offset in zip(row, offsets, strict=True):
        placed = [other.x for other in (*slot.above, *slot.below) if other.x]
        runs.append([fmean(placed or [width / 2]) - offset])
        while len(runs) > 1 and fmean(runs[-2]) > fmean(runs[-1]):
            runs[-2:] = [runs[-2] + runs[-1]]
    starts = [min(max(fmean(run), 0), width - _span(row)) for run in runs for _ in run]
    for slot, offset, start in zip(row, offsets, starts, strict=True):
        slot.x = start + offset
