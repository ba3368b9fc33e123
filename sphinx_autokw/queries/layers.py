"""The imports between the layers that an author claims."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Sequence

from ..index.index import Index
from ..model.kinds import FileKind, ImportMark
from ..model.links import Location
from ..model.record import Record
from ..paths import ancestors


class Crossing(Record):
    """The imports that lead from one file or folder of the list into another."""

    source: str
    target: str
    #: Each with the file that it imports.
    imports: tuple[tuple[Location, str], ...]
    points_up: bool


def crossings(
    index: Index, layers: Sequence[Sequence[str]], ignored: Collection[ImportMark] = ()
) -> list[Crossing]:
    """`layers` has the top one first. A file belongs to the innermost part that holds it.

    Tests among the code do not count, since they may import anything. Nor do imports with an `ignored` mark.
    """
    depths = {part: depth for depth, parts in enumerate(layers) for part in parts}
    skipped = {ImportMark.DECLARATION, ImportMark.LINK, *ignored}

    def part_of(path: str) -> str | None:
        return next((each for each in (path, *ancestors(path)) if each in depths), None)

    code = {path: part for path in index.files.code() if (part := part_of(path)) is not None}
    with_library = {part for path, part in code.items() if index.kinds[path] is not FileKind.TEST}
    found: dict[tuple[str, str], dict[Location, str]] = defaultdict(dict)
    for path, source in code.items():
        if index.kinds[path] is FileKind.TEST and source in with_library:
            continue
        tests = [range(each.line, each.end_line + 1) for each in index.facts[path].symbols if each.test_only]
        for each in index.links[path].dependencies:
            target, line = each.path and part_of(each.path), each.written.line
            is_counted = skipped.isdisjoint(each.written.marks) and not any(line in span for span in tests)
            if each.path and target is not None and target != source and is_counted:
                found[source, target].setdefault(Location(path, line), each.path)
    order = list(depths)
    return [
        Crossing(source, target, tuple(found[source, target].items()), depths[target] < depths[source])
        for source, target in sorted(found, key=lambda pair: tuple(map(order.index, pair)))
    ]
