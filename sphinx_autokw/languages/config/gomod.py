"""`go.mod` and `go.work`: their directives."""

from __future__ import annotations

import re

from ...model.facts import Facts, Source
from ...model.kinds import SymbolKind
from .outline import Outline

_DIRECTIVE = re.compile(
    r"^(module|go|toolchain|godebug|require|tool|replace|exclude|retract|use) (?:\([^()]*\))?", re.M
)


def scan(source: Source) -> Facts:
    """List the directives of a `go.mod` or `go.work` file."""
    outline = Outline(source, ("//",))
    for directive in _DIRECTIVE.finditer(source.text):
        outline.add(directive[1], SymbolKind.KEY, directive.start(), directive.end(), label="directive")
    return outline.facts()
