"""The ways out of a page that need no script. Our pages are in no toctree, so the theme draws none."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape

from ..model.markup import Node, Part, Place, PlaceKind, Tag
from ..paths import ancestors, name_of
from ..reports.addresses import FRONT, KEYWORDS
from ..reports.files import FileReport
from ..reports.folders import FolderReport
from ..reports.keywords import KeywordReport
from ..reports.pages import MAP_TITLE, FrontReport, LookupReport, Report, title_of
from .parts import Section, folder_label, joined, link, node, paragraph, to_folder


def breadcrumbs(path: str) -> list[Part]:
    """Links to the front page and to each folder above a path."""
    folders = [to_folder(folder, name_of(folder)) for folder in reversed(list(ancestors(path))) if folder]
    return joined([link(Place(PlaceKind.PAGE, FRONT), MAP_TITLE), *folders], " / ")


def navigation(report: Report) -> Node:
    """What stands above the title: breadcrumbs, the look-up, and the pages before and after."""
    parts = []
    if trail := _trail(report):
        parts.append(paragraph(*trail, " /", style="trail"))
    if steps := _siblings(report):
        parts.append(paragraph(*joined(steps, " "), style="siblings"))
    if not isinstance(report, LookupReport):
        parts.append(node(Tag.LOOKUP))
    return node(Tag.DIV, *parts, style="navigation")


def section_bar(report: Report, address: str, sections: Sequence[Section]) -> str:
    """The HTML of the bar that stays at the top of the window. It tells the scripts which page this is."""
    name, path = title_of(report), ""
    if isinstance(report, (FileReport, FolderReport)):
        name, path = name_of(report.path), report.path
    attributes = f'aria-label="Sections" data-path="{escape(path)}" data-address="{escape(address)}"'
    links = "".join(f'<a href="#{each.name}">{escape(each.title)}</a>' for each in sections if each.title)
    return f'<nav class="autokw-bar" {attributes}><a href="#">{escape(name)}</a><div>{links}</div></nav>\n'


def _trail(report: Report) -> list[Part]:
    if isinstance(report, FrontReport):
        return []
    if isinstance(report, (FileReport, FolderReport)):
        return breadcrumbs(report.path)
    if isinstance(report, KeywordReport) and report.name != KEYWORDS:
        return [*breadcrumbs(""), " / ", link(Place(PlaceKind.PAGE, KEYWORDS), "Keywords")]
    return breadcrumbs("")


def _siblings(report: Report) -> list[Part]:
    if isinstance(report, FileReport):
        kind, label = PlaceKind.FILE, name_of
    elif isinstance(report, FolderReport):
        kind, label = PlaceKind.FOLDER, folder_label
    else:
        return []
    before, after = report.siblings
    steps: list[Part] = []
    if before:
        steps.append(link(Place(kind, before), f"← {label(before)}"))
    if after:
        steps.append(link(Place(kind, after), f"{label(after)} →"))
    return steps
