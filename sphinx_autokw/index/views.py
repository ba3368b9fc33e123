"""The edges that lead into a file, arranged as people ask for them."""

from collections import defaultdict
from collections.abc import Mapping
from operator import itemgetter

from ..languages.protocol import ImportStyle
from ..languages.table import language_by_id
from ..model.facts import Facts
from ..model.kinds import FileKind, ImportMark, Role
from ..model.links import Links, Target
from ..model.record import Record
from .graph import Edge, Graph, Relation, UseSite

_PRECEDENCE = {role: position for position, role in enumerate(Role)}


class Use(Record):
    """Where one file uses one definition."""

    path: str
    #: They stand in test code. A file with tests of its own may have a `Use` of each sort.
    test: bool
    sites: tuple[UseSite, ...]


class Importer(Record):
    """A file that imports another, at its weightiest import."""

    path: str
    line: int
    kind: FileKind
    #: It is a document that links to the file, not code.
    document: bool
    marks: tuple[ImportMark, ...]


class Inheritance(Record):
    """A class's subclasses, or what a method overrides and is overridden by."""

    overrides: Target | None = None
    heirs: tuple[Target, ...] = ()
    #: Those of `heirs` that exist only for tests.
    test_heirs: tuple[Target, ...] = ()


class Views:
    """Each answer is for one file, and is worked out once."""

    def __init__(
        self,
        graph: Graph,
        facts: Mapping[str, Facts],
        links: Mapping[str, Links],
        kinds: Mapping[str, FileKind],
    ) -> None:
        self._graph, self._facts, self._links, self._kinds = graph, facts, links, kinds
        self._uses: dict[str, dict[str, tuple[Use, ...]]] = {}
        self._importers: dict[str, tuple[Importer, ...]] = {}
        self._test_only: dict[str, frozenset[str]] = {}

    def uses(self, path: str) -> dict[str, tuple[Use, ...]]:
        """By definition: its users, in path order."""
        if path not in self._uses:
            groups: dict[str, dict[tuple[str, bool], list[UseSite]]] = defaultdict(lambda: defaultdict(list))
            for user, name, sites in self._references_to(path):
                test_only = self._test_only_in(user)
                if not test_only or self._kinds[user] is FileKind.TEST:
                    groups[name][user, self._kinds[user] is FileKind.TEST] += sites
                    continue
                for site in sites:
                    groups[name][user, site.owner in test_only].append(site)
            self._uses[path] = {
                name: tuple([Use(user, test, _one_a_line(sites)) for (user, test), sites in users.items()])
                for name, users in groups.items()
            }
        return self._uses[path]

    def _references_to(self, path: str) -> list[tuple[str, str, list[UseSite]]]:
        """As `Graph.uses_of`. Whoever uses a declaration uses the definition behind it."""
        found = list(self._graph.uses_of(path))
        declared = {edge.source: edge.target for edge in self._graph.edges_to(path, Relation.DECLARES)}
        for stub in dict.fromkeys(declaration.path for declaration in declared):
            found += [
                (user, declared[Target(stub, name)].symbol, sites)
                for user, name, sites in self._graph.uses_of(stub)
                if user != stub and Target(stub, name) in declared
            ]
        if declared:
            found.sort(key=itemgetter(0))
        return found

    def user_count(self, target: Target) -> int:
        """How many other files use a definition, tests aside."""
        uses = self.uses(target.path).get(target.symbol, ())
        return len([use for use in uses if not use.test and use.path != target.path])

    def is_test_code(self, target: Target) -> bool:
        return self._kinds[target.path] is FileKind.TEST or target.symbol in self._test_only_in(target.path)

    def _test_only_in(self, path: str) -> frozenset[str]:
        if path not in self._test_only:
            symbols = self._facts[path].symbols
            self._test_only[path] = frozenset([symbol.name for symbol in symbols if symbol.test_only])
        return self._test_only[path]

    def importers(self, path: str) -> tuple[Importer, ...]:
        """In path order."""
        if path not in self._importers:
            chosen: dict[str, Edge] = {}
            for edge in self._graph.edges_to(path, Relation.IMPORTS):
                # An import that always runs says more than a lazy one of the same file.
                if edge.path not in chosen or _weight(edge) > _weight(chosen[edge.path]):
                    chosen[edge.path] = edge
            self._importers[path] = tuple(
                Importer(other, edge.line, self._kinds[other], is_document(self._facts[other]), edge.marks)
                for other, edge in chosen.items()
            )
        return self._importers[path]

    def inheritance(self, path: str) -> dict[str, Inheritance]:
        """By class or method. Heirs in the library come first."""
        heirs: dict[str, list[Target]] = defaultdict(list)
        for relation in (Relation.INHERITS, Relation.OVERRIDES):
            for edge in self._graph.edges_to(path, relation):
                heirs[edge.target.symbol].append(edge.source)
        nearest = {name: methods[0] for name, methods in self._links[path].overrides.items()}
        return {
            name: Inheritance(
                nearest.get(name),
                tuple(sorted(heirs.get(name, ()), key=self._is_outside_library)),
                tuple(filter(self.is_test_code, heirs.get(name, ()))),
            )
            for name in (*heirs, *nearest)
        }

    def _is_outside_library(self, target: Target) -> bool:
        return self._kinds[target.path] is not FileKind.LIBRARY


def is_document(facts: Facts) -> bool:
    """Whether a file's imports are only links."""
    return language_by_id(facts.language).import_style is ImportStyle.LINK


def _weight(edge: Edge) -> tuple[bool, bool]:
    return ImportMark.DECLARATION not in edge.marks, not edge.marks


def _one_a_line(sites: list[UseSite]) -> tuple[UseSite, ...]:
    """One for each line and overload, in the role that says most."""
    if len(sites) == 1:
        return tuple(sites)
    sites.sort(key=lambda site: (site.line, _PRECEDENCE[site.role]))
    chosen: dict[tuple[int, int], UseSite] = {}
    for site in sites:
        chosen.setdefault((site.line, site.overload), site)
    return tuple(chosen.values())
