"""The listing, last and at full width."""

from __future__ import annotations

from ...index.reports import FileReport
from ...index.summaries import counted
from ...markup import Node
from ...model import Facts
from ..parts import folded, muted, paragraph

_EXCERPT = 1000
_FOLDED_FROM = 100


def source(report: FileReport, facts: Facts) -> list[Node]:
    if not facts.text:
        return []
    if facts.machine_made in ("minified", "lock file") and len(facts.text) > _EXCERPT:
        excerpt = Node("pre", (facts.text[:_EXCERPT],), "text", style="excerpt")
        return [paragraph(muted(f"The first {_EXCERPT:,} characters:")), excerpt]
    listing = Node("listing", value=report.path)
    if facts.machine_made and facts.line_count > _FOLDED_FROM:
        return [folded(counted(facts.line_count, "generated line"), listing)]
    return [listing]
