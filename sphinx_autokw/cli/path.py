"""`autokw path`: how one definition leads to another. That none is known is an answer too."""

import json
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from msgspec import to_builtins

from ..project import Project
from ..render.chain_text import chain_text
from .terminal import inert


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("start", metavar="FROM", help="a definition or a file, named as for show")
    parser.add_argument("goal", metavar="TO", help="another")


def run(options: Namespace, project: Project) -> int:
    chain = project.path(options.start, options.goal, Path.cwd())
    if options.json:
        print(json.dumps(to_builtins(chain.steps), indent=2))
    if not (options.json and chain.steps):
        print(inert(chain_text(chain)), file=sys.stderr if options.json else sys.stdout)
    return 0
