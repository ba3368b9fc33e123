"""JavaScript's and TypeScript's linker: dependencies, re-exports and tests."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property

from msgspec.structs import replace

from ...model.commands import Command
from ...model.facts import Import
from ...model.kinds import FileKind, ImportMark, Origin, Role
from ...model.links import Dependency, Links, Location, Script, Target
from ..protocol import RunContext
from ..syntax.expressions import Space
from ..syntax.linking import SyntaxLinker
from ..syntax.surface import Declaration, unpack_expression
from ..syntax.values import Meaning, Sort
from .declaration_files import companions, counterparts
from .evaluator import ScriptEvaluator
from .globs import CONTEXT, GLOB_FORM
from .library import CONSTRUCTOR, EXPORTS, OBJECT_PREFIX
from .manifests import MANIFEST, strings, table
from .members import ScriptMembers, behind_value
from .names import ScriptNames
from .runners.running import Runners
from .specifiers import Asker
from .testing import tests_in


class JavaScriptLinker(SyntaxLinker):
    """Links JavaScript, TypeScript, Vue and Svelte files."""

    helpers = ScriptNames, ScriptMembers, ScriptEvaluator
    scopes: ScriptNames

    def follow(self, path: str, written: Import) -> Iterator[Dependency]:
        """The file that an import names, or every file that fits its glob."""
        if written.form.startswith((GLOB_FORM, CONTEXT)):
            for other in self.scopes.specifiers.find_all(path, written):
                yield Dependency(written, written.name, Origin.PROJECT, other)
            return
        found = self.scopes.memo.ask(self.scopes.find, path, written.form, written.name)
        if isinstance(found, Origin):
            yield Dependency(written, written.name, found)
        else:
            yield Dependency(written, written.name, Origin.PROJECT, found)

    def link(self, path: str) -> Links:
        """A file's links, with its tests and what it re-exports."""
        tests = tests_in(path, self.files[path])
        kind = FileKind.TEST if tests and not self._exports_anything(path) else None
        links = super().link(path)
        dependencies, reexports = tuple(self._marked(path, links)), dict(self._reexports(path))
        return replace(
            links,
            dependencies=dependencies,
            tests=tests,
            kind=kind,
            reexports=reexports,
            companions=companions(path, self.scopes),
            counterparts=counterparts(path, self.scopes),
        )

    def _marked(self, path: str, links: Links) -> Iterator[Dependency]:
        """The dependencies. One that no import names, and that only gives types, is marked so."""
        uses = zip(self.files[path].references, links.references, strict=True)
        run = {target.path for each, target in uses if target and each.role is not Role.ANNOTATE}
        for found in links.dependencies:
            if found.is_implicit and found.path not in run:
                yield replace(found, written=replace(found.written, marks=(ImportMark.TYPING_ONLY,)))
            else:
                yield found

    def entry_points(self) -> Iterator[Script]:
        """The `bin` of each package, where the tree has that file or its source."""
        specifiers = self.scopes.specifiers
        for path in self.files.named(MANIFEST):
            package = specifiers.manifests.read(path)
            alone = {name.rpartition("/")[2]: package.get("bin") for name in strings(package.get("name"))}
            for name, written in (table(package, "bin") or alone).items():
                for program in filter(None, (specifiers.program(path, each) for each in strings(written))):
                    yield Script(name, Target(program), Location(path))

    def shares_package(self, path: str, other: str) -> bool:
        """Whether both files are scripts, or Nuxt imports the other one by itself."""
        if other in self.scopes.frameworks.auto_imported:
            return True
        return self.scopes.globals.is_script(path) and self.scopes.globals.is_script(other)

    def _exports_anything(self, path: str) -> bool:
        return any(binding.scope == EXPORTS for binding in self.scopes.names(path).surface.bindings)

    def _reexports(self, path: str) -> Iterator[tuple[str, Target]]:
        for binding in self.scopes.names(path).surface.bindings:
            if binding.scope == EXPORTS and binding.name.isidentifier():
                target = self.target_of(self.scopes.in_scope(path, EXPORTS, binding.name, Space.ANY))
                if target and target.path != path:
                    yield binding.name, target

    def test_commands(self, tests: Sequence[Target], context: RunContext) -> Iterable[Command]:
        return self._runners.commands(tests)

    def suite_commands(self, test_files: Collection[str]) -> Iterable[Command]:
        return self._runners.suite_commands(test_files)

    def implicit_loaders(self, path: str, test_files: Collection[str]) -> Iterable[str]:
        return self._runners.loading(path, test_files)

    @cached_property
    def _runners(self) -> Runners:
        return Runners(
            self.files, self.scopes.specifiers.manifests, self._sources_of_test, self._imports_output
        )

    def _sources_of_test(self, path: str) -> Iterator[str]:
        for written in self.files[path].imports:
            if {"test", "it", "base"}.intersection(written.members) or "fixture" in written.name:
                yield from filter(None, (each.path for each in self.follow(path, written)))

    def _imports_output(self, path: str) -> bool:
        asker = Asker(path, is_typed=False, is_require=False)
        plain = (each for each in self.files[path].imports if not each.form.startswith((GLOB_FORM, CONTEXT)))
        return any(self.scopes.specifiers.is_output(asker, each.name) for each in plain)

    def definition_of(self, path: str, expression: str) -> Target | None:
        found = self.evaluate(path, unpack_expression(self.files[path].linking, int(expression)))
        if found and found.sort is Sort.MODULE:
            return Target(found.path)
        return self.target_of(behind_value(found))

    def target_of(self, found: Meaning | None) -> Target | None:
        """What a name links to. The name of a whole module links to nothing."""
        if found and found.sort is Sort.DEFINITION:
            return found.target
        return None

    def is_outside(self, holder: Meaning | None) -> bool:
        """Whether a value's members are all outside the tree. Any class may fit an object type."""
        return super().is_outside(holder) and not (holder and holder.name.startswith(OBJECT_PREFIX))

    def are_rivals(self, one: Declaration, other: Declaration) -> bool:
        """Whether two namesakes can be confused. A static member and an instance's cannot."""
        return one.static == other.static and super().are_rivals(one, other)

    def overrides(self, method: Meaning, inherited: Meaning) -> bool:
        """Whether the inherited method can be overridden: it is neither static nor a constructor."""
        declaration = inherited.declaration
        return declaration is not None and declaration.short_name != CONSTRUCTOR and not declaration.static
