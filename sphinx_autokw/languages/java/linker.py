"""Java's rules for the resolver: packages, static imports, inherited scopes and overloads."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property

from msgspec.structs import replace

from ...model.commands import Command
from ...model.facts import Import
from ...model.kinds import Origin
from ...model.links import Dependency, Links, Target
from ..protocol import RunContext
from ..syntax.expressions import SELF, Space
from ..syntax.linker import nearest
from ..syntax.linking import SyntaxLinker
from ..syntax.members import with_self
from ..syntax.resolver import Operands
from ..syntax.surface import GLOB
from ..syntax.values import Meaning, Sort, one_of
from .library import COMPONENT, LIBRARY, NUMBERS, PACKAGE, JavaRule
from .overloads import Overloads
from .running import commands_for, suite_commands
from .testing import inherits_tests, kind_by_source_root, tests_in

# Other `javax` packages come with Java EE and other libraries.
_STANDARD = re.compile(
    r"(?:java|jdk|sun|org\.w3c\.dom|org\.xml\.sax|org\.ietf\.jgss|javax\.(?:accessibility|annotation\.processing"
    r"|crypto|imageio|lang|management|naming|net|print|rmi|script|security|smartcardio|sound|sql|swing|tools"
    r"|xml(?!\.(?:bind|ws|soap))))(?:\.|$)"
)
_OBJECT = Meaning(Sort.BUILT_IN, name="Object")


class JavaLinker(SyntaxLinker):
    """A `Sort.PACKAGE` has the package's name, and the path of the file that asks."""

    library = LIBRARY

    @cached_property
    def _overloads(self) -> Overloads:
        return Overloads(self)

    @cached_property
    def _packages(self) -> dict[str, dict[str, list[str]]]:
        """By package, then by class: its files. Source sets and modules may each have one."""
        packages: dict[str, dict[str, list[str]]] = defaultdict(dict)
        for path in self.paths:
            package = self._package_of(path)
            for declaration in self.names(path).surface.declarations:
                if not declaration.parent and not declaration.overload:
                    packages[package].setdefault(declaration.name, []).append(path)
            while "." in package:
                package = package.rpartition(".")[0]
                packages.setdefault(package, {})
        return dict(packages)

    def _package_of(self, path: str) -> str:
        return "".join(self.names(path).surface.details.get(PACKAGE, ()))

    def _file_of(self, asker: str, package: str, name: str) -> str | None:
        return nearest(asker, self._packages.get(package, {}).get(name, ()))

    def link(self, path: str) -> Links:
        links, facts = super().link(path), self.files[path]
        tests = tests_in(facts)
        if not tests and inherits_tests(path, links):
            tests = ("",)
        return replace(
            links,
            dependencies=tuple(sorted((*links.dependencies, *self._on_demand(path, links)), key=_line_of)),
            tests=tests,
            kind=kind_by_source_root(path, self._package_of(path), facts, has_tests=bool(tests)),
        )

    def _on_demand(self, path: str, links: Links) -> Iterator[Dependency]:
        """`import package.*` leads to the files whose classes are named."""
        named = sorted({each.path for each in links.references if each and "." not in each.symbol} - {path})
        for written in self.files[path].imports:
            for other in named:
                if GLOB in written.members and self._package_of(other) == written.name:
                    yield Dependency(written, written.name, Origin.PROJECT, other)

    def follow(self, path: str, written: Import) -> Iterator[Dependency]:
        name = written.name
        if written.members and self._packages.get(name):
            return
        # What follows the file's class is a nested class or a static member.
        words = name.split(".")
        origin = Origin.STANDARD if _STANDARD.match(name) else Origin.THIRD_PARTY
        for cut in range(1, len(words)):
            package = ".".join(words[:cut])
            file = self._file_of(path, package, words[cut])
            if file:
                yield Dependency(written, name, Origin.PROJECT, file)
                return
            if self._packages.get(package) and origin is not Origin.STANDARD and words[cut][:1].isupper():
                origin = Origin.MISSING
        yield Dependency(written, name, origin)

    def shares_package(self, path: str, other: str) -> bool:
        return self._package_of(path) == self._package_of(other)

    def test_commands(self, tests: Sequence[Target], context: RunContext) -> Iterable[Command]:
        return commands_for(tests, self.files, self._package_of, context.subclasses)

    def suite_commands(self, test_files: Collection[str]) -> Iterable[Command]:
        return suite_commands(test_files, self.files)

    def resolve(self, name: str, asker: str) -> Target | None:
        found = self.imported(asker, "")
        for word in name.split("."):
            found = self.member(found, word, Space.ANY)
        return self.target_of(found) if "." in name else None

    def imported(self, path: str, specifier: str) -> Meaning | None:
        return Meaning(Sort.PACKAGE, path, specifier)

    def package_member(self, package: Meaning, name: str, space: int) -> Meaning | None:
        if not space & Space.TYPE:
            return None
        file = self._file_of(package.path, package.name, name)
        if file:
            return self.child(file, "", name, space)
        inner = f"{package.name}.{name}".lstrip(".")
        if inner in self._packages:
            return replace(package, name=inner)
        return Meaning(Sort.OUTSIDE, name=name)

    def in_scope(self, path: str, scope: str, name: str, space: int) -> Meaning | None:
        names = self.names(path)
        if scope:
            this = Meaning(Sort.INSTANCE, path, scope, names.by_name[scope][0])
            return self.type_member(this, name, space, is_static=False)
        # The file's own package hides what is imported on demand.
        if space & Space.TYPE and ("", name) not in names.bindings and ("", name) not in names.children:
            file = self._file_of(path, self._package_of(path), name)
            if file:
                return self.child(file, "", name, space)
        return super().in_scope(path, scope, name, space)

    def unbound(self, path: str, name: str, space: int) -> Meaning | None:
        if space & Space.TYPE and name in self._packages:
            return Meaning(Sort.PACKAGE, path, name)
        return self.library.member(_OBJECT, name) or Meaning(Sort.OUTSIDE, name=name)

    def member(self, holder: Meaning | None, name: str, space: int) -> Meaning | None:
        found = super().member(holder, name, space)
        if found is None and space == Space.FUNCTION:
            return self.library.member(_OBJECT, name)
        return found

    def call(self, callee: Meaning | None, arguments: Operands) -> Meaning | None:
        if callee and callee.declaration and callee.declaration.label == COMPONENT:
            return self.typed(callee)
        return super().call(callee, arguments)

    def overrides(self, method: Meaning, inherited: Meaning) -> bool:
        declaration = inherited.declaration
        if not declaration or declaration.static or not declaration.exported or declaration.label:
            return False
        return self._overloads.have_same_parameters(method, inherited)

    def special(self, path: str, rule: str, operands: Operands) -> Meaning | None:
        subject, arguments = operands[0], [self.typed(each) for each in operands[1:]]
        if rule == JavaRule.ARITHMETIC:
            return _arithmetic_result([self.typed(subject), *arguments])
        if rule == JavaRule.CASE:
            if subject and subject.declaration:
                return subject
            # Any other label is the constant of an enum that is not known.
            is_literal = arguments[0] and arguments[0].name in ("String", *NUMBERS)
            return operands[1] if is_literal else None
        if subject is None or subject.declaration is None:
            return None if rule == JavaRule.CONSTRUCTOR else subject
        if rule == JavaRule.SUPER:
            if subject.declaration.label == "interface":
                return self.instance(subject)
            return next(self.bases(subject.path, subject.declaration), None)
        if rule == JavaRule.CONSTRUCTOR:
            methods = list(self.own_members(subject, subject.declaration.short_name, Space.FUNCTION))
        else:
            methods = self._visible_overloads(path, subject, subject.declaration.short_name)
        if rule != JavaRule.ONLY_OVERLOAD:
            methods = self._overloads.choose(methods, arguments)
        if len(methods) == 1:
            return replace(methods[0], is_chosen=True)
        return one_of(methods)

    def _visible_overloads(self, path: str, method: Meaning, name: str) -> list[Meaning]:
        """All of a method's name in the type on which it was found, without those that are overridden."""
        receiver = next((value for key, value in method.bindings if key == SELF and value), None)
        if receiver is None:
            return [method]
        found: list[Meaning] = []
        for holder in self.lineage(receiver):
            if holder.sort is not Sort.INSTANCE:
                continue
            nearer = list(found)
            for each in self.own_members(holder, name, Space.FUNCTION):
                is_visible = each.path == path or (each.declaration and each.declaration.exported)
                if is_visible and not any(self._overloads.have_same_parameters(each, one) for one in nearer):
                    found.append(with_self(each, receiver) or each)
        return found


def _line_of(dependency: Dependency) -> int:
    return dependency.written.line


def _arithmetic_result(operands: Operands) -> Meaning | None:
    names = [each.name if each and each.sort is Sort.BUILT_IN else "" for each in operands]
    if "String" in names:
        return Meaning(Sort.BUILT_IN, name="String")
    if all(name in NUMBERS for name in names):
        return Meaning(Sort.BUILT_IN, name=max("int", *names, key=NUMBERS.index))
    return None
