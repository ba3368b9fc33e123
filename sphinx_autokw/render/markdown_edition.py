"""The whole map as Markdown files, laid out like the tree."""

from __future__ import annotations

import posixpath
from bisect import bisect
from collections.abc import Iterable, Iterator
from urllib.parse import quote

from ..model.kinds import FileKind
from ..model.markup import Place, PlaceKind, plain
from ..paths import join, name_of, parent
from ..reports.addresses import FRONT, KEYWORDS, marked, respell
from ..reports.files import FileReport
from ..reports.folders import FolderReport, ItemKind
from ..reports.inventories import InventoryReport
from ..reports.keywords import KeywordReport
from ..reports.pages import MAP_TITLE, Reports, title_of
from ..settings import Settings
from .markdown import MarkdownWriter, escaped, passage_starts
from .navigation import breadcrumbs
from .originals import original_url
from .pages import file_sections, folder_sections, sections_of
from .parts import Section
from .sections.analysis import entry_anchor, line_of
from .sections.source import is_excerpted

_BOOK = "comprehensive_book.md"
#: In postings.
_SMALL_INDEX = 6000


def _spelling(name: str, is_folder: bool) -> str:
    """Every file's name gets a suffix, so only a folder can be named like one of ours."""
    is_taken = is_folder and (name.lower().endswith(".md") or name.lower() == "llms.txt")
    if is_taken or "\\" in name or len(name.encode()) > 200:
        return marked(name.replace("\\", "-")[:60], name)
    return name


def _folder_title(path: str) -> str:
    if path:
        return f"{path}/"
    return MAP_TITLE


class MarkdownEdition:
    def __init__(self, reports: Reports, settings: Settings, project: str) -> None:
        self._reports, self._settings, self._project = reports, settings, project
        items = [item for report in reports.folders.values() for item in report.items]
        self._spelled = respell([item.path for item in items if item.kind is not ItemKind.FOLDER], _spelling)
        self._sections = [name for name in settings.sections if name != "keywords"]
        #: By page that is no file's or folder's: its file.
        self._pages = {
            name: name.replace("/", "-") + ".md"
            for name, report in reports.pages.items()
            if isinstance(report, (InventoryReport, KeywordReport))
        }
        self._pages |= {KEYWORDS: "keywords.md", FRONT: "index.md"}
        self._passages: dict[str, list[int]] = {}

    def files(self) -> Iterator[tuple[str, str]]:
        """Each file's path and text."""
        reports = self._reports
        for path, report in reports.files.items():
            docs, keywords = self._spelled[path] + "_docs.md", self._spelled[path] + "_kw.md"
            bar = {"Page": docs, "Keywords": keywords}
            yield self._page(
                docs, path, path, file_sections(report, reports.facts[path], self._sections), bar
            )
            yield self._page(
                keywords, path, path, file_sections(report, reports.facts[path], ["keywords"]), bar
            )
        for folder in reports.folders.values():
            yield from self._folder(folder)
        for name, file in self._pages.items():
            if name != FRONT:
                other = reports.pages[name]
                yield self._page(file, title_of(other), "", self._shared_page(name), {})
        yield _BOOK, self._book()
        yield "llms.txt", self._llms()

    def _shared_page(self, name: str) -> list[Section]:
        """`keywords.md` holds the whole index where that is small, as one file is easier to search."""
        reports = self._reports.pages
        report = reports[name]
        sections = sections_of(report, self._reports.facts, ())
        if name != KEYWORDS or not isinstance(report, KeywordReport):
            return sections
        titles = dict(report.pages)
        parts = [part for part in map(reports.get, titles) if isinstance(part, KeywordReport)]
        if sum(len(heading.postings) for part in parts for heading in part.headings) < _SMALL_INDEX:
            for part in parts:
                blocks = sections_of(part, self._reports.facts, ())[0].blocks
                sections.append(Section(part.name, titles[part.name], blocks[1:]))
        return sections

    def _folder(self, report: FolderReport) -> Iterator[tuple[str, str]]:
        path, title = report.path, _folder_title(report.path)
        index, doc, sub = (join(self._spelled[path], name) for name in ("index.md", "doc.md", "sub.md"))
        bar = {"Contents": index, "Description": doc, "Keywords": sub}
        listing = folder_sections(report, ("metadata", "contents"))
        if not path:
            bar["Book"] = _BOOK
            listing = sections_of(self._reports.pages[FRONT], self._reports.facts, ())
        yield self._page(index, title, path, listing, bar)
        yield self._page(
            doc, title, path, folder_sections(report, ("overview", "architecture", "dependencies")), bar
        )
        yield self._page(sub, title, path, folder_sections(report, ("keywords",)), bar)

    def _page(
        self, file: str, title: str, path: str, sections: Iterable[Section], bar: dict[str, str]
    ) -> tuple[str, str]:
        writer = self._writer(file)
        others = [
            f"[{label}]({self._relative(other, file)})" for label, other in bar.items() if other != file
        ]
        trail = " · ".join([writer.inline(breadcrumbs(path)), *others])
        blocks = [f"# {escaped(title)}", trail]
        for section in sections:
            text = writer.blocks(section.blocks)
            if text and section.title:
                blocks.append(f"## {section.title}")
            if text:
                blocks.append(text)
        return file, "\n\n".join(blocks) + "\n"

    def _book(self) -> str:
        """Folders in the order of their best file to read, and their files likewise."""
        reports, writer = self._reports, self._writer(_BOOK)
        order = {reading.path: position for position, reading in enumerate(reports.readings)}
        by_folder: dict[str, list[FileReport]] = {"": []}
        for path in sorted(reports.files, key=lambda path: order.get(path, len(order))):
            by_folder.setdefault(parent(path), []).append(reports.files[path])
        chapters = [f"# {escaped(self._project)}"]
        for folder, files in by_folder.items():
            title = escaped(_folder_title(folder))
            chapters.append(f"## [{title}]({self._url(Place(PlaceKind.FOLDER, folder), _BOOK)})")
            overviews = folder_sections(reports.folders[folder], ["overview"])
            chapters += [writer.blocks(overview.blocks) for overview in overviews]
            for report in (report for report in files if report.kind != FileKind.GENERATED):
                url = self._url(Place(PlaceKind.FILE, report.path), _BOOK)
                chapters.append(f"### [{escaped(name_of(report.path))}]({url})")
                overviews = file_sections(report, reports.facts[report.path], ["overview"])
                chapters += [writer.blocks(overview.blocks) for overview in overviews]
        return "\n\n".join(chapters) + "\n"

    def _llms(self) -> str:
        reports = self._reports
        ranked = [reading.path for reading in reports.readings]
        others = [path for path, report in reports.files.items() if report.kind != FileKind.GENERATED]
        lines = [f"# {escaped(self._project)}"]
        if summary := plain(reports.folders[""].summary):
            lines += ["", f"> {escaped(summary)}"]
        groups = {"Library files, in reading order": ranked, "Optional": sorted(set(others) - set(ranked))}
        for title, paths in groups.items():
            if paths:
                lines += ["", f"## {title}", "", *map(self._llms_row, paths)]
        return "\n".join(lines) + "\n"

    def _llms_row(self, path: str) -> str:
        row = f"- [{escaped(path)}]({self._url(Place(PlaceKind.FILE, path), 'llms.txt')})"
        if summary := plain(self._reports.files[path].summary):
            row += f": {escaped(summary)}"
        return row

    def _writer(self, file: str) -> MarkdownWriter:
        return MarkdownWriter(self._reports.facts, lambda place: self._url(place, file))

    def _relative(self, target: str, file: str) -> str:
        return quote(posixpath.relpath("/" + target, "/" + parent(file)))

    def _url(self, place: Place, file: str) -> str | None:
        match place.kind:
            case PlaceKind.ORIGINAL:
                return original_url(self._settings.source_url, place.name, 1)
            case PlaceKind.PAGE if place.name in self._pages:
                return self._relative(self._pages[place.name], file)
            case PlaceKind.FOLDER if place.anchor:
                return self._relative(join(self._spelled[place.name], "sub.md"), file)
            case PlaceKind.FOLDER:
                return self._relative(join(self._spelled[place.name], "index.md"), file)
            case PlaceKind.FILE:
                return self._in_file(place, self._relative(self._spelled[place.name] + "_docs.md", file))
        return None

    def _in_file(self, place: Place, page: str) -> str | None:
        facts, at = self._reports.facts[place.name], place.anchor
        entry = at
        if not at.startswith("use-"):
            entry = entry_anchor(facts, at)
        if entry and "analysis" in self._sections:
            return f"{page}#{entry}"
        if at.startswith(("def-", "L")):
            return self._at_line(place.name, line_of(facts, at), page)
        if at in self._sections:
            return f"{page}#{at}"
        return page

    def _at_line(self, path: str, line: int, page: str) -> str | None:
        """A forge has an anchor for each line of the file itself. Ours are only those of passages."""
        facts = self._reports.facts[path]
        if self._settings.source_url and facts.language != "notebook":
            return original_url(self._settings.source_url, path, line)
        if "source" not in self._sections:
            return page
        if path not in self._passages:
            self._passages[path] = passage_starts(facts)
        passage = bisect(self._passages[path], line) - 1
        if passage > 0 and not is_excerpted(facts):
            return f"{page}#L{self._passages[path][passage]}"
        return f"{page}#source"
