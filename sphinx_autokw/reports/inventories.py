"""Lists over the whole tree. A new one is a function here, and a line in `render.inventories`."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import zip_longest
from typing import NamedTuple

from ..index.index import Index
from ..languages.conventions import is_test_name, is_vendored
from ..model.facts import Note
from ..model.kinds import FileKind, ImportMark, KeywordKind, NoteKind, Origin, SymbolKind
from ..model.links import Location, Target
from ..model.record import Record
from ..paths import name_of
from .keywords import sort_key

_MOST_COMPLEX = 50
_EXCEPTION_NAME = re.compile(r"(?:Error|Exception|Warning|Exit|Interrupt|::exception|_error)$").search


class Row(Record):
    """A row of an inventory."""

    term: str
    sites: tuple[Location, ...]
    #: The definition that the term names.
    target: Target | None = None
    number: int = 0


class InventoryReport(Record):
    name: str
    rows: tuple[Row, ...]


def notes_of(index: Index, path: str) -> tuple[Note, ...]:
    """A file's notes, by line. Tests do odd things on purpose, and nobody edits generated code."""
    kind = index.kinds[path]
    unwanted = ("patterns", "security", "performance") if kind == FileKind.TEST else ()
    notes = () if kind == FileKind.GENERATED else index.facts[path].notes
    return tuple(sorted((note for note in notes if note.section not in unwanted), key=lambda note: note.line))


def _written(index: Index, tests: bool = False) -> list[str]:
    """The files that this project's people wrote, library first."""
    left_out = ("generated",) if tests else ("generated", "test")
    paths = (path for path, kind in index.kinds.items() if kind not in left_out and not is_vendored(path))
    return sorted(paths, key=lambda path: index.kinds[path] != FileKind.LIBRARY)


def _library(index: Index) -> list[str]:
    return [path for path in _written(index) if index.kinds[path] == FileKind.LIBRARY]


def _grouped(found: Iterable[tuple[str, Location]]) -> list[Row]:
    sites = defaultdict(list)
    for term, site in found:
        sites[term].append(site)
    return [Row(term, tuple(sites[term])) for term in sorted(sites, key=sort_key)]


def _keywords(index: Index, kind: KeywordKind) -> list[Row]:
    return _grouped(
        (keyword.term, Location(path, line))
        for path in _written(index)
        if not (kind is KeywordKind.ENV and index.language(path).sets_environment)
        for keyword in index.facts[path].keywords
        if keyword.kind == kind
        for line in keyword.lines
    )


def _exceptions(index: Index) -> list[Row]:
    raised = {row.term: row.sites for row in _keywords(index, KeywordKind.EXCEPTION)}
    classes: dict[str, dict[Target, bool]] = defaultdict(dict)
    for path in _written(index):
        # A stub only repeats the classes of its module.
        if index.is_stub(path) and index.links[path].companions:
            continue
        for symbol in index.facts[path].symbols:
            if symbol.kind == SymbolKind.CLASS and symbol.bases:
                target = Target(path, symbol.name)
                by_descent = any(map(_EXCEPTION_NAME, _outside_bases(index, target, symbol.bases)))
                if by_descent or symbol.short_name in raised:
                    classes[symbol.short_name][target] = by_descent
    rows = []
    for name in sorted(classes.keys() | raised.keys(), key=sort_key):
        sites = raised.get(name, ())
        for target, by_descent in sorted(classes[name].items(), key=lambda found: not found[1]):
            # A name may stand for several classes, so a raise counts for the one that its file uses.
            users = {target.path, *(use.path for use in index.views.uses(target.path).get(target.symbol, ()))}
            own = tuple(site for site in sites if site.path in users)
            rows += [Row(name, own, target)] if own or by_descent else []
            sites = tuple(site for site in sites if site.path not in users)
        rows += [Row(name, sites)] if sites else []
    return rows


def _outside_bases(index: Index, cls: Target, written: tuple[str, ...]) -> Iterator[str]:
    """Where its descent leaves the tree. The tree's own `Error` may be no exception."""
    ancestors = index.links[cls.path].ancestors.get(cls.symbol)
    if ancestors is None:
        yield from written
        return
    for ancestor in (cls, *ancestors):
        names = next(
            each.bases for each in index.facts[ancestor.path].symbols if each.name == ancestor.symbol
        )
        inside = index.links[ancestor.path].bases.get(ancestor.symbol, ())
        yield from (name for name, base in zip_longest(names, inside) if name and not base)


def _packages(index: Index) -> list[Row]:
    first: dict[tuple[str, str], int] = {}
    # Tests and docs put their own folders on the path, and then import from those as if from outside.
    nearby = {
        (path.partition("/")[0], name.rpartition(".")[0] or name)
        for path in index.facts
        if index.language(path).qualifies_by_module and index.kinds[path] != FileKind.LIBRARY
        for name in path.split("/")[1:]
    }
    for path in _written(index, tests=True):
        kind = index.kinds[path]
        # A test's data, and what a test imports as it runs, are often made up.
        if kind == FileKind.TEST and not is_test_name(name_of(path)):
            continue
        for found in index.links[path].dependencies:
            if found.origin == Origin.THIRD_PARTY and not (
                kind == FileKind.TEST and ImportMark.LAZY in found.written.marks
            ):
                package = index.language(path).package_of(found.name)
                if kind == FileKind.LIBRARY or (path.partition("/")[0], package) not in nearby:
                    first.setdefault((package, path), found.written.line)
    return _grouped((package, Location(path, line)) for (package, path), line in first.items())


def _todos(index: Index) -> list[Row]:
    notes = ((path, note) for path in _written(index, tests=True) for note in index.facts[path].notes)
    return [
        Row(note.message, (Location(path, note.line),))
        for path, note in notes
        if note.section == NoteKind.ANALYSIS
    ]


def _complexity(index: Index) -> list[Row]:
    rows = (
        Row(symbol.name, (Location(path, symbol.line),), Target(path, symbol.name), symbol.complexity)
        for path in _library(index)
        for symbol in index.facts[path].symbols
        if symbol.complexity and symbol.complexity > 1
    )
    return sorted(rows, key=lambda row: -row.number)[:_MOST_COMPLEX]


def _cycles(index: Index) -> list[Row]:
    rows = (
        Row("", min(map(index.imports.cycles.__getitem__, tangle), key=len), number=len(tangle))
        for tangle in index.imports.tangles
    )
    return sorted(rows, key=lambda row: -row.number)


def _security(index: Index) -> list[Row]:
    notes = ((path, note) for path in _written(index) for note in index.facts[path].notes)
    return _grouped(
        (note.message, Location(path, note.line)) for path, note in notes if note.section == NoteKind.SECURITY
    )


def _untested(index: Index) -> list[Row]:
    """Only languages that have tests here: no Python test could import a header."""
    tests = [
        path for path, kind in index.kinds.items() if kind == FileKind.TEST and index.imports.imports[path]
    ]
    languages = {index.facts[path].language for path in tests}
    reached = {
        other for path in tests for other in (*index.imports.imports[path], *index.graph.strengths(path))
    }
    return [
        Row(path, (Location(path),), number=facts.line_count)
        for path in _library(index)
        if (facts := index.facts[path]).language in languages and path not in reached
        if not index.is_stub(path)
        and any(symbol.kind in (SymbolKind.CLASS, SymbolKind.FUNCTION) for symbol in facts.symbols)
    ]


class Inventory(NamedTuple):
    title: str
    rows: Callable[[Index], list[Row]]


INVENTORIES = {
    "environment": Inventory("Environment variables", partial(_keywords, kind=KeywordKind.ENV)),
    "options": Inventory("Command-line options", partial(_keywords, kind=KeywordKind.OPTION)),
    "exceptions": Inventory("Exceptions", _exceptions),
    "packages": Inventory("Third-party packages", _packages),
    "todos": Inventory("TODOs", _todos),
    "complexity": Inventory("Most complex functions", _complexity),
    "cycles": Inventory("Import cycles", _cycles),
    "security-notes": Inventory("Security notes", _security),
    "untested": Inventory("Library files that no test imports", _untested),
}
