"""The front page: the root folder's page, led by where to start."""

from __future__ import annotations

from ..model.markup import Node, Place, PlaceKind, Tag
from ..reports.addresses import KEYWORDS
from ..reports.inventories import INVENTORIES
from ..reports.main_flows import MainFlows
from ..reports.pages import FrontReport
from . import folder
from .parts import Cut, Section, code, lines_of, link, muted, node, paragraph, run_of, table, to_file
from .sections.flows import flow_anchor, label_of, titled_flow

_LANGUAGES_SHOWN = 8
_STARTS_SHOWN = 10


def start_here(report: FrontReport) -> list[Node]:
    if not report.folder.key_files:
        return []
    return [folder.reading_list(report.folder.key_files, "")]


def front_sections(report: FrontReport) -> list[Section]:
    root = report.folder
    flawed = [to_file(site.path) for site in report.flawed]
    return [
        Section("metadata", "", folder.metadata(root)),
        Section("overview", "", folder.overview(root)),
        Section("start-here", "Start here", start_here(report)),
        Section("architecture", "Architecture", folder.architecture(root)),
        Section("flows", "Flows", _flows(report.flows)),
        Section("inventories", "Indexes and inventories", _inventories(report)),
        Section("contents", "Contents", folder.contents(root)),
        Section("languages", "Languages", _languages(report)),
        Section("not-analysed", "Not analysed", run_of(flawed, 20)),
    ]


def _flows(main: MainFlows) -> list[Node]:
    blocks = []
    if len(main.starts) > 1:
        rows = [
            (
                link(Place(PlaceKind.FILE, path, flow_anchor(start)), *label_of(start)),
                " ",
                muted(start.help or code(start.function.symbol)),
            )
            for path, start in main.starts
        ]
        cut = Cut(("on the pages of their files",), dropped=main.left_out)
        blocks.append(
            paragraph("Each leads to its main steps. Those that run most code come first.", style="muted")
        )
        blocks += lines_of(rows, _STARTS_SHOWN, "flows", cut)
    return [*blocks, *titled_flow(main.shown, is_folded=True)] if main.shown else blocks


def _inventories(report: FrontReport) -> list[Node]:
    rows = [
        node(
            Tag.LI,
            link(Place(PlaceKind.PAGE, f"inventories/{name}"), INVENTORIES[name].title),
            " ",
            muted(f"{count:,}"),
        )
        for name, count in report.inventories
    ]
    return [
        node(
            Tag.UL,
            node(Tag.LI, link(Place(PlaceKind.PAGE, KEYWORDS), "Keywords, A to Z")),
            *rows,
            style="lines columns",
        )
    ]


def _languages(report: FrontReport) -> list[Node]:
    languages = list(report.folder.languages)
    if not languages:
        return []
    rest = languages[_LANGUAGES_SHOWN:]
    if len(rest) > 1:
        others = f"{len(rest)} others", sum(files for _, files, _ in rest), sum(lines for _, _, lines in rest)
        languages[_LANGUAGES_SHOWN:] = [others]
    rows = (([name], [f"{files:,}"], [f"{lines:,}"]) for name, files, lines in languages)
    return [table(("Language", "Files", "Lines"), rows, "numbers")]
