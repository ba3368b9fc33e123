"""Tell overloads apart by the number and the types of a call's arguments, where that is certain."""

from __future__ import annotations

import re
from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from ..records import CONST, UNKNOWN, TypeInfo
from .lookup import FileView
from .name_table import NameTable, PlacedSymbol
from .type_resolver import TypeResolver
from .value_types import TypeFamily, ValueType

_QUALIFIER = re.compile(r"\w*::")
_TEMPLATE_PARAMETER = re.compile(r"!?(?:\$\d+|\?)")
_MOST_COMPARED = 60
_SCALARS = (TypeFamily.BUILT_IN, TypeFamily.NUMBER, TypeFamily.ENUM)


class ArgumentFit(IntEnum):
    """How an argument suits a parameter. A compiler prefers the lowest."""

    EXACT = 0
    ADDS_CONST = 1
    #: From a small number or an enum to `int`, or from `float` to `double`.
    PROMOTES = 2
    #: From one number to another, or from a class to its base.
    CONVERTS = 3
    #: Only through a constructor or a conversion operator, if at all.
    NEEDS_HELP = 4
    NEVER = 5


class OverloadGroup(NamedTuple):
    """One function: its declarations and its definition."""

    candidates: list[PlacedSymbol]
    type_info: TypeInfo


@lru_cache(maxsize=1 << 14)
def _parameter_key(text: str) -> str:
    """The same however a declaration and its definition spell one type."""
    if not text.endswith(("*", "&")):
        text = text.lstrip(CONST)
    return _TEMPLATE_PARAMETER.sub(UNKNOWN, _QUALIFIER.sub("", text))


def signature_key(type_info: TypeInfo) -> tuple[object, ...]:
    """What a function shares with its declarations and overrides, and with no overload."""
    return (type_info.is_const, type_info.is_variadic, *map(_parameter_key, type_info.parts))


def grouped(table: NameTable, found: Sequence[PlacedSymbol]) -> list[OverloadGroup]:
    """Group declarations and definitions by signature, so that each group is one overload."""
    groups: dict[tuple[object, ...], OverloadGroup] = {}
    for one in found:
        type_info = table.type_info(one)
        key = (one.symbol.name, *signature_key(type_info))
        known = groups.get(key, OverloadGroup([], type_info))
        # Only the first declaration has the defaults.
        groups[key] = OverloadGroup(
            [*known.candidates, one], min(known.type_info, type_info, key=lambda each: each.required)
        )
    return list(groups.values())


def taking(groups: list[OverloadGroup], count: int) -> list[OverloadGroup]:
    """The overloads that can be called with so many arguments."""
    return [
        group
        for group in groups
        if group.type_info.required <= count
        and (count <= len(group.type_info.parts) or group.type_info.is_variadic)
    ]


def for_object(groups: list[OverloadGroup], is_const: bool) -> list[OverloadGroup]:
    """Of two methods that differ only in being `const`, keep the one that suits the object."""
    suited = {group.type_info.parts for group in groups if group.type_info.is_const == is_const}
    return [
        group
        for group in groups
        if group.type_info.is_const == is_const or group.type_info.parts not in suited
    ]


class OverloadJudge:
    """Compares arguments with parameters, for one file."""

    def __init__(self, view: FileView, types: TypeResolver) -> None:
        self._view, self._types = view, types

    def best(
        self, groups: list[OverloadGroup], arguments: Sequence[ValueType | None], holder: ValueType | None
    ) -> list[OverloadGroup]:
        """The overloads that no other is certain to beat for these arguments."""
        if len(groups) > _MOST_COMPARED or not any(arguments):
            return groups
        fitted = [(group, self.fits(group, arguments, holder)) for group in groups]
        fitted = [(group, fits) for group, fits in fitted if ArgumentFit.NEVER not in fits]
        return [
            group
            for group, fits in fitted
            if not any(
                _beats(rival.type_info, rival_fits, group.type_info, fits) for rival, rival_fits in fitted
            )
        ]

    def fits(
        self, group: OverloadGroup, arguments: Sequence[ValueType | None], holder: ValueType | None
    ) -> list[ArgumentFit | None]:
        """How well each argument suits its parameter. None where either type is not known."""
        fits = []
        for text, argument in zip(group.type_info.parts, arguments, strict=False):
            parameter = argument and self._types.declared(group.candidates[0], holder, text)
            fits.append(self._fit(argument, parameter, text) if argument and parameter else None)
        return fits

    def _fit(self, argument: ValueType, parameter: ValueType, text: str) -> ArgumentFit | None:
        if (argument.name, argument.pointers) == (parameter.name, parameter.pointers):
            return _fit_of_namesakes(argument, parameter, text)
        if not argument.pointers and argument.family is TypeFamily.CLASS:
            return self._fit_of_object(argument, parameter)
        if not parameter.pointers and parameter.family not in _SCALARS:
            return ArgumentFit.NEEDS_HELP if self._may_be_made(parameter, argument) else ArgumentFit.NEVER
        if argument.pointers:
            return self._fit_of_pointer(argument, parameter)
        if argument.name == "nullptr_t":
            return ArgumentFit.CONVERTS if parameter.pointers else ArgumentFit.NEVER
        if argument.family is TypeFamily.STANDARD:
            return ArgumentFit.NEVER if argument.name == "string" else ArgumentFit.NEEDS_HELP
        if parameter.pointers:
            # A literal 0 is also a null pointer.
            return None if argument.name == "int" else ArgumentFit.NEVER
        if parameter.family is TypeFamily.ENUM:
            return ArgumentFit.NEVER
        return _fit_of_numbers(argument, parameter)

    def _fit_of_object(self, argument: ValueType, parameter: ValueType) -> ArgumentFit | None:
        view = self._view
        lineage = [argument.name, *view.ancestors(argument.name)]
        if not parameter.pointers and parameter.name in lineage:
            return ArgumentFit.CONVERTS
        if view.parents(argument.name).unseen or not view.classes(argument.name):
            return None
        if not view.table.convertible.isdisjoint(lineage) or parameter.name == "bool":
            return ArgumentFit.NEEDS_HELP
        if parameter.pointers or parameter.family in _SCALARS or parameter.name == "string":
            return ArgumentFit.NEVER
        return ArgumentFit.NEEDS_HELP if self._may_be_made(parameter, argument) else ArgumentFit.NEVER

    def _may_be_made(self, wanted: ValueType, argument: ValueType) -> bool:
        """Whether a class may have a constructor that turns an argument into it unasked."""
        view, table = self._view, self._view.table
        if wanted.family is TypeFamily.STANDARD:
            is_c_string = argument.name == "char" and argument.pointers == 1
            return wanted.name != "string" or is_c_string or argument.family is TypeFamily.STANDARD
        if wanted.family is not TypeFamily.CLASS or not view.classes(wanted.name):
            return True
        if wanted.arguments or any(view.parents(wanted.name)) or wanted.name in table.with_macros:
            return True
        for group in taking(grouped(table, view.visible(table.constructors.get(wanted.name, ()))), 1):
            if any(table.type_info(one).is_explicit for one in group.candidates):
                continue
            taken = self._types.declared(
                group.candidates[0], None, next(iter(group.type_info.parts), UNKNOWN)
            )
            if not taken or taken.name != wanted.name:
                return True
        return False

    def _fit_of_pointer(self, argument: ValueType, parameter: ValueType) -> ArgumentFit | None:
        if not parameter.pointers:
            return ArgumentFit.CONVERTS if parameter.name == "bool" else ArgumentFit.NEVER
        if parameter.name == "void":
            return None if argument.is_const and not parameter.is_const else ArgumentFit.CONVERTS
        if argument.family is TypeFamily.CLASS and argument.pointers == parameter.pointers:
            if parameter.name in self._view.ancestors(argument.name):
                return ArgumentFit.CONVERTS
            return None if self._view.parents(argument.name).unseen else ArgumentFit.NEVER
        if TypeFamily.NUMBER in (argument.family, parameter.family):
            return None
        return ArgumentFit.NEVER


def _fit_of_namesakes(argument: ValueType, parameter: ValueType, text: str) -> ArgumentFit | None:
    if None in argument.arguments or None in parameter.arguments or text.endswith("&&"):
        return None
    if argument.arguments != parameter.arguments:
        return None
    if argument.is_const == parameter.is_const or not (argument.pointers or text.endswith("&")):
        return ArgumentFit.EXACT
    return ArgumentFit.NEVER if argument.is_const else ArgumentFit.ADDS_CONST


def _fit_of_numbers(argument: ValueType, parameter: ValueType) -> ArgumentFit | None:
    if parameter.name in ("bool", "float", "double") and argument.name != "float":
        return ArgumentFit.CONVERTS
    if TypeFamily.NUMBER in (argument.family, parameter.family):
        return None
    if argument.family is TypeFamily.ENUM:
        # It is promoted to whatever type holds its values.
        return ArgumentFit.PROMOTES if parameter.name == "int" else None
    if argument.name == "float":
        return ArgumentFit.PROMOTES if parameter.name == "double" else ArgumentFit.CONVERTS
    is_small = argument.name.startswith(("bool", "char", "short"))
    return ArgumentFit.PROMOTES if is_small and parameter.name == "int" else ArgumentFit.CONVERTS


def _beats(
    type_info: TypeInfo, fits: list[ArgumentFit | None], other: TypeInfo, other_fits: list[ArgumentFit | None]
) -> bool:
    """Whether one function is certainly chosen before another."""
    if (
        type_info.is_template
        or len(fits) < len(other_fits)
        or (type_info.is_variadic and not other.is_variadic)
    ):
        return False
    is_better = False
    for text, fit, other_text, other_fit in zip(type_info.parts, fits, other.parts, other_fits, strict=False):
        if text == other_text and UNKNOWN not in text:
            continue
        if fit is None or fit > ArgumentFit.CONVERTS:
            return False
        if other_fit is None:
            # At best it matches as well: then it is a template, which loses, or the call does not compile.
            is_exact = fit is ArgumentFit.EXACT or (
                fit is ArgumentFit.ADDS_CONST and other_text.startswith(CONST)
            )
            if not is_exact or other_text.endswith("&&"):
                return False
            is_better = True
        elif fit > other_fit or fit is other_fit is ArgumentFit.CONVERTS:
            return False
        else:
            is_better = is_better or fit < other_fit
    return is_better and len(fits) == len(other_fits)
