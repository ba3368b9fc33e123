"""Which module a name comes from, through any web of `import *`."""

from __future__ import annotations

from collections.abc import Iterator

from ....digraphs import closures
from ....paths import is_under, parent
from .modules import Modules
from .natives import Native
from .values import NamesByPath


class Stars:
    """A question costs a few look-ups, unless several modules in reach offer the name."""

    def __init__(self, names: NamesByPath, modules: Modules, paths: list[str]) -> None:
        """`paths` are the files that have an `import *`."""
        self._names = names
        #: By file: the files that it takes all from, the last import first.
        self._sources: dict[str, list[str]] = {}
        #: By file: the extension modules that it takes all from.
        self.natives: dict[str, list[Native]] = {}
        for path in paths:
            found = list(filter(None, (modules.find(star, path) for star in reversed(names[path].stars))))
            self._sources[path] = [each.path for each in found if each.path and not each.native]
            self.natives[path] = [each.native for each in found if each.native]
        self._offering = list(dict.fromkeys(path for each in self._sources.values() for path in each))
        #: By name: a bit for each file of `_offering` that gives it to `import *`.
        self._offers: dict[str, int] = {}
        for position, path in enumerate(self._offering):
            for name in self._offered(path):
                self._offers[name] = self._offers.get(name, 0) | 1 << position
        self._bits = {path: 1 << position for position, path in enumerate(self._offering)}
        self._closures = closures({path: self._passed_on(path) for path in self._offering})
        self._reach: dict[str, int] = {}
        self._first: dict[tuple[str, int], str | None] = {}

    def _offered(self, path: str) -> Iterator[str]:
        names = self._names[path]
        if names.exports is None:
            yield from (name for name in names.globals if not name.startswith("_"))
        else:
            yield from names.exports

    def _passed_on(self, path: str) -> list[str]:
        """A module with `__all__` answers for those names itself, and passes on no other."""
        if self._names[path].exports is None:
            return self._sources.get(path, [])
        return []

    def source(self, path: str, name: str) -> str | None:
        """The file that a name comes from, if `path` gets it through `import *`."""
        offers = self._offers.get(name, 0) & self._reach_of(path) & ~self._bits.get(path, 0)
        if not offers:
            return None
        if offers.bit_count() == 1:
            return self._offering[offers.bit_length() - 1]
        start = next(source for source in self._sources[path] if self._closures[source] & offers)
        if (start, offers) not in self._first:
            self._first[start, offers] = self._first_offer(start, offers)
        return self._first[start, offers]

    def _reach_of(self, path: str) -> int:
        if path not in self._reach:
            self._reach[path] = 0
            for source in self._sources.get(path, ()):
                self._reach[path] |= self._closures[source]
        return self._reach[path]

    def _first_offer(self, start: str, offers: int) -> str | None:
        """The last import wins, at every level."""
        seen = set()
        trail = [iter([start])]
        while trail:
            path = next(trail[-1], None)
            if path is None:
                trail.pop()
            elif self._bits[path] & offers:
                return path
            elif path not in seen:
                seen.add(path)
                trail.append(iter(self._passed_on(path)))
        return None

    def gathered(self, path: str, own_folder: bool = False) -> list[str]:
        """The names that a file gets through `import *`.

        With `own_folder`, a package does not count what comes back from a package that takes all from it.
        """
        names: dict[str, None] = {}
        seen, waiting = {path}, list(self._sources.get(path, ()))
        own_bit = self._bits.get(path, 0)
        while waiting:
            source = waiting.pop()
            if source in seen:
                continue
            seen.add(source)
            if own_folder and self._closures[source] & own_bit and not is_under(source, parent(path)):
                continue
            names.update(dict.fromkeys(self._offered(source)))
            waiting += self._passed_on(source)
        return list(names)
