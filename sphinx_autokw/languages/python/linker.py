"""Where a Python file's imports, references and bases lead."""

from __future__ import annotations

from collections.abc import Container, Iterator, Sequence
from functools import cached_property

from msgspec.structs import replace

from ...model.facts import Import, Symbol
from ...model.kinds import Companion, Origin, SymbolKind
from ...model.links import Dependency, Links, Script, Target
from ...paths import name_of
from ..protocol import Linker
from .entry_points import scripts
from .expressions import MODULE
from .modules import Modules, is_standard
from .running import pytest_commands
from .values import Evaluator, Value


class PythonLinker(Linker):
    """Evaluates the expressions that the scanner wrote down."""

    @cached_property
    def modules(self) -> Modules:
        return Modules(self.files, self.workspace.root_name)

    @cached_property
    def evaluator(self) -> Evaluator:
        return Evaluator(self.files, self.modules)

    def link(self, path: str) -> Links:
        facts, evaluator = self.files[path], self.evaluator
        links = Links(
            module=self.modules.names[path],
            is_package=name_of(path).startswith("__init__."),
            companions=self._companions(path),
        )
        if path not in evaluator.names:
            return links
        bases = {
            name: tuple(_class(base) for base in evaluator.bases(Target(path, name)))
            for name, written in evaluator.names[path].bases.items()
            if written
        }
        return replace(
            links,
            dependencies=tuple(found for written in facts.imports for found in self._follow(written, path)),
            references=tuple(_target(evaluator.evaluate(path, each.expression)) for each in facts.references),
            bases=bases,
            ancestors={
                name: evaluator.ancestry(Target(path, name))[1:] for name in bases if any(bases[name])
            },
            overrides=self._overrides(path, bases),
            mentions=tuple(self._mentioned(path, *mention) for mention in facts.mentions),
            names=tuple(self._offered(path)),
            reexports=self._reexports(path),
            tests=tuple(symbol.name for symbol in facts.symbols if _is_test(symbol)),
        )

    def entry_points(self) -> Iterator[Script]:
        return scripts(self.files, self.resolve)

    def test_commands(self, tests: Sequence[Target]) -> Sequence[str]:
        return pytest_commands(tests)

    def _companions(self, path: str) -> dict[str, Companion]:
        if path.endswith(".pyi") and path[:-1] in self.files:
            return {path[:-1]: Companion.IMPLEMENTATION}
        if path + "i" in self.files:
            return {path + "i": Companion.STUB}
        return {}

    def _overrides(self, path: str, heirs: Container[str]) -> dict[str, tuple[Target, ...]]:
        overrides: dict[str, tuple[Target, ...]] = {}
        for symbol in self.evaluator.symbols[path].values():
            if symbol.kind != SymbolKind.METHOD or symbol.parent not in heirs:
                continue
            above = self.evaluator.member(Target(path, symbol.parent), symbol.short_name, skip_own=True)
            if above:
                overrides[symbol.name] = (above,)
        return overrides

    def _reexports(self, path: str) -> dict[str, Target]:
        names = self.evaluator.names[path]
        if not (name_of(path).startswith("__init__.") or names.exports):
            return {}
        reexports = {}
        for name in names.exports or [name for name in names.globals if not name.startswith("_")]:
            value = self.evaluator.exported(path, name)
            if value and value.named and value.named.path != path:
                reexports[name] = value.named
        return reexports

    def _follow(self, written: Import, path: str) -> Iterator[Dependency]:
        name = self.modules.absolute(written.name, path) if written.name[0] == "." else written.name
        module = self.modules.find(written.name, path)
        if module is None:
            in_project = written.name[0] == "." or self.modules.start(written.name, path)[0]
            origin = (
                Origin.MISSING if in_project else Origin.STANDARD if is_standard(name) else Origin.THIRD_PARTY
            )
            yield Dependency(written, name, origin)
            return
        taken = []
        for member in written.members:
            child = self.modules.child(module, member)
            if child is None:
                taken.append(member)
            elif child.path:
                bare = Import(written.name, written.line, (), written.marks)
                yield Dependency(bare, f"{name.rstrip('.')}.{member}".lstrip("."), Origin.PROJECT, child.path)
        if module.path and (taken or not written.members):
            rest = Import(
                written.name, written.line, tuple(taken), written.marks, written.offset, written.length
            )
            yield Dependency(rest, name, Origin.PROJECT, module.path)
        elif taken:
            yield Dependency(written, name, Origin.MISSING)

    def _mentioned(self, path: str, scope: str, name: str) -> Target | str | None:
        """What a docstring in `scope` means by a name: a definition, or a dotted name outside the tree."""
        first, *rest = name.split(".")
        values = self.evaluator
        owner = scope
        while owner and (
            owner not in values.symbols[path] or values.symbols[path][owner].kind != SymbolKind.CLASS
        ):
            owner = owner.rpartition(".")[0]
        member = values.member(Target(path, owner), first) if owner else None
        module = self.modules.find(first, path) if first.isidentifier() else None
        starts = (
            member and values.definition(member),
            values.exported(path, first),
            module and Value("module", module),
        )
        for value in starts:
            for part in rest:
                value = value and values.attribute(value, part)
            if value and (found := _target(value) or (value.kind == "outside" and value.of)):
                return found
        return None if any(starts) else name

    def resolve(self, name: str, asker: str) -> Target | None:
        """`name` is spelled `module:definition`."""
        module, _, inner = name.partition(":")
        return _target(self.evaluator.evaluate(asker, f"{MODULE}{module} {inner.replace('.', ' ')}"))

    def _offered(self, path: str) -> Iterator[tuple[str, Target]]:
        """Each dotted name under which a module offers a definition, its own or re-exported."""
        if path.endswith(".pyi") and path[:-1] in self.files:
            return
        exports = self.evaluator.names[path].exports or ()
        offers_all = name_of(path).startswith("__init__.")
        for name in self.evaluator.public_names(path, {path}):
            if offers_all or name in self.evaluator.symbols[path] or name in exports:
                value = self.evaluator.exported(path, name)
                if value and value.named:
                    yield f"{self.modules.names[path]}.{name}", value.named


def _target(value: Value | None) -> Target | None:
    if value is None:
        return None
    return value.named or (Target(value.of.path) if value.kind == "module" and value.of.path else None)


def _class(value: Value | None) -> Target | None:
    return value.of if value and value.kind == "class" else None


def _is_test(symbol: Symbol) -> bool:
    is_function = symbol.kind in (SymbolKind.FUNCTION, SymbolKind.METHOD)
    return is_function and not symbol.local and symbol.short_name.startswith("test")
