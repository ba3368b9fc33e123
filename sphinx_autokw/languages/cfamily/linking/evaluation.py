"""Follow a chain, step by step, to a value or to the definitions of a name."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ....model.kinds import FUNCTION_KINDS, VALUE_KINDS
from ..records import CONST, OWN_PARAMETER, PACK, TEMPLATE_PARAMETER, ChainStep
from ..spelling import bare, name_parts, template_arguments
from . import standard_library
from .lookup import FileView, Found
from .name_table import TYPE_KINDS, PlacedSymbol
from .overloads import for_object, grouped, taking
from .type_resolver import TypeResolver
from .value_types import TypeFamily, ValueType, inside, pointer_to

_LONGEST_FORWARDING = 3
_STANDARD_CONTENTS: dict[str, Callable[[ValueType], ValueType | None]] = {
    ChainStep.DEREFERENCE: standard_library.pointee,
    ChainStep.INDEX: standard_library.indexed,
    ChainStep.ELEMENT: standard_library.element,
}


class Reached(NamedTuple):
    """The result of evaluating a chain: a value, or the definitions of a name."""

    value: ValueType | None = None
    found: Found = None
    #: The object that the name was sought in, and the name as written.
    holder: ValueType | None = None
    name: str = ""
    is_const: bool = False


_NOTHING = Reached()


class ChainEvaluator:
    """Evaluates the chains of one file. A chain is an expression written as steps, like `a.b().c`."""

    def __init__(self, view: FileView, types: TypeResolver) -> None:
        self._view, self._table, self._types = view, view.table, types
        self._reached: dict[tuple[str, str], Reached] = {}

    def value(self, scope: str, chain: str) -> ValueType | None:
        """The type of a chain's value, if that is known."""
        if not chain or chain == PACK:
            return None
        return self.type_of(self.follow(scope, chain))

    def follow(self, scope: str, chain: str) -> Reached:
        """Evaluate a chain step by step. The result of each prefix is cached."""
        if (scope, chain) not in self._reached:
            before, _, step = chain.rpartition(" ")
            if before:
                reached = self._step(scope, self.follow(scope, before), step[0], step[1:])
            else:
                reached = self._start(scope, step[0], step[1:])
            self._reached[scope, chain] = reached
        return self._reached[scope, chain]

    def _start(self, scope: str, step: str, text: str) -> Reached:
        if step == ChainStep.TYPED:
            return Reached(self._types.resolve(scope, text))
        if step == ChainStep.THIS:
            own_class = next(iter(self._view.enclosing(scope)), "")
            this = pointer_to(self._types.of_definition(self._view.classes(own_class)))
            return Reached(this and this._replace(is_const=text == CONST))
        macros = self._view.visible(self._table.macros.get(text, ()))
        if macros and text.isupper():
            return Reached(_agreed([self._types.declared(one, None) for one in macros]))
        found = self._view.find(scope, text)
        if found and step == ChainStep.NAME_IN_CONST and self._view.classes(found[0].symbol.parent):
            return Reached(found=found, name=text, is_const=True)
        return Reached(found=found, name=text)

    def _step(self, scope: str, reached: Reached, step: str, text: str) -> Reached:
        if step == ChainStep.CALL:
            return Reached(self._result(scope, reached, int(text)))
        value = self.type_of(reached)
        if not value:
            return _NOTHING
        if step == ChainStep.DOT:
            return self._member(value, text)
        if step == ChainStep.ARROW:
            return self._member(self._through_arrow(value), text)
        if step == ChainStep.ADDRESS:
            return Reached(pointer_to(value))
        if step == ChainStep.COPY:
            return Reached(value if value.pointers else value._replace(is_const=text == CONST))
        if value.pointers:
            return Reached(value._replace(pointers=value.pointers - 1))
        return Reached(self._contents(value, step))

    def _contents(self, holder: ValueType, step: str) -> ValueType | None:
        """What `*`, `[]` or a loop takes from an object."""
        if holder.family is TypeFamily.STANDARD:
            return _STANDARD_CONTENTS[step](holder)
        if step == ChainStep.DEREFERENCE:
            return self._returned(holder, "operator*", 0)
        if step == ChainStep.INDEX:
            return self._returned(holder, "operator[]", 1)
        position = self._returned(holder, "begin", 0)
        if position and position.pointers:
            return position._replace(pointers=position.pointers - 1)
        return position and self._contents(position, ChainStep.DEREFERENCE)

    def _through_arrow(self, value: ValueType | None) -> ValueType | None:
        for _ in range(_LONGEST_FORWARDING):
            if not value:
                break
            if value.pointers:
                return value._replace(pointers=value.pointers - 1)
            if value.family is TypeFamily.STANDARD:
                return standard_library.pointee(value)
            value = self._returned(value, "operator->", 0)
        return None

    def has_members(self, value: ValueType) -> bool:
        """Whether a type is a class whose members do not depend on a template specialisation."""
        if value.family is not TypeFamily.CLASS:
            return False
        return not (value.arguments and self._view.is_specialized(value.name))

    def _member(self, holder: ValueType | None, name: str) -> Reached:
        if not holder or holder.pointers:
            return _NOTHING
        if holder.family is TypeFamily.STANDARD:
            return Reached(standard_library.field(holder, name), holder=holder, name=name)
        if not self.has_members(holder):
            return _NOTHING
        found = self._view.member(holder.name, bare(name))
        return Reached(found=found, holder=holder, name=name, is_const=holder.is_const)

    def type_of(self, reached: Reached) -> ValueType | None:
        """The type of what was reached, if that is a value or a variable."""
        found = reached.found
        if not found:
            return reached.value
        if any(one.symbol.kind not in VALUE_KINDS for one in found):
            return None
        return inside(reached.is_const, _agreed([self._types.declared(one, reached.holder) for one in found]))

    def _returned(self, holder: ValueType, method: str, count: int) -> ValueType | None:
        reached = self._member(holder, method)
        return self._result("", reached, count) if reached.found else None

    def _result(self, scope: str, reached: Reached, count: int) -> ValueType | None:
        """What calling it gives."""
        found, holder = reached.found, reached.holder
        if holder and holder.family is TypeFamily.STANDARD:
            return standard_library.result(holder, reached.name)
        if found and found[0].symbol.kind in TYPE_KINDS:
            return None if holder else self._types.resolve(scope, reached.name)
        if not found or not are_functions(found):
            value = self.type_of(reached)
            methods = self._member(value, "operator()")
            found, holder = methods.found, methods.holder
        if not found or not are_functions(found):
            return None
        if not holder and "<" in reached.name:
            holder = self._types.resolve(scope, "::".join(name_parts(reached.name)[:-1]))
        groups = for_object(taking(grouped(self._table, found), count), reached.is_const)
        return _agreed(
            [self._result_of(scope, group.candidates[0], holder, reached.name) for group in groups]
        )

    def _result_of(
        self, scope: str, function: PlacedSymbol, holder: ValueType | None, name: str
    ) -> ValueType | None:
        """`name` is as the call has it: `as<Item>` gives an `Item` if its template returns a `T`."""
        text = self._table.type_info(function).type
        if OWN_PARAMETER not in text:
            return self._types.declared(function, holder)
        given = tuple(self._types.resolve(scope, one) for one in template_arguments(name_parts(name)[-1]))
        return self._types.resolve(scope, text.replace(OWN_PARAMETER, TEMPLATE_PARAMETER), given)


def are_functions(found: Sequence[PlacedSymbol]) -> bool:
    """Whether all of these definitions are functions or methods."""
    return all(one.symbol.kind in FUNCTION_KINDS for one in found)


def _agreed(types: list[ValueType | None]) -> ValueType | None:
    return types[0] if len(set(types)) == 1 else None
