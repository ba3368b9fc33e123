"""The patterns, performance and security sections: findings, each with its lines."""

from __future__ import annotations

import re

from ...model.facts import Facts, Note
from ...model.kinds import SymbolKind
from ...model.markup import Look, Node, Part, Tag
from ...reports.files import FileReport
from ..parts import code, in_line, labelled, lines_of, muted, node, run_of, to_line

_LINES_SHOWN = 8


def notes(section: str, report: FileReport, facts: Facts) -> list[Node]:
    groups: dict[tuple[str, str], list[Note]] = {}
    for note in report.notes:
        if note.section == section:
            groups.setdefault((note.message, note.rule), []).append(note)
    if not groups:
        return []
    if section == "patterns":
        defined = {
            symbol.line: symbol.name
            for symbol in facts.symbols
            if symbol.kind in (SymbolKind.CLASS, SymbolKind.FUNCTION, SymbolKind.METHOD)
        }
        return labelled(
            *(
                (message, run_of([_named(report.path, note.line, defined) for note in found], _LINES_SHOWN))
                for (message, _), found in groups.items()
            )
        )
    return lines_of(
        [_row(report.path, message, rule, found) for (message, rule), found in groups.items()], 20, "notes"
    )


def _named(path: str, line: int, defined: dict[int, str]) -> Node:
    # A C++ name's namespaces are the same all down the file.
    name = "::".join(defined.get(line, "").split("::")[-1:])
    return to_line(path, line, code(name) if name else f"line {line}")


def _row(path: str, message: str, rule: str, found: list[Note]) -> list[Part]:
    lines: list[Part] = [to_line(path, note.line, str(note.line)) for note in found]
    source = f"ruff {rule}" if re.fullmatch(r"[A-Z]+\d+", rule) else rule
    return [
        message,
        " ",
        node(Tag.SPAN, source, style=Look.MARK),
        " ",
        muted("lines " if lines[1:] else "line ", *in_line(lines, _LINES_SHOWN)),
    ]
