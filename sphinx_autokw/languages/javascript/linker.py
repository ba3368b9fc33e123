"""JavaScript's and TypeScript's linker, with their rules for members."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec.structs import replace

from ...model.commands import Command
from ...model.kinds import FileKind, SymbolKind
from ...model.links import Links, Target
from ..protocol import RunContext
from ..syntax.expressions import UNKNOWN, Space
from ..syntax.library import ELEMENT
from ..syntax.resolver import Operands
from ..syntax.surface import Declaration, unpack_expression
from ..syntax.values import Meaning, Sort, definition, substitute
from .library import (
    ATTACHED,
    CONSTRUCTOR,
    DEFAULT,
    EXPORTS,
    GUARD,
    LIBRARY,
    OBJECT_PREFIX,
    PROTOTYPE,
    ScriptRule,
)
from .names import EXPORTER, ScriptNameResolver
from .testing import tests_in

if TYPE_CHECKING:
    from .runners.running import Runners


class JavaScriptLinker(ScriptNameResolver):
    library = LIBRARY

    def link(self, path: str) -> Links:
        tests = tests_in(path, self.files[path])
        kind = FileKind.TEST if tests and not self._exports_anything(path) else None
        return replace(super().link(path), tests=tests, kind=kind, reexports=dict(self._reexports(path)))

    def shares_package(self, path: str, other: str) -> bool:
        if other in self.frameworks.auto_imported:
            return True
        return self.globals.is_script(path) and self.globals.is_script(other)

    def _exports_anything(self, path: str) -> bool:
        return any(binding.scope == EXPORTS for binding in self.names(path).surface.bindings)

    def _reexports(self, path: str) -> Iterator[tuple[str, Target]]:
        for binding in self.names(path).surface.bindings:
            if binding.scope == EXPORTS and binding.name.isidentifier():
                target = self.target_of(self.in_scope(path, EXPORTS, binding.name, Space.ANY))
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
        from .runners.running import Runners  # Its library for globs is slow to import.

        return Runners(self.files, self.specifiers.manifests, self._sources_of_test)

    def _sources_of_test(self, path: str) -> Iterator[str]:
        for written in self.files[path].imports:
            if {"test", "it", "base"}.intersection(written.members) or "fixture" in written.name:
                yield from filter(None, (each.path for each in self.follow(path, written)))

    def definition_of(self, path: str, expression: str) -> Target | None:
        found = self.evaluate(path, unpack_expression(self.files[path].linking, int(expression)))
        if found and found.sort is Sort.MODULE:
            return Target(found.path)
        return self.target_of(_behind_value(found))

    def target_of(self, found: Meaning | None) -> Target | None:
        if found and found.sort is Sort.DEFINITION:
            return found.target
        return None

    def is_outside(self, holder: Meaning | None) -> bool:
        """An instance of any class may have a type that is written as an object."""
        return super().is_outside(holder) and not (holder and holder.name.startswith(OBJECT_PREFIX))

    def built_in_member(self, holder: Meaning, name: str) -> Meaning | None:
        if not holder.name.startswith(OBJECT_PREFIX):
            return super().built_in_member(holder, name)
        keys = holder.name.removeprefix(OBJECT_PREFIX).split()
        if name not in keys and ELEMENT in keys:
            name = ELEMENT
        return _as_value(holder.argument(keys.index(name))) if name in keys else None

    def member(self, holder: Meaning | None, name: str, space: int) -> Meaning | None:
        if holder and holder.sort is Sort.DEFINITION and holder.name == DEFAULT:
            # The methods of `export default {...}` are listed as the file's own functions.
            method = self.in_scope(holder.path, ATTACHED + DEFAULT, name, space)
            if method:
                return method
        found = super().member(holder, name, space)
        if found is None and holder and holder.sort is Sort.DEFINITION:
            return self._attached(holder, name, space)
        return found

    def type_member(self, value: Meaning, name: str, space: int, *, is_static: bool) -> Meaning | None:
        found = super().type_member(value, name, space, is_static=is_static)
        if found is None and not is_static:
            return self.in_scope(value.path, ATTACHED + value.name + PROTOTYPE, name, space)
        return found

    def _attached(self, holder: Meaning, name: str, space: int) -> Meaning | None:
        """A member that is assigned where a definition is made or exported, or that its namespace adds."""
        homes = [holder.path]
        for key, module in holder.bindings:
            if key == EXPORTER and module:
                found = self.in_scope(module.path, module.name, name, space)
                if found:
                    return found
                homes.append(module.path)
        attached = (self.in_scope(home, ATTACHED + holder.name, name, space) for home in homes)
        return next(filter(None, attached), None) or self.in_scope(holder.path, holder.name, name, space)

    def behind(self, holder: Meaning) -> Meaning | None:
        if _is_getter(holder):
            return self.typed(holder)
        return super().behind(holder)

    def typed(self, found: Meaning | None) -> Meaning | None:
        if found and found.declaration and _is_getter(found):
            return substitute(self.declared(found.path, found.declaration.type), dict(found.bindings))
        return super().typed(found)

    def is_alias(self, declaration: Declaration) -> bool:
        return declaration.kind is SymbolKind.TYPE and declaration.type != UNKNOWN

    def instance(self, of: Meaning | None, arguments: tuple[Meaning | None, ...] = ()) -> Meaning | None:
        of = _behind_value(self.typed(of))
        if of and of.declaration and of.declaration.kind is SymbolKind.FUNCTION and not arguments:
            return Meaning(Sort.INSTANCE, of.path, of.name, of.declaration)
        return super().instance(of, arguments)

    def pick(self, members: list[Meaning], *, is_static: bool) -> Meaning | None:
        fitting = [each for each in members if each.declaration and each.declaration.static == is_static]
        if is_static and not fitting:
            # The members of an enum or a namespace are not marked.
            fitting = [each for each in members if not _is_method(each)]
        return next((each for each in fitting if _is_getter(each)), next(iter(fitting), None))

    def are_rivals(self, one: Declaration, other: Declaration) -> bool:
        return one.static == other.static and super().are_rivals(one, other)

    def overrides(self, method: Meaning, inherited: Meaning) -> bool:
        declaration = inherited.declaration
        return declaration is not None and declaration.short_name != CONSTRUCTOR and not declaration.static

    def special(self, path: str, rule: str, operands: Operands) -> Meaning | None:
        if rule == ScriptRule.OWN_EXPORTS:
            return Meaning(Sort.MODULE, path, EXPORTS)
        if rule == ScriptRule.REQUIRE:
            return self.required(operands[0])
        if rule == ScriptRule.NAMESPACE and operands[0]:
            return Meaning(Sort.MODULE, path, operands[0].name)
        if rule == ScriptRule.VUEX and operands[0] and operands[1]:
            found = self.frameworks.vuex_member(path, operands[0].name, operands[1].name)
            return found and definition(*found)
        if rule == ScriptRule.WANTED and operands[1]:
            return self.wanted(
                operands[0], int(operands[1].name), [self.typed(each) for each in operands[2:]]
            )
        value = self.typed(operands[0])
        if rule == ScriptRule.AWAIT:
            return value.argument(0) if value and value.name in ("Promise", "PromiseLike") else value
        if rule == ScriptRule.PROVEN:
            signature = self.signature(value)
            result = signature and signature.argument(0)
            return result.argument(0) if result and result.name == GUARD else None
        if rule == ScriptRule.VALUE:
            return _as_value(value)
        return self.narrowed(value, operands[1], keeps=rule == ScriptRule.NARROW)


def _is_getter(found: Meaning) -> bool:
    return (
        found.sort is Sort.DEFINITION
        and found.declaration is not None
        and found.declaration.label == "getter"
    )


def _is_method(found: Meaning) -> bool:
    return found.declaration is not None and found.declaration.kind is SymbolKind.METHOD


def _as_value(found: Meaning | None) -> Meaning | None:
    """The same, but so that a name for it is no link."""
    if found and found.sort is Sort.DEFINITION:
        return Meaning(Sort.ALL_OF, arguments=(found,))
    return found


def _behind_value(value: Meaning | None) -> Meaning | None:
    """The definition that `_as_value` has wrapped. Anything else stays as it is."""
    if value and value.sort is Sort.ALL_OF and len(value.arguments) == 1:
        wrapped = value.argument(0)
        if wrapped and wrapped.sort is Sort.DEFINITION:
            return wrapped
    return value
