"""Python's method resolution order, with the bases that lie outside the tree."""

from __future__ import annotations

import builtins
from collections.abc import Callable, Iterator

from ....model.kinds import CODE_KINDS
from ....model.links import Target
from ....store.memo import Memo, memoized
from ..names import Trait
from .module_names import NamesByPath
from .values import Value, ValueKind

#: A class in the tree, or the dotted name of one outside it.
Ancestor = Target | str

#: Bases from outside the tree that bring no names of their own to hide those of later bases.
_EMPTY_BASES = {"object", "Generic", "Protocol", "ABC"}
_BUILTINS = {ValueKind.SEQUENCE: "list", ValueKind.MAPPING: "dict", ValueKind.TUPLE: "tuple"}
_ENUMS = {"enum.Enum", "enum.IntEnum", "enum.StrEnum", "enum.Flag", "enum.IntFlag"}
_NO_FIELDS = {Trait.CLASS_LEVEL, Trait.INSTANCE_LEVEL}
_AFTER_INIT = ("__post_init__", "__attrs_post_init__", "model_post_init")


class Classes:
    """What the classes of a tree inherit."""

    def __init__(self, names: NamesByPath, memo: Memo, evaluate: Callable[[str, str], Value | None]) -> None:
        self._names, self._memo, self._evaluate = names, memo, evaluate

    def bases(self, cls: Target) -> list[Value | None]:
        return [self._evaluate(cls.path, base) for base in self._names.declaration(cls).bases]

    def lineage(self, cls: Target) -> tuple[Ancestor, ...]:
        """A class's method resolution order, itself first."""
        return self._memo.ask(self._lineage, cls) or (cls, _unseen(cls, 0))

    def _lineage(self, cls: Target) -> tuple[Ancestor, ...]:
        lineages: list[tuple[Ancestor, ...]] = []
        for position, base in enumerate(self.bases(cls)):
            # Classes that inherit from each other in a circle have no order.
            if base and base.kind is ValueKind.CLASS and cls not in (above := self.lineage(base.of)):
                lineages.append(above)
            elif base and base.kind is ValueKind.TYPE and base.arguments[0].kind in _BUILTINS:
                lineages.append((_BUILTINS[base.arguments[0].kind],))
            elif not base or base.kind is not ValueKind.OUTSIDE:
                lineages.append((_unseen(cls, position),))
            elif base.of.rpartition(".")[2] not in _EMPTY_BASES:
                lineages.append((base.of,))
        return cls, *_merge(lineages)

    def ancestry(self, cls: Target) -> tuple[Target, ...]:
        """The part of a class's lineage that is in the tree."""
        return tuple(ancestor for ancestor in self.lineage(cls) if isinstance(ancestor, Target))

    def member(self, cls: Target, name: str, skip_own: bool = False) -> Target | None:
        """The definition that a class's attribute comes from."""
        lineage = self.lineage(cls)
        if skip_own:
            lineage = lineage[1:]
        for owner in lineage:
            if isinstance(owner, str):
                if _may_define(owner, name, skip_own):
                    return None
            elif declaration := self._names[owner.path].declarations.get(
                qualified := _qualified(owner, name)
            ):
                found = Target(owner.path, qualified)
                if Trait.INSTANCE_LEVEL in declaration.traits and len(self.lineage(owner)) > 1:
                    return self.settable(owner, name) or found
                return found
        return None

    def settable(self, cls: Target, name: str) -> Target | None:
        """The inherited property that takes what a class's constructor assigns to an attribute."""
        for owner in self.ancestry(cls)[1:]:
            declaration = self._names[owner.path].declarations.get(f"{owner.symbol}.{name}")
            if declaration and Trait.INSTANCE_LEVEL not in declaration.traits:
                return (
                    Target(owner.path, f"{owner.symbol}.{name}")
                    if Trait.SETTABLE in declaration.traits
                    else None
                )
        return None

    def outside_bases(self, cls: Target) -> list[str]:
        """The dotted names of the classes outside the tree that a class inherits from."""
        return [each for each in self.lineage(cls) if isinstance(each, str) and " " not in each]

    @memoized
    def fields(self, cls: Target) -> dict[str, int | None]:
        """The fields that a data class or the like takes, each with its position if that is sure."""
        if self.member(cls, "__init__") or not (
            Trait.GENERATED_INIT in self._names.declaration(cls).traits or self.outside_bases(cls)
        ):
            return {}
        declarations = {
            name: self._names.declaration(Target(cls.path, f"{cls.symbol}.{name}"))
            for name in self.own_members(cls)
        }
        names = [
            name
            for name, declaration in declarations.items()
            if declaration.kind not in CODE_KINDS and not _NO_FIELDS & {*declaration.traits}
        ]
        is_first = len(self.ancestry(cls)) == 1
        return {name: position if is_first else None for position, name in enumerate(names)}

    def own_members(self, owner: Target) -> list[str]:
        """The names that a class defines itself, or with no symbol a module."""
        return self._names.members_of(owner.path).get(owner.symbol) or []

    @memoized
    def members(self, cls: Target) -> dict[str, Target]:
        """By name: what a class defines, or inherits from the tree."""
        found: dict[str, Target] = {}
        for owner in self.ancestry(cls):
            for name in self.own_members(owner):
                if name not in found:
                    found[name] = Target(owner.path, f"{owner.symbol}.{name}")
        return found

    def initialiser(self, cls: Target) -> Target | None:
        """The method of the tree that a call of a class runs on the new object."""
        for owner in self.lineage(cls):
            if isinstance(owner, str):
                break
            if f"{owner.symbol}.__init__" in self._names[owner.path].declarations:
                return Target(owner.path, f"{owner.symbol}.__init__")
            if Trait.GENERATED_INIT in self._names.declaration(owner).traits:
                break
        else:
            return None
        return next(self._hooks(cls), None)

    def _hooks(self, cls: Target) -> Iterator[Target]:
        for name in _AFTER_INIT:
            if hook := self.member(cls, name):
                yield hook

    def field(self, cls: Target, keyword: str) -> Target | None:
        """The field that a keyword sets. A constructor in the tree has parameters, which are no fields."""
        initialiser = self.initialiser(cls)
        if initialiser and initialiser.symbol.endswith(".__init__"):
            return None
        if self.member(cls, "__new__"):
            return None
        found = self.member(cls, keyword)
        if found is None:
            return None
        declaration = self._names.declaration(found)
        if declaration.kind in CODE_KINDS or Trait.INSTANCE_LEVEL in declaration.traits:
            return None
        return found

    def may_replace(self, attribute: Target, owner: Value) -> bool:
        """Enumerations and metaclasses may turn what a class body assigns into something else."""
        if Trait.CLASS_LEVEL not in self._names.declaration(attribute).traits:
            return False
        for ancestor in self.lineage(owner.of):
            if isinstance(ancestor, str):
                if ancestor in _ENUMS:
                    return True
            elif owner.kind is not ValueKind.CLASS and self._names.declaration(ancestor).value:
                return True
        return False


def _qualified(owner: Target, name: str) -> str:
    """Outside the class `Safe`, its `__code` is called `_Safe__code`."""
    if "__" in name:
        private = name.removeprefix("_" + owner.symbol.rpartition(".")[2].lstrip("_"))
        name = private if private.startswith("__") else name
    return f"{owner.symbol}.{name}"


def _unseen(cls: Target, position: int) -> str:
    return f"base {position} of {cls.symbol} in {cls.path}"


def _merge(lineages: list[tuple[Ancestor, ...]]) -> tuple[Ancestor, ...]:
    """The C3 merge of each base's own order. Where Python would refuse, the leftmost goes first."""
    if len(lineages) < 2:
        return next(iter(lineages), ())
    pending = [*lineages, tuple(lineage[0] for lineage in lineages)]
    order = []
    while pending:
        heads = [lineage[0] for lineage in pending]
        free = (head for head in heads if not any(head in lineage[1:] for lineage in pending))
        chosen = next(free, heads[0])
        order.append(chosen)
        remaining = (tuple(other for other in lineage if other != chosen) for lineage in pending)
        pending = [lineage for lineage in remaining if lineage]
    return tuple(order)


def _may_define(outside: str, name: str, overridden: bool) -> bool:
    """Whether a base that we cannot read may have an attribute, and so hide that of a later base."""
    builtin = getattr(builtins, outside, None)
    if isinstance(builtin, type):
        return hasattr(builtin, name)
    # It is sure to have the special methods, likely to have what its heir overrides, and unlikely the rest.
    return overridden or name.startswith("__")
