"""The rule `broken-use`: code that still uses what the change took away."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache

from ...languages.checking import Missing
from ...model.facts import NO_OWNER
from ...model.kinds import FUNCTION_KINDS, Role
from ...model.links import Target
from ...paths import parent
from ...scan.spans import line_owners
from ...text.tokens import Style, unpack
from ..compare.comparison import Comparison
from ..compare.removals import Removal, suspects_of
from .bodies import calls_without_bodies
from .findings import Finding, Rule
from .imports import broken_imports


def broken_uses(comparison: Comparison, removals: dict[str, list[Removal]]) -> Iterator[Finding]:
    """A name is reported where its language finds it missing now, and did not before."""
    before, after = comparison.before.index, comparison.after.index
    uses = _Uses(comparison, removals)
    suspects = {*suspects_of(comparison, removals), *comparison.renames}
    for path in comparison.deleted:
        suspects.update(each.path for each in before.views.importers(path))
    for path in sorted(suspects):
        if path in after.facts and not after.files.is_document(path):
            imports = list(broken_imports(comparison, path))
            lines = {each.line for each in imports}
            yield from imports
            yield from (each for each in uses.broken_names(path) if each.line not in lines)
    if any(
        comparison.before.language(each.path).is_linked_statically
        for named in removals.values()
        for each in named
    ):
        yield from calls_without_bodies(comparison)


class _Uses:
    def __init__(self, comparison: Comparison, removals: dict[str, list[Removal]]) -> None:
        self._comparison, self._removals = comparison, removals
        self._before, self._after = comparison.before, comparison.after
        self._may_be_made = cache(self._is_written_anew)

    def broken_names(self, path: str) -> Iterator[Finding]:
        now = list(self._after.checker_of(path).missing(path, self._removals))
        old_path = self._comparison.old_path(path) if now else None
        was = list(self._before.checker_of(old_path).missing(old_path, self._removals)) if old_path else []
        were_linked = self._before.links_by_line(old_path) if old_path else {}
        for missing in {(each.line, each.name): each for each in now}.values():
            old_line = self._comparison.old_line(path, missing.line)
            if any(each.name == missing.name and old_line in (None, each.line) for each in was):
                continue
            gone = were_linked.get((old_line or 0, missing.name)) or self._removed(path, missing)
            if gone:
                name, doubt = gone.symbol or missing.name, missing.doubt or self._doubt(path, missing, gone)
                fate, ending = self._fate(missing, gone)
                message, clause = f"Uses `{name}`, which {fate}{ending}", f"used {name}, which {fate}"
                yield Finding(Rule.BROKEN_USE, path, missing.line, message, name, doubt, clause=clause)

    def _removed(self, path: str, missing: Missing) -> Target | None:
        """What the change removed from the very place in which a name is sought. A namesake shows nothing."""
        if missing.is_vague:
            return None
        if missing.dotted:
            found = self._before.checker(self._after.index.facts.language(path)).find(missing.dotted, path)
            if isinstance(found, Target):
                return found
            if found or not missing.holder:
                return None
        return next(
            (
                each.target
                for each in self._removals[missing.name]
                if self._was_in_reach(each, path, missing.holder)
            ),
            None,
        )

    def _was_in_reach(self, removal: Removal, path: str, holder: Target | None) -> bool:
        before = self._before.index
        if holder and holder.symbol:
            owners = [
                holder,
                *(before.files.descent(holder).ancestors if holder.path in before.facts else ()),
            ]
            return any(
                each.symbol == removal.scope
                and (removal.path == each.path or self._share_package(removal, each.path))
                for each in owners
            )
        home = holder.path if holder else self._comparison.old_path(path) or path
        if removal.is_module:
            return bool(holder) and parent(home) in (parent(removal.path), parent(parent(removal.path)))
        if removal.path == home:
            # A dropped import of something outside may have been needless, as it is of a global or a crate.
            is_known = removal.is_definition or self._after.checker_of(path).sees_all_definitions
            is_linked = any(name == removal.name for _, name in self._before.links_by_line(home))
            return (is_known or is_linked) and not (holder and removal.scope)
        sources = [
            each.path
            for index in (before, self._after.index)
            if home in index.facts
            for each in index.links[home].dependencies
        ]
        is_near = removal.path in sources or self._share_package(removal, home)
        return removal.is_definition and not removal.scope and is_near

    def _share_package(self, removal: Removal, path: str) -> bool:
        """`path` may be the package's folder."""
        return self._before.language(removal.path).imports_implicitly and parent(removal.path) in (
            path,
            parent(path),
        )

    def _fate(self, missing: Missing, gone: Target) -> tuple[str, str]:
        """What became of a name in brief, and what ends the whole message after that."""
        if self._after.symbol(gone) or (not gone.symbol and gone.path in self._after.index.facts):
            holder = missing.holder
            place = (holder.symbol and f"`{holder.symbol}`") or holder.path if holder else "this file"
            return f"{place} no longer offers", "."
        others = [each.path for each in self._after.definitions(missing.name) if each.symbol == gone.symbol]
        moved = [
            path
            for path in others
            if path in self._comparison.edited and not self._before.symbol(Target(path, gone.symbol))
        ]
        if len(moved) == 1:
            return f"has moved from {gone.path} to {moved[0]}", "."
        return "is gone", f" from {gone.path}.{self._comparison.hint(gone)}"

    def _doubt(self, path: str, missing: Missing, gone: Target) -> str:
        """What the change itself adds, that may provide the name."""
        checker, holder = self._after.checker_of(path), missing.holder
        if gone.path in self._comparison.deleted and self._comparison.is_now_ignored(gone.path):
            return "git now ignores its file, so a build may make it"
        if self._comparison.is_excused(path, missing.line):
            return "its line says that the error is meant"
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
