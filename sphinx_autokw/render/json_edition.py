"""The map as data for other programs: the records of `files.jsonl`, which `autokw show` gives too."""

import json
from collections import Counter
from collections.abc import Container, Iterable, Iterator
from typing import Any

from ..index.graph import ANY_OVERLOAD
from ..index.index import Index
from ..index.views import Use
from ..model.facts import Problem
from ..model.links import Target
from ..model.markup import plain
from ..reports.files import FileReport
from ..reports.keywords import keywords_of
from ..reports.pages import Reports
from ..reports.wording import counted, signature_of
from ..tree.history import FileHistory

FORMAT = 1


def json_lines(reports: Reports, prefix: str) -> Iterator[str]:
    """Each line of `files.jsonl`. `prefix` is the folder of the generated documents."""
    for path, report in sorted(reports.files.items()):
        yield json.dumps(json_record(reports.index, report, f"{prefix}/{reports.file_pages[path]}")) + "\n"


def json_record(index: Index, report: FileReport, docname: str) -> dict[str, Any]:
    """A file's record. Its lists are complete."""
    facts = index.facts[report.path]
    return {
        "format": FORMAT,
        "path": report.path,
        "page": docname,
        "language": facts.language,
        "kind": report.kind,
        "module": report.links.module,
        "summary": plain(report.summary) or f"{facts.language_name}, {counted(facts.line_count, 'line')}.",
        "error": _error(facts.problem),
        "symbols": list(_symbols(index, report)),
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
            {"section": note.section, "rule": note.rule, "line": note.line, "message": note.message}
            for note in report.notes
        ],
        "tests": [test.path for test in report.tests],
        "related": [relative.path for relative in report.related],
        "history": _history(report.history),
    }


def _error(problem: Problem | None) -> str | None:
    if not problem:
        return None
    if problem.line:
        return f"Line {problem.line}: {problem.message}"
    return problem.message


def _symbols(index: Index, report: FileReport) -> Iterator[dict[str, Any]]:
    calls = index.calls.calls(report.path)
    namesakes: Counter[str] = Counter()
    for symbol in index.facts[report.path].symbols:
        overloads = (ANY_OVERLOAD, namesakes[symbol.name])
        namesakes[symbol.name] += 1
        yield {
            "name": symbol.name,
            "kind": symbol.kind,
            "line": symbol.line,
            "end_line": symbol.end_line,
            "complexity": symbol.complexity,
            "signature": signature_of(symbol),
            "summary": plain(symbol.doc.summary) if symbol.doc else "",
            "bases": symbol.bases,
            "used_by": [
                record for use in report.uses.get(symbol.name, ()) for record in _uses(use, overloads)
            ],
            "calls": [
                {**place_record(index, step.target), "how": step.hop} for step in calls.get(symbol.name, ())
            ],
        }


def _uses(use: Use, overloads: Container[int]) -> Iterable[dict[str, Any]]:
    by_line = {
        site.line: {"path": use.path, "line": site.line, "role": site.role, "owner": site.owner or None}
        for site in use.sites
        if site.overload in overloads
    }
    return by_line.values()


def place_record(index: Index, target: Target) -> dict[str, Any]:
    """Where a definition stands."""
    symbol = index.calls.symbol(target)
    return {"path": target.path, "name": target.symbol, "line": symbol.line if symbol else 1}


def _history(past: FileHistory | None) -> dict[str, Any] | None:
    if not past:
        return None
    return {
        "last_changed": past.last_day,
        "commits": past.commits,
        "recent_commits": past.recent_commits,
        "changes_with": [{"path": each.path, "commits": each.shared_commits} for each in past.partners],
    }
