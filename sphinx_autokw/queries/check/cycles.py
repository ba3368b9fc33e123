"""The rule `cycle`: an import that closes a new circle of files that load each other."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator

from ...index.index import Index
from ...model.kinds import ImportMark
from ..compare.comparison import Comparison
from .findings import Finding, Rule

_NOT_AT_START = {ImportMark.LAZY, ImportMark.TYPING_ONLY, ImportMark.CONDITIONAL, ImportMark.DECLARATION}


def new_cycles(comparison: Comparison) -> Iterator[Finding]:
    """Each once, and one for a file. Two files that were in one circle already make no new one."""
    before, after = comparison.before.index, comparison.after.index
    reported: set[str] = set()
    for path in comparison.edited:
        old_path = comparison.old_path(path)
        if not after.language(path).minds_cycles or (
            old_path == path and _written(before, path) == _written(after, path)
        ):
            continue
        known = _loads(before, old_path) if old_path else {}
        for other, line in _loads(after, path).items():
            old_other = comparison.old_path(other)
            way = None if old_other in known or path in reported else _way(after, other, path)
            if way and not (
                old_path
                and old_other
                and _way(before, old_other, old_path)
                and _way(before, old_path, old_other)
            ):
                reported.update(way)
                yield Finding(
                    Rule.CYCLE, path, line, f"This import closes a cycle: {' → '.join([path, *way])}.", other
                )


def _written(index: Index, path: str) -> set[object]:
    return {(each.name, each.members, each.marks) for each in index.facts[path].imports}


def _loads(index: Index, path: str) -> dict[str, int]:
    """By file: the line that imports it as this one is loaded."""
    found: dict[str, int] = {}
    for each in () if index.is_stub(path) else index.links[path].dependencies:
        if each.path and each.path != path and _NOT_AT_START.isdisjoint(each.written.marks):
            found.setdefault(each.path, each.written.line)
    return found


def _way(index: Index, start: str, goal: str) -> list[str] | None:
    """The shortest chain of such imports, with both ends."""
    ways, waiting = {start: [start]}, deque([start])
    while waiting and goal not in ways:
        path = waiting.popleft()
        for other in _loads(index, path):
            if other not in ways:
                ways[other] = [*ways[path], other]
                waiting.append(other)
    return ways.get(goal)
