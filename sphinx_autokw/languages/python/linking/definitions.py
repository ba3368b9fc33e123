"""The classes and members of the whole tree, by name."""

from __future__ import annotations

import re
from collections import defaultdict

from ....model.kinds import SymbolKind
from ....model.links import Target
from ....store.memo import memoized
from ....store.snapshot import Snapshot
from ....store.tables import table
from .. import expressions as step
from ..names import Trait
from .module_names import NamesByPath
from .modules import Modules

_TEST_PATH = re.compile(r"^test/|(?:^|/)(?:tests/|(?:test_\w*|tests|conftest|\w+_test)\.py$)").search
#: Before a key of the table: what it is the name of.
_CLASS, _BASE, _MEMBER = "class ", "base ", "member "


def is_test_file(path: str) -> bool:
    """Whether a file's place or name shows it to be test code."""
    return bool(_TEST_PATH(path))


class Definitions:
    """A reader depends only on the names that it asks for."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot, self._modules, self._names = (
            snapshot,
            snapshot.part(Modules),
            snapshot.part(NamesByPath),
        )

    @table(over=lambda definitions: definitions._modules.paths)
    def _by_name(self, path: str) -> dict[str, list[str]]:
        found = defaultdict(list)
        for name, shape in self._names[path].shapes.items():
            if Trait.LOCAL in shape.traits or path.endswith(".pyi"):
                continue
            owner, _, short_name = name.rpartition(".")
            if owner and not short_name.startswith(("test", "__")):
                found[_MEMBER + short_name].append(name)
            if shape.kind is SymbolKind.CLASS:
                found[_CLASS + short_name].append(name)
                for base in filter(None, map(step.last_name, shape.bases)):
                    found[_BASE + base].append(name)
        return found

    @memoized
    def _targets(self, key: str) -> list[Target]:
        return [Target(path, name) for path, names in self._by_name()[key].items() for name in names]

    def classes(self, name: str) -> list[Target]:
        """The classes of one name."""
        return self._targets(_CLASS + name)

    def extending(self, cls: Target) -> list[Target]:
        """The classes that have a base of this one's name. It may be another."""
        return self._targets(_BASE + cls.symbol.rpartition(".")[2])

    def members(self, name: str) -> list[Target]:
        """The methods and attributes of one name."""
        return self._targets(_MEMBER + name)
