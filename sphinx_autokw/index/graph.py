"""The one graph of a tree. Users, importers, subclasses and overrides are views of its edges."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from enum import Enum, auto
from itertools import chain

from ..model.kinds import ImportMark, Role, SymbolKind
from ..model.links import Links, Target
from ..model.record import Record
from ..store.memo import memoized
from ..store.results import for_each, stored, stored_by_key
from ..store.snapshot import Snapshot
from ..store.tables import table
from .files import LINKS_PASS, LinkedFiles, owner_names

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
    """Each file adds its edges to tables by their targets, so a question reads only those it needs."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot, self._files = snapshot, snapshot.part(LinkedFiles)
        self._facts, self._links = self._files.facts, self._files.links

    def edges_from(self, path: str) -> Iterator[Edge]:
        """All that a file shows."""
        for target, sites in self._sites_from(path):
            for site in self._with_roles(target, sites):
                source = Target(path, site.owner)
                yield Edge(Relation.USES, source, target, path, site.line, site.role, site.overload)
        yield from self._imports(path)
        yield from self._descent(path)

    def edges_to(self, path: str, relation: Relation) -> list[Edge]:
        """Those of one relation that lead to a file or into it, in path order. For uses, ask `uses_of`."""
        return list(chain.from_iterable(self._edges()[f"{relation.value} {path}"].values()))

    def uses_of(self, path: str, symbol: str = "") -> Iterator[tuple[str, str, list[UseSite]]]:
        """For each reference into a file, in path order: the file that has it, the definition and the sites.

        With `symbol`, only for that definition.
        """
        for user, references in self._uses()[path].items():
            for name, sites in references:
                if name == symbol or not symbol:
                    yield user, name, self._with_roles(Target(path, name), sites)

    @memoized
    def strengths(self, path: str) -> Counter[str]:
        """By other file: on how many lines this one names each of its definitions, added up."""
        return Counter(self._strengths().get(path, {}))

    @LINKS_PASS.includes
    @stored
    def _strengths_of(self, path: str) -> dict[str, int]:
        lines: dict[Target, set[int]] = defaultdict(set)
        for reference, target in zip(
            self._facts[path].references, self._links[path].references, strict=False
        ):
            if target and target.path != path and target.symbol:
                lines[target].update(reference.lines)
        counts: Counter[str] = Counter()
        for target, at in lines.items():
            counts[target.path] += len(at)
        return counts

    @stored_by_key
    def _strengths(self) -> dict[str, dict[str, int]]:
        return for_each(Graph._strengths_of, self, self._files.linked())

    @LINKS_PASS.includes
    @table(over=lambda graph: graph._files.linked())
    def _uses(self, path: str) -> dict[str, list[tuple[str, list[UseSite]]]]:
        found = defaultdict(list)
        for target, sites in self._sites_from(path):
            found[target.path].append((target.symbol, sites))
        return found

    @LINKS_PASS.includes
    @table(over=lambda graph: graph._files.linked())
    def _edges(self, path: str) -> dict[str, list[Edge]]:
        found = defaultdict(list)
        for edge in (*self._imports(path), *self._descent(path)):
            found[f"{edge.relation.value} {edge.target.path}"].append(edge)
        return found

    def _sites_from(self, path: str) -> Iterator[tuple[Target, list[UseSite]]]:
        facts, links = self._facts[path], self._links[path]
        owners = owner_names(facts)
        for position, (reference, target) in enumerate(zip(facts.references, links.references, strict=False)):
            if target and target.symbol:
                role, overload = reference.role, links.overloads.get(position, ANY_OVERLOAD)
                yield (
                    target,
                    [UseSite(line, owners[owner], role, overload) for _, line, owner in reference.spots],
                )

    def _with_roles(self, target: Target, sites: list[UseSite]) -> list[UseSite]:
        """A scanner cannot tell a class from a function by the way that it is called."""
        if sites and sites[0].role is Role.CALL and target.symbol in self._classes(target.path):
            return [UseSite(site.line, site.owner, Role.CONSTRUCT, site.overload) for site in sites]
        return sites

    @memoized
    def _classes(self, path: str) -> set[str]:
        return {each.name for each in self._facts[path].symbols if each.kind is SymbolKind.CLASS}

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
