"""Finds the members of types, through bases, extensions and type parameters."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import ClassVar

from msgspec.structs import replace

from ...model.kinds import FUNCTION_KINDS, VALUE_KINDS, SymbolKind
from ...model.links import Target
from ...store.memo import Memo
from .expressions import FUNCTION, SELF, TUPLE, Expression
from .library import POINTEE, Library
from .names import NameResolver
from .surface import Declaration, Extension
from .values import Meaning, Sort, bounded, definition, infer, one_of, substitute

TYPES = (SymbolKind.CLASS, SymbolKind.ENUM, SymbolKind.TYPE)
_MAX_STEPS = 8
_MAX_ANCESTORS = 60


class MemberResolver:
    """Finds the members of modules, types and values, and the types that declarations have."""

    library: ClassVar[Library] = Library({})

    def __init__(self, scopes: NameResolver) -> None:
        self.scopes, self.evaluate = scopes, scopes.linker.evaluate
        self._extensions: dict[Target, list[tuple[str, Extension]]] | None = None

    def declared(self, path: str, expression: Expression) -> Meaning | None:
        """The type that an expression of a surface gives, remembered."""
        return self.scopes.memo.ask(self._declared, path, expression)

    def _declared(self, path: str, expression: Expression) -> Meaning | None:
        return bounded(self.typed(self.evaluate(path, expression)))

    def typed(self, found: Meaning | None) -> Meaning | None:
        """The value of a variable or field. Anything else is its own value."""
        if not found or found.sort is not Sort.DEFINITION or not found.declaration:
            return found
        if found.declaration.kind not in VALUE_KINDS:
            return found
        return substitute(self.declared(found.path, found.declaration.type), dict(found.bindings))

    def instance(self, of: Meaning | None, arguments: tuple[Meaning | None, ...] = ()) -> Meaning | None:
        """A value of a type. An alias gives way to what it stands for."""
        of = self.typed(of)
        if of and of.sort is Sort.OUTSIDE:
            return Meaning(Sort.BUILT_IN, of.path, of.name, arguments=arguments)
        if not of or of.sort is not Sort.DEFINITION or not of.declaration:
            return of
        declaration = of.declaration
        if declaration.kind in FUNCTION_KINDS:
            return replace(of, bindings=(*of.bindings, *type_arguments(declaration, arguments).items()))
        if self.is_alias(declaration):
            bindings = {**dict(of.bindings), **type_arguments(declaration, arguments)}
            return substitute(self.declared(of.path, declaration.type), bindings)
        return Meaning(Sort.INSTANCE, of.path, of.name, declaration, arguments)

    def is_alias(self, declaration: Declaration) -> bool:
        """Whether a type is only another name for `Declaration.type`."""
        return declaration.kind is SymbolKind.TYPE

    def member(self, holder: Meaning | None, name: str, space: int) -> Meaning | None:
        """A member of a module, a type or a value, sought through variables, aliases and pointers."""
        for _ in range(_MAX_STEPS):
            if holder is None:
                return None
            found = self._direct_member(holder, name, space)
            if found:
                return found
            holder = self.behind(holder)
        return None

    def behind(self, holder: Meaning) -> Meaning | None:
        """Where a member is sought next: in a variable's value, or in what a pointer leads to."""
        if holder.sort is Sort.BUILT_IN:
            return self.library.member(holder, POINTEE)
        if holder.sort is not Sort.DEFINITION or not holder.declaration:
            return None
        if holder.declaration.kind in VALUE_KINDS:
            return self.typed(holder)
        if self.is_alias(holder.declaration):
            return self.instance(holder)
        return None

    def _direct_member(self, holder: Meaning, name: str, space: int) -> Meaning | None:
        match holder.sort:
            case Sort.MODULE:
                return self.scopes.module_member(holder, name, space)
            case Sort.PACKAGE:
                return self.scopes.package_member(holder, name, space)
            case Sort.OUTSIDE:
                return self.library.member(holder, name) or Meaning(Sort.OUTSIDE, holder.path, name)
            case Sort.BUILT_IN:
                return self.built_in_member(holder, name)
            case Sort.VARIABLE | Sort.ALL_OF:
                members = (self.member(each, name, space) for each in holder.arguments)
                return with_self(next(filter(None, members), None), holder)
            case Sort.EITHER:
                return self.common_member(holder, name, space)
            case Sort.INSTANCE:
                return self.type_member(holder, name, space, is_static=False)
        return self._definition_member(holder, name, space)

    def built_in_member(self, holder: Meaning, name: str) -> Meaning | None:
        """A member of a tuple, or of a type that the language's `Library` knows."""
        if holder.name == TUPLE and name.isdecimal():
            return holder.argument(int(name))
        return self.library.member(holder, name)

    def common_member(self, holder: Meaning, name: str, space: int) -> Meaning | None:
        """A member of a value that is one of several. It names a definition only if all have that one."""
        members = [self.member(each, name, space) for each in holder.arguments]
        are_defined = all(each and each.sort is Sort.DEFINITION for each in members)
        if are_defined and len({each.target for each in members if each}) == 1:
            return members[0]
        return one_of(map(self.typed, members))

    def _definition_member(self, holder: Meaning, name: str, space: int) -> Meaning | None:
        declaration = holder.declaration
        if declaration and declaration.kind is SymbolKind.NAMESPACE:
            return self.scopes.in_scope(holder.path, holder.name, name, space)
        if declaration and declaration.kind in TYPES and not self.is_alias(declaration):
            return self.type_member(replace(holder, sort=Sort.INSTANCE), name, space, is_static=True)
        return self.scopes.child(holder.path, holder.name, name, space)

    def type_member(self, value: Meaning, name: str, space: int, *, is_static: bool) -> Meaning | None:
        """A member of an instance, or of its type itself: its own, else the nearest that it inherits."""
        for holder in self.lineage(value):
            if holder.sort is Sort.INSTANCE:
                found = self.pick(list(self.own_members(holder, name, space)), is_static=is_static)
            else:
                found = self._direct_member(holder, name, space)
            if found:
                return with_self(found, value)
        return None

    def pick(self, members: list[Meaning], *, is_static: bool) -> Meaning | None:
        """The language's choice among one type's members of one name."""
        return next(iter(members), None)

    def own_members(self, value: Meaning, name: str, space: int) -> Iterator[Meaning]:
        """A type's members of one name: those in its body, then those of its extensions."""
        extensions = self.extensions_of(value)
        names = self.scopes.names(value.path)
        elsewhere = {
            each for path, extension in extensions if path == value.path for each in extension.members
        }
        for declaration in names.children.get((value.name, name), ()):
            if declaration.space & space and (declaration.name, declaration.overload) not in elsewhere:
                bindings = tuple(type_arguments(value.declaration, value.arguments).items())
                yield replace(definition(value.path, declaration), bindings=bindings)
        for path, extension in extensions:
            for declaration in self.extension_members(path, extension, name):
                if declaration.space & space:
                    inferred: dict[str, Meaning | None] = {}
                    infer(self.declared(path, extension.subject), value, inferred)
                    yield replace(definition(path, declaration), bindings=tuple(inferred.items()))

    def extension_members(self, path: str, extension: Extension, name: str = "") -> Iterator[Declaration]:
        """The members of an extension that have one name, or all of them."""
        for qualified, overload in extension.members:
            if qualified.endswith(name):
                for declaration in self.scopes.names(path).by_name.get(qualified, ()):
                    if declaration.overload == overload and name in ("", declaration.short_name):
                        yield declaration

    def extensions_of(self, value: Meaning) -> list[tuple[str, Extension]]:
        """The extensions of a type, each with its file. Those that implement nothing come first."""
        if self._extensions is None:
            # They are placed as if there were none, with a memo of their own, so that no circle forms.
            self._extensions, memo, self.scopes.memo = {}, self.scopes.memo, Memo()
            self._extensions, self.scopes.memo = self._place_extensions(), memo
        return self._extensions.get(value.target, [])

    def _place_extensions(self) -> dict[Target, list[tuple[str, Extension]]]:
        written = [
            (path, each) for path in self.scopes.paths for each in self.scopes.names(path).surface.extensions
        ]
        found = defaultdict(list)
        for path, extension in sorted(written, key=lambda each: each[1].interface is not None):
            subject = self.evaluate(path, extension.subject)
            if subject and subject.sort in (Sort.INSTANCE, Sort.BUILT_IN):
                found[subject.target].append((path, extension))
        return found

    def lineage(self, value: Meaning) -> list[Meaning]:
        """An instance, followed by the same value as an instance of each type that it inherits from."""
        if not value.declaration:
            return [value]
        inherited = self.scopes.memo.ask(self.inherited, value.path, value.declaration) or ()
        bindings = type_arguments(value.declaration, value.arguments)
        return [value, *filter(None, (substitute(each, bindings) for each in inherited))]

    def inherited(self, path: str, declaration: Declaration) -> list[Meaning]:
        """All that a type inherits from, depth first, but each after all that inherit from it."""
        own = Target(path, declaration.name)
        ordered: dict[Target, Meaning] = {}
        for base in self.bases(path, declaration):
            for each in self.lineage(base):
                if each.target != own:
                    ordered[each.target] = ordered.pop(each.target, each)
        return list(ordered.values())[:_MAX_ANCESTORS]

    def nearest_first(self, path: str, declaration: Declaration) -> list[Meaning]:
        """The same as `inherited`, but breadth first."""
        reached = [Meaning(Sort.INSTANCE, path, declaration.name, declaration)]
        seen = {reached[0].target}
        for holder in reached:
            if holder.declaration and len(reached) < _MAX_ANCESTORS:
                bindings = type_arguments(holder.declaration, holder.arguments)
                for base in self.bases(holder.path, holder.declaration):
                    if base.target not in seen:
                        seen.add(base.target)
                        reached.append(substitute(base, bindings) or base)
        return reached[1:]

    def bases(self, path: str, declaration: Declaration) -> Iterator[Meaning]:
        """What a type directly extends, embeds or is made to implement."""
        for namesake in self.scopes.names(path).by_name.get(declaration.name, ()):
            yield from filter(None, (self.declared(path, base) for base in namesake.bases))
        for home, extension in self.extensions_of(definition(path, declaration)):
            if extension.interface:
                yield from filter(None, [self.declared(home, extension.interface)])


def function_type(result: Meaning | None, *parameters: Meaning | None) -> Meaning:
    """The type of a function with this result and these parameters."""
    return Meaning(Sort.BUILT_IN, name=FUNCTION, arguments=(result, *parameters))


def with_self(found: Meaning | None, receiver: Meaning) -> Meaning | None:
    """A member with `Self` bound to the value on which it was found."""
    if not found or found.sort is not Sort.DEFINITION:
        return found
    return replace(found, bindings=(*found.bindings, (SELF, receiver)))


def type_arguments(
    declaration: Declaration | None, arguments: tuple[Meaning | None, ...]
) -> dict[str, Meaning | None]:
    """A declaration's type parameters by name, each with the argument that it is given."""
    if not declaration or not arguments:
        return {}
    return {each.name: value for each, value in zip(declaration.type_parameters, arguments, strict=False)}
