"""The names that a change takes away, and the files that may have needed them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ...index.views import is_document
from ...model.facts import Facts
from ...model.kinds import GROUPING_KINDS, SymbolKind
from ...model.links import Target
from ...reports.testing import subject
from ...text.identifiers import parts_of
from .comparison import Comparison
from .side import Side


class Removal(NamedTuple):
    """A definition, an import, an export or a module that a file no longer has. It may have only moved."""

    path: str
    #: The type or function that had it. Empty at the top of the file.
    scope: str
    name: str
    #: The file that defines it, where that is another.
    home: str = ""
    #: Its qualified name, if the file defined it.
    symbol: str = ""
    is_module: bool = False

    @property
    def is_definition(self) -> bool:
        return bool(self.symbol)

    @property
    def target(self) -> Target:
        if self.is_module:
            return Target(self.path)
        return Target(self.path, self.symbol or ".".join(filter(None, (self.scope, self.name))))


def removals_of(comparison: Comparison) -> dict[str, list[Removal]]:
    """By name."""
    found = defaultdict(list)
    before, after = comparison.before, comparison.after
    for path in comparison.paths:
        old, new = before.index.facts.get(path), after.index.facts.get(path)
        if not old or is_document(old) or not (old.linking or before.language(path).follows_uses):
            continue
        # What could not be read may still be there.
        if path in after.index.entries and (not new or new.problem or (new.gap and not old.gap)):
            continue
        lost = _names(before, path) - (_names(after, path) if new else set())
        defined = {(each.parent, each.short_name): each.name for each in old.symbols}
        places = dict.fromkeys(("" if scope[:1] == "<" else scope, name) for scope, name in sorted(lost))
        removed = [Removal(path, *place, symbol=defined.get(place, "")) for place in places]
        if new:
            removed += (
                *_with_lost_bases(comparison, path, old, new),
                *_with_lost_stars(before, path, old, new),
            )
        else:
            removed.append(Removal(path, "", subject(path), is_module=True))
        for removal in dict.fromkeys(removed):
            found[removal.name].append(removal)
    return dict(found)


def suspects_of(comparison: Comparison, removals: dict[str, list[Removal]]) -> list[str]:
    """The files of the later tree that changed, or depended on something removed, and spell such a name."""
    before, facts = comparison.before.index, comparison.after.index.facts
    shared = [each for named in removals.values() for each in named if not _is_local(comparison.before, each)]
    homes = {each.home or each.path for each in shared}
    # Whoever took a name through a re-export depends on the file that defines it.
    for path in {each.path for each in shared}:
        passed_on = before.links[path].reexports
        homes.update(passed_on[name].path for name in passed_on.keys() & removals.keys())
    paths = {*comparison.edited, *(path for home in homes for path in comparison.before.dependents(home))}
    return [
        path for path in sorted(paths) if path in facts and any(name in facts[path].text for name in removals)
    ]


def _is_local(before: Side, removal: Removal) -> bool:
    owner = before.symbol(Target(removal.path, removal.scope))
    return bool(owner and (owner.local or owner.kind in (SymbolKind.FUNCTION, SymbolKind.METHOD)))


def _names(side: Side, path: str) -> set[tuple[str, str]]:
    symbols = side.index.facts[path].symbols
    own = {(each.parent, each.short_name) for each in symbols if each.kind is not SymbolKind.HEADING}
    return {each for each in own | side.checker_of(path).bindings(path) if each[1].strip("*=")}


def _with_lost_bases(comparison: Comparison, path: str, old: Facts, new: Facts) -> Iterator[Removal]:
    """The members that a class inherited from a base which it has no more."""
    bases = {each.name: each.bases for each in new.symbols}
    for cls in old.symbols:
        if cls.bases and bases.get(cls.name, cls.bases) != cls.bases:
            kept = comparison.after.index.links[path].ancestors.get(cls.name, ())
            for base in comparison.before.index.links[path].ancestors.get(cls.name, ()):
                members = () if base in kept else comparison.before.index.facts[base.path].symbols
                for member in members:
                    if member.parent == base.symbol:
                        yield Removal(path, cls.name, member.short_name, base.path)


def _with_lost_stars(before: Side, path: str, old: Facts, new: Facts) -> Iterator[Removal]:
    """The names that a file took all at once from another."""
    was, now = ({each.name for each in facts.imports if "*" in each.members} for facts in (old, new))
    for dependency in before.index.links[path].dependencies if was - now else ():
        if dependency.path and dependency.written.name in was - now:
            for symbol in before.index.facts[dependency.path].symbols:
                if not symbol.parent and symbol.kind not in GROUPING_KINDS:
                    yield Removal(path, "", parts_of(symbol.name)[-1], dependency.path)
            for name, target in before.index.links[dependency.path].reexports.items():
                yield Removal(path, "", name, target.path)
