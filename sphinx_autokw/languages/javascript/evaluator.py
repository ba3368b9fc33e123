"""JavaScript's and TypeScript's rules for calls: overloads, type arguments and declaration files."""

from __future__ import annotations

from msgspec.structs import replace

from ..syntax.evaluator import Evaluator, Operands, takes
from ..syntax.expressions import Space
from ..syntax.values import Meaning, Sort, definition, infer, one_of, substitute
from .library import EXPORTS, GUARD, ZUSTAND_HOOK, ScriptRule
from .members import ScriptMembers, as_value
from .names import ScriptNames
from .specifiers import declaration_file_of

#: A type argument that the compiler would infer and we cannot. Its bound would lead to the wrong members.
_NOT_INFERRED = Meaning(Sort.ALL_OF)


class ScriptEvaluator(Evaluator):
    """Evaluates calls, and the expressions of `ScriptRule`."""

    scopes: ScriptNames
    members: ScriptMembers

    def call(self, callee: Meaning | None, arguments: Operands) -> Meaning | None:
        """The result on which the overloads that fit agree. A declaration file may know better."""
        callee = self.members.typed(callee)
        if callee and callee.sort is Sort.EITHER:
            return super().call(callee, arguments)
        if callee and callee.name == ZUSTAND_HOOK and not arguments:
            return callee.argument(0)
        result = self._result(callee, arguments)
        if callee and (result is None or result.sort is not Sort.INSTANCE):
            return self._result(self._typed_twin(callee), arguments) or result
        return result

    def wanted(self, callee: Meaning | None, position: int, arguments: Operands) -> Meaning | None:
        """The type that a call asks of one argument, as far as the others show it."""
        callee = self.members.typed(callee)
        signatures = self._signatures(callee and (self._typed_twin(callee) or callee), arguments)
        return next(filter(None, (each and each.argument(1 + position) for each in signatures)), None)

    def _result(self, callee: Meaning | None, arguments: Operands) -> Meaning | None:
        return one_of(each and each.argument(0) for each in self._signatures(callee, arguments))

    def _typed_twin(self, found: Meaning) -> Meaning | None:
        """The same function in the declaration file beside a script."""
        twin = declaration_file_of(found.path)
        if twin not in self.files or not found.declaration or found.sort is not Sort.DEFINITION:
            return None
        return self.scopes.child(twin, found.declaration.parent, found.declaration.short_name, Space.FUNCTION)

    def _signatures(self, callee: Meaning | None, arguments: Operands) -> list[Meaning | None]:
        if callee is None:
            return []
        return [self._applied(each, arguments) for each in self._overloads(callee, len(arguments))]

    def _overloads(self, callee: Meaning, count: int) -> list[Meaning]:
        if callee.sort is not Sort.DEFINITION or not callee.declaration:
            return [callee]
        static = callee.declaration.static
        namesakes = self.scopes.names(callee.path).by_name[callee.name]
        overloads = [each for each in namesakes if each.space == Space.FUNCTION and each.static == static]
        if len(overloads) < 2:
            return [callee]
        # The last is mostly the implementation, whose own signature no caller sees.
        fitting = [each for each in overloads[:-1] if takes(each, count)] or overloads[-1:]
        return [replace(callee, declaration=each) for each in fitting]

    def _applied(self, callee: Meaning, arguments: Operands) -> Meaning | None:
        """A function's signature, with the type arguments that a call shows."""
        signature = self.signature(callee)
        if signature is None:
            return None
        inferred: dict[str, Meaning | None] = {}
        for wanted, given in zip(signature.arguments[1:], arguments, strict=False):
            is_function = given and given.declaration and given.declaration.space == Space.FUNCTION
            is_named_for_function = is_function and wanted and wanted.sort is Sort.BUILT_IN
            infer(wanted, self.signature(given) if is_named_for_function else given, inferred)
        if callee.sort is not Sort.DEFINITION or not callee.declaration:
            return substitute(signature, {name: inferred[name] for name in inferred if name.startswith("$")})
        given_outright = {name for name, value in callee.bindings if value}
        own = (each.name for each in callee.declaration.type_parameters if each.name not in given_outright)
        return substitute(signature, {name: inferred.get(name) or _NOT_INFERRED for name in own})

    def special(self, path: str, rule: str, operands: Operands) -> Meaning | None:
        """Evaluate an expression of `ScriptRule`, such as `await` or a narrowed type."""
        if rule == ScriptRule.OWN_EXPORTS:
            return Meaning(Sort.MODULE, path, EXPORTS)
        if rule == ScriptRule.REQUIRE:
            return self.scopes.required(operands[0])
        if rule == ScriptRule.NAMESPACE and operands[0]:
            return Meaning(Sort.MODULE, path, operands[0].name)
        if rule == ScriptRule.VUEX and operands[0] and operands[1]:
            found = self.scopes.frameworks.vuex_member(path, operands[0].name, operands[1].name)
            return found and definition(*found)
        if rule == ScriptRule.WANTED and operands[1]:
            return self.wanted(
                operands[0], int(operands[1].name), [self.members.typed(each) for each in operands[2:]]
            )
        value = self.members.typed(operands[0])
        if rule == ScriptRule.AWAIT:
            return value.argument(0) if value and value.name in ("Promise", "PromiseLike") else value
        if rule == ScriptRule.PROVEN:
            signature = self.signature(value)
            result = signature and signature.argument(0)
            return result.argument(0) if result and result.name == GUARD else None
        if rule == ScriptRule.VALUE:
            return as_value(value)
        return self.members.narrowed(value, operands[1], keeps=rule == ScriptRule.NARROW)
