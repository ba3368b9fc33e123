"""Rust's rules for members: `impl` blocks, traits and automatic dereferencing."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from ...model.kinds import SymbolKind
from ...model.links import Target
from ...store.memo import Memo
from ..syntax.expressions import UNKNOWN, Operation, Space
from ..syntax.library import POINTEE
from ..syntax.members import MemberResolver, type_arguments, with_self
from ..syntax.surface import Declaration
from ..syntax.values import Meaning, Sort, definition, infer, substitute
from .library import ANY_VALUE, COMMON_METHODS, DERIVED_METHODS, LIBRARY, RustLabel

_MAX_DEREFERENCES = 6
_CONCRETE = (Sort.INSTANCE, Sort.BUILT_IN)
_IMPLICIT_TRAITS = {Target("", name) for name in ("Sized", "Send", "Sync", "Unpin")}


@dataclass(frozen=True)
class ImplBlock:
    """An `impl` block or a derive, with its types worked out."""

    path: str
    subject: Meaning
    trait: Meaning | None
    is_inherent: bool
    members: dict[str, list[Declaration]]

    def bindings_for(self, value: Meaning) -> dict[str, Meaning | None]:
        """What the block's type parameters stand for in a value of its type."""
        bindings: dict[str, Meaning | None] = {}
        infer(self.subject, value, bindings)
        return bindings


#: clap derives these, which give the type itself as `default` does.
_DERIVED_PARSERS = ("parse", "parse_from")


class RustMembers(MemberResolver):
    """Finds fields, variants and the items of `impl` blocks and traits."""

    library = LIBRARY
    _blocks: dict[Target | None, list[ImplBlock]] | None = None

    def _blocks_for(self, subject: Target | None) -> list[ImplBlock]:
        """The blocks for one type. Those for any type that meets some bounds stand under None."""
        if self._blocks is None:
            # They are placed as if there were none, with a memo of their own, so that no circle forms.
            self._blocks, memo, self.scopes.memo = {}, self.scopes.memo, Memo()
            self._blocks, self.scopes.memo = self._place_blocks(), memo
        return self._blocks.get(subject, [])

    def _place_blocks(self) -> dict[Target | None, list[ImplBlock]]:
        blocks: dict[Target | None, list[ImplBlock]] = defaultdict(list)
        for path in self.scopes.paths:
            for extension in self.scopes.names(path).surface.extensions:
                subject = self.evaluate(path, extension.subject)
                trait = self.evaluate(path, extension.interface or UNKNOWN)
                if subject is None or (trait and trait.declaration and not is_trait(trait)):
                    continue
                members = defaultdict(list)
                for each in self.extension_members(path, extension):
                    members[each.short_name].append(each)
                block = ImplBlock(path, subject, trait, extension.interface is None, dict(members))
                if subject.sort in _CONCRETE:
                    blocks[subject.target].append(block)
                elif extension.subject.operation is Operation.VARIABLE and trait and trait.declaration:
                    blocks[None].append(block)
        return blocks

    def inherited(self, path: str, declaration: Declaration) -> list[Meaning]:
        """The traits that a trait requires, the nearest first."""
        return self.nearest_first(path, declaration)

    def bases(self, path: str, declaration: Declaration) -> Iterator[Meaning]:
        """The traits that a trait directly requires. Other types have no bases."""
        return filter(None, (self.declared(path, base) for base in declaration.bases))

    def member(self, holder: Meaning | None, name: str, space: int) -> Meaning | None:
        """A member of a module, a type or a value, which is dereferenced until it has one."""
        return holder and self.scopes.memo.ask(self._member, holder, name, space)

    def _member(self, holder: Meaning | None, name: str, space: int) -> Meaning | None:
        for _ in range(_MAX_DEREFERENCES):
            holder = self.typed(holder)
            if holder and holder.declaration and self.is_alias(holder.declaration):
                holder = self.instance(holder)
            if holder is None:
                return None
            found = self._undereferenced_member(holder, name, space)
            if found or name == POINTEE or holder.sort not in (*_CONCRETE, Sort.VARIABLE):
                return found
            holder = self._undereferenced_member(holder, POINTEE, int(Space.VALUE))
        return None

    def _undereferenced_member(self, holder: Meaning, name: str, space: int) -> Meaning | None:
        if holder.sort is Sort.OUTSIDE:
            found = self._outside_member(replace(holder, sort=Sort.BUILT_IN), name, space)
            return found or Meaning(Sort.OUTSIDE, name=name)
        if holder.sort is Sort.BUILT_IN and not name.isdecimal():
            return self._outside_member(holder, name, space)
        found = super().member(holder, name, space)
        if found is None and holder.sort in (Sort.VARIABLE, Sort.ALL_OF):
            return self._blanket_member(holder, name, space)
        return found

    def _outside_member(self, value: Meaning, name: str, space: int) -> Meaning | None:
        found = self.library.member(value, name)
        if found or name in COMMON_METHODS:
            return found
        return self._implemented(value, name, space)

    def type_member(self, value: Meaning, name: str, space: int, *, is_static: bool) -> Meaning | None:
        """A field or variant of a type, or else an item of its `impl` blocks and traits."""
        found = with_self(self._inherited(value, name, space), value) or self._implemented(value, name, space)
        if not found and is_static and name in _DERIVED_PARSERS:
            return self.library.member(Meaning(Sort.BUILT_IN, name=ANY_VALUE, arguments=(value,)), "default")
        return found

    def _inherited(self, value: Meaning, name: str, space: int) -> Meaning | None:
        """A field or variant, or an item of a trait or of the traits that it requires."""
        for holder in self.lineage(value):
            if holder.sort is Sort.BUILT_IN:
                found = self.library.member(holder, name)
            else:
                found = next(self.own_members(holder, name, space), None)
            if found:
                return found
        return None

    def own_members(self, value: Meaning, name: str, space: int) -> Iterator[Meaning]:
        """The fields, variants or trait items of one name in a type's own body."""
        bindings = tuple(type_arguments(value.declaration, value.arguments).items())
        for each in self.scopes.names(value.path).children.get((value.name, name), ()):
            is_in_body = each.label in (RustLabel.FIELD, RustLabel.VARIANT, RustLabel.FLAG) or is_trait(value)
            if is_in_body and each.space & space:
                yield replace(definition(value.path, each), bindings=bindings)

    def _implemented(self, value: Meaning, name: str, space: int) -> Meaning | None:
        blocks = [each for each in self._blocks_for(value.target) if may_be_same(each.subject, value)]
        written = [
            (block, each) for block in blocks for each in block.members.get(name, ()) if each.space & space
        ]
        inherent = [(block, each) for block, each in written if block.is_inherent]
        if written and not inherent and _is_also_derived(blocks, name):
            return None
        if written:
            return with_self(self._choose(inherent or written, value), value)
        for trait in self.traits_of(value):
            found = self._inherited(trait, name, space)
            if found:
                return with_self(found, value)
        anything = Meaning(Sort.BUILT_IN, name=ANY_VALUE, arguments=(value,))
        return self.library.member(anything, name) or self._blanket_member(value, name, space)

    def _choose(self, written: list[tuple[ImplBlock, Declaration]], value: Meaning) -> Meaning | None:
        """One of a type's members of one name. If that is not certain, it is any of them."""
        found = [
            replace(definition(block.path, each), bindings=tuple(block.bindings_for(value).items()))
            for block, each in written
        ]
        if len(found) == 1:
            return replace(found[0], is_chosen=True)
        if len({(block.subject, block.trait, block.path) for block, _ in written}) == 1:
            # They are twins under different conditions.
            return found[0]
        traits = {block.trait and block.trait.target: block.trait for block, _ in written}
        trait = next(iter(traits.values()))
        if len(traits) == 1 and trait and trait.declaration:
            member = written[0][1]
            return self._inherited(replace(trait, arguments=()), member.short_name, member.space)
        return Meaning(
            Sort.EITHER,
            arguments=tuple(replace(with_self(each, value) or each, is_chosen=True) for each in found),
        )

    def traits_of(self, value: Meaning) -> Iterator[Meaning]:
        """The traits that a value is said to have."""
        if value.sort in (Sort.VARIABLE, Sort.ALL_OF):
            return filter(None, value.arguments)
        if is_trait(value):
            return iter([value])
        blocks = (each for each in self._blocks_for(value.target) if may_be_same(each.subject, value))
        return filter(None, (substitute(block.trait, block.bindings_for(value)) for block in blocks))

    def _blanket_member(self, value: Meaning, name: str, space: int) -> Meaning | None:
        """A method of a trait that is implemented for every type with certain others."""
        if not space & Space.FUNCTION:
            return None
        for block in self._blocks_for(None):
            found = block.trait and next(self.own_members(block.trait, name, space), None)
            if found and found.declaration and found.declaration.kind is SymbolKind.METHOD:
                wanted = {each and each.target for each in block.subject.arguments}
                present = {each.target for trait in self.traits_of(value) for each in self.lineage(trait)}
                if wanted - _IMPLICIT_TRAITS <= present and (wanted or value.sort is Sort.INSTANCE):
                    return with_self(found, value)
        return None


def is_trait(value: Meaning) -> bool:
    """Whether a meaning is a trait, or a value of one."""
    return bool(value.declaration and value.declaration.label == RustLabel.TRAIT)


def may_be_same(one: Meaning | None, other: Meaning | None) -> bool:
    """Whether nothing that is known tells two types apart."""
    if one is None or other is None or one.sort not in _CONCRETE or other.sort not in _CONCRETE:
        return True
    return one.target == other.target and all(map(may_be_same, one.arguments, other.arguments))


def _is_also_derived(blocks: list[ImplBlock], name: str) -> bool:
    derived = (block.trait.name for block in blocks if block.trait and not block.members)
    return any(name in DERIVED_METHODS.get(trait, ()) for trait in derived)
