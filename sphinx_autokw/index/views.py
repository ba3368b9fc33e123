"""The edges that lead into a file, arranged as people ask for them."""

from collections import defaultdict
from operator import itemgetter

from ..languages.protocol import ImportStyle
from ..languages.table import language_by_id
from ..model.facts import Facts
from ..model.kinds import FileKind, ImportMark, Role
from ..model.links import Target
from ..model.record import Record
from ..store.memo import memoized
from ..store.results import stored_by_key
from ..store.snapshot import Snapshot
from .files import LinkedFiles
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


class _UserCounts(Record):
    #: How many `Use`s a definition has, and how many of those are in other files and no tests.
    uses: int
    others: int


class Views:
    """Each answer is for one file or one definition."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot, self._files, self._graph = snapshot, snapshot.part(LinkedFiles), snapshot.part(Graph)

    @stored_by_key
    def uses(self, path: str) -> dict[str, tuple[Use, ...]]:
        """By definition: its users, in path order."""
        return self._grouped(self._references_to(path))

    def uses_of(self, target: Target) -> tuple[Use, ...]:
        """The same for one definition, without the work for the rest of its file."""
        return self._grouped(self._references_to(target.path, target.symbol)).get(target.symbol, ())

    def _grouped(self, references: list[tuple[str, str, list[UseSite]]]) -> dict[str, tuple[Use, ...]]:
        groups: dict[str, dict[tuple[str, bool], list[UseSite]]] = defaultdict(lambda: defaultdict(list))
        for user, name, sites in references:
            is_test, test_only = self._test_code_in(user)
            if is_test or not test_only:
                groups[name][user, is_test] += sites
                continue
            for site in sites:
                groups[name][user, site.owner in test_only].append(site)
        return {
            name: tuple([Use(user, test, _one_a_line(sites)) for (user, test), sites in users.items()])
            for name, users in groups.items()
        }

    def _references_to(self, path: str, symbol: str = "") -> list[tuple[str, str, list[UseSite]]]:
        """As `Graph.uses_of`. A declaration and the definition behind it share their users."""
        found = list(self._graph.uses_of(path, symbol))
        declared = {edge.source: edge.target for edge in self._graph.edges_to(path, Relation.DECLARES)}
        for stub in dict.fromkeys(declaration.path for declaration in declared):
            found += [
                (user, declared[Target(stub, name)].symbol, sites)
                for user, name, sites in self._graph.uses_of(stub)
                if user != stub and Target(stub, name) in declared
            ]
        behind = self._files.links[path].counterparts if self._files.language(path).is_stub(path) else {}
        declaring: dict[Target, list[str]] = defaultdict(list)
        for name, definition in behind.items():
            declaring[definition].append(name)
        for source in dict.fromkeys(definition.path for definition in declaring):
            found += [
                (user, declaration, sites)
                for user, name, sites in self._graph.uses_of(source)
                for declaration in declaring.get(Target(source, name), ())
            ]
        if declared or behind:
            found.sort(key=itemgetter(0))
        return found

    def user_count(self, target: Target) -> int:
        """How many other files use a definition, tests aside."""
        counts = self._counts(target.path).get(target.symbol)
        return counts.others if counts else 0

    def use_count(self, target: Target) -> int:
        """How many `Use`s a definition has. Unlike those, it stays the same when their lines move."""
        counts = self._counts(target.path).get(target.symbol)
        return counts.uses if counts else 0

    @stored_by_key
    def _counts(self, path: str) -> dict[str, _UserCounts]:
        return {
            name: _UserCounts(len(uses), len([use for use in uses if not use.test and use.path != path]))
            for name, uses in self.uses(path).items()
        }

    def is_test_code(self, target: Target) -> bool:
        is_test, test_only = self._test_code_in(target.path)
        return is_test or target.symbol in test_only

    @memoized
    def _test_code_in(self, path: str) -> tuple[bool, frozenset[str]]:
        """Whether all of a file is, and else its definitions that are."""
        if self._files.kinds[path] is FileKind.TEST:
            return True, frozenset()
        return False, frozenset(self._files.test_only().get(path, ()))

    @memoized
    def importers(self, path: str) -> tuple[Importer, ...]:
        """In path order."""
        chosen: dict[str, Edge] = {}
        for edge in self._graph.edges_to(path, Relation.IMPORTS):
            if edge.path not in chosen or import_weight(edge.marks) > import_weight(chosen[edge.path].marks):
                chosen[edge.path] = edge
        return tuple(
            Importer(other, edge.line, self._files.kinds[other], self._is_link(edge), edge.marks)
            for other, edge in chosen.items()
        )

    def _is_link(self, edge: Edge) -> bool:
        return ImportMark.LINK in edge.marks or self._files.is_document(edge.path)

    def inheritance(self, path: str) -> dict[str, Inheritance]:
        """By class or method. Heirs in the library come first."""
        heirs: dict[str, list[Target]] = defaultdict(list)
        for relation in (Relation.INHERITS, Relation.OVERRIDES):
            for edge in self._graph.edges_to(path, relation):
                heirs[edge.target.symbol].append(edge.source)
        nearest = {name: methods[0] for name, methods in self._files.links[path].overrides.items()}
        return {
            name: Inheritance(
                nearest.get(name),
                tuple(sorted(heirs.get(name, ()), key=self._is_outside_library)),
                tuple(filter(self.is_test_code, heirs.get(name, ()))),
            )
            for name in (*heirs, *nearest)
        }

    def _is_outside_library(self, target: Target) -> bool:
        return self._files.kinds[target.path] is not FileKind.LIBRARY


def is_document(facts: Facts) -> bool:
    """Whether a file's imports are only links."""
    return language_by_id(facts.language).import_style is ImportStyle.LINK


def import_weight(marks: tuple[ImportMark, ...]) -> tuple[bool, bool]:
    """An import that always runs says more than a lazy one of the same file."""
    return ImportMark.DECLARATION not in marks and ImportMark.LINK not in marks, not marks


def _one_a_line(sites: list[UseSite]) -> tuple[UseSite, ...]:
    """One for each line and overload, in the role that says most."""
    if len(sites) == 1:
        return tuple(sites)
    sites.sort(key=lambda site: (site.line, _PRECEDENCE[site.role]))
    chosen: dict[tuple[int, int], UseSite] = {}
    for site in sites:
        chosen.setdefault((site.line, site.overload), site)
    return tuple(chosen.values())
