"""The graph seen file by file, through its imports: rank, reach and cycles."""

from collections import deque
from collections.abc import Iterable, Mapping
from math import log

from ..digraphs import closures, components, page_rank
from ..languages.table import language_by_id
from ..model.facts import Facts
from ..model.kinds import FileKind, ImportMark
from ..model.links import Location
from ..model.record import Record
from .graph import Graph
from .views import Views

NEIGHBOURS = 6
_NOT_AT_START = {ImportMark.LAZY, ImportMark.TYPING_ONLY, ImportMark.CONDITIONAL}


class Standing(Record):
    """A file's place in the graph of imports."""

    fan_in: int = 0
    fan_out: int = 0
    #: Its PageRank position among library files, or 0.
    rank: int = 0
    #: How many files import it, directly or through others.
    reach: int = 0
    #: The imports of the shortest cycle through it, its own first.
    cycle: tuple[Location, ...] = ()
    #: The strongest of its importers and imports.
    users: tuple[str, ...] = ()
    used: tuple[str, ...] = ()


class ImportGraph:
    """Links from documents are not imports, and are no part of it."""

    def __init__(
        self, facts: Mapping[str, Facts], kinds: Mapping[str, FileKind], graph: Graph, views: Views
    ) -> None:
        self._kinds, self._strengths = kinds, graph.strengths
        #: By file: the files that it imports, each with the line.
        self.imports: dict[str, dict[str, int]] = {path: {} for path in facts}
        self.importers: dict[str, list[str]] = {path: [] for path in facts}
        #: By file: those that it imports as it is loaded.
        self.loads: dict[str, list[str]] = {path: [] for path in facts}
        at_start: dict[str, dict[str, int]] = {path: {} for path in facts}
        for path in facts:
            language = language_by_id(facts[path].language)
            for importer in views.importers(path):
                if importer.document or ImportMark.DECLARATION in importer.marks:
                    continue
                self.imports[importer.path][path] = importer.line
                self.importers[path].append(importer.path)
                if not _NOT_AT_START.isdisjoint(importer.marks) or language.is_stub(importer.path):
                    continue
                self.loads[importer.path].append(path)
                if language.minds_cycles:
                    at_start[importer.path][path] = importer.line
        self._positions = {path: position for position, path in enumerate(facts)}
        self._reached = closures(self.importers)
        self.scores = self._page_rank()
        imported = [path for path in self.scores if self.importers[path]]
        imported.sort(key=lambda path: -self.scores[path])
        self._ranks = {path: position for position, path in enumerate(imported, 1)}
        #: The sets of files that import each other in a circle when they are loaded.
        self.tangles = sorted(sorted(group) for group in components(at_start) if len(group) > 1)
        self.cycles: dict[str, tuple[Location, ...]] = {}
        for tangle in self.tangles:
            members = set(tangle)
            inside = {
                path: {to: line for to, line in at_start[path].items() if to in members} for path in tangle
            }
            self.cycles.update((path, _shortest_cycle(path, inside)) for path in tangle)

    def _page_rank(self) -> dict[str, float]:
        """Over uses as well as imports, so that rank passes through a hub to what it re-exports."""
        weights: dict[str, dict[str, int]] = {
            path: {} for path, kind in self._kinds.items() if kind is FileKind.LIBRARY
        }
        for path, edges in weights.items():
            strengths = self._strengths(path)
            for other in (*self.imports[path], *strengths):
                if other in weights:
                    # Whole steps, so that one more call seldom moves any rank.
                    edges[other] = 1 + int(log(1 + strengths[other], 4))
        return {path: round(score, 6) for path, score in page_rank(weights).items()}

    def reach(self, paths: Iterable[str]) -> int:
        """How many other files import any of these, directly or not."""
        reached = own = 0
        for path in paths:
            reached |= self._reached[path]
            own |= 1 << self._positions[path]
        return (reached & ~own).bit_count()

    def standing(self, path: str) -> Standing:
        kinds, strengths = self._kinds, self._strengths
        users = sorted(
            self.importers[path],
            key=lambda user: (kinds[user] is not FileKind.LIBRARY, -strengths(user)[path]),
        )
        used = sorted(self.imports[path], key=lambda other: -strengths(path)[other])
        return Standing(
            fan_in=len(users),
            fan_out=len(used),
            rank=self._ranks.get(path, 0),
            reach=self.reach([path]),
            cycle=self.cycles.get(path, ()),
            users=_foremost(users),
            used=_foremost(used),
        )


def _foremost(paths: list[str]) -> tuple[str, ...]:
    """One more than the limit is kept too, as leaving it out would save nothing."""
    if len(paths) > NEIGHBOURS + 1:
        paths = paths[:NEIGHBOURS]
    return tuple(sorted(paths))


def _shortest_cycle(start: str, edges: dict[str, dict[str, int]]) -> tuple[Location, ...]:
    routes: dict[str, tuple[Location, ...]] = {start: ()}
    waiting = deque([start])
    path = waiting.popleft()
    while start not in edges[path]:
        for other, line in edges[path].items():
            if other not in routes:
                routes[other] = (*routes[path], Location(path, line))
                waiting.append(other)
        path = waiting.popleft()
    return (*routes[path], Location(path, edges[path][start]))
