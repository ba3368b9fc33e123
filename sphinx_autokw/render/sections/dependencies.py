"""What a file imports, and what imports it."""

from __future__ import annotations

from collections.abc import Sequence

from ...index.views import Importer, is_document
from ...model.facts import Facts
from ...model.kinds import FileKind, ImportMark, Origin
from ...model.links import Dependency
from ...model.markup import Look, Node, Part, Place, PlaceKind, Tag
from ...reports.files import FileReport
from ..parts import (
    code,
    in_line,
    labelled,
    line_number,
    lines_of,
    link,
    muted,
    node,
    path_from,
    run_of,
    to_file,
    to_line,
)

_MEMBERS_SHOWN = 6
_MARKS = {
    ImportMark.OPTIONAL: "optional",
    ImportMark.LAZY: "lazy",
    ImportMark.TYPING_ONLY: "typing only",
    ImportMark.DECLARATION: "declares it",
}


def dependencies(report: FileReport, facts: Facts) -> list[Node]:
    imports: dict[Origin, dict[tuple[str, tuple[ImportMark, ...]], list[Dependency]]] = {
        origin: {} for origin in (Origin.PROJECT, Origin.STANDARD, Origin.THIRD_PARTY, Origin.MISSING)
    }
    for found in report.links.dependencies:
        imports[found.origin].setdefault((found.path or found.name, found.written.marks), []).append(found)
    rows = {
        origin: [_import(report.path, same, facts) for same in groups.values()]
        for origin, groups in imports.items()
    }
    code_files = [importer for importer in report.importers if not importer.document]
    verb = "Included" if facts.language in ("c", "cpp", "cuda") else "Imported"
    return labelled(
        ("Links to" if is_document(facts) else "Project", lines_of(rows[Origin.PROJECT], 15, "imports")),
        ("Standard library", run_of([node(Tag.SPAN, *row) for row in rows[Origin.STANDARD]], 30)),
        ("Third party", lines_of(rows[Origin.THIRD_PARTY], 15, "imports")),
        ("Not resolved", lines_of(rows[Origin.MISSING], 8, "imports")),
        (f"{verb} by", _importers([each for each in code_files if each.kind != FileKind.TEST], report.path)),
        (
            f"{verb} by tests",
            _importers([each for each in code_files if each.kind == FileKind.TEST], report.path),
        ),
        ("Mentioned in", _importers([each for each in report.importers if each.document], report.path)),
    )


def _import(path: str, same: list[Dependency], facts: Facts) -> list[Part]:
    """One row for all the imports of one module."""
    first = same[0]
    name: Part = code(first.name)
    if first.path:
        name = (
            to_file(first.path, path) if is_document(facts) else link(Place(PlaceKind.FILE, first.path), name)
        )
    elif facts.language == "python":
        name = link(Place(PlaceKind.OUTSIDE, first.name), name)
    members = list(dict.fromkeys(member for found in same for member in found.written.members))
    shown: list[Part] = [
        link(Place(PlaceKind.OUTSIDE, f"{first.name}.{member}"), member)
        if facts.language == "python" and not first.path
        else member
        for member in members
    ]
    taken: list[Part] = (
        [" ", muted(*in_line(shown, _MEMBERS_SHOWN))] if shown and first.origin != Origin.STANDARD else []
    )
    return [name, *taken, *_marks(first.written.marks), " ", line_number(path, first.written.line)]


def _marks(marks: Sequence[ImportMark]) -> list[Part]:
    return [part for mark in marks for part in (" ", node(Tag.SPAN, _MARKS[mark], style=Look.MARK))]


def _importers(importers: list[Importer], here: str) -> list[Node]:
    return run_of(
        [
            node(Tag.SPAN, to_line(i.path, i.line, path_from(i.path, here)), *_marks(i.marks))
            for i in importers
        ],
        12,
    )
