"""What a dotted name means in a string, a docstring or another kind of file."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ....model.kinds import SymbolKind
from ....model.links import Target
from .evaluator import Evaluator, module_value
from .values import Value, ValueKind, target_of


class Mentions:
    def __init__(self, evaluator: Evaluator) -> None:
        self._evaluator, self._modules = evaluator, evaluator.modules

    def absolute(self, asker: str, name: str) -> Value | None:
        """The value of `package.module.Class.method` or of `package.module:Class.method`."""
        module_name, colon, inner = name.partition(":")
        if not all(part.isidentifier() for part in name.replace(":", ".", 1).split(".")):
            return None
        if colon:
            module = self._modules.find(module_name, asker)
            return self._follow(module and module_value(module), inner.split("."))
        module, rest = self._modules.start(name, asker)
        # A submodule comes before a name of its package, but the last name is an attribute.
        while module and len(rest) > 1 and (child := self._modules.child(module, rest[0])):
            module, rest = child, rest[1:]
        if module is None:
            return None
        return self._follow(module_value(module), rest)

    def in_docstring(self, path: str, scope: str, name: str, see_also: bool) -> Target | str | None:
        """What a docstring in `scope` means by a name: a definition, or a dotted name outside the tree."""
        first, *rest = name.split(".")
        starts = list(filter(None, self._starts(path, scope, first, see_also)))
        for start in starts:
            value = self._follow(start, rest)
            target = target_of(value)
            if target:
                return target
            if value and value.kind is ValueKind.OUTSIDE:
                return str(value.of)
        if starts:
            return None
        return name

    def see_also(self, path: str, entry: str) -> Value | None:
        """The value of an `expressions.SEE_ALSO` root."""
        scope, _, name = entry.partition(":")
        first, *rest = name.split(".")
        values = (self._follow(start, rest) for start in self._starts(path, scope, first, True))
        return next((value for value in values if target_of(value)), None)

    def _starts(self, path: str, scope: str, name: str, in_packages: bool) -> Iterator[Value | None]:
        evaluator = self._evaluator
        declarations = evaluator.names[path].declarations
        while scope and not (scope in declarations and declarations[scope].kind is SymbolKind.CLASS):
            scope = scope.rpartition(".")[0]
        member = evaluator.classes.member(Target(path, scope), name) if scope else None
        if member:
            yield evaluator.definition(member)
        yield evaluator.exported(path, name)
        if not name.isidentifier():
            return
        # NumPy's convention names a function as its package offers it.
        dots = "."
        while in_packages:
            package = self._modules.find(dots, path)
            if package is None or package.path is None:
                break
            yield evaluator.attribute(module_value(package), name)
            dots += "."
        module = self._modules.find(name, path)
        yield module and module_value(module)

    def _follow(self, value: Value | None, names: Iterable[str]) -> Value | None:
        for name in names:
            value = value and self._evaluator.attribute(value, name)
        return value
