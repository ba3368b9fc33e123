"""Java's rules for members."""

from __future__ import annotations

from ..syntax.expressions import Space
from ..syntax.members import MemberResolver
from ..syntax.values import Meaning
from .library import LIBRARY
from .names import OBJECT


class JavaMembers(MemberResolver):
    """Finds members. Every value has the methods of `Object`."""

    library = LIBRARY

    def member(self, holder: Meaning | None, name: str, space: int) -> Meaning | None:
        """A member of a package, a class or a value, or else a method of `Object`."""
        found = super().member(holder, name, space)
        if found is None and space == Space.FUNCTION:
            return self.library.member(OBJECT, name)
        return found
