"""`autokw find`: what the look-up finds, in the same order."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from msgspec.structs import asdict

from ..index.search.reader import Match
from ..index.search.rules import FILE, FOLDER, KINDS
from ..project import Project
from ..queries.find import Hit
from ..settings import UserError
from .terminal import inert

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
    add("--limit", type=int, default=_HITS, metavar="N", help=f"show at most N hits (default: {_HITS})")


def run(options: Namespace, project: Project) -> int:
    """Finding nothing is an answer too, and no error."""
    if options.limit < 1:
        raise UserError(f"--limit {options.limit}: expected 1 or more.")
    text = _standard_input() if options.words == ["-"] else " ".join(options.words)
    found = project.find(text, options.kind, options.folder, options.limit)
    for typed, meant in found.mended.items():
        print(inert(f"No file has {typed!r}, so it is taken for {meant!r}."), file=sys.stderr)
    if options.json:
        print(json.dumps(list(map(asdict, found.hits)), indent=1))
        return 0
    for hit in found.hits:
        print(*map(inert, _lines_of(hit)), sep="\n")
    if not found.hits:
        print(inert(f"No hits in {options.folder}." if options.folder else "No hits."), file=sys.stderr)
    elif found.has_more:
        print("There are more hits. --limit shows them.", file=sys.stderr)
    return 0


def _standard_input() -> str:
    """A report may have been saved in any encoding. What is not UTF-8 or UTF-16 is no word of the code."""
    content = sys.stdin.buffer.read()
    return content.decode(
        "utf-16" if content.startswith((b"\xff\xfe", b"\xfe\xff")) else "utf-8-sig", "replace"
    )


def _lines_of(hit: Hit) -> Iterator[str]:
    heading = f"{hit.path}:{hit.line}"
    if hit.kind == FOLDER:
        heading = f"{hit.path}/  folder"
    elif hit.kind != FILE:
        heading += f"  {hit.kind} {hit.name}"
    if hit.match is Match.SPELLING:
        heading += "  (similar spelling)"
    yield heading
    if hit.text:
        yield f"    {hit.text}"
