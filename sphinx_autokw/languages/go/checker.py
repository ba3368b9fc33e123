"""Go's rules for a name that is not found."""

from __future__ import annotations

from ...paths import name_of, parent
from ..syntax.checker import Doubts, SyntaxChecker
from ..syntax.values import Meaning, Sort
from .modules import likely_name


class GoChecker(SyntaxChecker):
    """Any file of a package may define its names and methods."""

    # Projects define these themselves until they require a version of Go that has them.
    predeclared = frozenset(("any", "comparable", "min", "max", "clear"))

    def plain_name_doubts(self, path: str, name: str) -> Doubts:
        if any(name in (likely_name(each.name), name_of(each.name)) for each in self.files[path].imports):
            yield None
        yield from self._folder_doubts(parent(path))

    def module_doubts(self, module: Meaning, name: str, seen: set[Meaning]) -> Doubts:
        if module.sort is Sort.PACKAGE:
            return self._folder_doubts(module.path)
        return super().module_doubts(module, name, seen)

    def type_doubts(self, path: str, value: Meaning, name: str) -> Doubts:
        yield from super().type_doubts(path, value, name)
        yield from self._folder_doubts(parent(value.path))
        if value.declaration and value.declaration.label not in ("struct", "interface"):
            underlying = self.resolver.members.behind(value)
            if underlying is None or underlying.name[:1].isupper():
                yield "the type that it is made from may have it"

    def _folder_doubts(self, folder: str) -> Doubts:
        for path in self.resolver.scopes.paths:
            if parent(path) == folder:
                yield from self.file_doubts(path)
