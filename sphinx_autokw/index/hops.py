"""The steps that a path in the call graph is made of."""

from enum import StrEnum, auto

from ..model.facts import Symbol
from ..model.kinds import ACCESSORS, VALUE_KINDS, Role, SymbolKind
from ..model.links import Target
from ..model.record import Record


class Hop(StrEnum):
    """One step from a definition to another. Of several between the same two, the first listed counts."""

    CONSTRUCTS = auto()
    CALLS = auto()
    #: To a decorator.
    WRAPPED_BY = auto()
    #: To a function or class that it takes as a value, such as a callback.
    REFERS_TO = auto()
    #: To a variable, which may be a table of callables.
    READS = auto()
    #: To what a string spells.
    NAMES = auto()
    INHERITS = auto()
    #: To a function or class inside a function.
    DEFINES = auto()
    #: From a test to the class or suite around it, whose own code sets it up.
    STANDS_IN = auto()
    #: From a method to one that overrides it.
    OVERRIDDEN_BY = auto()
    #: To one of the definitions that a computed name, a table or an object of several types may give.
    MAY_DISPATCH_TO = auto()
    #: To a function that it is handed as an argument.
    MAY_CALL_BACK = auto()
    #: To the wrapper or the descriptor that stands before a definition that it uses.
    MAY_GO_THROUGH = auto()
    #: From a class to a method that its base outside the tree calls.
    HAS_HOOK = auto()
    #: From a declaration to the definition behind it.
    IMPLEMENTED_BY = auto()
    #: From a class to a field, which every instance has.
    HAS_FIELD = auto()
    #: From a class to a method, which whoever has an instance may call.
    HAS_METHOD = auto()
    #: To a method whose name it uses, on an object of unknown type.
    MAY_CALL = auto()


#: To call one of these is to make a value of it, as a conversion in Go does.
_TYPES = (SymbolKind.CLASS, SymbolKind.TYPE)
#: The steps that the code does not show to be taken.
GUESSES = (Hop.HAS_METHOD, Hop.MAY_CALL)
#: Such a reference runs nothing.
NOT_RUN = (Role.IMPORT, Role.ANNOTATE)


class CallStep(Record):
    """A step, and the definition that it leads to."""

    hop: Hop
    target: Target


class Caller(Record):
    """A step, and the definition or top level that takes it."""

    hop: Hop
    source: Target
    #: Under how many conditions and loops it does so.
    depth: int = 0


def hop_of(role: Role, symbol: Symbol | None) -> Hop:
    """The step that a reference takes to a definition, or to a file."""
    if role is Role.MENTION:
        return Hop.NAMES
    if role is Role.DECORATE:
        return Hop.WRAPPED_BY
    if role is Role.INHERIT:
        return Hop.INHERITS
    if role is Role.CONSTRUCT or (role is Role.CALL and symbol and symbol.kind in _TYPES):
        return Hop.CONSTRUCTS
    if role is Role.CALL:
        return Hop.CALLS
    if not symbol or symbol.kind in VALUE_KINDS:
        return Hop.READS
    if symbol.kind is SymbolKind.METHOD and symbol.label.endswith(ACCESSORS):
        return Hop.CALLS
    return Hop.REFERS_TO
