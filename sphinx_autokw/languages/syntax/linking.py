"""From the resolver's answers to a file's `Links`."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import ClassVar

from ...model.facts import Import, Reference
from ...model.kinds import Origin, Role, SymbolKind
from ...model.links import Dependency, Links, Target
from ..outside import pack_outside_members
from ..protocol import Linker, Workspace
from .evaluator import Evaluator, Operands
from .expressions import Expression, Operation, Space
from .members import MemberResolver
from .names import NameResolver
from .surface import Declaration, unpack_expression, unpack_rows
from .values import Meaning, Sort, definition


class SyntaxLinker(Linker, ABC):
    """Links a file with three helpers: one looks up names, one finds members, and one evaluates expressions.

    A language subclasses those whose rules it changes, and adds its tests to what `link` gives.
    """

    helpers: ClassVar[tuple[type[NameResolver], type[MemberResolver], type[Evaluator]]]

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        scopes, members, evaluator = self.helpers
        self.scopes = scopes(self)
        self.members = members(self.scopes)
        self.evaluator = evaluator(self.members)

    def languages(self) -> list[str]:
        """The ids of the languages that it links."""
        return self.workspace.languages_of(type(self))

    def evaluate(self, path: str, expression: Expression) -> Meaning | None:
        """What an expression of a file's surface stands for."""
        return self.evaluator.evaluate(path, expression)

    def member(self, holder: Meaning | None, name: str, space: int) -> Meaning | None:
        """A member of a module, a type or a value."""
        return self.members.member(holder, name, space)

    def type_member(self, value: Meaning, name: str, space: int, *, is_static: bool) -> Meaning | None:
        """A member that a type defines or inherits."""
        return self.members.type_member(value, name, space, is_static=is_static)

    @abstractmethod
    def follow(self, path: str, written: Import) -> Iterable[Dependency]:
        """The language's rule for where an import leads."""

    def shares_package(self, path: str, other: str) -> bool:
        """Whether one file sees the other's names without an import. A use then makes it a dependency."""
        return False

    def overrides(self, method: Meaning, inherited: Meaning) -> bool:
        """Whether a method overrides an inherited one of its name."""
        return True

    def are_rivals(self, one: Declaration, other: Declaration) -> bool:
        """Whether a use of one of two namesakes might as well mean the other."""
        return bool(one.space & other.space)

    def link(self, path: str) -> Links:
        """Where a file's imports, references and bases lead."""
        facts = self.files[path]
        rows = self.evaluator.evaluate_rows(path)
        meanings = [rows[int(reference.expression)] for reference in facts.references]
        targets = tuple(map(self.target_of, meanings))
        followed = (each for written in facts.imports for each in self.follow(path, written))
        dependencies = [each for each in followed if each.path != path]
        return Links(
            dependencies=(*dependencies, *self._neighbours(path, targets, dependencies)),
            references=targets,
            outside_members=pack_outside_members(facts, self._outside(path, rows)),
            overloads=dict(self._chosen(facts.references, meanings)),
            bases=dict(self._bases(path)),
            ancestors=dict(self._ancestors(path)),
            implementations=tuple(dict.fromkeys(self.implementations(path))),
            overrides=self._overridden(path),
        )

    def _outside(self, path: str, meanings: Operands) -> Iterator[Reference]:
        """The references to a member of something outside the tree. `meanings` are those of all rows."""
        facts = self.files[path]
        rows = unpack_rows(facts.linking)
        for reference in facts.references:
            row = rows[int(reference.expression)]
            # A language's rule may choose among the members of one name.
            while row.operation is Operation.SPECIAL and row.operands:
                row = rows[row.operands[0]]
            if row.operation is Operation.MEMBER and self.is_outside(
                self.members.typed(meanings[row.operands[0]])
            ):
                yield reference

    def is_outside(self, holder: Meaning | None) -> bool:
        """Whether none of its members is defined in the tree. A pointer has those of what it leads to."""
        if holder and holder.sort is Sort.BUILT_IN:
            pointee = self.members.behind(holder)
            return pointee is None or self.is_outside(pointee)
        return holder is not None and holder.sort is Sort.OUTSIDE

    def _chosen(self, references: Sequence[Reference], meanings: Operands) -> Iterator[tuple[int, int]]:
        """Which of the definitions of one name is meant: an overload, or a field beside a method."""
        for position, (reference, found) in enumerate(zip(references, meanings, strict=True)):
            if not found or not found.declaration:
                continue
            namesakes = self.scopes.names(found.path).by_name.get(found.name, ())
            rivals = sum(1 for each in namesakes if self.are_rivals(each, found.declaration))
            is_alone = rivals == 1 and reference.role is not Role.IMPORT
            if len(namesakes) > 1 and (found.is_chosen or is_alone):
                yield position, found.declaration.overload

    def definition_of(self, path: str, expression: str) -> Target | None:
        return self.target_of(
            self.evaluate(path, unpack_expression(self.files[path].linking, int(expression)))
        )

    def target_of(self, found: Meaning | None) -> Target | None:
        """What a name with this meaning links to."""
        if found and found.sort in (Sort.DEFINITION, Sort.MODULE):
            return found.target
        return None

    def _neighbours(
        self, path: str, targets: Sequence[Target | None], written: Iterable[Dependency]
    ) -> Iterator[Dependency]:
        """Each stands on the line of the first use."""
        known = {path, *(each.path for each in written)}
        for reference, target in zip(self.files[path].references, targets, strict=True):
            if target and target.path not in known and self.shares_package(path, target.path):
                known.add(target.path)
                name = target.symbol
                first_use = Import(name, reference.lines[0])
                yield Dependency(first_use, name, Origin.PROJECT, target.path, is_implicit=True)

    def _bases(self, path: str) -> Iterator[tuple[str, tuple[Target | None, ...]]]:
        shown = {symbol.name: len(symbol.bases) for symbol in self.files[path].symbols if symbol.bases}
        for declaration in self.scopes.names(path).surface.declarations:
            if declaration.bases and declaration.name in shown:
                found = [_type_target(self.members.declared(path, each)) for each in declaration.bases]
                count = shown[declaration.name]
                yield declaration.name, tuple((found + [None] * count)[:count])

    def _ancestors(self, path: str) -> Iterator[tuple[str, tuple[Target, ...]]]:
        for declaration in self.scopes.names(path).surface.declarations:
            if declaration.bases:
                lineage = self.members.lineage(Meaning(Sort.INSTANCE, path, declaration.name, declaration))
                ancestors = tuple(filter(None, map(_type_target, lineage[1:])))
                if ancestors:
                    yield declaration.name, ancestors

    def implementations(self, path: str) -> Iterator[tuple[Target, Target]]:
        """Each type and interface that the file joins without `Symbol.bases`."""
        for extension in self.scopes.names(path).surface.extensions:
            if extension.interface:
                subject = _type_target(self.members.declared(path, extension.subject))
                interface = _type_target(self.members.declared(path, extension.interface))
                if subject and interface:
                    yield subject, interface

    def _overridden(self, path: str) -> dict[str, tuple[Target, ...]]:
        found: dict[str, dict[Target, None]] = {}
        for method, bases in self.methods_with_bases(path):
            own = definition(path, method)
            for base in bases:
                if base.sort is not Sort.INSTANCE:
                    continue
                for inherited in self.members.own_members(base, method.short_name, int(Space.FUNCTION)):
                    if inherited.target != own.target and self.overrides(own, inherited):
                        found.setdefault(method.name, {})[inherited.target] = None
        return {name: tuple(targets) for name, targets in found.items()}

    def methods_with_bases(self, path: str) -> Iterator[tuple[Declaration, Sequence[Meaning]]]:
        """A file's methods, each with the types whose methods it could override, the nearest first."""
        names = self.scopes.names(path)
        extended: set[tuple[str, int]] = set()
        for extension in names.surface.extensions:
            extended.update(extension.members)
            interface = extension.interface and self.members.declared(path, extension.interface)
            if interface:
                for method in self.members.extension_members(path, extension):
                    yield method, [interface]
        for method in names.surface.declarations:
            if method.kind is not SymbolKind.METHOD or method.static:
                continue
            holders = names.by_name.get(method.parent)
            if holders and (method.name, method.overload) not in extended:
                yield (
                    method,
                    self.members.lineage(Meaning(Sort.INSTANCE, path, method.parent, holders[0]))[1:],
                )


def _type_target(value: Meaning | None) -> Target | None:
    if value and value.sort is Sort.INSTANCE:
        return value.target
    return None
