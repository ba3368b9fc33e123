"""What is known of a language's own library: enough to follow a project's types through its containers."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from functools import cached_property

from .expressions import SELF
from .values import Meaning, Sort, substitute

#: The member that gives what a pointer leads to. All that the pointer lacks is sought there.
POINTEE = "*"
#: The member that gives an element, by index.
ELEMENT = "[]"
#: The member that gives what a loop yields.
EACH = "for"
#: The member that gives the function which a value can stand for.
CALLED = "()"
_TOKEN = re.compile(r"[<>]|[^<>,\s]+")


class Library:
    """Reads a table such as `{"List Set": {"get first": "fn<$0>", "[]": "$0", "copy": "fn<Self>"}}`.

    `$0` is the type's first argument and `_` is unknown. `fn<R, P>` takes a `P` and gives an `R`. `$T` is
    inferred from a call's arguments. The members of `""` are the names that need no type before them.
    """

    def __init__(self, table: Mapping[str, Mapping[str, str]]) -> None:
        self._table = table

    @cached_property
    def _members(self) -> dict[tuple[str, str], Meaning | None]:
        return {
            (type_name, member): next(_types(iter(_TOKEN.findall(written))))
            for type_names, members in self._table.items()
            for names, written in members.items()
            for type_name in type_names.split(" ")
            for member in names.split()
        }

    def has_member(self, name: str) -> bool:
        """Whether any of its types has a member of this name."""
        return any(member == name for _, member in self._members)

    def member(self, holder: Meaning, name: str) -> Meaning | None:
        """The type of a member of something outside the tree."""
        found = self._members.get((holder.name, name))
        if found is None:
            return None
        bindings = {f"${position}": each for position, each in enumerate(holder.arguments)}
        return substitute(found, {**bindings, SELF: holder})


def _types(tokens: Iterator[str]) -> Iterator[Meaning | None]:
    """Those up to the closing bracket."""
    names: list[str] = []
    for token in tokens:
        if token == "<":
            yield Meaning(Sort.BUILT_IN, name=names.pop(), arguments=tuple(_types(tokens)))
            continue
        if names:
            yield _plain(names.pop())
        if token == ">":
            return
        names.append(token)
    yield from map(_plain, names)


def _plain(name: str) -> Meaning | None:
    if name == "_":
        return None
    if name == SELF or name.startswith("$"):
        return Meaning(Sort.VARIABLE, name=name)
    return Meaning(Sort.BUILT_IN, name=name)
