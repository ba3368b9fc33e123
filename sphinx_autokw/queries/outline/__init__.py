"""`autokw outline`: the definitions of a part of the tree, those that matter most first."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from ...index.index import Index
from ...model.facts import Symbol
from ...model.kinds import SymbolKind
from ...model.links import Target
from ...model.markup import plain
from ...model.record import Record
from ...paths import ancestors, is_under
from ...reports.purposes import described
from ...reports.wording import as_sentence
from ...settings import Settings, UserError, nearest
from ...store.results import stored
from ..places import spellings_in_tree
from .centres import about_question, around_files
from .weights import by_importance, ranked, weighed

#: A class is shown with so many of its weightiest public methods, unless the outline has a centre.
_LEADING_METHODS = 1


class Landmark(Record):
    """A definition, with the class that is shown above it. Only one without that has a summary."""

    path: str
    symbol: Symbol
    enclosing: Symbol | None
    summary: str


class Outline(Record):
    """Each landmark comes after its class."""

    landmarks: list[Landmark]
    #: How many definitions were ranked, and how many lesser files were not looked at.
    definitions: int
    other_files: int


def outline(
    index: Index,
    settings: Settings,
    path: str,
    folder: Path,
    around: Sequence[str],
    question: str,
    limit: int,
) -> Outline:
    """At most `limit` landmarks under `path`, centred on the files `around` and on a `question` if given.

    Paths may start at the root or at `folder`.
    """
    paths, other_files = _files_under(index, settings.root, path, folder), 0
    if around or question:
        centre = [each for given in around for each in _files_under(index, settings.root, given, folder)]
        centre = by_importance(index, dict.fromkeys(centre))[:limit]
        near = about_question(index, settings, question, centre) if question else around_files(index, centre)
        inside = set(paths)
        targets = [each for each in near if each.path in inside and each.symbol in weighed(index, each.path)]
        order: Iterable[Target] = targets
    else:
        targets, other_files = ranked(index, by_importance(index, paths)[:limit]), max(0, len(paths) - limit)
        order = (each for target in targets for each in (target, *_leading_methods(index, target)))
    chosen = list(islice(_with_classes(index, order), limit))
    return Outline([_landmark(index, each) for each in chosen], len({*targets, *chosen}), other_files)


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


def _leading_methods(index: Index, cls: Target) -> list[Target]:
    symbols, is_constructor = index.calls.symbols(cls.path), index.language(cls.path).is_constructor
    members = (symbols[name] for name in weighed(index, cls.path) if symbols[name].parent == cls.symbol)
    methods = (
        each
        for each in members
        if each.kind is SymbolKind.METHOD and not (each.private or is_constructor(each))
    )
    return [Target(cls.path, each.name) for each in islice(methods, _LEADING_METHODS)]


def _with_classes(index: Index, targets: Iterable[Target]) -> Iterator[Target]:
    """Each once, and after what encloses it."""
    given: set[Target] = set()
    for target in targets:
        nest = []
        while target not in given and target.symbol in weighed(index, target.path):
            given.add(target)
            nest.append(target)
            target = Target(target.path, index.calls.symbols(target.path)[target.symbol].parent)
        yield from reversed(nest)


def _landmark(index: Index, target: Target) -> Landmark:
    symbols = index.calls.symbols(target.path)
    symbol = symbols[target.symbol]
    if symbol.parent != symbol.name and symbol.parent in weighed(index, target.path):
        return Landmark(target.path, symbol, symbols[symbol.parent], "")
    return Landmark(target.path, symbol, None, _summary(index, target.path, target.symbol))


@stored
def _summary(index: Index, path: str, name: str) -> str:
    symbol = index.calls.symbols(path)[name]
    return plain(as_sentence(symbol.doc.summary) if symbol.doc else tuple(described(index, path, symbol)))
