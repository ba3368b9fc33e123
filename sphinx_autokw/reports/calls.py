"""What each definition's entry shows of the call graph."""

from collections.abc import Iterator, Sequence

from ..index.hops import Caller, CallStep, Hop
from ..index.index import Index
from ..index.indirect import LostCall, PossibleStep
from ..index.ranking import RankedTest
from ..index.views import is_document
from ..model.facts import NO_OWNER, Facts, Reference, Symbol
from ..model.kinds import CODE_KINDS, FileKind, Role, SymbolKind
from ..model.links import Target
from ..model.record import Record
from ..store.results import stored
from .indirect_calls import OutsideCaller, outside_caller, possible_callers
from .steps import has_alternatives, overloads_called, steps_in
from .testing import is_sure, vetted

#: What the entries of one page share, so that a huge file's page stays small.
_TESTS_PER_PAGE = 600
_LINKS_PER_PAGE = 4000
_MAX_CALLS = 40
_MAX_DISPATCHERS = 8


class Dispatch(Record):
    """The callers of an overridden method that may get the override instead."""

    overridden: Target
    callers: tuple[Target, ...]
    left_out: int


class Call(Record):
    """A step from a definition, to the overload that it is known to mean."""

    hop: Hop
    target: Target
    overload: int | None = None
    #: The test runner calls it, and hands its value over.
    is_fixture: bool = False
    #: It is reached by a request, or by the name of a command.
    is_requested: bool = False
    #: A build for another platform or tag has a namesake in its place.
    has_alternatives: bool = False


class CallReport(Record):
    """One definition's place in the call graph."""

    calls: tuple[Call, ...] = ()
    calls_left_out: int = 0
    dispatches: tuple[Dispatch, ...] = ()
    #: The definition behind it, or what declares it.
    implementation: Target | None = None
    declarations: tuple[Target, ...] = ()
    tests: tuple[RankedTest, ...] = ()
    #: How many of those its page has room for.
    tests_on_page: int = 0
    #: What it may run, and what may run it, each with how many more there are.
    possible_calls: tuple[PossibleStep, ...] = ()
    possible_calls_left_out: int = 0
    possible_callers: tuple[Caller, ...] = ()
    possible_callers_left_out: int = 0
    outside_caller: OutsideCaller | None = None
    lost: tuple[LostCall, ...] = ()


@stored
def call_reports(index: Index, path: str) -> dict[str, CallReport]:
    """By name, for the definitions that have something to show."""
    facts = index.facts[path]
    # A generated client's calls are the way to the server's code.
    if (facts.machine_made and not facts.wiring.requests) or is_document(facts):
        return {}
    graph = index.calls
    calls = calls_of(index, path)
    symbols = graph.symbols(path)
    code = [name for name, symbol in symbols.items() if symbol.kind in CODE_KINDS]
    ranked = {} if facts.machine_made else _tests_by_definition(index, path)
    link_count = _LINKS_PER_PAGE // max(len(code), len(calls), 1)
    call_count = min(link_count, _MAX_CALLS)
    reports = {}
    for name in symbols:
        target = Target(path, name)
        steps = calls.get(name, ())
        tests = ranked.get(name, ())
        possible, callers = graph.indirect.steps(path).get(name, ()), possible_callers(index, target)
        report = CallReport(
            steps[:call_count],
            len(steps[call_count:]),
            dispatches_of(index, target, min(link_count, _MAX_DISPATCHERS), with_tests=False),
            index.links[path].counterparts.get(name),
            tuple(graph.declarations(target)),
            tuple(tests),
            min(len(tests), _TESTS_PER_PAGE // max(len(ranked), 1)),
            tuple(possible[:call_count]),
            len(possible[call_count:]),
            tuple(callers[:call_count]),
            len(callers[call_count:]),
            outside_caller(index, target),
            tuple(graph.indirect.lost(path).get(name, ())),
        )
        if report != CallReport():
            reports[name] = report
    return reports


def _tests_by_definition(index: Index, path: str) -> dict[str, list[RankedTest]]:
    symbols = index.calls.symbols(path)
    if index.kinds[path] is FileKind.TEST or index.is_stub(path):
        return {}
    goals = index.reach.tests_by_goal(path).items()
    return {
        name: [test for _, test in found if is_sure(vetted(index, test))]
        for name, found in goals
        if symbols[name].kind in CODE_KINDS
    }


def calls_of(index: Index, path: str) -> dict[str, tuple[Call, ...]]:
    """By definition."""
    overloads, in_heads = overloads_called(index, path), _macros_in_heads(index, path)
    calls = {}
    for name, steps in index.calls.calls(path).items():
        constructed, chosen = _constructed(index, steps), dict(overloads.get(name, ()))
        calls[name] = tuple(
            Call(
                step.hop,
                step.target,
                chosen.get(step.target),
                step.hop is not Hop.REFERS_TO and _is_fixture(index, step.target),
                index.calls.is_requested(Target(path, name), step.target),
                has_alternatives(index, path, step.target),
            )
            for step in steps
            if step.target.symbol not in constructed and (name, step.target) not in in_heads
            if not (step.target.symbol.endswith(".__call__") and index.calls.is_in_a_protocol(step.target))
        )
    return calls


def _is_fixture(index: Index, target: Target) -> bool:
    symbol = index.calls.definition(target)
    return symbol is not None and symbol.is_fixture


def _constructed(index: Index, steps: Sequence[CallStep]) -> set[str]:
    """The classes that one of these steps stands for, as it leads to a constructor."""
    classes = set()
    for step in steps:
        symbol = index.calls.definition(step.target)
        if symbol and symbol.kind is SymbolKind.METHOD and index.calls.is_constructor(step.target):
            classes.add(symbol.parent)
    return classes


def _macros_in_heads(index: Index, path: str) -> set[tuple[str, Target]]:
    """Each definition with a macro before its name, as in `EXPORT(int) f()`. That is no call."""
    facts = index.facts[path]
    found: set[tuple[str, Target]] = set()
    for reference, target in zip(facts.references, index.links[path].references, strict=False):
        if target and reference.role is Role.CALL and _is_macro(index, target):
            places = _places(facts, reference)
            found.update((owner.name, target) for offset, owner in places if offset < owner.offset)
    return found


def _is_macro(index: Index, target: Target) -> bool:
    symbol = index.calls.definition(target)
    return symbol is not None and symbol.kind is SymbolKind.MACRO


def _places(facts: Facts, reference: Reference) -> Iterator[tuple[int, Symbol]]:
    """Each of its offsets that is in a definition, with that definition."""
    for offset, _, owner in reference.spots:
        if owner != NO_OWNER:
            yield offset, facts.symbols[owner]


def dispatches_of(index: Index, method: Target, limit: int, with_tests: bool = True) -> tuple[Dispatch, ...]:
    """For each method that this one overrides: `limit` of its callers at most, tests last.

    A test mostly knows which class it has, so a page does not name it under all the others.
    """
    found, is_test = [], index.views.is_test_code
    for above in index.calls.overridden(method):
        callers = [caller.source for caller in index.calls.dispatchers(above, method)]
        callers = [each for each in callers if with_tests or not is_test(each)]
        callers = sorted((each for each in callers if not _is_replaced(index, each, method)), key=is_test)
        if callers:
            found.append(Dispatch(above, tuple(callers[:limit]), len(callers[limit:])))
    return tuple(found)


def _is_replaced(index: Index, caller: Target, method: Target) -> bool:
    """Whether the class of a method overrides a caller that it inherits, and does not call that."""
    symbol = index.calls.definition(method)
    cls = Target(method.path, symbol.parent if symbol else "")
    lineage = (cls, *index.files.descent(cls).ancestors) if cls.symbol else ()
    return any(
        Target(each.path, each.symbol.rpartition(".")[0]) in lineage
        and all(step.target != caller for step in steps_in(index, each.path).get(each.symbol, ()))
        for each in index.calls.overrides(caller)
    )
