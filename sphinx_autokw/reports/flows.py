"""The main steps that a function sets going, across files and in the order of the code."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from math import sqrt

from ..index.hops import Hop
from ..index.index import Index
from ..languages.effects import Effect, EffectKind
from ..model.kinds import FileKind
from ..model.links import Location, Target
from ..model.markup import Part
from ..model.record import Record
from ..store.results import stored
from .conditions import Condition, When, conditions_in
from .steps import (
    RUNS,
    calls_on_others,
    has_alternatives,
    overload_called,
    overrides_of,
    parameters_given,
    steps_in,
)
from .wording import description_of, own_name
from .work import Work, effects_in, leads_to_error, size_behind, work_in

#: How many functions are looked at, the nearest first.
_EXPLORED = 600
_MOST_STEPS = 22
#: A step must lead to this share of all the work, so that a small flow is not filled up with helpers.
_LEAST_SHARE = 0.02
#: What a step keeps of its claim with each level, so that the outline goes before the details.
_IN_ITS_FILE, _IN_ANOTHER_FILE = 0.92, 0.7
#: What a constructor keeps, as it only prepares the work.
_SIDE_STEP = 0.4
#: What a step keeps that is only taken after an error, or at a caller's wish.
_SELDOM_TAKEN = 0.1
_EFFECT_SIZE = 4
#: How many steps may be added in all, to arrive at the functions that act on the world.
_STEPS_TO_EFFECTS = 12
_MOST_OVERRIDES = 3
_HELPERS_KEPT = 8
_LONGEST_LAUNCHER = 20
_IS_AN_OPERATOR = re.compile(r"__(?!init__|call__|new__)\w+__").fullmatch
_DELETES = re.compile(r"(?i)del|rem|rm|clea|prun|purg|unlink|discard|drop|reset|releas").search


class FlowStep(Record):
    """A function in a flow. It is run by the nearest step before it that has a lesser depth."""

    target: Target
    depth: int
    hop: Hop = Hop.CALLS
    #: The line that leads to it, where there is one.
    site: Location | None = None
    summary: tuple[Part, ...] = ()
    effects: tuple[Effect, ...] = ()
    #: What else it calls, and how many more.
    helpers: tuple[Target, ...] = ()
    helpers_left_out: int = 0
    condition: Condition | None = None
    #: It has several bodies, such as overloads, and the steps below it are those of them all.
    has_variants: bool = False
    #: The object at hand may have an override, which the flow does not show.
    is_overridden: bool = False
    #: Another function of the flow calls it too, so `condition` is not the only way to it.
    is_shared: bool = False
    #: A build for another platform or tag has a namesake in its place.
    has_alternatives: bool = False
    #: Which of its overloads is called, and which of each helper's, where that is known.
    overload: int | None = None
    helper_overloads: tuple[int | None, ...] = ()


class Flow(Record):
    """The first step is where it starts."""

    steps: tuple[FlowStep, ...]
    #: A rough measure of all the code that it runs, for comparing flows.
    weight: int = 0


@dataclass(eq=False)
class _Call:
    """A function in the tree of calls, at the first place that reaches it."""

    target: Target
    work: Work
    hop: Hop = Hop.CALLS
    parent: _Call | None = None
    #: The class of the object that it runs on, where that is known better than by its own class.
    receiver: Target | None = None
    depth: int = 0
    #: The share of its weight that counts when the steps are chosen.
    claim: float = 1
    condition: Condition | None = None
    #: What its caller names, of which it may be an override.
    written: Target | None = None
    children: list[_Call] = field(default_factory=list)
    #: Its own size, and that of all below it.
    weight: int = 0
    is_shared: bool = False

    def way(self) -> Iterator[_Call]:
        call: _Call | None = self
        while call:
            yield call
            call = call.parent


def flow_of(index: Index, start: Target, receiver: Target | None = None) -> Flow:
    """`receiver` is the class that a method runs on, if that only inherits it."""
    calls = _explored(index, start, receiver)
    if not calls:
        return Flow((FlowStep(start, 0),))
    shown = _main_calls(calls)
    return Flow(tuple(_steps(index, calls[0], shown)), calls[0].weight.bit_length())


def _explored(index: Index, start: Target, receiver: Target | None) -> list[_Call]:
    """Breadth first. Each call comes after its parent."""
    work = work_in(index, start.path).get(start.symbol)
    if not work:
        return []
    calls = [_Call(start, work, receiver=receiver or _class_of(start))]
    seen = {start: calls[0]}
    level = list(calls)
    while level and len(calls) < _EXPLORED:
        # Of two callers, the larger is likelier to be the usual way.
        for call in sorted(level, key=lambda call: (-call.claim, -call.work.size)):
            conditions = conditions_in(index, call.target.path).get(call.target.symbol, ())
            for hop, written, target, on in _onward(index, call):
                if target in seen and seen[target].parent is not call and target != call.target:
                    seen[target].is_shared = True
                work = None if target in seen else work_in(index, target.path).get(target.symbol)
                # A much-used method of a base is the door to what the subclass at hand does.
                if work and (
                    not work.is_aside or (_is_an_heir_made(index, call, on) and not work.is_accessor)
                ):
                    condition = next((each for each in conditions if each.target == written), None)
                    if _is_ruled_out(index, call, condition):
                        continue
                    claim = call.claim * _share_kept(index, call, target, condition)
                    seen[target] = _Call(
                        target, work, hop, call, on, call.depth + 1, claim, condition, written
                    )
                    call.children.append(seen[target])
        level = [child for call in level for child in call.children]
        calls += level
        level = [call for call in level if not _leaves_example(index, start, call)]
    for call in reversed(calls):
        size = size_behind(index, call.target) if _leaves_example(index, start, call) else call.work.size
        own = 1 + size + _EFFECT_SIZE * len(call.work.effects)
        call.weight = own + sum(child.weight for child in call.children)
    return calls


def _is_an_heir_made(index: Index, call: _Call, cls: Target) -> bool:
    return (
        cls in call.work.made and bool(index.files.descent(cls).ancestors) and not leads_to_error(index, cls)
    )


def _leaves_example(index: Index, start: Target, call: _Call) -> bool:
    """An example sets the library up for one case, so most of the library's branches are not its steps."""
    return index.kinds[start.path] is FileKind.EXAMPLE and index.kinds[call.target.path] is FileKind.LIBRARY


def _share_kept(index: Index, caller: _Call, callee: Target, condition: Condition | None) -> float:
    share = _IN_ITS_FILE if callee.path == caller.target.path else _IN_ANOTHER_FILE
    if _is_setup(index, callee):
        share *= _SIDE_STEP
    # A constructor's overloads mostly have nothing in common.
    if caller.work.has_variants and _is_setup(index, caller.target):
        share *= _SELDOM_TAKEN
    is_optional = condition and caller.parent and any(each.is_given for each in condition.needs)
    if (condition and condition.when is When.ON_ERROR) or (is_optional and not _arguments(index, caller)):
        share *= _SELDOM_TAKEN
    return share


def _is_ruled_out(index: Index, caller: _Call, condition: Condition | None) -> bool:
    """Whether the arguments that a function gets on this way keep it from one of its calls."""
    needs = condition.needs if condition else ()
    calls = _arguments(index, caller) if needs else ()
    return bool(calls) and not any(
        all(need.is_given == (need.name in given) for need in needs) for given in calls
    )


def _arguments(index: Index, call: _Call) -> tuple[tuple[str, ...], ...]:
    if not call.parent or call.written != call.target:
        return ()
    caller, callee = call.parent.target, call.target
    return parameters_given(index, caller.path, caller.symbol, callee.path, callee.symbol)


def _is_setup(index: Index, function: Target) -> bool:
    symbol = index.calls.definition(function)
    return bool(symbol and index.language(function.path).is_constructor(symbol))


def _class_of(method: Target) -> Target:
    return Target(method.path, method.symbol.removesuffix(own_name(method.symbol)).rstrip(".:"))


def _onward(index: Index, call: _Call) -> Iterator[tuple[Hop, Target, Target, Target]]:
    """Each function that a call names, the one that then runs, and the class that it runs on."""
    if len(call.work.overrides) <= _MOST_OVERRIDES:
        overrides = (each for each in call.work.overrides if not _belongs_to_a_sibling(index, call, each))
        yield from ((Hop.OVERRIDDEN_BY, each, each, _class_of(each)) for each in overrides)
    for file in () if call.target.symbol else map(Target, _launched(index, call.target.path)):
        yield Hop.CALLS, file, file, file
    receiver = call.receiver or _class_of(call.target)
    lineage = (receiver, *index.files.descent(receiver).ancestors)
    for hop, target in call.work.callees:
        if hop is Hop.MAY_DISPATCH_TO and _belongs_to_a_sibling(index, call, target):
            continue
        owner = _class_of(target)
        is_own = owner in lineage and (
            owner == receiver
            or target not in calls_on_others(index, call.target.path).get(call.target.symbol, ())
        )
        on = receiver if is_own else _heir_at_hand(index, call, owner)
        if not owner.symbol or on == owner:
            yield hop, target, target, owner
            continue
        classes = (on, *index.files.descent(on).ancestors)
        name = target.symbol[len(owner.symbol) :]
        running = target
        # A method that calls its own name goes up to its base. Any other call gets the object's override.
        if not call.target.symbol.endswith(name):
            nearer = (Target(each.path, each.symbol + name) for each in classes[: classes.index(owner)])
            running = next((each for each in nearer if each.symbol in work_in(index, each.path)), target)
        yield hop, target, running, on


def _belongs_to_a_sibling(index: Index, call: _Call, method: Target) -> bool:
    """Whether a method is that of another subclass than the one which a base's code runs on."""
    base, owner, receiver = _class_of(call.target), _class_of(method), call.receiver
    if not receiver or not owner.symbol or receiver in (base, owner):
        return False
    above = index.files.descent(owner).ancestors
    return base in above and receiver not in above and owner not in index.files.descent(receiver).ancestors


def _heir_at_hand(index: Index, call: _Call, base: Target) -> Target:
    """The one subclass that a function makes, or its class's constructor. Else the base itself."""
    constructor = work_in(index, call.target.path).get(f"{_class_of(call.target).symbol}.__init__")
    made = {*call.work.made, *(constructor.made if constructor else ())}
    heirs = [each for each in made if base in index.files.descent(each).ancestors]
    return heirs[0] if len(heirs) == 1 and base not in made else base


@stored
def _launched(index: Index, path: str) -> list[str]:
    """The files that a short script only loads, as their top level is the program."""
    links = index.links[path]
    if index.facts[path].line_count > _LONGEST_LAUNCHER:
        return []
    used = {target.path for target in links.references if target and target.symbol}
    loaded = (each.path for each in links.dependencies if each.path and not each.written.members)
    return [each for each in dict.fromkeys(loaded) if each not in used and not index.links[each].is_package]


def _main_calls(calls: list[_Call]) -> set[_Call]:
    """Those that lead to most of the work, and the ways to the nearest effects that these leave out."""
    least = max(2, _LEAST_SHARE * calls[0].weight)
    ranked = sorted(calls, key=lambda call: -call.weight * call.claim)
    shown = {calls[0], *[call for call in ranked if call.weight >= least][:_MOST_STEPS]}
    acting = [call for call in calls if set(call.work.effects) - {EffectKind.DELETE}]
    room = _STEPS_TO_EFFECTS
    while True:
        # One function for each file and kind of effect is enough to show where that happens.
        told = {(call.target.path, kind) for call in shown for kind in call.work.effects}
        ways = [
            [each for each in call.way() if each not in shown]
            for call in acting
            if any((call.target.path, kind) not in told for kind in call.work.effects)
        ]
        ways = [way for way in ways if len(way) <= room]
        if not ways:
            return shown
        best = max(ways, key=_worth)
        shown.update(best)
        room -= len(best)


def _worth(way: list[_Call]) -> float:
    """A short way is worth most, and one that branches off where most of the work is done."""
    branch = way[-1].parent
    return sqrt(branch.weight if branch else 1) / len(way) ** 2


def _has_unseen_overrides(index: Index, call: _Call, shown: set[_Call]) -> bool:
    is_shown = any(each.hop is Hop.OVERRIDDEN_BY for each in (call, *call.children) if each in shown)
    return not is_shown and not _is_setup(index, call.target) and bool(overrides_of(index, call.target))


def _steps(index: Index, call: _Call, shown: set[_Call]) -> Iterator[FlowStep]:
    target, parent = call.target, call.parent
    site = None
    if parent:
        steps = steps_in(index, parent.target.path).get(parent.target.symbol, ())
        site = next(
            (Location(parent.target.path, step.line) for step in steps if step.target == call.written), None
        )
    hop, condition = call.hop, call.condition
    depth = sum(each.hop is not Hop.IMPLEMENTED_BY for each in call.way()) - 1
    # A declaration is no step of its own.
    if bodies := [each for each in call.children if each.hop is Hop.IMPLEMENTED_BY and each in shown]:
        call, target = bodies[0], bodies[0].target
    effects = {
        each.kind: each for each in reversed(effects_in(index, target.path)) if each.owner == target.symbol
    }
    in_sight = {target for each in shown for target in (each.target, each.written)}
    conditions = conditions_in(index, target.path).get(target.symbol, ())
    in_sight |= {each.target for each in conditions if each.when is When.ON_ERROR}
    helpers = [
        each
        for how, each in call.work.callees
        if how in (*RUNS, Hop.MAY_DISPATCH_TO)
        and each not in in_sight
        and not _IS_AN_OPERATOR(own_name(each.symbol))
    ]
    # Code that only deletes files is mostly tidying up after work that is not seen.
    if [*effects] == [EffectKind.DELETE] and not _DELETES(own_name(target.symbol)):
        effects = {}
    symbol = index.calls.symbol(target)
    yield FlowStep(
        target,
        depth,
        hop,
        site,
        description_of(symbol) if symbol else (),
        tuple(reversed(effects.values())),
        tuple(helpers[:_HELPERS_KEPT]),
        len(helpers[_HELPERS_KEPT:]),
        condition,
        call.work.has_variants,
        bool(parent and call.receiver == _class_of(target) and _has_unseen_overrides(index, call, shown)),
        call.is_shared,
        bool(parent and has_alternatives(index, parent.target.path, target)),
        overload_called(index, parent.target, target) if parent else None,
        tuple(overload_called(index, target, each) for each in helpers[:_HELPERS_KEPT]),
    )
    for child in call.children:
        if child in shown:
            yield from _steps(index, child, shown)
