"""TypeScript's rules for a value that has one of several types."""

from __future__ import annotations

from abc import ABC

from msgspec.structs import replace

from ..syntax.values import Meaning, Sort, one_of
from .calls import ScriptCallResolver
from .library import (
    NULL,
    PRIMITIVES,
)

#: What a string or a number has too, so that a union with one says nothing.
_COMMON_MEMBERS = ("toString", "valueOf", "length")


class ScriptUnionResolver(ScriptCallResolver, ABC):
    def common_member(self, holder: Meaning, name: str, space: int) -> Meaning | None:
        """Code that names a member has ruled out the choices that are known to lack it."""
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


def _choices(value: Meaning | None) -> list[Meaning]:
    if value and value.sort is Sort.EITHER:
        return list(filter(None, value.arguments))
    return [value] if value else []
