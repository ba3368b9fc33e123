"""The definitions of a part of the tree, those that matter most first."""

from collections.abc import Sequence
from math import sqrt
from pathlib import Path

from ..index.index import Index
from ..languages.conventions import is_vendored
from ..model.facts import Symbol
from ..model.kinds import FileKind, SymbolKind
from ..model.links import Target
from ..model.record import Record
from ..paths import ancestors, is_under
from ..reports.reading import reading_order
from ..settings import UserError, nearest
from .places import spellings_in_tree

#: What a file that is not the library's core counts, for each root of a line, against a reading's score.
_SIDE_FILE = 0.01
_WEIGHTS = {
    SymbolKind.CLASS: 1.5,
    SymbolKind.FUNCTION: 1.0,
    SymbolKind.METHOD: 0.5,
    SymbolKind.ENUM: 0.7,
    SymbolKind.TYPE: 0.3,
    SymbolKind.HEADING: 0.3,
    SymbolKind.TARGET: 0.3,
}
_OTHER_WEIGHT, _PRIVATE = 0.1, 0.1
#: Each further definition of a file counts less, so that one large file does not take the whole budget.
_FATIGUE = 0.25


class Landmark(Record):
    """A definition, with the class that must be shown above it."""

    path: str
    symbol: Symbol
    enclosing: Symbol | None


def outline(index: Index, root: Path, given: str, folder: Path) -> list[Landmark]:
    """The landmarks of a file or a folder, whose path may start at the root or at `folder`."""
    return landmarks(index, _files_under(index, root, given, folder))


def _files_under(index: Index, root: Path, given: str, folder: Path) -> list[str]:
    for path in spellings_in_tree(root, given, folder):
        files = [each for each in index.facts if each == path or is_under(each, path)]
        if files:
            return files
    if not given:
        return []
    folders = {above for path in index.facts for above in ancestors(path)}
    raise UserError(
        f"the map has no file or folder {given!r}. {nearest(given, [*index.facts, *sorted(folders)])}"
    )


def landmarks(index: Index, paths: Sequence[str]) -> list[Landmark]:
    """Every definition of these files that is not inside a function, one for each name."""
    scores = {each.path: each.score for each in reading_order(index)}
    ranked = []
    for path in paths:
        importance = scores.get(path, _SIDE_FILE * sqrt(index.facts[path].line_count))
        if is_vendored(path) or index.kinds[path] is FileKind.GENERATED:
            importance *= _SIDE_FILE
        for position, (weight, landmark) in enumerate(_of_file(index, path)):
            ranked.append((importance * weight / (1 + _FATIGUE * position), landmark))
    ranked.sort(key=lambda pair: -pair[0])
    return [landmark for _, landmark in ranked]


def _of_file(index: Index, path: str) -> list[tuple[float, Landmark]]:
    """The weightiest first, each with its share of that one's weight."""
    symbols: dict[str, Symbol] = {}
    for symbol in sorted(index.facts[path].symbols, key=lambda symbol: symbol.declaration):
        if not symbol.local and symbol.kind is not SymbolKind.NAMESPACE:
            symbols.setdefault(symbol.name, symbol)
    weighed = [
        (_weight(index, path, each), Landmark(path, each, symbols.get(each.parent)))
        for each in symbols.values()
    ]
    weighed.sort(key=lambda pair: -pair[0])
    return [(sqrt(weight / weighed[0][0]), landmark) for weight, landmark in weighed]


def _weight(index: Index, path: str, symbol: Symbol) -> float:
    users = index.views.use_count(Target(path, symbol.name))
    length = symbol.end_line - symbol.line + 1
    weight = _WEIGHTS.get(symbol.kind, _OTHER_WEIGHT) * sqrt(1 + users) * sqrt(sqrt(length))
    if symbol.private or symbol.test_only:
        return weight * _PRIVATE
    return weight
