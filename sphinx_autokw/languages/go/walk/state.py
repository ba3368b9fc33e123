"""What the handlers of the Go walk share."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from ....model.facts import Facts, Symbol
from ....model.wiring import Command, Mount, Wiring
from ...syntax.surface import Declaration, Surface
from ...syntax.tree import Tree
from ...syntax.walk import Handlers, Walk


class GoWalk(Walk):
    """The state of the walk over one Go file."""

    def __init__(self, tree: Tree, symbols: Sequence[Symbol], handlers: Handlers[GoWalk]) -> None:
        super().__init__(tree, symbols, handlers)
        #: Fields, and the types without a symbol with their methods.
        self.hidden: list[Declaration] = []
        #: By the name before a dot, if that is no local: the names after it.
        self.selected: dict[str, dict[str, None]] = defaultdict(dict)
        #: How many types without a symbol there have been.
        self.unnamed_types = 0
        self.commands: list[Command] = []
        self.mounts: list[Mount] = []

    def finish(self, facts: Facts) -> Facts:
        """Add the commands."""
        return replace(facts, wiring=Wiring(mounts=tuple(self.mounts), commands=tuple(self.commands)))

    def surface(self) -> Surface:
        """The surface, with the declarations that have no symbol."""
        surface = super().surface()
        return replace(surface, declarations=(*surface.declarations, *self.hidden))
