"""The tests to run first for a file, the command that runs them, and real calls."""

from ...model.facts import Facts
from ...model.links import Target
from ...model.markup import Look, Node, Part, Tag
from ...reports.examples import Example
from ...reports.files import FileReport
from ...reports.reasons import reason_of
from ...reports.testing import ListedFile, is_remote, is_sure
from ..parts import Cut, code, in_line, list_of, muted, node, paragraph, to_definition, to_file, to_site

_FILES_SHOWN = 6
_USERS_SHOWN = 3


def testing(report: FileReport, facts: Facts) -> list[Node]:
    listed = report.testing
    if not listed.files:
        return []
    cut = Cut(("named by ", code(f"autokw impact {report.path}")), dropped=listed.left_out)
    blocks = [
        paragraph(
            "The tests to run first. ",
            muted("They are picked from the code without running it, so others may need this file too."),
        ),
        *list_of([_file(each, report.path) for each in listed.files], _FILES_SHOWN, "test files", cut),
        *(Node(Tag.PRE, (command,), "text", "command") for command in listed.commands),
    ]
    if report.examples:
        blocks.append(node(Tag.RUBRIC, "Real calls"))
        blocks += [real_call(example, report.path) for example in report.examples]
    return blocks


def real_call(example: Example, here: str) -> Node:
    """The call's own text, under a line that says where it stands."""
    before, name, after = example.code
    caption = paragraph(to_definition(Target(here, example.symbol)), " in ", to_site(example.site, here))
    return node(
        Tag.DIV, caption, Node(Tag.PRE, (before, node(Tag.STRONG, name), after), "text"), style="example"
    )


def _file(listed: ListedFile, here: str) -> Node:
    head: list[Part] = [to_file(listed.path)]
    if listed.users:
        users = [to_definition(Target(listed.path, name), name) for name in listed.users]
        cut = Cut(("in ", to_file(listed.path, here)), dropped=listed.users_left_out)
        head += " ", node(Tag.SPAN, *in_line(users, _USERS_SHOWN, cut), style=Look.SITES)
    elif listed.is_a_user and not listed.likeliest:
        head.append(muted(" refers to it"))
    near = [each for each in listed.likeliest if is_sure(each)]
    if near:
        rows = [node(Tag.LI, to_definition(each.test), " ", muted(*reason_of(each))) for each in near]
        return node(Tag.LI, *head, node(Tag.UL, *rows))
    if listed.path == here:
        head.append(muted(" has tests of its own"))
    elif not listed.users and (listed.likeliest or not listed.is_a_user):
        is_partner = bool(listed.likeliest) and all(map(is_remote, listed.likeliest))
        head.append(
            muted(
                " a guess: it ",
                "often changes with this file" if is_partner else "is named after this file",
            )
        )
    return node(Tag.LI, *head)
