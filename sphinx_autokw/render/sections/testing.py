"""The tests that use a file, how to run them, and real calls."""

from __future__ import annotations

import shlex

from ...index.links import Target
from ...index.paths import name_of
from ...index.reports import Example, FileReport, TestUse
from ...index.summaries import counted
from ...markup import Node, Part
from ...model import Facts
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
        blocks += _command([test.path for test in tests if _is_runnable(test.path)][: _FILES_SHOWN + 1])
    if report.examples:
        blocks.append(node("rubric", "Real calls"))
        blocks += [_example(example, report.path) for example in report.examples]
    return blocks


def _test(test: TestUse) -> list[Part]:
    functions = [to_line(test.path, line, name) for name, line in test.functions]
    if len(functions) > _FUNCTIONS_SHOWN + 1:
        rest = functions[_FUNCTIONS_SHOWN:]
        functions[_FUNCTIONS_SHOWN:] = [Node("more", tuple(joined(rest)), f"{len(rest)} more")]
    return [to_file(test.path), " ", node("span", *joined(functions), style="sites")]


def _is_runnable(path: str) -> bool:
    return path.endswith(".py") and (name_of(path).startswith("test") or path.endswith("_test.py"))


def _command(paths: list[str]) -> list[Node]:
    # pytest reads a leading `-` as an option, and a leading `@` as a file of options.
    arguments = [shlex.quote("./" * path.startswith(("-", "@")) + path) for path in paths]
    separator = " " if sum(map(len, arguments)) < 70 else " \\\n    "
    return [Node("pre", ("pytest " + separator.join(arguments),), "text")] if paths else []


def _example(example: Example, here: str) -> Node:
    before, name, after = example.code
    caption = paragraph(to_definition(Target(here, example.symbol)), " in ", to_site(example.site, here))
    return node("div", caption, Node("pre", (before, node("strong", name), after), "text"), style="example")
