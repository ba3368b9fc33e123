"""A hash of all that the call graph and the ranking of tests read of a file. It holds no line number."""

from operator import attrgetter

from ..model.facts import Facts
from ..model.record import digest

_OF_SYMBOL = attrgetter("name", "kind", "parent", "short_name", "label", "declaration", "local", "test_only")


def shape_of(facts: Facts) -> str:
    """Of an offset, only its place among the others counts."""
    starts = [symbol.offset for symbol in facts.symbols]
    spots = [spot for reference in facts.references for spot in reference.spots]
    offsets = starts + [offset for offset, _, _ in spots]
    order = {offset: place for place, offset in enumerate(sorted(offsets))}
    return digest(
        facts.language,
        facts.machine_made,
        facts.reach_words,
        list(map(_OF_SYMBOL, facts.symbols)),
        [(each.role, bool(each.length), each.count) for each in facts.references],
        [owner for _, _, owner in spots],
        list(map(order.__getitem__, offsets)),
    )
