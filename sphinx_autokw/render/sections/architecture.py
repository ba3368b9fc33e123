"""A file's role in the graph of imports."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from ...index.imports import Coupling
from ...languages.table import language_by_id
from ...model.facts import Facts
from ...model.kinds import CODE_KINDS, FileKind, NoteKind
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

#: Further down, a place in the ranking says nothing. Nor does one that a file has only in a small tree.
_TELLING_RANK, _MANY_USERS = 20, 5
#: A larger figure mostly says that the core imports the file, and is then the same for dozens.
_TELLING_REACH = 30


def architecture(report: FileReport, facts: Facts) -> list[Node]:
    coupling, path = report.coupling, report.path
    # Tests and examples are no part of the structure, and their imports are listed below.
    if report.kind in (FileKind.TEST, FileKind.EXAMPLE):
        coupling = replace(coupling, fan_out=0) if coupling.fan_in else Coupling()
    # The files of one package reach each other by any shared name.
    if language_by_id(facts.language).imports_implicitly:
        coupling = replace(coupling, reach=0)
    # A file that only passes names on ranks high for their sake.
    if report.links.reexports and not any(each.kind in CODE_KINDS for each in facts.symbols):
        coupling = replace(coupling, rank=0)
    entries = commands(report.scripts, path)
    for note in report.notes:
        if note.section is NoteKind.ARCHITECTURE and not (
            report.kind is FileKind.TEST and report.links.tests
        ):
            entries.append((note.message, " ", line_number(path, note.line)))
    blocks = labelled(
        ("Entry point", lines_of(entries, 5, "entry points")),
        *((label, [paragraph(*parts)]) for label, parts in _measures(path, coupling)),
    )
    if coupling.fan_in + coupling.fan_out > 1:
        blocks.append(neighbours(path, coupling))
    return blocks


def _measures(path: str, coupling: Coupling) -> Iterator[tuple[str, Sequence[Part]]]:
    listing = Place(PlaceKind.FILE, path, "dependencies")
    # A single file is named among the dependencies, right below.
    if coupling.fan_in > 1:
        users = link(listing, counted(coupling.fan_in, "file"))
        yield (
            "Fan-in",
            ("a direct dependency of at least ", users, ", such as ", to_file(coupling.first_user, path)),
        )
    if coupling.fan_out > 1:
        used = link(listing, counted(coupling.fan_out, "file"))
        yield (
            "Fan-out",
            ("depends on at least ", used, " of this tree, such as ", to_file(coupling.first_used, path)),
        )
    is_central = coupling.is_among_many and coupling.fan_in >= _MANY_USERS
    if is_central and 0 < coupling.rank <= min(_TELLING_RANK, coupling.fan_in // 2):
        yield "Rank", (f"number {coupling.rank:,} among library files, by PageRank",)
    if reached := reach(coupling):
        yield "Reach", reached
    if coupling.cycle:
        yield "Import cycle", cycle(coupling.cycle, path)


def reach(coupling: Coupling) -> tuple[Part, ...]:
    """How far its importers spread, where that is further than the direct dependents and still near."""
    if not coupling.fan_in < coupling.reach <= _TELLING_REACH:
        return ()
    return (f"imported by at least {counted(coupling.reach, 'file')}, directly or through others",)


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
