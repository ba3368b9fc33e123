"""The rows of a definition's entry that come from the call graph."""

from ...index.hops import Hop
from ...index.ranking import RankedTest
from ...model.facts import Symbol
from ...model.links import Target
from ...model.markup import Node, Part, Place, PlaceKind
from ...reports.calls import Call, CallReport, Dispatch
from ...reports.files import FileReport
from ...reports.reasons import reason_of
from ..definitions import form_anchor
from ..parts import Cut, code, in_line, lines_of, link, muted, run_of, to_definition, to_file
from .testing import real_call

_CALLS_SHOWN = 8
_CALLERS_SHOWN = 4
_TESTS_SHOWN = 1


def call_rows(report: FileReport, symbol: Symbol) -> list[tuple[str, list[Node]]]:
    """Rows for `labelled`."""
    rows = []
    if symbol.name in report.calls:
        rows = _graph_rows(report.calls[symbol.name], Target(report.path, symbol.name))
    # They stand in the Testing section, where there is one.
    if not report.testing.files:
        own = [example for example in report.examples if example.symbol == symbol.name]
        rows.append(("Real call", [real_call(example, report.path) for example in own]))
    return rows


def _graph_rows(calls: CallReport, here: Target) -> list[tuple[str, list[Node]]]:
    called = [_callee(call) for call in calls.calls if call.hop is not Hop.REFERS_TO]
    passed = [_callee(call) for call in calls.calls if call.hop is Hop.REFERS_TO]
    tests = [_test(each) for each in calls.tests[: calls.tests_on_page]]
    cut = Cut(("in ", to_definition(here, "its source")), dropped=calls.calls_left_out)
    implementations = filter(None, [calls.implementation])
    return [
        ("Implemented in", lines_of([_counterpart(each, here) for each in implementations], 1, "files")),
        ("Declared in", lines_of([_counterpart(each, here) for each in calls.declarations], 3, "files")),
        ("Called via", lines_of([_dispatch(each) for each in calls.dispatches], 2, "methods")),
        ("Calls", run_of(called, _CALLS_SHOWN, cut)),
        ("Refers to", run_of(passed, _CALLS_SHOWN)),
        ("Run first", lines_of(tests, _TESTS_SHOWN, "tests")),
    ]


def _callee(call: Call) -> Node:
    target = call.target
    if call.overload is None:
        return to_definition(target)
    place = Place(PlaceKind.FILE, target.path, form_anchor("def", target.symbol, call.overload))
    return link(place, code(target.symbol))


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
