"""The report of every page. A page is written again when the hash of its report changes."""

from itertools import chain

from ..index.index import Index
from ..model.links import Location
from ..model.record import Record
from .addresses import FRONT, KEYWORDS, LOOKUP, page_names
from .files import FileReport, file_reports
from .folders import FolderReport, Folders
from .inventories import INVENTORIES, InventoryReport
from .keywords import KeywordReport, headings, keyword_pages, postings_of
from .reading import reading_order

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
    """All that the map shows of a tree."""

    def __init__(self, index: Index) -> None:
        self.index = index
        self.facts = index.facts
        self.file_pages, self.folder_pages = page_names(index.entries, index.facts)
        self.files = file_reports(index)
        self.readings = reading_order(index, {path: report.summary for path, report in self.files.items()})
        postings = {path: postings_of(index, path, report.concepts) for path, report in self.files.items()}
        self.folders = Folders(index, self.files, postings, self.readings).reports()
        #: By page name, in the order of a book.
        self.pages: dict[str, Report] = {}
        self._add_front_and_inventories()
        self._add_folders_and_files()
        terms = headings(chain.from_iterable(postings.values()))
        for page in keyword_pages(terms, self.folders[""].concepts, self.file_pages):
            self.pages[page.name] = page
        self.pages[LOOKUP] = LookupReport()

    def _add_front_and_inventories(self) -> None:
        inventories = [
            InventoryReport(name, tuple(each.rows(self.index))) for name, each in INVENTORIES.items()
        ]
        filled = [inventory for inventory in inventories if inventory.rows]
        self.pages[FRONT] = FrontReport(
            self.folders[""],
            tuple((inventory.name, len(inventory.rows)) for inventory in filled),
            tuple(
                Location(path, facts.problem.line or 0) for path, facts in self.facts.items() if facts.problem
            ),
        )
        for inventory in filled:
            self.pages[f"inventories/{inventory.name}"] = inventory

    def _add_folders_and_files(self) -> None:
        for folder, report in self.folders.items():
            self.pages.setdefault(self.folder_pages[folder], report)
            for item in report.items:
                if item.path in self.files:
                    self.pages[self.file_pages[item.path]] = self.files[item.path]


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
