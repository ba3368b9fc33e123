"""Imports between folders, and the maps drawn from them."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping

from ..index.imports import ImportGraph
from ..model.markup import Part
from ..model.record import Record
from ..paths import ancestors, join, parent, relative, shared_folder

MAX_ITEMS = 12
_MAX_EDGES = 16
#: A map of the whole tree shows this many parts for their size, however few imports they have.
_LARGEST_KEPT = 4


class Item(Record):
    """A row of a folder's listing."""

    path: str
    #: `folder`, `binary`, or the kind of the file.
    kind: str
    #: Files for a folder, bytes for a binary file or one that was not read, else lines.
    amount: int
    unit: str
    summary: tuple[Part, ...] = ()
    #: It is a folder with a keyword index.
    indexed: bool = False


class Diagram(Record):
    """Parts of the tree, users before what they use, and the strongest imports between them."""

    items: tuple[Item, ...] = ()
    #: Each from a position in `items` to another, with the number of imports.
    edges: tuple[tuple[int, int, int], ...] = ()


def part_of(path: str, folder: str) -> str:
    """The file or subfolder of a folder that a path is in."""
    return join(folder, relative(path, folder).partition("/")[0])


def folder_imports(graph: ImportGraph) -> tuple[dict[str, Counter[str]], dict[str, Counter[str]]]:
    """By folder: the folders that it uses, and those that use it, each cut off where the two paths part."""
    pairs = Counter(
        (parent(path), parent(other)) for path, imports in graph.imports.items() for other in imports
    )
    uses: dict[str, Counter[str]] = defaultdict(Counter)
    used_by: dict[str, Counter[str]] = defaultdict(Counter)
    for (source, target), count in pairs.items():
        shared = shared_folder(join(source, "_"), join(target, "_"))
        for own, other, counts in (source, target, uses), (target, source, used_by):
            label = shared if other == shared else part_of(other, shared)
            for folder in ancestors(join(own, "_")):
                if folder == shared:
                    break
                counts[folder][label] += count
    return uses, used_by


def map_of(
    parts: list[Item], members: Mapping[str, list[str]], graph: ImportGraph, keep_unlinked: bool = False
) -> Diagram:
    """Imports between some files and folders. A file belongs to the last part that holds it."""
    owner = {path: part.path for part in parts for path in members.get(part.path, (part.path,))}
    weights = Counter(
        (part, owner[other])
        for path, part in owner.items()
        for other in graph.imports.get(path, ())
        if owner.get(other, part) != part
    )
    outgoing: Counter[str] = Counter()
    incoming: Counter[str] = Counter()
    for (source, target), weight in weights.items():
        outgoing[source] += weight
        incoming[target] += weight
    sizes = Counter(owner.values())
    largest = {path for path, _ in sizes.most_common(_LARGEST_KEPT if keep_unlinked else 0)}
    busy = sorted(
        parts,
        key=lambda part: (part.path not in largest, -outgoing[part.path] - incoming[part.path], -part.amount),
    )[:MAX_ITEMS]
    shown = {part.path for part in busy}
    edges = _strongest({pair: weight for pair, weight in weights.most_common() if shown.issuperset(pair)})
    linked = {path for pair in edges for path in pair}
    items = [_box(part, sizes[part.path]) for part in busy if keep_unlinked or part.path in linked]
    items.sort(key=lambda item: -outgoing[item.path] / (outgoing[item.path] + incoming[item.path] or 1))
    position = {item.path: number for number, item in enumerate(items)}
    return Diagram(
        tuple(items), tuple(sorted((position[a], position[b], weight) for (a, b), weight in edges.items()))
    )


def _box(part: Item, files: int) -> Item:
    """A folder that was opened up stands for what is left of it."""
    if part.kind == "folder" and files < part.amount:
        return Item(part.path, part.kind, files, "other file")
    return Item(part.path, part.kind, part.amount, part.unit)


def _strongest(weights: dict[tuple[str, str], int]) -> dict[tuple[str, str], int]:
    """Each part's strongest import first, so that one busy part does not take every line."""
    firsts = {pair[0]: pair for pair in reversed(weights)}
    chosen = list(dict.fromkeys([*firsts.values(), *weights]))[:_MAX_EDGES]
    return {pair: weights[pair] for pair in chosen}


def main_folders(children: Mapping[str, list[str]], library_lines: Mapping[str, int]) -> list[str]:
    """The top folders, with any that holds much of the library opened up into its own."""
    folders = list(children.get("", ()))
    total = library_lines.get("", 0)
    for folder in folders:  # It grows as we go.
        if library_lines.get(folder, 0) > 0.4 * total:
            folders += [child for child in children.get(folder, ()) if library_lines.get(child)]
    emptied = {
        folder
        for folder in folders
        if 0
        < library_lines.get(folder, 0)
        == sum(library_lines.get(f, 0) for f in folders if parent(f) == folder)
    }
    return sorted((f for f in folders if f not in emptied), key=lambda f: f.count("/"))
