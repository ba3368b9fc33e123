"""What a file's page says of its purpose, beyond its summary."""

from msgspec import field

from ..index.index import Index, top_level
from ..languages.conventions import is_program
from ..model.facts import Symbol
from ..model.kinds import FileKind, SymbolKind
from ..model.links import Target
from ..model.markup import Part
from ..model.record import Record
from ..store.results import stored
from .actions import of_file_effects
from .conditions import When
from .data_summaries import of_migration
from .flows import Flow, flow_of
from .main_definitions import main_symbols, working_methods
from .provisos import Proviso, provisos_in
from .purposes import described
from .starts import Start, starts_in

_MAIN_DEFINITIONS, _FEW_LINES = 6, 4
#: A file with more has them in an inventory, and its page would be all flows.
_MOST_FLOWS = 40


class StartedFlow(Record):
    """The starts that share a function, and what that sets going."""

    starts: tuple[Start, ...]
    flow: Flow


class FileFlows(Record):
    """Those that start in one file."""

    flows: tuple[StartedFlow, ...] = ()
    left_out: int = 0


class Explanation(Record):
    """All of it is derived from the code."""

    #: The definitions that do its work: those at the top level, and then methods.
    main: tuple[str, ...] = ()
    #: By class or main definition without a docstring: what it does.
    purposes: dict[str, tuple[Part, ...]] = field(default_factory=dict)
    #: A sentence on what the file does to the world.
    effects: tuple[Part, ...] = ()
    started: FileFlows = FileFlows()
    #: By definition that exists only under a condition.
    provisos: dict[str, Proviso] = field(default_factory=dict)


def explanation_of(index: Index, path: str) -> Explanation:
    """A file of tests, or one that is no program, has only its main definitions."""
    facts = index.facts[path]
    if facts.machine_made or not (facts.symbols or is_program(facts)):
        return Explanation()
    top = [each for each in main_symbols(index, path) if not each.private] or main_symbols(index, path)
    provisos = provisos_in(index, path)
    if index.kinds[path] is FileKind.TEST:
        # No test leads the others. What other files use of it does.
        uses = index.views.uses(path)
        main = [each for each in top if any(use.path != path for use in uses.get(each.name, ()))]
        return Explanation(tuple(each.name for each in main[:_MAIN_DEFINITIONS]), provisos=provisos)
    # What stands in for a missing import does none of the file's work.
    fallbacks = {name for name, proviso in provisos.items() if proviso.when is When.ON_ERROR}
    top = [each for each in top if each.name not in fallbacks] or top
    # A short helper gives way to the methods of a class.
    methods = working_methods(index, path)
    kept = [each for each in top if each is top[0] or not (methods and _is_short_helper(index, path, each))]
    main = [*kept[:_MAIN_DEFINITIONS], *methods][:_MAIN_DEFINITIONS]
    if not is_program(facts):
        return Explanation(tuple(each.name for each in main))
    classes = [each for each in top_level(facts) if each.kind is SymbolKind.CLASS]
    purposes = {each.name: described(index, path, each) for each in (*main, *classes) if not each.doc}
    if operations := of_migration(path, facts):
        purposes = {name: operations for name in purposes if name == "Migration"}
    return Explanation(
        tuple(each.name for each in main),
        {name: tuple(purpose) for name, purpose in purposes.items() if purpose},
        tuple(of_file_effects(index, path)),
        flows_in(index, path),
        provisos,
    )


def _is_short_helper(index: Index, path: str, symbol: Symbol) -> bool:
    uses = index.views.uses(path).get(symbol.name, ())
    is_own = bool(uses) and all(use.path == path for use in uses)
    return is_own and not symbol.doc and symbol.end_line - symbol.line < _FEW_LINES


@stored
def flows_in(index: Index, path: str) -> FileFlows:
    """Those that start in a file and have any step to show."""
    groups: dict[tuple[Target, Target | None], list[Start]] = {}
    for start in starts_in(index, path):
        groups.setdefault((start.function, start.receiver), []).append(start)
    kept = list(groups.items())[:_MOST_FLOWS]
    kept = [(key, list({each.label: each for each in starts}.values())) for key, starts in kept]
    flows = (StartedFlow(tuple(starts), flow_of(index, *key)) for key, starts in kept)
    return FileFlows(tuple(filter(_is_telling, flows)), len(groups) - len(kept))


def _is_telling(started: StartedFlow) -> bool:
    """That a script calls its `main` is no news."""
    steps = started.flow.steps
    calls = len(steps) - 1 + sum(len(step.helpers) for step in steps)
    return any(step.effects for step in steps) or calls > (0 if started.starts[0].label else 1)
