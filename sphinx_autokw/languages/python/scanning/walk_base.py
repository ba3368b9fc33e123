"""The state of the walk, and the ways to write down what it sees.

libcst's own visitors rebuild every node and enter all whitespace. This walk is several times faster.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, ClassVar

from ....model.kinds import Role
from .. import expressions as step
from .cursor import Cursor
from .parsing import FIELDS, cst
from .scopes import NONE, Block, Chain, NameBinding, Scope, ScopeKind, extend
from .sightings import Mention, PendingSymbol, Sightings

#: The children of common nodes that mean nothing of themselves, in source order. A node that is neither
#: here nor has a `visit_` method has all its fields walked.
_CHILDREN: dict[type, tuple[str, ...]] = {
    cst.Arg: ("value",),
    cst.ConcatenatedString: ("left", "right"),
    cst.Element: ("value",),
    cst.Expr: ("value",),
    cst.Index: ("value",),
    cst.List: ("elements",),
    cst.Slice: ("lower", "upper", "step"),
    cst.StarredElement: ("value",),
    cst.SubscriptElement: ("slice",),
    cst.Tuple: ("elements",),
}


class BaseWalker:
    """A visit returns the chain that its node stands for, if any."""

    #: By the class of a node. Bound methods would make a cycle, and keep each tree until a collection.
    _visits: ClassVar[dict[type, Callable[[Any, Any], Chain | None]]] = {}

    def __init__(self, text: str) -> None:
        self.cursor = Cursor(text)
        self.found = Sightings()
        self.module = self.scope = Scope(ScopeKind.MODULE, None)
        self.block = Block(0)
        self.loops: tuple[Block, ...] = ()
        self.deferred = False
        #: The role of a name that is not called or assigned, and the definition that owns it.
        self.role = Role.READ
        self.owner = ""
        #: The function whose body is being walked, and the branches counted in it so far.
        self.function: PendingSymbol | None = None
        self.branches = 0
        #: The `isinstance` tests that must hold for the condition being walked to be true.
        self.narrowings: list[tuple[str, Chain | None]] = []

    def walk(self, node: cst.CSTNode | None) -> Chain | None:
        if node is None:
            return None
        kind = type(node)
        visit = self._visits.get(kind)
        if visit is None:
            visit = getattr(type(self), f"visit_{kind.__name__}", BaseWalker._visit_fields)
            self._visits[kind] = visit
        return visit(self, node)

    def _visit_fields(self, node: Any) -> None:
        for name in _CHILDREN.get(type(node)) or FIELDS.get(type(node).__name__, ()):
            child = getattr(node, name)
            if isinstance(child, (tuple, list)):
                for element in child:
                    self.walk(element)
            else:
                self.walk(child)

    @contextmanager
    def inside(self, scope: Scope) -> Iterator[None]:
        outer, self.scope = self.scope, scope
        yield
        self.scope = outer

    def mention(self, chain: Chain, offset: int, length: int, role: Role) -> None:
        self.found.mentions.append(Mention(chain, offset, length, role, self.owner))

    def assign_role(self, chain: Chain | None, role: Role) -> None:
        """Say what is done with the name that has just been walked."""
        if self.found.mentions and self.found.mentions[-1].chain is chain:
            self.found.mentions[-1].role = role

    def imply(self, chain: Chain | None, *methods: str) -> None:
        """Note that the syntax here calls these special methods of a value."""
        if chain:
            for method in methods:
                special = chain[0], f"{chain[1]} {step.SPECIAL}{method}"
                self.mention(special, self.cursor.at - 1, 0, Role.CALL)

    def iterate(self, items: Chain | None, is_async: bool = False) -> Chain | None:
        """Note a loop over a value, and return an item of it."""
        start, advance = "__iter__", "__next__"
        if is_async:
            start, advance = "__aiter__", "__anext__"
        self.imply(items, start, f"{start} {step.CALL} {step.SPECIAL}{advance}")
        return extend(items, step.ITERATE)

    def bind(self, name: str, value: Chain | None, direct: bool = False) -> None:
        self.scope.bind(name, NameBinding(self.cursor.at, self.block, value, direct, value == (NONE, "")))

    def bind_target(self, target: cst.CSTNode, value: Chain | None = None) -> None:
        """Bind the names of a target that `pass_target` has gone over."""
        if isinstance(target, cst.Name):
            self.bind(target.value, value)
        elif isinstance(target, (cst.Tuple, cst.List)):
            for element in target.elements:
                self.bind_target(element.value)
