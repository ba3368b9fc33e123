"""Makes the records of `files.jsonl`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec.structs import astuple

from ..index.graph import ANY_OVERLOAD
from ..index.index import Index
from ..index.views import Use
from ..model.facts import Facts, Problem, Symbol
from ..model.links import Target
from ..model.markup import plain
from ..reports.wording import counted, signature_of
from ..tree.history import FileHistory
from .entries import (
    FORMAT,
    CallRecord,
    EndpointRecord,
    FileRecord,
    HistoryRecord,
    ImportRecord,
    KeywordRecord,
    NoteRecord,
    PartnerRecord,
    SymbolRecord,
    UseRecord,
)


def file_record(index: Index, path: str, prefix: str, symbols: tuple[SymbolRecord, ...] = ()) -> FileRecord:
    """`prefix` is the folder of the generated documents."""
    # A definition's entry needs none of these.
    from ..reports.contents import file_pages
    from ..reports.keywords import keywords_of
    from ..reports.notes import notes_of
    from ..reports.related import related_files
    from ..reports.summaries import summary_of
    from ..reports.testing import tests_of

    facts, links, concepts = index.facts[path], index.links[path], index.concepts(path)
    return FileRecord(
        format=FORMAT,
        path=path,
        page=f"{prefix}/{file_pages(index)[path]}",
        language=facts.language,
        kind=index.kinds[path],
        module=links.module,
        summary=plain(summary_of(index, path))
        or f"{facts.language_name}, {counted(facts.line_count, 'line')}.",
        error=error_of(facts.problem),
        symbols=symbols,
        imports=[ImportRecord(each.name, each.written.line, each.path) for each in links.dependencies],
        imported_by=[importer.path for importer in index.views.importers(path)],
        keywords=[KeywordRecord(*astuple(keyword)) for keyword in keywords_of(facts, links, concepts)],
        concepts=[concept.form for concept in concepts],
        notes=[
            NoteRecord(note.section, note.rule, note.line, note.message) for note in notes_of(index, path)
        ],
        tests=[test.path for test in tests_of(index, path)],
        related=[relative.path for relative in related_files(index, path)],
        history=_history(index.history.files.get(path) if index.history else None),
    )


def symbol_records(index: Index, path: str) -> tuple[SymbolRecord, ...]:
    """Those of all a file's definitions."""
    uses = index.views.uses(path)
    return tuple(
        symbol_record(index, path, symbol, overload, uses.get(symbol.name, ()))
        for symbol, overload in with_overloads(index.facts[path])
    )


def with_overloads(facts: Facts) -> Iterator[tuple[Symbol, int]]:
    """Each definition, with its position among those of its name."""
    namesakes: Counter[str] = Counter()
    for symbol in facts.symbols:
        yield symbol, namesakes[symbol.name]
        namesakes[symbol.name] += 1


def symbol_record(
    index: Index, path: str, symbol: Symbol, overload: int, uses: Iterable[Use]
) -> SymbolRecord:
    """`uses` are those of all the definitions of its name."""
    used_by: list[UseRecord] = []
    for use in uses:
        sites = {site.line: site for site in use.sites if site.overload in (ANY_OVERLOAD, overload)}
        used_by += [UseRecord(use.path, site.line, site.role, site.owner or None) for site in sites.values()]
    steps = [(step.target, step.hop) for step in index.calls.calls(path).get(symbol.name, ())]
    steps += [(step.target, step.hop) for step in index.calls.indirect.steps(path).get(symbol.name, ())]
    served = index.endpoints.served_by(path).get(symbol.name, ())
    return SymbolRecord(
        symbol.name,
        symbol.kind,
        symbol.line,
        symbol.end_line,
        symbol.complexity,
        signature_of(symbol),
        plain(symbol.doc.summary) if symbol.doc else "",
        symbol.bases,
        [EndpointRecord(each.kind, each.label, each.declared.path, each.declared.line) for each in served],
        used_by,
        [CallRecord(*place_of(index, target), hop) for target, hop in steps],
    )


def place_of(index: Index, target: Target) -> tuple[str, str, int]:
    """The fields of a `PlaceRecord`."""
    return target.path, target.symbol, index.files.line(target)


def error_of(problem: Problem | None) -> str | None:
    """Why a file could not be analysed, with the line."""
    if not problem:
        return None
    if problem.line:
        return f"Line {problem.line}: {problem.message}"
    return problem.message


def _history(past: FileHistory | None) -> HistoryRecord | None:
    if not past:
        return None
    partners = [PartnerRecord(each.path, each.shared_commits) for each in past.partners]
    return HistoryRecord(past.last_day, past.commits, past.recent_commits, partners)
