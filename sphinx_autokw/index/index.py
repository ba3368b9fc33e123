"""All that is known of a tree, before anyone chooses what to show of it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property

from ..languages.conventions import kind_of
from ..languages.protocol import Language, Linker, Workspace
from ..languages.table import language_by_id
from ..model.facts import Facts, Symbol
from ..model.kinds import FileKind, SymbolKind
from ..model.links import Links, Script, Target
from ..model.record import digest
from ..paths import parent
from ..tree.history import History
from ..tree.survey import FileEntry
from .calls import CallGraph
from .graph import Graph
from .imports import ImportGraph
from .reach import Reach
from .views import Views, is_document


class Index:
    """Everything here is by path, in path order."""

    def __init__(
        self,
        workspace: Workspace,
        entries: Mapping[str, FileEntry],
        links: Mapping[str, Links],
        history: History | None,
    ) -> None:
        self.workspace = workspace
        #: Every file, binary ones too.
        self.entries = entries
        #: Every file that has a page.
        self.facts = workspace.files
        self.links = links
        #: None where there is no log to read.
        self.history = history
        packages = {parent(path) for path in self.facts if links[path].is_package}
        self.kinds = {
            path: links[path].kind or kind_of(path, facts, packages) for path, facts in self.facts.items()
        }
        self.graph = Graph(self.facts, links)
        self.views = Views(self.graph, self.facts, links, self.kinds)

    @cached_property
    def imports(self) -> ImportGraph:
        return ImportGraph(self.facts, self.kinds, self.graph, self.views)

    @cached_property
    def calls(self) -> CallGraph:
        return CallGraph(self.facts, self.links)

    @cached_property
    def reach(self) -> Reach:
        return Reach(self.facts, self.links, self.kinds, self.calls, self.views, self.history)

    def forget(self) -> None:
        """Free what was worked out on the way to the answers. What is needed again is made again."""
        self.graph.forget()
        vars(self).pop("calls", None)
        vars(self).pop("reach", None)

    @cached_property
    def shape(self) -> str:
        """A hash of all that the call graph is made from. It stays the same when lines only move."""
        code = [path for path, facts in self.facts.items() if not is_document(facts)]
        files = [(path, self.kinds[path], self.facts[path].shape, self.links[path].stamp) for path in code]
        return digest(list(self.facts), files)

    @cached_property
    def entry_points(self) -> list[Script]:
        """The commands that the project provides. A test's own packaging does not count."""
        scripts = (script for linker in self.workspace.linkers() for script in linker.entry_points())
        return [script for script in scripts if self.kinds[script.declared.path] is not FileKind.TEST]

    def language(self, path: str) -> Language:
        return language_by_id(self.facts[path].language)

    def is_stub(self, path: str) -> bool:
        return self.language(path).is_stub(path)

    def test_commands(self, tests: Iterable[Target]) -> list[str]:
        """Shell commands that run these tests, each language's by its own runner."""
        by_linker: dict[Linker, list[Target]] = defaultdict(list)
        for test in tests:
            by_linker[self.workspace.linker(self.facts[test.path].language)].append(test)
        return [command for linker, own in by_linker.items() for command in linker.test_commands(own)]


def top_level(facts: Facts) -> list[Symbol]:
    """A file's definitions that are in no class or function, one for each name."""
    enclosing = {symbol.name for symbol in facts.symbols if symbol.kind != SymbolKind.NAMESPACE}
    found = {
        symbol.name: symbol
        for symbol in facts.symbols
        if symbol.kind not in (SymbolKind.NAMESPACE, SymbolKind.METHOD) and symbol.parent not in enclosing
    }
    return list(found.values())
