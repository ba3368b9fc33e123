"""The strip under a file's title."""

from __future__ import annotations

from ...index.reports import FileReport
from ...index.summaries import counted
from ...markup import Node, Part, Place
from ...model import Facts
from ..parts import code, joined, link, node, paragraph, size_of


def metadata(report: FileReport, facts: Facts) -> list[Node]:
    items: list[Part] = [facts.language_name, facts.machine_made or report.kind]
    if report.module:
        items.append(node("span", "module ", code(report.module)))
    if facts.text:
        items.append(link(Place("file", report.path, "source"), counted(facts.line_count, "line")))
    items.append(size_of(report.size))
    original = link(Place("original", report.path), " · original", style="extra")
    docs = link(Place("docs", report.path), " · docs", style="extra")
    return [paragraph(*joined(items, " · "), docs, original, style="strip")]
