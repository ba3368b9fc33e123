"""Python's method resolution order, with the bases that lie outside the tree."""

from __future__ import annotations

import builtins

from ...model.links import Target

#: A class in the tree, or the dotted name of one outside it.
Ancestor = Target | str


def merge(lineages: list[tuple[Ancestor, ...]]) -> tuple[Ancestor, ...]:
    """The C3 merge of each base's own order. Where Python would refuse, the leftmost goes first."""
    if len(lineages) == 1:
        return lineages[0]
    pending = [*lineages, tuple(lineage[0] for lineage in lineages)]
    order = []
    while pending := [lineage for lineage in pending if lineage]:
        heads = [lineage[0] for lineage in pending]
        free = (head for head in heads if not any(head in lineage[1:] for lineage in pending))
        order.append(chosen := next(free, heads[0]))
        pending = [tuple(other for other in lineage if other != chosen) for lineage in pending]
    return tuple(order)


def may_define(outside: str, name: str, overridden: bool) -> bool:
    """Whether a base that we cannot read may have an attribute, and so hide that of a later base."""
    if isinstance(builtin := getattr(builtins, outside, None), type):
        return hasattr(builtin, name)
    # It is sure to have the special methods, likely to have what its heir overrides, and unlikely the rest.
    return overridden or name.startswith("__")
