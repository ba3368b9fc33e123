"""Which library files to read first."""

from __future__ import annotations

from collections.abc import Mapping
from math import sqrt

from ..markup import Part
from .graph import Graph
from .kinds import is_vendored
from .reports import Reading
from .web import Web, top_level

#: A file's length counts up to here. Beyond it, a file is a table or a dumping ground.
_LONG_ENOUGH = 2000


def reading_order(web: Web, graph: Graph, summaries: Mapping[str, tuple[Part, ...]]) -> list[Reading]:
    """Core files are much used, use much, and define much. Hubs define nothing, and helpers use nothing."""
    users: dict[str, set[str]] = {path: set() for path in graph.scores}
    for path in graph.scores:
        for other in (*web.strengths[path], *graph.imports[path]):
            if other in users:
                users[other].add(path)
    scored = []
    for path, rank in graph.scores.items():
        facts = web.files[path]
        code = [s for s in facts.symbols if s.kind in ("class", "function", "method") and not s.local]
        defined = len({line for symbol in code for line in range(symbol.line, symbol.end_line + 1)})
        if not defined or path.endswith(".pyi"):
            continue
        used = len(web.strengths[path])
        score = (
            rank**0.25
            * sqrt(1 + len(users[path]))
            * min(defined, _LONG_ENOUGH) ** 0.75
            * (1 + min(used, 20)) ** 0.25
        )
        best = max(
            top_level(facts) or code, key=lambda s: (web.user_count(path, s.name), s.end_line - s.line)
        )
        known_for = best.name if web.user_count(path, best.name) else ""
        reading = Reading(path, summaries[path], facts.line_count, len(users[path]), known_for)
        # A copy of another project, however much it is used, is no way into this one.
        scored.append(((is_vendored(path), -round(score, 3)), reading))
    return [reading for _, reading in sorted(scored, key=lambda pair: pair[0])]
