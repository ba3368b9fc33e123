"""The sections of a folder's page."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ..model.kinds import FileKind
from ..model.links import Target
from ..model.markup import Look, Node, Part, Place, PlaceKind, Tag
from ..paths import join, name_of, relative
from ..reports.addresses import KEYWORDS
from ..reports.folders import FolderReport
from ..reports.maps import Item
from ..reports.reading import Reading
from ..reports.summaries import counted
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
        blocks.append(
            node(Tag.DIV, first, *shown, *([folded("More", *rest)] if rest else []), style=Look.PROSE)
        )
    blocks += concept_chips(report.concepts, report.path)
    if report.key_files and report.path:
        blocks += [node(Tag.RUBRIC, "Key files"), reading_list(report.key_files, report.path)]
    return blocks


def reading_list(readings: Sequence[Reading], folder: str) -> Node:
    rows = []
    for reading in readings:
        grounds: list[Part] = [counted(reading.lines, "line")]
        if reading.users:
            grounds.append(f", used by {counted(reading.users, 'library file')}")
        if reading.best_known:
            grounds += [", most of all for ", to_definition(Target(reading.path, reading.best_known))]
        title = link(Place(PlaceKind.FILE, reading.path), node(Tag.STRONG, relative(reading.path, folder)))
        rows.append(
            node(Tag.LI, paragraph(title, " ", *reading.summary), paragraph(*grounds, ".", style="muted"))
        )
    return node(Tag.OL, *rows, style="reading")


def contents(report: FolderReport) -> list[Node]:
    generated = [item for item in report.items if item.kind == FileKind.GENERATED]
    apart = generated if len(generated) > _GENERATED_ROWS else []
    items = [item for item in report.items if not (apart and item.kind == FileKind.GENERATED)]
    blocks = [table(("Name", "Summary", "Size"), map(_row, items), "contents")] if items else []
    if apart:
        names = joined(link(Place(PlaceKind.FILE, item.path), name_of(item.path)) for item in apart)
        blocks.append(folded(counted(len(apart), "generated file"), paragraph(*names)))
    return blocks


def _row(item: Item) -> tuple[Sequence[Part], ...]:
    amount = size_of(item.amount) if item.unit == "byte" else counted(item.amount, item.unit)
    if item.kind == "binary":
        return [name_of(item.path)], [muted("Binary.")], [amount]
    if item.kind == "folder":
        return (
            [link(Place(PlaceKind.FOLDER, item.path), node(Tag.STRONG, folder_label(item.path)))],
            item.summary,
            [amount],
        )
    mark: list[Part] = (
        [node(Tag.SPAN, "generated", style=Look.MARK), " "] if item.kind == FileKind.GENERATED else []
    )
    return [link(Place(PlaceKind.FILE, item.path), name_of(item.path))], [*mark, *item.summary], [amount]


def architecture(report: FolderReport) -> list[Node]:
    standing, here = report.standing, join(report.path, "_")
    blocks = labelled(
        ("Entry points", lines_of(commands(report.scripts, here), 5, "commands")),
        (
            "Fan-in",
            [paragraph(f"imported by {counted(standing.fan_in, 'file')} outside it")] * bool(standing.fan_in),
        ),
        (
            "Fan-out",
            [paragraph(f"imports {counted(standing.fan_out, 'file')} outside it")] * bool(standing.fan_out),
        ),
        ("Reach", [paragraph(*reach(standing.reach))] * bool(standing.reach)),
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
            [node(Tag.SPAN, to_folder(path), " ", muted(counted(n, "import"))) for path, n in folders], 10
        )

    return labelled(("Uses", counts(report.uses)), ("Used by", counts(report.used_by)))


def keywords(report: FolderReport) -> list[Node]:
    if not report.path:
        return [paragraph(link(Place(PlaceKind.PAGE, KEYWORDS), "All keywords, A to Z"))]
    blocks = index(report.keywords, report.path)
    if not report.abridged:
        return (
            [folded(f"{counted(len(report.keywords), 'keyword')}, A to Z", *blocks)]
            if len(report.keywords) > 30
            else blocks
        )
    below = [
        link(Place(PlaceKind.FOLDER, item.path, "keywords"), folder_label(item.path))
        for item in report.items
        if item.indexed
    ]
    return [
        *([folded(f"The {len(report.keywords)} leading definitions, A to Z", *blocks)] if blocks else []),
        *labelled(("Subfolders", run_of(below, 40))),
        paragraph(to_lookup("Look up any keyword in this folder", folder=report.path, style=Look.EXTRA)),
    ]


FOLDER_SECTIONS: dict[str, tuple[str, Callable[[FolderReport], list[Node]]]] = {
    "metadata": ("", metadata),
    "overview": ("Overview", overview),
    "contents": ("Contents", contents),
    "architecture": ("Architecture", architecture),
    "dependencies": ("Dependencies", dependencies),
    "keywords": ("Keywords", keywords),
}
