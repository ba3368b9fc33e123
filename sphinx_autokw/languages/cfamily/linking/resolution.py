"""Find the one definition that a reference means."""

from __future__ import annotations

from enum import Enum, auto
from typing import NamedTuple

from ....model.kinds import SymbolKind
from ..records import PACK, UNKNOWN, ChainStep, Form
from ..spelling import last_name, outwards
from .evaluation import ChainEvaluator, Reached, are_functions
from .lookup import FileView, Found, one_of
from .name_table import TYPE_KINDS, PlacedSymbol
from .overloads import ArgumentFit, OverloadGroup, OverloadJudge, for_object, grouped, taking
from .platforms import is_system_name
from .type_resolver import TypeResolver
from .value_types import TypeFamily, ValueType


class Certainty(Enum):
    """How sure it is that a reference means this overload, and not another in the same file."""

    #: They are all one, as a prototype and its body are, or the branches of an `#if`.
    ONE_THING = auto()
    #: It is the overload that is meant.
    EXACT = auto()
    #: Another overload may as well be meant.
    DOUBTFUL = auto()


class Resolution(NamedTuple):
    """The definition that a reference means."""

    candidate: PlacedSymbol
    certainty: Certainty = Certainty.ONE_THING


class ReferenceResolver:
    """Resolves the references of one file."""

    def __init__(self, view: FileView, has_overloads: bool) -> None:
        self._view, self._table, self._has_overloads = view, view.table, has_overloads
        self._types = TypeResolver(view)
        self._judge = OverloadJudge(view, self._types)
        self._chains = ChainEvaluator(view, self._types)

    def resolve(self, expression: str) -> Resolution | None:
        """The definition that a reference's expression means, or None if that is not certain."""
        found = self._resolve(expression)
        if found and self._stands_in(found.candidate):
            return None
        return found

    def is_standard_member(self, expression: str) -> bool:
        """Whether it means a member of a class of the standard library."""
        head, chain, *_ = expression.split("\t")
        if chain.rpartition(" ")[2][1:] not in self._table.short_names:
            return False
        if " " not in chain:
            return head == Form.STANDARD
        holder = self._chains.follow(head[1:], chain).holder
        return holder is not None and holder.family is TypeFamily.STANDARD

    def _stands_in(self, candidate: PlacedSymbol) -> bool:
        """Whether it only supplies a name of the system's, for the platforms that lack it."""
        symbol = candidate.symbol
        name = symbol.name
        if symbol.kind is not SymbolKind.MACRO:
            return (symbol.declaration or candidate.file != self._view.file) and is_system_name(name)
        if not self._table.type_info(candidate).is_conditional:
            return False
        # `#define open _open`: a project's own macros have capitals or a prefix.
        is_bare_word = name.islower() and name.isalnum()
        return is_system_name(name) or (is_bare_word and len(self._table.namesakes(candidate)) == 1)

    def _resolve(self, expression: str) -> Resolution | None:
        head, chain, *arguments = expression.split("\t")
        form, scope = head[0], head[1:]
        if form == Form.STANDARD:
            return None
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
            reached = self._chains.follow(scope, chain)
        found = reached.found
        if form == Form.CALL and found == () and name.isidentifier() and " " not in chain:
            found = self._beside_arguments(scope, name, arguments)
        if found and all(self._table.type_info(one).is_conditional for one in macros):
            # Such a macro only renames the definition, or replaces it, in some builds.
            macros = []
        if macros or not found:
            return None if found else self._plain(macros)
        if found[0].symbol.kind is SymbolKind.NAMESPACE:
            return None
        if not self._has_overloads or not are_functions(found):
            return self._plain(found)
        groups = grouped(self._table, found)
        if form == Form.CALL:
            groups = self._called(groups, scope, arguments, reached)
        return self._chosen(groups)

    def _beside_arguments(self, scope: str, name: str, arguments: list[str]) -> Found:
        """A function that is named alone is also sought in the namespaces of its arguments' classes."""
        found: list[PlacedSymbol] = []
        for chain in arguments:
            value = self._chains.value(scope, chain)
            if value and value.family in (TypeFamily.CLASS, TypeFamily.ENUM):
                home = next((one for one in outwards(value.name) if one in self._table.namespaces), "")
                found += self._view.member(home, name) or ()
        return [one for one in dict.fromkeys(found) if one.symbol.kind is SymbolKind.FUNCTION]

    def _plain(self, found: Found) -> Resolution | None:
        candidate = one_of(found, self._view.file)
        if not candidate:
            return None
        # `struct stat` and the function `stat` are two things of one name.
        symbols = self._table.files[candidate.file].symbols
        kinds = {symbols[position].kind for position in self._table.namesakes(candidate)}
        if kinds & {SymbolKind.CLASS, SymbolKind.ENUM} and kinds & {SymbolKind.FUNCTION, SymbolKind.VARIABLE}:
            return Resolution(candidate, Certainty.EXACT)
        return Resolution(candidate)

    def _called(
        self, groups: list[OverloadGroup], scope: str, arguments: list[str], reached: Reached
    ) -> list[OverloadGroup]:
        if arguments == [PACK]:
            return groups
        groups = for_object(taking(groups, len(arguments)), reached.is_const)
        if len(groups) < 2:
            return groups
        return self._judge.best(groups, [self._chains.value(scope, one) for one in arguments], reached.holder)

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
        type_info = groups[0].type_info
        if type_info.is_template or any(UNKNOWN in text for text in type_info.parts):
            return Resolution(first, Certainty.DOUBTFUL)
        has_others = len(self._table.namesakes(first)) > len(own)
        return Resolution(first, Certainty.EXACT if has_others else Certainty.ONE_THING)

    def _constructor(self, scope: str, chain: str, arguments: list[str]) -> Resolution | None:
        if chain.startswith(ChainStep.TYPED):
            made = self._made(scope, chain[1:])
        else:
            reached = self._chains.follow(scope, chain)
            made = self._chains.type_of(reached) or self._made(scope, chain[1:])
        if not made or made.pointers or not self._chains.has_members(made):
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
        value = self._chains.value(scope, argument)
        if not value:
            return True
        if value.pointers or made.name not in (value.name, *self._view.ancestors(value.name)):
            return False
        fits = (self._judge.fits(group, [value], made) for group in groups)
        return not all(fit in ([ArgumentFit.EXACT], [ArgumentFit.ADDS_CONST]) for fit in fits)
