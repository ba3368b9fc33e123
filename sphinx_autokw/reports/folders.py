"""The report of each folder, gathered from the files under it."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from enum import StrEnum, auto
from heapq import nlargest
from itertools import chain
from math import sqrt

from msgspec.structs import replace

from ..index.concepts import folder_concepts
from ..index.imports import Standing
from ..index.index import Index
from ..languages.conventions import is_program, is_vendored
from ..model.facts import Prose
from ..model.kinds import FileKind, SymbolKind
from ..model.links import Location, Script
from ..model.markup import Part
from ..model.record import Record
from ..paths import ancestors, is_under, neighbours, parent
from .files import FileReport
from .folder_summaries import derived_summary, introduction_of
from .keywords import Heading, Posting, headings
from .maps import Diagram, diagram_of, folder_imports
from .reading import Reading, tour
from .wording import as_sentence

#: A folder with more places than this lists only its leading definitions.
_FULL_INDEX = 400
_LEADING = 100
_LEADING_KINDS = (SymbolKind.CLASS, SymbolKind.FUNCTION, SymbolKind.HEADING, SymbolKind.ENUM)
#: A folder with fewer library files than `_WORTH_RANKING` shows them all on one screen anyway.
_KEY_FILES, _WORTH_RANKING = 5, 8


class ItemKind(StrEnum):
    """What a row of a listing is, if it is no file with a page."""

    FOLDER = auto()
    BINARY = auto()


class Measure(StrEnum):
    FILE = auto()
    LINE = auto()
    BYTE = auto()


class Item(Record):
    """A row of a folder's listing."""

    path: str
    kind: ItemKind | FileKind
    #: Files for a folder, bytes for a binary file or one that was not read, else lines.
    amount: int
    unit: Measure
    summary: tuple[Part, ...] = ()
    #: It is a folder with a keyword index.
    indexed: bool = False


class FolderReport(Record):
    path: str
    summary: tuple[Part, ...]
    #: What its README or package docstring says, and which file that is.
    introduction: tuple[str, Prose] | None
    siblings: tuple[str | None, str | None]
    #: Each language's name, files and lines.
    languages: tuple[tuple[str, int, int], ...]
    #: How many of those files are unreadable, too large or withheld, so that their lines are not counted.
    unread: int
    concepts: tuple[str, ...]
    items: tuple[Item, ...]
    #: For the root, the tour from the entry points to the core.
    key_files: tuple[Reading, ...]
    diagram: Diagram
    #: Other folders, each with the number of files that depend on the other side.
    uses: tuple[tuple[str, int], ...]
    used_by: tuple[tuple[str, int], ...]
    #: How many outside files import from it, how many it imports, and how many a change can reach.
    standing: Standing
    cycles: tuple[tuple[Location, ...], ...]
    scripts: tuple[Script, ...]
    keywords: tuple[Heading, ...]
    #: `keywords` holds only the leading definitions.
    abridged: bool


class Folders:
    """Makes folder reports from those of the files."""

    def __init__(
        self,
        index: Index,
        files: Mapping[str, FileReport],
        postings: Mapping[str, list[tuple[str, Posting]]],
        readings: Sequence[Reading],
    ) -> None:
        self._index, self._files, self._postings = index, files, postings
        self._lines = {path: facts.line_count for path, facts in index.facts.items()}
        #: By folder: the files anywhere under it, the files in it, and its subfolders.
        self._under: dict[str, list[str]] = defaultdict(list, {"": []})
        self._own: dict[str, list[str]] = defaultdict(list)
        self._children: dict[str, list[str]] = defaultdict(list)
        for path in index.entries:
            self._own[parent(path)].append(path)
            for folder in ancestors(path):
                self._under[folder].append(path)
        for folder in filter(None, self._under):
            self._children[parent(folder)].append(folder)
        self._readings: dict[str, list[Reading]] = defaultdict(list)
        for reading in readings:
            for folder in ancestors(reading.path):
                self._readings[folder].append(reading)
        self._siblings = neighbours([folder for folder in self._under if folder])
        self._uses, self._used_by = folder_imports(index.imports)
        self._reports: dict[str, FolderReport] = {}

    def reports(self) -> dict[str, FolderReport]:
        """By folder, in path order."""
        for folder in sorted(self._under, reverse=True):  # A listing needs its subfolders' summaries.
            self._reports[folder] = self._report(folder)
        return dict(reversed(self._reports.items()))

    def _report(self, folder: str) -> FolderReport:
        members = [path for path in self._under[folder] if path in self._files]
        introduction = introduction_of(self._index, folder, self._own[folder])
        languages = self._languages(members)
        own_summary = as_sentence(introduction[1].summary) if introduction else ()
        items = [self._folder_item(child) for child in sorted(self._children[folder], key=str.casefold)]
        items += [self._file_item(path) for path in sorted(self._own[folder], key=str.casefold)]
        abridged = sum(len(self._postings[path]) for path in members) > _FULL_INDEX
        return FolderReport(
            path=folder,
            summary=own_summary or derived_summary(self._index, self._under[folder], self._readings[folder]),
            introduction=introduction,
            siblings=self._siblings.get(folder, (None, None)),
            languages=languages,
            unread=sum(1 for path in members if self._index.entries[path].size and not self._lines[path]),
            concepts=folder_concepts((self._files[path].concepts, self._weight(path)) for path in members),
            items=tuple(items),
            key_files=self._key_files(folder),
            diagram=self._diagram(folder, members),
            uses=tuple(self._uses[folder].most_common()),
            used_by=tuple(self._used_by[folder].most_common()),
            standing=self._standing(members),
            cycles=self._cycles(members),
            scripts=tuple(each for each in self._index.entry_points if is_under(each.target.path, folder)),
            keywords=self._keywords(members, abridged) if folder else (),
            abridged=abridged,
        )

    def _weight(self, path: str) -> float:
        """A file's say in what its folder is about. A crowd of tiny, alike files must not decide it."""
        if self._index.kinds[path] is FileKind.LIBRARY:
            return sqrt(self._lines[path])
        return sqrt(self._lines[path]) * 0.2

    def _key_files(self, folder: str) -> tuple[Reading, ...]:
        readings = self._readings[folder]
        if not folder:
            return tuple(tour(self._index, readings))
        if len(readings) < _WORTH_RANKING:
            return ()
        return tuple(replace(reading, score=0) for reading in readings[:_KEY_FILES])

    def _diagram(self, folder: str, members: list[str]) -> Diagram:
        """Of the library's code where that has a structure, as tests and examples import everything."""
        index = self._index
        code = [path for path in members if index.facts[path].symbols and is_program(index.facts[path])]
        # A hub imports its whole folder and is imported by it, which would make a cycle of everything.
        code = [path for path in code if not self._is_hub(path)]
        library = [path for path in code if index.kinds[path] is FileKind.LIBRARY and not is_vendored(path)]
        for paths in (library, code):
            diagram = diagram_of(index, folder, {path: self._lines[path] for path in paths})
            if diagram.boxes:
                return diagram
        return Diagram()

    def _is_hub(self, path: str) -> bool:
        links = self._index.links[path]
        has_class = any(symbol.kind is SymbolKind.CLASS for symbol in self._index.facts[path].symbols)
        return links.is_package and bool(links.reexports) and not has_class

    def _standing(self, members: list[str]) -> Standing:
        graph = self._index.imports
        importers = {other for path in members for other in graph.importers[path]}.difference(members)
        imported = {other for path in members for other in graph.imports[path]}.difference(members)
        return Standing(fan_in=len(importers), fan_out=len(imported), reach=graph.reach(members))

    def _cycles(self, paths: list[str]) -> tuple[tuple[Location, ...], ...]:
        """Where there is a library, a cycle among its examples or tests says nothing of its structure."""
        graph, kinds = self._index.imports, self._index.kinds
        library = [path for path in paths if kinds[path] is FileKind.LIBRARY and not is_vendored(path)]
        members = set(library or paths)
        return tuple(
            min((graph.cycles[path] for path in tangle if path in members), key=len)
            for tangle in graph.tangles
            if not members.isdisjoint(tangle)
        )

    def _languages(self, members: list[str]) -> tuple[tuple[str, int, int], ...]:
        files: Counter[str] = Counter()
        lines: Counter[str] = Counter()
        for path in members:
            language = self._index.facts[path].language_name
            files[language] += 1
            lines[language] += self._lines[path]
        return tuple((language, files[language], count) for language, count in lines.most_common())

    def _folder_item(self, folder: str) -> Item:
        report = self._reports[folder]
        files = len(self._under[folder])
        return Item(folder, ItemKind.FOLDER, files, Measure.FILE, report.summary, bool(report.keywords))

    def _file_item(self, path: str) -> Item:
        size = self._index.entries[path].size
        if path not in self._files:
            return Item(path, ItemKind.BINARY, size, Measure.BYTE)
        report, lines = self._files[path], self._lines[path]
        if size and not lines:
            return Item(path, report.kind, size, Measure.BYTE, report.summary)
        return Item(path, report.kind, lines, Measure.LINE, report.summary)

    def _keywords(self, members: list[str], abridged: bool) -> tuple[Heading, ...]:
        postings = chain.from_iterable(self._postings[path] for path in members)
        if not abridged:
            return tuple(headings(postings))
        defined = [found for found in postings if found[1].kind in _LEADING_KINDS]
        return tuple(headings(nlargest(_LEADING, defined, key=self._prominence)))

    def _prominence(self, found: tuple[str, Posting]) -> int:
        posting = found[1]
        users = len(self._index.views.uses(posting.path).get(posting.symbol, ())).bit_length()
        return users + 1 if posting.kind is SymbolKind.CLASS else users
