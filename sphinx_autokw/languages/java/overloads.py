"""Which of a method's overloads a call means, where the arguments' types make that certain."""

from __future__ import annotations

from collections.abc import Sequence
from enum import Enum, IntEnum, auto

from ..syntax.evaluator import Evaluator, Operands, takes
from ..syntax.expressions import FUNCTION
from ..syntax.values import Meaning, Sort
from .library import ARRAY, BOXES, FINAL, NULL, NUMBERS, SUPERTYPES

_UNBOXED = {box: primitive for primitive, box in BOXES.items()}


class Assignability(IntEnum):
    """Whether a value can be passed for a parameter."""

    NO = auto()
    MAYBE = auto()
    YES = auto()


class Phase(Enum):
    """A round of overload resolution. Java tries each only if no overload fits in the one before."""

    STRICT = auto()
    BOXING = auto()
    VARIADIC = auto()


def _fit_if(condition: bool) -> Assignability:
    return Assignability.YES if condition else Assignability.NO


class Overloads:
    """Chooses among the methods of one name by the types of a call's arguments."""

    def __init__(self, evaluator: Evaluator) -> None:
        self._evaluator = evaluator

    def parameters(self, method: Meaning) -> Operands:
        """The types of a method's parameters."""
        signature = self._evaluator.signature(method)
        return signature.arguments[1:] if signature else ()

    def have_same_parameters(self, method: Meaning, other: Meaning) -> bool:
        """Whether one would override the other. Type arguments make no difference."""
        ours, theirs = self.parameters(method), self.parameters(other)
        return len(ours) == len(theirs) and all(map(_are_same_erased, ours, theirs))

    def choose(self, methods: Sequence[Meaning], arguments: Operands) -> list[Meaning]:
        """The overloads that the call could mean."""
        possible: dict[Meaning, None] = {}
        for phase in Phase:
            fits = {method: self._call_fit(method, arguments, phase) for method in methods}
            fitting = [method for method, fit in fits.items() if fit is not Assignability.NO]
            certain = [method for method in fitting if fits[method] is Assignability.YES]
            for method in fitting:
                if not any(self._is_more_specific(other, method) for other in certain if other != method):
                    possible[method] = None
            if certain:
                break
        return list(possible)

    def _is_more_specific(self, method: Meaning, other: Meaning) -> bool:
        ours, theirs = self.parameters(method), self.parameters(other)
        if len(ours) != len(theirs):
            return False
        return all(
            self._fit(one, two, Phase.STRICT) is Assignability.YES
            for one, two in zip(ours, theirs, strict=True)
        )

    def _call_fit(self, method: Meaning, arguments: Operands, phase: Phase) -> Assignability:
        wanted = list(self.parameters(method))
        declaration = method.declaration
        if phase is Phase.VARIADIC:
            if not declaration or not declaration.variadic or not takes(declaration, len(arguments)):
                return Assignability.NO
            array = wanted.pop()
            wanted += [array and array.argument(0)] * (len(arguments) - len(wanted))
        if len(wanted) != len(arguments):
            return Assignability.NO
        return min(
            (self._fit(*pair, phase) for pair in zip(arguments, wanted, strict=True)),
            default=Assignability.YES,
        )

    def _fit(self, given: Meaning | None, wanted: Meaning | None, phase: Phase) -> Assignability:
        if given is None or wanted is None or given.sort not in (Sort.INSTANCE, Sort.BUILT_IN):
            return Assignability.MAYBE
        if given.name in BOXES and wanted.name in BOXES:
            return _fit_if(_widens(given.name, wanted.name))
        if given.name in BOXES:
            if phase is Phase.STRICT:
                return Assignability.NO
            return self._fit(Meaning(Sort.BUILT_IN, name=BOXES[given.name]), wanted, phase)
        if wanted.name in BOXES:
            return _fit_if(phase is not Phase.STRICT and _widens(_UNBOXED.get(given.name, ""), wanted.name))
        return self._reference_fit(given, wanted)

    def _reference_fit(self, given: Meaning, wanted: Meaning) -> Assignability:
        if given.name == NULL:
            return Assignability.YES
        if given.name == FUNCTION:
            is_class = wanted.declaration and wanted.declaration.label != "interface"
            return Assignability.NO if is_class or wanted.name in (*FINAL, "Object") else Assignability.MAYBE
        if wanted.sort is Sort.VARIABLE:
            return min(
                (self._fit(given, bound, Phase.STRICT) for bound in wanted.arguments),
                default=Assignability.YES,
            )
        if wanted.name == "Object":
            return Assignability.YES
        if given.name == wanted.name == ARRAY:
            elements = given.argument(0), wanted.argument(0)
            if all(each and each.name in BOXES for each in elements):
                return _fit_if(elements[0] == elements[1])
            return self._fit(*elements, Phase.STRICT)
        return max(_class_fit(each, wanted) for each in self._evaluator.members.lineage(given))


def _class_fit(given: Meaning, wanted: Meaning) -> Assignability:
    if given.target == wanted.target:
        return Assignability.YES
    if given.sort is Sort.INSTANCE or wanted.sort is Sort.INSTANCE or wanted.name in FINAL:
        return Assignability.NO
    if given.name in SUPERTYPES:
        return _fit_if(wanted.name in SUPERTYPES[given.name])
    return Assignability.MAYBE


def _widens(given: str, wanted: str) -> bool:
    if given == wanted:
        return True
    if given not in NUMBERS or wanted not in NUMBERS or wanted == "char":
        return False
    return NUMBERS.index(given) < NUMBERS.index(wanted)


def _are_same_erased(one: Meaning | None, other: Meaning | None) -> bool:
    if one is None or other is None:
        return one is other
    if one.name == other.name == ARRAY:
        return _are_same_erased(one.argument(0), other.argument(0))
    if Sort.VARIABLE in (one.sort, other.sort):
        return _erased(one) == _erased(other)
    return one.target == other.target


def _erased(value: Meaning) -> str:
    if value.sort is not Sort.VARIABLE:
        return value.name
    bound = value.argument(0)
    return _erased(bound) if bound else "Object"
