"""The hits of `autokw find` with their code and their nearest callers."""

from __future__ import annotations

from msgspec.structs import asdict

from ..index.index import Index
from ..index.search.rules import FILE, FOLDER
from ..model.kinds import Role
from ..model.links import Target
from .code import first_line
from .entries import PlaceRecord
from .find import Hit

_CALLERS = 3
#: A hit outside any definition gets so many lines on each side.
_CONTEXT = 3
_CALLING = (Role.CALL, Role.CONSTRUCT, Role.DECORATE)


class Excerpt(Hit, frozen=True, kw_only=True):
    """A hit with the code of its definition, or the lines around it."""

    #: Empty for a whole file or a folder, and where the source is withheld.
    source: str
    source_line: int
    #: The nearest, each with the line of its call, and how many there are.
    callers: list[PlaceRecord]
    caller_count: int


def excerpt_of(index: Index, hit: Hit, with_source: bool) -> Excerpt:
    """A hit, with all that is quoted for it."""
    if hit.kind == FOLDER or (hit.kind == FILE and hit.line == 1):
        return Excerpt(**asdict(hit), source="", source_line=0, callers=[], caller_count=0)
    facts = index.facts[hit.path]
    lines = facts.text.removesuffix("\n").split("\n")
    start, end = max(1, hit.line - _CONTEXT), hit.line + _CONTEXT
    symbol = next(
        (each for each in facts.symbols if (each.name, each.line) == (hit.name, hit.start_line)), None
    )
    if symbol:
        start, end = first_line(lines, symbol), symbol.end_line
    source = "\n".join(lines[start - 1 : end]) if with_source and not facts.machine_made else ""
    callers = _callers(index, Target(hit.path, hit.name)) if symbol else []
    return Excerpt(
        **asdict(hit), source=source, source_line=start, callers=callers[:_CALLERS], caller_count=len(callers)
    )


def _callers(index: Index, target: Target) -> list[PlaceRecord]:
    """Those of its own file first, then those of its folder, and tests last."""
    folder, found = target.path.rpartition("/")[0], dict[tuple[str, str], PlaceRecord]()
    uses = index.views.uses_of(target)
    for use in sorted(
        uses, key=lambda use: (use.test, use.path != target.path, not use.path.startswith(folder))
    ):
        for site in use.sites:
            if site.role in _CALLING:
                found.setdefault((use.path, site.owner), PlaceRecord(use.path, site.owner, site.line))
    return list(found.values())
