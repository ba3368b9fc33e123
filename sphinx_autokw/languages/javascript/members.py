"""JavaScript's and TypeScript's rules for members: objects, getters, statics and unions."""

from __future__ import annotations

from msgspec.structs import replace

from ...model.kinds import SymbolKind
from ..syntax.expressions import UNKNOWN
from ..syntax.library import ELEMENT
from ..syntax.members import MemberResolver
from ..syntax.surface import Declaration
from ..syntax.values import Meaning, Sort, one_of, substitute
from .library import ATTACHED, DEFAULT, LIBRARY, NULL, OBJECT_PREFIX, PRIMITIVES, PROTOTYPE
from .names import EXPORTER

#: What a string or a number has too, so that a union with one says nothing.
_COMMON_MEMBERS = ("toString", "valueOf", "length")


class ScriptMembers(MemberResolver):
    """Finds members, also those that are assigned to a definition or shared by the choices of a union."""

    library = LIBRARY

    def common_member(self, holder: Meaning, name: str, space: int) -> Meaning | None:
        """A member of a union. The choices that are known to lack it are ruled out."""
        choices = tuple(each for each in holder.arguments if not self._lacks(each, name, space))
        return super().common_member(replace(holder, arguments=choices), name, space)

    def _lacks(self, value: Meaning | None, name: str, space: int) -> bool:
        if value is None or name in _COMMON_MEMBERS:
            return False
        if value.sort is Sort.BUILT_IN:
            return value.name in PRIMITIVES or value.name == NULL
        return value.sort is Sort.INSTANCE and self.member(value, name, space) is None

    def narrowed(self, value: Meaning | None, proven: Meaning | None, *, keeps: bool) -> Meaning | None:
        """The choices of a value that are of a proven type, or those that are not."""
        if proven is None:
            return value
        wanted = {each.target for each in _choices(proven)}
        left = [
            each
            for each in _choices(value)
            if keeps == any(base.target in wanted for base in self.lineage(each))
        ]
        if keeps and len(left) < len(wanted):
            return proven
        return one_of(left)

    def built_in_member(self, holder: Meaning, name: str) -> Meaning | None:
        """A member of a standard type, or of an object type without a name."""
        if not holder.name.startswith(OBJECT_PREFIX):
            return super().built_in_member(holder, name)
        keys = holder.name.removeprefix(OBJECT_PREFIX).split()
        if name not in keys and ELEMENT in keys:
            name = ELEMENT
        return as_value(holder.argument(keys.index(name))) if name in keys else None

    def member(self, holder: Meaning | None, name: str, space: int) -> Meaning | None:
        """A member of a module, a type or a value, which may also have been assigned to it."""
        if holder and holder.sort is Sort.DEFINITION and holder.name == DEFAULT:
            # The methods of `export default {...}` are listed as the file's own functions.
            method = self.scopes.in_scope(holder.path, ATTACHED + DEFAULT, name, space)
            if method:
                return method
        found = super().member(holder, name, space)
        if found is None and holder and holder.sort is Sort.DEFINITION:
            return self._attached(holder, name, space)
        return found

    def type_member(self, value: Meaning, name: str, space: int, *, is_static: bool) -> Meaning | None:
        """A member that a class defines or inherits, or that is assigned to its prototype."""
        found = super().type_member(value, name, space, is_static=is_static)
        if found is None and not is_static:
            return self.scopes.in_scope(value.path, ATTACHED + value.name + PROTOTYPE, name, space)
        return found

    def _attached(self, holder: Meaning, name: str, space: int) -> Meaning | None:
        """A member that is assigned where a definition is made or exported, or that its namespace adds."""
        homes = [holder.path]
        for key, module in holder.bindings:
            if key == EXPORTER and module:
                found = self.scopes.in_scope(module.path, module.name, name, space)
                if found:
                    return found
                homes.append(module.path)
        attached = (self.scopes.in_scope(home, ATTACHED + holder.name, name, space) for home in homes)
        return next(filter(None, attached), None) or self.scopes.in_scope(
            holder.path, holder.name, name, space
        )

    def behind(self, holder: Meaning) -> Meaning | None:
        if _is_getter(holder):
            return self.typed(holder)
        return super().behind(holder)

    def typed(self, found: Meaning | None) -> Meaning | None:
        """The value of a variable, a field or a getter."""
        if found and found.declaration and _is_getter(found):
            return substitute(self.declared(found.path, found.declaration.type), dict(found.bindings))
        return super().typed(found)

    def is_alias(self, declaration: Declaration) -> bool:
        return declaration.kind is SymbolKind.TYPE and declaration.type != UNKNOWN

    def instance(self, of: Meaning | None, arguments: tuple[Meaning | None, ...] = ()) -> Meaning | None:
        """A value of a type. A function counts as a type, since `new` can call it."""
        of = behind_value(self.typed(of))
        if of and of.declaration and of.declaration.kind is SymbolKind.FUNCTION and not arguments:
            return Meaning(Sort.INSTANCE, of.path, of.name, of.declaration)
        return super().instance(of, arguments)

    def pick(self, members: list[Meaning], *, is_static: bool) -> Meaning | None:
        """The static or the instance member of one name. A getter goes before its setter."""
        fitting = [each for each in members if each.declaration and each.declaration.static == is_static]
        if is_static and not fitting:
            # The members of an enum or a namespace are not marked.
            fitting = [each for each in members if not _is_method(each)]
        return next((each for each in fitting if _is_getter(each)), next(iter(fitting), None))


def _choices(value: Meaning | None) -> list[Meaning]:
    if value and value.sort is Sort.EITHER:
        return list(filter(None, value.arguments))
    return [value] if value else []


def _is_getter(found: Meaning) -> bool:
    return (
        found.sort is Sort.DEFINITION
        and found.declaration is not None
        and found.declaration.label == "getter"
    )


def _is_method(found: Meaning) -> bool:
    return found.declaration is not None and found.declaration.kind is SymbolKind.METHOD


def as_value(found: Meaning | None) -> Meaning | None:
    """The same, but so that a name for it is no link."""
    if found and found.sort is Sort.DEFINITION:
        return Meaning(Sort.ALL_OF, arguments=(found,))
    return found


def behind_value(value: Meaning | None) -> Meaning | None:
    """The definition that `as_value` has wrapped. Anything else stays as it is."""
    if value and value.sort is Sort.ALL_OF and len(value.arguments) == 1:
        wrapped = value.argument(0)
        if wrapped and wrapped.sort is Sort.DEFINITION:
            return wrapped
    return value
