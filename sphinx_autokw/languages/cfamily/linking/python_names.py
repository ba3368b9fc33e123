"""Put together the names that extension modules give to Python, from all the files that bind them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache

from ....model.links import ForeignName, Target
from ..records import BoundName, Handover, PythonPlace
from .name_table import NameTable, PlacedSymbol
from .resolution import ReferenceResolver

#: A file's number, a function in it, and which of its parameters.
_Parameter = tuple[int, str, int | None]
_LONGEST_HANDING = 12


class ForeignNames:
    """Finds the names bound for Python, following each module into the functions that it is passed to."""

    def __init__(
        self, table: NameTable, paths: Sequence[str], resolver_of: Callable[[int], ReferenceResolver]
    ) -> None:
        self._table, self._paths, self._resolver_of = table, paths, cache(resolver_of)
        self._bound: dict[_Parameter, list[BoundName]] = defaultdict(list)
        self._handovers: dict[_Parameter, list[Handover]] = defaultdict(list)
        for file, summary in enumerate(table.summaries):
            for bound in summary.bound:
                self._bound[file, bound.place.root, bound.place.parameter].append(bound)
            for handover in summary.handovers:
                self._handovers[file, handover.place.root, handover.place.parameter].append(handover)

    def all(self) -> list[ForeignName]:
        """Every name that the tree's extension modules offer."""
        found: list[ForeignName] = []
        for start in list(self._bound):
            _, module, parameter = start
            if parameter is None:
                found += self._names(start, PythonPlace(module))
        return list(dict.fromkeys(found))

    def _names(self, start: _Parameter, module: PythonPlace) -> Iterator[ForeignName]:
        reached = [(start, module)]
        seen = set(reached)
        for given, place in reached:
            file = given[0]
            for bound in self._bound.get(given, ()):
                yield ForeignName(place.root, place.inner(bound.place.path).path, self._target(file, bound))
            for handover in self._handovers.get(given, ()):
                inner = place.inner(handover.place.path)
                for callee in self._callees(file, handover):
                    further = (callee.file, callee.symbol.name, handover.argument), inner
                    is_recursion = further[0] == given or inner.path.count(".") > _LONGEST_HANDING
                    if further not in seen and not is_recursion:
                        seen.add(further)
                        reached.append(further)

    def _target(self, file: int, bound: BoundName) -> Target:
        found = self._resolver_of(file).resolve(bound.expression) if bound.expression else None
        if not found:
            return Target(self._paths[file], bound.symbol)
        candidate = found.candidate
        bodies = self._bodies(candidate)
        if candidate.symbol.declaration and len({one.file for one in bodies}) == 1:
            candidate = bodies[0]
        return Target(self._paths[candidate.file], candidate.symbol.name)

    def _callees(self, file: int, handover: Handover) -> list[PlacedSymbol]:
        found = self._resolver_of(file).resolve(handover.expression)
        if found and not found.candidate.symbol.declaration:
            return [found.candidate]
        if found:
            bodies = self._bodies(found.candidate)
        else:
            # It may be declared inside the calling function.
            name = handover.expression.rpartition("\t")[2][1:]
            bodies = [one for one in self._table.definitions.get(name, ()) if _is_shared_body(one)]
        return bodies if len({one.file for one in bodies}) == 1 else []

    def _bodies(self, declared: PlacedSymbol) -> list[PlacedSymbol]:
        return [one for one in self._table.definitions.get(declared.symbol.name, ()) if _is_shared_body(one)]


def _is_shared_body(candidate: PlacedSymbol) -> bool:
    return not candidate.symbol.declaration and not candidate.symbol.private
