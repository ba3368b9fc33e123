"""`autokw show`: the entry of a definition or a file."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from msgspec import to_builtins

from ..project import Project
from ..queries.show import for_prompt
from ..render.budget import SHOW_TOKENS
from ..render.entry_text import entry_text
from ..text.shell import Prompt, Shell, current_prompt
from .terminal import add_budget, inert


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("subject", metavar="NAME|PATH[:LINE]", help="also PATH::NAME, or a dotted name")
    add_budget(parser, SHOW_TOKENS)
    parser.add_argument("--all", action="store_true", help="cut nothing short")
    parser.add_argument("--shell", type=Shell, choices=list(Shell), help="the shell to write commands for")


def run(options: Namespace, project: Project) -> int:
    entry = project.show(options.subject, Path.cwd(), is_whole=options.all or options.json)
    prompt = current_prompt(project.settings.root, options.shell)
    if entry.test_commands and prompt != Prompt():
        with project.asking():
            entry = for_prompt(project.refresh(), entry, prompt)
    if options.json:
        print(json.dumps(to_builtins(entry), indent=2))
    else:
        print(inert(entry_text(entry, None if options.all else options.tokens)))
    return 0
