"""What a file imports, and what imports it."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence

from ...index.views import Importer, is_document
from ...languages.protocol import ImportStyle, Language
from ...languages.table import language_by_id
from ...model.facts import Facts, Import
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

_MEMBERS_SHOWN, _LINES_SHOWN = 6, 3
_IMPORTERS_SHOWN = 12
#: A row of these alone would fit every file of tests.
_IS_FOR_ANY_TEST = re.compile(
    r"testing|unittest|__future__|(?:node:)?(?:test|assert(?:/strict)?)|pytest|vitest|ava|chai|.*/testify/\w+"
).fullmatch
_MARKS = {
    ImportMark.OPTIONAL: "optional",
    ImportMark.LAZY: "lazy",
    ImportMark.TYPING_ONLY: "typing only",
    ImportMark.CONDITIONAL: "conditional",
    ImportMark.DECLARATION: "declared as a module",
    ImportMark.LINK: "a link",
}


def dependencies(report: FileReport, facts: Facts) -> list[Node]:
    path, rows = report.path, _import_rows(report, facts)
    for origin in (Origin.STANDARD, Origin.THIRD_PARTY) if report.links.tests else ():
        if all(_IS_FOR_ANY_TEST(each.name) for each in report.links.dependencies if each.origin is origin):
            rows[origin] = []
    if all(each.name == "__future__" for each in report.links.dependencies if each.origin is Origin.STANDARD):
        rows[Origin.STANDARD] = []
    outward = "Mentions" if is_document(facts) else "Project"
    inward = _inward_label(language_by_id(facts.language))
    documents = [each for each in report.importers if each.document]
    tests = [each for each in report.importers if not each.document and each.kind is FileKind.TEST]
    others = [each for each in report.importers if not each.document and each.kind is not FileKind.TEST]
    return labelled(
        (outward, lines_of(rows[Origin.PROJECT], 15, "imports")),
        ("Standard library", run_of([node(Tag.SPAN, *row) for row in rows[Origin.STANDARD]], 30)),
        ("Third party", lines_of(rows[Origin.THIRD_PARTY], 15, "imports")),
        ("Not resolved", lines_of(rows[Origin.MISSING], 8, "imports")),
        (inward, _importers(others, path)),
        (f"{inward} tests", _importers(tests, path)),
        ("Mentioned in", _importers(documents, path)),
    )


def _inward_label(language: Language) -> str:
    if language.import_style is ImportStyle.INCLUDE:
        return "Included by"
    if language.imports_implicitly:
        return "Imported or used by"
    return "Imported by"


def _import_rows(report: FileReport, facts: Facts) -> dict[Origin, list[list[Part]]]:
    """The imports of one module share a row, unless their marks differ. A package may be several files."""
    files: dict[Import, set[str | None]] = defaultdict(set)
    for found in report.links.dependencies:
        files[found.written].add(found.path)
    groups: dict[object, list[Dependency]] = defaultdict(list)
    for found in report.links.dependencies:
        module = found.path if found.path and len(files[found.written]) == 1 else found.name
        groups[found.origin, module, found.written.marks].append(found)
    rows: dict[Origin, list[list[Part]]] = {origin: [] for origin in Origin}
    for same in groups.values():
        rows[same[0].origin].append(_import_row(same, report.path, facts))
    return rows


def _import_row(same: Sequence[Dependency], here: str, facts: Facts) -> list[Part]:
    first = same[0]
    if first.path and first.is_implicit:
        at = line_number(here, first.written.line)
        return [to_file(first.path, here), muted(", first used for "), code(first.name), " ", at]
    paths = dict.fromkeys(found.path for found in same if found.path)
    row = [code(first.name) if len(paths) > 1 else _module(first, here, facts)]
    members = dict.fromkeys(member for found in same for member in found.written.members)
    if members and first.origin is not Origin.STANDARD:
        taken = in_line([_member(first, member, facts) for member in members], _MEMBERS_SHOWN)
        row += " ", node(Tag.SPAN, *taken, style="taken")
    if len(paths) > 1:
        row += muted(" in "), *in_line([to_file(path, here) for path in paths], _MEMBERS_SHOWN)
    lines = [line_number(here, line) for line in dict.fromkeys(found.written.line for found in same)]
    return [*row, *_marks(first.written.marks), " ", *in_line(lines, _LINES_SHOWN)]


def _module(found: Dependency, here: str, facts: Facts) -> Part:
    if found.path and (is_document(facts) or ImportMark.LINK in found.written.marks):
        return to_file(found.path, here)
    if found.path:
        return link(Place(PlaceKind.FILE, found.path), code(found.name))
    if facts.language == "python":
        return link(Place(PlaceKind.OUTSIDE, found.name), code(found.name))
    return code(found.name)


def _member(found: Dependency, name: str, facts: Facts) -> Part:
    if facts.language == "python" and not found.path:
        return link(Place(PlaceKind.OUTSIDE, f"{found.name}.{name}"), name)
    return name


def _marks(marks: Sequence[ImportMark]) -> list[Part]:
    return [part for mark in marks for part in (" ", node(Tag.SPAN, _MARKS[mark], style=Look.MARK))]


def _importers(importers: list[Importer], here: str) -> list[Node]:
    items = []
    for importer in importers:
        item = to_line(importer.path, importer.line, path_from(importer.path, here))
        if importer.marks:
            # A chip's padding would stand between it and the comma.
            item = node(Tag.SPAN, item, muted(f" ({', '.join(_MARKS[mark] for mark in importer.marks)})"))
        items.append(item)
    return run_of(items, _IMPORTERS_SHOWN)
