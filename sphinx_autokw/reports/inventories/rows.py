"""What every inventory is made of, and which files it looks at."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator

from ...index.index import Index
from ...index.wiring.endpoints import Endpoint
from ...languages.conventions import is_program, is_vendored
from ...languages.protocol import Feature
from ...languages.unread_libraries import unread_library
from ...model.kinds import FileKind, KeywordKind
from ...model.links import Location, Target
from ...model.record import Record
from ..keywords import sort_key


class Row(Record):
    """A row of an inventory."""

    term: str
    sites: tuple[Location, ...]
    #: The definition that the term names.
    target: Target | None = None
    number: int = 0
    #: An option's help text.
    remark: str = ""
    #: The parser that an option belongs to, and where that is made.
    group: tuple[str, Location] | None = None
    #: For a hotspot: its commits in the last year.
    commits: int = 0
    #: For a route or a command: all that is known of it, and a command's options.
    endpoint: Endpoint | None = None
    options: tuple[Row, ...] = ()


class InventoryRows(Record):
    """An inventory's rows, and what is known to be missing from them."""

    rows: tuple[Row, ...]
    #: The languages of the library in which we do not look for such things.
    unread_languages: tuple[str, ...] = ()
    #: Places whose term is only known when they run.
    computed: tuple[Location, ...] = ()
    #: Further rows were left out, as they rank lower.
    is_cut: bool = False
    #: The libraries that the project imports which declare such things unseen, each with its first import.
    unread_libraries: tuple[tuple[str, Location], ...] = ()
    #: Beside commands: the options that none of them is known to have.
    loose_options: tuple[Row, ...] = ()

    @property
    def count(self) -> int:
        """How much it has to say. An inventory with nothing has no page."""
        return len(self.rows) + len(self.computed) or len(self.unread_libraries)


def written_files(index: Index, with_tests: bool = False) -> list[str]:
    """The files that this project's people wrote, library first."""
    left_out = {FileKind.GENERATED}
    if not with_tests:
        left_out.add(FileKind.TEST)
    paths = (path for path, kind in index.kinds.items() if kind not in left_out and not is_vendored(path))
    return sorted(paths, key=lambda path: index.kinds[path] is not FileKind.LIBRARY)


def library_files(index: Index) -> list[str]:
    return [path for path, kind in index.kinds.items() if kind is FileKind.LIBRARY and not is_vendored(path)]


def languages_without(index: Index, feature: Feature) -> tuple[str, ...]:
    """The names of the languages of the library's code whose scanners do not find this."""
    names = {
        index.facts[path].language_name
        for path in library_files(index)
        if feature not in index.language(path).features and is_program(index.facts[path])
    }
    return tuple(sorted(names))


def libraries_without(index: Index, feature: Feature) -> tuple[tuple[str, Location], ...]:
    """The libraries of this kind that the library's code imports, and whose ways the scanners do not know."""
    found: dict[str, Location] = {}
    for path in library_files(index):
        for each in index.links[path].dependencies:
            names = (each.name, *(f"{each.name}.{member}" for member in each.written.members))
            for name in names if not each.path else ():
                if library := unread_library(index.facts[path].language, feature, name):
                    found.setdefault(library, Location(path, each.written.line))
    return tuple(sorted(found.items()))


def grouped(found: Iterable[tuple[str, Location]]) -> tuple[Row, ...]:
    """A row for each term, from A to Z."""
    sites = defaultdict(list)
    for term, site in found:
        sites[term].append(site)
    return tuple(Row(term, tuple(sites[term])) for term in sorted(sites, key=sort_key))


def keyword_sites(index: Index, paths: Iterable[str], kind: KeywordKind) -> Iterator[tuple[str, Location]]:
    for path in paths:
        for keyword in index.facts[path].keywords:
            if keyword.kind is kind:
                yield from ((keyword.term, Location(path, line)) for line in keyword.lines)
