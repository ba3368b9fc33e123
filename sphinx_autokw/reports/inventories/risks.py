"""Where a maintainer should look twice."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from ...index.index import Index
from ...languages.protocol import Feature
from ...model.kinds import NoteKind
from ...model.links import Location, Target
from .rows import InventoryRows, Row, grouped, languages_without, library_files, written_files

_RANKED_ROWS = 50
#: A hotspot has a function this complex, and changed this often in the last year.
HOTSPOT_COMPLEXITY, HOTSPOT_COMMITS = 5, 2


def todos(index: Index) -> InventoryRows:
    notes = _notes(index, written_files(index, with_tests=True), NoteKind.ANALYSIS)
    return InventoryRows(tuple(Row(message, (site,)) for message, site in notes))


def security_notes(index: Index) -> InventoryRows:
    notes = _notes(index, written_files(index), NoteKind.SECURITY)
    return InventoryRows(grouped(notes), languages_without(index, Feature.SECURITY))


def _notes(index: Index, paths: Iterable[str], kind: NoteKind) -> Iterator[tuple[str, Location]]:
    for path in paths:
        for note in index.facts[path].notes:
            if note.section is kind:
                yield note.message, Location(path, note.line)


def complexity(index: Index) -> InventoryRows:
    rows = [row for path in library_files(index) for row in _branching_functions(index, path)]
    rows.sort(key=lambda row: -row.number)
    return _leading(index, rows)


def hotspots(index: Index) -> InventoryRows:
    """By the product of a file's recent commits and the complexity of its most complex function."""
    if not index.history:
        return InventoryRows(())
    rows = []
    for path in library_files(index):
        past = index.history.files.get(path)
        if not past or past.recent_commits < HOTSPOT_COMMITS:
            continue
        worst = max(_branching_functions(index, path), key=lambda row: row.number, default=None)
        if worst and worst.number >= HOTSPOT_COMPLEXITY:
            rows.append(replace(worst, commits=past.recent_commits))
    rows.sort(key=lambda row: -row.number * row.commits)
    return _leading(index, rows)


def _branching_functions(index: Index, path: str) -> Iterator[Row]:
    for symbol in index.facts[path].symbols:
        if symbol.complexity and symbol.complexity > 1 and not symbol.test_only:
            yield Row(
                symbol.name, (Location(path, symbol.line),), Target(path, symbol.name), symbol.complexity
            )


def _leading(index: Index, rows: list[Row]) -> InventoryRows:
    unread = languages_without(index, Feature.COMPLEXITY)
    return InventoryRows(tuple(rows[:_RANKED_ROWS]), unread, is_cut=len(rows) > _RANKED_ROWS)


def cycles(index: Index) -> InventoryRows:
    imports = index.imports
    rows = [
        Row("", min((imports.cycles[path] for path in tangle), key=len), number=len(tangle))
        for tangle in imports.tangles
    ]
    rows.sort(key=lambda row: -row.number)
    return InventoryRows(tuple(rows))
