"""The changed functions that no test is known to reach."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ...index.index import Index
from ...model.kinds import FUNCTION_KINDS, FileKind
from ...model.links import Target


def unreached(index: Index, changed: Iterable[Target]) -> list[Target]:
    """The library's functions among these to which no path of calls leads from any test code."""
    reached: set[Target] = set()
    stranded: set[Target] = set()
    found = []
    for target in changed:
        symbol = index.calls.symbol(target) if target.path in index.facts else None
        if not symbol or symbol.kind not in FUNCTION_KINDS or symbol.local or symbol.declaration:
            continue
        if index.kinds[target.path] is FileKind.LIBRARY and not symbol.test_only:
            if _is_reached(index, target, reached, stranded):
                reached.add(target)
            else:
                found.append(target)
    return found


def _is_reached(index: Index, target: Target, reached: set[Target], stranded: set[Target]) -> bool:
    waiting, seen = [target], {target}
    for each in waiting:
        for caller in _callers(index, each):
            if caller in reached or index.views.is_test_code(caller):
                return True
            if caller.symbol and caller not in seen and caller not in stranded:
                seen.add(caller)
                waiting.append(caller)
    stranded |= seen
    return False


def _callers(index: Index, target: Target) -> Iterator[Target]:
    calls = index.calls
    yield from (each.source for each in calls.callers(target))
    yield from (
        each.source for above in calls.overridden(target) for each in calls.dispatchers(above, target)
    )
