"""What a change touches, the docs to read again, and the tests to run first."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ...index.index import Index
from ...languages.checking import signature_of
from ...model.kinds import FUNCTION_KINDS, FileKind
from ...model.links import Target
from ...reports.impact import impact_of
from ...reports.impact_changes import Change, ChangeKind
from ...reports.impact_rows import CHANGES_IN_WORDS, Impact
from ..compare.comparison import Comparison
from ..compare.side import Side
from .docs import DocRow, docs_of
from .unreached import unreached
from .users import users_of_removed

#: What `--json` calls each kind. Any other is a change of a body.
_CHANGES = {ChangeKind.ADDED: "added", ChangeKind.DELETED: "deleted", ChangeKind.RENAMED: "renamed"}


class ChangedRow(NamedTuple):
    """A definition that changed, or a file if it has no name."""

    target: Target
    line: int
    reason: str
    #: `added`, `deleted`, `renamed`, `signature` or `body`. None for what was only asked about.
    change: str | None
    old_signature: str = ""
    new_signature: str = ""
    #: It is added or deleted with the file or the definition around it.
    is_implied: bool = False
    #: The new name of a deleted definition whose text stands under another.
    successor: str = ""


@dataclass(frozen=True)
class Review:
    """The answer of `autokw impact`."""

    #: That of the later tree. Read it only inside `Project.asking`.
    index: Index
    #: The library's first.
    changed: Sequence[ChangedRow]
    impact: Impact
    docs: Sequence[DocRow]
    #: None where nothing was compared.
    comparison: Comparison | None = None

    def distinct_changes(self) -> list[ChangedRow]:
        """Without what is added or deleted with its class or file, and with one row for a new name."""
        successors = self._successors()
        return [row for row in self.changed if not row.is_implied and row.target not in successors]

    def unreached(self) -> list[ChangedRow]:
        """The library's changed functions to which no path leads from a test. A new name is no change."""
        successors = self._successors()
        rows = {row.target: row for row in self.changed if row.target not in successors}
        return [rows[target] for target in unreached(self.index, rows)]

    def _successors(self) -> set[Target]:
        return {Target(row.target.path, row.successor) for row in self.changed if row.successor}


def review_of_change(comparison: Comparison, *, is_whole: bool = False) -> Review:
    changes, before, after = comparison.changes, comparison.before, comparison.after
    rows = sorted((_row(comparison, each) for each in changes), key=lambda row: _distance(comparison, row))
    reshaped = {row.target for row in rows if row.change == "signature"}
    impact = impact_of(
        after.index, changes, comparison.former, users_of_removed(comparison), is_whole=is_whole
    )
    return Review(after.index, rows, impact, docs_of(changes, reshaped, before, after), comparison)


def review_of_targets(index: Index, targets: Sequence[Change], *, is_whole: bool = False) -> Review:
    rows = [ChangedRow(each.target, each.line, CHANGES_IN_WORDS[each.kind], None) for each in targets]
    side = Side(index)
    return Review(
        index, rows, impact_of(index, targets, {}, is_whole=is_whole), docs_of(targets, set(), side, side)
    )


def _distance(comparison: Comparison, row: ChangedRow) -> int:
    """How far from the library a change is: tests come last."""
    path, after = row.target.path, comparison.after.index
    index = after if path in after.entries else comparison.before.index
    if path not in index.facts:
        return 1
    if index.views.is_test_code(row.target):
        return 2
    return int(index.kinds[path] is not FileKind.LIBRARY)


def _row(comparison: Comparison, change: Change) -> ChangedRow:
    target, reason = change.target, f"{CHANGES_IN_WORDS[change.kind]} {change.old_path}".rstrip()
    row = ChangedRow(
        target, change.line, reason, _CHANGES.get(change.kind, "body"), is_implied=change.is_implied
    )
    if change.kind is ChangeKind.DELETED:
        return row._replace(successor=comparison.successors.get(target, ""))
    if change.kind is not ChangeKind.MODIFIED or not target.symbol:
        return row
    was = Target(comparison.renames.get(target.path, target.path), target.symbol)
    old, new = _signature(comparison.before, was), _signature(comparison.after, target)
    if old == new and old.endswith("…"):
        old, new = (
            side.checker_of(each.path).signature(each)
            for side, each in ((comparison.before, was), (comparison.after, target))
        )
    if _spaceless(old) == _spaceless(new):
        return row
    old, new = old or "()", new or "()"
    return row._replace(
        reason=f"signature changed from {old} to {new}",
        change="signature",
        old_signature=old,
        new_signature=new,
    )


def _signature(side: Side, target: Target) -> str:
    namesakes = [each for each in side.index.facts[target.path].symbols if each.name == target.symbol]
    marks = (
        each.label.removesuffix(" function").removesuffix(" method")
        for each in namesakes
        if each.kind in FUNCTION_KINDS
    )
    mark = next((each for each in marks if each in ("async", "property", "static", "class")), "")
    return f"{mark} {signature_of(namesakes)}".lstrip()


def _spaceless(signature: str) -> str:
    """A formatter changes no signature."""
    return "".join(signature.split()).replace("'", '"').replace(",)", ")")
