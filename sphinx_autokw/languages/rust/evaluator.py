"""Rust's rules for expressions: calls, constructors, patterns and conversions."""

from __future__ import annotations

from msgspec.structs import replace

from ...model.kinds import SymbolKind
from ..syntax.evaluator import Evaluator, Operands
from ..syntax.expressions import Space
from ..syntax.surface import Declaration
from ..syntax.values import Meaning, Sort, infer
from .library import RustLabel, RustRule, Start
from .members import may_be_same


class RustEvaluator(Evaluator):
    """Evaluates calls, and the expressions of `RustRule`."""

    def evaluate_rows(self, path: str) -> list[Meaning | None]:
        """The meaning of each of a file's expressions. Namesakes in different namespaces are told apart."""
        return [each and self._told_apart(each) for each in super().evaluate_rows(path)]

    def _told_apart(self, found: Meaning) -> Meaning:
        """A macro, a function and a type may have one name."""
        if found.sort is not Sort.DEFINITION or found.declaration is None or found.is_chosen:
            return found
        namesakes = self.scopes.names(found.path).by_name[found.name]
        twins = [each for each in namesakes if each.space & found.declaration.space]
        return replace(found, is_chosen=len(twins) == 1 < len(namesakes))

    def call(self, callee: Meaning | None, arguments: Operands) -> Meaning | None:
        """The result of a call, or the value that a tuple struct or a variant makes."""
        declaration = callee and callee.declaration
        if callee and declaration and callee.sort is Sort.DEFINITION:
            if declaration.label == RustLabel.VARIANT or declaration.kind is SymbolKind.CLASS:
                return self._constructed(callee, declaration, arguments)
            if not declaration.static and len(arguments) > len(declaration.parameters):
                # The receiver is written as an argument.
                arguments = arguments[1:]
        elif callee and callee.sort is Sort.INSTANCE:
            return callee
        return super().call(callee, [self.as_value(each) for each in arguments])

    def _constructed(
        self, constructor: Meaning, declaration: Declaration, arguments: Operands
    ) -> Meaning | None:
        made = self.members.instance(constructor)
        if made is None or not declaration.type_parameters:
            return made
        bindings: dict[str, Meaning | None] = {}
        for position, argument in enumerate(arguments):
            field = self.scopes.child(constructor.path, constructor.name, str(position), Space.VALUE)
            infer(self.members.typed(field), argument, bindings)
        return replace(made, arguments=tuple(bindings.get(each.name) for each in declaration.type_parameters))

    def special(self, path: str, rule: str, operands: Operands) -> Meaning | None:
        """Evaluate an expression of `RustRule`, such as a pattern or a conversion."""
        subject = operands[0]
        if subject is None:
            return None
        if rule == RustRule.UNPACK:
            return self._unpacked(subject, self.members.typed(operands[1]))
        if rule == RustRule.CONVERSION:
            return self._conversion(subject, self.members.typed(operands[1]))
        kind = subject.declaration and subject.declaration.kind
        if rule == RustRule.PROCEDURAL:
            return subject if kind is SymbolKind.FUNCTION else None
        enum = self.members.instance(subject) if kind in (SymbolKind.ENUM, SymbolKind.TYPE) else None
        if enum and enum.sort is Sort.INSTANCE:
            return Meaning(Sort.PACKAGE, enum.path, f"{Start.VARIANTS} {enum.name}")
        return None if subject.sort is Sort.OUTSIDE else subject

    def _unpacked(self, constructor: Meaning, value: Meaning | None) -> Meaning | None:
        """A value whose members are the fields of a struct or variant."""
        made = self.members.instance(constructor)
        if made is None or made.sort is not Sort.INSTANCE:
            return None
        if value and value.target == made.target:
            made = value
        if constructor.declaration and constructor.declaration.label == RustLabel.VARIANT:
            return replace(made, name=constructor.name, declaration=constructor.declaration)
        return made

    def _conversion(self, callee: Meaning, argument: Meaning | None) -> Meaning | None:
        choices = callee.arguments if callee.sort is Sort.EITHER else (callee,)
        fitting = [each for each in choices if self._accepts(each, argument)]
        if len(fitting) == 1:
            return fitting[0]
        # No one of them is named, but the result is known.
        return Meaning(Sort.EITHER, arguments=choices)

    def _accepts(self, function: Meaning | None, argument: Meaning | None) -> bool:
        signature = self.signature(function)
        return signature is None or may_be_same(signature.argument(1), argument)
