"""What the classes of a file inherit, implement and override, in the tree and outside it."""

from __future__ import annotations

import builtins
from fnmatch import fnmatchcase

from msgspec.structs import replace

from ....model.kinds import SymbolKind
from ....model.links import Links, Target
from ..libraries import HOOKS, key_of
from ..names import Declaration, Trait
from .evaluator import Evaluator
from .protocols import Protocols
from .values import Value, ValueKind

#: Outside bases that only shape a class, and call none of its methods by name.
_PASSIVE_PACKAGES = ("typing", "typing_extensions", "enum", "abc")


def with_inheritance(links: Links, path: str, evaluator: Evaluator, protocols: Protocols) -> Links:
    """A file's links, with all the fields that are about its classes filled in."""
    classes, declarations = evaluator.classes, evaluator.names[path].declarations
    bases, ancestors, outside_bases, outside_overrides, implementations = {}, {}, {}, {}, []
    overrides: dict[str, tuple[Target, ...]] = {}
    base_names = {}
    for name, declaration in declarations.items():
        if declaration.kind is not SymbolKind.CLASS:
            continue
        cls = Target(path, name)
        if declaration.bases:
            values = classes.bases(cls)
            bases[name] = tuple(map(_class, values))
            names = tuple(each.of if each and each.kind is ValueKind.OUTSIDE else "" for each in values)
            if any(names):
                base_names[name] = names
        if len(classes.ancestry(cls)) > 1:
            ancestors[name] = classes.ancestry(cls)[1:]
        outside = [base for base in classes.outside_bases(cls) if not base.startswith(_PASSIVE_PACKAGES)]
        if libraries := tuple(base for base in outside if "." in base):
            outside_bases[name] = libraries
        implemented = dict(protocols.implemented_by(cls))
        implementations += [(cls, protocol) for protocol in implemented]
        for member in classes.own_members(cls):
            method = f"{name}.{member}"
            if declarations[method].kind is not SymbolKind.METHOD or _is_private(member):
                continue
            above = [classes.member(cls, member, skip_own=True)]
            if not above[0] and (base := _outside_owner(member, declarations[method], outside)):
                outside_overrides[method] = base
            above += [members.get(member) for members in implemented.values()]
            if any(above):
                overrides[method] = tuple(dict.fromkeys(filter(None, above)))
    return replace(
        links,
        bases=bases,
        base_names=base_names,
        ancestors=ancestors,
        overrides=overrides,
        implementations=tuple(implementations),
        outside_bases=outside_bases,
        outside_overrides=outside_overrides,
    )


def _is_private(name: str) -> bool:
    """Python gives such a member a name of its own in each class, so it overrides nothing."""
    return name.startswith("__") and not name.endswith("__")


def _outside_owner(name: str, method: Declaration, bases: list[str]) -> str:
    """The outside base that is known to have a method of this name, or the empty string."""
    if name.startswith("__"):
        return ""
    for base in bases:
        if any(fnmatchcase(name, hook) for hook in HOOKS.get(key_of(base), "").split()):
            return base
    # The code says that it overrides one. Of several bases, it does not say whose.
    unread = [base for base in bases if not hasattr(builtins, base) or hasattr(getattr(builtins, base), name)]
    return unread[0] if Trait.OVERRIDES in method.traits and len(unread) == 1 and "." in unread[0] else ""


def _class(value: Value | None) -> Target | None:
    if value and value.kind is ValueKind.CLASS:
        cls: Target = value.of
        return cls
    return None
