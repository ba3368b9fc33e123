"""The map as data for other programs: `files.jsonl`."""

from __future__ import annotations

from typing import Any

from ..model.facts import Facts
from ..model.markup import plain
from ..reports.files import FileReport
from ..reports.keywords import keywords_of
from ..reports.summaries import counted

FORMAT = 1


def json_record(report: FileReport, facts: Facts, docname: str) -> dict[str, Any]:
    problem = facts.problem
    return {
        "format": FORMAT,
        "path": report.path,
        "page": docname,
        "language": facts.language,
        "kind": report.kind,
        "module": report.links.module,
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
                    {"path": use.path, "line": site.line}
                    for use in report.uses.get(symbol.name, ())
                    for site in use.sites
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
