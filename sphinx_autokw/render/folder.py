"""The sections of a folder's page."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ..index.addresses import KEYWORDS
from ..index.links import Target
from ..index.paths import join, name_of, relative
from ..index.reports import FolderReport, Item, Reading
from ..index.summaries import counted
from ..markup import Node, Part, Place
from .diagrams import arcs
from .keyword_index import concept_chips, index, to_lookup
from .parts import (
    folded,
    folder_label,
    joined,
    labelled,
    lines_of,
    link,
    muted,
    node,
    paragraph,
    run_of,
    size_of,
    table,
    to_definition,
    to_folder,
    to_line,
)
from .sections.architecture import commands, cycle, reach

#: More generated files than this are a list of names, not rows.
_GENERATED_ROWS = 30
_INTRODUCTION_BLOCKS = 4


def metadata(report: FolderReport) -> list[Node]:
    if not report.languages:
        return []
    files = sum(count for _, count, _ in report.languages)
    lines = sum(count for _, _, count in report.languages)
    shares = [(name, round(100 * count / (lines or 1))) for name, _, count in report.languages[:4]]
    mix = ", ".join(name if share == 100 else f"{name} {share}%" for name, share in shares if share)
    return [
        paragraph(
            " · ".join(filter(None, (counted(files, "text file"), counted(lines, "line"), mix))),
            style="strip",
        )
    ]


def overview(report: FolderReport) -> list[Node]:
    blocks = []
    if report.introduction:
        path, doc = report.introduction
        first = paragraph(*doc.summary, " ", to_line(path, doc.line, name_of(path), style="line"))
        shown, rest = doc.rest[:_INTRODUCTION_BLOCKS], doc.rest[_INTRODUCTION_BLOCKS:]
        blocks.append(node("div", first, *shown, *([folded("More", *rest)] if rest else []), style="prose"))
    blocks += concept_chips(report.concepts, report.path)
    if report.key_files and report.path:
        blocks += [node("rubric", "Key files"), reading_list(report.key_files, report.path)]
    return blocks


def reading_list(readings: Sequence[Reading], folder: str) -> Node:
    rows = []
    for reading in readings:
        grounds: list[Part] = [counted(reading.lines, "line")]
        if reading.users:
            grounds.append(f", used by {counted(reading.users, 'library file')}")
        if reading.best_known:
            grounds += [", most of all for ", to_definition(Target(reading.path, reading.best_known))]
        title = link(Place("file", reading.path), node("strong", relative(reading.path, folder)))
        rows.append(
            node("li", paragraph(title, " ", *reading.summary), paragraph(*grounds, ".", style="muted"))
        )
    return node("ol", *rows, style="reading")


def contents(report: FolderReport) -> list[Node]:
    generated = [item for item in report.items if item.kind == "generated"]
    apart = generated if len(generated) > _GENERATED_ROWS else []
    items = [item for item in report.items if not (apart and item.kind == "generated")]
    blocks = [table(("Name", "Summary", "Size"), map(_row, items), "contents")] if items else []
    if apart:
        names = joined(link(Place("file", item.path), name_of(item.path)) for item in apart)
        blocks.append(folded(counted(len(apart), "generated file"), paragraph(*names)))
    return blocks


def _row(item: Item) -> tuple[Sequence[Part], ...]:
    amount = size_of(item.amount) if item.unit == "byte" else counted(item.amount, item.unit)
    if item.kind == "binary":
        return [name_of(item.path)], [muted("Binary.")], [amount]
    if item.kind == "folder":
        return (
            [link(Place("folder", item.path), node("strong", folder_label(item.path)))],
            item.summary,
            [amount],
        )
    mark: list[Part] = [node("span", "generated", style="mark"), " "] if item.kind == "generated" else []
    return [link(Place("file", item.path), name_of(item.path))], [*mark, *item.summary], [amount]


def architecture(report: FolderReport) -> list[Node]:
    role, here = report.role, join(report.path, "_")
    blocks = labelled(
        ("Entry points", lines_of(commands(report.scripts, here), 5, "commands")),
        ("Fan-in", [paragraph(f"imported by {counted(role.fan_in, 'file')} outside it")] * bool(role.fan_in)),
        ("Fan-out", [paragraph(f"imports {counted(role.fan_out, 'file')} outside it")] * bool(role.fan_out)),
        ("Reach", [paragraph(*reach(role.reach))] * bool(role.reach)),
        ("Import cycles", lines_of([cycle(found, here) for found in report.cycles], 3, "cycles")),
    )
    if len(report.map.items) > 1:
        caption = "Each arrow leads to what is imported. Only the strongest are drawn."
        blocks += [
            arcs(report.map, report.path),
            *[paragraph(caption, style="muted legend")] * bool(report.map.edges),
        ]
    return blocks


def dependencies(report: FolderReport) -> list[Node]:
    def counts(folders: Sequence[tuple[str, int]]) -> list[Node]:
        return run_of(
            [node("span", to_folder(path), " ", muted(counted(n, "import"))) for path, n in folders], 10
        )

    return labelled(("Uses", counts(report.uses)), ("Used by", counts(report.used_by)))


def keywords(report: FolderReport) -> list[Node]:
    if not report.path:
        return [paragraph(link(Place("page", KEYWORDS), "All keywords, A to Z"))]
    blocks = index(report.keywords, report.path)
    if not report.abridged:
        return (
            [folded(f"{counted(len(report.keywords), 'keyword')}, A to Z", *blocks)]
            if len(report.keywords) > 30
            else blocks
        )
    below = [
        link(Place("folder", item.path, "keywords"), folder_label(item.path))
        for item in report.items
        if item.indexed
    ]
    return [
        *([folded(f"The {len(report.keywords)} leading definitions, A to Z", *blocks)] if blocks else []),
        *labelled(("Subfolders", run_of(below, 40))),
        paragraph(to_lookup("Look up any keyword in this folder", folder=report.path, style="extra")),
    ]


FOLDER_SECTIONS: dict[str, tuple[str, Callable[[FolderReport], list[Node]]]] = {
    "metadata": ("", metadata),
    "overview": ("Overview", overview),
    "contents": ("Contents", contents),
    "architecture": ("Architecture", architecture),
    "dependencies": ("Dependencies", dependencies),
    "keywords": ("Keywords", keywords),
}
