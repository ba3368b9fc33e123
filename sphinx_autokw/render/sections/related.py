"""The few closest files."""

from __future__ import annotations

from ...model.facts import Facts
from ...model.markup import Node
from ...reports.files import FileReport
from ..parts import lines_of, muted, to_file


def related(report: FileReport, facts: Facts) -> list[Node]:
    rows = [(to_file(other.path, report.path), " ", muted("— ", *other.reason)) for other in report.related]
    return lines_of(rows, len(rows), "files")
