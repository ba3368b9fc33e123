"""Java's linker: dependencies, overrides and tests."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator, Sequence

from msgspec.structs import replace

from ...model.commands import Command
from ...model.facts import Import
from ...model.kinds import Origin
from ...model.links import Dependency, Links, Target
from ..protocol import RunContext
from ..syntax.expressions import Space
from ..syntax.linking import SyntaxLinker
from ..syntax.surface import GLOB
from ..syntax.values import Meaning
from .evaluator import JavaEvaluator
from .members import JavaMembers
from .names import JavaNames
from .running import commands_for, suite_commands
from .testing import inherits_tests, kind_by_source_root, tests_in

# Other `javax` packages come with Java EE and other libraries.
_STANDARD = re.compile(
    r"(?:java|jdk|sun|org\.w3c\.dom|org\.xml\.sax|org\.ietf\.jgss|javax\.(?:accessibility|annotation\.processing"
    r"|crypto|imageio|lang|management|naming|net|print|rmi|script|security|smartcardio|sound|sql|swing|tools"
    r"|xml(?!\.(?:bind|ws|soap))))(?:\.|$)"
)


class JavaLinker(SyntaxLinker):
    """Links Java files."""

    helpers = JavaNames, JavaMembers, JavaEvaluator
    scopes: JavaNames
    evaluator: JavaEvaluator

    def link(self, path: str) -> Links:
        """A file's links, with its tests and the files that its `*` imports are used for."""
        links, facts = super().link(path), self.files[path]
        tests = tests_in(facts)
        if not tests and inherits_tests(path, links):
            tests = ("",)
        return replace(
            links,
            dependencies=tuple(sorted((*links.dependencies, *self._on_demand(path, links)), key=_line_of)),
            tests=tests,
            kind=kind_by_source_root(path, self.scopes.package_of(path), facts, has_tests=bool(tests)),
        )

    def _on_demand(self, path: str, links: Links) -> Iterator[Dependency]:
        """`import package.*` leads to the files whose classes are named."""
        named = sorted({each.path for each in links.references if each and "." not in each.symbol} - {path})
        for written in self.files[path].imports:
            for other in named:
                if GLOB in written.members and self.scopes.package_of(other) == written.name:
                    yield Dependency(written, written.name, Origin.PROJECT, other)

    def follow(self, path: str, written: Import) -> Iterator[Dependency]:
        """The file of the class that an import names, or else where that class comes from."""
        name = written.name
        if written.members and self.scopes.packages.get(name):
            return
        # What follows the file's class is a nested class or a static member.
        words = name.split(".")
        origin = Origin.STANDARD if _STANDARD.match(name) else Origin.THIRD_PARTY
        for cut in range(1, len(words)):
            package = ".".join(words[:cut])
            file = self.scopes.file_of(path, package, words[cut])
            if file:
                yield Dependency(written, name, Origin.PROJECT, file)
                return
            if (
                self.scopes.packages.get(package)
                and origin is not Origin.STANDARD
                and words[cut][:1].isupper()
            ):
                origin = Origin.MISSING
        yield Dependency(written, name, origin)

    def shares_package(self, path: str, other: str) -> bool:
        return self.scopes.package_of(path) == self.scopes.package_of(other)

    def test_commands(self, tests: Sequence[Target], context: RunContext) -> Iterable[Command]:
        return commands_for(tests, self.files, self.scopes.package_of, context.subclasses)

    def suite_commands(self, test_files: Collection[str]) -> Iterable[Command]:
        return suite_commands(test_files, self.files)

    def resolve(self, name: str, asker: str) -> Target | None:
        """The definition that a fully qualified name means."""
        found = self.scopes.imported(asker, "")
        for word in name.split("."):
            found = self.member(found, word, Space.ANY)
        return self.target_of(found) if "." in name else None

    def overrides(self, method: Meaning, inherited: Meaning) -> bool:
        """Whether a method has the parameters of an inherited one that can be overridden."""
        declaration = inherited.declaration
        if not declaration or declaration.static or not declaration.exported or declaration.label:
            return False
        return self.evaluator.overloads.have_same_parameters(method, inherited)


def _line_of(dependency: Dependency) -> int:
    return dependency.written.line
