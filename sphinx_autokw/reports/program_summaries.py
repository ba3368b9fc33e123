"""What a file is for that is run: a program, a script, or the handlers of commands and routes."""

import re
from collections.abc import Sequence

from ..index.index import Index
from ..index.wiring.endpoints import EndpointKind
from ..languages.conventions import is_program
from ..model.facts import Symbol
from ..model.kinds import CODE_KINDS, VALUE_KINDS, FileKind
from ..model.markup import Node, Part, Place, PlaceKind, Tag
from ..model.wiring import ANY_REST
from .actions import of_file_effects, of_starts, of_steps
from .main_definitions import main_symbols, sizes_of
from .purposes import of_members
from .starts import StartKind, starts_in
from .used_names import of_one_call, of_used_names
from .wording import (
    at_line,
    counted,
    description_of,
    first_few,
    listed,
    listed_first,
    listed_with_rest,
    named,
    to_places,
)
from .work import code_lines, effects_in, run_in_file, work_in

_NAMED = 3
_IS_FOR_A_PROGRAM = re.compile(r"(?:^|/)(?:main|__main__)\.\w+$").search
_HANDLERS_SHARE = 0.25
#: A script has this many times the lines of its functions and classes.
_SCRIPT_BY = 6
#: A shorter script that is no part of the library has the same names in it as its neighbours.
_SHORT_SCRIPT = 30


def of_handlers(index: Index, path: str) -> list[Part]:
    """Commands and routes speak for a file if their code is a good part of it."""
    starts = starts_in(index, path)
    if not starts:
        return []
    sizes, works = sizes_of(index, path), work_in(index, path)
    own = {(start.receiver or start.function).symbol for start in starts}
    own.update(*(run_in_file(works, path, name) for name in own))
    main = main_symbols(index, path)
    handling = sum(sizes[each.name] for each in main if each.name in own)
    if handling < _HANDLERS_SHARE * sum(sizes[each.name] for each in main):
        return []
    about, only = of_starts(starts), starts[0]
    is_bare = about and not starts[1:] and not only.help and only.function.path == path
    steps = (
        of_steps(index, path, [only.function.symbol], "It")
        if is_bare and only.function.symbol in works
        else []
    )
    return [*about, " ", *steps] if steps else about


def of_routers(index: Index, path: str, main: Sequence[Symbol]) -> list[Part]:
    """For a file that only says which code answers which address."""
    wiring = index.facts[path].wiring
    if not (wiring.routes or wiring.mounts) or any(each.kind in CODE_KINDS for each in main):
        return []
    routes = [each for each in index.endpoints.declared_in(path) if each.kind is EndpointKind.ROUTE]
    # The prefix that tests give a library's routes is not theirs.
    if any(each.is_mounted_by_tests for each in routes):
        lines = {each.written: each.declared.line for each in routes if each.written}
        handlers = [at_line(path, line, name) for name, line in lines.items()]
        return ["Declares routes to ", *listed_first(handlers, _NAMED), "."] if handlers else []
    # A line has a route for each method, and for each place where it is mounted.
    routes = list({each.declared.line: each for each in reversed(routes)}.values())[::-1]
    links = [at_line(path, each.declared.line, each.label.replace(ANY_REST, "…")) for each in routes[:_NAMED]]
    if routes:
        opening = f"Declares {counted(len(routes), 'route')}, such as " if routes[_NAMED:] else "Declares "
        mounts = (
            f", and mounts {counted(len(wiring.mounts), 'router')}"
            if path.endswith("urls.py") and wiring.mounts
            else ""
        )
        return [opening, *listed(links), f"{mounts}."]
    mounted = (index.endpoints.mounts.definition(path, each.child) for each in wiring.mounts)
    files = list(dict.fromkeys(each.path for each in mounted if each and each.path != path))
    # Middleware is put to use in the same way.
    files = [each for each in files if each in index.endpoints.paths()]
    rest = Place(PlaceKind.FILE, path, "dependencies")
    names = listed_with_rest(to_places([*first_few(files), path])[:-1], len(files), rest)
    return ["Mounts the routers of ", *names, "."] if files else []


def of_program(index: Index, path: str, main: Sequence[Symbol]) -> list[Part]:
    """For the file in which a program starts, unless the function that it starts at has a docstring."""
    if path.endswith("/__main__.py") and not main:
        command = Node(Tag.CODE, (f"python -m {(index.links[path].module or '').removesuffix('.__main__')}",))
        calls = of_used_names(index, path, (), "It")
        return [command, " starts here.", *([" ", *calls] if calls else ())]
    for start in starts_in(index, path):
        name = start.function.symbol
        symbol = index.calls.symbols(path).get(name)
        is_all = not name or _IS_FOR_A_PROGRAM(path) or (name == "main" and main[:1] == [symbol])
        is_all = is_all or bool(name == "main" and start.label and not index.imports.importers[path])
        # In C, the `static` functions beside a `main` only serve that.
        is_all = is_all or (path.endswith(".c") and not index.links[path].companions)
        if start.kind is not StartKind.PROGRAM or not is_all or (symbol and description_of(symbol)):
            continue
        steps = of_steps(index, path, [name], "It")
        if start.label and (steps or not (name and main[1:])):
            program = at_line(start.declared.path, start.declared.line or 1, start.label)
            return ["The program ", program, " starts here.", *([" ", *steps] if steps else ())]
        if name and steps:
            return ["A program starts at its ", named(start.function, name), ". ", *steps]
    return []


def is_script(index: Index, path: str, main: Sequence[Symbol]) -> bool:
    """Whether a file is there to be run, and what it does is done at its top level."""
    is_run = any(not start.function.symbol for start in starts_in(index, path))
    # So is a file that nothing imports and that acts at its top level.
    acts = index.kinds[path] is not FileKind.LIBRARY or index.facts[path].text.startswith("#!/")
    acts = acts or path.startswith(("bin/", "scripts/"))
    acts = acts or any(not each.owner for each in effects_in(index, path))
    if not is_run and (index.imports.importers[path] or not acts):
        return False
    if is_run and acts and not index.imports.importers[path] and all(each.name != "main" for each in main):
        return True
    code = [each for each in main if each.kind not in VALUE_KINDS and (each.unexported or not each.private)]
    return not code or (not is_run and _SCRIPT_BY * sum(map(code_lines, code)) < index.facts[path].line_count)


def of_top_level(index: Index, path: str) -> list[Part]:
    """For a script, or a module whose only export has no name."""
    facts = index.facts[path]
    if not is_program(facts):
        return []
    default = index.calls.symbols(path).get("default")
    is_short = facts.line_count <= _SHORT_SCRIPT and index.kinds[path] is not FileKind.LIBRARY
    steps = (
        (of_members(index, path, default, "Its default export") if default else [])
        or (of_steps(index, path, [""], "Running it") if starts_in(index, path) else [])
        or (of_one_call(index, path) if is_short else [])
        or of_used_names(index, path, (), "Its code")
    )
    effects = of_file_effects(index, path, doer="It" if steps else "Its code")
    return [*steps, " ", *effects] if steps and effects else steps or effects
