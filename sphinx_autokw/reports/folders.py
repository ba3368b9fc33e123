"""The report of each folder, gathered from the files under it."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import chain
from math import sqrt

from ..index.concepts import folder_concepts
from ..index.imports import Standing
from ..index.index import Index
from ..model.facts import Prose
from ..model.kinds import FileKind
from ..model.links import Location, Script, Target
from ..model.markup import Node, Part, Tag
from ..model.record import Record
from ..paths import ancestors, is_under, join, name_of, neighbours, parent
from .files import FileReport
from .keywords import Heading, Posting, headings
from .maps import Diagram, Item, folder_imports, main_folders, map_of
from .reading import Reading
from .summaries import listed, named, without_links

#: A folder with more places than this lists only its leading definitions.
_FULL_INDEX = 400
_LEADING = 100
_KEY_FILES, _START_HERE = 5, 10
_INTRODUCTIONS = (
    "README.md",
    "README.rst",
    "README",
    "README.txt",
    "readme.md",
    "index.rst",
    "index.md",
)


class FolderReport(Record):
    path: str
    summary: tuple[Part, ...]
    #: What its README or package docstring says, and which file that is.
    introduction: tuple[str, Prose] | None
    siblings: tuple[str | None, str | None]
    #: Each language's name, files and lines.
    languages: tuple[tuple[str, int, int], ...]
    concepts: tuple[str, ...]
    items: tuple[Item, ...]
    key_files: tuple[Reading, ...]
    map: Diagram
    #: Other folders, each with the number of imports.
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
        self._index, self._entries, self._files = index, index.entries, files
        self._postings, self._scripts = postings, index.entry_points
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
        for folder in sorted(self._under, reverse=True):  # A listing needs its subfolders' summaries.
            self._reports[folder] = self._report(folder)
        return dict(reversed(self._reports.items()))

    def _report(self, folder: str) -> FolderReport:
        members = [path for path in self._under[folder] if path in self._files]
        inside = set(members)
        introduction = self._introduction(folder)
        concepts = folder_concepts((self._files[path].concepts, self._say(path)) for path in members)
        items = [self._folder_item(child) for child in sorted(self._children[folder], key=str.casefold)]
        items += [self._file_item(path) for path in sorted(self._own[folder], key=str.casefold)]
        parts = items if folder else self._main_parts()
        readings = self._readings[folder]
        abridged = sum(len(self._postings[path]) for path in members) > _FULL_INDEX
        return FolderReport(
            path=folder,
            summary=without_links(introduction[1].summary)
            if introduction
            else self._summary(readings, concepts),
            introduction=introduction,
            siblings=self._siblings.get(folder, (None, None)),
            languages=self._languages(members),
            concepts=concepts,
            items=tuple(items),
            key_files=tuple(
                readings[:_START_HERE] if not folder else readings[:_KEY_FILES] * (len(readings) > 7)
            ),
            map=map_of(
                parts or items, self._under, self._index.imports, keep_unlinked=not folder and bool(parts)
            ),
            uses=tuple(self._uses[folder].most_common()),
            used_by=tuple(self._used_by[folder].most_common()),
            standing=Standing(
                fan_in=len(
                    {other for path in members for other in self._index.imports.importers[path]} - inside
                ),
                fan_out=len(
                    {other for path in members for other in self._index.imports.imports[path]} - inside
                ),
                reach=self._index.imports.reach(members),
            ),
            cycles=tuple(
                min((self._index.imports.cycles[path] for path in tangle if path in inside), key=len)
                for tangle in self._index.imports.tangles
                if not inside.isdisjoint(tangle)
            ),
            scripts=tuple(script for script in self._scripts if is_under(script.target.path, folder)),
            keywords=self._keywords(members, abridged) if folder else (),
            abridged=abridged,
        )

    def _say(self, path: str) -> float:
        """A file's weight in what its folder is about. A crowd of tiny, alike files must not decide it."""
        return sqrt(self._lines[path]) * (1 if self._index.kinds[path] == FileKind.LIBRARY else 0.2)

    def _introduction(self, folder: str) -> tuple[str, Prose] | None:
        packages = [
            path for path in self._own[folder] if path in self._files and self._index.links[path].is_package
        ]
        for path in (*packages, *(join(folder, name) for name in _INTRODUCTIONS)):
            if path in self._files and (doc := self._index.facts[path].doc):
                return path, doc
        return None

    def _summary(self, readings: list[Reading], concepts: tuple[str, ...]) -> tuple[Part, ...]:
        known = [Target(reading.path, reading.best_known) for reading in readings[:5] if reading.best_known][
            :3
        ]
        if known:
            return ("Home of ", *listed([named(target, target.symbol) for target in known]), ".")
        return (Node(Tag.SPAN, (", ".join(concepts[:5]),), style="muted"),) if concepts else ()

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
        return Item(folder, "folder", len(self._under[folder]), "file", report.summary, bool(report.keywords))

    def _file_item(self, path: str) -> Item:
        size = self._entries[path].size
        if path not in self._files:
            return Item(path, "binary", size, "byte")
        report, lines = self._files[path], self._lines[path]
        return Item(path, report.kind, lines or size, "line" if lines or not size else "byte", report.summary)

    def _main_parts(self) -> list[Item]:
        library_lines: Counter[str] = Counter()
        for path, kind in self._index.kinds.items():
            for folder in (
                ancestors(path) if kind == FileKind.LIBRARY and self._index.facts[path].symbols else ()
            ):
                library_lines[folder] += self._lines[path]
        folders = main_folders(self._children, library_lines)
        parts = [self._folder_item(folder) for folder in folders if not name_of(folder).startswith(".")]
        return parts if len(parts) > 1 else []

    def _keywords(self, members: list[str], abridged: bool) -> tuple[Heading, ...]:
        if not abridged:
            return tuple(headings(chain.from_iterable(self._postings[path] for path in members)))
        uses = self._index.views.uses
        defined = (
            (len(uses(path).get(posting.symbol, ())).bit_length() + (posting.kind == "class"), term, posting)
            for path in members
            for term, posting in self._postings[path]
            if posting.kind in ("class", "function", "heading", "enum")
        )
        leading = sorted(defined, key=lambda found: -found[0])[:_LEADING]
        return tuple(headings((term, posting) for _, term, posting in leading))
