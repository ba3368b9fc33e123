"""Any page, as a title and sections."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from ..model.facts import Facts
from ..model.kinds import FileKind
from ..model.markup import Look, Node, Tag, plain
from ..reports.files import FileReport
from ..reports.folders import FolderReport
from ..reports.inventories import InventoryReport
from ..reports.keywords import KeywordReport
from ..reports.pages import FrontReport, Report
from .folder import FOLDER_SECTIONS
from .front import front_sections, start_here
from .inventories import inventory
from .keyword_index import keyword_sections
from .parts import Section
from .sections import FILE_SECTIONS, MACHINE_MADE_SECTIONS

#: The section of a folder that stands for one of a file.
_IN_A_FOLDER = {"analysis": "contents"}


def search_text(report: Report) -> str:
    """All that Sphinx's own search learns of a page beside its title. The look-up has the rest."""
    if isinstance(report, FileReport) and report.kind != FileKind.GENERATED:
        return " ".join([plain(report.summary), *(concept.form for concept in report.concepts)])
    if isinstance(report, FolderReport):
        return " ".join([plain(report.summary), *report.concepts])
    return ""


def file_sections(report: FileReport, facts: Facts, names: Iterable[str]) -> list[Section]:
    sections = []
    for name in names:
        if name not in FILE_SECTIONS or (facts.machine_made and name not in MACHINE_MADE_SECTIONS):
            continue
        title, render = FILE_SECTIONS[name]
        sections.append(Section(name, title, render(report, facts)))
    return _with_content(sections)


def folder_sections(report: FolderReport, names: Iterable[str] = FOLDER_SECTIONS) -> list[Section]:
    sections = []
    for name in names:
        if name in FOLDER_SECTIONS:
            title, render = FOLDER_SECTIONS[name]
            sections.append(Section(name, title, render(report)))
    return _with_content(sections)


def sections_of(report: Report, files: Mapping[str, Facts], names: Iterable[str]) -> list[Section]:
    """The sections of a page that have something to say. `names` chooses those of a file."""
    match report:
        case FileReport():
            return file_sections(report, files[report.path], names)
        case FolderReport():
            return folder_sections(report)
        case FrontReport():
            return _with_content(front_sections(report))
        case InventoryReport():
            return [Section(report.name, "", inventory(report))]
        case KeywordReport():
            return keyword_sections(report)
    return [Section("lookup", "", [Node(Tag.LOOKUP, style=Look.FULL)])]


def embedded_sections(
    report: Report, files: Mapping[str, Facts], names: Sequence[str] | None, usual: Sequence[str]
) -> list[Section]:
    """What a directive shows: the named sections of a page, or else its usual ones."""
    if isinstance(report, FileReport):
        return file_sections(report, files[report.path], names or usual)
    if isinstance(report, FrontReport) and names == ("start-here",):
        return _with_content([Section("start-here", "", start_here(report))])
    if isinstance(report, FrontReport):
        report = report.folder
    if isinstance(report, FolderReport):
        chosen = [_IN_A_FOLDER.get(name, name) for name in names or FOLDER_SECTIONS]
        return folder_sections(report, dict.fromkeys(chosen))
    return sections_of(report, files, ())


def _with_content(sections: Iterable[Section]) -> list[Section]:
    return [section for section in sections if section.blocks]
