"""Which library files to read first."""

from __future__ import annotations

from collections.abc import Mapping
from math import sqrt

from ..index.index import Index, top_level
from ..languages.conventions import is_vendored
from ..model.kinds import SymbolKind
from ..model.links import Target
from ..model.markup import Part
from ..model.record import Record

#: A file's length counts up to here. Beyond it, a file is a table or a dumping ground.
_LONG_ENOUGH = 2000


class Reading(Record):
    """A file worth reading early, with the grounds."""

    path: str
    summary: tuple[Part, ...]
    lines: int
    #: How many library files use its definitions, and the definition that most of them use.
    users: int
    best_known: str


def reading_order(index: Index, summaries: Mapping[str, tuple[Part, ...]]) -> list[Reading]:
    """Core files are much used, use much, and define much. Hubs define nothing, and helpers use nothing."""
    users: dict[str, set[str]] = {path: set() for path in index.imports.scores}
    for path in index.imports.scores:
        for other in (*index.graph.strengths(path), *index.imports.imports[path]):
            if other in users:
                users[other].add(path)
    scored = []
    for path, rank in index.imports.scores.items():
        facts = index.facts[path]
        code = [
            s
            for s in facts.symbols
            if s.kind in (SymbolKind.CLASS, SymbolKind.FUNCTION, SymbolKind.METHOD) and not s.local
        ]
        defined = len({line for symbol in code for line in range(symbol.line, symbol.end_line + 1)})
        if not defined or index.is_stub(path):
            continue
        used = len(index.graph.strengths(path))
        score = (
            rank**0.25
            * sqrt(1 + len(users[path]))
            * min(defined, _LONG_ENOUGH) ** 0.75
            * (1 + min(used, 20)) ** 0.25
        )
        best = max(
            top_level(facts) or code,
            key=lambda s: (index.views.user_count(Target(path, s.name)), s.end_line - s.line),
        )
        known_for = best.name if index.views.user_count(Target(path, best.name)) else ""
        reading = Reading(path, summaries[path], facts.line_count, len(users[path]), known_for)
        # A copy of another project, however much it is used, is no way into this one.
        scored.append(((is_vendored(path), -round(score, 3)), reading))
    return [reading for _, reading in sorted(scored, key=lambda pair: pair[0])]
