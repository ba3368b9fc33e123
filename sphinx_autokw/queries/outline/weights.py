"""How much a file, and each of its definitions, matters to an outline."""

from collections.abc import Iterable
from math import sqrt

from ...index.index import Index
from ...languages.conventions import is_vendored
from ...model.facts import Symbol
from ...model.kinds import FileKind, SymbolKind
from ...model.links import Target
from ...reports.reading import reading_order
from ...reports.work import is_error
from ...store.results import stored

#: What a file that is not the library's core counts, for each root of a byte, against a reading's score.
_SIDE_FILE = 0.0015
_FOREIGN = 0.01
_WEIGHTS = {
    SymbolKind.CLASS: 1.5,
    SymbolKind.FUNCTION: 1.0,
    SymbolKind.METHOD: 0.5,
    SymbolKind.ENUM: 0.7,
    SymbolKind.TYPE: 0.3,
    SymbolKind.HEADING: 0.3,
    SymbolKind.TARGET: 0.3,
}
_OTHER_WEIGHT, _MINOR = 0.1, 0.1
#: Each further definition of a file counts less, so that one large file does not take the whole budget.
_FATIGUE = 0.5


def by_importance(index: Index, paths: Iterable[str]) -> list[str]:
    """The weightiest file first."""
    return sorted(paths, key=_importances(index).__getitem__, reverse=True)


def ranked(index: Index, paths: Iterable[str]) -> list[Target]:
    """The definitions of some files, the weightiest first."""
    importances = _importances(index)
    scores = {
        Target(path, name): importances[path] * weight / (1 + _FATIGUE * position)
        for path in paths
        for position, (name, weight) in enumerate(weighed(index, path).items())
    }
    return sorted(scores, key=scores.__getitem__, reverse=True)


@stored
def weighed(index: Index, path: str) -> dict[str, float]:
    """Each definition outside functions, the weightiest first, with its share of that one's weight."""
    symbols = index.calls.symbols(path).values()
    weights = {
        each.name: _weight(index, path, each)
        for each in symbols
        if not each.local and each.kind is not SymbolKind.NAMESPACE
    }
    names = sorted(weights, key=weights.__getitem__, reverse=True)
    return {name: sqrt(weights[name] / weights[names[0]]) for name in names}


@stored
def _importances(index: Index) -> dict[str, float]:
    scores = {each.path: each.score for each in reading_order(index)}
    return {
        path: scores.get(path, _SIDE_FILE * sqrt(index.entries[path].size))
        * (_FOREIGN if is_vendored(path) or kind is FileKind.GENERATED else 1)
        for path, kind in index.kinds.items()
    }


def _weight(index: Index, path: str, symbol: Symbol) -> float:
    users = index.views.use_count(Target(path, symbol.name))
    length = symbol.end_line - symbol.line + 1
    weight = _WEIGHTS.get(symbol.kind, _OTHER_WEIGHT) * sqrt(1 + users) * sqrt(sqrt(length))
    if symbol.private or symbol.test_only or is_error(symbol):
        return weight * _MINOR
    return weight
