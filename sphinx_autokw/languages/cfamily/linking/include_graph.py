"""Which C and C++ files see which, and which implement which."""

from __future__ import annotations

from collections import defaultdict
from functools import cached_property
from posixpath import basename, dirname, splitext

from ....digraphs import closures
from ....model.kinds import Companion
from ....model.links import Dependency
from ...files import Files
from .. import HEADERS, INLINED, LANGUAGES
from .includes import Includes
from .platforms import Platform, platform_of

_HEADERS = (*HEADERS, ".cuh")


class IncludeGraph:
    """Which files include which. A file's number is its position in `paths`."""

    def __init__(self, files: Files) -> None:
        self._files = files
        self.paths = files.of_languages([language.id for language in LANGUAGES])
        self.numbers = {path: number for number, path in enumerate(self.paths)}
        includes = Includes(files)
        self._dependencies = {
            path: tuple(includes.follow(path, written) for written in files[path].imports)
            for path in self.paths
        }
        self._included = {
            number: [self.numbers[one.path] for one in self._dependencies[path] if one.path in self.numbers]
            for path, number in self.numbers.items()
        }

    def dependencies(self, path: str) -> tuple[Dependency, ...]:
        """Where each of a file's includes leads."""
        return self._dependencies[path]

    def included(self) -> set[int]:
        """The files that another includes."""
        return {other for others in self._included.values() for other in others}

    def companions(self, path: str) -> dict[str, Companion]:
        """The headers of a source file, or the source files of a header."""
        return self._companions.get(path, {})

    @cached_property
    def closures(self) -> dict[int, int]:
        """For each file, a bit for each file whose names it can use."""
        reached = closures(self._included)
        for path, others in self._companions.items():
            if path.lower().endswith(INLINED):
                # It is only ever read as part of its header.
                for header in others:
                    reached[self.numbers[path]] |= reached[self.numbers[header]]
        self._part_platforms(reached)
        return reached

    def _part_platforms(self, reached: dict[int, int]) -> None:
        """A shared header includes both platforms' headers, but a file of one sees only its own."""
        platforms = {file: platform_of(path) for path, file in self.numbers.items()}
        for platform in Platform:
            rivals = sum(1 << file for file, other in platforms.items() if other not in (None, platform))
            for file, own in platforms.items():
                if own is platform:
                    named = sum(1 << other for other in set(self._included[file]))
                    reached[file] &= ~rivals | named

    @cached_property
    def _companions(self) -> dict[str, dict[str, Companion]]:
        companions: dict[str, dict[str, Companion]] = defaultdict(dict)
        stems = [splitext(basename(path))[0] for path in self.paths]
        for file, others in self._included.items():
            for other in others:
                if stems[other] != stems[file]:
                    continue
                source, header = self.paths[file], self.paths[other]
                if header.lower().endswith(INLINED):
                    source, header = header, source
                if self._implements(source, header):
                    companions[source][header] = Companion.HEADER
                    companions[header][source] = Companion.IMPLEMENTATION
        return companions

    def _implements(self, source: str, header: str) -> bool:
        if source.lower().endswith(_HEADERS) or not header.lower().endswith(_HEADERS):
            return False
        if dirname(source) == dirname(header):
            return True
        # Elsewhere in the tree, a file of the same name may be the header's test.
        declared = {symbol.short_name for symbol in self._files[header].symbols if symbol.declaration}
        return any(one.short_name in declared for one in self._files[source].symbols)
