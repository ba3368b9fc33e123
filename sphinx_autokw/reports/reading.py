"""Which library files matter most, and the way into them from the project's entry points."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice

from msgspec.structs import replace

from ..index.files import LINKS_PASS, TABLES_PASS
from ..index.index import Index, top_level
from ..languages.conventions import is_vendored
from ..model.facts import Symbol
from ..model.kinds import CODE_KINDS, FileKind, Role, SymbolKind
from ..model.links import Target
from ..model.markup import Node, Part, Place, PlaceKind, Tag, plain
from ..model.record import Record
from ..paths import ancestors, is_under, join, name_of, parent
from ..store.results import for_each, stored
from .maps import part_of
from .starts import starts_in
from .summaries import summary_of
from .wording import UNNAMED, named
from .work import is_error

#: A file's length counts up to here. Beyond it, a file is a table or a dumping ground.
_LONG_ENOUGH = 2000
_TOUR_LENGTH, _SHORTEST_TOUR, _COMMANDS_IN_TOUR = 10, 5, 2
#: Past its shortest length, the tour takes no file that scores less than this share of the best.
_LEAST_SHARE = 0.03
_USED_BY_A_PROGRAM = 3
_FEW_LINES = 25
_HANDLER_GAIN = 2
#: Below 1, it gives the smaller parts of a tree more than their share of the tour.
_SPREAD = 0.6
_SIDE_FOLDERS = ("contrib", "dev", "extra", "extras", "misc", "tools", "utils")
_HERE = ", which is defined here."
is_helper = re.compile(
    r"(?:^|[/_])(?:util(?:itie)?s?|helpers?|compat|common|misc|exceptions?|errors?"
    r"|typing|types|constants|macros|testing|migrations|alembic/versions|components/ui)[/._]"
    r"|(?:^|/)(?:static|internal/\w*test\w*)/"
).search


class Reading(Record):
    """A file worth reading early, with the grounds."""

    path: str
    summary: tuple[Part, ...]
    lines: int
    #: How many library files use it, and the definition that most of them use.
    users: int
    best_known: str
    #: How much it matters. It is for comparing files, and stays out of what a page shows.
    score: float = 0
    #: On the tour: why it comes where it does.
    reason: tuple[Part, ...] = ()


class _Contents(Record):
    """What a library file's own code says of its worth."""

    #: How many of its lines lie in functions and classes.
    defined: int
    lines: int
    best_known: str


@stored
def reading_order(index: Index) -> list[Reading]:
    """Core files are much used, use much, and define much. Hubs define nothing, and helpers use nothing.

    The readings have no summaries yet: `with_summary` adds them.
    """
    users = _user_counts(index)
    readings = []
    for path, contents in for_each(_contents, index, index.imports.scores).items():
        if contents:
            count = users.get(path, 0)
            score = _score(index, path, contents.defined, count)
            readings.append(Reading(path, (), contents.lines, count, contents.best_known, score))
    # A copy of another project, however much it is used, is no way into this one.
    return sorted(readings, key=lambda reading: (is_vendored(reading.path), -reading.score))


def with_summary(index: Index, reading: Reading) -> Reading:
    return replace(reading, summary=summary_of(index, reading.path))


@stored
def _user_counts(index: Index) -> dict[str, int]:
    users: Counter[str] = Counter()
    for path in index.imports.scores:
        users.update(dict.fromkeys([*index.graph.strengths(path), *index.imports.imports[path]], 1))
    return users


@TABLES_PASS.includes
@stored
def _contents(index: Index, path: str) -> _Contents | None:
    facts = index.facts[path]
    code = [
        each for each in facts.symbols if each.kind in CODE_KINDS and not each.local and not each.test_only
    ]
    if not code or index.is_stub(path):
        return None
    defined = reached = 0
    for symbol in sorted(code, key=lambda symbol: symbol.line):
        defined += max(0, symbol.end_line - max(reached, symbol.line - 1))
        reached = max(reached, symbol.end_line)
    return _Contents(defined, facts.line_count, _best_known(index, path, code))


def _score(index: Index, path: str, defined: int, users: int) -> float:
    used = min(len(index.graph.strengths(path)), 20)
    score: float = index.imports.scores[path] ** 0.2 * (1 + users) ** 0.35
    score *= min(defined, _LONG_ENOUGH) ** 0.75 * (1 + used) ** 0.5
    if is_helper(path):
        score /= 4
    return float(round(score, 3))


def _best_known(index: Index, path: str, code: list[Symbol]) -> str:
    """What most library files use of it. Examples and scripts have no say."""
    uses = index.views.uses(path)

    def fame(symbol: Symbol) -> tuple[int, int]:
        users = {use.path for use in uses.get(symbol.name, ()) if not use.test and use.path != path}
        return sum(index.kinds[user] is FileKind.LIBRARY for user in users), symbol.end_line - symbol.line

    leading = [symbol for symbol in top_level(index.facts[path]) if symbol.kind is not SymbolKind.MACRO]
    best = max(leading or code, key=fame)
    return best.name if fame(best)[0] else ""


def tour(index: Index, readings: Sequence[Reading]) -> list[Reading]:
    """The entry points, and then the best files of each main part, each after those that use it."""
    by_path = {reading.path: reading for reading in readings if not is_vendored(reading.path)}
    if not by_path:
        return []
    reasons: dict[str, tuple[Part, ...]] = {}
    core = {path: each for path, each in by_path.items() if each.score >= _LEAST_SHARE * readings[0].score}
    for path, reason in (*islice(_commands(index, by_path), _COMMANDS_IN_TOUR), *_public_face(index, core)):
        reasons.setdefault(path, reason)
    worthy = [by_path[path] for path in dict.fromkeys([*core, *islice(by_path, _SHORTEST_TOUR)])]
    length = min(_TOUR_LENGTH, len([each for each in worthy if not is_helper(each.path)] or worthy))
    worthy = [each for each in by_path.values() if not is_helper(each.path)] or worthy
    worthy = [
        each for each in worthy if not (starts_in(index, each.path) and is_side_script(index, each.path))
    ] or worthy
    worthy = [each for each in worthy if not _is_never_compiled(index, each)] or worthy
    # A file of a few lines is not worth a place, unless all are such.
    worthy = [each for each in worthy if each.lines >= min(_FEW_LINES, readings[0].lines // 10)]
    waiting = _spread(index, worthy, list(reasons), length)
    while waiting:
        path = max(waiting, key=lambda path: _pull(index, by_path[path], reasons))
        waiting.remove(path)
        reasons[path] = _reason(index, reasons, path)
    stops = [
        with_summary(index, replace(by_path[path], reason=reason, score=0))
        for path, reason in reasons.items()
    ]
    return [replace(each, reason=()) if _repeats_summary(each) else each for each in stops]


def _is_never_compiled(index: Index, reading: Reading) -> bool:
    """A file of Rust that no `mod` declares."""
    path = reading.path
    if reading.users or not path.endswith(".rs") or name_of(path) == "lib.rs" or starts_in(index, path):
        return False
    return all(each.document for each in index.views.importers(path))


def _repeats_summary(reading: Reading) -> bool:
    return all(" starts " in plain(parts).partition(". ")[0] for parts in (reading.reason, reading.summary))


def _spread(index: Index, readings: Sequence[Reading], chosen: list[str], length: int) -> list[str]:
    """The files that bring a tour to its length. Folders share its places by their weight."""
    weights: dict[str, float] = defaultdict(float)
    handlers = set(files_with_starts(index))
    for each in readings:
        # Nothing imports a handler, but it is where the work starts.
        score = each.score * (_HANDLER_GAIN if each.path in handlers else 1)
        for part in (each.path, *ancestors(each.path)):
            weights[part] += score
    added: list[str] = []
    left = [each.path for each in readings if each.path not in chosen]
    while left and len(chosen) + len(added) < length:
        taken = Counter(folder for path in (*chosen, *added) for folder in ancestors(path))
        inside, part = left, ""
        while part not in inside:
            parts = dict.fromkeys(part_of(path, part) for path in inside)
            part = max(parts, key=lambda each: weights[each] ** _SPREAD / (1 + 2 * taken[each]))
            inside = [path for path in inside if path == part or is_under(path, part)]
        added.append(part)
        left.remove(part)
    return added


@stored
def files_with_starts(index: Index) -> list[str]:
    """The library files in which a program, a command or a route starts."""
    return [path for path, starts in for_each(starts_in, index, index.imports.scores).items() if starts]


def _commands(index: Index, readings: Mapping[str, Reading]) -> Iterator[tuple[str, tuple[Part, ...]]]:
    """The files that the project's commands start in, the outermost and weightiest first."""
    starts: dict[str, tuple[Part, ...]] = {}
    for script in index.entry_points:
        command, start = Node(Tag.CODE, (script.name,)), named(script.target, script.target.symbol)
        if script.target.symbol and not _stands_apart(index, script.target.path):
            starts.setdefault(script.target.path, ("The command ", command, " starts at ", start, "."))
    if not starts:
        for path in filter(partial(_is_program, index), readings):
            starts[path] = ("A program starts at its ", named(Target(path, "main"), "main"), ".")
    # A program deep in the tree is mostly a tool of the project's own.
    paths = sorted((path for path in readings if path in starts), key=lambda path: path.count("/"))
    return ((path, starts[path]) for path in paths)


def _stands_apart(index: Index, path: str) -> bool:
    """A tool that uses nothing of the library beside it is no way into that."""
    uses_library = index.imports.imports[path] or index.graph.strengths(path)
    return not uses_library and len(index.imports.scores) > _SHORTEST_TOUR


def is_side_script(index: Index, path: str) -> bool:
    """Whether a file that can be run stands apart from the library, as a script beside its package does."""
    if "/" in path and path.partition("/")[0] in _SIDE_FOLDERS:
        return True
    is_loose = path.endswith(".py") and join(parent(path), "__init__.py") not in index.facts
    return is_loose and not index.imports.importers[path] and _has_packages(index)


@stored
def _has_packages(index: Index) -> bool:
    """Whether most of the library's files of Python are in packages."""
    paths = [path for path in index.imports.scores if path.endswith(".py")]
    return 2 * sum(join(parent(path), "__init__.py") in index.facts for path in paths) > len(paths)


def _is_program(index: Index, path: str) -> bool:
    """A module that only tries itself out in `main` is not, and nor is a script that uses little here."""
    if index.imports.importers[path] or not _has_main(index, path) or is_side_script(index, path):
        return False
    used = {*index.imports.imports[path], *index.graph.strengths(path)}
    return len(used) >= min(_USED_BY_A_PROGRAM, len(index.imports.scores) // 2)


@stored
def _has_main(index: Index, path: str) -> bool:
    return any(each.name == "main" and each.kind is SymbolKind.FUNCTION for each in index.facts[path].symbols)


@stored
def _hub_sizes(index: Index) -> dict[str, int]:
    """By library file that offers others' definitions: how many it offers."""
    counts = for_each(_reexport_count, index, index.imports.scores)
    return {path: count for path, count in counts.items() if count and not is_vendored(path)}


@LINKS_PASS.includes
@stored
def _reexport_count(index: Index, path: str) -> int:
    return len(index.links[path].reexports)


def _public_face(index: Index, readings: Mapping[str, Reading]) -> Iterator[tuple[str, tuple[Part, ...]]]:
    """The weightiest file among those whose definitions the outermost hub offers."""
    hubs = _hub_sizes(index)
    if not hubs:
        return
    hub = min(hubs, key=lambda path: (path.count("/"), -hubs[path]))
    if any(parent(path) in ancestors(parent(hub)) for path in readings if parent(path)):
        return  # It only gathers a part of the library.
    if index.entry_points and name_of(hub).partition(".")[0] not in ("__init__", "lib", "index"):
        return  # It is a module of a program, and has no users outside.
    offered = _offered_by(index, hub)
    for path in readings:
        names = [name for name, target in offered.items() if target.path == path]
        if names and not is_helper(path):
            name = max(names, key=lambda name: index.views.use_count(offered[name]))
            module = Node(
                Tag.LINK,
                (Node(Tag.CODE, (index.links[hub].module or hub,)),),
                place=Place(PlaceKind.FILE, hub),
            )
            own = offered[name].symbol
            alias = (named(offered[name], own), " as ") if own not in (name, *UNNAMED) else ()
            yield path, (module, " offers its users ", *alias, named(offered[name], name), _HERE)
            return


def _offered_by(index: Index, hub: str) -> dict[str, Target]:
    """Without `__all__`, a package may import a name only to use it. Nobody takes that from it."""
    facts, links = index.facts[hub], index.links[hub]
    if name_of(hub) != "__init__.py" or "__all__" in facts.text:
        return links.reexports
    references = zip(facts.references, links.references, strict=False)
    used = {target for reference, target in references if reference.role is not Role.IMPORT}

    def is_taken(name: str) -> bool:
        return f"{name} as {name}" in facts.text or any(
            f"{links.module}.{name}" in index.facts[user].text
            or any(
                each.path == hub and name in each.written.members for each in index.links[user].dependencies
            )
            for user in index.imports.importers[hub]
        )

    return {name: target for name, target in links.reexports.items() if target not in used or is_taken(name)}


def _pull(index: Index, reading: Reading, earlier: Iterable[str]) -> float:
    uses = sum(index.graph.strengths(path)[reading.path] for path in earlier)
    gain = _HANDLER_GAIN if starts_in(index, reading.path) else 1
    return reading.score * gain * (1 + min(uses.bit_length(), 4))


def _reason(index: Index, earlier: Collection[str], path: str) -> tuple[Part, ...]:
    """The strongest tie between a file and those before it on the tour."""
    strengths = index.graph.strengths
    user = max(earlier, key=lambda other: strengths(other)[path], default="")
    # A header may only declare a class ahead of the file that defines it.
    is_ahead = user in index.imports.imports[path] and path not in index.imports.imports.get(user, ())
    if user and strengths(user)[path] and not is_ahead:
        return _use_by(index, user, path)
    used = max(earlier, key=lambda other: strengths(path)[other], default="")
    if used and strengths(path)[used]:
        for name, base in _bases_in(index, path, used):
            heir = named(Target(path, name), name)
            return (heir, " builds on ", named(base, base.symbol), " of ", _file_link(index, used), ".")
        name = _most_used(index, path, used)
        what = () if name in UNNAMED else (named(Target(used, name), name), " of ")
        return ("It uses ", *what, _file_link(index, used), ".")
    return ()


def _bases_in(index: Index, user: str, path: str) -> list[tuple[str, Target]]:
    """One file's classes with their bases in another, the base with most users first."""
    found = [
        (name, base)
        for name, bases in index.links[user].bases.items()
        for base in bases
        if base and base.path == path
    ]
    return sorted(found, key=lambda each: -index.views.use_count(each[1]).bit_length())


def _use_by(index: Index, user: str, path: str) -> tuple[Part, ...]:
    for name, base in _bases_in(index, user, path):
        heir = named(Target(user, name), name)
        return (heir, " in ", _file_link(index, user), " builds on ", named(base, base.symbol), _HERE)
    uses = (use for own in index.views.uses(path).values() for use in own if use.path == user)
    is_spelled = all(site.role is Role.MENTION for use in uses for site in use.sites)
    verb = " has a string that names " if is_spelled else " uses "
    used = _most_used(index, user, path)
    if used in UNNAMED:
        return (_file_link(index, user), " uses what this file exports.")
    symbol = index.calls.symbols(path).get(used)
    here = ", which is declared here." if symbol and symbol.declaration else _HERE
    return (_file_link(index, user), verb, named(Target(path, used), used), here)


def _most_used(index: Index, user: str, path: str) -> str:
    """The definition that one file uses most of another's, a class or function before all else."""
    leading = {
        symbol.name
        for symbol in top_level(index.facts[path])
        if symbol.kind in CODE_KINDS and not is_error(symbol)
    }
    ranks = {
        name: (name in leading, len(use.sites))
        for name, uses in index.views.uses(path).items()
        for use in uses
        if use.path == user and not use.test
    } or {
        name: (False, 0)
        for name, uses in index.views.uses(path).items()
        if any(use.path == user for use in uses)
    }
    return max(ranks, key=ranks.__getitem__)


def _file_link(index: Index, path: str) -> Node:
    """By the shortest end of its path that no other library file has."""
    parts = path.split("/")
    ends = ("/".join(parts[-count:]) for count in range(1, len(parts)))
    others = [f"/{other}" for other in index.imports.scores if other != path]
    label = next((end for end in ends if not any(other.endswith(f"/{end}") for other in others)), path)
    return Node(Tag.LINK, (label,), place=Place(PlaceKind.FILE, path))
