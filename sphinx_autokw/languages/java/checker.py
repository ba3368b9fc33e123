"""Java's rules for a name that is not found."""

from __future__ import annotations

from ..syntax.checker import Doubts, SyntaxChecker
from ..syntax.values import Meaning, Sort


class JavaChecker(SyntaxChecker):
    """A plain name may be a member that a class around it inherits."""

    # The types of `java.lang` that a project may have had its own of.
    predeclared = frozenset(("AutoCloseable", "Iterable", "Module", "Record", "Runnable", "SafeVarargs"))
    common_members = frozenset(("compareTo", "length", "name", "ordinal", "valueOf", "values"))

    def plain_name_doubts(self, path: str, name: str) -> Doubts:
        if not name[:1].isupper() or name.isupper():
            for each in self.types_in(path):
                yield from self.type_doubts(path, each, name)

    def module_doubts(self, module: Meaning, name: str, seen: set[Meaning]) -> Doubts:
        if module.sort is Sort.DEFINITION and (holder := self.resolver.members.instance(module)):
            return self.type_doubts(module.path, holder, name)
        return super().module_doubts(module, name, seen)

    def file_doubts(self, path: str) -> Doubts:
        yield from super().file_doubts(path)
        if any(each.name.startswith("lombok") for each in self.files[path].imports):
            yield "Lombok may make it"
