"""What a change adds to the public interface, changes in it and removes from it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from enum import StrEnum, auto
from functools import cache, partial

from msgspec.structs import replace

from ...languages.checking import Missing
from ...languages.conventions import is_vendored
from ...model.facts import Facts, Symbol
from ...model.kinds import CODE_KINDS, FileKind, SymbolKind
from ...model.links import Target
from ...model.record import Record
from ...paths import name_of
from ...text.identifiers import parts_of
from .comparison import Comparison
from .side import Side

#: By public name: the definition, and the file that offers it.
_Public = dict[str, tuple[Target, str]]


class ApiChangeKind(StrEnum):
    """In the order in which they are shown."""

    REMOVED = auto()
    CHANGED = auto()
    ADDED = auto()


class ApiChange(Record):
    """One public name. The members of what is added or removed go with it."""

    kind: ApiChangeKind
    #: As its users write it.
    name: str
    #: In the later tree, or for what is removed in the earlier.
    target: Target
    line: int
    old_signature: str = ""
    new_signature: str = ""
    #: The ways in which it takes less than it did, where its language's rules are known.
    breaks: tuple[str, ...] = ()
    doubt: str = ""


def api_changes(comparison: Comparison, *, breaks_only: bool = False) -> list[ApiChange]:
    """By kind, then by name. A definition with several public names stands under its shortest."""
    before, after = comparison.before, comparison.after
    paths = [path for path in comparison.paths if _is_reshaped(comparison, path, breaks_only)]
    paths = [path for path in paths if not (path in after.index.facts and after.index.facts[path].problem)]
    offering = sorted({*paths, *_passing_on(before, paths), *_passing_on(after, paths)})
    old, new = _public(before, offering), _public(after, offering)
    changes = [*_removed(comparison, old, new), *_changed(comparison, old, new)]
    if breaks_only:
        changes = [each for each in changes if each.breaks]
    else:
        added = _outermost(name for name in new if name not in old)
        changes += [_row(ApiChangeKind.ADDED, name, after, new[name][0]) for name in added]
    shortest: dict[tuple[ApiChangeKind, Target], ApiChange] = {}
    for change in sorted(
        changes, key=lambda each: (_is_inherited(each), len(parts_of(each.name)), each.name)
    ):
        shortest.setdefault((change.kind, change.target), change)
    return sorted(shortest.values(), key=lambda each: (list(ApiChangeKind).index(each.kind), each.name))


def _is_inherited(change: ApiChange) -> bool:
    own = parts_of(change.target.symbol)
    return parts_of(change.name)[-len(own) :] != own


def _is_reshaped(comparison: Comparison, path: str, breaks_only: bool) -> bool:
    """Whether more than bodies changed in a file. With `breaks_only`, new top-level names do not count."""
    old, new = (_outline(side, path, breaks_only) for side in (comparison.before, comparison.after))
    # A new member may be a field or an override, and so change how its class is called.
    has_grown = any(scope and scope[0] != "<" for scope, _ in new - old)
    return bool(old - new or has_grown or (new - old and not breaks_only))


def _outline(side: Side, path: str, breaks_only: bool) -> set[tuple[str, object]]:
    """All of a file that its interface depends on, each part after its scope."""
    index = side.index
    if path not in index.facts or not side.language(path).follows_uses:
        return set()
    checker, facts = side.checker_of(path), index.facts[path]
    if breaks_only and not checker.checks_api:
        return set()
    stars = (("<imports>", each.name) for each in facts.imports if "*" in each.members)
    heads = ((each.parent, head_of(facts, each)) for each in facts.symbols if not each.local)
    return {("<module>", ""), *stars, *heads, *checker.bindings(path)}


def head_of(facts: Facts, symbol: Symbol) -> tuple[object, ...]:
    """All of a definition but its body or its value. A long signature is cut, so its text stands in."""
    signature = symbol.signature if symbol.kind in CODE_KINDS or symbol.signature[:1] == ":" else ""
    whole = facts.text.split("\n")[symbol.line - 1 : symbol.end_line] if signature.endswith("…") else ()
    return symbol.name, symbol.label, symbol.private, symbol.bases, symbol.decorators, signature, *whole


def _passing_on(side: Side, paths: list[str]) -> Iterator[str]:
    """The files that offer these files' definitions as their own, or inherit from them."""
    index = side.index
    for path in paths:
        if path in index.facts and index.kinds[path] is FileKind.LIBRARY and side.checker_of(path).checks_api:
            homes = {path, *(each.path for each in index.links[path].reexports.values())}
            heirs = (
                heir
                for each in index.facts[path].symbols
                if each.kind is SymbolKind.CLASS and (each.private or "/_" in f"/{path}")
                for heir in side.heirs(Target(path, each.name))
            )
            homes.update(heir.path for heir in heirs)
            yield from side.reexporters(homes)


def _public(side: Side, paths: list[str]) -> _Public:
    index = side.index
    library = (path for path in paths if path in index.facts and index.kinds[path] is FileKind.LIBRARY)
    return {
        name: (target, path)
        for path in library
        if index.language(path).follows_uses and not is_vendored(path)
        for name, target in side.checker_of(path).public(path).items()
    }


def _outermost(names: Iterable[str]) -> list[str]:
    chosen = set(names)
    return [name for name in chosen if not any(name.rpartition(mark)[0] in chosen for mark in (".", "::"))]


def _removed(comparison: Comparison, old: _Public, new: _Public) -> Iterator[ApiChange]:
    before, after = comparison.before, comparison.after
    gone: dict[str, str] = {}
    for name in old.keys() - new.keys():
        path = old[name][1]
        checker = after.checker(before.index.facts[path].language)
        found = checker.find(name, path) if checker.checks_api else Missing(name)
        if isinstance(found, Missing) and not comparison.is_now_ignored(path):
            gone[name] = found.doubt
    for name in _outermost(gone):
        target, path = old[name]
        breaks = ("it is gone",) if before.checker_of(path).checks_api else ()
        yield replace(_row(ApiChangeKind.REMOVED, name, before, target), breaks=breaks, doubt=gone[name])


def _changed(comparison: Comparison, old: _Public, new: _Public) -> Iterator[ApiChange]:
    before, after = comparison.before, comparison.after
    differences = cache(partial(_differences, comparison))
    for name, (was, path) in old.items():
        # A name that is now only imported into its module still works.
        checker = after.checker(before.index.facts[path].language)
        now = new[name][0] if name in new else checker.checks_api and checker.find(name, path)
        if isinstance(now, Target) and was.symbol and (found := differences(was, now)):
            yield ApiChange(ApiChangeKind.CHANGED, name_of(name), now, after.index.files.line(now), *found)


def _differences(comparison: Comparison, was: Target, now: Target) -> tuple[str, str, tuple[str, ...]] | None:
    """The two signatures and what breaks, if there is any difference."""
    before, after = comparison.before, comparison.after
    old, new = before.symbol(was), after.symbol(now)
    if not old or not new:
        return None
    if old.kind is SymbolKind.CLASS:
        lineage = (
            was,
            now,
            *before.index.files.descent(was).ancestors,
            *after.index.files.descent(now).ancestors,
        )
        if not any(each.path in comparison.paths for each in lineage):
            return None
    elif head_of(before.index.facts[was.path], old) == head_of(after.index.facts[now.path], new):
        return None
    checker, later = before.checker_of(was.path), after.checker_of(now.path)
    signatures, breaks = (checker.signature(was), later.signature(now)), checker.narrowings(was, later, now)
    return (*signatures, tuple(breaks)) if breaks or signatures[0] != signatures[1] else None


def _row(kind: ApiChangeKind, name: str, side: Side, target: Target) -> ApiChange:
    signature = side.checker_of(target.path).signature(target)
    signatures = (signature, "") if kind is ApiChangeKind.REMOVED else ("", signature)
    return ApiChange(kind, name_of(name), target, side.index.files.line(target), *signatures)
