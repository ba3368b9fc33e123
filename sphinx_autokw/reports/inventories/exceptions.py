"""The exceptions that a tree defines and raises."""

import re
from collections import defaultdict
from collections.abc import Container, Iterator, Mapping
from functools import cache, partial
from itertools import zip_longest

from ...index.index import Index
from ...languages.protocol import Feature
from ...model.kinds import KeywordKind, SymbolKind
from ...model.links import Location, Target
from ..keywords import sort_key
from .rows import InventoryRows, Row, grouped, keyword_sites, languages_without, written_files

_EXCEPTION_NAME = re.compile(
    r"(?:Error|Exception|Warning|Exit|Interrupt|Throwable|::exception|_error)$"
).search


def exceptions(index: Index) -> InventoryRows:
    written = keyword_sites(index, written_files(index), KeywordKind.EXCEPTION)
    aliases_in = cache(partial(_aliases, index))
    raises = grouped((aliases_in(site.path).get((name, site.line), name), site) for name, site in written)
    raised = {row.term: row.sites for row in raises}
    classes = _classes(index, raised)
    rows: list[Row] = []
    for name in sorted(classes.keys() | raised.keys(), key=sort_key):
        rows += _rows(index, name, classes.get(name, {}), raised.get(name, ()))
    return InventoryRows(tuple(rows), languages_without(index, Feature.RAISES))


def _aliases(index: Index, path: str) -> dict[tuple[str, int], str]:
    """By spelling and line: the own name of a class that goes by another, as after `import Error as Bad`."""
    facts = index.facts[path]
    aliases: dict[tuple[str, int], str] = {}
    for reference, target in zip(facts.references, index.links[path].references, strict=False):
        symbol = index.calls.symbol(target) if target else None
        if symbol and symbol.kind is SymbolKind.CLASS:
            offset, _, _ = next(reference.spots)
            written = facts.text[offset : offset + reference.length]
            if written != symbol.short_name:
                aliases |= {(written, line): symbol.short_name for line in reference.lines}
    return aliases


def _classes(index: Index, raised: Container[str]) -> dict[str, dict[Target, bool]]:
    """By short name: the classes that may be exceptions, each with whether its descent proves it."""
    classes: dict[str, dict[Target, bool]] = defaultdict(dict)
    for path in written_files(index):
        # A stub only repeats the classes of its module.
        if index.is_stub(path) and index.links[path].companions:
            continue
        for symbol in index.facts[path].symbols:
            if symbol.kind is not SymbolKind.CLASS or not symbol.bases:
                continue
            target = Target(path, symbol.name)
            by_descent = any(map(_EXCEPTION_NAME, _outside_bases(index, target, symbol.bases)))
            if by_descent or symbol.short_name in raised:
                classes[symbol.short_name][target] = by_descent
    return classes


def _rows(
    index: Index, name: str, classes: Mapping[Target, bool], sites: tuple[Location, ...]
) -> Iterator[Row]:
    """A name may stand for several classes, so a raise counts for the one that its file uses."""
    for target in sorted(classes, key=lambda target: not classes[target]):
        users = {target.path, *(use.path for use in index.views.uses(target.path).get(target.symbol, ()))}
        own = tuple(site for site in sites if site.path in users)
        if own or classes[target]:
            yield Row(name, own, target)
        sites = tuple(site for site in sites if site.path not in users)
    if sites:
        yield Row(name, sites)


def _outside_bases(index: Index, cls: Target, written: tuple[str, ...]) -> Iterator[str]:
    """Where its descent leaves the tree. The tree's own `Error` may be no exception."""
    ancestors = index.links[cls.path].ancestors.get(cls.symbol)
    if ancestors is None:
        yield from written
        return
    for ancestor in (cls, *ancestors):
        symbols = index.facts[ancestor.path].symbols
        names = next((each.bases for each in symbols if each.name == ancestor.symbol and each.bases), ())
        inside = index.links[ancestor.path].bases.get(ancestor.symbol, ())
        yield from (name for name, base in zip_longest(names, inside) if name and not base)
