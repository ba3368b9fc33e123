"""The one graph of a tree. Users, importers, subclasses and overrides are views of its edges."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from enum import Enum, auto
from itertools import chain

from ..model.facts import Facts
from ..model.kinds import ImportMark, Role, SymbolKind
from ..model.links import Links, Target
from ..model.record import Record

#: An edge may mean any of the definitions that share its target's name.
ANY_OVERLOAD = -1


class Relation(Enum):
    """What the source of an edge is to its target."""

    USES = auto()
    #: A file imports, includes or links to another.
    IMPORTS = auto()
    INHERITS = auto()
    OVERRIDES = auto()
    #: It declares what the target defines in another language.
    DECLARES = auto()


class Edge(Record):
    """From a definition, or from the top level of a file, to a definition or a file."""

    relation: Relation
    source: Target
    target: Target
    #: The file that shows it, and for a use or an import the line.
    path: str
    line: int = 0
    role: Role | None = None
    overload: int = ANY_OVERLOAD
    marks: tuple[ImportMark, ...] = ()


class UseSite(Record):
    """An edge of use, as its target sees it."""

    line: int
    #: The innermost definition that it stands in. Empty at the top level.
    owner: str
    role: Role
    overload: int


class Graph:
    """Edges are made when they are asked for, so one question costs only the files that it touches."""

    def __init__(self, facts: Mapping[str, Facts], links: Mapping[str, Links]) -> None:
        self._facts = facts
        self._links = links
        self._edges: dict[str, dict[str, list[Edge]]] = {}
        self._strengths: dict[str, Counter[str]] = {}
        self._positions: dict[str, dict[str, list[int]]] = {}
        self._owners: dict[str, list[str]] = {}
        self._classes: dict[str, set[str]] = {}
        #: By file: the files that have an edge into it, in path order.
        self._dependents: dict[str, list[str]] = defaultdict(list)
        for path in facts:
            for other in files_named(links[path]):
                self._dependents[other].append(path)

    def edges_from(self, path: str) -> Iterator[Edge]:
        """All that a file shows."""
        for target, sites in self._sites_from(path, range(len(self._links[path].references))):
            for site in sites:
                source = Target(path, site.owner)
                yield Edge(Relation.USES, source, target, path, site.line, site.role, site.overload)
        for edges in self._by_target_file(path).values():
            yield from edges

    def edges_to(self, path: str, relation: Relation) -> list[Edge]:
        """Those of one relation that lead to a file or into it, in path order. For uses, ask `uses_of`."""
        return [
            edge
            for other in self._dependents.get(path, ())
            for edge in self._by_target_file(other).get(path, ())
            if edge.relation is relation
        ]

    def uses_of(self, path: str) -> Iterator[tuple[str, str, list[UseSite]]]:
        """For each reference into a file, in path order: the file that has it, the definition and the sites.

        Uses are most of the edges, so none is kept.
        """
        for user in self._dependents.get(path, ()):
            for target, sites in self._sites_from(user, self._positions_by_target_file(user).get(path, ())):
                yield user, target.symbol, sites

    def strengths(self, path: str) -> Counter[str]:
        """By other file: on how many lines this one names each of its definitions, added up."""
        if path not in self._strengths:
            lines: dict[Target, set[int]] = defaultdict(set)
            references = self._facts[path].references
            for reference, target in zip(references, self._links[path].references, strict=False):
                if target and target.path != path and target.symbol:
                    lines[target].update([line for _, line, _ in reference.spots])
            counts = self._strengths[path] = Counter()
            for target, at in lines.items():
                counts[target.path] += len(at)
        return self._strengths[path]

    def forget(self) -> None:
        for remembered in (self._edges, self._strengths, self._positions, self._owners, self._classes):
            remembered.clear()

    def _by_target_file(self, path: str) -> dict[str, list[Edge]]:
        if path not in self._edges:
            edges = self._edges[path] = defaultdict(list)
            for edge in (*self._imports(path), *self._descent(path)):
                edges[edge.target.path].append(edge)
        return self._edges[path]

    def _positions_by_target_file(self, path: str) -> dict[str, list[int]]:
        if path not in self._positions:
            positions = self._positions[path] = defaultdict(list)
            for position, target in enumerate(self._links[path].references):
                if target:
                    positions[target.path].append(position)
        return self._positions[path]

    def _sites_from(self, path: str, positions: Iterable[int]) -> Iterator[tuple[Target, list[UseSite]]]:
        """Of the references at these positions of a file."""
        facts, links = self._facts[path], self._links[path]
        if path not in self._owners:
            # The top level comes last, where `NO_OWNER` finds it.
            self._owners[path] = [*(symbol.name for symbol in facts.symbols), ""]
        owners = self._owners[path]
        for position in positions:
            reference, target = facts.references[position], links.references[position]
            if not target or not target.symbol:
                continue
            role = reference.role
            # A scanner cannot tell a class from a function by the way that it is called.
            if role is Role.CALL and self._is_class(target):
                role = Role.CONSTRUCT
            overload = links.overloads.get(position, ANY_OVERLOAD)
            yield target, [UseSite(line, owners[owner], role, overload) for _, line, owner in reference.spots]

    def _is_class(self, target: Target) -> bool:
        if target.path not in self._classes:
            symbols = self._facts[target.path].symbols
            self._classes[target.path] = {each.name for each in symbols if each.kind == SymbolKind.CLASS}
        return target.symbol in self._classes[target.path]

    def _imports(self, path: str) -> Iterator[Edge]:
        source = Target(path)
        for found in self._links[path].dependencies:
            if found.path and found.path != path:
                line, marks = found.written.line, found.written.marks
                yield Edge(Relation.IMPORTS, source, Target(found.path), path, line, Role.IMPORT, marks=marks)

    def _descent(self, path: str) -> Iterator[Edge]:
        links = self._links[path]
        for name, bases in links.bases.items():
            for base in filter(None, bases):
                yield Edge(Relation.INHERITS, Target(path, name), base, path)
        for heir, base in links.implementations:
            yield Edge(Relation.INHERITS, heir, base, path)
        for name, methods in links.overrides.items():
            for method in methods:
                yield Edge(Relation.OVERRIDES, Target(path, name), method, path)
        for name, definition in links.counterparts.items():
            yield Edge(Relation.DECLARES, Target(path, name), definition, path)


def files_named(links: Links) -> set[str]:
    """Those that a file has an edge into."""
    targets = chain(
        links.references,
        *links.bases.values(),
        *links.overrides.values(),
        (base for _, base in links.implementations),
        links.counterparts.values(),
    )
    return {target.path for target in targets if target} | {
        each.path for each in links.dependencies if each.path
    }
