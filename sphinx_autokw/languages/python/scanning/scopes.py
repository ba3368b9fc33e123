"""Python's scoping rules: which binding a name refers to, and what that binding holds."""

from __future__ import annotations

import builtins
import re
import sys
from bisect import bisect_right
from enum import Enum, auto
from operator import attrgetter
from typing import Protocol

from msgspec import Struct, field

from .. import expressions as step
from ..expressions import EMPTY, NONE

#: Longer chains of assignments tell nothing, and would make expressions grow without bound.
_MAX_EXPRESSION = 800
_MAX_ALTERNATIVES = 8
#: A type that may say less than the code does: a callable, a type variable, or what may be an alias of one.
_VAGUE_TYPE = re.compile(
    r"->|(?:\b(?:_?[A-Z]|Any|object|type|[Dd]ict|[Ll]ist|[Ss]et|[Tt]uple)"
    r"|Callable|Func|Function|Fn|Callback|Handler|Hook|Factory|[a-z]T|Type)[ ,]:"
).search
_BUILTINS = frozenset(dir(builtins))
_STRINGS = f"{step.EITHER}({step.STRING}"
_OFFSET = attrgetter("offset")


class ScopeKind(Enum):
    MODULE = auto()
    CLASS = auto()
    FUNCTION = auto()
    COMPREHENSION = auto()
    TYPE_PARAMETERS = auto()


_NAMESPACES = (ScopeKind.MODULE, ScopeKind.CLASS)


class Block(Struct, eq=False):
    """A run of statements. One of them is sure to have run by the time that a later one does."""

    start: int
    end: int = sys.maxsize
    #: It runs only on another platform than Linux.
    is_foreign: bool = False


class Name(Struct, eq=False):
    """One mention of a name. It is resolved after the walk, when its scopes are complete."""

    name: str
    scope: Scope
    offset: int
    loops: tuple[Block, ...]
    #: It stands in an annotation, so it may name what is defined further down.
    deferred: bool
    _meaning: tuple[str, bool] | None = None

    def meaning(self) -> tuple[str, bool]:
        """Its expression, and whether it names that definition itself or only holds a value."""
        if self._meaning is None:
            self._meaning = "", False  # Ends cycles, as in `a = b; b = a`.
            self._meaning = self.scope.look_up(self)
        return self._meaning


class Root(Protocol):
    """The start of a chain whose expression is only known after the walk."""

    def meaning(self) -> tuple[str, bool]:
        """As `Name.meaning`."""


#: A root and its steps, each step after a space.
Chain = tuple[Root | str, str]


def expression_of(chain: Chain | None) -> str:
    """A chain with its root resolved, or the empty string if that is unknown."""
    if chain is None:
        return ""
    root, steps = chain
    start = root if isinstance(root, str) else root.meaning()[0]
    if not start or start == step.ANYTHING:
        return ""
    if steps and start in (NONE, EMPTY):
        return EMPTY if steps[1:] in (step.SEQUENCE, step.MAPPING) else ""
    if len(start) > _MAX_EXPRESSION and type(root) is Name:
        return ""
    return start + steps


def extend(chain: Chain | None, how: str) -> Chain | None:
    """A chain with one more step."""
    return chain and (chain[0], f"{chain[1]} {how}")


def string_of(chain: Chain | None) -> str:
    """The text of a chain that is a plain string literal."""
    if chain and isinstance(chain[0], str) and chain[0][0] == step.STRING and not chain[1]:
        return chain[0][1:]
    return ""


def is_informative(expression: str) -> bool:
    """Whether an expression may lead to something of the tree. Strings and most builtins do not."""
    if expression in ("", NONE, EMPTY):
        return False
    mark = expression[0]
    if mark == step.UNBOUND:
        return expression[1:].partition(" ")[0] not in _BUILTINS or step.has_arguments(expression)
    return mark not in (step.STRING, step.PATTERN, step.ANYTHING) and not expression.startswith(_STRINGS)


def any_of(chains: list[Chain | None], most: int = _MAX_ALTERNATIVES) -> str:
    """The expression of a value that is one of these. `None` and empty containers are no rivals."""
    expressions = {expression_of(chain) for chain in chains}
    if len(expressions) > 1:
        expressions = expressions - {NONE, EMPTY} or {EMPTY}
    if len(expressions) == 1:
        return expressions.pop()
    options = {option for expression in expressions for option in step.alternatives(expression)}
    if not all(option.startswith(step.STRING) for option in options):
        options = {"" if option.startswith((step.STRING, step.PATTERN)) else option for option in options}
    elif len(options) > _MAX_ALTERNATIVES:
        return ""
    if not any(options) or len(options) > most:
        return ""
    return step.group(step.EITHER, sorted(options))


def is_vague(declared: str) -> bool:
    """Whether a type may say too little to follow a call, so that what is really given is worth keeping."""
    return bool(_VAGUE_TYPE(declared))


def as_declared(declared: str, given: str) -> str:
    """The expression of something that has a vague type."""
    return step.group(step.DECLARED, (declared, given)) if is_informative(given) else declared


class NameBinding(Struct, eq=False):
    """One place that gives a name a value."""

    offset: int
    block: Block
    value: Chain | None
    #: A definition or an import: the name is that thing, and so a mention of it is a use.
    direct: bool = False
    #: `x = None`, which is often only the fallback for a missing import.
    placeholder: bool = False


class Scope(Struct, eq=False):
    """A module, class, function, comprehension, or the type parameters of a definition."""

    kind: ScopeKind
    parent: Scope | None
    #: The qualified name of the class or function that it belongs to.
    name: str = ""
    bindings: dict[str, list[NameBinding]] = field(default_factory=dict)
    annotations: dict[str, Chain] = field(default_factory=dict)
    #: What `isinstance` has shown a name to be, from there to the end of a block.
    narrowings: dict[str, list[NameBinding]] = field(default_factory=dict)
    #: What is put into its lists and dicts, each as a container of that.
    contents: dict[str, list[Chain | None]] = field(default_factory=dict)
    #: Names declared `global` or `nonlocal`, with the scope that owns them.
    borrowed: dict[str, Scope] = field(default_factory=dict)

    def qualify(self, name: str) -> str:
        return f"{self.name}.{name}" if self.name else name

    def bind(self, name: str, binding: NameBinding) -> None:
        self.borrowed.get(name, self).bindings.setdefault(name, []).append(binding)

    def nonlocal_owner(self, name: str) -> Scope | None:
        """The enclosing function that has bound a name so far, else the nearest, which will."""
        functions = []
        scope = self
        while scope.parent:
            scope = scope.parent
            if scope.kind is ScopeKind.FUNCTION:
                functions.append(scope)
        return next((scope for scope in functions if name in scope.bindings), next(iter(functions), None))

    def function_with(self, name: str) -> Scope | None:
        """The function whose local variable a name is here, if any."""
        scope: Scope | None = self
        while scope and (scope.kind in _NAMESPACES or name not in scope.bindings):
            scope = scope.parent
        return scope

    def look_up(self, use: Name) -> tuple[str, bool]:
        scope: Scope | None = self
        # Whether the mention runs in step with `scope`, not at some later call.
        in_step = not use.deferred
        sees_class = True
        while scope is not None:
            if use.name in scope.borrowed:
                scope, in_step = scope.borrowed[use.name], False
            bindings = scope.bindings.get(use.name)
            if bindings and (sees_class or scope.kind is not ScopeKind.CLASS):
                bound_yet = bindings[0].offset <= use.offset
                if scope.kind not in _NAMESPACES:
                    return scope._local(use, bindings, in_step)
                if in_step and (bound_yet or use.loops):
                    return _meaning_of(_latest(bindings, use) or scope.final(use.name))
                if not in_step and (bound_yet or scope.kind is ScopeKind.MODULE):
                    return _meaning_of(scope.final(use.name))
            in_step = in_step and scope.kind is not ScopeKind.FUNCTION
            sees_class = sees_class and scope.kind is ScopeKind.TYPE_PARAMETERS
            scope = scope.parent
        return step.UNBOUND + use.name, True

    def final(self, name: str) -> NameBinding:
        """The binding that stands once a module or class has run. Among branches, the first for Linux."""
        bindings = self.bindings[name]
        if len(bindings) == 1:
            return bindings[0]
        last_sure = max((at for at, b in enumerate(bindings) if b.block.end == sys.maxsize), default=0)
        return min(bindings[last_sure:], key=lambda binding: (binding.placeholder, binding.block.is_foreign))

    def _local(self, use: Name, bindings: list[NameBinding], in_step: bool) -> tuple[str, bool]:
        latest = _latest(bindings, use) if in_step else None
        narrowed = _latest(self.narrowings[use.name], use) if use.name in self.narrowings else None
        if narrowed and not any(narrowed.offset < other.offset <= use.offset for other in bindings):
            return _meaning_of(narrowed)
        declared = expression_of(self.annotations.get(use.name))
        if declared and not is_vague(declared):
            return declared, False
        if latest:
            given, direct = _meaning_of(latest)
        else:
            given = any_of([binding.value for binding in bindings])
            direct = all(binding.direct or binding.placeholder for binding in bindings)
        if use.name in self.contents and (given == EMPTY or given.endswith((step.SEQUENCE, step.MAPPING))):
            given = any_of([(given, ""), *self.contents[use.name]])
        if declared:
            return as_declared(declared, given), False
        return given, direct


def _meaning_of(binding: NameBinding) -> tuple[str, bool]:
    return expression_of(binding.value), binding.direct


def _latest(bindings: list[NameBinding], use: Name) -> NameBinding | None:
    """The last binding before a mention, if no other can reach it."""
    after = bisect_right(bindings, use.offset, key=_OFFSET)
    if not after or bindings[after - 1].block.end < use.offset:
        return None
    latest = bindings[after - 1]
    if after < len(bindings):
        following = bindings[after].offset
        if any(latest.offset < loop.start and following <= loop.end for loop in use.loops):
            return None
    return latest
