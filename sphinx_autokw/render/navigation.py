"""The bar at the top of each page. Our pages are in no toctree, so the theme draws nothing for them."""

from __future__ import annotations

from ..index.addresses import FRONT, KEYWORDS
from ..index.paths import ancestors, name_of
from ..index.reports import FileReport, FolderReport, FrontReport, KeywordReport, LookupReport, Report
from ..markup import Node, Part, Place
from .parts import folder_label, joined, link, node, paragraph, to_folder

MAP_TITLE = "Repository map"


def breadcrumbs(path: str) -> list[Part]:
    """Links to the front page and to each folder above a path."""
    folders = [to_folder(folder, name_of(folder)) for folder in reversed(list(ancestors(path))) if folder]
    return joined([link(Place("page", FRONT), MAP_TITLE), *folders], " / ")


def navigation(report: Report) -> Node:
    trail: list[Part] = [] if isinstance(report, FrontReport) else breadcrumbs("")
    steps = []
    if isinstance(report, (FileReport, FolderReport)):
        trail = breadcrumbs(report.path)
        kind, label = ("file", name_of) if isinstance(report, FileReport) else ("folder", folder_label)
        before, after = report.siblings
        steps += [link(Place(kind, before), "← ", label(before))] if before else []
        steps += [link(Place(kind, after), label(after), " →")] if after else []
    elif isinstance(report, KeywordReport) and report.name != KEYWORDS:
        trail += [" / ", link(Place("page", KEYWORDS), "Keywords")]
    return node(
        "div",
        *([paragraph(*trail, " /", style="trail")] if trail else []),
        *([] if isinstance(report, LookupReport) else [node("lookup")]),
        *([paragraph(*joined(steps, " · "), style="siblings")] if steps else []),
        style="navigation",
    )
