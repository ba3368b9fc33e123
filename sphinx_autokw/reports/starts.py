"""Where a project's code starts to run: its programs, commands and routes."""

from enum import StrEnum, auto
from itertools import chain

from ..index.files import TABLES_PASS
from ..index.index import Index
from ..model.facts import Facts
from ..model.kinds import FileKind, NoteKind, SymbolKind
from ..model.links import Location, Target
from ..model.record import Record
from ..store.results import stored, stored_by_key


class StartKind(StrEnum):
    """Each value is what a page calls it."""

    PROGRAM = auto()
    COMMAND = auto()
    ROUTE = auto()
    #: One that a library offers.
    FUNCTION = auto()


class Start(Record):
    """A function that the outside sets going."""

    kind: StartKind
    #: What is typed or requested. Empty for a program that is run by its file.
    label: str
    #: A file's top level has no symbol.
    function: Target
    declared: Location
    #: The class that the function runs on.
    receiver: Target | None = None
    help: str = ""


@TABLES_PASS.includes
@stored
def starts_in(index: Index, path: str) -> tuple[Start, ...]:
    """Those of a file. A class that only inherits its handler has it here, and not in its base's file."""
    if index.kinds[path] is FileKind.TEST:
        return ()
    starts = _endpoints(index, path)
    handled = {start.function for start in starts}
    starts += [start for start in _scripts(index).get(path, ()) if start.function not in handled]
    return tuple(starts) or _unnamed_program(index, path)


def _endpoints(index: Index, path: str) -> list[Start]:
    starts = []
    for each in dict.fromkeys(chain.from_iterable(index.endpoints.served_by(path).values())):
        home = each.view or each.handler
        if home and home.path == path and index.kinds[each.declared.path] is not FileKind.TEST:
            function = each.handler or home
            starts.append(
                Start(StartKind(each.kind), each.label, function, each.declared, each.view, each.help)
            )
    return starts


@stored_by_key
def _scripts(index: Index) -> dict[str, list[Start]]:
    starts: dict[str, list[Start]] = {}
    for script in index.entry_points:
        start = Start(StartKind.PROGRAM, script.name, script.target, script.declared)
        starts.setdefault(script.target.path, []).append(start)
    return starts


def _unnamed_program(index: Index, path: str) -> tuple[Start, ...]:
    """A file that can be run, though no packaging names it."""
    facts = index.facts[path]
    for note in facts.notes:
        if note.section is NoteKind.ARCHITECTURE and not _is_switched_off(facts, note.line):
            functions = (each for each in facts.symbols if each.kind is SymbolKind.FUNCTION)
            name = next((each.name for each in functions if each.line == note.line), "")
            return (Start(StartKind.PROGRAM, "", Target(path, name), Location(path, note.line)),)
    if path.endswith("/__main__.py"):
        return (Start(StartKind.PROGRAM, "", Target(path), Location(path, 1)),)
    return ()


def _is_switched_off(facts: Facts, line: int) -> bool:
    """A library in C may have a `main` under `#ifdef TEST`."""
    above = facts.text.split("\n", line)[:line] if facts.language in ("c", "cpp") else []
    return sum(each.startswith("#if") - each.startswith("#endif") for each in above) > 0
