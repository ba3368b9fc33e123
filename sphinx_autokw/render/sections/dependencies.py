"""What a file imports, and what imports it."""

from __future__ import annotations

from collections.abc import Sequence

from ...index.links import MISSING, PROJECT, STANDARD, THIRD_PARTY, Dependency
from ...index.reports import FileReport, Importer
from ...index.web import is_document
from ...markup import Node, Part, Place
from ...model import Facts
from ..parts import (
    code,
    joined,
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


def dependencies(report: FileReport, facts: Facts) -> list[Node]:
    imports: dict[str, dict[tuple[str, tuple[str, ...]], list[Dependency]]] = {
        origin: {} for origin in (PROJECT, STANDARD, THIRD_PARTY, MISSING)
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
        ("Links to" if is_document(facts) else "Project", lines_of(rows[PROJECT], 15, "imports")),
        ("Standard library", run_of([node("span", *row) for row in rows[STANDARD]], 30)),
        ("Third party", lines_of(rows[THIRD_PARTY], 15, "imports")),
        ("Not resolved", lines_of(rows[MISSING], 8, "imports")),
        (f"{verb} by", _importers([each for each in code_files if each.kind != "test"], report.path)),
        (f"{verb} by tests", _importers([each for each in code_files if each.kind == "test"], report.path)),
        ("Mentioned in", _importers([each for each in report.importers if each.document], report.path)),
    )


def _import(path: str, same: list[Dependency], facts: Facts) -> list[Part]:
    """One row for all the imports of one module."""
    first = same[0]
    name: Part = code(first.name)
    if first.path:
        name = to_file(first.path, path) if is_document(facts) else link(Place("file", first.path), name)
    elif facts.python:
        name = link(Place("outside", first.name), name)
    members = list(dict.fromkeys(member for found in same for member in found.written.members))
    shown: list[Part] = [
        link(Place("outside", f"{first.name}.{member}"), member)
        if facts.python and not first.path
        else member
        for member in members[:_MEMBERS_SHOWN]
    ]
    shown += [f"{len(members) - _MEMBERS_SHOWN} more"] * (len(members) > _MEMBERS_SHOWN)
    taken: list[Part] = [" ", muted(*joined(shown))] if shown and first.origin != STANDARD else []
    return [name, *taken, *_marks(first.written.marks), " ", line_number(path, first.written.line)]


def _marks(marks: Sequence[str]) -> list[Part]:
    return [part for mark in marks for part in (" ", node("span", mark, style="mark"))]


def _importers(importers: list[Importer], here: str) -> list[Node]:
    return run_of(
        [node("span", to_line(i.path, i.line, path_from(i.path, here)), *_marks(i.marks)) for i in importers],
        12,
    )
