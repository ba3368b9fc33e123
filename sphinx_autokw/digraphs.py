"""Algorithms on a directed graph, given as each node's successors. Ties go by the order given."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from operator import mul, sub
from typing import TypeVar

_DAMPING = 0.85
_TOLERANCE = 1e-10
_MAX_ROUNDS = 1000

Vertex = TypeVar("Vertex", bound=Hashable)


def components(successors: Mapping[Vertex, Iterable[Vertex]]) -> list[list[Vertex]]:
    """The strongly connected components, each after all that it leads to. This is Tarjan's algorithm."""
    found: list[list[Vertex]] = []
    finished = len(successors)
    #: The earliest position on the stack that a node is known to reach, or `finished`.
    lowest: dict[Vertex, int] = {}
    stack: list[Vertex] = []
    trail: list[tuple[Vertex, int, Iterator[Vertex]]] = []

    def enter(node: Vertex) -> None:
        lowest[node] = len(stack)
        trail.append((node, len(stack), iter(successors[node])))
        stack.append(node)

    for start in successors:
        if start not in lowest:
            enter(start)
        while trail:
            node, position, unvisited = trail[-1]
            for other in unvisited:
                if other not in lowest:
                    enter(other)
                    break
                lowest[node] = min(lowest[node], lowest[other])
            else:
                trail.pop()
                if lowest[node] < position:
                    above = trail[-1][0]
                    lowest[above] = min(lowest[above], lowest[node])
                    continue
                found.append(stack[position:])
                lowest.update(dict.fromkeys(found[-1], finished))
                del stack[position:]
    return found


def closures(successors: Mapping[Vertex, Iterable[Vertex]]) -> dict[Vertex, int]:
    """For each node, a bit for itself and for all that it leads to. The first node has the lowest bit."""
    positions = {node: position for position, node in enumerate(successors)}
    reached: dict[Vertex, int] = {}
    for component in components(successors):
        bits = 0
        for node in component:
            bits |= 1 << positions[node]
            for other in successors[node]:
                bits |= reached.get(other, 0)
        reached.update(dict.fromkeys(component, bits))
    return reached


def page_rank(weights: Mapping[Vertex, Mapping[Vertex, int]]) -> dict[Vertex, float]:
    """The PageRank of each node, scaled so that the mean is 1."""
    positions = {node: position for position, node in enumerate(weights)}
    arrivals: list[tuple[list[int], list[float]]] = [([], []) for _ in weights]
    for node, edges in weights.items():
        total = sum(edges.values())
        for other, weight in edges.items():
            sources, shares = arrivals[positions[other]]
            sources.append(positions[node])
            shares.append(_DAMPING * weight / total)
    dead_ends = [positions[node] for node, edges in weights.items() if not edges]
    ranks = [1.0] * len(weights)
    for _ in range(_MAX_ROUNDS):
        before, rank_at = ranks, ranks.__getitem__
        floor = 1 - _DAMPING + _DAMPING * sum(map(rank_at, dead_ends)) / max(len(ranks), 1)
        ranks = [floor + sum(map(mul, map(rank_at, sources), shares)) for sources, shares in arrivals]
        if sum(map(abs, map(sub, ranks, before))) <= _TOLERANCE * len(ranks) ** 2:
            break
    return dict(zip(weights, ranks, strict=True))
