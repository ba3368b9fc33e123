"""The extension modules that the tree's native code makes."""

from __future__ import annotations

from collections import defaultdict
from itertools import chain
from typing import NamedTuple

from ....model.links import Target
from ....store.results import stored
from ....store.snapshot import Snapshot
from ...protocol import Workspace


class Native(NamedTuple):
    """An extension module, or with `name` something in it."""

    module: str
    name: str
    target: Target | None


class Natives:
    """The other languages are only asked once an import finds no Python file."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot, self._workspace = snapshot, snapshot.part(Workspace)

    @stored
    def _modules(self) -> dict[str, dict[str, Target | None]]:
        modules: dict[str, dict[str, Target | None]] = defaultdict(dict)
        for found in chain.from_iterable(map(self._workspace.foreign_names, self._workspace.families())):
            names = modules[found.module]
            if names.get(found.name) is None:
                names[found.name] = found.target
            # A submodule may show only in the names of its members.
            owner = found.name
            while owner:
                owner = owner.rpartition(".")[0]
                names.setdefault(owner, None)
        return dict(modules)

    def module(self, dotted: str, in_project: bool) -> Native | None:
        """Native code seldom knows its package, so inside the project the end of the name is enough."""
        name = dotted
        if name not in self._modules():
            last = dotted.rpartition(".")[2]
            alike = [module for module in self._modules() if module.rpartition(".")[2] == last]
            if not in_project or len(alike) != 1:
                return None
            name = alike[0]
        return Native(name, "", self._modules()[name][""])

    def member(self, owner: Native, name: str) -> Native | None:
        qualified = f"{owner.name}.{name}".removeprefix(".")
        names = self._modules()[owner.module]
        if qualified not in names:
            return None
        return Native(owner.module, qualified, names[qualified])

    def path_of(self, native: Native) -> str | None:
        """The file that makes a module, or else the first that adds to it."""
        targets = filter(None, (native.target, *self._modules()[native.module].values()))
        return next((target.path for target in targets), None)
