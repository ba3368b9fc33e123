"""Go's rules for expressions: conversions, brackets, and the choice among twins for other platforms."""

from __future__ import annotations

from ...model.kinds import SymbolKind
from ..syntax.evaluator import Evaluator, Operands
from ..syntax.library import ELEMENT
from ..syntax.members import TYPES
from ..syntax.values import Meaning, Sort
from .constraints import USUAL_TAGS
from .library import MAP, NAMES, SLICE, GoRule
from .packages import GoPackages

_MAX_LAYERS = 8


class GoEvaluator(Evaluator):
    """Evaluates calls, and the expressions of `GoRule`."""

    scopes: GoPackages

    def call(self, callee: Meaning | None, arguments: Operands) -> Meaning | None:
        """The result of a call or a conversion."""
        if callee and callee.sort is Sort.INSTANCE and not self.signature(callee):
            # A conversion, to a generic or a local type.
            return callee
        if callee and callee.declaration and callee.declaration.type_parameters:
            arguments = [self.as_value(each) for each in arguments]
        return super().call(callee, arguments)

    def special(self, path: str, rule: str, operands: Operands) -> Meaning | None:
        """What brackets after a name, or the key of a literal, stand for."""
        subject = operands[0]
        if subject is None:
            return None
        if rule == GoRule.LITERAL_KEY:
            return operands[1] if self._has_elements(subject) else None
        kind = subject.declaration and subject.declaration.kind
        if subject.sort is Sort.DEFINITION and kind in (*TYPES, SymbolKind.FUNCTION):
            return self.members.instance(subject, tuple(map(self.members.instance, operands[1:])))
        return self.members.member(subject, ELEMENT, int(NAMES))

    def _has_elements(self, value: Meaning | None) -> bool:
        for _ in range(_MAX_LAYERS):
            if value is None:
                return False
            if value.sort is Sort.BUILT_IN and value.name in (MAP, SLICE):
                return True
            value = self.members.behind(value)
        return False

    def evaluate_rows(self, path: str) -> list[Meaning | None]:
        """The meaning of each of a file's expressions, in a build that has the file."""
        meanings = super().evaluate_rows(path)
        tags = self.scopes.constraint(path).fitting_tags()
        if tags == USUAL_TAGS:
            return meanings
        return [each and self._built_with(each, tags) for each in meanings]

    def _built_with(self, found: Meaning, tags: frozenset[str]) -> Meaning:
        """A definition, or else its twin in a file that these tags select."""
        if found.sort is not Sort.DEFINITION:
            return found
        twins = [found, *self.scopes.definitions(self.scopes.package_of(found.path)).get(found.name, ())]
        return next((each for each in twins if self.scopes.constraint(each.path).holds(tags)), found)
