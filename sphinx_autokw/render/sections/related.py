"""The few closest files."""

from __future__ import annotations

from ...index.reports import FileReport
from ...markup import Node
from ...model import Facts
from ..parts import lines_of, muted, to_file


def related(report: FileReport, facts: Facts) -> list[Node]:
    rows = [(to_file(other.path, report.path), " ", muted("— ", *other.reason)) for other in report.related]
    return lines_of(rows, len(rows), "files")
