"""`autokw find`: what the look-up finds, in the same order."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence

from msgspec import to_builtins

from ..index.search.rules import KINDS
from ..project import Project
from ..queries.find import Hit
from ..render.hit_text import excerpts_text, hits_text, mended_lines, most_hits
from ..settings import UserError
from .terminal import add_budget, inert

_HITS = 20


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "words", nargs="+", metavar="WORDS", help="a question, a name, a message or a place; - reads a report"
    )
    add("--kind", default="", choices=KINDS, metavar="KIND", help="such as class")
    add(
        "--folder", default="", metavar="PATH", help="only hits under this folder, or with this in their path"
    )
    add("--limit", type=int, metavar="N", help=f"show at most N hits (default: {_HITS})")
    add_budget(parser, None, "give the best hits with their code and callers, within this budget")


def run(options: Namespace, project: Project) -> int:
    """Finding nothing is an answer too, and no error."""
    if options.limit is not None and options.limit < 1:
        raise UserError(f"--limit {options.limit}: expected 1 or more.")
    text = _standard_input() if options.words == ["-"] else " ".join(options.words)
    hits: Sequence[Hit]
    if options.tokens:
        limit = options.limit or most_hits(options.tokens)
        found, hits = project.find_code(text, options.kind, options.folder, limit)
        written = excerpts_text(hits, options.tokens)
    else:
        found = project.find(text, options.kind, options.folder, options.limit or _HITS)
        hits, written = found.hits, hits_text(found.hits)
    for line in mended_lines(found.mended):
        print(inert(line), file=sys.stderr)
    if options.json:
        print(json.dumps(to_builtins(hits), indent=1))
        return 0
    if hits:
        print(inert(written))
    if not found.hits:
        print(inert(f"No hits in {options.folder}." if options.folder else "No hits."), file=sys.stderr)
    elif found.has_more and not options.tokens:
        print("There are more hits. --limit shows them.", file=sys.stderr)
    return 0


def _standard_input() -> str:
    """A report may have been saved in any encoding. What is not UTF-8 or UTF-16 is no word of the code."""
    content = sys.stdin.buffer.read()
    return content.decode(
        "utf-16" if content.startswith((b"\xff\xfe", b"\xfe\xff")) else "utf-8-sig", "replace"
    )
