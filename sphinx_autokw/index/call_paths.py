"""The likeliest paths of calls by which a definition comes to run, walked backwards from it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from heapq import heappop, heappush
from itertools import count, islice
from operator import itemgetter

from ..model.kinds import VALUE_KINDS, SymbolKind
from ..model.links import Target
from ..model.record import Record
from ..store.memo import memoized
from .calls import CallGraph
from .hops import Caller, CallStep, Hop
from .namesakes import Namesakes
from .suite import Scores, Suite, best_first

#: Roughly how often a step is taken when its source runs.
_CHANCES = {
    Hop.CONSTRUCTS: 0.95,
    Hop.CALLS: 0.95,
    Hop.WRAPPED_BY: 0.6,
    Hop.REFERS_TO: 0.6,
    Hop.READS: 0.4,
    Hop.NAMES: 0.5,
    Hop.INHERITS: 0.6,
    Hop.DEFINES: 0.85,
    Hop.STANDS_IN: 0.8,
    Hop.OVERRIDDEN_BY: 0.3,
    Hop.MAY_DISPATCH_TO: 0.3,
    Hop.IMPLEMENTED_BY: 1.0,
    Hop.HAS_METHOD: 0.2,
    Hop.MAY_CALL: 0.7,
}
#: How often a class that is used gets constructed, and a branch gets taken, in a test and elsewhere.
_CONSTRUCTED = 0.8
_BRANCH_IN_TEST = 0.9
_BRANCH = 0.7
#: Among the entries of a table or the methods of one name, a chance falls by this power of their number.
_DILUTION = 0.5
_MAX_STOPS = 12
_MAX_CALLERS = 5
_LEAST_CHANCE = 0.02


class Incoming(Record):
    """The steps that lead to one definition, the likeliest first."""

    tests: Scores
    #: By test number: the step that it takes.
    hops: dict[int, Hop]
    others: list[tuple[float, Caller]]


class Stop(Record):
    """A definition on a route, and the way on from it to the route's end."""

    target: Target
    chance: float
    incoming: Incoming
    hop: Hop | None = None
    onward: Stop | None = None
    #: A step of that way stands under a condition or in a loop.
    is_conditional: bool = False

    def steps(self, first: Hop) -> tuple[CallStep, ...]:
        """The route of whatever gets here by `first`."""
        steps = [CallStep(first, self.target)]
        stop = self
        while stop.hop and stop.onward:
            steps.append(CallStep(stop.hop, stop.onward.target))
            stop = stop.onward
        return tuple(steps)


class CallPaths:
    """A walk is bounded, so its cost does not grow with the tree."""

    def __init__(self, calls: CallGraph, suite: Suite, namesakes: Namesakes) -> None:
        self._calls, self._suite, self._namesakes = calls, suite, namesakes

    def stops(self, end: Target) -> list[Stop]:
        """The definitions most likely to run this one, itself first."""
        stop = Stop(end, 1.0, self._incoming(end))
        found = {end: stop}
        order = count()
        waiting: list[tuple[float, int, Caller, Stop]] = []
        while len(found) < _MAX_STOPS:
            for chance, caller in self._next_callers(stop):
                if chance * stop.chance < _LEAST_CHANCE:
                    break
                heappush(waiting, (-chance * stop.chance, next(order), caller, stop))
            while waiting and waiting[0][2].source in found:
                heappop(waiting)
            if not waiting:
                break
            negated, _, caller, onward = heappop(waiting)
            incoming, is_conditional = (
                self._incoming(caller.source),
                onward.is_conditional or caller.depth > 0,
            )
            stop = Stop(caller.source, -negated, incoming, caller.hop, onward, is_conditional)
            found[stop.target] = stop
        return list(found.values())

    def callers(self, target: Target, override: Target | None) -> Iterable[tuple[float, Caller]]:
        """All that may run a definition, each with its chance. With `override`, those that may get that."""
        if not override:
            return self._chances(target)
        possible = set(self._calls.dispatchers(target, override))
        return (each for each in self._chances(target) if each[1] in possible)

    def _next_callers(self, stop: Stop) -> list[tuple[float, Caller]]:
        if stop.hop is not Hop.OVERRIDDEN_BY or not stop.onward:
            return stop.incoming.others[:_MAX_CALLERS]
        possible = set(self._calls.dispatchers(stop.target, stop.onward.target))
        return list(islice((each for each in stop.incoming.others if each[1] in possible), _MAX_CALLERS))

    @memoized
    def _incoming(self, target: Target) -> Incoming:
        hops: dict[int, Hop] = {}
        tests: Scores = {}
        others = []
        for chance, caller in self._chances(target):
            number = self._suite.number(caller.source)
            if number is None:
                others.append((chance, caller))
            elif number not in tests:
                tests[number], hops[number] = chance, caller.hop
        others.sort(key=itemgetter(0), reverse=True)
        # Only the callers of an overridden method are chosen from, and the others can be thousands.
        if not self._calls.overrides(target):
            del others[_MAX_CALLERS:]
        return Incoming(best_first(tests), hops, others)

    def _chances(self, target: Target) -> Iterator[tuple[float, Caller]]:
        callers = self._calls.callers(target)
        for caller in callers:
            if caller.source in self._suite:
                yield _CHANCES[caller.hop] * _BRANCH_IN_TEST**caller.depth, caller
            # Nothing calls a file's top level, so a route through it would lead to no test.
            elif caller.source.symbol:
                yield _CHANCES[caller.hop] * _BRANCH**caller.depth / self._crowding(caller.source), caller
        symbol = self._calls.definition(target)
        if not symbol or symbol.kind is not SymbolKind.METHOD:
            return
        if self._calls.is_constructor(target):
            yield _CONSTRUCTED, Caller(Hop.HAS_METHOD, Target(target.path, symbol.parent))
            return
        for above in self._calls.overridden(target):
            yield _CHANCES[Hop.OVERRIDDEN_BY], Caller(Hop.OVERRIDDEN_BY, above)
        users = self._namesakes.unsure_users(symbol.short_name, self._calls.family(target.path))
        doublings = self._namesakes.count(symbol).bit_length() - 1
        chance = _CHANCES[Hop.MAY_CALL] / 2 ** (doublings * _DILUTION)
        for user in users:
            yield chance, Caller(Hop.MAY_CALL, user)
        # A method that no code is seen to call is called by a framework, an operator or a computed name.
        if not users and all(caller.source in self._suite for caller in callers):
            yield _CHANCES[Hop.HAS_METHOD], Caller(Hop.HAS_METHOD, Target(target.path, symbol.parent))

    def _crowding(self, source: Target) -> float:
        """Whoever reads a table runs only some of what is in it."""
        symbol = self._calls.definition(source)
        if not symbol or symbol.kind not in VALUE_KINDS:
            return 1
        return float(self._calls.reference_counts(source.path).get(source.symbol, 1) ** _DILUTION)
