"""The files that some test gets to, by any path in the call graph."""

from collections import defaultdict
from collections.abc import Mapping

from ..model.facts import Facts
from ..model.kinds import VALUE_KINDS, FileKind, SymbolKind
from ..model.links import Links, Target
from .calls import CallGraph
from .hops import NOT_RUN
from .views import is_document


def files_reached(
    facts: Mapping[str, Facts], links: Mapping[str, Links], kinds: Mapping[str, FileKind], calls: CallGraph
) -> set[str]:
    """In doubt a file is reached: a class that is used may have any of its methods called."""
    reached: set[Target] = set()
    for path, own in links.items():
        reached.update(Target(path, name) for name in own.tests)
        if kinds[path] is FileKind.TEST and not is_document(facts[path]):
            reached.update(filter(None, own.references))
            reached.update(Target(each.path) for each in own.dependencies if each.path)
    successors: dict[str, dict[str, list[Target]]] = {}
    waiting = list(reached)
    while waiting:
        source = waiting.pop()
        if source.path not in successors:
            successors[source.path] = _successors(source.path, facts[source.path], links[source.path])
        for target in (
            Target(source.path),
            *successors[source.path][source.symbol],
            *calls.overrides(source),
        ):
            if target not in reached:
                reached.add(target)
                waiting.append(target)
    return {target.path for target in reached}


def _successors(path: str, facts: Facts, links: Links) -> dict[str, list[Target]]:
    """By definition, and under "" for the top level: where it leads."""
    found: dict[str, list[Target]] = defaultdict(list)
    if is_document(facts):
        return found
    names = [*(symbol.name for symbol in facts.symbols), ""]
    for reference, target in zip(facts.references, links.references, strict=False):
        if target and reference.role not in NOT_RUN:
            for owner in set(reference.owners):
                found[names[owner]].append(target)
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
