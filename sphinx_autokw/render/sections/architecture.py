"""A file's role in the graph of imports."""

from __future__ import annotations

from collections.abc import Sequence

from ...index.reports import FileReport, Script, Site
from ...index.summaries import counted
from ...markup import Node, Part, Place
from ...model import Facts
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
    role, path = report.role, report.path
    listing = Place("file", path, "dependencies")
    entries = commands(report.scripts, path)
    entries += [
        (note.message, " ", line_number(path, note.line))
        for note in report.notes
        if note.section == "architecture"
    ]
    rows: list[tuple[str, object, Sequence[Part]]] = [
        ("Fan-in", role.fan_in, ("imported by ", link(listing, counted(role.fan_in, "file")))),
        (
            "Fan-out",
            role.fan_out,
            ("imports ", link(listing, counted(role.fan_out, "file")), " of this tree"),
        ),
        ("Rank", role.rank, (f"number {role.rank:,} among library files, by PageRank",)),
        ("Reach", role.reach, reach(role.reach)),
        ("Import cycle", role.cycle, cycle(role.cycle, path) if role.cycle else ()),
    ]
    blocks = labelled(
        ("Entry point", lines_of(entries, 5, "entry points")),
        *((label, [paragraph(*parts)]) for label, holds, parts in rows if holds),
    )
    return blocks + ([neighbours(path, role)] if role.fan_in + role.fan_out > 1 else [])


def reach(count: int) -> tuple[Part, ...]:
    return (f"a change can reach {counted(count, 'file')} through imports",)


def cycle(imports: Sequence[Site], here: str = "") -> list[Part]:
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
