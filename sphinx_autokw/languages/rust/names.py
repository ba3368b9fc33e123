"""Rust's rules for names: modules, crates, globs and the textual scope of macros."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, cached_property

from ..syntax.expressions import Space
from ..syntax.names import NameResolver, Resolver
from ..syntax.values import Meaning, Sort, definition
from .attributes import is_usual
from .cargo import Cargo
from .library import RARE, RustLabel, Start
from .modules import ModuleTree
from .records import details_of

STANDARD_CRATES = ("std", "core", "alloc", "proc_macro", "test")


class RustNames(NameResolver):
    """Looks up paths. A `Sort.PACKAGE` has a `Start` as its name, and the path of the file that asks."""

    def __init__(self, linker: Resolver) -> None:
        super().__init__(linker)
        self.details = cache(lambda path: details_of(self.names(path).surface))

    @cached_property
    def cargo(self) -> Cargo:
        """What the `Cargo.toml` files say."""
        return Cargo(self.named("Cargo.toml"), self.paths)

    @cached_property
    def tree(self) -> ModuleTree:
        """The place of each file in its crate."""
        return ModuleTree(self.cargo, self.paths, self.details)

    def crate_root(self, path: str) -> Meaning:
        """The root module of a file's crate."""
        return Meaning(Sort.MODULE, self.tree.places[path].crate.root)

    def imported(self, path: str, specifier: str) -> Meaning | None:
        if specifier == Start.CRATE:
            return self.crate_root(path)
        if specifier == Start.FILE:
            return Meaning(Sort.MODULE, path)
        return Meaning(Sort.PACKAGE, path, specifier)

    def package_member(self, package: Meaning, name: str, space: int) -> Meaning | None:
        """The first word of a path: a crate, a declared module, a variant or a name in scope."""
        path = package.path
        start, _, scope = package.name.partition(" ")
        if start == Start.USE:
            return self._start_of_use(path, scope, name, space)
        if start == Start.VARIANTS:
            found = self.child(path, scope, name, space)
            return (
                found
                if found and found.declaration and found.declaration.label == RustLabel.VARIANT
                else None
            )
        if not space & Space.TYPE:
            return None
        if start == Start.MODULES:
            return self._declared_module(path, name)
        return (
            self._crate(path, name) or self._from_root(path, name, space) or Meaning(Sort.OUTSIDE, name=name)
        )

    def _start_of_use(self, path: str, scope: str, name: str, space: int) -> Meaning | None:
        return self._from_root(path, name, space) or self.lookup(path, scope, name, space)

    def _from_root(self, path: str, name: str, space: int) -> Meaning | None:
        if self.cargo.has_root_relative_imports(self.tree.places[path].crate):
            return self.module_member(self.crate_root(path), name, space)
        return None

    def _declared_module(self, path: str, qualified: str) -> Meaning | None:
        scope, _, name = qualified.rpartition("::")
        twins = [each for each in self.details(path).modules if each.name == name and each.scope == scope]
        for declared in sorted(twins, key=lambda each: not is_usual(each.conditions)):
            file = self.tree.file_of(path, declared)
            if file:
                return Meaning(Sort.MODULE, file)
        return None

    def _crate(self, path: str, name: str) -> Meaning | None:
        if name in STANDARD_CRATES:
            return None
        root = self.cargo.library_root(self.tree.places[path].crate, name)
        return Meaning(Sort.MODULE, root) if root else None

    def lookup(self, path: str, scope: str, name: str, space: int) -> Meaning | None:
        """A plain name in a module, which sees nothing of the modules around it except their macros."""
        found = self.in_scope(path, scope, name, space)
        if space & Space.MACRO and (found is None or found.sort is Sort.OUTSIDE):
            found = self.memo.ask(self._textual_macro, path, scope, name) or found
        return found or self.memo.ask(self.unbound, path, name, space)

    def unbound(self, path: str, name: str, space: int) -> Meaning | None:
        """The crate of a name, or else something outside the tree."""
        crate = None
        if space & Space.TYPE:
            crate = self._renamed_crate(path, name) or self._crate(path, name)
        return crate or Meaning(Sort.OUTSIDE, name=name)

    def _renamed_crate(self, path: str, name: str) -> Meaning | None:
        """An `extern crate` in the root holds in every module."""
        root = self.crate_root(path).path
        for binding in self.names(root).bindings.get(("", name), ()):
            starts = (binding.expression, *binding.expression.operands)
            if starts[-1].name == Start.CRATES or starts[0].name == Start.CRATE:
                return self.linker.evaluate(root, binding.expression)
        return None

    def in_scope(self, path: str, scope: str, name: str, space: int) -> Meaning | None:
        """A name in a module, which may be `self`, `super` or an exported macro."""
        if name == "self":
            return Meaning(Sort.MODULE, path, scope)
        if name == "super":
            return self._parent_module(Meaning(Sort.MODULE, path, scope))
        found = super().in_scope(path, scope, name, space)
        if found is None and name in self._rare_names:
            found = super().in_scope(path, scope, name + RARE, space)
        if found is None and space & Space.MACRO and not scope:
            return self._exported_macros.get((path, name))
        return found

    @cached_property
    def _rare_names(self) -> set[str]:
        keys = (key for path in self.paths for words in self.names(path).words.values() for key in words)
        return {key.removesuffix(RARE) for key in keys if key.endswith(RARE)}

    def _parent_module(self, module: Meaning) -> Meaning | None:
        if module.name:
            return Meaning(Sort.MODULE, module.path, module.name.rpartition("::")[0])
        holder = self.tree.places[module.path].holder
        return Meaning(Sort.MODULE, *holder) if holder else None

    def _outwards(self, module: Meaning | None) -> Iterator[Meaning]:
        while module:
            yield module
            module = self._parent_module(module)

    def sees_hidden(self, asker: Meaning, module: Meaning) -> bool:
        """Whether a module stands inside another, and so sees its private items."""
        return module in self._outwards(asker)

    @cached_property
    def _exported_macros(self) -> dict[tuple[str, str], Meaning]:
        """By the root of their crate, where `#[macro_export]` puts them, and their name."""
        found: dict[tuple[str, str], Meaning] = {}
        for path in self.paths:
            for name in self.details(path).exported_macros:
                for macro in self.names(path).by_name.get(name, ()):
                    if macro.space & Space.MACRO:
                        found.setdefault(
                            (self.crate_root(path).path, macro.short_name), definition(path, macro)
                        )
        return found

    def _textual_macro(self, path: str, scope: str, name: str) -> Meaning | None:
        for module in self._outwards(Meaning(Sort.MODULE, path, scope)):
            for source in self.memo.ask(self._macro_sources, module) or ():
                found = self.child(source.path, source.name, name, Space.MACRO)
                if not found and source != module and not source.name:
                    found = self._exported_macros.get((source.path, name))
                if found:
                    return found
        return None

    def _macro_sources(self, module: Meaning) -> list[Meaning]:
        """A module, and all that `#[macro_use]` opens to it."""
        sources = [module]
        for source in sources:
            for qualified in self.details(source.path).macro_sources:
                scope, _, name = qualified.rpartition("::")
                found = scope == source.name and self.in_scope(source.path, scope, name, int(Space.TYPE))
                if (
                    found
                    and self.as_module(found).sort is Sort.MODULE
                    and self.as_module(found) not in sources
                ):
                    sources.append(self.as_module(found))
        return sources
