"""`autokw impact`: what a change touches, and which tests to run first."""

import json
import os
import re
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from pathlib import Path

from ..index.index import Index
from ..model.facts import Facts, Problem
from ..model.links import Target
from ..paths import is_under
from ..project import Project
from ..queries.meanings import meanings
from ..queries.places import spellings_in_tree
from ..render.impact import impact_json, impact_text
from ..reports.impact import impact_of
from ..reports.impact_changes import Change, ChangeKind, changes_between
from ..scan.spans import line_owners
from ..settings import UserError
from ..text.shell import Shell, current_prompt
from ..tree.changes import UnknownRevision, changes_since
from .terminal import inert

_PLACE = re.compile(r"(?P<path>.+):(?P<line>[1-9][0-9]{0,8})")
_RANGE = re.compile(r"[^/.]\.{2,3}[^/.]")
_ALIKE = 0.7
_SUGGESTED = 3
_TOO_LARGE = Facts(problem=Problem("It was too large."))


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "subject",
        nargs="?",
        default="HEAD",
        metavar="REV|PATH|PATH::NAME",
        help="a revision to compare the tree with (HEAD by default), a file or folder, or a definition",
    )
    parser.add_argument("--all", action="store_true", help="list every test, however many there are")
    parser.add_argument("--shell", type=Shell, choices=list(Shell), help="the shell to write commands for")


def run(options: Namespace, project: Project) -> int:
    with project.asking():
        index = project.refresh()
        impact = impact_of(index, *_changes(options.subject, project, index), is_whole=options.all)
        prompt = current_prompt(project.settings.root, options.shell)
        if options.json:
            print(json.dumps(impact_json(impact, index, prompt), indent=2))
        else:
            print(inert(impact_text(impact, index, prompt, is_whole=options.all)))
    return 0


def _changes(subject: str, project: Project, index: Index) -> tuple[list[Change], Mapping[str, Facts]]:
    """A file goes before a revision of its name, and a revision before a folder."""
    written, separator, name = subject.partition("::")
    place = _PLACE.fullmatch(subject)
    if place and not separator:
        return [_asked_at(index, project.settings.root, place["path"], int(place["line"]))], {}
    path = _from_root(written, project.settings.root)
    if separator or (project.settings.root / path).is_file():
        return [_asked(index, written, path, name)], {}
    try:
        changes = changes_since(project.settings, subject)
    except UnknownRevision as reason:
        return _asked_in(index, subject, path, str(reason)), {}
    former: Mapping[str, Facts] = project.at(changes.base).facts if changes.before else {}
    before = {path: former.get(path) or _TOO_LARGE for path in changes.before}
    # A file that is still there, but has no place in the map, is not deleted.
    root = project.settings.root
    before = {
        path: facts for path, facts in before.items() if path in index.entries or not (root / path).is_file()
    }
    return changes_between(index, changes.paths, before), before


def _from_root(written: str, root: Path) -> str:
    spellings = spellings_in_tree(root, written, Path.cwd()) or [written]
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


def _asked_at(index: Index, root: Path, written: str, line: int) -> Change:
    """The innermost definition at a line, or else the file."""
    path = _from_root(written, root)
    if path not in index.facts:
        return _asked(index, written, path, "")
    facts = index.facts[path]
    if line > facts.line_count:
        raise UserError(f"{path} has no line {line}.")
    owner = line_owners(facts.symbols, facts.text.split("\n"))[line - 1]
    return _asked(index, written, path, index.calls.owners(path)[owner].symbol)


def _asked_in(index: Index, written: str, folder: str, why_no_revision: str) -> list[Change]:
    paths = [path for path in index.entries if is_under(path, folder)]
    if paths and written:
        return [Change(Target(path), 1, ChangeKind.ASKED) for path in paths]
    message = f"{written!r} is no file or folder of the map, and {why_no_revision}."
    if _RANGE.search(written):
        raise UserError(f"{message} Give one revision, not a range: it is compared with the working tree.")
    # A bare name is not taken for a definition: `main` may be a branch that this clone lacks.
    definitions = [f"{each.path}::{each.symbol}" for each in meanings(index, written) if each.symbol]
    if definitions:
        raise UserError(f"{message} For the definition, give {' or '.join(definitions[:_SUGGESTED])}.")
    raise UserError(f"{message} {_suggestion(folder, index.facts)}".rstrip())


def _suggestion(wrong: str, known: Iterable[str]) -> str:
    close = get_close_matches(wrong, list(known), n=1, cutoff=_ALIKE)
    if not close:
        return ""
    return f"Did you mean {close[0]!r}?"
