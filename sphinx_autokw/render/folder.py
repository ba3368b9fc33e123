"""The sections of a folder's page."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ..languages.conventions import is_vendored
from ..model.facts import Prose
from ..model.kinds import FileKind
from ..model.links import Target
from ..model.markup import Look, Node, Part, Place, PlaceKind, Tag, plain
from ..paths import join, name_of, relative
from ..reports.addresses import KEYWORDS
from ..reports.content_summaries import is_mere_count
from ..reports.folders import FolderReport, Item, ItemKind, Measure
from ..reports.maps import Diagram
from ..reports.reading import Reading
from ..reports.wording import UNNAMED, counted, listed, listed_first
from .diagrams import box_labels, layers
from .keyword_index import concept_chips, index, to_lookup
from .parts import (
    folded,
    folder_label,
    in_line,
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
_KEYWORDS_UNFOLDED = 30
_FEW_FILES, _FOLDERS_NAMED = 4, 3
#: Fewer concepts say nothing of a subject.
_FEWEST_CHIPS = 3
_MAIN_SHARE = 0.1


def metadata(report: FolderReport) -> list[Node]:
    files = sum(count for _, count, _ in report.languages)
    # The listing says as much of a few files, and the summary of a folder without code.
    if not files or (report.path and (files <= _FEW_FILES or not report.code_languages)):
        return []
    lines = sum(count for _, _, count in report.languages)
    facts = [f"{counted(files, 'text file')} mapped", counted(lines, "line")]
    if report.unread:
        facts[1] += f", without those of {counted(report.unread, 'file')} not shown"
    if 2 * report.generated_lines > lines:
        facts[1] += ", most of them generated"
    # In a folder of data, a few scripts are not what it is written in.
    code = sum(count for _, count in report.code_languages)
    if code and (not report.path or 4 * code >= lines - report.generated_lines):
        names = [
            name
            for name, count in report.code_languages
            if count >= _MAIN_SHARE * report.code_languages[0][1]
        ]
        is_all = len(names) == len(report.code_languages) and bool(report.path)
        names = [name for name in names if not name.endswith(" header")] or names
        facts.append(f"code {'' if is_all else 'mainly '}in {plain(listed(names))}")
    return [paragraph(" · ".join(facts), style="strip")]


def overview(report: FolderReport) -> list[Node]:
    blocks = []
    if report.introduction:
        blocks.append(_introduction(*report.introduction))
    elif report.summary and report.path and not _repeats_listing(report):
        blocks.append(paragraph(*report.summary))
    if report.key_files and report.path:
        blocks += [node(Tag.RUBRIC, "Key files"), reading_list(report.key_files, report.path)]
    return blocks


def _repeats_listing(report: FolderReport) -> bool:
    said = plain(report.summary)
    return is_mere_count(report.summary) or any(
        item.summary and said.endswith(plain(item.summary)) for item in report.items if len(report.items) <= 2
    )


def _introduction(path: str, doc: Prose) -> Node:
    blocks = [paragraph(*doc.summary, " ", to_line(path, doc.line, name_of(path), style="line"))]
    blocks += doc.rest[:_INTRODUCTION_BLOCKS]
    if doc.rest[_INTRODUCTION_BLOCKS:]:
        blocks.append(folded("More", *doc.rest[_INTRODUCTION_BLOCKS:]))
    return node(Tag.DIV, *blocks, style=Look.PROSE)


def reading_list(readings: Sequence[Reading], folder: str) -> Node:
    """Each file with its summary, and under that the reason to read it."""
    rows = []
    for reading in readings:
        title = link(Place(PlaceKind.FILE, reading.path), node(Tag.STRONG, relative(reading.path, folder)))
        grounds = paragraph(*_grounds(reading), style="muted")
        rows.append(node(Tag.LI, paragraph(title, " ", *reading.summary), grounds))
    return node(Tag.OL, *rows, style="reading")


def _grounds(reading: Reading) -> list[Part]:
    grounds: list[Part] = []
    if reading.reason:
        grounds += [*reading.reason, " "]
    grounds.append(counted(reading.lines, "line"))
    if reading.users:
        whose = "" if is_vendored(reading.path) else " of the main code"
        grounds.append(f", used by at least {counted(reading.users, 'file')}{whose}")
    if reading.users > 1 and reading.best_known not in UNNAMED and not reading.reason:
        grounds += [", some of them for ", to_definition(Target(reading.path, reading.best_known))]
    return [*grounds, "."]


def contents(report: FolderReport) -> list[Node]:
    items = list(report.items)
    generated = [item for item in items if item.kind is FileKind.GENERATED]
    apart = []
    if len(generated) > _GENERATED_ROWS:
        items = [item for item in items if item.kind is not FileKind.GENERATED]
        names = joined(link(Place(PlaceKind.FILE, item.path), name_of(item.path)) for item in generated)
        apart.append(folded(counted(len(generated), "generated file"), paragraph(*names)))
    if not items:
        return apart
    return [table(("Name", "Summary", "Size in the map"), map(_row, items), "contents"), *apart]


def _row(item: Item) -> tuple[Sequence[Part], ...]:
    amount = counted(item.amount, item.unit)
    if item.unit is Measure.BYTE:
        amount = size_of(item.amount)
    if item.kind is ItemKind.BINARY:
        return [name_of(item.path)], item.summary, [amount]
    if item.kind is ItemKind.FOLDER:
        name = link(Place(PlaceKind.FOLDER, item.path), node(Tag.STRONG, folder_label(item.path)))
        return [name], item.summary, [amount]
    summary = item.summary
    if item.kind is FileKind.GENERATED:
        summary = (node(Tag.SPAN, "generated", style=Look.MARK), " ", *summary)
    return [link(Place(PlaceKind.FILE, item.path), name_of(item.path))], summary, [amount]


def architecture(report: FolderReport) -> list[Node]:
    coupling, here = report.coupling, join(report.path, "_")
    rows = [("Entry points", lines_of(commands(report.scripts, here), 5, "commands"))]
    if coupling.fan_in:
        users = f"a direct dependency of at least {counted(coupling.fan_in, 'file')} outside it"
        rows.append(("Fan-in", [paragraph(users, *_in_folders(report.used_by))]))
    if coupling.fan_out > 1:
        used = f"depends on at least {counted(coupling.fan_out, 'file')} outside it"
        rows.append(("Fan-out", [paragraph(used, *_in_folders(report.uses))]))
    if reached := reach(coupling):
        rows.append(("Reach", [paragraph(*reached)]))
    rows.append(("Import cycles", lines_of([cycle(found, here) for found in report.cycles], 3, "cycles")))
    if not report.diagram.boxes:
        return labelled(*rows)
    return [
        layers(report.diagram),
        paragraph(*_legend(report.diagram), style="muted legend"),
        *labelled(*rows),
    ]


def _in_folders(folders: Sequence[tuple[str, int]]) -> list[Part]:
    names = [to_folder(path) for path, _ in folders]
    return [", in ", *listed_first(names, _FOLDERS_NAMED)] if names else []


def _legend(diagram: Diagram) -> list[Part]:
    """It says just what is left out of this one."""
    legend: list[Part] = [
        "Each arrow leads to a part whose code it calls or builds on. Types and exceptions do not count."
    ]
    if any(arrow.up for arrow in diagram.arrows):
        legend.append(" A dashed one leads back up, and so closes a cycle.")
    omitted = []
    if diagram.omitted_boxes:
        omitted.append(counted(diagram.omitted_boxes, "lesser part"))
    if diagram.omitted_arrows:
        omitted.append(f"{counted(diagram.omitted_arrows, 'arrow')}, weak or implied by others")
    if omitted:
        legend.append(f" Not drawn: {', and '.join(omitted)}.")
    if diagram.omitted_cycles:
        labels = box_labels(diagram)
        pairs = [f"{labels[arrow.lower]} → {labels[arrow.upper]}" for arrow in diagram.omitted_cycles]
        legend += [" Also leading back up: ", *in_line(pairs, 2), "."]
    return legend


def dependencies(report: FolderReport) -> list[Node]:
    own = {name_of(item.path) for item in report.items if report.path}

    def counts(folders: Sequence[tuple[str, int]], wording: str) -> list[Node]:
        items = [
            node(
                Tag.SPAN,
                to_folder(path, f"the root's {path}/" * (path in own)),
                " ",
                muted(wording.format(counted(files, "file"))),
            )
            for path, files in folders
        ]
        return run_of(items, 10)

    return labelled(
        ("Uses", counts(report.uses, "from at least {} here")),
        ("Used by at least", counts(report.used_by, "{}")),
    )


def keywords(report: FolderReport) -> list[Node]:
    if not report.path:
        return [paragraph(link(Place(PlaceKind.PAGE, KEYWORDS), "All keywords, A to Z"))]
    return [*labelled(("Look up", _chips(report))), *_index(report)]


def _chips(report: FolderReport) -> list[Node]:
    """The concepts of a folder that has too much code to be taken in from its listing."""
    is_telling = report.key_files and len(report.concepts) >= _FEWEST_CHIPS
    return concept_chips(report.concepts, report.path) if is_telling else []


def _index(report: FolderReport) -> list[Node]:
    terms, count = index(report.keywords, report.path), len(report.keywords)
    if not report.abridged and count <= _KEYWORDS_UNFOLDED:
        return terms
    if not report.abridged:
        return [folded(f"{counted(count, 'keyword')}, A to Z", *terms)]
    blocks = []
    if terms:
        blocks.append(folded(f"The {count} leading definitions, A to Z", *terms))
    below = [
        link(Place(PlaceKind.FOLDER, item.path, "keywords"), folder_label(item.path))
        for item in report.items
        if item.indexed
    ]
    blocks += labelled(("Indexes of subfolders", run_of(below, 40)))
    return [
        *blocks,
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
