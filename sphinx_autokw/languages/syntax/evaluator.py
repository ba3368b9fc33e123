"""Evaluates expressions, with the results of calls."""

from __future__ import annotations

from collections.abc import Sequence

from ...model.kinds import FUNCTION_KINDS
from .expressions import FUNCTION, Expression, Operation
from .library import CALLED
from .members import TYPES, MemberResolver, function_type, type_arguments
from .surface import Declaration, ExpressionRow, unpack_rows
from .values import Meaning, Sort, definition, infer, one_of, substitute

Operands = Sequence[Meaning | None]


class Evaluator:
    """Works out what expressions stand for. No answer depends on what was asked before."""

    def __init__(self, members: MemberResolver) -> None:
        self.members, self.scopes, self.files = members, members.scopes, members.scopes.files

    def special(self, path: str, rule: str, operands: Operands) -> Meaning | None:
        """The language's rule for `expressions.special`."""
        return None

    def evaluate(self, path: str, expression: Expression) -> Meaning | None:
        """What an expression of a file's surface stands for."""
        # In a loop, since each step may itself lead to the expressions of many other definitions.
        pending, steps = [expression], []
        while pending:
            steps.append(pending.pop())
            pending.extend(steps[-1].operands)
        meanings: list[Meaning | None] = []
        for step in reversed(steps):
            start = len(meanings) - len(step.operands)
            meanings[start:] = [self._apply(path, step, meanings[start:])]
        return meanings[0]

    def evaluate_rows(self, path: str) -> list[Meaning | None]:
        """The meaning of each of a file's own expressions."""
        meanings: list[Meaning | None] = []
        for row in unpack_rows(self.files[path].linking):
            meanings.append(self._apply(path, row, [meanings[each] for each in row.operands]))
        return meanings

    def _apply(self, path: str, step: Expression | ExpressionRow, operands: Operands) -> Meaning | None:
        match step.operation:
            case Operation.MEMBER:
                return self.members.member(operands[0], step.name, step.space)
            case Operation.NAME:
                scope = next((each.name for each in operands if each), "")
                return self.scopes.lookup(path, scope, step.name, step.space)
            case Operation.CALL:
                return self.call(operands[0], self._values(operands[1:]))
            case Operation.INSTANCE:
                return self.members.instance(operands[0], self._values(operands[1:]))
            case Operation.DEFINED:
                namesakes = self.scopes.names(path).by_name.get(step.name, ())
                return next((definition(path, each) for each in namesakes if each.space & step.space), None)
            case Operation.IMPORTED:
                return self.scopes.imported(path, step.name)
            case Operation.BUILT_IN:
                return Meaning(Sort.BUILT_IN, name=step.name, arguments=self._values(operands))
            case Operation.VARIABLE:
                return Meaning(Sort.VARIABLE, name=step.name, arguments=self._values(operands))
            case Operation.EXPECTED | Operation.PARAMETER:
                signature = self.signature(operands[0])
                return signature and signature.argument(1 + int(step.name))
            case Operation.FIRST:
                return next(
                    (each for each in operands if each and each.sort is not Sort.OUTSIDE), operands[-1]
                )
            case Operation.EITHER:
                return one_of(self._values(operands))
            case Operation.ALL_OF:
                return Meaning(Sort.ALL_OF, arguments=self._values(operands))
            case Operation.SPECIAL:
                return self.special(path, step.name, operands)
        return None

    def _values(self, operands: Operands) -> tuple[Meaning | None, ...]:
        return tuple(map(self.members.typed, operands))

    def as_value(self, argument: Meaning | None) -> Meaning | None:
        """A function that is passed by its name, as its signature. Anything else stays as it is."""
        if argument and argument.declaration and argument.declaration.kind in FUNCTION_KINDS:
            return self.signature(argument)
        return argument

    def signature(self, callee: Meaning | None) -> Meaning | None:
        """Something that can be called, as a value of the built-in type `FUNCTION`."""
        callee = self.members.typed(callee)
        if callee is None:
            return None
        if callee.sort is Sort.BUILT_IN and callee.name == FUNCTION:
            return callee
        if callee.sort is Sort.OUTSIDE:
            return self.members.library.member(Meaning(Sort.OUTSIDE), callee.name)
        if callee.sort in (Sort.VARIABLE, Sort.ALL_OF):
            return next(filter(None, map(self.signature, callee.arguments)), None)
        if callee.sort is Sort.BUILT_IN:
            return self.members.library.member(callee, CALLED)
        declaration = callee.declaration
        if callee.sort is Sort.INSTANCE and declaration:
            return self._call_signature(callee)
        if callee.sort is not Sort.DEFINITION or not declaration or declaration.kind not in FUNCTION_KINDS:
            return None
        types = (
            self.members.declared(callee.path, each) for each in (declaration.type, *declaration.parameters)
        )
        return substitute(function_type(*types), dict(callee.bindings))

    def _call_signature(self, value: Meaning) -> Meaning | None:
        """A type whose values can be called has that function's type as its `Declaration.type`."""
        for holder in self.members.lineage(value):
            if holder.declaration:
                found = self.members.declared(holder.path, holder.declaration.type)
                if found and found.name == FUNCTION:
                    return substitute(found, type_arguments(holder.declaration, holder.arguments))
        return None

    def call(self, callee: Meaning | None, arguments: Operands) -> Meaning | None:
        """The result of a call, with the type parameters that the arguments show."""
        callee = self.members.typed(callee)
        if callee is None:
            return None
        if callee.sort is Sort.EITHER:
            return one_of(self.call(each, arguments) for each in callee.arguments)
        declaration = callee.declaration
        if callee.sort is Sort.DEFINITION and declaration and declaration.kind in TYPES:
            return self.members.instance(callee)
        signature = self.signature(callee)
        if signature is None:
            return None
        bindings: dict[str, Meaning | None] = {}
        for wanted, given in zip(signature.arguments[1:], arguments, strict=False):
            infer(wanted, given, bindings)
        own = {each.name for each in declaration.type_parameters} if declaration else set()
        inferred = {name: value for name, value in bindings.items() if name in own or name.startswith("$")}
        return substitute(signature.argument(0), inferred)


def takes(declaration: Declaration, count: int) -> bool:
    """Whether a function can be called with so many arguments."""
    most = len(declaration.parameters)
    if declaration.variadic:
        return count >= most - declaration.optional - 1
    return most - declaration.optional <= count <= most
