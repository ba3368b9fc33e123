"""`autokw impact`: what a change touches, and which tests to run first."""

import json
import os
from argparse import ArgumentParser, Namespace
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from ..index.index import Index
from ..model.facts import Facts, Problem
from ..model.links import Target
from ..paths import is_under
from ..pipeline import Pipeline
from ..render.impact import impact_json, impact_text
from ..reports.impact import impact_of
from ..reports.impact_changes import Change, ChangeKind, changes_between
from ..reports.impact_rows import Impact
from ..scan.workers import scan_all
from ..settings import UserError, nearest
from ..tree.changes import Changes, UnknownRevision, changes_since
from .terminal import inert, spellings_in_tree

_TOO_LARGE = Facts(problem=Problem("It was too large."))


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "subject",
        nargs="?",
        default="HEAD",
        metavar="REV|PATH|PATH::NAME",
        help="a revision to compare the tree with (HEAD by default), a file or folder, or a definition",
    )


def run(options: Namespace, pipeline: Pipeline) -> int:
    impact = _impact(options.subject, pipeline)
    if options.json:
        print(json.dumps(impact_json(impact, pipeline.index), indent=2))
    else:
        print(inert(impact_text(impact, pipeline.index)))
    return 0


def _impact(subject: str, pipeline: Pipeline) -> Impact:
    """A file goes before a revision of its name, and a revision before a folder."""
    written, separator, name = subject.partition("::")
    path = _from_root(written, pipeline.settings.root)
    if separator or (pipeline.settings.root / path).is_file():
        index = pipeline.index
        return impact_of(index, [_asked(index, written, path, name)], {})
    try:
        changes = changes_since(pipeline.settings, subject)
    except UnknownRevision as reason:
        return _impact_of_folder(pipeline.index, subject, path, str(reason))
    # A worker parses the former files while this process loads the index.
    with ThreadPoolExecutor(1) as thread:
        scanning = thread.submit(_former_facts, changes)
        index = pipeline.index
        before = scanning.result()
    # A file that is still there, but has no place in the map, is not deleted.
    root = pipeline.settings.root
    before = {
        path: facts for path, facts in before.items() if path in index.entries or not (root / path).is_file()
    }
    return impact_of(index, changes_between(index, changes.paths, before), before)


def _from_root(written: str, root: Path) -> str:
    spellings = spellings_in_tree(root, written) or [written]
    return next((path for path in spellings if os.path.lexists(root / path)), spellings[-1])


def _asked(index: Index, written: str, path: str, name: str) -> Change:
    if path not in index.entries:
        raise UserError(f"{written} is no file of the map. {nearest(path, index.facts)}".rstrip())
    if not name:
        return Change(Target(path), 1, ChangeKind.ASKED)
    symbols = index.calls.symbols(path) if path in index.facts else {}
    # pytest spells a method `Class::method`.
    matches = [each for each in (name, name.replace("::", ".")) if each in symbols][:1]
    matches = matches or [each for each, symbol in symbols.items() if symbol.short_name == name]
    if not matches:
        raise UserError(f"{path} defines no {name}. {nearest(name, symbols)}".rstrip())
    if len(matches) > 1:
        raise UserError(f"{name} may be any of these in {path}: {', '.join(matches)}.")
    return Change(Target(path, matches[0]), symbols[matches[0]].line, ChangeKind.ASKED)


def _impact_of_folder(index: Index, written: str, folder: str, why_no_revision: str) -> Impact:
    paths = [path for path in index.entries if is_under(path, folder)]
    if paths and written:
        return impact_of(index, [Change(Target(path), 1, ChangeKind.ASKED) for path in paths], {})
    message = f"{written!r} is no file or folder of the map, and {why_no_revision}."
    if Path(written).suffix[1:].isalpha():
        message += f" {nearest(folder, index.facts)}"
    raise UserError(message.rstrip())


def _former_facts(changes: Changes) -> dict[str, Facts]:
    paths = list(changes.before)
    outcomes = scan_all(paths, changes.before.__getitem__, min(len(paths), os.cpu_count() or 1))
    return {
        path: outcome.facts if outcome else _TOO_LARGE for path, outcome in zip(paths, outcomes, strict=True)
    }
