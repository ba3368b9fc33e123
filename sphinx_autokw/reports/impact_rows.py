"""The rows of the answer of `autokw impact`."""

from ..index.indirect import LostCall
from ..model.links import Target
from ..model.record import Record
from .impact_changes import ChangeKind

MAX_AFFECTED = 1000
MAX_TESTS = 200
CHANGES_IN_WORDS = {
    ChangeKind.MODIFIED: "modified",
    ChangeKind.ADDED: "added",
    ChangeKind.DELETED: "deleted",
    ChangeKind.RENAMED: "renamed from",
    ChangeKind.ASKED: "asked about",
    ChangeKind.TOP_LEVEL: "modified at its top level",
    ChangeKind.PREAMBLE: "imports or comments modified",
    ChangeKind.LAYOUT: "reordered or respaced",
}


class ImpactRow(Record):
    """A definition, or a file if it has no name."""

    target: Target
    line: int
    reason: str
    #: For what is affected: how many steps away from a change it is.
    distance: int = 0
    is_guess: bool = False


class Impact(Record):
    """What a change affects, and the tests to run first."""

    affected: tuple[ImpactRow, ...]
    tests: tuple[ImpactRow, ...]
    #: The list stops at its limit.
    has_more_affected: bool
    has_more_tests: bool
    #: The changed files that no test is known to load, so that any test may depend on them.
    unreached: tuple[str, ...]
    #: The calls near the change at which the trail is lost, so that more may be affected.
    lost: tuple[LostCall, ...] = ()
