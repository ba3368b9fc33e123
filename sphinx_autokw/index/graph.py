"""The graph of imports between files: rank, reach and cycles."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable
from math import log

import rustworkx

from .reports import Role, Site
from .web import Web

NEIGHBOURS = 6
#: Files of other languages depend on each other in circles as a matter of course.
_MIND_CYCLES = {"python", "c", "cpp", "cuda", "javascript", "typescript", "jsx", "tsx"}


class Graph:
    """Links from documents are not imports, and are no part of it."""

    def __init__(self, web: Web) -> None:
        self._web = web
        #: By file: the files that it imports, each with the line.
        self.imports: dict[str, dict[str, int]] = {path: {} for path in web.files}
        self.importers: dict[str, list[str]] = {path: [] for path in web.files}
        at_start: dict[str, dict[str, int]] = {path: {} for path in web.files}
        for path in web.files:
            for importer in web.importers.get(path, ()):
                if not importer.document:
                    self.imports[importer.path][path] = importer.line
                    self.importers[path].append(importer.path)
                    runs = "lazy" not in importer.marks and "typing only" not in importer.marks
                    if (
                        runs
                        and web.files[path].language in _MIND_CYCLES
                        and not importer.path.endswith(".pyi")
                    ):
                        at_start[importer.path][path] = importer.line
        self._bits = {path: 1 << position for position, path in enumerate(web.files)}
        self._reached = self._reach()
        self.scores = self._page_rank()
        ranked = sorted(
            (path for path in self.scores if self.importers[path]), key=lambda path: -self.scores[path]
        )
        self._ranks = {path: position for position, path in enumerate(ranked, 1)}
        #: The sets of files that import each other in a circle when they are loaded.
        self.tangles = sorted(sorted(group) for group in _components(at_start) if len(group) > 1)
        self.cycles: dict[str, tuple[Site, ...]] = {}
        for tangle in self.tangles:
            members = set(tangle)
            inside = {
                path: {to: line for to, line in at_start[path].items() if to in members} for path in tangle
            }
            self.cycles.update((path, _shortest_cycle(path, inside)) for path in tangle)

    def _reach(self) -> dict[str, int]:
        """By file: a bit for itself, and for each file that imports it directly or not."""
        reached: dict[str, int] = {}
        for group in _components(self.importers):
            bits = 0
            for path in group:
                bits |= self._bits[path]
                for importer in self.importers[path]:
                    bits |= reached.get(importer, 0)
            reached.update(dict.fromkeys(group, bits))
        return reached

    def _page_rank(self) -> dict[str, float]:
        """Over uses as well as imports, so that rank passes through a hub to what it re-exports."""
        library = [path for path, kind in self._web.kinds.items() if kind == "library"]
        graph = rustworkx.PyDiGraph[str, float]()
        number = dict(zip(library, graph.add_nodes_from(library), strict=True))
        for path in library:
            strengths = self._web.strengths[path]
            for other in dict.fromkeys([*self.imports[path], *strengths]):
                if other in number:
                    # Whole steps, so that one more call seldom moves any rank.
                    graph.add_edge(number[path], number[other], 1 + int(log(1 + strengths[other], 4)))
        scores = rustworkx.pagerank(graph, weight_fn=float, max_iter=1000, tol=1e-10) if library else {}
        return {path: round(scores[number[path]] * len(library), 6) for path in library}

    def reach(self, paths: Iterable[str]) -> int:
        """How many other files import any of these, directly or not."""
        reached = own = 0
        for path in paths:
            reached |= self._reached[path]
            own |= self._bits[path]
        return (reached & ~own).bit_count()

    def role(self, path: str) -> Role:
        kinds, strengths = self._web.kinds, self._web.strengths
        users = sorted(
            self.importers[path], key=lambda user: (kinds[user] != "library", -strengths[user][path])
        )
        used = sorted(self.imports[path], key=lambda other: -strengths[path][other])
        return Role(
            fan_in=len(users),
            fan_out=len(used),
            rank=self._ranks.get(path, 0),
            reach=self.reach([path]),
            cycle=self.cycles.get(path, ()),
            users=tuple(sorted(users[:NEIGHBOURS])),
            used=tuple(sorted(used[:NEIGHBOURS])),
        )


def _components(edges: dict[str, list[str]] | dict[str, dict[str, int]]) -> list[list[str]]:
    """The strongly connected components, each after all that it leads to."""
    paths = list(edges)
    graph = rustworkx.PyDiGraph[str, None]()
    number = dict(zip(paths, graph.add_nodes_from(paths), strict=True))
    graph.add_edges_from_no_data([(number[path], number[other]) for path in paths for other in edges[path]])
    return [[paths[node] for node in group] for group in rustworkx.strongly_connected_components(graph)]


def _shortest_cycle(start: str, edges: dict[str, dict[str, int]]) -> tuple[Site, ...]:
    # rustworkx breaks ties between paths at random, and pages must not change from build to build.
    routes: dict[str, tuple[Site, ...]] = {start: ()}
    waiting = deque([start])
    while start not in edges[path := waiting.popleft()]:
        for other, line in edges[path].items():
            if other not in routes:
                routes[other] = (*routes[path], Site(path, line))
                waiting.append(other)
    return (*routes[path], Site(path, edges[path][start]))
