"""The whole map as Markdown files, laid out like the tree."""

from __future__ import annotations

import posixpath
import re
from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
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
from .brief import brief_sections
from .markdown import MarkdownWriter, escaped, passage_starts
from .navigation import breadcrumbs
from .originals import original_url
from .pages import file_sections, folder_sections, sections_of
from .parts import Section
from .sections.analysis import line_of
from .sections.keywords import keywords as file_keywords
from .sections.source import is_excerpted

_BOOK = "comprehensive_book.md"
#: In postings.
_SMALL_INDEX = 6000
#: In bytes: what the rows of each list in `llms.txt` may take, so that it stays under 20 kB.
_FOLDER_ROWS, _FILE_ROWS = 4_500, 13_500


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
            facts = reports.facts[path]
            yield self._page(docs, path, path, brief_sections(report, facts, self._sections), bar)
            terms = Section("keywords", "Keywords", file_keywords(report, facts, stands_alone=True))
            yield self._page(keywords, path, path, [terms] if terms.blocks else [], bar)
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
        others = [
            f"[{label}]({self._relative(other, file)})" for label, other in bar.items() if other != file
        ]
        trail = " · ".join([self._writer(file).inline(breadcrumbs(path)), *others])
        blocks = [f"# {escaped(title)}", trail]
        for section in sections:
            text = self._writer(file, links_once=path in self._reports.files).blocks(section.blocks)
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
        """The ways in, the main folders and the weightiest files. The folders' pages lead to the rest."""
        reports = self._reports
        lines = [f"# {escaped(self._project)}"]
        if summary := plain(reports.folders[""].summary):
            lines += ["", f"> {escaped(summary)}"]
        lines += [
            "",
            "The page of a file is its path with `_docs.md` added, and that of a folder its `index.md`.",
        ]
        ranked = [reading.path for reading in reports.readings]
        # Each folder where the weightiest file under it stands.
        folders = dict.fromkeys(
            [*map(parent, ranked), *(each for each in reports.folders if "/" not in each)]
        )
        others = [path for path, report in reports.files.items() if report.kind != FileKind.GENERATED]
        lines += self._llms_list("Folders", [reports.folders[path] for path in folders if path], _FOLDER_ROWS)
        title = "Library files, in reading order" if ranked else "Files"
        lines += self._llms_list(title, [reports.files[path] for path in ranked or others], _FILE_ROWS)
        lines += ["", "## Optional", "", "- [Front page](index.md): where to start, and every folder."]
        lines += [f"- [Book]({_BOOK}): every file's overview.", "- [Keywords](keywords.md): the index."]
        return "\n".join(lines) + "\n"

    def _llms_list(self, title: str, reports: Sequence[FileReport | FolderReport], room: int) -> list[str]:
        rows: list[str] = []
        for report in reports:
            kind = PlaceKind.FILE if isinstance(report, FileReport) else PlaceKind.FOLDER
            row = f"- [{escaped(title_of(report))}]({self._url(Place(kind, report.path), 'llms.txt')})"
            if summary := plain(report.summary):
                row += f": {escaped(summary)}"
            room -= len(row.encode()) + 1
            if room < 0:
                rows.append(f"- [{len(reports) - len(rows):,} more](index.md)")
                break
            rows.append(row)
        return ["", f"## {title}", "", *rows] if rows else []

    def _writer(self, file: str, links_once: bool = False) -> MarkdownWriter:
        """With `links_once`, only the first mention of each other page is a link."""
        linked = set[str]()

        def url_of(place: Place) -> str | None:
            url = self._url(place, file)
            if not url or not links_once:
                return url
            page = url.partition("#")[0]
            is_own = place.kind is PlaceKind.FILE and file.rpartition("_")[0] == self._spelled[place.name]
            if page in linked or is_own:
                return None
            linked.add(page)
            return url

        return MarkdownWriter(self._reports.facts, url_of)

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
        if at.startswith(("def-", "use-", "L")):
            return self._at_line(place.name, line_of(facts, re.sub("^use-", "def-", at)), page)
        if at.startswith("flow-"):
            at = "flows"
        # A brief analysis may have nothing to say.
        if at in self._sections and at != "analysis":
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
