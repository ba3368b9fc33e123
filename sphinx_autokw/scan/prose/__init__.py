"""Docstrings, doc comments and introductions, parsed into `markup`."""

from __future__ import annotations

from ...model import Prose


def read_prose(text: str, syntax: str, line: int) -> Prose | None:
    """Parse dedented text. `syntax` is `docstring`, `comment`, `rst` or `markdown`."""
    first = " ".join(text.strip().split("\n\n")[0].split())
    return Prose((first,), (), line) if first else None
