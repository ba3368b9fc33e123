"""The report of every page. A page is written again when the hash of its report changes."""

from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache, partial

from ..index.index import Index
from ..index.wiring.endpoints import EndpointKind
from ..languages.files import FACTS_PASS
from ..model.kinds import FileKind
from ..model.links import Location
from ..model.record import Record
from ..store.results import Lazy, for_each, stored, stored_by_key
from .addresses import FRONT, KEYWORDS, LOOKUP
from .contents import file_pages, folder_contents, folder_pages
from .files import FileReport, file_report
from .folders import FolderReport, folder_report
from .inventories import INVENTORIES, InventoryReport
from .inventories.rows import Row
from .keywords import KeywordReport, keyword_page_labels, keyword_report
from .main_flows import MainFlows, main_flows
from .reading import Reading, reading_order

MAP_TITLE = "Repository map"
_KEPT = 4
_SAMPLED = 3


class FrontReport(Record):
    folder: FolderReport
    #: The inventories that have rows, with their counts.
    inventories: tuple[tuple[str, int], ...]
    #: By inventory: its first rows.
    samples: dict[str, tuple[Row, ...]]
    #: By inventory: the libraries or languages in use whose declarations it lacks.
    unread: dict[str, tuple[str, ...]]
    #: By inventory: how many of its rows lie outside the library.
    aside: dict[str, int]
    #: The inventories that have more in the main code, under names that are computed.
    partly_computed: tuple[str, ...]
    #: Files that could not be analysed.
    flawed: tuple[Location, ...]
    flows: MainFlows


class LookupReport(Record):
    """The look-up page, which shows nothing until it is asked."""


Report = FileReport | FolderReport | FrontReport | InventoryReport | KeywordReport | LookupReport


class Reports:
    """All that the map shows of a tree. Each report is loaded or made when it is asked for."""

    def __init__(self, index: Index) -> None:
        self.index, self.facts = index, index.facts
        self.file_pages, self.folder_pages = file_pages(index), folder_pages(index)
        #: By path. The last few are kept, as a page asks for its own several times.
        self.files = Lazy(index.facts, lru_cache(_KEPT)(partial(file_report, index)))
        self.folders = Lazy(folder_contents(index), partial(folder_report, index))

    @property
    def readings(self) -> list[Reading]:
        return reading_order(self.index)

    @cached_property
    def pages(self) -> Mapping[str, Report]:
        """By page name, in the order of a book."""
        return Lazy(page_subjects(self.index), self._page)

    def _page(self, name: str) -> Report:
        path = page_subjects(self.index)[name]
        return self.files[path] if path in self.files else other_report(self.index, name)


@stored_by_key
def page_subjects(index: Index) -> dict[str, str]:
    """By page name, in the order of a book: the path of its file or folder, if it has one."""
    pages = dict.fromkeys([FRONT, *(f"inventories/{name}" for name, _ in _inventory_counts(index))], "")
    files, folders = file_pages(index).whole(), folder_pages(index).whole()
    for folder, contents in folder_contents(index).items():
        pages[folders[folder]] = folder
        pages |= {files[path]: path for path in sorted(contents.files, key=str.casefold) if path in files}
    return pages | dict.fromkeys([KEYWORDS, *dict(keyword_page_labels(index)), LOOKUP], "")


def other_report(index: Index, name: str) -> Report:
    """The report of a page that is not a file's."""
    if name == FRONT:
        counts = _inventory_counts(index)
        samples = {each: _sample(index, each) for each, _ in counts}
        unread = {each: _unread(index, each) for each, _ in counts}
        computed = tuple(each for each, _ in counts if _has_computed(index, each))
        aside = {each: _rows_aside(index, each) for each, _ in counts}
        return FrontReport(
            folder_report(index, ""),
            counts,
            samples,
            unread,
            aside,
            computed,
            flawed_files(index),
            main_flows(index),
        )
    if name == LOOKUP:
        return LookupReport()
    if name == KEYWORDS:
        return KeywordReport(KEYWORDS, keyword_page_labels(index), concepts=folder_report(index, "").concepts)
    if name.startswith("keywords/"):
        return keyword_report(index, name)
    if name.startswith("inventories/"):
        return _inventory(index, name.removeprefix("inventories/"))
    return folder_report(index, page_subjects(index)[name])


@stored
def _inventory(index: Index, name: str) -> InventoryReport:
    return InventoryReport(name, INVENTORIES[name].find(index))


@stored
def _sample(index: Index, name: str) -> tuple[Row, ...]:
    """The rows with most places, the library's first. They hold no line, so moved lines change nothing."""
    rows = sorted(_inventory(index, name).found.rows, key=partial(_prominence, index))
    return tuple(
        Row(
            row.term,
            tuple(Location(site.path) for site in row.sites[:1]),
            number=row.number * (name == "cycles"),
        )
        for row in rows[:_SAMPLED]
        # The prefix that tests give a library's route is not its own.
        if not (row.endpoint and row.endpoint.is_mounted_by_tests)
    )


@stored
def _unread(index: Index, name: str) -> tuple[str, ...]:
    found = _inventory(index, name).found
    libraries = tuple(library for library, _ in found.unread_libraries)
    # Else the main code would seem to have none.
    return libraries or (found.unread_languages if 0 < _rows_aside(index, name) == _count(found.rows) else ())


@stored
def _has_computed(index: Index, name: str) -> bool:
    return any(index.kinds[each.path] is FileKind.LIBRARY for each in _inventory(index, name).found.computed)


@stored
def _rows_aside(index: Index, name: str) -> int:
    rows = _inventory(index, name).found.rows
    return _count([row for row in rows if _is_aside(index, row)])


def _count(rows: Sequence[Row]) -> int:
    """A route has a row for each method and prefix, and one program may make two parsers."""
    served = [(row.endpoint.kind, row) for row in rows if row.endpoint]
    distinct = {row.sites if kind is EndpointKind.ROUTE else row.term for kind, row in served}
    return len(distinct) + len(rows) - len(served)


def _is_aside(index: Index, row: Row) -> bool:
    """A program is declared in a manifest, so its code decides."""
    handler = (
        [row.target] if row.target and row.endpoint and row.endpoint.kind is EndpointKind.COMMAND else []
    )
    paths = [each.path for each in row.sites] + [each.path for each in handler]
    return bool(paths) and all(index.kinds[path] is not FileKind.LIBRARY for path in paths)


def _prominence(index: Index, row: Row) -> tuple[bool, int]:
    return _is_aside(index, row), -len(row.sites).bit_length()


@stored
def _inventory_counts(index: Index) -> tuple[tuple[str, int], ...]:
    """The rows of those that have something to say."""
    found = {name: _inventory(index, name).found for name in INVENTORIES}
    counts = {name: len(each.rows) for name, each in found.items() if not each.is_empty}
    # A row of notes is a kind of note, and a reader counts the places.
    if "security-notes" in counts:
        counts["security-notes"] = sum(len(row.sites) for row in found["security-notes"].rows)
    for name in counts.keys() & {"routes", "commands"}:
        counts[name] = _count(found[name].rows)
    return tuple(counts.items())


@FACTS_PASS.includes
@stored
def _flaw(index: Index, path: str) -> Location | None:
    problem = index.facts[path].problem
    return Location(path, problem.line or 0) if problem else None


@stored
def flawed_files(index: Index) -> tuple[Location, ...]:
    """Those that could not be analysed."""
    return tuple(filter(None, for_each(_flaw, index, index.facts).values()))


def title_of(report: Report) -> str:
    match report:
        case FileReport():
            return report.path
        case FolderReport():
            return report.path + "/"
        case FrontReport():
            return MAP_TITLE
        case InventoryReport():
            return INVENTORIES[report.name].title
        case KeywordReport() if report.name == KEYWORDS:
            return "Keywords"
        case KeywordReport():
            return f"Keywords: {dict(report.pages)[report.name]}"
    return "Look-up"
