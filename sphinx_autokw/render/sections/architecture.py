"""A file's role in the graph of imports."""

from __future__ import annotations

from collections.abc import Sequence

from ...model.facts import Facts
from ...model.kinds import NoteKind
from ...model.links import Location, Script
from ...model.markup import Node, Part, Place, PlaceKind
from ...reports.files import FileReport
from ...reports.summaries import counted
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
    listing = Place(PlaceKind.FILE, path, "dependencies")
    entries = commands(report.scripts, path)
    entries += [
        (note.message, " ", line_number(path, note.line))
        for note in report.notes
        if note.section == NoteKind.ARCHITECTURE
    ]
    rows: list[tuple[str, object, Sequence[Part]]] = [
        ("Fan-in", standing.fan_in, ("imported by ", link(listing, counted(standing.fan_in, "file")))),
        (
            "Fan-out",
            standing.fan_out,
            ("imports ", link(listing, counted(standing.fan_out, "file")), " of this tree"),
        ),
        ("Rank", standing.rank, (f"number {standing.rank:,} among library files, by PageRank",)),
        ("Reach", standing.reach, reach(standing.reach)),
        ("Import cycle", standing.cycle, cycle(standing.cycle, path) if standing.cycle else ()),
    ]
    blocks = labelled(
        ("Entry point", lines_of(entries, 5, "entry points")),
        *((label, [paragraph(*parts)]) for label, holds, parts in rows if holds),
    )
    return blocks + ([neighbours(path, standing)] if standing.fan_in + standing.fan_out > 1 else [])


def reach(count: int) -> tuple[Part, ...]:
    return (f"a change can reach {counted(count, 'file')} through imports",)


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
