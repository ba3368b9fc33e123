"""What a name in a role or a directive means. It takes the short forms that `autokw show` takes."""

from __future__ import annotations

from ..model.links import Target
from ..settings import UserError, nearest
from .site import Site

_CANDIDATES = 5


def candidates(site: Site, name: str) -> list[Target]:
    """The definitions or files that a name may mean. A whole name means one, whatever else ends like it."""
    from ..queries.meanings import ends_in, meanings

    if found := site.catalog.symbol(name):
        return [found]
    path, _, own = name.partition("::")
    if path in site.catalog.symbols:
        return [
            Target(path, each) for each in dict.fromkeys(site.catalog.symbols[path]) if ends_in(each, own)
        ]
    with site.project.asking():
        return meanings(site.index, name)


def ambiguity(name: str, targets: list[Target]) -> str:
    """The message for a name with several meanings."""
    spelled = (f"{each.path}::{each.symbol}".removesuffix("::") for each in targets[:_CANDIDATES])
    return f"{name!r} has {len(targets)} meanings. Write one in full, such as {', '.join(spelled)}."


def target_of(site: Site, name: str) -> Target:
    """The one definition or file that is meant. A `UserError` says why there is none."""
    name = name.removesuffix("()")
    found = [Target(name)] if name in site.catalog.files else candidates(site, name)
    if len(found) > 1:
        raise UserError(ambiguity(name, found))
    if not found:
        path, _, own = name.partition("::")
        near = nearest(own, site.catalog.symbols[path]) if path in site.catalog.symbols else ""
        raise UserError(
            f"the map has no definition {name!r}. {near or nearest(name, site.catalog.names)}".strip()
        )
    return found[0]
