"""The tests most likely to run a definition, each with its reason.

Calls alone lose their way where one entry point leads to everything, or where a name is computed.
Words alone miss the helpers that no test speaks of. So both are added up, and a definition also
gets the tests that speak of its callers. Words only order the tests: they are never a reason.
"""

from collections.abc import Callable, Sequence
from enum import StrEnum, auto
from itertools import dropwhile, islice
from operator import itemgetter

from ..model.links import Target
from ..model.record import Record
from .call_paths import CallPaths, Stop
from .calls import CallGraph
from .hops import GUESSES, CallStep, Hop
from .namesakes import Namesakes
from .shared_words import SharedWords
from .suite import Scores, Suite

#: How much each kind of evidence counts, where a direct call counts 1.
_WORDS = 1.3
_CALLERS_WORDS = 0.7
_HISTORY = 0.05
#: What a second route adds, of the chance that the first leaves.
_SECOND_ROUTE = 0.8
#: Tests that stand together tend to miss together. So each next one counts less.
_SAME_CLASS = 0.9
_SAME_FILE = 0.8
_CALLERS_ASKED = 2
_TESTS_PER_STOP = 10
_MAX_CANDIDATES = 100
#: How many of the best are reordered for variety, for each test that is asked for.
_POOL = 3
_LEAST_SCORE = 0.02
_DIRECT = (Hop.CALLS, Hop.CONSTRUCTS)
_PLAIN = (*_DIRECT, Hop.STANDS_IN, Hop.IMPLEMENTED_BY)


class Basis(StrEnum):
    """Why a test is named."""

    #: A path in the call graph.
    PATH = auto()
    #: It speaks of the definition, and its file loads that.
    LOADS = auto()
    #: Its file often changes with the definition's.
    HISTORY = auto()


class RankedTest(Record):
    """A test that is likely to run a definition, its `goal`."""

    test: Target
    goal: Target
    basis: Basis
    #: For a path: from the test to the goal.
    steps: tuple[CallStep, ...] = ()
    #: For `LOADS`: the file between the test's and the goal's, if there is one.
    through: str = ""
    #: Its path is all plain calls, none after the first stands under a condition, and none is mocked.
    is_straight: bool = False
    #: Its first step is one that the runner takes for it, to a fixture or a `setUp`.
    is_set_up: bool = False
    #: Its first step is a request, or a command that it gives by name.
    is_requested: bool = False
    #: Which of the goal's overloads its last step calls, where a page has asked.
    overload: int | None = None

    @property
    def is_guess(self) -> bool:
        return self.basis is not Basis.PATH or _has_guess(self.steps)


#: The likeliest first, each with a score that compares with those of other goals.
Ranked = list[tuple[float, RankedTest]]


class Guessing(Record):
    """Which tests may be named for a file without a path that the code shows."""

    #: Given a test's file.
    allows: Callable[[str], bool]
    #: Given a test's file and another: whether the test may run with that one loaded.
    loads: Callable[[str, str], bool]
    #: Given a test's file: "" if it imports the goal's, else a file that it does so through, else None.
    imports: Callable[[str], str | None]
    #: The test files that change with it.
    partners: Sequence[str]


class _Evidence(Record):
    """What speaks for the tests of one definition."""

    stops: list[Stop]
    #: By test: how much it speaks of a caller.
    callers: Scores


class Ranking:
    """Each answer costs about the same, whatever the tree's size."""

    def __init__(self, calls: CallGraph, suite: Suite, namesakes: Namesakes, paths: CallPaths) -> None:
        self._suite = suite
        self._paths = paths
        self._words = SharedWords(calls, suite, namesakes)

    def best(self, goal: Target, count: int, guessing: Guessing) -> Ranked:
        """The tests that call it themselves go before all others."""
        stops = self._paths.stops(goal)
        evidence = _Evidence(stops, self._speaking_of_callers(stops))
        scores = self._scores(goal, evidence, guessing.partners, max(count, _TESTS_PER_STOP))
        hops = stops[0].incoming.hops
        direct = {number: scores.pop(number) for number in list(scores) if hops.get(number) in _DIRECT}
        found = []
        for score, number in (*self._varied(direct, count * _POOL), *self._varied(scores, count * _POOL)):
            ranked = self._explained(goal, number, evidence, guessing)
            if ranked:
                found.append((score, ranked))
            if len(found) == count:
                break
        return found

    def _speaking_of_callers(self, stops: list[Stop]) -> Scores:
        found: Scores = {}
        for stop in stops[1 : 1 + _CALLERS_ASKED]:
            for number, score in islice(self._words.best(stop.target).items(), _TESTS_PER_STOP):
                found[number] = max(found.get(number, 0), score * stop.chance * _CALLERS_WORDS)
        return found

    def _scores(self, goal: Target, evidence: _Evidence, partners: Sequence[str], per_stop: int) -> Scores:
        worded = self._words.best(goal)
        others = dict.fromkeys(evidence.callers, 0.0)
        for stop in evidence.stops:
            if len(others) < _MAX_CANDIDATES:
                others |= dict.fromkeys(islice(stop.incoming.tests, per_stop), 0.0)
        together = [self._suite.by_file[path] for path in partners]
        for numbers in together:
            others |= dict.fromkeys(numbers[:_TESTS_PER_STOP], 0.0)
        for number in others.keys() & worded.keys():
            del others[number]
        self._words.add_to(others, goal)
        scores = {number: score * _WORDS for number, score in (worded | others).items()}
        for number, score in evidence.callers.items():
            scores[number] += score
        for number, chance in _chances(scores, evidence.stops).items():
            scores[number] += chance
        for numbers in together:
            for number in filter(numbers.__contains__, scores):
                scores[number] += _HISTORY
        return scores

    def _varied(self, scores: Scores, size: int) -> list[tuple[float, int]]:
        """The best tests by score, less what each has in common with those before it."""
        by_class: dict[tuple[str, str], float] = {}
        by_file: dict[str, float] = {}
        varied = []
        for number, score in sorted(scores.items(), key=itemgetter(1), reverse=True)[:size]:
            if score < _LEAST_SCORE:
                break
            group = self._suite.group(number)
            of_class, of_file = by_class.get(group, 1.0), by_file.get(group[0], 1.0)
            by_class[group], by_file[group[0]] = of_class * _SAME_CLASS, of_file * _SAME_FILE
            varied.append((score * of_class * of_file, number))
        return sorted(varied, key=itemgetter(0), reverse=True)

    def _explained(
        self, goal: Target, number: int, evidence: _Evidence, guessing: Guessing
    ) -> RankedTest | None:
        """With the surest reason that there is, or None if that is not good enough."""
        test = self._suite.test(number)
        stops = [stop for stop in evidence.stops if number in stop.incoming.hops]
        routes = [stop.steps(stop.incoming.hops[number]) for stop in stops]
        for stop, steps in zip(stops, routes, strict=True):
            if not stop.is_conditional and _is_plain(steps):
                return RankedTest(test, goal, Basis.PATH, steps, is_straight=True)
        routes = [steps for steps in routes if _may_take(test, steps, guessing)]
        for steps in routes:
            if not _has_guess(steps):
                return RankedTest(test, goal, Basis.PATH, steps)
        if not guessing.allows(test.path):
            return None
        if routes:
            return RankedTest(test, goal, Basis.PATH, routes[0])
        through = guessing.imports(test.path)
        if through is not None:
            return RankedTest(test, goal, Basis.LOADS, (), through)
        return RankedTest(test, goal, Basis.HISTORY) if test.path in guessing.partners else None


def _chances(candidates: Scores, stops: list[Stop]) -> Scores:
    """For those that have a route: how likely they are to take one."""
    chances: Scores = {}
    for stop in stops:
        tests = stop.incoming.tests
        for number in candidates.keys() & tests.keys():
            chance = stop.chance * tests[number]
            if number in chances:
                chances[number] += _SECOND_ROUTE * chance * (1 - chances[number])
            else:
                chances[number] = chance
    return chances


def _may_take(test: Target, steps: Sequence[CallStep], guessing: Guessing) -> bool:
    """A call comes to an override only if that is loaded, which the call does not show."""
    overrides = [step.target for step in steps if step.hop is Hop.OVERRIDDEN_BY]
    return all(guessing.loads(test.path, override.path) for override in overrides)


def _is_plain(steps: Sequence[CallStep]) -> bool:
    """A test runs its own inner functions. Those of other code are mostly callbacks, and may never run."""
    return all(step.hop in _PLAIN for step in dropwhile(lambda step: step.hop is Hop.DEFINES, steps))


def _has_guess(steps: Sequence[CallStep]) -> bool:
    return any(step.hop in GUESSES for step in steps)
