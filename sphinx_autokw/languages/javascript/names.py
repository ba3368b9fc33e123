"""JavaScript's and TypeScript's rules for names: imports, exports, globals and declared modules."""

from __future__ import annotations

from functools import cached_property

from msgspec.structs import replace

from ...model.kinds import Origin, SymbolKind
from ..syntax.expressions import Space
from ..syntax.names import NameResolver
from ..syntax.surface import Declaration
from ..syntax.values import Meaning, Sort, definition
from .frameworks import FrameworkNames
from .globals import Globals
from .library import DEFAULT, EXPORTS, REQUIRE, WHOLE, declared_module_name, declared_module_of
from .specifiers import Asker, Specifiers

#: The key in `Meaning.bindings` of the file whose whole value a definition is.
EXPORTER = "<exporter>"


class ScriptNames(NameResolver):
    """Looks up names. A file as others see it is the `Sort.MODULE` named `EXPORTS`."""

    @cached_property
    def specifiers(self) -> Specifiers:
        """The rules for which file an import names."""
        return Specifiers(self.files)

    @cached_property
    def globals(self) -> Globals:
        """The global names of the tree's scripts."""
        return Globals({path: self.names(path).surface for path in self.paths}, self.specifiers.manifests)

    @cached_property
    def frameworks(self) -> FrameworkNames:
        """The names that Vue, Nuxt and Vuex provide."""
        return FrameworkNames({path: self.names(path).surface for path in self.paths}, self.specifiers)

    def _is_typed(self, path: str) -> bool:
        return self.files[path].language in ("typescript", "tsx")

    def find(self, path: str, form: str, name: str) -> str | Origin:
        """The file that an import names, or else why there is none."""
        return self.specifiers.find(Asker(path, self._is_typed(path), form == REQUIRE), name)

    def imported(self, path: str, specifier: str) -> Meaning | None:
        """The module that an import names: a file's exports, or a declared module."""
        form, _, name = specifier.partition(" ")
        found = self.memo.ask(self.find, path, form, name)
        module = declared_module_name(name)
        declarers = self.globals.declarers_of(path, module)
        # The compiler prefers a declared module, but a script runs the file that it imports.
        if declarers and (self._is_typed(path) or isinstance(found, Origin)):
            return Meaning(Sort.MODULE, declarers[0], module)
        if not found or isinstance(found, Origin):
            return None
        if self.files.language(found) not in self.linker.languages():
            return None
        return Meaning(Sort.MODULE, found, EXPORTS)

    def unbound(self, path: str, name: str, space: int) -> Meaning | None:
        """A name that a framework provides, or a global of another script."""
        provided = self.frameworks.home_of(path, name)
        if provided:
            return self.in_scope(*provided, space)
        home = self.globals.file_of(path, name)
        return (home and self.child(home, "", name, space)) or super().unbound(path, name, space)

    def enclosing(self, path: str, scope: str) -> str | None:
        return None if scope == EXPORTS else super().enclosing(path, scope)

    def child(self, path: str, scope: str, name: str, space: int) -> Meaning | None:
        for declaration in self.names(path).children.get((scope, name), ()):
            if declaration.space & space and self._is_in_scope(path, declaration):
                return definition(path, declaration)
        return None

    def _is_in_scope(self, path: str, declaration: Declaration) -> bool:
        if not declaration.parent:
            # Here `static` marks what only the exports have: `exports.a = ...` makes no `a`.
            return not declaration.static
        if declaration.kind is not SymbolKind.METHOD or declaration.static:
            return True
        # What a function's prototype has, the function itself has not.
        holders = self.names(path).by_name.get(declaration.parent, ())
        return not any(each.kind in (SymbolKind.FUNCTION, SymbolKind.CLASS) for each in holders)

    def in_scope(self, path: str, scope: str, name: str, space: int) -> Meaning | None:
        """The blocks that declare one module are one scope, in whichever files they stand."""
        found = super().in_scope(path, scope, name, space)
        module = declared_module_of(scope)
        if not module or (found and not _is_namespace(found)):
            return found
        homes = self.memo.ask(self.globals.declarers_of, path, module) or ()
        merged = filter(None, (found, *(self.child(home, scope, name, space) for home in homes)))
        # A namespace only adds members to another definition of its name.
        return min(merged, key=_is_namespace, default=None)

    def module_member(self, module: Meaning, name: str, space: int) -> Meaning | None:
        """What a module exports under a name, by ES or CommonJS rules."""
        if module.name not in (EXPORTS, declared_module_of(module.name)):
            return super().module_member(module, name, space)
        names = self.names(module.path)
        if name == DEFAULT and (module.name, DEFAULT) not in names.bindings:
            # No glob passes a default on. That of a CommonJS module is all that it exports.
            return self.memo.ask(self._member_of_whole, module, name, space) or self.required(module)
        found = super().module_member(module, name, space)
        if found is None and (module.name, WHOLE) in names.bindings:
            return self.memo.ask(self._member_of_whole, module, name, space)
        return found

    def _member_of_whole(self, module: Meaning, name: str, space: int) -> Meaning | None:
        whole = self.required(module)
        return self.linker.member(whole, name, space) if whole != module else None

    def required(self, module: Meaning | None) -> Meaning | None:
        """A module as `require` gives it."""
        if module is None or (module.name, WHOLE) not in self.names(module.path).bindings:
            return module
        whole = self.in_scope(module.path, module.name, WHOLE, Space.ANY)
        if whole and whole.sort is Sort.DEFINITION:
            return replace(whole, bindings=(*whole.bindings, (EXPORTER, module)))
        return whole


def _is_namespace(found: Meaning) -> bool:
    return found.declaration is not None and found.declaration.kind is SymbolKind.NAMESPACE
