"""What the look-up holds of each file."""

from collections.abc import Callable, Iterator

from ..model.facts import Facts
from ..model.kinds import FileKind, SymbolKind
from ..model.markup import plain
from ..reports.addresses import anchor
from ..reports.files import FileReport
from ..reports.pages import Reports
from .lookup import LookupEntry, LookupFile

_WEIGHTS = {
    "library": 0.7,
    "config": 0.45,
    "build": 0.4,
    "example": 0.35,
    "docs": 0.3,
    "test": 0.15,
    "generated": 0,
}


def lookup_files(reports: Reports, url_of: Callable[[str], str], has_lines: bool) -> Iterator[LookupFile]:
    """`url_of` takes a path. Without `has_lines`, pages have no listing, and hits lead to their tops."""
    for path, report in reports.files.items():
        weight = _WEIGHTS[report.kind] + 0.04 * min(report.standing.fan_in.bit_length(), 7) * (
            report.kind == FileKind.LIBRARY
        )
        entries = tuple(_entries(report, reports.facts[path], has_lines))
        yield LookupFile(path, url_of(path), plain(report.summary), weight, entries)


def _entries(report: FileReport, facts: Facts, has_lines: bool) -> Iterator[LookupEntry]:
    symbols = {
        symbol.name: symbol
        for symbol in reversed(facts.symbols)
        if not symbol.local and symbol.kind != SymbolKind.NAMESPACE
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
