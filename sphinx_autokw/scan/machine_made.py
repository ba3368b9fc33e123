"""Tell files that nobody writes by hand."""

from __future__ import annotations

from ..model import Source


def machine_made(source: Source) -> str:
    """`generated`, `minified`, `lock file`, or nothing."""
    return ""
