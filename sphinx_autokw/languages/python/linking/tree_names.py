"""The classes, members, calls and stores of the whole tree, by name."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import TypeVar

from msgspec import field

from ....model.kinds import SymbolKind
from ....model.links import Target
from ....model.record import Record
from ....store.memo import memoized
from ....store.results import stored
from ....store.snapshot import Snapshot
from ....store.tables import table
from ...files import TreeFiles
from .. import expressions as step
from ..names import CallSite, Store, Trait, flows_of, names_of
from .module_names import NAMES_PASS
from .modules import Modules

#: What has more calls, stores or subclasses than this is not followed. That bounds what an edit links again.
MOST_FOLLOWED = 80
_TEST_PATH = re.compile(r"^test/|(?:^|/)(?:tests/|(?:test_\w*|tests|conftest|\w+_test)\.py$)").search
#: Before a key of the table: what it is the name of.
_CLASS, _BASE, _MEMBER, _CALL, _STORE = "class ", "base ", "member ", "call ", "store "
Found = TypeVar("Found")


def is_test_file(path: str) -> bool:
    """Whether a file's place or name shows it to be test code."""
    return ("test" in path) and bool(_TEST_PATH(path))


class _Entry(Record):
    """What one file has under a key. One table serves all, since each costs a pass over the files."""

    definitions: list[str] = field(default_factory=list)
    calls: tuple[CallSite, ...] = ()
    stores: tuple[Store, ...] = ()


class TreeNames:
    """A reader depends only on the names that it asks for."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot, self._modules, self._files = snapshot, snapshot.part(Modules), snapshot.part(TreeFiles)

    @NAMES_PASS.includes
    @table(over=lambda tree: tree._modules.paths)
    def _by_name(self, path: str) -> dict[str, _Entry]:
        names = names_of(self._files[path])
        found: dict[str, _Entry] = defaultdict(_Entry)
        for name, declaration in names.declarations.items() if not path.endswith(".pyi") else ():
            owner, _, short_name = name.rpartition(".")
            if Trait.LOCAL in declaration.traits:
                continue
            if owner and not short_name.startswith(("test_", "__")):
                found[_MEMBER + short_name].definitions.append(name)
            if declaration.kind is SymbolKind.CLASS:
                found[_CLASS + short_name].definitions.append(name)
                for base in filter(None, map(step.last_name, declaration.bases)):
                    found[_BASE + base].definitions.append(name)
        flows, is_test = flows_of(names), is_test_file(path)
        for name, sites in flows.calls.items():
            if kept := tuple(filter(_is_telling, sites)) if is_test else sites:
                found[_CALL + name] = _Entry(calls=kept)
        return found | {_STORE + name: _Entry(stores=stores) for name, stores in flows.stores.items()}

    @memoized
    def _targets(self, key: str) -> list[Target]:
        return [
            Target(path, name) for path, entry in self._by_name()[key].items() for name in entry.definitions
        ]

    def classes(self, name: str) -> list[Target]:
        """The classes of one name."""
        return self._targets(_CLASS + name)

    def extending(self, cls: Target) -> list[Target]:
        """The classes that have a base of this one's name. It may be another."""
        return self._targets(_BASE + cls.symbol.rpartition(".")[2])

    def members(self, name: str) -> list[Target]:
        """The methods and attributes of one name."""
        return self._targets(_MEMBER + name)

    # These two are stored, so that one more call of a very common name changes nothing for their readers.
    @stored
    def calls(self, name: str) -> list[tuple[str, CallSite]] | None:
        """The calls that `Flows` has under a name, each with its file. None if they are too many."""
        return _few(
            [(path, each) for path, entry in self._by_name()[_CALL + name].items() for each in entry.calls]
        )

    @stored
    def stores(self, name: str) -> list[tuple[str, Store]]:
        """Likewise the stores whose target has this last name, or none."""
        entries = self._by_name()[_STORE + name].items()
        return _few([(path, each) for path, entry in entries for each in entry.stores]) or []


def _is_telling(site: CallSite) -> bool:
    """A test's arguments of unknown type say nothing of the code that it calls, only of its own helpers."""
    return site.callee[0] == step.SYMBOL or any(site.positional) or any(value for _, value in site.keywords)


def _few(entries: Sequence[tuple[str, Found]]) -> list[tuple[str, Found]] | None:
    """All the entries, or else those outside tests, or None if those are too many as well."""
    if len(entries) <= MOST_FOLLOWED:
        return list(entries)
    outside = [(path, entry) for path, entry in entries if not is_test_file(path)]
    return outside if 0 < len(outside) <= MOST_FOLLOWED else None
