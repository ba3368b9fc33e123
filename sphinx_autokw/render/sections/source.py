"""The listing, last and at full width."""

from __future__ import annotations

from ...model.facts import Facts
from ...model.kinds import MachineMade
from ...model.markup import Node, Tag
from ...reports.files import FileReport
from ...reports.wording import counted
from ..parts import folded, muted, paragraph

_EXCERPT = 1000
_FOLDED_FROM = 100


def is_excerpted(facts: Facts) -> bool:
    """Whether only its start is shown, since nobody would read the rest."""
    return facts.machine_made in (MachineMade.MINIFIED, MachineMade.LOCK_FILE) and len(facts.text) > _EXCERPT


def source(report: FileReport, facts: Facts) -> list[Node]:
    if not facts.text:
        return []
    if is_excerpted(facts):
        excerpt = Node(Tag.PRE, (facts.text[:_EXCERPT],), "text", style="excerpt")
        return [paragraph(muted(f"The first {_EXCERPT:,} characters:")), excerpt]
    listing = Node(Tag.LISTING, value=report.path)
    if facts.machine_made and facts.line_count > _FOLDED_FROM:
        return [folded(counted(facts.line_count, "generated line"), listing)]
    return [listing]
