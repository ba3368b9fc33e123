"""Each file with its links, and the small parts of them that whole-tree questions need."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property

from msgspec.structs import replace

from ..languages.conventions import is_test_name, kind_of
from ..languages.files import FACTS_PASS
from ..languages.protocol import ImportStyle, Language, Linker, Workspace
from ..languages.table import language_by_id
from ..model.facts import Facts, Symbol
from ..model.kinds import FileKind
from ..model.links import Links, Target
from ..model.record import Record
from ..paths import name_of, parent
from ..store.passes import Pass
from ..store.results import Lazy, for_each, stored, stored_by_key
from ..store.snapshot import Snapshot


class Descent(Record):
    """What a class inherits from, or what a method overrides, the nearest first."""

    ancestors: tuple[Target, ...] = ()
    overrides: tuple[Target, ...] = ()
    #: It overrides a method of a class outside the tree.
    overrides_outside: bool = False


class _Roles(Record):
    """What a file's links say of its place in the tree."""

    kind: FileKind | None
    is_package: bool
    tests: tuple[str, ...]
    test_only: tuple[str, ...]


_NO_DESCENT = Descent()
#: What needs a file's links, and what needs the tables over all links as well.
LINKS_PASS, TABLES_PASS = Pass(), Pass()


class LinkedFiles:
    """To read a file's facts or links is to depend on its every line. The other answers hold no line."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot, self._workspace = snapshot, snapshot.part(Workspace)
        self.facts = self._workspace.files
        self.links = Lazy(self.facts, self.links_of)

    @cached_property
    def kinds(self) -> Mapping[str, FileKind]:
        return self._kinds()

    @stored
    def links_of(self, path: str) -> Links:
        links = self._workspace.link(path)
        if not self.facts[path].wiring.requests:
            return links
        from .wiring.requests import Requests  # Stored links need none of the routes' code.

        return self.snapshot.part(Requests).resolved(path, links)

    def language(self, path: str) -> Language:
        return language_by_id(self.facts.language(path))

    def family(self, path: str) -> type[Linker]:
        """The same for the files whose names one linker follows."""
        return self._workspace.linker_class(self.facts.language(path))

    def is_document(self, path: str) -> bool:
        """Whether a file's imports are only links."""
        return self.language(path).import_style is ImportStyle.LINK

    def linked(self) -> list[str]:
        """The files that may have links, which are those of a language that has a scanner."""
        return self.facts.of_languages(
            [each for each in self.facts.languages() if language_by_id(each).files]
        )

    def code(self) -> list[str]:
        """Those of them that are no documents."""
        languages = map(language_by_id, self.facts.languages())
        ids = [each.id for each in languages if each.files and each.import_style is not ImportStyle.LINK]
        return self.facts.of_languages(ids)

    @FACTS_PASS.includes
    @stored_by_key
    def definitions(self, path: str) -> dict[str, Symbol]:
        """By name: the first definition that has a body, or else the first, without its place or its text."""
        return {
            name: replace(symbol, line=0, end_line=0, offset=-1, signature="", doc=None, complexity=None)
            for name, symbol in symbols_by_name(self.facts[path]).items()
        }

    def line(self, target: Target) -> int:
        """Where a definition stands, or 1. It spares a long list of them the loading of their files."""
        line: int = self._lines(target.path).get(target.symbol, 1)
        return line

    @FACTS_PASS.includes
    @stored_by_key
    def _lines(self, path: str) -> dict[str, int]:
        return {name: symbol.line for name, symbol in symbols_by_name(self.facts[path]).items()}

    def descent(self, target: Target) -> Descent:
        found: Descent = self._descents(target.path).get(target.symbol, _NO_DESCENT)
        return found

    @LINKS_PASS.includes
    @stored_by_key
    def _descents(self, path: str) -> dict[str, Descent]:
        links = self.links[path]
        return {
            name: Descent(
                links.ancestors.get(name, ()), links.overrides.get(name, ()), name in links.outside_overrides
            )
            for name in (*links.ancestors, *links.overrides, *links.outside_overrides)
        }

    @LINKS_PASS.includes
    @stored
    def _roles_of(self, path: str) -> _Roles:
        links, symbols = self.links[path], self.facts[path].symbols
        test_only = tuple({symbol.name: None for symbol in symbols if symbol.test_only})
        return _Roles(links.kind, links.is_package, tuple(dict.fromkeys(links.tests)), test_only)

    @stored
    def _roles(self) -> dict[str, _Roles]:
        plain = _Roles(None, False, (), ())
        found = for_each(LinkedFiles._roles_of, self, self.linked())
        return {path: roles for path, roles in found.items() if roles != plain}

    @stored
    def _packages(self) -> list[str]:
        return [parent(path) for path, roles in self._roles().items() if roles.is_package]

    @stored_by_key
    def _kinds_by_place(self) -> dict[str, FileKind]:
        packages = set(self._packages())
        # A language without packages mostly keeps its code there.
        if not packages and any(path.startswith("src/") for path in self.facts.types()):
            packages = {"src/"}
        types = self.facts.types()
        # A package's `test` folder is its suite if it holds tests, and else helpers that it ships.
        suites = {parent(path) for path in types if is_test_name(name_of(path))}
        suites = {folder for folder in suites if name_of(folder) == "test"}
        return {
            path: FileKind.TEST
            if parent(path) in suites and not each.machine_made
            else kind_of(path, Facts(each.language, machine_made=each.machine_made), packages)
            for path, each in types.items()
        }

    @stored_by_key
    def _kinds(self) -> dict[str, FileKind]:
        overruled = {path: roles.kind for path, roles in self._roles().items() if roles.kind}
        return {**self._kinds_by_place().whole(), **overruled}

    @stored_by_key
    def tests(self) -> dict[str, tuple[str, ...]]:
        """By file that has any: its definitions that a test runner runs. The whole file has no name."""
        found = {path: roles.tests for path, roles in self._roles().items() if roles.tests}
        return dict(sorted((dict.fromkeys(self._document_tests(), ("",)) | found).items()))

    def runner_language(self, path: str) -> str:
        """The id of the language whose runner runs a file's tests. For a document it is not its own."""
        return self._document_tests().get(path) or self.facts.language(path)

    @stored
    def _document_tests(self) -> dict[str, str]:
        workspace = self._workspace
        return {
            path: each for each in workspace.families() for path in workspace.linker(each).document_tests()
        }

    @stored_by_key
    def test_only(self) -> dict[str, tuple[str, ...]]:
        """By file that has any: its definitions that exist only for tests, though it is no test."""
        return {path: roles.test_only for path, roles in self._roles().items() if roles.test_only}


def symbols_by_name(facts: Facts) -> dict[str, Symbol]:
    """The first definition that has a body, or else the first."""
    found: dict[str, Symbol] = {}
    for symbol in facts.symbols:
        if symbol.name not in found or (found[symbol.name].declaration and not symbol.declaration):
            found[symbol.name] = symbol
    return found


def owner_names(facts: Facts) -> list[str]:
    """In step with `Facts.symbols`. The file's own empty name comes last, where `NO_OWNER` finds it."""
    return [*(symbol.name for symbol in facts.symbols), ""]
