"""The rows of a definition's entry that come from the call graph."""

from collections import Counter, defaultdict

from msgspec.structs import replace

from ...index.hops import Hop
from ...index.indirect import LostCall
from ...index.ranking import RankedTest
from ...model.facts import Symbol
from ...model.kinds import VALUE_KINDS, FileKind, Gap
from ...model.links import Target
from ...model.markup import Node, Part, Place, PlaceKind, Tag
from ...reports.calls import Call, CallReport, Dispatch
from ...reports.files import FileReport
from ...reports.indirect_calls import DOUBTS, OutsideCaller
from ...reports.reasons import reason_of
from ...reports.testing import is_in_passing
from ...reports.wording import shown_name, with_file
from ..flows import BY_BUILD
from ..parts import (
    Cut,
    code,
    in_line,
    line_number,
    lines_of,
    link,
    muted,
    node,
    paragraph,
    run_of,
    to_definition,
    to_file,
)
from .testing import real_call

_CALLS_SHOWN = 8
_CALLERS_SHOWN = 4
_POSSIBLE_SHOWN = 3
_LOST_SHOWN = 2
_TESTS_SHOWN = 1
#: A guess from a method's name alone is too often wrong for a page. `autokw show` has those.
_LEFT_TO_SHOW = (Hop.MAY_CALL,)


def call_rows(report: FileReport, symbol: Symbol) -> list[tuple[str, list[Node]]]:
    """Rows for `labelled`."""
    rows = []
    if calls := report.calls.get(symbol.name):
        # A test's stand-in is handed to few of the callers of what it stands for.
        if report.kind is FileKind.TEST:
            direct = tuple(each for each in calls.possible_calls if each.hop is not Hop.MAY_GO_THROUGH)
            calls = replace(calls, dispatches=(), possible_calls=direct, lost=())
        # A value of JavaScript may hold functions, and then their calls are its own.
        is_value = (
            symbol.kind in VALUE_KINDS and report.path.endswith(".py") and "lambda" not in symbol.signature
        )
        rows = _graph_rows(calls, Target(report.path, symbol.name), is_value)
    # They stand in the Testing section, where there is one.
    if not report.testing.files:
        own = [example for example in report.examples if example.symbol == symbol.name]
        rows.append(("Real call", [real_call(example, report.path) for example in own]))
    return rows


def _graph_rows(calls: CallReport, here: Target, is_value: bool) -> list[tuple[str, list[Node]]]:
    fixtures = [_callee(call, here) for call in calls.calls if call.is_fixture]
    # Its own inner definitions stand right under it.
    steps = [call for call in calls.calls if not (_is_inside(call.target, here) or call.is_requested)]
    requested = [_callee(call, here) for call in calls.calls if call.is_requested]
    names = Counter(call.target.symbol for call in steps)
    called = [
        _marked(call, _callee(call, here, names[call.target.symbol] > 1))
        for call in steps
        if call.hop is not Hop.REFERS_TO and not call.is_fixture
    ]
    # That `NewOven` makes an `Oven` goes without saying.
    if len(called) == 1 and any(_is_made_by(call, here) for call in calls.calls):
        called = []
    others = (call for call in steps if call.target != here)
    passed = [_callee(call, here) for call in others if call.hop is Hop.REFERS_TO]
    tests = calls.tests[: calls.tests_on_page]
    first = [each for each in tests if not is_in_passing(each)]
    cut = Cut(("in ", to_definition(here, "its source")), dropped=calls.calls_left_out)
    verb = "Calls or makes" if any(call.hop is Hop.CONSTRUCTS for call in steps) else "Calls"
    # Such a value is too often a function from outside the tree. `autokw show` has those.
    lost = [each for each in calls.lost if each.gap is not Gap.UNKNOWN_FUNCTION]
    implementations = filter(None, [calls.implementation])
    return [
        ("Implemented in", lines_of([_counterpart(each, here) for each in implementations], 1, "files")),
        ("Declared in", lines_of([_counterpart(each, here) for each in calls.declarations], 3, "files")),
        ("Called via", lines_of([_dispatch(each) for each in calls.dispatches], 2, "methods")),
        ("Overrides a method of", _outside(calls.outside_caller)),
        ("May be called by", _possible_callers(calls, here)),
        ("Fixtures", run_of(fixtures, _CALLS_SHOWN)),
        ("Set by calling" if is_value else verb, run_of(called, _CALLS_SHOWN, cut)),
        ("Reaches by a request or a command", run_of(requested, _CALLS_SHOWN)),
        ("May call", _possible_calls(calls, here)),
        ("Refers to", run_of(passed, _CALLS_SHOWN)),
        ("Trail lost", lines_of([_lost(each) for each in lost], _LOST_SHOWN, "calls")),
        (
            "Run first" if first else "Run in passing by",
            lines_of([*map(_test, first or tests)], _TESTS_SHOWN, "tests"),
        ),
    ]


def _is_made_by(call: Call, function: Target) -> bool:
    return call.hop is Hop.CONSTRUCTS and call.target.symbol in function.symbol


def _is_inside(inner: Target, outer: Target) -> bool:
    return inner.path == outer.path and inner.symbol.startswith(f"{outer.symbol}.")


def _outside(caller: OutsideCaller | None) -> list[Node]:
    if caller is None or not caller.is_sure:
        return []
    return [paragraph(link(Place(PlaceKind.OUTSIDE, caller.base), code(caller.base)))]


def _possible_callers(calls: CallReport, here: Target) -> list[Node]:
    groups: dict[Hop, list[Part]] = defaultdict(list)
    for caller in (each for each in calls.possible_callers if each.hop not in _LEFT_TO_SHOW):
        groups[caller.hop].append(
            to_definition(caller.source, code(caller.source.symbol or caller.source.path))
        )
    rows = [[*in_line(links, _CALLERS_SHOWN), muted(f" ({DOUBTS[hop]})")] for hop, links in groups.items()]
    cut = _shown_by_command(here, calls.possible_callers_left_out)
    return lines_of(rows, len(DOUBTS), "callers", cut)


def _possible_calls(calls: CallReport, here: Target) -> list[Node]:
    """A row for each line that dispatches. The wrappers share one."""
    groups: dict[tuple[Hop, int], list[Part]] = defaultdict(list)
    for step in (each for each in calls.possible_calls if each.hop not in _LEFT_TO_SHOW):
        line = step.line if step.hop in (Hop.MAY_DISPATCH_TO, Hop.MAY_CALL_BACK) else 0
        name = code(step.target.symbol or step.target.path)
        # All the implementations of a `singledispatch` function usually have this name.
        label = ("the functions named ", name) if step.target.symbol == "_" else (name,)
        groups[step.hop, line].append(to_definition(step.target, *label))
    rows = []
    for (hop, line), links in groups.items():
        at: list[Part] = [" ", line_number(here.path, line)] if line else []
        rows.append([*in_line(links, _CALLERS_SHOWN), muted(f" ({DOUBTS[hop]})"), *at])
    cut = _shown_by_command(here, calls.possible_calls_left_out)
    return lines_of(rows, _POSSIBLE_SHOWN, "calls", cut)


def _shown_by_command(here: Target, left_out: int) -> Cut:
    return Cut(("listed by ", code(f"autokw show {here.path}::{here.symbol}")), dropped=left_out)


def _lost(call: LostCall) -> list[Part]:
    return [line_number(call.path, call.line), muted(f" {call.reason}")]


def _callee(call: Call, here: Target, has_namesake: bool = False) -> Node:
    target = call.target
    has_namesake = has_namesake or (target.symbol == here.symbol and target.path != here.path)
    label = with_file(target) if has_namesake else shown_name(target)
    return to_definition(target, code(label), overload=call.overload)


def _marked(call: Call, callee: Node) -> Node:
    return node(Tag.SPAN, callee, muted(f" ({BY_BUILD})")) if call.has_alternatives else callee


def _counterpart(other: Target, here: Target) -> list[Part]:
    if not other.symbol:
        return [to_file(other.path, here.path)]
    return [to_file(other.path, here.path), " as ", to_definition(other)]


def _dispatch(dispatch: Dispatch) -> list[Part]:
    callers = [to_definition(each, code(each.symbol or each.path)) for each in dispatch.callers]
    cut = Cut(("among the users of ", to_definition(dispatch.overridden)), dropped=dispatch.left_out)
    return [
        to_definition(dispatch.overridden),
        muted(", which it overrides, by "),
        *in_line(callers, _CALLERS_SHOWN, cut),
    ]


def _test(ranked: RankedTest) -> list[Part]:
    return [to_definition(ranked.test), " ", muted(*reason_of(ranked, names_goal=False))]
