"""The flows that the front page leads to."""

import re
from operator import itemgetter

from msgspec.structs import replace

from ..index.index import Index
from ..model.kinds import FUNCTION_KINDS, FileKind
from ..model.links import Location, Target
from ..model.markup import plain
from ..model.record import Record
from ..store.results import stored
from ..text.stems import letters_of
from .explanations import StartedFlow, flows_in
from .flows import flow_of
from .main_definitions import main_symbols, working_methods
from .reading import files_with_starts, is_side_script, reading_order
from .starts import Start, StartKind
from .testing import subject
from .wording import shown_name

_MOST_STARTS = 60
_TIDIES_UP = re.compile(r"(?i)delete|remove|close|stop|shutdown|destroy").match
_FILES_ASKED, _FUNCTIONS_ASKED, _MANY_FILES = 6, 3, 20
#: A library's flow must have this many steps to stand for it.
_FEWEST_STEPS = 5


class MainFlows(Record):
    """The library's programs, commands and routes, those that run most code first."""

    #: Each with the file whose page has its flow.
    starts: tuple[tuple[str, Start], ...] = ()
    left_out: int = 0
    #: The flow of the first, or in a project without any that of its weightiest function.
    shown: StartedFlow | None = None


@stored
def main_flows(index: Index) -> MainFlows:
    """Those of the library's code."""
    flows = [(path, each) for path in files_with_starts(index) for each in flows_in(index, path).flows]
    # A module that tries itself out is no way into a project that has another.
    flows = [each for each in flows if each[1].starts[0].label] or [
        each
        for each in flows
        if not (index.imports.importers[each[0]] or index.links[each[0]].companions)
        and not is_side_script(index, each[0])
        and len(each[1].flow.steps) >= _FEWEST_STEPS
    ]
    if not flows:
        return MainFlows(shown=_library_flow(index))
    flows.sort(key=lambda each: (-each[1].flow.weight, len(each[1].starts[0].label)))
    # A program may start in one function, and read its arguments in another.
    firsts = {each.starts[0].label or path: (path, each) for path, each in reversed(flows)}
    starts = [
        (path, _with_help(each))
        for path, each in flows
        if each.starts[0].kind is StartKind.ROUTE or firsts[each.starts[0].label or path][1] is each
    ]
    # A program with commands mostly only chooses one.
    leading = _of_main_program(index, flows)[:2]
    shown = min(leading, key=lambda each: each.starts[0].kind is StartKind.PROGRAM)
    # A program that hands over to a library at once has lost its trail, and would seem to do little.
    is_lost = shown.starts[0].kind is not StartKind.ROUTE and len(shown.flow.steps) < _FEWEST_STEPS
    if is_lost and len(reading_order(index)) > _MANY_FILES:
        shown = _library_flow(index) or shown
    return MainFlows(tuple(starts[:_MOST_STARTS]), len(starts[_MOST_STARTS:]), shown)


def _of_main_program(index: Index, flows: list[tuple[str, StartedFlow]]) -> list[StartedFlow]:
    """Installed programs go before the project's own tools, and one that bears its package's name first."""
    installed = {script.name for script in index.entry_points}

    def standing(path: str, start: Start) -> tuple[bool, bool]:
        if start.kind is StartKind.ROUTE:
            return True, True
        program = start.label.partition(" ")[0]
        return program in installed, letters_of(program) in map(letters_of, path.split("/")[:-1])

    best = max(standing(path, each.starts[0]) for path, each in flows)
    return [each for path, each in flows if standing(path, each.starts[0]) == best]


def _with_help(started: StartedFlow) -> Start:
    """With the first sentence of its description, or else of its handler's docstring."""
    start = started.starts[0]
    sentence, stop, _ = start.help.partition(". ")
    return replace(start, help=sentence + stop.strip() or plain(started.flow.steps[0].summary))


def _library_flow(index: Index) -> StartedFlow | None:
    """Of the public functions of the files that matter most, one that does much and that users call."""
    found = []
    for place, reading in enumerate(reading_order(index)[:_FILES_ASKED]):
        path = reading.path
        offered = (*main_symbols(index, path)[:_FUNCTIONS_ASKED], *working_methods(index, path))
        for symbol in () if is_side_script(index, path) or subject(path) == "test" else offered:
            function = Target(path, symbol.name)
            is_public = (
                symbol.kind in FUNCTION_KINDS and not symbol.private and not _TIDIES_UP(symbol.short_name)
            )
            if is_public and len((flow := flow_of(index, function)).steps) >= _FEWEST_STEPS:
                start = Start(StartKind.FUNCTION, shown_name(function), function, Location(path, symbol.line))
                found.append((2 * flow.weight + _fame(index, function) - place, StartedFlow((start,), flow)))
    return max(found, key=itemgetter(0))[1] if found else None


def _fame(index: Index, function: Target) -> int:
    """What examples and docs call is what users do. Tests call everything, and count less."""
    uses = index.views.uses(function.path).get(function.symbol, ())
    shown = sum(
        len(use.sites) for use in uses if not use.test and index.kinds[use.path] is not FileKind.LIBRARY
    )
    return 2 * shown.bit_length() + sum(len(use.sites) for use in uses if use.test).bit_length()
