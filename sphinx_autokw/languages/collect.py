"""Small helpers for filling the model, shared by the scanners."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from ..model.facts import NO_OWNER, Keyword, Reference, Symbol, pack_spots
from ..model.kinds import KeywordKind, Role
from ..text.lines import Lines

#: An expression, its offset, its length, its role, and the name of the definition that it stands in.
Occurrence = tuple[str, int, int, Role, str]


def group_keywords(found: Iterable[tuple[str, KeywordKind, int]]) -> tuple[Keyword, ...]:
    """Keywords from each term, kind and line."""
    lines = defaultdict(set)
    for term, kind, line in found:
        lines[term, kind].add(line)
    return tuple(Keyword(term, kind, tuple(sorted(at))) for (term, kind), at in lines.items())


def group_references(
    found: Iterable[Occurrence], lines: Lines, symbols: Sequence[Symbol]
) -> tuple[Reference, ...]:
    """References from occurrences in text order. `symbols` are the file's, in their final order."""
    positions = {symbol.name: position for position, symbol in reversed(list(enumerate(symbols)))}
    places = defaultdict(list)
    for expression, offset, length, role, owner in found:
        places[expression, length, role].append((offset, lines.at(offset), positions.get(owner, NO_OWNER)))
    return tuple(
        Reference(expression, length, role, pack_spots(at))
        for (expression, length, role), at in places.items()
    )
