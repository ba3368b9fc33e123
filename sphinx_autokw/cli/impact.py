"""`autokw impact`: what a change touches, the docs to read again, and which tests to run first."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..project import Project
from ..queries.impact import Review
from ..render.impact import impact_json, impact_text
from ..settings import Settings
from ..text.shell import Shell, current_prompt
from .formats import add_format, addresses, format_of, prefix_of, tell_of_unseen
from .terminal import inert


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "subjects",
        nargs="*",
        metavar="REV|A..B|PATH|PATH::NAME",
        help="a revision to compare the tree with (HEAD by default), two revisions, or paths and definitions",
    )
    parser.add_argument("--all", action="store_true", help="list every test, however many there are")
    parser.add_argument("--shell", type=Shell, choices=list(Shell), help="the shell to write commands for")
    add_format(parser)


def run(options: Namespace, project: Project) -> int:
    form = format_of(options)
    with project.asking():
        review = project.impact(options.subjects, Path.cwd(), is_whole=options.all)
        if review.comparison:
            tell_of_unseen(review.comparison.unseen)
        print(inert(_written(review, form, project.settings, options)))
    return 0


def _written(review: Review, form: str, settings: Settings, options: Namespace) -> str:
    prompt = current_prompt(settings.root, options.shell)
    if form == "json":
        return json.dumps(impact_json(review, prompt), indent=2)
    if form == "markdown":
        from ..render.comment import impact_comment

        return impact_comment(
            review, addresses(settings, review.comparison.head if review.comparison else "")
        )
    if form == "github":
        from ..render.annotations import impact_annotations

        return "\n".join(impact_annotations(review, prefix_of(settings.root)))
    return impact_text(review, prompt, is_whole=options.all)
