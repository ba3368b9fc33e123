"""`autokw show`: the entry of a definition or a file."""

import json
import os
import re
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path

from ..model.links import Target
from ..pipeline import Pipeline
from .entry_shelf import Entry, EntryShelf, ends_in
from .entry_text import definition_lines, file_lines
from .terminal import inert, spellings_in_tree

_PLACE = re.compile(r"(?P<path>.+?)(?:::(?P<name>.+)|:(?P<line>\d{1,9})(?::\d+)?:?)?", re.DOTALL)
_CANDIDATES = 20


class _NoEntryError(Exception):
    """What was asked for is not one definition or file."""

    def __init__(self, message: str, candidates: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.candidates = candidates


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("subject", metavar="NAME|PATH[:LINE]", help="also PATH::NAME, or a dotted name")
    parser.add_argument("--all", action="store_true", help="cut no list short")


def run(options: Namespace, pipeline: Pipeline) -> int:
    try:
        entry = _entry_for(options.subject, pipeline)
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


def _entry_for(subject: str, pipeline: Pipeline) -> Entry:
    entries = EntryShelf(pipeline)
    found = _at_place(subject, pipeline.settings.root, entries)
    if not found:
        found = [entries.of(target) for target in entries.meanings(subject.removesuffix("()"))[:_CANDIDATES]]
    if len(found) > 1:
        candidates = [_place(each["path"], each.get("line", 1), each.get("name", "")) for each in found]
        raise _NoEntryError(f"{subject!r} has several meanings. Give PATH::NAME. Among them:", candidates)
    if found:
        return found[0]
    for folder in spellings_in_tree(pipeline.settings.root, subject):
        if os.path.isdir(pipeline.settings.root / folder):  # noqa: PTH112 - Path's may raise.
            raise _NoEntryError(f"that is a folder. `autokw outline {folder or '.'}` lists what it holds.")
    raise _unknown(subject, pipeline)


def _unknown(subject: str, pipeline: Pipeline) -> _NoEntryError:
    from .find import finder_of

    message = f"the map has no definition or file {subject!r}."
    nearest = [_place(hit.path, hit.line or 1, hit.name) for hit in finder_of(pipeline).nearest(subject)]
    if nearest:
        message += " The nearest:"
    return _NoEntryError(message, nearest)


def _at_place(subject: str, root: Path, entries: EntryShelf) -> list[Entry]:
    place = _PLACE.fullmatch(subject)
    if not place:
        return []
    for file in filter(None, map(entries.file, spellings_in_tree(root, place["path"]))):
        if place["name"]:
            return [entries.of(Target(file["path"], name)) for name in _names_in(file, place["name"])]
        if place["line"]:
            return [_at_line(file, int(place["line"]))]
        return [file]
    return []


def _names_in(file: Entry, given: str) -> list[str]:
    names = list(dict.fromkeys(symbol["name"] for symbol in file["symbols"]))
    if given in names:
        return [given]
    return [name for name in names if ends_in(name, given)]


def _at_line(file: Entry, line: int) -> Entry:
    """The innermost definition there, or else the file."""
    if not 1 <= line <= max(file["lines"], 1):
        raise _NoEntryError(f"{file['path']} has no line {line}: it has {file['lines']:,}.")
    around = [each for each in file["symbols"] if each["line"] <= line <= each["end_line"]]
    return max(around, key=lambda each: (each["line"], -each["end_line"]), default=file)


def _place(path: str, line: int, name: str) -> str:
    return f"  {path}:{line}  {name}".rstrip()


def _refuse(error: _NoEntryError) -> None:
    print(*map(inert, (f"autokw: error: {error}", *error.candidates)), sep="\n", file=sys.stderr)
