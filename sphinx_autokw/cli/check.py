"""`autokw check`: what a change breaks. Its status is 1 if a finding fails."""

import json
from argparse import ArgumentParser, ArgumentTypeError, Namespace

from ..project import Project
from ..render.findings import findings_json, findings_text
from ..settings import RULES
from ..tree.git import fields, git
from .formats import add_format, addresses, format_of, prefix_of, tell_of_unseen
from .terminal import inert


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "revisions",
        nargs="?",
        default="HEAD",
        metavar="REV|A..B",
        help="a revision to compare the tree with (HEAD by default), or two revisions",
    )
    add(
        "--fail-on",
        action="extend",
        type=_rules,
        default=[],
        metavar="RULE",
        help="also fail on api-break or cycle",
    )
    add(
        "--tracked",
        action="store_true",
        help="report nothing in files that git does not track, as a commit hook should",
    )
    add_format(parser)


def _rules(text: str) -> list[str]:
    rules = [word.strip() for word in text.split(",")]
    if not {*rules} <= {*RULES}:
        raise ArgumentTypeError(f"{text!r} is no rule. The rules are {', '.join(RULES)}.")
    return rules


def run(options: Namespace, project: Project) -> int:
    settings, form = project.settings, format_of(options)
    findings, unseen, head = project.check(options.revisions, options.fail_on)
    if options.tracked and findings and not head:
        untracked = set(fields(git(settings.root, "ls-files", "-z", "--others", "--exclude-standard")))
        findings = [each for each in findings if each.path not in untracked]
    tell_of_unseen(unseen)
    if form == "json":
        print(json.dumps(findings_json(findings), indent=2))
    elif form == "markdown":
        from ..render.comment import findings_comment

        print(inert(findings_comment(findings, addresses(settings, head), unseen)))
    elif form == "github":
        from ..render.annotations import findings_annotations

        for line in findings_annotations(findings, prefix_of(settings.root)):
            print(inert(line))
    else:
        print(inert(findings_text(findings)))
    return int(any(each.fails for each in findings))
