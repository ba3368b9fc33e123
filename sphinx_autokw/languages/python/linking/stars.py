"""Which module a name comes from, through any web of `import *`."""

from __future__ import annotations

from collections.abc import Iterable

from ....digraphs import closures
from ....model.record import Record
from ....paths import is_under, parent
from ....store.memo import memoized
from ....store.results import for_each, stored, stored_by_key
from ....store.snapshot import Snapshot
from ....store.tables import table
from .module_names import NamesByPath
from .modules import Modules
from .natives import Native


class _StarImports(Record):
    """What one file takes all from, the last import first."""

    files: list[str]
    extensions: list[Native]


class Stars:
    """A question costs a few look-ups, unless several modules in reach offer the name."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self._names, self._modules = snapshot.part(NamesByPath), snapshot.part(Modules)

    @stored_by_key
    def _imports(self) -> dict[str, _StarImports]:
        """By file, for those that have an `import *`."""
        imports = {}
        for path, header in for_each(NamesByPath.header_of, self._names, self._modules.paths).items():
            if header.stars:
                found = list(
                    filter(None, (self._modules.find(star, path) for star in reversed(header.stars)))
                )
                files = [each.path for each in found if each.path and not each.native]
                imports[path] = _StarImports(files, [each.native for each in found if each.native])
        return imports

    def are_in(self, path: str) -> bool:
        """Whether a file has an `import *`."""
        return path in self._imports()

    def natives(self, path: str) -> list[Native]:
        """The extension modules that a file takes all from."""
        return self._imports()[path].extensions

    def _sources(self, path: str) -> list[str]:
        found = self._imports().get(path)
        return found.files if found else []

    @stored
    def _passed_on(self) -> dict[str, list[str]]:
        """By file that another takes all from, in path order: the files whose names it passes on.

        A module with `__all__` answers for those names itself, and passes on no other.
        """
        offering = sorted({path for found in self._imports().values() for path in found.files})
        return {path: self._sources(path) * (self._names[path].header.exports is None) for path in offering}

    @memoized
    def _web(self) -> tuple[dict[str, int], dict[str, int]]:
        """By such a file: a bit of its own, and the bits of all that it passes on with its own."""
        passed_on = self._passed_on()
        return {path: 1 << position for position, path in enumerate(passed_on)}, closures(passed_on)

    @table(over=lambda stars: stars._passed_on())
    def _offers(self, path: str) -> dict[str, None]:
        return dict.fromkeys(self._offered(path))

    def _offered(self, path: str) -> Iterable[str]:
        names = self._names[path]
        exports = names.header.exports
        return (name for name in names.globals if not name.startswith("_")) if exports is None else exports

    def source(self, path: str, name: str) -> str | None:
        """The file that a name comes from, if `path` gets it through `import *`."""
        offering = self._offering(name)
        if not offering:
            return None
        bits, reached = self._web()
        offers = offering & ~bits.get(path, 0)
        start = next((source for source in self._sources(path) if reached[source] & offers), None)
        if start is None:
            return None
        offers &= reached[start]
        if offers.bit_count() == 1:
            return self._files()[offers.bit_length() - 1]
        return self._first_offer(start, offers)

    @memoized
    def _files(self) -> list[str]:
        return list(self._passed_on())

    @memoized
    def _offering(self, name: str) -> int:
        """The bits of the files that give a name to `import *`."""
        return sum(self._web()[0][path] for path in self._offers().paths(name))

    @memoized
    def _first_offer(self, start: str, offers: int) -> str | None:
        """The last import wins, at every level."""
        bits, passed_on = self._web()[0], self._passed_on()
        seen = set()
        trail = [iter([start])]
        while trail:
            path = next(trail[-1], None)
            if path is None:
                trail.pop()
            elif bits[path] & offers:
                return path
            elif path not in seen:
                seen.add(path)
                trail.append(iter(passed_on[path]))
        return None

    def gathered(self, path: str, own_folder: bool = False) -> list[str]:
        """The names that a file gets through `import *`.

        With `own_folder`, a package does not count what comes back from a package that takes all from it.
        """
        names: dict[str, None] = {}
        if not self.are_in(path):
            return []
        seen, waiting = {path}, list(self._sources(path))
        bits, reached = self._web()
        own_bit = bits.get(path, 0)
        while waiting:
            source = waiting.pop()
            if source in seen:
                continue
            seen.add(source)
            if own_folder and reached[source] & own_bit and not is_under(source, parent(path)):
                continue
            names.update(dict.fromkeys(self._offered(source)))
            waiting += self._passed_on()[source]
        return list(names)
