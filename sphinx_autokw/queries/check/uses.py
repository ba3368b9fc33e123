"""The rule `broken-use`: code that still uses what the change took away."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache

from ...index.views import Importer, is_document
from ...languages.checking import Missing
from ...model.facts import NO_OWNER, Import
from ...model.kinds import FUNCTION_KINDS, ImportMark, Origin, Role
from ...model.links import Dependency, Target
from ...paths import name_of, parent
from ...reports.testing import subject
from ...scan.spans import line_owners
from ...text.tokens import Style, unpack
from ..compare.comparison import Comparison
from ..compare.removals import Removal, suspects_of
from .findings import Finding, Rule


def broken_uses(comparison: Comparison, removals: dict[str, list[Removal]]) -> Iterator[Finding]:
    """A name is reported where its language finds it missing now, and did not before."""
    uses = _Uses(comparison, removals)
    suspects = {*suspects_of(comparison, removals), *comparison.renames} if removals else set()
    suspects.update(each.path for path in comparison.deleted for each in _importers(comparison, path))
    for path in sorted(suspects):
        if path in comparison.after.index.facts and not is_document(comparison.after.index.facts[path]):
            imports = list(uses.broken_imports(path))
            lines = {each.line for each in imports}
            yield from imports
            yield from (each for each in uses.broken_names(path) if each.line not in lines)
    yield from _without_bodies(comparison, removals)


def _importers(comparison: Comparison, path: str) -> tuple[Importer, ...]:
    return comparison.before.index.views.importers(path) if path in comparison.before.index.facts else ()


class _Uses:
    def __init__(self, comparison: Comparison, removals: dict[str, list[Removal]]) -> None:
        self._comparison, self._removals = comparison, removals
        self._before, self._after = comparison.before, comparison.after
        self._may_be_made = cache(self._is_written_anew)

    def broken_imports(self, path: str) -> Iterator[Finding]:
        comparison, old_path = self._comparison, self._comparison.old_path(path)
        dependencies = self._after.index.links[path].dependencies
        led_to: dict[str, list[str | None]] = {}
        for each in self._before.index.links[old_path].dependencies if old_path else ():
            led_to.setdefault(each.written.name, []).append(each.path)
        for each in dependencies:
            if each.path or each.origin is Origin.STANDARD or not _must_load(each.written):
                continue
            was = next(filter(None, led_to.get(each.written.name) or self._deleted_namesakes(each)), None)
            if was and (was in comparison.deleted or (old_path != path and each.origin is Origin.MISSING)):
                moved = next((new for new, old in comparison.renames.items() if old == was), "")
                fate = f"is now {moved}" if moved else "is gone"
                if was not in comparison.deleted:
                    fate = "that import no longer finds from here"
                message = f"Imports {was}, which {fate}."
                yield Finding(
                    Rule.BROKEN_USE, path, each.written.line, message, was, self._import_doubt(each, was)
                )

    def _deleted_namesakes(self, dependency: Dependency) -> list[str | None]:
        """For an import that the change wrote."""
        words = re.findall(r"[\w-]+", dependency.written.name)[-2:]
        is_inside = dependency.origin is Origin.MISSING
        return [each for each in self._comparison.deleted if is_inside and subject(each) in words[-1:]]

    def _import_doubt(self, dependency: Dependency, was: str) -> str:
        comparison = self._comparison
        if comparison.is_now_ignored(was):
            return "git now ignores it, so a build may make it"
        stem = name_of(was).partition(".")[0]
        for path in comparison.edited:
            is_beside = parent(path) == parent(was) and name_of(path).partition(".")[0] == stem
            if is_beside and comparison.old_path(path) != path:
                return f"a build may make it from {path}"
            if dependency.origin is Origin.THIRD_PARTY and not self._after.index.language(path).follows_uses:
                package = re.findall(r"[\w-]+", dependency.name)[:1]
                added = (
                    ()
                    if is_document(self._after.index.facts[path])
                    else comparison.added_lines(path).values()
                )
                if any(
                    word.replace("_", "-") in line.replace("_", "-") for word in package for line in added
                ):
                    return f"{path} may now bring it from outside"
            has_moved = comparison.renames.get(path) == was and subject(path) == subject(was)
            if dependency.origin is Origin.THIRD_PARTY and has_moved and "." not in dependency.name:
                return "its new folder may be on the search path"
        return ""

    def broken_names(self, path: str) -> Iterator[Finding]:
        now = list(self._after.checker_of(path).missing(path, self._removals))
        old_path = self._comparison.old_path(path)
        was = (
            list(self._before.checker_of(old_path).missing(old_path, self._removals))
            if now and old_path
            else []
        )
        were_linked = self._before.links_by_line(old_path) if now and old_path else {}
        for missing in {(each.line, each.name): each for each in now}.values():
            old_line = self._comparison.old_line(path, missing.line)
            if any(each.name == missing.name and old_line in (None, each.line) for each in was):
                continue
            meant = were_linked.get((old_line or 0, missing.name))
            if gone := meant or self._removed(missing, old_path):
                name = gone.symbol or missing.name
                doubt = missing.doubt or self._doubt(path, missing, gone)
                yield Finding(Rule.BROKEN_USE, path, missing.line, self._message(missing, gone), name, doubt)

    def _removed(self, missing: Missing, old_path: str | None) -> Target | None:
        """What was removed from the place in which a name is sought."""
        holder, scopes = missing.holder, [""]
        if holder and holder.symbol:
            links = self._before.index.links.get(holder.path)
            scopes = [
                holder.symbol,
                *(each.symbol for each in (links.ancestors.get(holder.symbol, ()) if links else ())),
            ]
        for removal in () if missing.is_vague else self._removals[missing.name]:
            is_own = not holder and removal.path == old_path
            if removal.scope in scopes or is_own:
                names = (
                    each.name
                    for each in self._before.index.facts[removal.path].symbols
                    if (each.parent, each.short_name) == removal[1:3]
                )
                written = ".".join(filter(None, removal[1:3]))
                return Target(removal.path, next(names, written))
        return None

    def _message(self, missing: Missing, gone: Target) -> str:
        name = gone.symbol or missing.name
        if self._after.symbol(gone) or (not gone.symbol and gone.path in self._after.index.facts):
            holder = missing.holder
            place = (holder.symbol and f"`{holder.symbol}`") or holder.path if holder else "this file"
            return f"Uses `{name}`, which {place} no longer offers."
        others = [each.path for each in self._after.definitions(missing.name) if each.symbol == gone.symbol]
        moved = [
            path
            for path in others
            if path in self._comparison.edited and not self._before.symbol(Target(path, gone.symbol))
        ]
        if len(moved) == 1:
            return f"Uses `{name}`, which has moved from {gone.path} to {moved[0]}."
        return f"Uses `{name}`, which is gone from {gone.path}.{self._comparison.hint(gone)}"

    def _doubt(self, path: str, missing: Missing, gone: Target) -> str:
        """What the change itself adds, that may provide the name."""
        checker, holder = self._after.checker_of(path), missing.holder
        if gone.path in self._comparison.deleted and self._comparison.is_now_ignored(gone.path):
            return "git now ignores its file, so a build may make it"
        if checker.sees_all_definitions:
            return ""
        if holder and holder.symbol and self._before.symbol(holder):
            known = self._before.checker_of(holder.path).outside_supertypes(holder)
            for fresh in sorted(checker.outside_supertypes(holder) - known):
                return f"`{fresh}`, which is new on `{holder.symbol}`, may give it"
        for home in dict.fromkeys((gone.path, path, holder.path if holder else path)):
            if home in self._comparison.edited and self._may_be_made(home, missing.name):
                return f"the change writes that name anew in {home}"
        return ""

    def _is_written_anew(self, path: str, name: str) -> bool:
        """Whether a new line outside any function spells a name as no use does, as a macro's argument may."""
        facts, added = self._after.index.facts[path], self._comparison.added_lines(path)
        owners = line_owners(facts.symbols, facts.text.split("\n"))
        known = {each.offset for each in facts.symbols}
        for reference in facts.references:
            known.update(
                at for at, _, owner in reference.spots if owner != NO_OWNER or reference.role is Role.IMPORT
            )
        prose = [
            (start, end)
            for start, end, style in unpack(facts.tokens)
            if style in (Style.COMMENT, Style.DOCSTRING)
        ]
        for word in re.finditer(rf"(?<!\w){re.escape(name)}(?!\w)", facts.text):
            line = facts.text.count("\n", 0, word.start())
            in_function = owners[line] != NO_OWNER and facts.symbols[owners[line]].kind in FUNCTION_KINDS
            is_known = word.start() in known or any(start <= word.start() < end for start, end in prose)
            if line + 1 in added and not in_function and not is_known:
                return True
        return False


def _must_load(written: Import) -> bool:
    return ImportMark.OPTIONAL not in written.marks and ImportMark.CONDITIONAL not in written.marks


def _without_bodies(comparison: Comparison, removals: dict[str, list[Removal]]) -> Iterator[Finding]:
    """The calls of a function whose prototype stays, while its body is gone. Only the linker would tell."""
    before, after = comparison.before, comparison.after
    for name, removed in removals.items():
        homes = [each.path for each in removed if before.index.language(each.path).is_linked_statically]
        left = after.definitions(name) if homes else []
        symbols = [
            each
            for target in left
            for each in after.index.facts[target.path].symbols
            if each.name == target.symbol
        ]
        if not left or not all(each.declaration and each.kind in FUNCTION_KINDS for each in symbols):
            continue
        for prototype in left:
            body = (
                before.index.links[prototype.path].counterparts.get(prototype.symbol)
                if before.symbol(prototype)
                else None
            )
            if not body or body.path not in homes:
                continue
            doubt = (
                "it may now be written in another language"
                if comparison.renames or any(comparison.old_path(each) is None for each in comparison.edited)
                else ""
            )
            if after.heirs(Target(prototype.path, symbols[0].parent)):
                doubt = "a subclass may have the body"
            for use in after.index.views.uses(prototype.path).get(prototype.symbol, ()):
                for site in use.sites:
                    message = f"Uses `{prototype.symbol}`, whose body is gone from {body.path}."
                    yield Finding(Rule.BROKEN_USE, use.path, site.line, message, prototype.symbol, doubt)
