"""All that is known of a tree, before anyone chooses what to show of it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING

from ..languages.protocol import Linker, RunContext, Workspace
from ..model.commands import Command
from ..model.facts import Facts, Symbol, Term
from ..model.kinds import FileKind, SymbolKind
from ..model.links import Script, Target
from ..store.results import Lazy, stored
from ..text.shell import Prompt, command_line
from ..tree.history import History
from ..tree.survey import FileEntry
from .calls import CallGraph
from .files import LinkedFiles
from .graph import Graph, Relation
from .log import Log
from .views import Views

if TYPE_CHECKING:
    from .imports import ImportGraph
    from .reach import Reach
    from .wiring.endpoints import Endpoints


class Index:
    """A tree at one moment. Everything here is by path, in path order.

    It loads what it is asked for, and records that for the stored result that asks.
    """

    def __init__(self, workspace: Workspace, entries: Mapping[str, FileEntry], log: Log) -> None:
        snapshot = self.snapshot = workspace.snapshot
        snapshot.add_part(self)
        self.workspace, self.log, self.files = workspace, log, snapshot.part(LinkedFiles)
        paths = snapshot.keyed_input("all paths", dict.fromkeys(entries, True))
        #: Every file, binary ones too.
        self.entries = Lazy(paths, snapshot.keyed_input("entries", entries).__getitem__)
        #: Every file that has a page.
        self.facts, self.links = self.files.facts, self.files.links
        self.language = self.files.language
        self.graph, self.views = snapshot.part(Graph), snapshot.part(Views)
        self.calls = snapshot.part(CallGraph)

    @property
    def kinds(self) -> Mapping[str, FileKind]:
        return self.files.kinds

    @property
    def history(self) -> History | None:
        """None where there is no log to read."""
        return self.log.history()

    # An answer that is stored needs none of the following, so each is imported when it is first asked for.

    @cached_property
    def imports(self) -> ImportGraph:
        from .imports import ImportGraph

        return self.snapshot.part(ImportGraph)

    @cached_property
    def endpoints(self) -> Endpoints:
        from .wiring.endpoints import Endpoints

        return self.snapshot.part(Endpoints)

    @cached_property
    def reach(self) -> Reach:
        from .reach import Reach

        return self.snapshot.part(Reach)

    def concepts(self, path: str) -> tuple[Term, ...]:
        """What a file is about, the best first."""
        from .concepts import Concepts

        return self.snapshot.part(Concepts).of_file(path)

    @property
    def entry_points(self) -> list[Script]:
        """The commands that the project provides. A test's own packaging does not count."""
        return self._entry_points()

    @stored
    def _entry_points(self) -> list[Script]:
        scripts = chain.from_iterable(map(self.workspace.entry_points, self.workspace.families()))
        return [script for script in scripts if self.kinds[script.declared.path] is not FileKind.TEST]

    def is_stub(self, path: str) -> bool:
        return self.language(path).is_stub(path)

    def test_commands(self, tests: Iterable[Target]) -> list[str]:
        """The lines that run these tests in a shell at the root, as a page shows them."""
        return [command_line(command, Prompt()) for command in self.commands_for(tests)]

    def commands_for(self, tests: Iterable[Target], changed: Collection[str] = ()) -> list[Command]:
        """The commands that run these tests for some changed files, each language's by its own runner."""
        by_linker: dict[Linker, list[Target]] = defaultdict(list)
        for test in tests:
            by_linker[self.workspace.exact.linker(self.files.runner_language(test.path))].append(test)
        context = RunContext(changed, self._subclasses)
        return [
            command for linker, own in by_linker.items() for command in linker.test_commands(own, context)
        ]

    def suite_commands(self) -> list[Command]:
        """The commands that run all the tests of the tree."""
        families = self.reach.suite.by_language().items()
        return [
            each
            for language, paths in families
            for each in self.workspace.exact.linker(language).suite_commands(paths)
        ]

    def _subclasses(self, cls: Target) -> list[Target]:
        found = [cls]
        for each in found:
            edges = self.graph.edges_to(each.path, Relation.INHERITS)
            found += sorted({edge.source for edge in edges if edge.target == each}.difference(found))
        return found[1:]


def top_level(facts: Facts) -> list[Symbol]:
    """A file's definitions that are in no class or function, one for each name."""
    enclosing = {symbol.name for symbol in facts.symbols if symbol.kind != SymbolKind.NAMESPACE}
    found = {
        symbol.name: symbol
        for symbol in facts.symbols
        if symbol.kind not in (SymbolKind.NAMESPACE, SymbolKind.METHOD) and symbol.parent not in enclosing
    }
    return list(found.values())
