"""JavaScript's and TypeScript's rules for the resolver: imports, exports, globals and members."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property

from msgspec.structs import replace

from ...model.facts import Import
from ...model.kinds import FileKind, Origin, SymbolKind
from ...model.links import Dependency, Links, Target
from ..syntax.expressions import UNKNOWN, Space
from ..syntax.library import ELEMENT
from ..syntax.resolver import Operands
from ..syntax.surface import Declaration
from ..syntax.values import Meaning, Sort, definition, substitute
from .globals import Globals
from .library import (
    ATTACHED,
    CONSTRUCTOR,
    DEFAULT,
    EXPORTS,
    GUARD,
    LIBRARY,
    OBJECT_PREFIX,
    REQUIRE,
    WHOLE,
    ScriptRule,
)
from .specifiers import Asker, Specifiers
from .testing import commands_for, tests_in
from .unions import ScriptUnionResolver

#: The key in `Meaning.bindings` of the file whose whole value a definition is.
_EXPORTER = "<exporter>"


class JavaScriptLinker(ScriptUnionResolver):
    """A file as others see it is the `Sort.MODULE` named `EXPORTS`."""

    library = LIBRARY

    @cached_property
    def _specifiers(self) -> Specifiers:
        return Specifiers(self.files)

    @cached_property
    def _globals(self) -> Globals:
        return Globals({path: self.names(path).surface for path in self.paths}, self._specifiers.manifests)

    def reads(self, language_id: str) -> bool:
        return language_id == "json"

    def link(self, path: str) -> Links:
        tests = tests_in(self.files[path])
        kind = FileKind.TEST if tests and not self._exports_anything(path) else None
        return replace(super().link(path), tests=tests, kind=kind, reexports=dict(self._reexports(path)))

    def shares_package(self, path: str, other: str) -> bool:
        return self._globals.is_script(path) and self._globals.is_script(other)

    def _exports_anything(self, path: str) -> bool:
        return any(binding.scope == EXPORTS for binding in self.names(path).surface.bindings)

    def _reexports(self, path: str) -> Iterator[tuple[str, Target]]:
        for binding in self.names(path).surface.bindings:
            if binding.scope == EXPORTS and binding.name.isidentifier():
                target = self.target_of(self.in_scope(path, EXPORTS, binding.name, Space.ANY))
                if target and target.path != path:
                    yield binding.name, target

    def test_commands(self, tests: Sequence[Target]) -> Sequence[str]:
        return commands_for(tests, self.files, self._specifiers.manifests)

    def _find(self, path: str, form: str, name: str) -> str | Origin:
        is_typed = self.files[path].language in ("typescript", "tsx")
        return self._specifiers.find(Asker(path, is_typed, form == REQUIRE), name)

    def follow(self, path: str, written: Import) -> Iterator[Dependency]:
        found = self.memo.ask(self._find, path, written.form, written.name)
        if isinstance(found, Origin):
            yield Dependency(written, written.name, found)
        else:
            yield Dependency(written, written.name, Origin.PROJECT, found)

    def imported(self, path: str, specifier: str) -> Meaning | None:
        form, _, name = specifier.partition(" ")
        found = self.memo.ask(self._find, path, form, name)
        if not found or isinstance(found, Origin):
            return None
        if self.workspace.linker(self.files[found].language) is not self:
            return None
        return Meaning(Sort.MODULE, found, EXPORTS)

    def unbound(self, path: str, name: str, space: int) -> Meaning | None:
        home = self._globals.file_of(path, name)
        return (home and self.child(home, "", name, space)) or super().unbound(path, name, space)

    def enclosing(self, path: str, scope: str) -> str | None:
        return None if scope == EXPORTS else super().enclosing(path, scope)

    def target_of(self, found: Meaning | None) -> Target | None:
        if found and found.sort is Sort.DEFINITION:
            return found.target
        return None

    def child(self, path: str, scope: str, name: str, space: int) -> Meaning | None:
        namesakes = self.names(path).children.get((scope, name), ())
        # At the top of a file, `static` marks what only the exports have: `exports.a = ...` makes no `a`.
        fitting = [each for each in namesakes if each.space & space and (scope or not each.static)]
        return definition(path, fitting[0]) if fitting else None

    def module_member(self, module: Meaning, name: str, space: int) -> Meaning | None:
        if module.name != EXPORTS:
            return super().module_member(module, name, space)
        names = self.names(module.path)
        if name == DEFAULT and (module.name, DEFAULT) not in names.bindings:
            # No glob passes a default on. That of a CommonJS module is all that it exports.
            return self.memo.ask(self._member_of_whole, module, name, space) or self._required(module)
        found = super().module_member(module, name, space)
        if found is None and (EXPORTS, WHOLE) in names.bindings:
            return self.memo.ask(self._member_of_whole, module, name, space)
        return found

    def _member_of_whole(self, module: Meaning, name: str, space: int) -> Meaning | None:
        whole = self._required(module)
        return self.member(whole, name, space) if whole != module else None

    def _required(self, module: Meaning | None) -> Meaning | None:
        if module is None or (EXPORTS, WHOLE) not in self.names(module.path).bindings:
            return module
        whole = self.in_scope(module.path, EXPORTS, WHOLE, Space.ANY)
        if whole and whole.sort is Sort.DEFINITION:
            return replace(whole, bindings=(*whole.bindings, (_EXPORTER, module)))
        return whole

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

    def _attached(self, holder: Meaning, name: str, space: int) -> Meaning | None:
        """A member that is assigned where a definition is made or exported, or that its namespace adds."""
        homes = [holder.path]
        for key, module in holder.bindings:
            if key == _EXPORTER and module:
                found = self.in_scope(module.path, EXPORTS, name, space)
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
        if of and of.declaration and of.declaration.kind is SymbolKind.FUNCTION and not arguments:
            return Meaning(Sort.INSTANCE, of.path, of.name, of.declaration)
        return super().instance(of, arguments)

    def pick(self, members: list[Meaning], *, is_static: bool) -> Meaning | None:
        # A method that is assigned to a class or function is not marked, so either kind will do.
        fitting = [each for each in members if each.declaration and each.declaration.static == is_static]
        if is_static:
            fitting = fitting or members
        return next((each for each in fitting if _is_getter(each)), next(iter(fitting), None))

    def overrides(self, method: Meaning, inherited: Meaning) -> bool:
        declaration = inherited.declaration
        return declaration is not None and declaration.short_name != CONSTRUCTOR and not declaration.static

    def special(self, path: str, rule: str, operands: Operands) -> Meaning | None:
        if rule == ScriptRule.REQUIRE:
            return self._required(operands[0])
        if rule == ScriptRule.NAMESPACE and operands[0]:
            return Meaning(Sort.MODULE, path, operands[0].name)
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


def _as_value(found: Meaning | None) -> Meaning | None:
    """The same, but so that a name for it is no link."""
    if found and found.sort is Sort.DEFINITION:
        return Meaning(Sort.ALL_OF, arguments=(found,))
    return found
