"""The walk over a file's code: lexical scopes, references with their owners, and declared types."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Generic, TypeVar

from msgspec.structs import replace
from tree_sitter import Node

from ...model.facts import NO_OWNER, Facts, Import, Reference, Symbol, pack_spots
from ...model.kinds import Role, SymbolKind
from . import expressions
from .expressions import UNKNOWN, Expression, Space, brief
from .surface import GLOB, Binding, Declaration, ExpressionRows, Extension, Surface
from .tree import Tree

#: Handlers call each other, so this keeps clear of Python's own limit.
_MAX_DEPTH = 120
_SPACES = {
    SymbolKind.FUNCTION: Space.FUNCTION,
    SymbolKind.METHOD: Space.FUNCTION,
    SymbolKind.VARIABLE: Space.VALUE,
    SymbolKind.CONSTANT: Space.VALUE,
    SymbolKind.MACRO: Space.MACRO,
}


_Walk = TypeVar("_Walk", bound="Walk")
_Result = TypeVar("_Result", bound=Expression | None)


class Handlers(Generic[_Walk]):
    """The functions that read nodes, by node type. As a decorator, it adds one for the given types.

    A handler records the references in its node, and returns what the node stands for, or nothing.
    """

    def __init__(self, *tables: Handlers[_Walk]) -> None:
        self.by_type: dict[str, Callable[[_Walk, Node], Expression | None]] = {}
        for table in tables:
            self.by_type.update(table.by_type)

    def __call__(
        self, *node_types: str
    ) -> Callable[[Callable[[_Walk, Node], _Result]], Callable[[_Walk, Node], _Result]]:
        def add(handler: Callable[[_Walk, Node], _Result]) -> Callable[[_Walk, Node], _Result]:
            self.by_type.update(dict.fromkeys(node_types, handler))
            return handler

        return add


class Walk:
    """The state of the walk over one file: its scopes, and the references and declarations found so far.

    A language's subclass adds what its handlers share. A node without a handler is only searched.
    """

    def __init__(self, tree: Tree, symbols: Sequence[Symbol], handlers: Handlers[Any]) -> None:
        self.tree = tree
        self.symbols = list(symbols)
        #: The definition in whose body a name that is no local is sought first.
        self.scope = ""
        self.imports: list[Import] = []
        self.bindings: list[Binding] = []
        self.extensions: list[Extension] = []
        self.details: dict[str, tuple[str, ...]] = {}
        self.rows = ExpressionRows()
        self._handlers = {"ERROR": _visit_damaged, **handlers.by_type}
        self._positions = {symbol.offset: position for position, symbol in enumerate(symbols)}
        self._namesakes: Counter[str] = Counter()
        self._declarations = list(map(self._plain_declaration, symbols))
        self._owner = NO_OWNER
        self._depth = 0
        #: From the outermost. By name: its meanings, the newest first.
        self._blocks: list[dict[str, list[tuple[int, Expression]]]] = []
        #: By where it ends: a reference's expression, start, role and owner.
        self._references: dict[int, tuple[Expression, int, Role, int]] = {}
        self._implied: list[tuple[int, tuple[Expression, int, Role, int]]] = []

    def visit(self, node: Node | None) -> Expression:
        """Record the references in a node, and give what it stands for."""
        if node is None or self._depth > _MAX_DEPTH:
            return UNKNOWN
        handler = self._handlers.get(node.type, Walk.visit_children)
        self._depth += 1
        found = handler(self, node)
        self._depth -= 1
        return found or UNKNOWN

    def visit_children(self, node: Node) -> None:
        """Visit the outermost nodes with a handler that a node holds."""
        pending = node.named_children[::-1]
        while pending:
            child = pending.pop()
            if child.type in self._handlers:
                self.visit(child)
            else:
                pending.extend(reversed(child.named_children))

    def visit_field(self, node: Node, field: str) -> Expression:
        """Visit the child that a node has in a field, if it has one."""
        return self.visit(node.child_by_field_name(field))

    @contextmanager
    def block(self) -> Iterator[None]:
        """A lexical scope."""
        self._blocks.append({})
        yield
        self._blocks.pop()

    @contextmanager
    def inside(self, name: Node | None, *, is_scope: bool = False) -> Iterator[Symbol | None]:
        """A lexical scope whose references belong to the symbol that `name` defines, if there is one."""
        before = self._owner, self.scope
        symbol = self.symbol_at(name)
        if symbol:
            self._owner = self._positions[symbol.offset]
            if is_scope:
                self.scope = symbol.name
        self._blocks.append({})
        yield symbol
        self._blocks.pop()
        self._owner, self.scope = before

    @property
    def owner(self) -> Symbol | None:
        """The innermost definition that the walk stands in."""
        return None if self._owner == NO_OWNER else self.symbols[self._owner]

    @contextmanager
    def owned_by(self, symbol: Symbol | None) -> Iterator[None]:
        """Give the references found meanwhile to a symbol, if there is one. It opens no scope."""
        before = self._owner
        if symbol:
            self._owner = self._positions[symbol.offset]
        yield
        self._owner = before

    def symbol_at(self, name: Node | None) -> Symbol | None:
        """The symbol that this name defines. A local has none."""
        if name is None or name.start_byte not in self._positions:
            return None
        return self.symbols[self._positions[name.start_byte]]

    def add_symbol(self, symbol: Symbol, **fields: Any) -> None:
        """Add a definition that only the walk finds, with fields of its `Declaration`."""
        self._positions[symbol.offset] = len(self.symbols)
        self.symbols.append(symbol)
        self._declarations.append(replace(self._plain_declaration(symbol), **fields))

    def _plain_declaration(self, symbol: Symbol) -> Declaration:
        space = int(_SPACES.get(symbol.kind, Space.TYPE))
        overload = self._namesakes[symbol.name]
        self._namesakes[symbol.name] += 1
        names = symbol.name, symbol.parent, symbol.short_name
        return Declaration(*names, symbol.kind, symbol.label, overload, space, not symbol.private)

    def declare(self, name: Node | None, **fields: Any) -> Declaration | None:
        """Set fields of the `Declaration` of the symbol that this name defines, if there is one."""
        if name is None or name.start_byte not in self._positions:
            return None
        if "type" in fields:
            fields["type"] = brief(fields["type"])
        position = self._positions[name.start_byte]
        self._declarations[position] = replace(self._declarations[position], **fields)
        return self._declarations[position]

    def bind(self, word: str, meaning: Expression = UNKNOWN, space: Space = Space.TERM) -> None:
        """Give a local its meaning from here to the end of the innermost scope."""
        self._blocks[-1].setdefault(word, []).insert(0, (int(space), meaning))

    def rebind(self, word: str, meaning: Expression) -> None:
        """Give a local a new meaning in the scope that declares it."""
        for block in reversed(self._blocks):
            if word in block:
                block[word].insert(0, (int(Space.TERM), meaning))
                return

    def bind_all(self, holder: Expression) -> None:
        """Make every member of something a local name, as a glob or an anonymous class's base does."""
        self.bind(GLOB, holder, Space.ANY)

    def local(self, word: str, space: Space = Space.TERM) -> Expression | None:
        """What a local stands for, or nothing if there is no such local."""
        for block in reversed(self._blocks):
            for spaces, meaning in block.get(word, ()):
                if spaces & int(space):
                    return meaning
        return None

    def is_bound_here(self, word: str) -> bool:
        """Whether the innermost scope has a local of this name."""
        return word in self._blocks[-1]

    def meanings_so_far(self, word: str) -> list[Expression]:
        """All that a local has stood for in the innermost scope that binds it."""
        for block in reversed(self._blocks):
            if word in block:
                return [meaning for _, meaning in block[word]]
        return []

    def lookup(self, word: str, space: Space) -> tuple[Expression, bool]:
        """What a name stands for here, and whether that may be a definition and not just a local's value."""
        globbed: list[Expression] = []
        for block in reversed(self._blocks):
            for spaces, meaning in block.get(word, ()):
                if spaces & int(space):
                    return meaning, spaces == Space.ANY
            if GLOB in block:
                globbed.extend(expressions.member(holder, word, space) for _, holder in block[GLOB])
        found = expressions.name(word, space, self.scope)
        if globbed:
            return expressions.first(*globbed, found), True
        return found, True

    def use(self, name: Node, space: Space = Space.TERM, role: Role = Role.READ) -> Expression:
        """Record a plain name. A local is no reference, unless it is an alias, bound in `Space.ANY`."""
        found, is_reference = self.lookup(self.tree.text_of(name), space)
        if is_reference:
            self.refer(name, found, role)
        return found

    def use_member(
        self, subject: Expression, name: Node | None, space: Space = Space.TERM, role: Role = Role.READ
    ) -> Expression:
        """Record the name of a member."""
        if name is None:
            return UNKNOWN
        return self.refer(name, expressions.member(subject, self.tree.text_of(name), space), role)

    def refer(self, name: Node, meaning: Expression, role: Role = Role.READ) -> Expression:
        """Record that a name stands for something. It replaces what was recorded there."""
        if meaning is not UNKNOWN and not name.is_missing:
            self._references[name.end_byte] = (meaning, name.start_byte, role, self._owner)
        return meaning

    def refer_at(self, start: int, end: int, meaning: Expression, role: Role) -> None:
        """Record that a stretch of text which is no node stands for something."""
        self._references[end] = (meaning, start, role, self._owner)

    def imply(self, node: Node, meaning: Expression, role: Role = Role.CALL) -> None:
        """Record that something is used here without being named, as a constructor is."""
        if meaning is not UNKNOWN:
            self._implied.append((node.start_byte, (meaning, node.start_byte, role, self._owner)))

    def recast(self, node: Node | None, role: Role) -> None:
        """Change the role of the reference in which a visited node ends: `c` in `a.b.c`."""
        if node is not None and node.end_byte in self._references:
            meaning, start, _, owner = self._references[node.end_byte]
            self._references[node.end_byte] = (meaning, start, role, owner)

    def surface(self) -> Surface:
        """What linking other files may read of this one."""
        shared = tuple(
            each for each, symbol in zip(self._declarations, self.symbols, strict=True) if not symbol.local
        )
        return Surface(shared, tuple(self.bindings), tuple(self.extensions), self.details)

    def finish(self, facts: Facts) -> Facts:
        """Add whatever only this language's walk finds to the file's facts."""
        return facts

    def _text_order(self) -> list[int]:
        return sorted(range(len(self.symbols)), key=lambda position: self.symbols[position].offset)

    def ordered_symbols(self) -> tuple[Symbol, ...]:
        """The symbols, with those that the walk added, in the order of the text."""
        return tuple(self.symbols[position] for position in self._text_order())

    def references(self) -> tuple[Reference, ...]:
        """What was recorded. It puts the expressions into `rows`."""
        places: dict[tuple[int, int, Role], list[tuple[int, int, int]]] = {}
        positions = {old: new for new, old in enumerate(self._text_order())}
        recorded = sorted((*self._references.items(), *self._implied), key=lambda each: each[0])
        for end, (meaning, start, role, owner) in recorded:
            key = self.rows.number(meaning), end - start, role
            places.setdefault(key, []).append(
                (start, self.tree.lines.at(start), positions.get(owner, NO_OWNER))
            )
        return tuple(
            Reference(str(number), length, role, pack_spots(at))
            for (number, length, role), at in places.items()
        )


def _visit_damaged(walk: Walk, node: Node) -> None:
    """Loose words in damaged code may be anything, so only whole constructs count."""
    for child in node.named_children:
        if child.named_child_count:
            walk.visit(child)
