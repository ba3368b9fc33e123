"""Link C, C++ and CUDA files: includes, uses, bases, and headers with their implementations."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property

from ....model.commands import Command
from ....model.kinds import Role, SymbolKind
from ....model.links import ForeignName, Links, Target
from ...outside import pack_outside_members
from ...protocol import Linker, RunContext
from .bodies import FunctionBodies
from .ctest import ctest_commands, ctest_suite, tests_in
from .include_graph import IncludeGraph
from .inheritance import ancestors_of, bases_of, overridden_by
from .lookup import FileView
from .name_table import NameTable, PlacedSymbol
from .python_names import ForeignNames
from .resolution import Certainty, ReferenceResolver, Resolution


class CFamilyLinker(Linker):
    """Links C and C++ files. It follows only includes, so no file links to what it cannot see."""

    @cached_property
    def _graph(self) -> IncludeGraph:
        return IncludeGraph(self.files)

    @cached_property
    def _table(self) -> NameTable:
        return NameTable([self.files[path] for path in self._graph.paths], self._graph.included())

    @cached_property
    def _targets(self) -> dict[tuple[int, str], Target]:
        return {}

    @cached_property
    def _bodies(self) -> FunctionBodies:
        return FunctionBodies(self._table, self._graph.closures)

    def link(self, path: str) -> Links:
        facts, number = self.files[path], self._graph.numbers[path]
        view = self._view(number)
        resolver = self._resolver(view)
        resolved = [
            self._certain(resolver.resolve(reference.expression), reference.role)
            for reference in facts.references
        ]
        unresolved = (reference for reference, one in zip(facts.references, resolved, strict=True) if not one)
        outside = (each for each in unresolved if resolver.is_standard_member(each.expression))
        own = [PlacedSymbol(number, position, symbol) for position, symbol in enumerate(facts.symbols)]
        heirs = {one.symbol.name: one for one in reversed(own) if one.symbol.bases}
        ancestors = {name: ancestors_of(view, name) for name in heirs}
        return Links(
            dependencies=self._graph.dependencies(path),
            references=tuple(one and self._target(one.candidate) for one in resolved),
            overloads=self._overloads(resolved),
            outside_members=pack_outside_members(facts, outside),
            bases={
                name: tuple(base and self._target(base) for base in bases_of(view, heir))
                for name, heir in heirs.items()
            },
            ancestors={name: tuple(map(self._target, found)) for name, found in ancestors.items() if found},
            overrides=self._overrides(view, own, ancestors),
            counterparts={
                name: self._target(body) for name, body in self._bodies.counterparts(number).items()
            },
            tests=tests_in(facts),
            companions=self._graph.companions(path),
        )

    def test_commands(self, tests: Sequence[Target], context: RunContext) -> Iterable[Command]:
        """The CTest command that runs these tests."""
        return ctest_commands(self.files, tests)

    def suite_commands(self, test_files: Collection[str]) -> Iterable[Command]:
        return ctest_suite(self.files)

    def foreign_names(self) -> Iterable[ForeignName]:
        """The names that pybind11, nanobind and the C API's tables give to Python."""
        return ForeignNames(
            self._table, self._graph.paths, lambda file: self._resolver(self._view(file))
        ).all()

    def _view(self, file: int) -> FileView:
        return FileView(self._table, file, self._graph.closures[file])

    def _resolver(self, view: FileView) -> ReferenceResolver:
        return ReferenceResolver(view, has_overloads=self._table.files[view.file].language != "c")

    def _target(self, found: PlacedSymbol) -> Target:
        """All references to one definition share one record."""
        key = found.file, found.symbol.name
        if key not in self._targets:
            self._targets[key] = Target(self._graph.paths[found.file], found.symbol.name)
        return self._targets[key]

    def _overloads(self, resolved: list[Resolution | None]) -> dict[int, int]:
        overloads = {}
        for position, one in enumerate(resolved):
            if not one or one.certainty is not Certainty.EXACT:
                continue
            namesakes = self._table.namesakes(one.candidate)
            if len(namesakes) > 1:
                overloads[position] = namesakes.index(one.candidate.position)
        return overloads

    def _overrides(
        self, view: FileView, own: list[PlacedSymbol], ancestors: dict[str, list[PlacedSymbol]]
    ) -> dict[str, tuple[Target, ...]]:
        overrides: dict[str, tuple[Target, ...]] = {}
        for one in own:
            symbol = one.symbol
            if symbol.kind is not SymbolKind.METHOD or symbol.parent not in ancestors:
                continue
            if found := overridden_by(view, one, ancestors[symbol.parent]):
                known = overrides.get(symbol.name, ())
                overrides[symbol.name] = tuple(dict.fromkeys((*known, *map(self._target, found))))
        return overrides

    def _certain(self, found: Resolution | None, role: Role) -> Resolution | None:
        """A use that may mean any of several overloads is not linked. A `using` line means them all."""
        if not found or role is Role.IMPORT:
            return found
        if found.certainty is Certainty.DOUBTFUL:
            return None
        return found._replace(candidate=self._bodies.to_link(found.candidate))
