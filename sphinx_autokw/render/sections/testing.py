"""The tests that use a file, how to run them, and real calls."""

from __future__ import annotations

from ...model.facts import Facts
from ...model.links import Target
from ...model.markup import Look, Node, Part, Tag
from ...reports.files import FileReport
from ...reports.summaries import counted
from ...reports.testing import Example, TestUse
from ..parts import joined, lines_of, node, paragraph, to_definition, to_file, to_line, to_site

_FILES_SHOWN = 6
_FUNCTIONS_SHOWN = 3


def testing(report: FileReport, facts: Facts) -> list[Node]:
    blocks = []
    if tests := report.tests:
        blocks.append(
            paragraph(
                f"{counted(len(tests), 'test file')} use{'s' * (len(tests) == 1)} it",
                ", the most direct first:" if tests[1:] else ":",
            )
        )
        blocks += lines_of([_test(test) for test in tests], _FILES_SHOWN, "files")
        blocks += [Node(Tag.PRE, (command,), "text") for command in report.test_commands]
    if report.examples:
        blocks.append(node(Tag.RUBRIC, "Real calls"))
        blocks += [_example(example, report.path) for example in report.examples]
    return blocks


def _test(test: TestUse) -> list[Part]:
    functions = [to_line(test.path, line, name) for name, line in test.functions]
    if len(functions) > _FUNCTIONS_SHOWN + 1:
        rest = functions[_FUNCTIONS_SHOWN:]
        functions[_FUNCTIONS_SHOWN:] = [Node(Tag.MORE, tuple(joined(rest)), f"{len(rest)} more")]
    return [to_file(test.path), " ", node(Tag.SPAN, *joined(functions), style=Look.SITES)]


def _example(example: Example, here: str) -> Node:
    before, name, after = example.code
    caption = paragraph(to_definition(Target(here, example.symbol)), " in ", to_site(example.site, here))
    return node(
        Tag.DIV, caption, Node(Tag.PRE, (before, node(Tag.STRONG, name), after), "text"), style="example"
    )
