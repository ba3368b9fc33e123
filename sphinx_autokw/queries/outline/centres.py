"""The definitions that lie nearest to some files or to a question."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from math import sqrt

from ...index.graph import Relation
from ...index.index import Index
from ...model.kinds import VALUE_KINDS, Role
from ...model.links import Target
from ...settings import Settings
from .weights import ranked, weighed

_HITS = 40
#: The neighbours of so many definitions of the centre are looked at.
_SEEDS = 60
#: The places that a neighbour gets for each one of the centre.
_USED_SHARE, _USER_SHARE = 0.6, 0.3
_MINOR = 0.1


def around_files(index: Index, paths: Sequence[str]) -> list[Target]:
    """Their own definitions, and between those what they use most and what uses them most."""
    return _with_neighbours(index, dict.fromkeys(ranked(index, paths), 1.0))


def about_question(index: Index, settings: Settings, question: str, paths: Sequence[str]) -> list[Target]:
    """What the search finds, with its neighbours. The definitions of `paths` belong to the centre too."""
    from ..find import find

    hits = find(index, question, limit=_HITS, sections=settings.sections).hits
    found = [
        Target(hit.path, hit.name if hit.start_line else next(iter(weighed(index, hit.path)), ""))
        for hit in hits
        if hit.path in index.facts
    ]
    centre = _interleaved((filter(lambda each: each.symbol, found), 1), (ranked(index, paths), 1))
    return _with_neighbours(index, {target: 1 / rank for rank, target in enumerate(centre, 1)})


def _with_neighbours(index: Index, centre: dict[Target, float]) -> list[Target]:
    seeds = dict(list(centre.items())[:_SEEDS])
    used: dict[Target, float] = defaultdict(float)
    users: dict[Target, float] = defaultdict(float)
    for path in dict.fromkeys(seed.path for seed in seeds):
        for edge in index.graph.edges_from(path):
            if edge.relation is Relation.USES and edge.role is not Role.ANNOTATE:
                used[edge.target] += centre.get(edge.source, 0)
    for seed, weight in seeds.items():
        lines = Counter(
            Target(use.path, site.owner)
            for use in index.views.uses_of(seed)
            if not use.test
            for site in use.sites
        )
        for user, count in lines.items():
            # One of a thousand users says nothing of the centre.
            users[user] += weight * sqrt(count / len(lines))
    neighbours = [
        sorted(
            (each for each, weight in weights.items() if weight and each not in centre),
            key=lambda each: -weights[each] * _worth(index, each),
        )
        for weights in (used, users)
    ]
    return _interleaved((centre, 1), (neighbours[0], _USED_SHARE), (neighbours[1], _USER_SHARE))


def _worth(index: Index, target: Target) -> float:
    symbol = index.calls.definition(target)
    return _MINOR if not symbol or symbol.kind in VALUE_KINDS else 1


def _interleaved(*lists: tuple[Iterable[Target], float]) -> list[Target]:
    """One list of several, each of which gets its share of the places."""
    places = [(rank / share, each) for targets, share in lists for rank, each in enumerate(targets, 1)]
    return list(dict.fromkeys(each for _, each in sorted(places, key=lambda place: place[0])))
