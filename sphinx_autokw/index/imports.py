"""The graph seen file by file, through its imports: rank, reach and cycles."""

from collections import defaultdict, deque
from collections.abc import Iterable, Mapping
from itertools import pairwise
from math import log

from ..digraphs import closures, components, page_rank
from ..model.facts import Import
from ..model.kinds import FileKind, ImportMark
from ..model.links import Location
from ..model.record import Record
from ..paths import ancestors
from ..store.results import Lazy, for_each, stored, stored_by_key
from ..store.snapshot import Snapshot
from .files import LINKS_PASS, LinkedFiles
from .graph import Graph
from .views import import_weight

NEIGHBOURS, _MANY_FILES = 6, 10
_NOT_AT_START = {ImportMark.LAZY, ImportMark.TYPING_ONLY, ImportMark.CONDITIONAL}


class Coupling(Record):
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
    #: The very strongest of each.
    first_user: str = ""
    first_used: str = ""
    #: The library has so many files that a rank says something.
    is_among_many: bool = False


class _FileImports(Record):
    """The files that one imports, in path order. It holds no line."""

    files: list[str]
    #: Those that it imports as it is loaded, and those of them in a language that minds cycles.
    loads: list[str]
    minded: list[str]


_NONE = _FileImports([], [], [])


class ImportGraph:
    """Links from documents are not imports, and are no part of it."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot, self._files = snapshot, snapshot.part(LinkedFiles)
        self._strengths = snapshot.part(Graph).strengths
        #: By file: what it imports, what it imports as it is loaded, and what imports it.
        self.imports = Lazy(self._files.facts, lambda path: self._by_file().get(path, _NONE).files)
        self.loads = Lazy(self._files.facts, lambda path: self._by_file().get(path, _NONE).loads)
        self.importers = Lazy(self._files.facts, lambda path: self._importers()[path])

    def _weightiest(self, path: str) -> dict[str, Import]:
        """By imported file, in path order: the import of it that says most."""
        chosen: dict[str, Import] = {}
        for found in self._files.links[path].dependencies:
            other, marks = found.path, found.written.marks
            if not other or other == path or ImportMark.DECLARATION in marks or ImportMark.LINK in marks:
                continue
            if other not in chosen or import_weight(marks) > import_weight(chosen[other].marks):
                chosen[other] = found.written
        return dict(sorted(chosen.items()))

    @LINKS_PASS.includes
    @stored
    def _of_file(self, path: str) -> _FileImports:
        imports, language = self._weightiest(path), self._files.language
        loads = [
            other
            for other, written in imports.items()
            if _NOT_AT_START.isdisjoint(written.marks) and not language(other).is_stub(path)
        ]
        return _FileImports(list(imports), loads, [other for other in loads if language(other).minds_cycles])

    @stored_by_key
    def _by_file(self) -> dict[str, _FileImports]:
        return for_each(ImportGraph._of_file, self, self._files.code())

    @stored_by_key
    def _importers(self) -> dict[str, list[str]]:
        importers: dict[str, list[str]] = {path: [] for path in self._files.facts}
        for path, imports in self._by_file().items():
            for other in imports.files:
                importers[other].append(path)
        return importers

    @property
    def scores(self) -> Mapping[str, float]:
        """By library file: its PageRank."""
        return self._scores()

    @stored
    def _weights(self) -> dict[str, dict[str, int]]:
        """Over uses as well as imports, so that rank passes through a hub to what it re-exports."""
        weights: dict[str, dict[str, int]] = {
            path: {} for path, kind in self._files.kinds.items() if kind is FileKind.LIBRARY
        }
        for path, edges in weights.items():
            strengths = self._strengths(path)
            for other in (*self.imports[path], *strengths):
                if other in weights:
                    # Whole steps, so that one more call seldom moves any rank.
                    edges[other] = 1 + int(log(1 + strengths[other], 4))
        return weights

    @stored_by_key
    def _scores(self) -> dict[str, float]:
        return {path: round(score, 6) for path, score in page_rank(self._weights()).items()}

    @stored_by_key
    def _ranks(self) -> dict[str, int]:
        scores, importers = self._scores().whole(), self._importers().whole()
        imported = sorted((path for path in scores if importers[path]), key=lambda path: -scores[path])
        return {path: position for position, path in enumerate(imported, 1)}

    @property
    def tangles(self) -> list[list[str]]:
        """The sets of files that import each other in a circle when they are loaded."""
        return self._tangles()

    @stored
    def _tangles(self) -> list[list[str]]:
        by_file = self._by_file().whole()
        minded = {path: by_file.get(path, _NONE).minded for path in self._files.facts}
        return sorted(sorted(group) for group in components(minded) if len(group) > 1)

    @property
    def cycles(self) -> Mapping[str, tuple[Location, ...]]:
        """By file of a tangle: the imports of the shortest cycle through it, its own first."""
        return Lazy(self._cycles(), self._with_lines)

    @stored_by_key
    def _cycles(self) -> dict[str, list[str]]:
        cycles = {}
        for tangle in self.tangles:
            members = set(tangle)
            inside = {path: [to for to in self._by_file()[path].minded if to in members] for path in tangle}
            cycles.update({path: _shortest_cycle(path, inside) for path in tangle})
        return cycles

    def shortest_cycle(self, paths: Iterable[str]) -> tuple[Location, ...]:
        """The shortest of the cycles through some files."""
        return self._with_lines(min(paths, key=lambda path: len(self._cycles()[path])))

    def _with_lines(self, start: str) -> tuple[Location, ...]:
        cycle = self._cycles()[start]
        return tuple(Location(path, self._lines(path)[to]) for path, to in pairwise([*cycle, start]))

    @stored_by_key
    def _lines(self, path: str) -> dict[str, int]:
        return {other: written.line for other, written in self._weightiest(path).items()}

    def reach(self, path: str) -> int:
        """How many other files import a file, or any file under a folder, directly or not."""
        count: int = self._reach().get(path, 0)
        return count

    @stored_by_key
    def _reach(self) -> dict[str, int]:
        reached: dict[str, int] = defaultdict(int)
        own: dict[str, int] = defaultdict(int)
        importers = self._importers().whole()
        closed = closures(importers)
        for position, path in enumerate(importers):
            for place in (path, *ancestors(path)):
                reached[place] |= closed[path]
                own[place] |= 1 << position
        return {place: (bits & ~own[place]).bit_count() for place, bits in reached.items()}

    @stored
    def _has_many_files(self) -> bool:
        return len(self._scores().whole()) >= _MANY_FILES

    def coupling(self, path: str) -> Coupling:
        kinds, strengths = self._files.kinds, self._strengths
        users = sorted(
            self.importers[path],
            key=lambda user: (kinds[user] is not FileKind.LIBRARY, -strengths(user)[path]),
        )
        loads = set(self.loads[path])
        used = sorted(self.imports[path], key=lambda other: (other not in loads, -strengths(path)[other]))
        return Coupling(
            fan_in=len(users),
            fan_out=len(used),
            rank=self._ranks().get(path, 0),
            reach=self.reach(path),
            cycle=self.cycles.get(path, ()),
            users=_foremost(users),
            used=_foremost(used),
            first_user=next(iter(users), ""),
            first_used=next(iter(used), ""),
            is_among_many=self._has_many_files(),
        )


def _foremost(paths: list[str]) -> tuple[str, ...]:
    """One more than the limit is kept too, as leaving it out would save nothing."""
    if len(paths) > NEIGHBOURS + 1:
        paths = paths[:NEIGHBOURS]
    return tuple(sorted(paths))


def _shortest_cycle(start: str, edges: dict[str, list[str]]) -> list[str]:
    routes = {start: [start]}
    waiting = deque([start])
    path = waiting.popleft()
    while start not in edges[path]:
        for other in edges[path]:
            if other not in routes:
                routes[other] = [*routes[path], other]
                waiting.append(other)
        path = waiting.popleft()
    return routes[path]
