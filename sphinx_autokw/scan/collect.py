"""Small helpers for filling the model, shared by the scanners."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

from ..model import Keyword, Reference
from .lines import Lines

MAX_SIGNATURE = 400


def group_keywords(found: Iterable[tuple[str, str, int]]) -> tuple[Keyword, ...]:
    """Keywords from (term, kind, line) sightings."""
    lines = defaultdict(set)
    for term, kind, line in found:
        lines[term, kind].add(line)
    return tuple(Keyword(term, kind, tuple(sorted(at))) for (term, kind), at in lines.items())


def group_references(found: Iterable[tuple[str, int, int]], lines: Lines) -> tuple[Reference, ...]:
    """References from (expression, offset, length) sightings, given in text order."""
    offsets = defaultdict(list)
    for expression, offset, length in found:
        offsets[expression, length].append(offset)
    return tuple(
        Reference(expression, length, tuple(at), tuple(map(lines.at, at)))
        for (expression, length), at in offsets.items()
    )


def one_line(code: str, limit: int = MAX_SIGNATURE) -> str:
    """Code that may span lines, tidied into one of at most `limit` characters."""
    if "\n" in code:
        code = " ".join(code[: limit * 8].split())
        for opening, closing in ("()", "[]", "{}"):
            code = code.replace(f"{opening} ", opening).replace(f", {closing}", closing)
            code = code.replace(f" {closing}", closing)
    return code if len(code) <= limit else code[: limit - 1].rstrip() + "…"
