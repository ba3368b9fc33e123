"""How a scanner writes down what a piece of code stands for, so that the resolver can work it out later.

An expression is a root and then steps. A local never appears in one: its own expression stands in for it.
"""

from __future__ import annotations

from collections.abc import Iterable
from enum import IntEnum, IntFlag, auto

from ...model.record import Record

_MAX_SIZE = 300
_MAX_ARGUMENT_SIZE = 60

#: The built-in type of a function. Its arguments are the result's type, then the parameters' types.
FUNCTION = "fn"
#: The built-in type whose members `0`, `1` and so on are its arguments.
TUPLE = "tuple"
#: The type variable that stands for the type on which a member was found.
SELF = "Self"


class Space(IntFlag):
    """The namespaces in which a name is defined or sought."""

    VALUE = 1
    FUNCTION = 2
    #: Also that of modules.
    TYPE = 4
    MACRO = 8
    #: All that can stand in an expression.
    TERM = 3
    ANY = 15


class Operation(IntEnum):
    """What an expression does. The function of the same name below says with what."""

    UNKNOWN = auto()
    NAME = auto()
    DEFINED = auto()
    IMPORTED = auto()
    BUILT_IN = auto()
    VARIABLE = auto()
    MEMBER = auto()
    CALL = auto()
    INSTANCE = auto()
    EXPECTED = auto()
    PARAMETER = auto()
    FIRST = auto()
    EITHER = auto()
    ALL_OF = auto()
    SPECIAL = auto()


class Expression(Record, cache_hash=True):
    """Make one with the functions of this module."""

    operation: Operation
    name: str = ""
    space: int = 0
    operands: tuple[Expression, ...] = ()
    #: How many expressions it consists of.
    size: int = 1


UNKNOWN = Expression(Operation.UNKNOWN)


def _make(operation: Operation, name: str, operands: tuple[Expression, ...], space: int = 0) -> Expression:
    size = 1
    for operand in operands:
        size += operand.size
    if size > _MAX_SIZE:
        return UNKNOWN
    return Expression(operation, name, space, operands, size)


def _step(operation: Operation, name: str, subject: Expression, *rest: Expression) -> Expression:
    if subject is UNKNOWN:
        return UNKNOWN
    return _make(operation, name, (subject, *map(brief, rest)))


def brief(expression: Expression) -> Expression:
    """The same, unless it is too long to be worth keeping inside another."""
    if expression.size > _MAX_ARGUMENT_SIZE:
        return UNKNOWN
    return expression


def name(word: str, space: Space, scope: str = "") -> Expression:
    """A name that is no local, written in the body of the definition `scope` or at the top of the file."""
    if not scope:
        return Expression(Operation.NAME, word, int(space))
    return _make(Operation.NAME, word, (defined(scope, Space.ANY),), int(space))


def defined(qualified: str, space: Space = Space.TYPE) -> Expression:
    """A definition of this file."""
    return Expression(Operation.DEFINED, qualified, int(space))


def imported(specifier: str) -> Expression:
    """The module or package that the language's linker finds for this text."""
    return Expression(Operation.IMPORTED, specifier)


def built_in(type_name: str, *arguments: Expression) -> Expression:
    """A value of a type that the language itself provides."""
    return _make(Operation.BUILT_IN, type_name, tuple(map(brief, arguments)))


def variable(word: str, *bounds: Expression) -> Expression:
    """A value whose type is a type parameter."""
    return _make(Operation.VARIABLE, word, tuple(map(brief, bounds)))


def member(subject: Expression, word: str, space: Space = Space.ANY) -> Expression:
    """A member of a module, type or value. Elements, `await` and the like are members in a `Library`."""
    if subject is UNKNOWN:
        return UNKNOWN
    return _make(Operation.MEMBER, word, (subject,), int(space))


def call(callee: Expression, *arguments: Expression) -> Expression:
    """The result of a call. Calling a type gives a value of it."""
    return _step(Operation.CALL, "", callee, *arguments)


def instance(of: Expression, *type_arguments: Expression) -> Expression:
    """A value of a named type. Given a generic function, the same with its type arguments set."""
    return _step(Operation.INSTANCE, "", of, *type_arguments)


def expected(callee: Expression, position: int) -> Expression:
    """A value of the type that a function declares for one parameter."""
    return _step(Operation.EXPECTED, str(position), callee)


def parameter(function: Expression, position: int) -> Expression:
    """A parameter of a closure that stands where a value of the type of `function` is wanted."""
    return _step(Operation.PARAMETER, str(position), function)


def first(*choices: Expression) -> Expression:
    """The first that leads anywhere."""
    return _join(Operation.FIRST, (each for each in choices if each is not UNKNOWN))


def either(*choices: Expression) -> Expression:
    """A value of one of several types. It has the members on which they all agree."""
    if UNKNOWN in choices:
        return UNKNOWN
    return _join(Operation.EITHER, choices)


def all_of(*parts: Expression) -> Expression:
    """A value of several types at once. It has the members of each."""
    return _join(Operation.ALL_OF, (each for each in parts if each is not UNKNOWN))


def special(rule: str, *operands: Expression) -> Expression:
    """What only one language has. Its linker's `special` gets the operands' values."""
    return _make(Operation.SPECIAL, rule, operands)


def _join(operation: Operation, parts: Iterable[Expression]) -> Expression:
    distinct = tuple(dict.fromkeys(parts))
    if not distinct:
        return UNKNOWN
    if len(distinct) == 1:
        return distinct[0]
    return _make(operation, "", distinct)
