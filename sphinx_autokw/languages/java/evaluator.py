"""Java's rules for expressions: overloads, constructors, arithmetic and the labels of a `switch`."""

from __future__ import annotations

from functools import cached_property

from msgspec.structs import replace

from ..syntax.evaluator import Evaluator, Operands
from ..syntax.expressions import SELF, Space
from ..syntax.members import with_self
from ..syntax.values import Meaning, Sort, one_of
from .library import COMPONENT, NUMBERS, JavaRule
from .overloads import Overloads


class JavaEvaluator(Evaluator):
    """Evaluates calls, and the expressions of `JavaRule`."""

    @cached_property
    def overloads(self) -> Overloads:
        """The rules for choosing among the methods of one name."""
        return Overloads(self)

    def call(self, callee: Meaning | None, arguments: Operands) -> Meaning | None:
        """The result of a call. A record's accessor gives its component."""
        if callee and callee.declaration and callee.declaration.label == COMPONENT:
            return self.members.typed(callee)
        return super().call(callee, arguments)

    def special(self, path: str, rule: str, operands: Operands) -> Meaning | None:
        """Evaluate an expression of `JavaRule`, such as the choice of an overload."""
        subject, arguments = operands[0], [self.members.typed(each) for each in operands[1:]]
        if rule == JavaRule.ARITHMETIC:
            return _arithmetic_result([self.members.typed(subject), *arguments])
        if rule == JavaRule.CASE:
            if subject and subject.declaration:
                return subject
            # Any other label is the constant of an enum that is not known.
            is_literal = arguments[0] and arguments[0].name in ("String", *NUMBERS)
            return operands[1] if is_literal else None
        if subject is None or subject.declaration is None:
            return None if rule == JavaRule.CONSTRUCTOR else subject
        if rule == JavaRule.SUPER:
            if subject.declaration.label == "interface":
                return self.members.instance(subject)
            return next(self.members.bases(subject.path, subject.declaration), None)
        if rule == JavaRule.CONSTRUCTOR:
            methods = list(self.members.own_members(subject, subject.declaration.short_name, Space.FUNCTION))
        else:
            methods = self._visible_overloads(path, subject, subject.declaration.short_name)
        if rule != JavaRule.ONLY_OVERLOAD:
            methods = self.overloads.choose(methods, arguments)
        if len(methods) == 1:
            return replace(methods[0], is_chosen=True)
        return one_of(methods)

    def _visible_overloads(self, path: str, method: Meaning, name: str) -> list[Meaning]:
        """All of a method's name in the type on which it was found, without those that are overridden."""
        receiver = next((value for key, value in method.bindings if key == SELF and value), None)
        if receiver is None:
            return [method]
        found: list[Meaning] = []
        for holder in self.members.lineage(receiver):
            if holder.sort is not Sort.INSTANCE:
                continue
            nearer = list(found)
            for each in self.members.own_members(holder, name, Space.FUNCTION):
                is_visible = each.path == path or (each.declaration and each.declaration.exported)
                if is_visible and not any(self.overloads.have_same_parameters(each, one) for one in nearer):
                    found.append(with_self(each, receiver) or each)
        return found


def _arithmetic_result(operands: Operands) -> Meaning | None:
    names = [each.name if each and each.sort is Sort.BUILT_IN else "" for each in operands]
    if "String" in names:
        return Meaning(Sort.BUILT_IN, name="String")
    if all(name in NUMBERS for name in names):
        return Meaning(Sort.BUILT_IN, name=max("int", *names, key=NUMBERS.index))
    return None
