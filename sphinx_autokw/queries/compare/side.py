"""One of the two trees of a comparison, with the checkers of its languages."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache, cached_property, partial

from ...index.index import Index
from ...languages.checkers import checker_class
from ...languages.checking import Checker, LinkedTree, spelled
from ...languages.protocol import Language
from ...languages.table import language_by_id
from ...model.facts import Symbol
from ...model.kinds import FileKind
from ...model.links import Target
from ...paths import ancestors
from ..meanings import definitions_named


class Side:
    """It lives for one question, so it may keep what it has read."""

    def __init__(self, index: Index) -> None:
        self.index = index
        self.heirs, self.checker = cache(self._heirs), cache(self._checker)
        self.definitions = cache(partial(definitions_named, index))
        self._inheritance = cache(index.views.inheritance)
        self._tree = LinkedTree(
            index.facts, index.links, self.heirs, self.definitions, self.has_path, self.checker
        )

    def _checker(self, language_id: str) -> Checker:
        linker = self.index.workspace.exact.linker(language_id)
        return checker_class(linker)(linker, self._tree)

    def checker_of(self, path: str) -> Checker:
        return self.checker(self.index.facts[path].language)

    @property
    def documents(self) -> Checker:
        """The checker that all documents share."""
        return self.checker("rst")

    def language(self, path: str) -> Language:
        """Unlike the index's, it reads only that file. So an edit to a body asks the earlier tree no more."""
        return language_by_id(self.index.facts[path].language)

    def library_definitions(self, short_name: str) -> list[Target]:
        return [
            each for each in self.definitions(short_name) if self.index.kinds[each.path] is FileKind.LIBRARY
        ]

    def dependents(self, path: str) -> set[str]:
        """The files that use or import a file."""
        users = {user for user, _, _ in self.index.graph.uses_of(path)}
        return users | {each.path for each in self.index.views.importers(path)}

    def reexporters(self, paths: Iterable[str]) -> list[str]:
        """These files, and those that pass on a definition or all the names of one, directly or not."""
        found = list(dict.fromkeys(paths))
        for path in found:
            for importer in self.index.views.importers(path):
                if importer.kind is not FileKind.LIBRARY or importer.path in found:
                    continue
                links = self.index.links[importer.path]
                if links.is_package or links.reexports:
                    passed_on = {
                        each.path for each in (*links.reexports.values(), *dict(links.names).values())
                    }
                    found += [importer.path] if passed_on.intersection(found) else []
        return found

    def symbol(self, target: Target) -> Symbol | None:
        """Unlike the index, it takes a target in a file that this tree lacks."""
        return self.index.calls.symbol(target) if target.path in self.index.facts else None

    def links_by_line(self, path: str) -> dict[tuple[int, str], Target]:
        """By line and name as it is spelled there: what a file's references lead to."""
        facts, links = self.index.facts[path], self.index.links[path]
        return {
            (line, spelled(facts, reference, offset)): target
            for reference, target in zip(facts.references, links.references, strict=False)
            if target and reference.length
            for offset, line, _ in reference.spots
        }

    def has_path(self, path: str) -> bool:
        return path in self.index.entries or path in self._folders

    @cached_property
    def _folders(self) -> set[str]:
        return {folder for path in self.index.entries for folder in ancestors(path)}

    def _heirs(self, cls: Target) -> list[Target]:
        found, seen = [cls], {cls}
        for each in found:
            inheritance = self._inheritance(each.path).get(each.symbol)
            fresh = [heir for heir in (inheritance.heirs if inheritance else ()) if heir not in seen]
            seen.update(fresh)
            found += fresh
        return found[1:]
