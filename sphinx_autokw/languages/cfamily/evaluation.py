"""Follow the chain of a reference to the definition that it ends in."""

from __future__ import annotations

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from ...model.kinds import SymbolKind
from . import standard
from .lookup import FileView, Found, one_of
from .names import FUNCTION_KINDS, TYPE_KINDS, Candidate
from .overloads import Fit, OverloadGroup, OverloadJudge, for_object, grouped, taking
from .records import CONST, OWN_PARAMETER, PACK, TEMPLATE_PARAMETER, UNKNOWN, Form, Step
from .spelling import bare, last_name, name_parts, outwards, template_arguments
from .type_texts import TypeResolver
from .value_types import TypeFamily, ValueType, inside, pointer_to

_LONGEST_FORWARDING = 3


class Reached(NamedTuple):
    """What a chain has come to: a value, or the definitions of a name."""

    value: ValueType | None = None
    found: Found = None
    #: The object that the name was sought in, and the name as written.
    holder: ValueType | None = None
    name: str = ""
    is_const: bool = False


class Certainty(Enum):
    """How a definition stands to the others of its name in its file."""

    #: They are all one, as a prototype and its body are, or the branches of an `#if`.
    ONE_THING = auto()
    #: It is the overload that is meant.
    EXACT = auto()
    #: Another overload may as well be meant.
    DOUBTFUL = auto()


class Resolution(NamedTuple):
    """The definition that a reference means."""

    candidate: Candidate
    certainty: Certainty = Certainty.ONE_THING


_NOTHING = Reached()


class ExpressionResolver:
    """Resolves the references of one file."""

    def __init__(self, view: FileView, has_overloads: bool) -> None:
        self._view, self._table, self._has_overloads = view, view.table, has_overloads
        self._types = TypeResolver(view)
        self._judge = OverloadJudge(view, self._types)
        self._reached: dict[tuple[str, str], Reached] = {}

    def resolve(self, expression: str) -> Resolution | None:
        head, chain, *arguments = expression.split("\t")
        form, scope = head[0], head[1:]
        if form == Form.CONSTRUCTOR:
            return self._constructor(scope, chain, arguments)
        name = chain.rpartition(" ")[2][1:]
        if name.rpartition("::")[2] not in self._table.short_names:
            return None
        macros = []
        if " " not in chain:
            macros = self._view.visible(self._table.macros.get(name, ()))
        if form == Form.MACRO or (macros and name.isupper()):
            return self._plain(macros)
        if form == Form.TAG:
            reached = Reached(found=self._view.find(scope, name, True))
        else:
            reached = self.follow(scope, chain)
        found = reached.found
        if form == Form.CALL and found == () and name.isidentifier() and " " not in chain:
            found = self._beside_arguments(scope, name, arguments)
        if macros or not found:
            # `#define snprintf _snprintf` stands in for a library's function on one platform only.
            is_stand_in = name.islower() and len(macros) == 1 and self._table.shape(macros[0]).is_conditional
            return None if found or is_stand_in else self._plain(macros)
        if found[0].symbol.kind is SymbolKind.NAMESPACE:
            return None
        if not self._has_overloads or not _are_functions(found):
            return self._plain(found)
        groups = grouped(self._table, found)
        if form == Form.CALL:
            groups = self._called(groups, scope, arguments, reached)
        return self._chosen(groups)

    def _beside_arguments(self, scope: str, name: str, arguments: list[str]) -> Found:
        """A function that is named alone is also sought in the namespaces of its arguments' classes."""
        found: list[Candidate] = []
        for chain in arguments:
            value = self.value(scope, chain)
            if value and value.family in (TypeFamily.CLASS, TypeFamily.ENUM):
                home = next((one for one in outwards(value.name) if one in self._table.namespaces), "")
                found += self._view.member(home, name) or ()
        return [one for one in dict.fromkeys(found) if one.symbol.kind is SymbolKind.FUNCTION]

    def _plain(self, found: Found) -> Resolution | None:
        candidate = one_of(found, self._view.file)
        return Resolution(candidate) if candidate else None

    def _called(
        self, groups: list[OverloadGroup], scope: str, arguments: list[str], reached: Reached
    ) -> list[OverloadGroup]:
        if arguments == [PACK]:
            return groups
        groups = for_object(taking(groups, len(arguments)), reached.is_const)
        if len(groups) < 2:
            return groups
        return self._judge.best(groups, [self.value(scope, one) for one in arguments], reached.holder)

    def _chosen(self, groups: list[OverloadGroup]) -> Resolution | None:
        chosen = [one_of(group.candidates, self._view.file) for group in groups]
        first = chosen[0] if chosen else None
        if not first:
            return None
        if len(groups) > 1:
            places = {one and (one.file, one.symbol.name) for one in chosen}
            return Resolution(first, Certainty.DOUBTFUL) if len(places) == 1 else None
        own = [one.symbol.declaration for one in groups[0].candidates if one.file == first.file]
        if len(own) == len(set(own)):
            return Resolution(first, Certainty.EXACT)
        # Two bodies that look alike are the branches of an `#if`, unless they differ in what we cannot see.
        shape = groups[0].shape
        if shape.is_template or any(UNKNOWN in text for text in shape.parts):
            return Resolution(first, Certainty.DOUBTFUL)
        has_others = len(self._table.namesakes(first)) > len(own)
        return Resolution(first, Certainty.EXACT if has_others else Certainty.ONE_THING)

    def _constructor(self, scope: str, chain: str, arguments: list[str]) -> Resolution | None:
        if chain.startswith(Step.TYPED):
            made = self._made(scope, chain[1:])
        else:
            reached = self.follow(scope, chain)
            made = self._value(reached) or self._made(scope, chain[1:])
        if not made or made.pointers or not self._has_members(made):
            return None
        groups = grouped(self._table, self._view.visible(self._table.constructors.get(made.name, ())))
        groups = self._called(groups, scope, arguments, Reached(holder=made))
        if len(arguments) == 1 and arguments != [PACK] and self._may_copy(made, groups, scope, arguments[0]):
            return None
        return self._chosen(groups)

    def _made(self, scope: str, name: str) -> ValueType | None:
        """The type that a name stands for, unless a function or variable hides it."""
        if last_name(name) not in self._table.short_names:
            return None
        found = self._view.find(scope, name)
        if not found or found[0].symbol.kind not in TYPE_KINDS:
            return None
        return self._types.resolve(scope, name)

    def _may_copy(self, made: ValueType, groups: list[OverloadGroup], scope: str, argument: str) -> bool:
        """Whether a constructor that nobody wrote may be the one that takes this argument."""
        value = self.value(scope, argument)
        if not value:
            return True
        if value.pointers or made.name not in (value.name, *self._view.ancestors(value.name)):
            return False
        fits = (self._judge.fits(group, [value], made) for group in groups)
        return not all(fit in ([Fit.EXACT], [Fit.ADDS_CONST]) for fit in fits)

    def value(self, scope: str, chain: str) -> ValueType | None:
        if not chain or chain == PACK:
            return None
        return self._value(self.follow(scope, chain))

    def follow(self, scope: str, chain: str) -> Reached:
        if (scope, chain) not in self._reached:
            before, _, step = chain.rpartition(" ")
            if before:
                reached = self._step(scope, self.follow(scope, before), step[0], step[1:])
            else:
                reached = self._start(scope, step[0], step[1:])
            self._reached[scope, chain] = reached
        return self._reached[scope, chain]

    def _start(self, scope: str, step: str, text: str) -> Reached:
        if step == Step.TYPED:
            return Reached(self._types.resolve(scope, text))
        if step == Step.THIS:
            own_class = next(iter(self._view.enclosing(scope)), "")
            this = pointer_to(self._types.of_definition(self._view.classes(own_class)))
            return Reached(this and this._replace(is_const=text == CONST))
        found = self._view.find(scope, text)
        if found and step == Step.NAME_IN_CONST and self._view.classes(found[0].symbol.parent):
            return Reached(found=found, name=text, is_const=True)
        return Reached(found=found, name=text)

    def _step(self, scope: str, reached: Reached, step: str, text: str) -> Reached:
        if step == Step.CALL:
            return Reached(self._result(scope, reached, int(text)))
        value = self._value(reached)
        if not value:
            return _NOTHING
        if step == Step.DOT:
            return self._member(value, text)
        if step == Step.ARROW:
            return self._member(self._through_arrow(value), text)
        if step == Step.ADDRESS:
            return Reached(pointer_to(value))
        if step == Step.COPY:
            return Reached(value if value.pointers else value._replace(is_const=text == CONST))
        if value.pointers:
            return Reached(value._replace(pointers=value.pointers - 1))
        return Reached(self._contents(value, step))

    def _contents(self, holder: ValueType, step: str) -> ValueType | None:
        """What `*`, `[]` or a loop takes from an object."""
        is_standard = holder.family is TypeFamily.STANDARD
        if step == Step.DEREFERENCE:
            return standard.pointee(holder) if is_standard else self._returned(holder, "operator*", 0)
        if step == Step.INDEX:
            return standard.indexed(holder) if is_standard else self._returned(holder, "operator[]", 1)
        if is_standard:
            return standard.element(holder)
        position = self._returned(holder, "begin", 0)
        if position and position.pointers:
            return position._replace(pointers=position.pointers - 1)
        return position and self._contents(position, Step.DEREFERENCE)

    def _through_arrow(self, value: ValueType | None) -> ValueType | None:
        for _ in range(_LONGEST_FORWARDING):
            if not value:
                break
            if value.pointers:
                return value._replace(pointers=value.pointers - 1)
            if value.family is TypeFamily.STANDARD:
                return standard.pointee(value)
            value = self._returned(value, "operator->", 0)
        return None

    def _has_members(self, value: ValueType) -> bool:
        if value.family is not TypeFamily.CLASS:
            return False
        return not (value.arguments and self._view.is_specialized(value.name))

    def _member(self, holder: ValueType | None, name: str) -> Reached:
        if not holder or holder.pointers:
            return _NOTHING
        if holder.family is TypeFamily.STANDARD:
            return Reached(standard.field(holder, name), holder=holder, name=name)
        if not self._has_members(holder):
            return _NOTHING
        found = self._view.member(holder.name, bare(name))
        return Reached(found=found, holder=holder, name=name, is_const=holder.is_const)

    def _value(self, reached: Reached) -> ValueType | None:
        """The type of what was reached, if that is a value or a variable."""
        found = reached.found
        if not found:
            return reached.value
        if any(one.symbol.kind not in (SymbolKind.VARIABLE, SymbolKind.CONSTANT) for one in found):
            return None
        return inside(reached.is_const, _agreed([self._types.declared(one, reached.holder) for one in found]))

    def _returned(self, holder: ValueType, method: str, count: int) -> ValueType | None:
        reached = self._member(holder, method)
        return self._result("", reached, count) if reached.found else None

    def _result(self, scope: str, reached: Reached, count: int) -> ValueType | None:
        """What calling it gives."""
        found, holder = reached.found, reached.holder
        if holder and holder.family is TypeFamily.STANDARD:
            return standard.result(holder, reached.name)
        if found and found[0].symbol.kind in TYPE_KINDS:
            return None if holder else self._types.resolve(scope, reached.name)
        if not found or not _are_functions(found):
            value = self._value(reached)
            methods = self._member(value, "operator()")
            found, holder = methods.found, methods.holder
        if not found or not _are_functions(found):
            return None
        if not holder and "<" in reached.name:
            holder = self._types.resolve(scope, "::".join(name_parts(reached.name)[:-1]))
        groups = for_object(taking(grouped(self._table, found), count), reached.is_const)
        return _agreed(
            [self._result_of(scope, group.candidates[0], holder, reached.name) for group in groups]
        )

    def _result_of(
        self, scope: str, function: Candidate, holder: ValueType | None, name: str
    ) -> ValueType | None:
        """`name` is as the call has it: `as<Item>` gives an `Item` if its template returns a `T`."""
        text = self._table.shape(function).type
        if OWN_PARAMETER not in text:
            return self._types.declared(function, holder)
        given = tuple(self._types.resolve(scope, one) for one in template_arguments(name_parts(name)[-1]))
        return self._types.resolve(scope, text.replace(OWN_PARAMETER, TEMPLATE_PARAMETER), given)


def _are_functions(found: Sequence[Candidate]) -> bool:
    return all(one.symbol.kind in FUNCTION_KINDS for one in found)


def _agreed(types: list[ValueType | None]) -> ValueType | None:
    return types[0] if len(set(types)) == 1 else None
