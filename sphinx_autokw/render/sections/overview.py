"""What a file is for."""

from __future__ import annotations

from ...model.facts import Facts, Problem
from ...model.kinds import FileKind
from ...model.markup import Look, Node, Part, Tag
from ...reports.files import FileReport
from ...reports.summaries import listed
from ..parts import chips, line_number, node, paragraph, to_file, to_line
from ..prose import mentions_of, with_links


def overview(report: FileReport, facts: Facts) -> list[Node]:
    if facts.problem:
        return [_problem(report.path, facts, facts.problem)]
    blocks: list[Node] = []
    if facts.doc:
        mentions = mentions_of(report, facts).get("")
        blocks += [paragraph(node(Tag.STRONG, facts.title))] if facts.title else []
        first = paragraph(
            *with_links(facts.doc.summary, mentions), " ", line_number(report.path, facts.doc.line)
        )
        blocks.append(node(Tag.DIV, first, *with_links(facts.doc.rest, mentions), style=Look.PROSE))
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
    users = [
        importer for importer in report.importers if importer.kind != FileKind.TEST and not importer.document
    ]
    strongest = [to_file(user.path, report.path) for user in users if user.path in report.standing.users][:3]
    return [" Used by ", *listed(strongest, len(users)), "."] if strongest else []


def _problem(path: str, facts: Facts, problem: Problem) -> Node:
    where: list[Part] = []
    if problem.line:
        label = f"Line {problem.line}"
        where = [to_line(path, problem.line, label) if problem.line <= facts.line_count else label, ": "]
    return Node(Tag.ADMONITION, (paragraph(*where, problem.message),), "Not analysed", "warning")
