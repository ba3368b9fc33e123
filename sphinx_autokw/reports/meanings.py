"""What a name that someone types may mean."""

import re
from collections.abc import Iterator

from ..index.index import Index
from ..model.facts import Symbol
from ..model.kinds import GROUPING_KINDS, FileKind, SymbolKind
from ..model.links import Target
from ..paths import name_of

_SEPARATOR = re.compile(r"::|\.")
#: Of a name's meanings, those with the least of these are taken.
_Remoteness = tuple[bool, bool, bool, bool]


def meanings(index: Index) -> dict[str, list[Target]]:
    """By name, with dots between its parts: its likeliest meanings. Several make it ambiguous."""
    least: dict[str, _Remoteness] = {}
    found: dict[str, dict[Target, None]] = {}
    for name, target, remoteness in _claims(index):
        dotted = name.replace("::", ".")
        if dotted not in least or remoteness < least[dotted]:
            least[dotted], found[dotted] = remoteness, {target: None}
        elif remoteness == least[dotted]:
            found[dotted][target] = None
    return {name: list(targets) for name, targets in found.items()}


def _claims(index: Index) -> Iterator[tuple[str, Target, _Remoteness]]:
    for path, facts in index.facts.items():
        module = index.links[path].module
        for name in filter(None, (name_of(path), module)):
            yield name, Target(path), _remoteness(index, path, None)
        for symbol in facts.symbols:
            target, remoteness = Target(path, symbol.name), _remoteness(index, path, symbol)
            for name in _spellings(symbol, module):
                yield name, target, remoteness
        for name, target in index.links[path].names:
            yield name, target, _remoteness(index, target.path, index.calls.symbol(target))


def _spellings(symbol: Symbol, module: str | None) -> list[str]:
    """Its full name, and what is left of that as each qualifier is dropped."""
    if symbol.kind in (SymbolKind.HEADING, SymbolKind.KEY):
        return [symbol.name]
    parts = _SEPARATOR.split(symbol.name)
    if module:
        parts = _SEPARATOR.split(module) + parts
    return [".".join(parts[start:]) for start in range(len(parts))]


def _remoteness(index: Index, path: str, symbol: Symbol | None) -> _Remoteness:
    """Code goes before headings and locals, the library before tests, and a body before its stub."""
    is_elsewhere = index.kinds[path] is not FileKind.LIBRARY
    if not symbol:
        return False, is_elsewhere, True, index.is_stub(path)
    return (
        symbol.kind in GROUPING_KINDS or symbol.local,
        is_elsewhere or symbol.test_only,
        False,
        symbol.declaration or index.is_stub(path),
    )
