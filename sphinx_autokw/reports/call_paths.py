"""How one definition leads to another: the shortest chain of calls, or where its trail is lost."""

import re
from collections.abc import Iterator
from heapq import heappop, heappush

from ..index.hops import Hop
from ..index.index import Index
from ..model.kinds import FUNCTION_KINDS, SymbolKind
from ..model.links import Location, Target
from ..model.record import Record
from .steps import RUNS, Step, overrides_of, steps_in

#: A call costs 1. Any other step may not be taken when the code runs, so a few more calls are preferred.
_DOUBTFUL_STEP = 3
_PRICES = {**dict.fromkeys(RUNS, 1), Hop.MAY_CALL: 4 * _DOUBTFUL_STEP}
_MOST_CALLERS = 200
_MOST_LEADS = 5
_REASONS = {
    Hop.CALLS: "called by",
    Hop.CONSTRUCTS: "constructed by",
    Hop.WRAPPED_BY: "decorates",
    Hop.REFERS_TO: "passed on or stored by",
    Hop.READS: "read by",
    Hop.DEFINES: "defined in",
    Hop.OVERRIDDEN_BY: "overrides",
    Hop.MAY_DISPATCH_TO: "may be dispatched to by",
    Hop.MAY_CALL: "a guess from its name: may be called by",
    Hop.HAS_HOOK: "called by the outside base of",
    Hop.IMPLEMENTED_BY: "implements",
    Hop.HAS_METHOD: "a member of",
}


class PathStep(Record):
    """A definition on the way."""

    path: str
    #: Empty for a file's top level.
    name: str
    #: Where it is defined.
    line: int
    #: How it follows from the step before, such as "called by Installer.run".
    reason: str
    #: The line that shows this. None for the start.
    site: Location | None = None


class CallPath(Record):
    """Either `steps`, with both ends, or else `lost`."""

    steps: tuple[PathStep, ...] = ()
    #: Where the chain may go on unseen. It can be empty too.
    lost: tuple[PathStep, ...] = ()
    #: How many definitions the search reached.
    reached: int = 0


#: A definition, and the steps from the start to it.
_Trails = dict[Target, tuple[Step, ...]]


def find_path(index: Index, start: Target, goal: Target) -> CallPath:
    """A class or a file, at either end, stands for all that it holds."""
    trails: _Trails = {}
    queue: list[tuple[int, int, Target, tuple[Step, ...]]] = [(0, 0, start, ())]
    pushed = 0
    while queue:
        cost, _, here, trail = heappop(queue)
        if here in trails:
            continue
        trails[here] = trail
        if here == goal or (trail and goal in _holders(index, here)):
            return CallPath(tuple(_described(index, start, trail)), reached=len(trails))
        for steps in _onward(index, here, is_start=not trail):
            pushed += 1
            price = sum(_PRICES.get(step.hop, _DOUBTFUL_STEP) for step in steps)
            heappush(queue, (cost + price, pushed, steps[-1].target, trail + steps))
    return CallPath(lost=tuple(_leads(index, trails, goal))[:_MOST_LEADS], reached=len(trails))


def _holders(index: Index, target: Target) -> tuple[Target, ...]:
    symbol = index.calls.symbol(target)
    return Target(target.path), Target(target.path, symbol.parent if symbol else "")


def _onward(index: Index, here: Target, is_start: bool) -> Iterator[tuple[Step, ...]]:
    """The ways on from a definition. An override comes with the call that may get it."""
    symbol = index.calls.symbol(here)
    for step in steps_in(index, here.path).get(here.symbol, ()):
        yield (step,)
        for override in overrides_of(index, step.target):
            if any(caller.source == here for caller in index.calls.dispatchers(step.target, override)):
                yield step, Step(Hop.OVERRIDDEN_BY, override, index.files.line(override))
    for guess in index.calls.indirect.steps(here.path).get(here.symbol, ()):
        if guess.hop is Hop.MAY_CALL:
            step = Step(guess.hop, guess.target, guess.line)
            yield (step,)
            for override in overrides_of(index, guess.target):
                yield step, Step(Hop.OVERRIDDEN_BY, override, index.files.line(override))
    for method in (
        index.links[here.path].outside_overrides if symbol and symbol.kind is SymbolKind.CLASS else ()
    ):
        if method.rpartition(".")[0] == here.symbol:
            yield (
                Step(Hop.HAS_HOOK, Target(here.path, method), index.files.line(Target(here.path, method))),
            )
    if behind := index.links[here.path].counterparts.get(here.symbol):
        yield (Step(Hop.IMPLEMENTED_BY, behind, index.files.line(behind)),)
    if is_start and (not symbol or symbol.kind not in FUNCTION_KINDS):
        for member in index.calls.symbols(here.path).values():
            if member.kind in FUNCTION_KINDS and (not symbol or member.parent == symbol.name):
                yield (Step(Hop.HAS_METHOD, Target(here.path, member.name), member.line),)
    elif is_start:
        for override in overrides_of(index, here):
            yield (Step(Hop.OVERRIDDEN_BY, override, index.files.line(override)),)


def _described(index: Index, start: Target, trail: tuple[Step, ...]) -> Iterator[PathStep]:
    yield PathStep(start.path, start.symbol, index.files.line(start), "the start")
    before = start
    for step in trail:
        is_shown_there = step.hop in (Hop.OVERRIDDEN_BY, Hop.IMPLEMENTED_BY)
        site = Location(step.target.path if is_shown_there else before.path, step.line)
        reason = f"{_REASONS.get(step.hop, 'used by')} {before.symbol or before.path}"
        yield PathStep(step.target.path, step.target.symbol, index.files.line(step.target), reason, site)
        before = step.target


def _leads(index: Index, trails: _Trails, goal: Target) -> Iterator[PathStep]:
    """Calls that spell a name on the way to the goal and were not resolved. Then where those ways begin."""
    ways = [goal]
    for target in ways:
        if len(ways) < _MOST_CALLERS:
            callers = (caller.source for caller in index.calls.callers(target))
            ways += [each for each in callers if each not in ways and not index.views.is_test_code(each)]
    methods = {}
    for target in reversed(ways):
        symbol = index.calls.symbol(target)
        if symbol and symbol.kind is SymbolKind.METHOD:
            methods[symbol.short_name] = target
    for here in trails:
        for name, line in _unresolved_calls(index, here):
            if name in methods:
                reason = f"calls {name} on an object of unknown type, which may be {methods[name].symbol}"
                yield PathStep(
                    here.path, here.symbol, index.files.line(here), reason, Location(here.path, line)
                )
    for here in trails:
        for call in index.calls.indirect.lost(here.path).get(here.symbol, ()):
            if not call.name:
                yield PathStep(
                    here.path,
                    here.symbol,
                    index.files.line(here),
                    call.reason,
                    Location(here.path, call.line),
                )
    for target in ways:
        if target.symbol and not index.calls.overridden(target) and not _has_callers(index, target):
            reason = "has no known caller" if target == goal else "leads to the goal, but has no known caller"
            yield PathStep(target.path, target.symbol, index.files.line(target), reason)


def _has_callers(index: Index, target: Target) -> bool:
    return not all(index.views.is_test_code(caller.source) for caller in index.calls.callers(target))


def _unresolved_calls(index: Index, function: Target) -> Iterator[tuple[str, int]]:
    """Each method that a function calls by a name that none of its steps has, with the line."""
    symbol = index.calls.symbol(function)
    if not symbol or symbol.kind not in FUNCTION_KINDS:
        return
    steps = steps_in(index, function.path).get(function.symbol, ())
    known = {re.split(r"\W", step.target.symbol)[-1] for step in steps}
    lines = index.facts[function.path].text.split("\n", symbol.end_line)[symbol.line - 1 : symbol.end_line]
    for number, line in enumerate(lines, symbol.line):
        for name in re.findall(r"(?:\.|->)(\w+)\(", line):
            if name not in known:
                known.add(name)
                yield name, number
