"""What a change touches, the nearest first, and the tests to run first."""

import sys
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, islice

from ..index.index import Index
from ..model.facts import Facts
from .affected_tests.choice import AffectedTests
from .impact_changes import Change
from .impact_rows import MAX_AFFECTED, MAX_TESTS, Impact
from .impact_spread import Spread, unseen_users
from .impact_users import User


def impact_of(
    index: Index,
    changes: Sequence[Change],
    before: Mapping[str, Facts],
    stranded: Iterable[User] = (),
    *,
    is_whole: bool = False,
) -> Impact:
    """`before` has the former facts of the files that changed, and `stranded` still need what is gone.

    With `is_whole`, no list is cut.
    """
    most_affected, most_tests = (sys.maxsize - 1,) * 2 if is_whole else (MAX_AFFECTED, MAX_TESTS)
    spread, users = Spread(index), unseen_users(index, changes, before, stranded)
    for user in chain.from_iterable(users.values()):
        spread.add_user(user)
    edited = {change.target.path for change in changes if change.target.symbol}
    for change in changes:
        spread.add_change(change, change.target.path in edited)
    spread.walk(most_affected)
    affected = sorted(spread.affected.values(), key=lambda row: (row.distance, not row.target.symbol))
    choice = AffectedTests(index, changes, users, before)
    tests = list(islice(choice.rows(), most_tests + 1))
    return Impact(
        tuple(affected[:most_affected]),
        tuple(tests[:most_tests]),
        len(affected) > most_affected,
        len(tests) > most_tests,
        tuple(choice.unreached),
        tuple(spread.lost()),
    )
