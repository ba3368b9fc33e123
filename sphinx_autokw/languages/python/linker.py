"""Where a Python or Cython file's imports, references and bases lead."""

from __future__ import annotations

from collections import abc
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress

from msgspec.structs import replace

from ...model.commands import Command
from ...model.kinds import Companion, FileKind
from ...model.links import Dependency, Links, Location, Script, Target
from ...model.wiring import Wiring
from ...paths import name_of
from ..outside import pack_outside_members
from ..protocol import Linker, RunContext, Workspace
from . import expressions as step
from .linking.collection import Collection
from .linking.conventions import Conventions
from .linking.dispatches import Dispatches
from .linking.evaluator import Evaluator, RootReader
from .linking.fixtures import Fixtures
from .linking.frameworks import Frameworks
from .linking.imports import follow
from .linking.inheritance import with_inheritance
from .linking.mentions import Mentions
from .linking.modules import Modules
from .linking.packaging import SCRIPT_GROUPS, line_of
from .linking.protocols import Protocols
from .linking.pytest_settings import PytestConfiguration
from .linking.running import Running
from .linking.stubs import STUBS, counterparts
from .linking.values import is_outside, target_of


class PythonLinker(Linker):
    """Evaluates the expressions that the scanner wrote down."""

    keeps_tables = False

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        part = workspace.snapshot.part
        self.modules, self.evaluator = part(Modules), part(Evaluator)
        self._pytest, self._collection = part(PytestConfiguration), part(Collection)
        self._fixtures = Fixtures(self.evaluator, self._collection, self._pytest)
        self._running, self._conventions = part(Running), part(Conventions)
        self._mentions, self._protocols = Mentions(self.evaluator), part(Protocols)
        self._dispatches = part(Dispatches)
        #: By mark: the roots of expressions that are no part of Python itself.
        self.roots: dict[str, RootReader] = {
            step.FIXTURE: self._fixtures.requested,
            step.SET_UP: self._fixtures.unasked,
            step.PATH: self._mentions.absolute,
            step.SEE_ALSO: self._mentions.see_also,
        }

    def link(self, path: str) -> Links:
        facts, evaluator = self.files[path], self.evaluator
        links = Links(
            module=self.modules.names.get(path),
            is_package=_is_package(path),
            companions=self._companions(path),
        )
        if not facts.linking:
            return links
        values = [evaluator.evaluate(path, each.expression) for each in facts.references]
        possible, lost = self._dispatches.follow(path, facts.references, values)
        outside = compress(facts.references, map(is_outside, values))
        see_also = {each.expression for each in facts.references if each.expression[0] == step.SEE_ALSO}
        return replace(
            with_inheritance(links, path, evaluator, self._protocols),
            dependencies=tuple(self._dependencies(path)),
            references=tuple(map(target_of, values)),
            overloads={
                position: 0
                for position, each in enumerate(facts.references)
                if each.expression.rpartition(" ")[0].endswith(step.NAMESAKE)
            },
            possible=possible,
            lost=lost,
            outside_members=pack_outside_members(facts, outside),
            counterparts=counterparts(path, evaluator),
            mentions=tuple(
                self._mentions.in_docstring(path, scope, name, f"{step.SEE_ALSO}{scope}:{name}" in see_also)
                for scope, name in facts.mentions
            ),
            names=tuple(self._offered(path)),
            reexports=self._reexports(path),
            kind=FileKind.TEST if self._collection.of_file(path) and not facts.machine_made else None,
            tests=self._collection.tests_in(path, facts.text),
        )

    def resolve(self, name: str, asker: str) -> Target | None:
        """`name` is spelled `package.module.Class.method` or `package.module:Class.method`."""
        return target_of(self._mentions.absolute(asker, name))

    def wiring(self, path: str) -> Wiring:
        return Frameworks(self.evaluator, self.files).completed(path)

    def definition_of(self, path: str, expression: str) -> Target | None:
        return target_of(self.evaluator.evaluate(path, expression))

    def entry_points(self) -> Iterator[Script]:
        for entry in self.modules.packaging.entry_points:
            if entry.group not in (*SCRIPT_GROUPS, "flask.commands"):
                continue
            target = self.resolve(entry.value, entry.path)
            if target:
                line = line_of(entry, self.files[entry.path].text)
                name = entry.name if entry.group in SCRIPT_GROUPS else f"flask {entry.name}"
                yield Script(name, target, Location(entry.path, line))

    def document_tests(self) -> Iterable[str]:
        return self._conventions.doctest_files()

    def test_commands(self, tests: Sequence[Target], context: RunContext) -> Iterable[Command]:
        return self._running.commands(tests)

    def suite_commands(self, test_files: abc.Collection[str]) -> Iterable[Command]:
        return self._running.suite_commands(test_files)

    def implicit_loaders(self, path: str, test_files: abc.Collection[str]) -> Iterable[str]:
        return self._conventions.loaders(path, test_files)

    def _dependencies(self, path: str) -> Iterator[Dependency]:
        for written in self.files[path].imports:
            yield from follow(written, path, self.modules)

    def _companions(self, path: str) -> dict[str, Companion]:
        companions = {}
        for other in self.modules.siblings(path):
            if path.endswith(STUBS) and not other.endswith(STUBS):
                companions[other] = Companion.IMPLEMENTATION
            elif other.endswith(STUBS) and not path.endswith(STUBS):
                companions[other] = Companion.STUB if other.endswith(".pyi") else Companion.HEADER
        native = self.modules.behind_stub(path)
        if native and native.target:
            companions[native.target.path] = Companion.IMPLEMENTATION
        return companions

    def _reexports(self, path: str) -> dict[str, Target]:
        names = self.evaluator.names[path]
        if not (_is_package(path) or names.header.exports):
            return {}
        reexports = {}
        for name in names.header.exports or [name for name in names.globals if not name.startswith("_")]:
            value = self.evaluator.exported(path, name)
            if value and value.named and value.named.path != path:
                reexports[name] = value.named
        return reexports

    def _offered(self, path: str) -> Iterator[tuple[str, Target]]:
        """Each dotted name under which a module offers a definition, its own or re-exported."""
        if path not in self.modules.names:
            return
        evaluator, names = self.evaluator, self.evaluator.names[path]
        if _is_package(path):
            offered = [*names.globals, *evaluator.stars.gathered(path, own_folder=True)]
        else:
            offered = [name for name in names.globals if name in names.declarations]
        # Of a module's several files, the first that has a name speaks for it.
        earlier = [evaluator.names[other].globals for other in self.modules.siblings(path, earlier=True)]
        for name in dict.fromkeys((*offered, *(names.header.exports or ()))):
            if any(name in bound for bound in earlier):
                continue
            value = evaluator.exported(path, name)
            if value and value.named and value.named.symbol:
                yield f"{self.modules.names[path]}.{name}", value.named


def _is_package(path: str) -> bool:
    return name_of(path).startswith("__init__.")
