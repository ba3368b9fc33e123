"""Walks backwards from what changed to the tests that run it."""

from collections.abc import Iterable
from heapq import heappop, heappush
from itertools import count

from ...index.hops import GUESSES, CallStep, Hop
from ...index.index import Index
from ...model.kinds import VALUE_KINDS
from ...model.links import Target
from ...model.record import Record

#: So many definitions are passed, beside the changed ones. A test further away is listed by its imports.
_MAX_PASSED = 300
#: What a second path adds, of the chance that the first leaves.
_SECOND_PATH = 0.5
#: How often a field matters to whoever has an instance.
_FIELD = 0.5


class Path(Record):
    """How one definition leads to a changed one, and how often it gets there when it runs."""

    chance: float
    steps: tuple[CallStep, ...] = ()
    is_guess: bool = False

    @property
    def is_direct(self) -> bool:
        return len(self.steps) <= 1 and not self.is_guess


def paths_to(index: Index, goals: Iterable[Target]) -> dict[int, Path]:
    """By test number: its surest path, with the chance of all its paths together."""
    suite, order = index.reach.suite, count()
    waiting: list[tuple[float, int, Target, Path]] = []
    for goal in goals:
        heappush(waiting, (-1.0, next(order), goal, Path(1.0)))
        symbol = index.calls.definition(goal)
        # A changed field is part of every instance, whether or not the code names it.
        if symbol and symbol.kind in VALUE_KINDS and symbol.parent:
            path = Path(_FIELD, (CallStep(Hop.HAS_FIELD, goal),))
            heappush(waiting, (-_FIELD, next(order), Target(goal.path, symbol.parent), path))
    most, found = len(waiting) + _MAX_PASSED, dict[int, Path]()
    #: Each with whether it was only guessed to lead there. A sure path is then still worth following.
    passed: dict[Target, bool] = {}
    while waiting and len(passed) < most:
        _, _, target, onward = heappop(waiting)
        if target in passed and passed[target] <= onward.is_guess:
            continue
        passed[target] = onward.is_guess
        method = onward.steps[0].target if onward.steps and onward.steps[0].hop is Hop.OVERRIDDEN_BY else None
        for chance, caller in index.reach.callers(target, method):
            is_guess = onward.is_guess or caller.hop in GUESSES
            path = Path(chance * onward.chance, (CallStep(caller.hop, target), *onward.steps), is_guess)
            number = suite.number(caller.source)
            if number is not None:
                found[number] = _joined(found[number], path) if number in found else path
            elif passed.get(caller.source, 2) > is_guess:
                heappush(waiting, (-path.chance, next(order), caller.source, path))
    return found


def _joined(first: Path, second: Path) -> Path:
    surest = second if first.is_guess and not second.is_guess else first
    return Path(
        first.chance + _SECOND_PATH * second.chance * (1 - first.chance), surest.steps, surest.is_guess
    )
