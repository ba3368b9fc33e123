"""Go's rules for members: methods anywhere in a package, embedded types, and underlying types."""

from __future__ import annotations

from collections.abc import Iterator

from msgspec.structs import replace

from ..syntax.members import MemberResolver, type_arguments
from ..syntax.surface import Declaration
from ..syntax.values import Meaning, Sort, substitute
from .library import LIBRARY, UNNAMED, GoLabel
from .packages import GoPackages


class GoMembers(MemberResolver):
    """Finds fields and methods, also through embedded and underlying types."""

    library = LIBRARY
    scopes: GoPackages

    def is_alias(self, declaration: Declaration) -> bool:
        return declaration.label == GoLabel.ALIAS

    def member(self, holder: Meaning | None, name: str, space: int) -> Meaning | None:
        return holder and self.scopes.memo.ask(super().member, holder, name, space)

    def behind(self, holder: Meaning) -> Meaning | None:
        """Where a member is sought next, which may be the type that a named type is made from."""
        return super().behind(holder) or self._underlying(holder)

    def _underlying(self, value: Meaning) -> Meaning | None:
        """What `type Name Other` is made from."""
        if value.sort is not Sort.INSTANCE or not value.declaration:
            return None
        bindings = type_arguments(value.declaration, value.arguments)
        return substitute(self.declared(value.path, value.declaration.type), bindings)

    def type_member(self, value: Meaning, name: str, space: int, *, is_static: bool) -> Meaning | None:
        """A field or method of a type, or else of the nearest type that it embeds."""
        found = (each for holder in self.lineage(value) for each in self.own_members(holder, name, space))
        return next(found, None)

    def own_members(self, value: Meaning, name: str, space: int) -> Iterator[Meaning]:
        """A type's field or method of one name, from any file of its package."""
        if value.sort is not Sort.INSTANCE:
            return
        found = self.scopes.child(value.path, value.name, name, space)
        if found is None and not value.name.startswith(UNNAMED):
            namesakes = self.scopes.definitions(self.scopes.package_of(value.path)).get(
                f"{value.name}.{name}", ()
            )
            found = next(iter(namesakes), None)
        if found and found.declaration:
            # A method has its own names for the parameters of its type.
            named_by = found.declaration if found.declaration.type_parameters else value.declaration
            yield replace(found, bindings=tuple(type_arguments(named_by, value.arguments).items()))

    def bases(self, path: str, declaration: Declaration) -> Iterator[Meaning]:
        """The types that a struct or an interface embeds."""
        return filter(None, (self.declared(path, base) for base in declaration.bases))

    def inherited(self, path: str, declaration: Declaration) -> list[Meaning]:
        """All embedded types, the shallowest first."""
        return self.nearest_first(path, declaration)
