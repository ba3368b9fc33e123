"""`autokw show`: which definition or file is meant, and its entry."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import asdict, replace

from ..index.index import Index
from ..model.kinds import GROUPING_KINDS, VALUE_KINDS
from ..model.links import Target
from ..settings import NoEntryError, Settings
from ..store.results import stored
from ..text.shell import Prompt, command_line
from .code import first_line
from .entries import DefinitionEntry, FileEntry, WholeEntry
from .meanings import ends_in, meanings
from .places import spellings_in_tree
from .unresolved import unresolved_uses

_PLACE = re.compile(r"(?P<path>.+?)(?:::(?P<name>.+)|:(?P<line>\d{1,9})(?::\d+)?:?)?", re.DOTALL)
_CANDIDATES = 20
#: Each class lists all its ancestors, so the entry of a file with a long chain would be quadratic.
_MOST_ANCESTORS = 50_000
#: A file, and the position of a definition in its `Facts.symbols` or None for the file itself.
Subject = tuple[str, int | None]


def show(
    index: Index, settings: Settings, subject: str, folder: Path, is_whole: bool = False
) -> WholeEntry | FileEntry:
    """The entry of a name, a path, `path:line` or `path::name`. Paths may start at `folder` too.

    With `is_whole`, all files are searched for the unresolved uses of a common name.
    """
    source = "source" if "source" in settings.sections else ""
    path, position = subject_of(index, settings.root, subject, folder)
    if position is None:
        if sum(map(len, index.links[path].ancestors.values())) > _MOST_ANCESTORS:
            raise NoEntryError(
                f"the classes of {path} have more than {_MOST_ANCESTORS:,} ancestors in all, which is past "
                "the limit of a file's entry. Ask for one of its definitions."
            )
        return _file_entry(index, path, settings.output, source)
    entry, facts = _definition_entry(index, path, str(position), source), index.facts[path]
    lines = facts.text.split("\n")
    start = first_line(lines, facts.symbols[position])
    # A heading or a key is a plain word wherever else it stands.
    name = "" if entry.kind in GROUPING_KINDS else entry.short_name
    found, unsearched = unresolved_uses(
        index, name, path, is_field=entry.kind in VALUE_KINDS, is_whole=is_whole
    )
    listed = {(path, entry.line), *((use.path, use.line) for use in entry.used_by)}
    return WholeEntry(
        **asdict(entry),
        source="\n".join(lines[start - 1 : entry.end_line]) if source else None,
        source_line=start,
        unresolved=[
            use if source else replace(use, text="") for use in found if (use.path, use.line) not in listed
        ],
        unsearched_files=unsearched,
    )


def for_prompt(index: Index, entry: WholeEntry | FileEntry, prompt: Prompt) -> WholeEntry | FileEntry:
    """The entry with its commands written for another shell or folder than a POSIX one at the root."""
    from ..reports.testing import tests_of

    listed = entry.first_tests if isinstance(entry, FileEntry) else entry.tests
    tests = [Target(each.path, each.name) for each in listed]
    if not tests:
        users = (use.path for use in tests_of(index, entry.path))
        tests = [Target(path) for path in users if path in index.reach.suite.by_file]
    return replace(entry, test_commands=[command_line(each, prompt) for each in index.commands_for(tests)])


@stored
def _file_entry(index: Index, path: str, prefix: str, source: str) -> FileEntry:
    from .entry_making import make_file_entry  # An entry that is stored needs no ranking and no report.

    return make_file_entry(index, path, prefix, bool(source))


@stored
def _definition_entry(index: Index, path: str, position: str, source: str) -> DefinitionEntry:
    from .entry_making import make_definition_entry

    return make_definition_entry(index, path, int(position), bool(source))


def subject_of(index: Index, root: Path, subject: str, folder: Path) -> Subject:
    """The one definition or file that is meant. It raises `NoEntryError` with the reason if there is none."""
    # What a user types may hold bytes that are no text.
    subject = subject.encode(errors="replace").decode()
    found = _at_place(index, root, subject, folder)
    if not found:
        found = [_leading(index, each) for each in meanings(index, subject.removesuffix("()"))[:_CANDIDATES]]
    if len(found) > 1:
        message = f"{subject!r} has several meanings. Give PATH::NAME. Among them:"
        raise _refusal(message, [_place(index, *each) for each in found])
    if found:
        return found[0]
    for path in spellings_in_tree(root, subject, folder):
        if os.path.isdir(root / path):  # noqa: PTH112 - Path's may raise.
            raise NoEntryError(f"that is a folder. `autokw outline {path or '.'}` lists what it holds.")
    raise _unknown(index, subject)


def _unknown(index: Index, subject: str) -> NoEntryError:
    from .find import nearest_to
    from .unread import why_unread

    message = f"the map has no definition or file {subject!r}."
    if reasons := why_unread(index, subject):
        return _refusal(f"{message} It may be in what could not be read:", reasons)
    nearest = [f"{hit.path}:{hit.line or 1}  {hit.name}" for hit in nearest_to(index, subject)]
    return _refusal(f"{message} The nearest:" if nearest else message, nearest)


def _refusal(message: str, rows: Sequence[str]) -> NoEntryError:
    return NoEntryError("\n  ".join([message, *rows]))


def _at_place(index: Index, root: Path, subject: str, folder: Path) -> list[Subject]:
    place = _PLACE.fullmatch(subject)
    if not place:
        return []
    for path in filter(index.facts.__contains__, spellings_in_tree(root, place["path"], folder)):
        if place["name"]:
            return [_leading(index, Target(path, name)) for name in _names_in(index, path, place["name"])]
        if place["line"]:
            return [_at_line(index, path, int(place["line"]))]
        return [(path, None)]
    return []


def _names_in(index: Index, path: str, given: str) -> list[str]:
    names = index.calls.symbols(path)
    return [given] if given in names else [name for name in names if ends_in(name, given)]


def _leading(index: Index, target: Target) -> Subject:
    """Of overloads and declarations, the longest is the one with the body."""
    symbols = index.facts[target.path].symbols
    namesakes = [position for position, each in enumerate(symbols) if each.name == target.symbol]
    return target.path, max(namesakes, key=lambda at: symbols[at].end_line - symbols[at].line, default=None)


def _at_line(index: Index, path: str, line: int) -> Subject:
    """The innermost definition there, or else the file."""
    facts = index.facts[path]
    if not 1 <= line <= max(facts.line_count, 1):
        raise NoEntryError(f"{path} has no line {line}: it has {facts.line_count:,}.")
    symbols = facts.symbols
    around = [position for position, each in enumerate(symbols) if each.line <= line <= each.end_line]
    return path, max(around, key=lambda at: (symbols[at].line, -symbols[at].end_line), default=None)


def _place(index: Index, path: str, position: int | None) -> str:
    if position is None:
        return f"{path}:1"
    symbol = index.facts[path].symbols[position]
    return f"{path}:{symbol.line}  {symbol.name}"
