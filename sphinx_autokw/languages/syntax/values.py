"""What an expression turns out to be. None stands for all that is not known."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from enum import Enum, auto

from msgspec.structs import replace

from ...model.links import Target
from ...model.record import Record
from .surface import Declaration

_MAX_NESTING = 6
_MAX_PARTS = 600


class Sort(Enum):
    """What a `Meaning` is, and which of its fields say so."""

    #: The file `path`, or the namespace `name` in it.
    MODULE = auto()
    #: A module that is no single file. Its language says what `path` and `name` are.
    PACKAGE = auto()
    #: `declaration` in `path` itself, with the `bindings` that the way to it gave.
    DEFINITION = auto()
    #: A value of the type `declaration` in `path`, with type `arguments`.
    INSTANCE = auto()
    #: Something called `name` that is not in the tree.
    OUTSIDE = auto()
    #: A value of such a type, with type `arguments`.
    BUILT_IN = auto()
    #: A value of the type parameter `name`, whose bounds are the `arguments`.
    VARIABLE = auto()
    #: A value that is one of the `arguments`.
    EITHER = auto()
    #: A value that is all of the `arguments`.
    ALL_OF = auto()


class Meaning(Record, cache_hash=True):
    """What an expression stands for: a module, a definition or a value. `Sort` says which fields apply."""

    sort: Sort
    path: str = ""
    name: str = ""
    declaration: Declaration | None = None
    arguments: tuple[Meaning | None, ...] = ()
    #: By type parameter: what it stands for.
    bindings: tuple[tuple[str, Meaning | None], ...] = ()
    #: Of the definitions of its name, `declaration` is certain to be the one that is meant.
    is_chosen: bool = False

    @property
    def target(self) -> Target:
        """The file and name of its definition or type."""
        return Target(self.path, self.name)

    def argument(self, position: int) -> Meaning | None:
        """A type argument by its position, if it is known."""
        if position < len(self.arguments):
            return self.arguments[position]
        return None


def definition(path: str, declaration: Declaration) -> Meaning:
    """The meaning of a name that refers to a declaration."""
    return Meaning(Sort.DEFINITION, path, declaration.name, declaration)


def one_of(choices: Iterable[Meaning | None]) -> Meaning | None:
    """A value that is any of these. Nothing is known of it if one of them is unknown."""
    distinct: dict[Meaning, None] = {}
    for choice in choices:
        if choice is None:
            return None
        if choice.sort is Sort.EITHER:
            distinct.update(dict.fromkeys(filter(None, choice.arguments)))
        else:
            distinct[choice] = None
    if len(distinct) > 1:
        return Meaning(Sort.EITHER, arguments=tuple(distinct))
    return next(iter(distinct), None)


def substitute(
    value: Meaning | None, bindings: Mapping[str, Meaning | None], depth: int = 0
) -> Meaning | None:
    """A type with its parameters replaced. One whose argument is unknown keeps its bounds."""
    if value is None or not bindings:
        return value
    if value.sort is Sort.VARIABLE:
        return _pruned(bindings.get(value.name), depth) or value
    if not value.arguments:
        return value
    arguments = tuple(substitute(each, bindings, depth + 1) for each in value.arguments)
    if value.sort is Sort.EITHER:
        return one_of(arguments)
    return replace(value, arguments=arguments)


def _pruned(value: Meaning | None, depth: int) -> Meaning | None:
    """A type that is put into itself again and again must not grow without end."""
    if value is None or not value.arguments:
        return value
    if depth >= _MAX_NESTING:
        return None
    return replace(value, arguments=tuple(_pruned(each, depth + 1) for each in value.arguments))


def bounded(value: Meaning | None) -> Meaning | None:
    """A type without its arguments if they are too many. Aliases of aliases can double them at each step."""
    pending = [value]
    for _ in range(_MAX_PARTS):
        if not pending:
            return value
        part = pending.pop()
        if part:
            pending.extend(part.arguments)
    if value and value.sort is Sort.INSTANCE:
        return replace(value, arguments=())
    return None


def infer(pattern: Meaning | None, value: Meaning | None, bindings: dict[str, Meaning | None]) -> None:
    """Add what the type parameters in `pattern` must be for it to be `value`."""
    if pattern is None or value is None:
        return
    if pattern.sort is Sort.VARIABLE:
        if bindings.get(pattern.name) is None:
            bindings[pattern.name] = value
    elif (pattern.sort, pattern.path, pattern.name) == (value.sort, value.path, value.name):
        for inner_pattern, inner_value in zip(pattern.arguments, value.arguments, strict=False):
            infer(inner_pattern, inner_value, bindings)
