"""`autokw show`: the entry of a definition or a file."""

import json
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from msgspec import to_builtins

from ..project import Project
from ..queries.entries import FileEntry
from ..queries.show import NoEntryError
from ..render.entry_text import definition_lines, file_lines, place_line
from .terminal import inert


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("subject", metavar="NAME|PATH[:LINE]", help="also PATH::NAME, or a dotted name")
    parser.add_argument("--all", action="store_true", help="cut no list short")


def run(options: Namespace, project: Project) -> int:
    try:
        entry = project.show(options.subject, Path.cwd())
    except NoEntryError as error:
        lines = f"autokw: error: {error}", *(f"  {place_line(each)}" for each in error.candidates)
        print(*map(inert, lines), sep="\n", file=sys.stderr)
        return 1
    if options.json:
        print(json.dumps(to_builtins(entry), indent=2))
    elif isinstance(entry, FileEntry):
        print(*map(inert, file_lines(entry, options.all)), sep="\n")
    else:
        print(*map(inert, definition_lines(entry, options.all)), sep="\n")
    return 0
