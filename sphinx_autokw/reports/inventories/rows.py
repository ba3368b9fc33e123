"""What every inventory is made of."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

from ...index.index import Index
from ...index.wiring.endpoints import Endpoint
from ...languages.conventions import is_program, is_vendored
from ...languages.protocol import Feature
from ...languages.table import language_by_id
from ...model.facts import Facts
from ...model.kinds import FileKind, KeywordKind
from ...model.links import Location, Target
from ...model.record import Record
from ...store.results import stored
from ...store.tables import Table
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
    #: Its handler is written where it is declared.
    is_inline: bool = False
    #: For an exception that no line raises by its name: the lines that may hand it to something that does.
    uses: tuple[Location, ...] = ()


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
    def is_empty(self) -> bool:
        """An inventory with nothing to say has no page."""
        return not (self.rows or self.computed or self.unread_libraries)


#: By what they are: the rows that one file adds to the inventories.
Findings = dict[str, list[Row]]


class TreeFindings:
    """The findings of all the files that this project's people wrote. It loads none of those files."""

    def __init__(self, index: Index, table: Table[list[Row]]) -> None:
        self._index, self._table = index, table

    def __getitem__(self, key: str) -> list[Row]:
        """Those of one sort, the library's first."""
        by_path = self._table[key]
        paths = sorted(by_path, key=lambda path: not is_library(self._index, path))
        return [row for path in paths for row in by_path[path]]

    def sites(self, key: str) -> tuple[Location, ...]:
        """Where those of one sort stand."""
        return tuple(row.sites[0] for row in self[key])

    def unread_libraries(self, feature: Feature) -> tuple[tuple[str, Location], ...]:
        """Each library of this kind whose ways the scanners do not know, with its first import."""
        first = {row.term: row.sites[0] for row in reversed(self[f"unread {feature.name}"])}
        return tuple(sorted(first.items()))


def is_library(index: Index, path: str) -> bool:
    """Whether a file is part of what the project offers."""
    return index.kinds[path] is FileKind.LIBRARY


def at(path: str, line: int, term: str = "") -> Row:
    """A row that stands for one line."""
    return Row(term, (Location(path, line),))


@stored
def _library_languages(index: Index) -> list[tuple[str, str]]:
    """The id and the name of each programming language of the library."""
    types = index.facts.types().items()
    own = (each for path, each in types if is_library(index, path) and not is_vendored(path))
    found = {(each.language, each.language_name) for each in own}
    return sorted((language, name) for language, name in found if is_program(Facts(language)))


def languages_without(index: Index, feature: Feature) -> tuple[str, ...]:
    """The names of the languages of the library's code whose scanners do not find this."""
    languages = _library_languages(index)
    return tuple(sorted({name for each, name in languages if feature not in language_by_id(each).features}))


def grouped(found: Iterable[Row]) -> tuple[Row, ...]:
    """A row for each term, from A to Z."""
    sites: dict[str, list[Location]] = defaultdict(list)
    for row in found:
        sites[row.term] += row.sites
    return tuple(Row(term, tuple(sites[term])) for term in sorted(sites, key=sort_key))


def keyword_rows(index: Index, path: str, kind: KeywordKind) -> list[Row]:
    """A row for each line of each of a file's keywords of one kind."""
    keywords = (keyword for keyword in index.facts[path].keywords if keyword.kind is kind)
    return [at(path, line, keyword.term) for keyword in keywords for line in keyword.lines]
