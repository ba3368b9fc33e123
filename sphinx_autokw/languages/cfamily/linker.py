"""Link C, C++ and CUDA files: includes, uses, bases, and headers with their implementations."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property

from ...model.facts import Facts
from ...model.kinds import Role, SymbolKind
from ...model.links import ForeignName, Links, Target
from ..protocol import Linker
from . import LANGUAGES
from .evaluation import Certainty, ExpressionResolver, Resolution
from .foreign import ForeignNames
from .include_graph import IncludeGraph
from .inheritance import ancestors_of, bases_of, overridden_by
from .lookup import FileView
from .names import FUNCTION_KINDS, Candidate, NameTable
from .overloads import signature_key
from .records import Label


class CFamilyLinker(Linker):
    """Follows names through includes alone, so a file never links to what it could not see."""

    @cached_property
    def _graph(self) -> IncludeGraph:
        return IncludeGraph(self.files)

    @cached_property
    def _table(self) -> NameTable:
        return NameTable([self.files[path] for path in self._graph.paths], self._graph.included())

    @cached_property
    def _targets(self) -> dict[tuple[int, str], Target]:
        return {}

    def link(self, path: str) -> Links:
        facts, number = self.files[path], self._graph.numbers[path]
        view = self._view(number)
        resolver = self._resolver(view)
        resolved = [
            _certain(resolver.resolve(reference.expression), reference.role) for reference in facts.references
        ]
        own = [Candidate(number, position, symbol) for position, symbol in enumerate(facts.symbols)]
        heirs = {one.symbol.name: one for one in reversed(own) if one.symbol.bases}
        ancestors = {name: ancestors_of(view, name) for name in heirs}
        return Links(
            dependencies=self._graph.dependencies(path),
            references=tuple(one and self._target(one.candidate) for one in resolved),
            overloads=self._overloads(resolved),
            bases={
                name: tuple(base and self._target(base) for base in bases_of(view, heir))
                for name, heir in heirs.items()
            },
            ancestors={name: tuple(map(self._target, found)) for name, found in ancestors.items() if found},
            overrides=self._overrides(view, own, ancestors),
            counterparts=self._counterparts(own),
            tests=tuple(symbol.name for symbol in facts.symbols if symbol.label == Label.TEST),
            companions=self._graph.companions(path),
        )

    def reads(self, language_id: str) -> bool:
        return any(language.id == language_id for language in LANGUAGES)

    def foreign_names(self) -> Iterable[ForeignName]:
        return self._foreign_names

    @cached_property
    def _foreign_names(self) -> list[ForeignName]:
        return ForeignNames(
            self._table, self._graph.paths, lambda file: self._resolver(self._view(file))
        ).all()

    def _view(self, file: int) -> FileView:
        return FileView(self._table, file, self._graph.closures[file])

    def _resolver(self, view: FileView) -> ExpressionResolver:
        return ExpressionResolver(view, has_overloads=not _is_c(self._table.files[view.file]))

    def _target(self, found: Candidate) -> Target:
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
        self, view: FileView, own: list[Candidate], ancestors: dict[str, list[Candidate]]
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

    def _counterparts(self, own: list[Candidate]) -> dict[str, Target]:
        """By function that a file only declares: its body, if just one other file has one."""
        bodies: dict[str, set[Target]] = {}
        defined = {one.symbol.name for one in own if not one.symbol.declaration}
        for one in own:
            if one.symbol.kind in FUNCTION_KINDS and one.symbol.name not in defined:
                bodies.setdefault(one.symbol.name, set()).update(map(self._target, self._bodies(one)))
        return {name: found.pop() for name, found in bodies.items() if len(found) == 1}

    def _bodies(self, prototype: Candidate) -> Iterable[Candidate]:
        table, symbol = self._table, prototype.symbol
        namesakes = table.definitions.get(symbol.name, ())
        if symbol.label == Label.CONSTRUCTOR:
            namesakes = table.constructors[symbol.parent]
        for one in namesakes:
            if one.symbol.declaration or one.symbol.kind not in FUNCTION_KINDS:
                continue
            sees_prototype = self._graph.closures[one.file] >> prototype.file & 1
            if not sees_prototype and (
                one.symbol.private or symbol.private or symbol.kind is SymbolKind.METHOD
            ):
                continue
            is_same = signature_key(table.shape(one)) == signature_key(table.shape(prototype))
            if is_same or (sees_prototype and _is_c(table.files[one.file])):
                yield one


def _certain(found: Resolution | None, role: Role) -> Resolution | None:
    """A use that may mean any of several overloads is not linked. A `using` line means them all."""
    if found and found.certainty is Certainty.DOUBTFUL and role is not Role.IMPORT:
        return None
    return found


def _is_c(facts: Facts) -> bool:
    return facts.language == "c"
