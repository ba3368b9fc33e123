"""Where a maintainer should look twice."""

from itertools import groupby

from msgspec.structs import replace

from ...index.index import Index
from ...languages.protocol import Feature
from ...model.kinds import FileKind, NoteKind
from ...model.links import Location, Target
from ..notes import is_sample
from .rows import Findings, InventoryRows, Row, TreeFindings, at, grouped, is_library, languages_without

_FEWEST_ROWS, _RANKED_ROWS = 10, 50
#: A hotspot has a function this complex, and changed this often in the last year.
HOTSPOT_COMPLEXITY, HOTSPOT_COMMITS = 5, 4


def findings_in(index: Index, path: str) -> Findings:
    """A file's TODOs, its security notes unless it is a test, and the library's complex functions."""
    facts = index.facts[path]
    if is_sample(index, path):
        return {}
    sections = {"todos": NoteKind.ANALYSIS}
    if index.kinds[path] is not FileKind.TEST:
        sections["security"] = NoteKind.SECURITY
    found = {
        key: [at(path, note.line, note.message) for note in facts.notes if note.section is section]
        for key, section in sections.items()
    }
    functions = [
        Row(symbol.name, (Location(path, symbol.line),), Target(path, symbol.name), symbol.complexity)
        for symbol in (facts.symbols if is_library(index, path) else ())
        if symbol.complexity and symbol.complexity > 1 and not symbol.test_only
    ]
    # One more than is shown tells that the list is cut.
    return found | {"complex": sorted(functions, key=lambda row: -row.number)[: _RANKED_ROWS + 1]}


def todos(index: Index, found: TreeFindings) -> InventoryRows:
    """Tests included."""
    return InventoryRows(tuple(found["todos"]))


def security_notes(index: Index, found: TreeFindings) -> InventoryRows:
    """By message."""
    return InventoryRows(grouped(found["security"]), languages_without(index, Feature.SECURITY))


def complexity(index: Index, found: TreeFindings) -> InventoryRows:
    """The most complex first."""
    rows = sorted(found["complex"], key=lambda row: -row.number)
    # A small project's list is not filled up with simple functions.
    complex_enough = sum(row.number >= HOTSPOT_COMPLEXITY for row in rows)
    shown = _leading(index, rows[: max(complex_enough, _FEWEST_ROWS)])
    return replace(shown, is_cut=len(rows) > len(shown.rows))


def hotspots(index: Index, found: TreeFindings) -> InventoryRows:
    """By the product of a file's recent commits and the complexity of its most complex function."""
    history = index.history
    if not history:
        return InventoryRows(())
    rows = []
    for path, (worst, *_) in groupby(found["complex"], key=lambda row: row.sites[0].path):
        past = history.files.get(path)
        if past and past.recent_commits >= HOTSPOT_COMMITS and worst.number >= HOTSPOT_COMPLEXITY:
            rows.append(replace(worst, commits=past.recent_commits))
    rows.sort(key=lambda row: -row.number * row.commits)
    return _leading(index, rows)


def _leading(index: Index, rows: list[Row]) -> InventoryRows:
    unread = languages_without(index, Feature.COMPLEXITY)
    return InventoryRows(tuple(rows[:_RANKED_ROWS]), unread, is_cut=len(rows) > _RANKED_ROWS)


def cycles(index: Index, found: TreeFindings) -> InventoryRows:
    """The largest tangle first."""
    imports = index.imports
    rows = [
        Row("", min((imports.cycles[path] for path in tangle), key=len), number=len(tangle))
        for tangle in imports.tangles
        if index.kinds[tangle[0]] is not FileKind.GENERATED
    ]
    rows.sort(key=lambda row: -row.number)
    return InventoryRows(tuple(rows))
