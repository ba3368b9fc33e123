"""The files that some test gets to, by any path in the call graph."""

from collections import defaultdict

from ..model.facts import Facts
from ..model.kinds import VALUE_KINDS, FileKind, SymbolKind
from ..model.links import Links, Target
from ..model.record import Record
from ..store.results import for_each, stored, stored_by_key
from ..store.snapshot import Snapshot
from .files import TABLES_PASS, LinkedFiles, owner_names
from .hops import NOT_RUN
from .indirect import possible_steps


class _Steps(Record):
    """Where a file's tests start, where each of its definitions leads, and what its methods override."""

    starts: list[Target]
    successors: dict[str, list[Target]]
    overrides: dict[str, tuple[Target, ...]]


class ReachedFiles:
    """In doubt a file is reached: a class that is used may have any of its methods called."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot, self._files = snapshot, snapshot.part(LinkedFiles)

    @TABLES_PASS.includes
    @stored
    def _steps(self, path: str) -> _Steps:
        facts, links = self._files.facts[path], self._files.links[path]
        starts = [Target(path, name) for name in links.tests]
        if self._files.kinds[path] is FileKind.TEST:
            starts += filter(None, links.references)
            starts += [Target(each.path) for each in links.dependencies if each.path]
        successors = {
            name: list(dict.fromkeys(each)) for name, each in _successors(path, facts, links).items()
        }
        return _Steps(list(dict.fromkeys(starts)), successors, links.overrides)

    @stored_by_key
    def paths(self) -> dict[str, None]:
        if not self._files.tests():
            return {}
        steps = for_each(ReachedFiles._steps, self, self._files.code())
        overrides = defaultdict(list)
        for path, own in steps.items():
            for name, methods in own.overrides.items():
                for method in methods:
                    overrides[method].append(Target(path, name))
        reached = {target for own in steps.values() for target in own.starts}
        waiting = list(reached)
        while waiting:
            source = waiting.pop()
            onward = steps[source.path].successors.get(source.symbol, ()) if source.path in steps else ()
            for target in (Target(source.path), *onward, *overrides.get(source, ())):
                if target not in reached:
                    reached.add(target)
                    waiting.append(target)
        return dict.fromkeys(sorted({target.path for target in reached}))


def _successors(path: str, facts: Facts, links: Links) -> dict[str, list[Target]]:
    """By definition, and under "" for the top level: where it leads."""
    found: dict[str, list[Target]] = defaultdict(list)
    names = owner_names(facts)
    for reference, target in zip(facts.references, links.references, strict=False):
        if target and reference.role not in NOT_RUN:
            for owner in set(reference.owners):
                found[names[owner]].append(target)
    for name, step in possible_steps(facts, links):
        found[name].append(step.target)
    containers = {symbol.name for symbol in facts.symbols if symbol.kind is not SymbolKind.NAMESPACE}
    for symbol in facts.symbols:
        if symbol.parent in containers:
            found[symbol.parent].append(Target(path, symbol.name))
        elif symbol.kind in VALUE_KINDS:
            found[""].append(Target(path, symbol.name))
    for name, definition in links.counterparts.items():
        found[name].append(definition)
    found[""] += map(Target, links.companions)
    return found
