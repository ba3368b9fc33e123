"""Small helpers for filling the model, shared by the scanners."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from ..model.facts import NO_OWNER, Facts, Keyword, Reference, Symbol, pack_spots
from ..model.kinds import KeywordKind, Role
from ..model.wiring import Wiring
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


def with_wiring(facts: Facts, wiring: Wiring, lines: Lines, unknown: str) -> Facts:
    """Add a file's wiring to its facts. `unknown` is an expression that its linker finds nothing for.

    Each request gets two references at the end, which the index resolves: one to the handler or its class,
    and one without a length to the method of that class that runs.
    """
    positions = {symbol.name: position for position, symbol in reversed(list(enumerate(facts.symbols)))}
    references = list(facts.references)
    for request in wiring.requests:
        spot = pack_spots(
            [(request.offset, lines.at(request.offset), positions.get(request.owner, NO_OWNER))]
        )
        role = Role.MENTION if request.is_mention else Role.CALL
        references += [Reference(unknown, length, role, spot) for length in (request.length, 0)]
    return replace(facts, wiring=wiring, references=tuple(references))
