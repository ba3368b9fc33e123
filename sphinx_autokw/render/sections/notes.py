"""The patterns, performance and security sections: findings, each with its lines."""

from __future__ import annotations

import re

from ...model.facts import NO_OWNER, Facts, Import, Note, Symbol
from ...model.kinds import CODE_KINDS, NoteKind, SymbolKind
from ...model.markup import Look, Node, Part, Tag, plain
from ...reports.files import FileReport
from ...reports.wording import with_owner
from ...scan.spans import line_owners
from ..parts import code, in_line, labelled, lines_of, muted, node, paragraph, run_of, to_line

_LINES_SHOWN = 8
_NOTES_SHOWN = 20


def notes(section: NoteKind, report: FileReport, facts: Facts) -> list[Node]:
    groups: dict[tuple[str, str], list[Note]] = {}
    for note in report.notes:
        if note.section is section:
            groups.setdefault((note.message, note.rule), []).append(note)
    if not groups:
        return []
    if section is not NoteKind.PATTERNS:
        return lines_of([_row(report.path, same) for same in groups.values()], _NOTES_SHOWN, "notes")
    # A C++ name's namespaces are the same all down the file.
    defined = {each.line: each.name.rpartition("::")[2] for each in facts.symbols if each.kind in CODE_KINDS}
    imported = {each.line: _imported(each) for each in facts.imports}
    owners = line_owners(facts.symbols, facts.text.split("\n"))
    around = [None if each == NO_OWNER else _with_class(facts.symbols[each]) for each in owners]
    defined, rows = imported | defined, []
    for (message, _), same in groups.items():
        places = [_named(report.path, note.line, defined, around) for note in same]
        places = [*{plain([each]): each for each in reversed(places)}.values()][::-1]
        rows.append((message, run_of(places, _LINES_SHOWN)))
    return [
        *labelled(*rows),
        paragraph("They are known by their usual forms, so there may be more.", style="muted"),
    ]


def _with_class(symbol: Symbol) -> str:
    return with_owner(symbol.name) if symbol.kind is SymbolKind.METHOD else symbol.short_name


def _imported(written: Import) -> str:
    """The module may be there for sure, and only a name of it be optional."""
    return f"{', '.join(written.members)} from {written.name}" if written.members else written.name


def _named(path: str, line: int, defined: dict[int, str], around: list[str | None]) -> Node:
    """By what the line defines or imports, or else by the definition that it stands in."""
    if name := defined.get(line):
        return to_line(path, line, code(name))
    if owner := around[line - 1]:
        return to_line(path, line, "in ", code(owner))
    return to_line(path, line, f"line {line}")


def _row(path: str, same: list[Note]) -> list[Part]:
    row: list[Part] = [same[0].message, " "]
    # The name of a rule of our own would only repeat its message.
    if re.fullmatch(r"[A-Z]+\d+", same[0].rule):
        row += node(Tag.SPAN, f"ruff {same[0].rule}", style=Look.MARK), " "
    noun = "lines " if len(same) > 1 else "line "
    lines = in_line([to_line(path, note.line, str(note.line)) for note in same], _LINES_SHOWN)
    return [*row, muted(noun, *lines)]
