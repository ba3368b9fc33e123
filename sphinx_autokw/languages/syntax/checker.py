"""Whether a name that the resolver did not find is sure not to be there."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from typing import ClassVar

from msgspec.structs import replace

from ...model.kinds import SymbolKind
from ...model.links import Target
from ..checking import Checker, LinkedTree, Missing
from ..protocol import Linker
from .expressions import Operation
from .linking import SyntaxLinker
from .members import TYPES
from .surface import GLOB, ExpressionRow, unpack_rows
from .values import Meaning, Sort, definition

_MAX_POINTERS = 6
#: A doubt, or None where the name may well be there. No doubt at all means that it is certainly missing.
Doubts = Iterator[str | None]


class SyntaxChecker(Checker):
    """A language subclasses this for the names that it provides, and its ways of giving a type members."""

    #: The plain names that need no definition in the tree.
    predeclared: ClassVar[frozenset[str]] = frozenset()
    #: The members that any type may have without defining them.
    common_members: ClassVar[frozenset[str]] = frozenset()

    def __init__(self, linker: Linker, tree: LinkedTree) -> None:
        super().__init__(linker, tree)
        assert isinstance(linker, SyntaxLinker)
        self.resolver = linker

    def bindings(self, path: str) -> set[tuple[str, str]]:
        surface = self.resolver.scopes.names(path).surface
        bound = {(each.scope, _word(each.name)) for each in surface.bindings}
        return bound | {(each.parent, _word(each.short_name)) for each in surface.declarations}

    def missing(self, path: str, names: Collection[str]) -> Iterator[Missing]:
        unresolved = list(self.unresolved(path, names))
        if not unresolved:
            return
        rows, meanings = unpack_rows(self.files[path].linking), self.resolver.evaluator.evaluate_rows(path)
        for reference, name, _, line in unresolved:
            choices = _choices(rows, int(reference.expression))
            found = [self._sought(path, name, rows[each], meanings[each], meanings) for each in choices]
            if found and all(found):
                doubted = max(filter(None, found), key=lambda each: bool(each.doubt))
                yield replace(doubted, line=line)

    def _sought(
        self,
        path: str,
        name: str,
        row: ExpressionRow,
        found: Meaning | None,
        meanings: Sequence[Meaning | None],
    ) -> Missing | None:
        if _word(row.name) != name or row.operation not in (Operation.NAME, Operation.MEMBER):
            return None
        holder = next((meanings[each] for each in row.operands), None)
        if row.operation is Operation.NAME:
            if (found and found.sort is not Sort.OUTSIDE) or name in self.predeclared:
                return None
            return _missing(name, None, self._scope_doubts(path, holder.name if holder else "", name))
        holder = None if found else self._holder(holder)
        if holder is None:
            return None
        if holder.sort is Sort.INSTANCE:
            doubts = self.type_doubts(path, holder, name)
            return None if name in self.common_members else _missing(name, holder.target, doubts)
        home = Target(holder.path)
        return _missing(name, home, self.module_doubts(holder, name, set()))

    def _holder(self, holder: Meaning | None) -> Meaning | None:
        """The module or the type of the tree in which a member of something is sought."""
        for _ in range(_MAX_POINTERS):
            holder = self.resolver.members.typed(holder)
            holder = holder and self.resolver.scopes.as_module(holder)
            if holder is None or holder.sort in (Sort.MODULE, Sort.PACKAGE, Sort.INSTANCE):
                return holder
            if holder.sort is Sort.DEFINITION and holder.declaration and holder.declaration.kind in TYPES:
                holder = self.resolver.members.instance(holder)
            elif holder.sort is Sort.BUILT_IN:
                holder = self.resolver.members.behind(holder)
            else:
                return None
        return None

    def _scope_doubts(self, path: str, scope: str | None, name: str) -> Doubts:
        while scope is not None:
            yield from self.module_doubts(Meaning(Sort.MODULE, path, scope), name, set())
            scope = self.resolver.scopes.enclosing(path, scope)
        yield from self.plain_name_doubts(path, name)

    def plain_name_doubts(self, path: str, name: str) -> Doubts:
        """The language's rule for what else may give a file a name."""
        return iter(())

    def module_doubts(self, module: Meaning, name: str, seen: set[Meaning]) -> Doubts:
        """An import of the name that is itself broken is reported where it stands."""
        if module.sort is not Sort.MODULE or module in seen:
            return
        seen.add(module)
        yield from self.file_doubts(module.path)
        names = self.resolver.scopes.names(module.path)
        if name in map(_word, (word for scope, word in names.bindings if scope == module.name)):
            yield None
        for binding in names.bindings.get((module.name, GLOB), ()):
            source = self.resolver.evaluate(module.path, binding.expression)
            if source is None or source.sort is Sort.OUTSIDE:
                yield f"{module.path} takes all the names of something outside the tree"
            else:
                yield from self.module_doubts(self.resolver.scopes.as_module(source), name, seen)

    def file_doubts(self, path: str) -> Doubts:
        if self.files[path].problem or self.files[path].gap:
            yield f"a part of {path} could not be read"

    def type_doubts(self, path: str, value: Meaning, name: str) -> Doubts:
        """`path` is the file that asks for the member."""
        for holder in self.resolver.members.lineage(value):
            if holder.sort is not Sort.INSTANCE or not holder.declaration:
                yield f"it may be inherited from `{holder.name}`"
                continue
            yield from self.file_doubts(holder.path)
            if (holder.name, name) in self.resolver.scopes.names(holder.path).children:
                yield None
            if not all(
                self.resolver.members.declared(holder.path, base) for base in holder.declaration.bases
            ):
                yield "it may be inherited from an unknown base"

    def is_standard_member(self, name: str) -> bool:
        return name in self.common_members or self.resolver.members.library.has_member(name)

    def outside_supertypes(self, holder: Target) -> set[str]:
        symbols = (each for each in self.files[holder.path].symbols if each.name == holder.symbol)
        return {decorator for each in symbols for decorator in each.decorators}

    def types_in(self, path: str) -> Iterator[Meaning]:
        """An instance of each class of a file."""
        for declaration in self.resolver.scopes.names(path).surface.declarations:
            if declaration.kind in (SymbolKind.CLASS, SymbolKind.ENUM):
                yield replace(definition(path, declaration), sort=Sort.INSTANCE)


def _word(name: str) -> str:
    """A name without the marks that a language puts round it."""
    return name.strip(".?")


def _choices(rows: Sequence[ExpressionRow], position: int) -> list[int]:
    """The rows in which a reference's name is sought."""
    row = rows[position]
    if row.operation is Operation.SPECIAL and row.operands:
        return _choices(rows, row.operands[0])
    if row.operation is Operation.FIRST:
        return [choice for each in row.operands for choice in _choices(rows, each)]
    return [position]


def _missing(name: str, holder: Target | None, doubts: Doubts) -> Missing | None:
    found = list(doubts)
    return None if None in found else Missing(name, holder=holder, doubt=next(filter(None, found), ""))
