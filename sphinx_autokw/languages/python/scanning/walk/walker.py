"""The state of the walk, and the table of visitors.

libcst's own visitors rebuild every node and enter all whitespace. This walk is several times faster.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from .....model.kinds import ImportMark, Role, SymbolKind
from .....text.lines import Lines
from ... import expressions as step
from ...expressions import NONE
from ...names import Trait
from ..cursor import Cursor
from ..parsing import FIELDS, cst
from ..records import Mention, PendingSymbol, WalkResult
from ..scopes import Block, Chain, NameBinding, Scope, ScopeKind, extend

#: The children of common nodes that mean nothing of themselves, in source order. A node that is neither
#: here nor has a visitor has all its fields walked.
_CHILDREN: dict[type, tuple[str, ...]] = {
    cst.Arg: ("value",),
    cst.ConcatenatedString: ("left", "right"),
    cst.Expr: ("value",),
    cst.Index: ("value",),
    cst.Slice: ("lower", "upper", "step"),
    cst.StarredElement: ("value",),
    cst.SubscriptElement: ("slice",),
}


Visitor = Callable[["Walker", Any], Chain | None]
_Function = TypeVar("_Function", bound=Visitor)
_VISITORS: dict[type, Visitor] = {}


def visits(*kinds: str) -> Callable[[_Function], _Function]:
    """Register a function as the visitor of these node classes. An older libcst may lack some of them."""

    def register(function: _Function) -> _Function:
        _VISITORS.update({getattr(cst, kind): function for kind in kinds if hasattr(cst, kind)})
        return function

    return register


def _visit_fields(walker: Walker, node: Any) -> None:
    for name in _CHILDREN.get(type(node)) or FIELDS.get(type(node).__name__, ()):
        child = getattr(node, name)
        if isinstance(child, (tuple, list)):
            for element in child:
                walker.walk(element)
        else:
            walker.walk(child)


def unpack(target: cst.Tuple | cst.List, value: Chain | None) -> Iterator[tuple[cst.CSTNode, Chain | None]]:
    """Each element of a target with its part of a value. From a star on, the parts are not known."""
    for position, element in enumerate(target.elements):
        if type(element) is cst.StarredElement:
            value = None
        yield element.value, extend(value, f"[{position}]")


class Walker:
    """The state that all visitors share: where the walk is, and what it has found so far."""

    def __init__(self, text: str) -> None:
        self.cursor = Cursor(text)
        self.lines = Lines(text)
        self.found = WalkResult()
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
        #: The other names that are given to `TYPE_CHECKING`.
        self.checking_aliases: set[str] = set()
        #: The modules that `__lazy_modules__` names.
        self.lazy_modules: list[str] = []
        #: What the enclosing statements make of an import here.
        self.import_marks: tuple[ImportMark, ...] = ()
        #: The first definition of each qualified name.
        self.defined: dict[str, PendingSymbol] = {}
        #: What methods give to attributes that are not defined yet.
        self.early_values: dict[str, list[Chain | None]] = {}
        #: Inside a method: what it calls `self`, and its class.
        self.receiver: tuple[str, Scope] | None = None
        #: The whole body of the module, class or function that is being walked.
        self.body_block = self.block
        #: The variable that a string in the next statement would document.
        self.assigned: PendingSymbol | None = None
        #: By the id of its node: an attribute that is assigned to, or the container of such an item.
        self.targets: dict[int, Chain | None] = {}
        #: The innermost class whose body is being walked.
        self.cls: PendingSymbol | None = None

    def walk(self, node: cst.CSTNode | None) -> Chain | None:
        """Visit a node, and return the chain that it stands for, if any."""
        if node is None:
            return None
        return _VISITORS.get(type(node), _visit_fields)(self, node)

    @contextmanager
    def inside(self, scope: Scope) -> Iterator[None]:
        """Walk in another scope for a while."""
        outer, self.scope = self.scope, scope
        yield
        self.scope = outer

    def mention(self, chain: Chain, offset: int, length: int, role: Role) -> None:
        """Record a reference. One without length is a call that is not written out."""
        self.found.mentions.append(Mention(chain, offset, length, role, self.owner))

    def assign_role(self, chain: Chain | None, role: Role) -> None:
        """Say what is done with the name that has just been walked."""
        if self.found.mentions and self.found.mentions[-1].chain is chain:
            self.found.mentions[-1].role = role

    def imply(self, chain: Chain | None, *methods: str) -> None:
        """Note that the syntax here calls these special methods of a value."""
        if chain and chain[0] is not step.ANYTHING:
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
        """Give a name a value in the current scope."""
        self.scope.bind(name, NameBinding(self.cursor.at, self.block, value, direct, value == (NONE, "")))

    def bind_target(self, target: cst.CSTNode, value: Chain | None = None) -> None:
        """Bind the names of a target that `walk_target` has gone over."""
        if isinstance(target, cst.Name):
            self.bind(target.value, value)
        elif isinstance(target, (cst.Tuple, cst.List)):
            for element, part in unpack(target, value):
                self.bind_target(element, part)

    def define(self, kind: SymbolKind, name: str, offset: int, scope: Scope) -> PendingSymbol:
        """Record a new definition in a scope."""
        definition = PendingSymbol(kind, scope.qualify(name), name, scope, offset)
        owner = self.defined.get(scope.name)
        definition.local = bool(owner and (owner.local or owner.kind != SymbolKind.CLASS))
        if definition.local:
            definition.traits.append(Trait.LOCAL)
        if self.block is not self.body_block:
            definition.traits.append(Trait.CONDITIONAL)
        self.found.definitions.append(definition)
        self.defined.setdefault(definition.name, definition)
        return definition
