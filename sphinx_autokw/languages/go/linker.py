"""Go's linker: dependencies, implemented interfaces, programs and tests."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property

from msgspec.structs import replace

from ...model.commands import Command
from ...model.facts import Import
from ...model.kinds import Origin
from ...model.links import Dependency, Links, Location, Script, Target
from ...paths import parent
from ..protocol import RunContext
from ..syntax.linking import SyntaxLinker
from ..syntax.surface import Declaration
from ..syntax.values import Meaning
from .constraints import USUAL_TAGS
from .evaluator import GoEvaluator
from .interfaces import Interfaces
from .library import UNNAMED, GoLabel
from .members import GoMembers
from .modules import unversioned
from .packages import GoPackages, is_test_data, is_test_file
from .testing import commands_for, suite_commands, tests_in


class GoLinker(SyntaxLinker):
    """Links Go files."""

    helpers = GoPackages, GoMembers, GoEvaluator
    scopes: GoPackages
    evaluator: GoEvaluator

    def shares_package(self, path: str, other: str) -> bool:
        return self.scopes.package_of(path) == self.scopes.package_of(other)

    @cached_property
    def _interfaces(self) -> Interfaces:
        return Interfaces(self.evaluator)

    def link(self, path: str) -> Links:
        """A file's links, with the interface methods that it implements and its tests."""
        links = super().link(path)
        named = {each.path for each in links.references if each and "." not in each.symbol}
        imports = [each for written in self.files[path].imports for each in self._leads(path, written, named)]
        return replace(
            links,
            dependencies=tuple(sorted((*imports, *links.dependencies), key=lambda each: each.written.line)),
            overrides=self._implemented_methods(path),
            alternatives=dict(self._alternatives(path)),
            tests=() if self.scopes.constraint(path).is_ignored else tests_in(path, self.files[path]),
        )

    def follow(self, path: str, written: Import) -> Iterator[Dependency]:
        """The dependency of an import that leads out of the tree. `link` adds the others, by what is used."""
        name = written.name
        if self.scopes.imported_package(path, name):
            return
        if self.scopes.modules.folder_of(path, name) is not None and not self.scopes.modules.is_other_version(
            name
        ):
            yield Dependency(written, name, Origin.MISSING)
        # Only the standard library's paths start without a host name.
        elif "." in name.partition("/")[0]:
            yield Dependency(written, name, Origin.THIRD_PARTY)
        else:
            yield Dependency(written, name, Origin.STANDARD)

    def _leads(self, path: str, written: Import, named: set[str]) -> Iterator[Dependency]:
        """To the package's files whose definitions are named, or else to all of them."""
        package = self.scopes.imported_package(path, written.name)
        files = sorted(self.scopes.files_of(package)) if package else []
        used = [each for each in files if each in named] or list(filter(self._is_imported, files))
        return (Dependency(written, written.name, Origin.PROJECT, each) for each in used if each != path)

    def _alternatives(self, path: str) -> Iterator[tuple[str, tuple[str, ...]]]:
        if not self._is_imported(path) or not self.scopes.constraint(path).tokens or is_test_data(path):
            return
        definitions = self.scopes.definitions(self.scopes.package_of(path))
        for name in dict.fromkeys(each.name for each in self.files[path].symbols if each.name != "init"):
            others = (each.path for each in definitions.get(name, ()) if each.path != path)
            if found := tuple(filter(self._is_imported, others)):
                yield name, found

    def _is_imported(self, path: str) -> bool:
        return not is_test_file(path) and not self.scopes.constraint(path).is_ignored

    def target_of(self, found: Meaning | None) -> Target | None:
        """What a name links to. Fields and unnamed types have no symbols."""
        declaration = found and found.declaration
        if declaration and (declaration.label == GoLabel.FIELD or declaration.name.startswith(UNNAMED)):
            return None
        return super().target_of(found)

    def implementations(self, path: str) -> Iterator[tuple[Target, Target]]:
        """Each type of a file, with an interface whose methods it has."""
        for each in self._interfaces.implemented_in(self.scopes.package_of(path)):
            if each.type.path == path:
                yield each.type, each.interface

    def methods_with_bases(self, path: str) -> Iterator[tuple[Declaration, Sequence[Meaning]]]:
        """None: a method only hides that of an embedded type, whose callers never get it."""
        return iter(())

    def _implemented_methods(self, path: str) -> dict[str, tuple[Target, ...]]:
        found: dict[str, dict[Target, None]] = {}
        for implementation in self._interfaces.implemented_in(self.scopes.package_of(path)):
            for own, wanted in implementation.methods:
                if own.path == path and own != wanted:
                    found.setdefault(own.symbol, {})[wanted] = None
        return {name: tuple(targets) for name, targets in found.items()}

    def entry_points(self) -> Iterator[Script]:
        """The programs at the top of a module or under `cmd`, which `go install` names by their folders."""
        for path in self.scopes.paths:
            import_path = self.scopes.modules.import_path(path)
            is_offered = parent(path) == self.scopes.modules.root_of(path) or "cmd" in path.split("/")[:-1]
            if not import_path or not is_offered or self.scopes.package_of(path)[1] != "main":
                continue
            for symbol in self.files[path].symbols:
                if symbol.name == "main" and self.scopes.constraint(path).holds(USUAL_TAGS):
                    name = unversioned(import_path).rpartition("/")[2]
                    yield Script(name, Target(path, symbol.name), Location(path, symbol.line))

    def test_commands(self, tests: Sequence[Target], context: RunContext) -> Iterable[Command]:
        return commands_for(tests, context.changed, self.scopes)

    def suite_commands(self, test_files: Collection[str]) -> Iterable[Command]:
        return suite_commands(test_files, self.scopes)

    def implicit_loaders(self, path: str, test_files: Collection[str]) -> Iterable[str]:
        """The files of a file's package, since a package is built whole."""
        if not path.endswith(".go") or is_test_file(path) or path not in self.files:
            return ()
        return self.scopes.files_of(self.scopes.package_of(path))
