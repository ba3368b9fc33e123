"""`autokw outline`: the files and signatures that matter most, within a budget."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..project import Project
from ..render.budget import OUTLINE_TOKENS
from ..render.outline_text import most_rows, outline_json, outline_text
from .terminal import add_budget, inert


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("path", nargs="?", default="", metavar="PATH", help="a file or folder (default: all)")
    add(
        "--around",
        nargs="+",
        action="extend",
        default=[],
        metavar="PATH",
        help="centre on these files, with what they use and what uses them",
    )
    add("--query", default="", metavar="TEXT", help="centre on a question")
    add_budget(parser, OUTLINE_TOKENS)


def run(options: Namespace, project: Project) -> int:
    outline = project.outline(
        options.path, Path.cwd(), options.around, options.query, most_rows(options.tokens)
    )
    if options.json:
        print(json.dumps(outline_json(outline, options.tokens), indent=2))
    else:
        print(inert(outline_text(outline, options.tokens)))
    return 0
