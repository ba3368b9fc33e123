"""A file's role in the graph of imports."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ...index.imports import Standing
from ...model.facts import Facts
from ...model.kinds import NoteKind
from ...model.links import Location, Script
from ...model.markup import Node, Part, Place, PlaceKind
from ...reports.files import FileReport
from ...reports.wording import counted
from ..diagrams import neighbours
from ..parts import (
    code,
    joined,
    labelled,
    line_number,
    lines_of,
    link,
    paragraph,
    path_from,
    to_definition,
    to_file,
    to_line,
    to_site,
)


def architecture(report: FileReport, facts: Facts) -> list[Node]:
    standing, path = report.standing, report.path
    entries = commands(report.scripts, path)
    for note in report.notes:
        if note.section is NoteKind.ARCHITECTURE:
            entries.append((note.message, " ", line_number(path, note.line)))
    blocks = labelled(
        ("Entry point", lines_of(entries, 5, "entry points")),
        *((label, [paragraph(*parts)]) for label, parts in _measures(path, standing)),
    )
    if standing.fan_in + standing.fan_out > 1:
        blocks.append(neighbours(path, standing))
    return blocks


def _measures(path: str, standing: Standing) -> Iterator[tuple[str, Sequence[Part]]]:
    listing = Place(PlaceKind.FILE, path, "dependencies")
    if standing.fan_in:
        yield "Fan-in", ("a dependency of ", link(listing, counted(standing.fan_in, "file")))
    if standing.fan_out:
        yield "Fan-out", ("depends on ", link(listing, counted(standing.fan_out, "file")), " of this tree")
    if standing.rank:
        yield "Rank", (f"number {standing.rank:,} among library files, by PageRank",)
    if standing.reach:
        yield "Reach", reach(standing.reach)
    if standing.cycle:
        yield "Import cycle", cycle(standing.cycle, path)


def reach(count: int) -> tuple[Part, ...]:
    return (f"a change can reach at least {counted(count, 'file')}",)


def cycle(imports: Sequence[Location], here: str = "") -> list[Part]:
    """Each file links to the line that imports the next."""
    steps = [to_line(site.path, site.line, path_from(site.path, here)) for site in imports]
    return joined([*steps, to_file(imports[0].path, here)], " → ")


def commands(scripts: Sequence[Script], here: str = "") -> list[Sequence[Part]]:
    return [
        (
            *("the command ", code(script.name), " runs "),
            to_definition(script.target, code(script.target.symbol or script.target.path)),
            *(" (", to_site(script.declared, here), ")"),
        )
        for script in scripts
    ]
