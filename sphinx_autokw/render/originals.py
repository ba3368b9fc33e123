"""Links to a file where its project keeps it."""

from __future__ import annotations

from urllib.parse import quote


def original_url(template: str | None, path: str, line: int) -> str | None:
    """`autokw_source_url`, filled in."""
    return template and template.replace("{line}", str(line)).replace("{path}", quote(path))
