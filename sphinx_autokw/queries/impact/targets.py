"""The files, folders and definitions that someone asks `impact` about."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path

from ...index.index import Index
from ...model.links import Target
from ...paths import is_under
from ...reports.impact_changes import Change, ChangeKind
from ...scan.spans import line_owners
from ...settings import UserError
from ..meanings import meanings
from ..places import spellings_in_tree

_PLACE = re.compile(r"(?P<path>.+):(?P<line>[1-9][0-9]{0,8})")
_ALIKE = 0.7
_SUGGESTED = 3


def may_be_revision(subject: str, root: Path, folder: Path) -> bool:
    """A file goes before a revision of its name, and a revision before a folder."""
    return not (
        "::" in subject or _PLACE.fullmatch(subject) or (root / _from_root(subject, root, folder)).is_file()
    )


def targets_of(
    index: Index, subject: str, root: Path, folder: Path, why_no_revision: str = ""
) -> list[Change]:
    """What `PATH`, `PATH::NAME` or `PATH:LINE` names. Paths may start at `folder` too."""
    written, separator, name = subject.partition("::")
    place = _PLACE.fullmatch(subject)
    if place and not separator:
        return [_asked_at(index, place["path"], _from_root(place["path"], root, folder), int(place["line"]))]
    path = _from_root(written, root, folder)
    if separator or (root / path).is_file():
        return [_asked(index, written, path, name)]
    paths = [each for each in index.entries if is_under(each, path)]
    if paths and written:
        return [Change(Target(each), 1, ChangeKind.ASKED) for each in paths]
    message = (
        f"{written!r} is no file or folder of the map{f', and {why_no_revision}' * bool(why_no_revision)}."
    )
    # A bare name is not taken for a definition: `main` may be a branch that this clone lacks.
    definitions = [f"{each.path}::{each.symbol}" for each in meanings(index, written) if each.symbol]
    if definitions:
        raise UserError(f"{message} For the definition, give {' or '.join(definitions[:_SUGGESTED])}.")
    raise UserError(f"{message} {_suggestion(path, index.facts)}".rstrip())


def _from_root(written: str, root: Path, folder: Path) -> str:
    spellings = spellings_in_tree(root, written, folder) or [written]
    return next((path for path in spellings if os.path.lexists(root / path)), spellings[-1])


def _asked(index: Index, written: str, path: str, name: str) -> Change:
    if path not in index.entries:
        raise UserError(f"{written} is no file of the map. {_suggestion(path, index.facts)}".rstrip())
    if not name:
        return Change(Target(path), 1, ChangeKind.ASKED)
    symbols = index.calls.symbols(path) if path in index.facts else {}
    # pytest spells a method `Class::method`.
    matches = [each for each in (name, name.replace("::", ".")) if each in symbols][:1]
    matches = matches or [each for each, symbol in symbols.items() if symbol.short_name == name]
    if not matches:
        raise UserError(f"{path} defines no {name}. {_suggestion(name, symbols)}".rstrip())
    if len(matches) > 1:
        raise UserError(f"{name} may be any of these in {path}: {', '.join(matches)}.")
    return Change(Target(path, matches[0]), symbols[matches[0]].line, ChangeKind.ASKED)


def _asked_at(index: Index, written: str, path: str, line: int) -> Change:
    """The innermost definition at a line, or else the file."""
    if path not in index.facts:
        return _asked(index, written, path, "")
    facts = index.facts[path]
    if line > facts.line_count:
        raise UserError(f"{path} has no line {line}.")
    owner = line_owners(facts.symbols, facts.text.split("\n"))[line - 1]
    return _asked(index, written, path, index.calls.owners(path)[owner].symbol)


def _suggestion(wrong: str, known: Iterable[str]) -> str:
    close = get_close_matches(wrong, list(known), n=1, cutoff=_ALIKE)
    if not close:
        return ""
    return f"Did you mean {close[0]!r}?"
