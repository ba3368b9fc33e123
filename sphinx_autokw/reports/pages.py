"""The report of every page. A page is written again when the hash of its report changes."""

from collections.abc import Mapping
from functools import cached_property
from itertools import chain

from ..index.index import Index
from ..model.links import Location
from ..model.record import Record
from .addresses import FRONT, KEYWORDS, LOOKUP, page_names
from .files import FileReport, file_reports
from .folders import FolderReport, Folders
from .inventories import INVENTORIES, InventoryReport
from .keywords import KeywordReport, Posting, headings, keyword_pages, postings_of
from .reading import Reading, reading_order
from .stored_calls import FileCalls

MAP_TITLE = "Repository map"


class FrontReport(Record):
    folder: FolderReport
    #: The inventories that have rows, with their counts.
    inventories: tuple[tuple[str, int], ...]
    #: Files that could not be analysed.
    flawed: tuple[Location, ...]


class LookupReport(Record):
    """The look-up page, which shows nothing until it is asked."""


Report = FileReport | FolderReport | FrontReport | InventoryReport | KeywordReport | LookupReport


class Reports:
    """All that the map shows of a tree. Each part is made when it is first asked for."""

    def __init__(self, index: Index, calls: Mapping[str, FileCalls]) -> None:
        self.index, self._calls = index, calls
        self.facts = index.facts
        self.file_pages, self.folder_pages = page_names(index.entries, index.facts)

    @cached_property
    def files(self) -> dict[str, FileReport]:
        return file_reports(self.index, self._calls)

    @cached_property
    def readings(self) -> list[Reading]:
        return reading_order(self.index, {path: report.summary for path, report in self.files.items()})

    @cached_property
    def folders(self) -> dict[str, FolderReport]:
        return Folders(self.index, self.files, self._postings, self.readings).reports()

    @cached_property
    def pages(self) -> dict[str, Report]:
        """By page name, in the order of a book."""
        inventories = self._inventories()
        pages: dict[str, Report] = {FRONT: self._front(inventories)}
        pages |= {f"inventories/{inventory.name}": inventory for inventory in inventories}
        for folder, report in self.folders.items():
            pages.setdefault(self.folder_pages[folder], report)
            for item in report.items:
                if item.path in self.files:
                    pages[self.file_pages[item.path]] = self.files[item.path]
        terms = headings(chain.from_iterable(self._postings.values()))
        pages |= {
            page.name: page for page in keyword_pages(terms, self.folders[""].concepts, self.file_pages)
        }
        pages[LOOKUP] = LookupReport()
        # Sphinx needs about as much memory for the pages as this frees.
        del self._postings
        self.index.forget()
        return pages

    @cached_property
    def _postings(self) -> dict[str, list[tuple[str, Posting]]]:
        return {path: postings_of(self.index, path, report.concepts) for path, report in self.files.items()}

    def _inventories(self) -> list[InventoryReport]:
        """Those that have something to list."""
        reports = (
            InventoryReport(name, inventory.find(self.index)) for name, inventory in INVENTORIES.items()
        )
        return [report for report in reports if report.found.count]

    def _front(self, inventories: list[InventoryReport]) -> FrontReport:
        flawed = (
            Location(path, facts.problem.line or 0) for path, facts in self.facts.items() if facts.problem
        )
        counts = ((inventory.name, inventory.found.count) for inventory in inventories)
        return FrontReport(self.folders[""], tuple(counts), tuple(flawed))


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
