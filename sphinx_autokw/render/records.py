"""The index as data for other programs: `files.jsonl`, and the entries of the look-up."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from ..index.addresses import anchor
from ..index.build import Index
from ..index.keywords import keywords_of
from ..index.reports import FileReport
from ..index.summaries import counted
from ..markup import plain
from ..model import Facts
from .lookup import LookupEntry, LookupFile

FORMAT = 1
_WEIGHTS = {
    "library": 0.7,
    "config": 0.45,
    "build": 0.4,
    "example": 0.35,
    "docs": 0.3,
    "test": 0.15,
    "generated": 0,
}


def json_record(report: FileReport, facts: Facts, docname: str) -> dict[str, Any]:
    problem = facts.problem
    return {
        "format": FORMAT,
        "path": report.path,
        "page": docname,
        "language": facts.language,
        "kind": report.kind,
        "module": report.module,
        "summary": plain(report.summary) or f"{facts.language_name}, {counted(facts.line_count, 'line')}.",
        "error": problem and f"Line {problem.line}: " * bool(problem.line) + problem.message,
        "symbols": [
            {
                "name": symbol.name,
                "kind": symbol.kind,
                "line": symbol.line,
                "end_line": symbol.end_line,
                "complexity": symbol.complexity,
                "used_by": [
                    {"path": use.path, "line": line}
                    for use in report.uses.get(symbol.name, ())
                    for line, _ in use.lines
                ],
            }
            for symbol in facts.symbols
        ],
        "imports": [
            {"name": each.name, "line": each.written.line, "path": each.path}
            for each in report.links.dependencies
        ],
        "imported_by": [importer.path for importer in report.importers],
        "keywords": [
            {"term": keyword.term, "kind": keyword.kind, "lines": keyword.lines}
            for keyword in keywords_of(facts, report.links, report.concepts)
        ],
        "concepts": [concept.form for concept in report.concepts],
        "notes": [
            {"section": n.section, "rule": n.rule, "line": n.line, "message": n.message} for n in report.notes
        ],
        "tests": [test.path for test in report.tests],
        "related": [relative.path for relative in report.related],
    }


def lookup_files(index: Index, url_of: Callable[[str], str], has_lines: bool) -> Iterator[LookupFile]:
    """`url_of` takes a path. Without `has_lines`, pages have no listing, and hits lead to their tops."""
    for path, report in index.files.items():
        weight = _WEIGHTS[report.kind] + 0.04 * min(report.role.fan_in.bit_length(), 7) * (
            report.kind == "library"
        )
        entries = tuple(_entries(report, index.facts[path], has_lines))
        yield LookupFile(path, url_of(path), plain(report.summary), weight, entries)


def _entries(report: FileReport, facts: Facts, has_lines: bool) -> Iterator[LookupEntry]:
    symbols = {
        symbol.name: symbol
        for symbol in reversed(facts.symbols)
        if not symbol.local and symbol.kind != "namespace"
    }
    for name, symbol in symbols.items():
        summary = plain(symbol.doc.summary) if symbol.doc and not facts.machine_made else ""
        yield LookupEntry(
            symbol.short_name, symbol.kind, anchor("def", name) * has_lines, symbol.parent, summary
        )
    for keyword in facts.keywords:
        yield LookupEntry(keyword.term, keyword.kind, f"L{keyword.lines[0]}" * has_lines)
    for concept in report.concepts:
        yield LookupEntry(
            concept.form, "concept", f"L{concept.lines[0]}" * has_lines if concept.lines else ""
        )
