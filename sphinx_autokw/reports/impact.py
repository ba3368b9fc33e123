"""What a change touches, the nearest first, and the tests to run first."""

from collections.abc import Mapping, Sequence

from ..index.index import Index
from ..model.facts import Facts
from .impact_changes import Change, ChangeKind
from .impact_rows import CHANGES_IN_WORDS, MAX_AFFECTED, MAX_TESTS, Impact, ImpactRow
from .impact_spread import Spread
from .impact_users import users_of_deleted


def impact_of(index: Index, changes: Sequence[Change], before: Mapping[str, Facts]) -> Impact:
    """`before` has the former facts of the files that changed."""
    spread = Spread(index)
    for user in users_of_deleted(index, changes, before):
        spread.add_user(user)
    edited = {change.target.path for change in changes if change.target.symbol}
    for change in changes:
        spread.add_change(change, change.target.path in edited)
        if change.kind is ChangeKind.DELETED and not change.is_implied and change.target.path in before:
            for symbol in before[change.target.path].symbols:
                if symbol.name == change.target.symbol:
                    spread.add_deleted_member(change.target, symbol)
    spread.walk()
    tests = spread.tests()
    affected = sorted(spread.affected.values(), key=lambda row: (row.distance, not row.target.symbol))
    return Impact(
        tuple(map(_changed_row, changes)),
        tuple(affected[:MAX_AFFECTED]),
        tuple(tests[:MAX_TESTS]),
        len(affected) > MAX_AFFECTED,
        len(tests) > MAX_TESTS,
    )


def _changed_row(change: Change) -> ImpactRow:
    reason = f"{CHANGES_IN_WORDS[change.kind]} {change.old_path}".rstrip()
    return ImpactRow(change.target, change.line, reason, is_implied=change.is_implied)
