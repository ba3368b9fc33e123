"""Link C, C++ and CUDA files: includes, uses, bases, and headers with their implementations."""

from __future__ import annotations

from collections import defaultdict
from posixpath import basename, dirname, splitext

from ...digraphs import closures
from ...model.kinds import Companion
from ...model.links import Links, Target
from ..protocol import Linker, Workspace
from .includes import Includes
from .names import Definition, Names, View

_LANGUAGES = ("c", "cpp", "cuda")
_HEADERS = (".h", ".hh", ".hpp", ".hxx", ".h++", ".cuh")
#: Implementations that their header includes, instead of the other way round.
_INLINED = (".inl", ".ipp", ".tpp")


class CFamilyLinker(Linker):
    """Follows names through includes alone, so a file never links to what it could not see."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        files = workspace.files
        self._files = {path: facts for path, facts in files.items() if facts.language in _LANGUAGES}
        self._paths = list(self._files)
        self._numbers = numbers = {path: number for number, path in enumerate(self._paths)}
        includes = Includes(files)
        self._dependencies = {
            path: tuple(includes.follow(path, written) for written in facts.imports)
            for path, facts in self._files.items()
        }
        included = [
            [numbers[one.path] for one in dependencies if one.path in numbers]
            for dependencies in self._dependencies.values()
        ]
        self._closures = closures(dict(enumerate(included)))
        self._names = Names(list(self._files.values()))
        self._companions: dict[str, dict[str, Companion]] = defaultdict(dict)
        stems = [splitext(basename(path))[0] for path in self._paths]
        for file, headers in enumerate(included):
            for header in headers:
                if stems[header] == stems[file]:
                    self._pair(self._paths[file], self._paths[header])

    def link(self, path: str) -> Links:
        facts, number = self._files[path], self._numbers[path]
        view = View(self._names, number, self._closures[number])
        return Links(
            dependencies=self._dependencies[path],
            references=tuple(self._target(view.resolve(one.expression)) for one in facts.references),
            bases={
                symbol.name: tuple(self._target(view.base(symbol, base)) for base in symbol.bases)
                for symbol in reversed(facts.symbols)
                if symbol.bases
            },
            tests=tuple(symbol.name for symbol in facts.symbols if symbol.label == "test"),
            companions=self._companions.get(path, {}),
        )

    def _target(self, found: Definition | None) -> Target | None:
        return None if found is None else Target(self._paths[found.file], found.symbol.name)

    def _pair(self, source: str, header: str) -> None:
        """Pair a file with one of the same name that it includes, if the one implements the other."""
        if header.lower().endswith(_INLINED):
            source, header = header, source
        if source.lower().endswith(_HEADERS) or not header.lower().endswith(_HEADERS):
            return
        # Elsewhere in the tree, a file of the same name may be the header's test.
        declared = {symbol.short_name for symbol in self._files[header].symbols if symbol.declaration}
        if dirname(source) == dirname(header) or any(
            one.short_name in declared for one in self._files[source].symbols
        ):
            self._companions[source][header] = Companion.HEADER
            self._companions[header][source] = Companion.IMPLEMENTATION
