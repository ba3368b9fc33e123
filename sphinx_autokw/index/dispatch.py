"""Which callers of a method may get which of its overrides."""

from collections import defaultdict
from collections.abc import Sequence

from ..model.links import Target
from .hops import Caller


class DispatchTable:
    """The callers of one method, by class: thousands of callers may meet hundreds of overrides.

    A subclass mostly calls the method on itself, so it does not get a sibling's override.
    A lineage is a class, followed by all that it inherits from.
    """

    def __init__(self, base: Target) -> None:
        self._base = base
        self._outside: list[Caller] = []
        #: By subclass of the base: the callers in it, and those in its own subclasses.
        self._inside: dict[Target, list[Caller]] = defaultdict(list)
        self._below: dict[Target, list[Caller]] = defaultdict(list)

    @property
    def has_callers(self) -> bool:
        return bool(self._outside or self._inside)

    def add(self, caller: Caller, lineage: Sequence[Target]) -> None:
        own, *ancestors = lineage
        if self._base not in ancestors:
            self._outside.append(caller)
            return
        self._inside[own].append(caller)
        for ancestor in ancestors:
            self._below[ancestor].append(caller)

    def callers_for(self, lineage: Sequence[Target]) -> list[Caller]:
        """Those that may get the override in the first of these classes."""
        found = self._outside + self._below.get(lineage[0], [])
        for each in lineage if self._inside else ():
            found += self._inside.get(each, ())
        return found
