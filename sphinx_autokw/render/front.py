"""The front page: the root folder's page, led by where to start."""

from __future__ import annotations

from collections.abc import Sequence

from ..model.markup import Node, Part, Place, PlaceKind, Tag
from ..model.wiring import ANY_REST
from ..reports.addresses import KEYWORDS
from ..reports.inventories import INVENTORIES
from ..reports.inventories.rows import Row
from ..reports.main_flows import MainFlows
from ..reports.pages import FrontReport
from ..reports.starts import Start
from ..reports.wording import counted, listed
from ..text.stems import letters_of
from . import folder
from .keyword_index import to_lookup
from .parts import Cut, Section, code, joined, lines_of, link, muted, node, paragraph, run_of, table, to_file
from .sections.flows import flow_anchor, label_of, titled_flow

_LEAST_LANGUAGE_SHARE = 0.02
_STARTS_SHOWN, _CONCEPTS_SHOWN, _LONGEST_PATH = 10, 6, 45
_LOWER_BOUNDS = (
    "routes",
    "commands",
    "environment",
    "options",
    "exceptions",
    "packages",
    "todos",
    "untested",
)
_COUNTED_APART = ("routes", "commands", "options")
_BY_FILE = ("todos", "security-notes", "hotspots", "untested")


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
                muted(start.help or _handler(start)),
            )
            for path, start in main.starts
        ]
        cut = Cut(("on the pages of their files",), dropped=main.left_out)
        blocks.append(
            paragraph("Each leads to its main steps. Those that run most code come first.", style="muted")
        )
        blocks += lines_of(rows, _STARTS_SHOWN, "flows", cut)
    return [*blocks, *titled_flow(main.shown, is_folded=True)] if main.shown else blocks


def _handler(start: Start) -> Part:
    """Its file, where its name only repeats the command."""
    name = start.function.symbol
    if letters_of(name) not in ("", "main", letters_of(start.label.rpartition(" ")[2])):
        return code(name)
    return f"in {start.function.path}" if start.label else ""


def _inventories(report: FrontReport) -> list[Node]:
    rows = [
        node(
            Tag.LI,
            link(Place(PlaceKind.PAGE, f"inventories/{name}"), INVENTORIES[name].title),
            " ",
            muted(*_contents(report, name, count)),
        )
        for name, count in report.inventories
    ]
    terms = joined(to_lookup(each, query=each) for each in report.folder.concepts[:_CONCEPTS_SHOWN])
    concepts = [muted(", such as ", *terms)] if terms else []
    return [
        node(
            Tag.UL,
            *rows,
            node(Tag.LI, link(Place(PlaceKind.PAGE, KEYWORDS), "Keywords, A to Z"), *concepts),
            style="lines",
        )
    ]


def _contents(report: FrontReport, inventory: str, count: int) -> list[Part]:
    unread = listed([*map(code, report.unread[inventory])])
    if not count:
        return (
            ["those of ", *unread, " are not read"] if unread else ["some, whose names are not written out"]
        )
    if inventory == "cycles":
        size = counted(report.samples[inventory][0].number, "file")
        groups = f"{counted(count, 'group')} of files that import each other, {'one ' * (count > 1)}of {size}"
        return [groups, *[", outside the main code"] * (report.aside[inventory] == count)]
    amount = f"at least {count:,}" if inventory in _LOWER_BOUNDS else f"{count:,}"
    amount = f"the first {amount}" if inventory == "complexity" else amount
    lacking = [" (those of ", *unread, " are not read)"] if unread else []
    aside = 0 if inventory in _BY_FILE else report.aside.get(inventory, 0)
    if inventory in report.partly_computed:
        whose = "its own" if aside == count else "others"
        lacking.append(f" (the main code has {whose}, whose names are not written where they are used)")
    if aside == count:
        amount += ", none of them found in the main code"
    elif aside and inventory in _COUNTED_APART:
        lacking.append(f"; {aside:,} of them {'are' if aside > 1 else 'is'} outside the main code")
    return [amount, *_sample(inventory, report.samples[inventory], count), *lacking]


def _sample(inventory: str, rows: Sequence[Row], count: int) -> list[Part]:
    """The first few terms of an inventory, or the files of one whose terms are long or none."""
    if inventory in _BY_FILE:
        files = dict.fromkeys(_file_label(site.path) for row in rows for site in row.sites)
        return (
            [", for instance in " if count > len(rows) else " in ", *listed([*map(code, files)])]
            if files
            else []
        )
    shown = [
        code(label.replace(ANY_REST, "…"))
        for label in dict.fromkeys(row.term for row in rows)
        if label.count("…") < 2 and label not in ("…", "…/")
    ]
    return [": ", *joined([*shown, *["…"] * (count > len(rows))])] if shown else []


def _file_label(path: str) -> str:
    return path if len(path) <= _LONGEST_PATH else "…/" + "/".join(path.split("/")[-2:])


def _languages(report: FrontReport) -> list[Node]:
    """Those of its code, where it has several. The strip at the top says enough of one."""
    counts = dict(report.folder.code_languages)
    least = _LEAST_LANGUAGE_SHARE * sum(counts.values())
    rows = [
        ([name], [f"{files:,}"], [f"{lines:,}"])
        for name, files, lines in report.folder.languages
        if counts.get(name, 0) > least
    ]
    return [table(("Main languages", "Files in the map", "Their lines"), rows, "numbers")] if rows[1:] else []
