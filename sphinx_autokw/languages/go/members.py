"""Go's rules for members: methods anywhere in a package, embedded types, and underlying types."""

from __future__ import annotations

from abc import ABC
from collections.abc import Iterator

from msgspec.structs import replace

from ...model.kinds import FUNCTION_KINDS, SymbolKind
from ..syntax.library import ELEMENT
from ..syntax.members import TYPES, type_arguments
from ..syntax.resolver import Operands
from ..syntax.surface import Declaration
from ..syntax.values import Meaning, Sort, substitute
from .library import LIBRARY, MAP, NAMES, SLICE, UNNAMED, GoLabel, GoRule
from .packages import GoPackages

_MAX_LAYERS = 8


class GoMembers(GoPackages, ABC):
    library = LIBRARY

    def is_alias(self, declaration: Declaration) -> bool:
        return declaration.label == GoLabel.ALIAS

    def member(self, holder: Meaning | None, name: str, space: int) -> Meaning | None:
        return holder and self.memo.ask(super().member, holder, name, space)

    def behind(self, holder: Meaning) -> Meaning | None:
        return super().behind(holder) or self._underlying(holder)

    def _underlying(self, value: Meaning) -> Meaning | None:
        """What `type Name Other` is made from."""
        if value.sort is not Sort.INSTANCE or not value.declaration:
            return None
        bindings = type_arguments(value.declaration, value.arguments)
        return substitute(self.declared(value.path, value.declaration.type), bindings)

    def type_member(self, value: Meaning, name: str, space: int, *, is_static: bool) -> Meaning | None:
        found = (each for holder in self.lineage(value) for each in self.own_members(holder, name, space))
        return next(found, None)

    def own_members(self, value: Meaning, name: str, space: int) -> Iterator[Meaning]:
        if value.sort is not Sort.INSTANCE:
            return
        found = self.child(value.path, value.name, name, space)
        if found is None and not value.name.startswith(UNNAMED):
            namesakes = self.definitions(self.package_of(value.path)).get(f"{value.name}.{name}", ())
            found = next(iter(namesakes), None)
        if found and found.declaration:
            # A method has its own names for the parameters of its type.
            named_by = found.declaration if found.declaration.type_parameters else value.declaration
            yield replace(found, bindings=tuple(type_arguments(named_by, value.arguments).items()))

    def bases(self, path: str, declaration: Declaration) -> Iterator[Meaning]:
        return filter(None, (self.declared(path, base) for base in declaration.bases))

    def inherited(self, path: str, declaration: Declaration) -> list[Meaning]:
        return self.nearest_first(path, declaration)

    def call(self, callee: Meaning | None, arguments: Operands) -> Meaning | None:
        if callee and callee.sort is Sort.INSTANCE and not self.signature(callee):
            # A conversion, to a generic or a local type.
            return callee
        if callee and callee.declaration and callee.declaration.type_parameters:
            arguments = [self._as_function(each) for each in arguments]
        return super().call(callee, arguments)

    def _as_function(self, argument: Meaning | None) -> Meaning | None:
        if argument and argument.declaration and argument.declaration.kind in FUNCTION_KINDS:
            return self.signature(argument)
        return argument

    def special(self, path: str, rule: str, operands: Operands) -> Meaning | None:
        subject = operands[0]
        if subject is None:
            return None
        if rule == GoRule.LITERAL_KEY:
            return operands[1] if self._has_elements(subject) else None
        kind = subject.declaration and subject.declaration.kind
        if subject.sort is Sort.DEFINITION and kind in (*TYPES, SymbolKind.FUNCTION):
            return self.instance(subject, tuple(map(self.instance, operands[1:])))
        return self.member(subject, ELEMENT, int(NAMES))

    def _has_elements(self, value: Meaning | None) -> bool:
        for _ in range(_MAX_LAYERS):
            if value is None:
                return False
            if value.sort is Sort.BUILT_IN and value.name in (MAP, SLICE):
                return True
            value = self.behind(value)
        return False
