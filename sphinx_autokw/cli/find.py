"""`autokw find`: what the look-up finds, in the same order."""

import json
import sys
from argparse import ArgumentParser, Namespace
from itertools import islice

from ..index.search.finder import Hit
from ..index.search.reader import Match
from ..index.search.rules import FILE, FOLDER, KINDS
from ..project import Project
from ..queries.find import finder_of
from ..settings import UserError
from .terminal import inert

_HITS = 20


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("words", nargs="+", metavar="WORDS", help="a question, a name, a message or a place")
    add("--kind", default="", choices=[*map(str, KINDS), FILE, FOLDER], metavar="KIND", help="such as class")
    add("--folder", default="", metavar="PATH", help="only hits under this folder")
    add("--limit", type=int, default=_HITS, metavar="N", help=f"show at most N hits (default: {_HITS})")


def run(options: Namespace, project: Project) -> int:
    """Finding nothing is an answer too, and no error."""
    if options.limit < 1:
        raise UserError(f"--limit {options.limit}: expected 1 or more.")
    with project.asking():
        finder = finder_of(project.refresh(), "source" in project.settings.sections)
    found = finder.find(" ".join(options.words), options.kind, options.folder)
    hits = list(islice(found, min(options.limit, sys.maxsize)))
    if options.json:
        print(json.dumps([hit._asdict() for hit in hits], indent=1))
        return 0
    for hit in hits:
        print(*map(inert, _lines_of(hit)), sep="\n")
    if not hits and options.folder:
        print(inert(f"No hits under {options.folder}. Give a folder from the root."), file=sys.stderr)
    elif not hits:
        print("No hits.", file=sys.stderr)
    elif next(found, None):
        print("There are more hits. --limit shows them.", file=sys.stderr)
    return 0


def _lines_of(hit: Hit) -> list[str]:
    heading = f"{hit.path}:{hit.line}"
    if hit.kind == FOLDER:
        heading = f"{hit.path}/  folder"
    elif hit.kind != FILE:
        heading += f"  {hit.kind} {hit.name}"
    if hit.match is Match.SPELLING:
        heading += "  (similar spelling)"
    if hit.text:
        return [heading, f"    {hit.text}"]
    return [heading]
