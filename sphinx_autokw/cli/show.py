"""`autokw show`: the entry of a definition or a file."""

import json
import re
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import msgpack

from ..index.search.finder import Hit
from ..index.search.reader import Match
from ..index.search.rules import FILE, FOLDER
from ..model.kinds import SymbolKind
from ..pipeline import Pipeline
from .entry_text import definition_lines, file_lines
from .find import finder_of
from .terminal import inert, spellings_in_tree

Entry = dict[str, Any]
_PLACE = re.compile(r"(?P<path>.+?)(?:::(?P<name>.+)|:(?P<line>\d{1,9})(?::\d+)?:?)?", re.DOTALL)
_CANDIDATES = 10


class _NoEntryError(Exception):
    """What was asked for is not one definition or file."""

    def __init__(self, message: str, candidates: Sequence[Hit] = ()) -> None:
        super().__init__(message)
        self.candidates = candidates


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("subject", metavar="NAME|PATH[:LINE]", help="also PATH::NAME, or a dotted name")
    parser.add_argument("--all", action="store_true", help="cut no list short")


def run(options: Namespace, pipeline: Pipeline) -> int:
    entries = pipeline.shelf("entries", lambda: _all_entries(pipeline))
    try:
        entry = _at_place(options.subject, pipeline, entries) or _by_name(options.subject, pipeline, entries)
    except _NoEntryError as error:
        _refuse(error)
        return 1
    if options.json:
        print(json.dumps(entry, indent=2))
    elif "symbols" in entry:
        print(*map(inert, file_lines(entry, options.all)), sep="\n")
    else:
        print(*map(inert, definition_lines(entry, options.all)), sep="\n")
    return 0


def _all_entries(pipeline: Pipeline) -> dict[str, bytes]:
    from ..render.entries import file_entry

    reports, prefix = pipeline.reports, pipeline.settings.output
    return {path: msgpack.encode(file_entry(reports, path, prefix)) for path in reports.facts}


def _at_place(subject: str, pipeline: Pipeline, entries: Mapping[str, bytes]) -> Entry | None:
    """A path as the shell's user sees it, which the search does not know."""
    place = _PLACE.fullmatch(subject)
    if not place:
        return None
    for path in spellings_in_tree(pipeline.settings.root, place["path"]):
        if path not in entries:
            continue
        file: Entry = msgpack.decode(entries[path])
        if place["name"]:
            return _named(file, place["name"])
        if place["line"]:
            return _at_line(file, int(place["line"]))
        return file
    return None


def _named(file: Entry, name: str) -> Entry | None:
    """Of overloads and declarations, the longest is the one with the body."""
    namesakes = [each for each in file["symbols"] if each["name"] in (name, name.replace("::", "."))]
    return max(namesakes, key=lambda each: each["end_line"] - each["line"], default=None)


def _at_line(file: Entry, line: int) -> Entry:
    """The innermost definition there, or else the file."""
    if not 1 <= line <= max(file["lines"], 1):
        raise _NoEntryError(f"{file['path']} has no line {line}: it has {file['lines']:,}.")
    around = [each for each in file["symbols"] if each["line"] <= line <= each["end_line"]]
    return max(around, key=lambda each: (each["line"], -each["end_line"]), default=file)


def _by_name(subject: str, pipeline: Pipeline, entries: Mapping[str, bytes]) -> Entry:
    finder = finder_of(pipeline)
    hits = finder.resolve(subject)
    meant = _likeliest([hit for hit in hits if hit.kind in (*SymbolKind, FILE)], subject)
    if len(meant) > 1:
        raise _NoEntryError(f"{subject!r} may mean any of {len(meant):,}. Give PATH::NAME.", meant)
    if meant:
        return _entry_of(meant[0], msgpack.decode(entries[meant[0].path]))
    for hit in hits:
        if hit.kind == FOLDER:
            raise _NoEntryError(f"{hit.path} is a folder. `autokw outline {hit.path}` lists what it holds.")
    raise _NoEntryError(f"the map has no definition or file {subject!r}.", finder.nearest(subject))


def _likeliest(hits: list[Hit], subject: str) -> list[Hit]:
    """A heading, a key or a file does not rival the definition that it is named after."""
    distinct = list({(hit.path, hit.name): hit for hit in hits}.values())
    code = [hit for hit in distinct if hit.kind not in (SymbolKind.HEADING, SymbolKind.KEY, FILE)]
    same_spelling = [hit for hit in code if hit.name == subject]
    same_ending = [hit for hit in code if hit.name.endswith(subject)]
    # A method shares its own name with every namesake, but a top-level definition has all of it.
    if len(same_spelling) == 1 and not subject.isidentifier():
        return same_spelling
    return same_ending or code or distinct


def _entry_of(hit: Hit, file: Entry) -> Entry:
    if hit.kind == FILE:
        return file
    if hit.match is Match.PLACE:
        return _at_line(file, hit.line)
    return _named(file, hit.name) or _at_line(file, hit.line)


def _refuse(error: _NoEntryError) -> None:
    lines = [f"autokw: error: {error}"]
    if error.candidates:
        lines.append("The nearest:")
    lines += [
        f"  {hit.path}:{hit.line or 1}  {hit.kind} {hit.name}" for hit in error.candidates[:_CANDIDATES]
    ]
    if len(error.candidates) > _CANDIDATES:
        lines.append(f"  … and {len(error.candidates) - _CANDIDATES:,} more, which `autokw find` lists.")
    print(*map(inert, lines), sep="\n", file=sys.stderr)
