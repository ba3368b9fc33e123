"""What a file is for."""

from __future__ import annotations

from ...index.reports import FileReport
from ...index.summaries import listed
from ...markup import Node, Part
from ...model import Facts, Problem
from ..parts import chips, line_number, node, paragraph, to_file, to_line
from ..prose import mentions_of, with_links


def overview(report: FileReport, facts: Facts) -> list[Node]:
    if facts.problem:
        return [_problem(report.path, facts, facts.problem)]
    blocks: list[Node] = []
    if facts.doc:
        mentions = mentions_of(report, facts).get("")
        blocks += [paragraph(node("strong", facts.title))] if facts.title else []
        first = paragraph(
            *with_links(facts.doc.summary, mentions), " ", line_number(report.path, facts.doc.line)
        )
        blocks.append(node("div", first, *with_links(facts.doc.rest, mentions), style="prose"))
    elif sentences := [*report.summary, *_users(report)]:
        blocks.append(paragraph(*sentences))
    if report.concepts:
        terms = report.concepts
        blocks.append(
            chips(
                to_line(report.path, term.lines[0], term.form) if term.lines else term.form for term in terms
            )
        )
    return blocks


def _users(report: FileReport) -> list[Part]:
    users = [importer for importer in report.importers if importer.kind != "test" and not importer.document]
    strongest = [to_file(user.path, report.path) for user in users if user.path in report.role.users][:3]
    return [" Used by ", *listed(strongest, len(users)), "."] if strongest else []


def _problem(path: str, facts: Facts, problem: Problem) -> Node:
    where: list[Part] = []
    if problem.line:
        label = f"Line {problem.line}"
        where = [to_line(path, problem.line, label) if problem.line <= facts.line_count else label, ": "]
    return Node("admonition", (paragraph(*where, problem.message),), "Not analysed", "warning")
