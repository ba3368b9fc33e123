"""The bar at the top of each page. Our pages are in no toctree, so the theme draws nothing for them."""

from __future__ import annotations

from ..model.markup import Node, Part, Place, PlaceKind, Tag
from ..paths import ancestors, name_of
from ..reports.addresses import FRONT, KEYWORDS
from ..reports.files import FileReport
from ..reports.folders import FolderReport
from ..reports.keywords import KeywordReport
from ..reports.pages import MAP_TITLE, FrontReport, LookupReport, Report
from .parts import folder_label, joined, link, node, paragraph, to_folder


def breadcrumbs(path: str) -> list[Part]:
    """Links to the front page and to each folder above a path."""
    folders = [to_folder(folder, name_of(folder)) for folder in reversed(list(ancestors(path))) if folder]
    return joined([link(Place(PlaceKind.PAGE, FRONT), MAP_TITLE), *folders], " / ")


def navigation(report: Report) -> Node:
    trail: list[Part] = [] if isinstance(report, FrontReport) else breadcrumbs("")
    steps = []
    if isinstance(report, (FileReport, FolderReport)):
        trail = breadcrumbs(report.path)
        kind, label = (
            (PlaceKind.FILE, name_of) if isinstance(report, FileReport) else (PlaceKind.FOLDER, folder_label)
        )
        before, after = report.siblings
        steps += [link(Place(kind, before), "← ", label(before))] if before else []
        steps += [link(Place(kind, after), label(after), " →")] if after else []
    elif isinstance(report, KeywordReport) and report.name != KEYWORDS:
        trail += [" / ", link(Place(PlaceKind.PAGE, KEYWORDS), "Keywords")]
    return node(
        Tag.DIV,
        *([paragraph(*trail, " /", style="trail")] if trail else []),
        *([] if isinstance(report, LookupReport) else [node(Tag.LOOKUP)]),
        *([paragraph(*joined(steps, " · "), style="siblings")] if steps else []),
        style="navigation",
    )
