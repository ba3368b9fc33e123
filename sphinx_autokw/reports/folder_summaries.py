"""One sentence on each folder: its own, or else one on what its code does."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from itertools import zip_longest
from math import sqrt

from ..digraphs import closures
from ..index.index import Index
from ..languages.conventions import is_program, is_vendored
from ..model.kinds import CODE_KINDS, FileKind, SymbolKind
from ..model.links import Target
from ..model.markup import Node, Part, Tag, plain
from ..model.record import Record
from ..paths import is_under, name_of, parent
from ..store.results import for_each, stored
from .actions import of_file_effects, of_starts
from .content_summaries import IN_SUBFOLDERS, of_contents
from .contents import files_under, paths_under
from .files import PAGES_PASS
from .main_definitions import definition_link, has_one_lead, main_symbols
from .maps import driven_files, part_of
from .purposes import bases_of, described
from .reading import Reading, is_helper
from .starts import StartKind, starts_in
from .summaries import summary_of
from .summaries_of_tests import named_tests, tested_files
from .wording import (
    UNNAMED,
    at_line,
    counted,
    description_of,
    listed,
    listed_first,
    named,
    own_name,
    to_place,
    to_places,
    to_subfolder,
)
from .work import work_in

_NAMED = 3
#: The names come from this many of the folder's weightiest files.
_FILES_ASKED = 8
_FEWEST_OF_A_KIND = 3
#: The share of a folder's code that its centre must drive.
_CENTRAL_SHARE = 0.4
_MOST_FILES_ROUND_ONE = 40
_FUNCTIONS_SHARE = 0.75
_AHEAD_BY = 1.5
_FEWEST_WORDS = 5
_FILES_A_SCRIPT = 5
_FRONT_DOORS = ("__init__.py", "index.js", "index.ts", "lib.rs")


def derived_summary(index: Index, folder: str, readings: Sequence[Reading]) -> tuple[Part, ...]:
    """For a folder that says nothing of itself. `readings` are its weightiest files, at any depth."""
    paths = paths_under(index, folder)
    code = [path for path in files_under(index, folder) if index.kinds[path] is FileKind.LIBRARY]
    code = [path for path in code if not is_vendored(path)] or code
    profiles = {path: each for path, each in for_each(_profile, index, code).items() if each}
    summary = (
        _of_migrations(folder, files_under(index, folder))
        or _of_starts(index, profiles)
        or _of_family(index, folder, profiles)
        or _of_namesakes(profiles)
        or _of_parts(folder, profiles)
        or _of_centre(index, folder, profiles, readings)
        or _of_programs(index, profiles)
    )
    # A few scripts do not speak for a folder of assets.
    is_code = _FILES_A_SCRIPT * len(profiles) >= len(code)
    if not summary and is_code and (summary := list(_of_definitions(index, paths, readings))):
        largest_first = sorted(profiles, key=lambda path: -profiles[path].size)
        if about := of_file_effects(index, *largest_first):
            summary += " ", *about
    if not summary and len(paths) == 1 and code and starts_in(index, code[0]):
        summary = list(summary_of(index, code[0]))
    if not summary:
        return _of_tests(index, paths) or of_contents(index, folder, paths)
    return tuple(summary)


class _Profile(Record):
    """What the folders above a file of code need of it. It changes little when the file is edited."""

    #: Its leading definition, and what that inherits from in the tree.
    lead: str
    ancestors: tuple[Target, ...]
    #: Its lines, rounded down to a power of two.
    size: int
    #: How well its leading definition can speak for others. It is 0 if it cannot even for its file.
    voice: int
    has_starts: bool


@PAGES_PASS.includes
@stored
def _profile(index: Index, path: str) -> _Profile | None:
    facts = index.facts[path]
    main = main_symbols(index, path)
    main = [each for each in main if each.kind in CODE_KINDS or each.name in work_in(index, path)]
    if not main or not is_program(facts) or index.is_stub(path):
        return None
    lead = main[0]
    voice = (2 + index.views.user_count(Target(path, lead.name)).bit_length()) * (
        2 if description_of(lead) else 1
    )
    return _Profile(
        lead.name,
        tuple(bases_of(index, path, lead, direct=False)),
        1 << facts.line_count.bit_length() - 1,
        voice if has_one_lead(index, path) else 0,
        any(start.kind is not StartKind.PROGRAM for start in starts_in(index, path)),
    )


def _of_migrations(folder: str, paths: Sequence[str]) -> list[Part]:
    """Their numbers give their order."""
    if name_of(folder) != "migrations" or any(parent(path) != folder for path in paths):
        return []
    steps = sorted(path for path in paths if name_of(path)[0].isdigit())
    if not steps or not all(path.endswith(".py") for path in steps):
        return []
    if not steps[1:]:
        return ["Holds one migration, ", to_place(steps[0]), "."]
    return [f"Holds {len(steps):,} migrations, from ", to_place(steps[0]), " to ", to_place(steps[-1]), "."]


def _of_starts(index: Index, profiles: Mapping[str, _Profile]) -> list[Part]:
    """For a folder whose code is mostly handlers."""
    serving = [path for path, profile in profiles.items() if profile.has_starts]
    if 2 * _size(profiles, serving) <= _size(profiles, profiles):
        return []
    serving.sort(key=lambda path: (path.count("/"), -profiles[path].size))
    # Each file's first before any file's second.
    rows = zip_longest(*(starts_in(index, path) for path in serving))
    return of_starts([start for row in rows for start in row if start])


def _of_programs(index: Index, profiles: Mapping[str, _Profile]) -> list[Part]:
    """For a folder in which each file is where an installed program starts."""
    if not profiles or len(profiles) > _NAMED:
        return []
    starts = [
        [each for each in starts_in(index, path) if each.label and each.kind is StartKind.PROGRAM]
        for path in profiles
    ]
    if not all(starts):
        return []
    links = [
        at_line(own[0].function.path, index.files.line(own[0].function) or 1, own[0].label) for own in starts
    ]
    return ["Starts the programs " if links[1:] else "Starts the program ", *listed(links), "."]


def _size(profiles: Mapping[str, _Profile], paths: Iterable[str]) -> int:
    return sum(profiles[path].size for path in paths)


def _of_family(index: Index, folder: str, profiles: Mapping[str, _Profile]) -> list[Part]:
    """For a folder in which most files add one more of a kind."""
    heirs = Counter(base for profile in profiles.values() for base in profile.ancestors)
    if not heirs:
        return []
    # Of bases that all share, the nearest says most.
    base, count = heirs.most_common(1)[0]
    if count < _FEWEST_OF_A_KIND or 2 * count < len(profiles):
        return []
    members = sorted(
        (path for path in profiles if base in profiles[path].ancestors), key=lambda p: -profiles[p].size
    )
    leads = [Target(path, profiles[path].lead) for path in members[:_NAMED]]
    examples = [named(each, own_name(each.symbol)) for each in leads]
    if len({each.symbol for each in leads}) < len(leads):
        examples = [named(each, f"{name_of(parent(each.path))}/{name_of(each.path)}") for each in leads]
    symbol = index.calls.symbol(base)
    summary: list[Part] = [
        "Holds kinds of ",
        named(base, own_name(base.symbol)),
        ", such as ",
        *listed(examples),
        ".",
    ]
    if symbol and is_under(base.path, folder) and (about := description_of(symbol)):
        summary += " ", Node(Tag.CODE, (symbol.short_name,)), ": ", *about
    return summary


def _of_namesakes(profiles: Mapping[str, _Profile]) -> list[Part]:
    """For a folder in which most files lead with a definition of one name."""
    for lead, count in Counter(profile.lead for profile in profiles.values()).most_common(1):
        if count >= _FEWEST_OF_A_KIND and 2 * count > len(profiles) and lead not in UNNAMED:
            paths = [path for path in profiles if profiles[path].lead == lead][:2]
            name = named(Target(paths[0], lead), own_name(lead))
            return [
                f"At least {count:,} of its files each define their own ",
                name,
                ", such as ",
                *listed([*map(to_place, paths)]),
                ".",
            ]
    return []


def _of_parts(folder: str, profiles: Mapping[str, _Profile]) -> list[Part]:
    """For a folder whose code is spread over its subfolders, so that no one definition can speak for it."""
    sizes: Counter[str] = Counter()
    for path, profile in profiles.items():
        if parent(path) != folder:
            sizes[part_of(path, folder)] += profile.size
    if len(sizes) < _NAMED or sizes.total() < IN_SUBFOLDERS * _size(profiles, profiles):
        return []
    parts = [to_subfolder(part) for part, _ in sizes.most_common(_NAMED + 1)]
    return [
        "Most of its code is in " if len(sizes) <= _NAMED + 1 else "Its largest parts are ",
        *listed(parts),
        ".",
    ]


def _of_centre(
    index: Index, folder: str, profiles: Mapping[str, _Profile], readings: Sequence[Reading]
) -> list[Part]:
    """The definition that sets most of the folder's code to work, and what is known of it."""
    if not profiles or len(profiles) > _MOST_FILES_ROUND_ONE or is_helper(f"{name_of(folder)}/"):
        return []
    driven = {path: [each for each in driven_files(index, path) if each in profiles] for path in profiles}
    order, reached = list(driven), closures(driven)

    def share(path: str) -> float:
        paths = {path, *(other for at, other in enumerate(order) if reached[path] >> at & 1)}
        return _size(profiles, paths) / _size(profiles, profiles)

    def claim(path: str) -> float:
        return share(path) * sqrt(profiles[path].size * profiles[path].voice)

    path = max(profiles, key=claim)
    # Files that it does not drive, and that have as good a claim, are its peers.
    peers = [other for at, other in enumerate(order) if other != path and not reached[path] >> at & 1]
    if share(path) < _CENTRAL_SHARE or claim(path) <= _AHEAD_BY * max(map(claim, peers), default=0):
        return []
    # To be the largest of several that do not use each other is not to be their centre.
    if peers[1:] and len(peers) == len(profiles) - 1:
        return []
    if any(profiles[other].lead == profiles[path].lead for other in peers):
        return []
    # In a large folder, the list of key files must agree.
    if len(readings) >= _FILES_ASKED and path != readings[0].path:
        return []
    lead = index.calls.symbols(path)[profiles[path].lead]
    # Among modules of functions, one often uses several others without being what they are for.
    is_small = 2 * profiles[path].size <= max(each.size for each in profiles.values())
    if lead.kind is not SymbolKind.CLASS and (is_small or share(path) < _FUNCTIONS_SHARE):
        return []
    if lead.name == "main" and len(profiles) == 1:
        return [to_place(path), ": ", *summary_of(index, path)]
    about = description_of(lead) or described(index, path, lead)
    # With less, too little is known of it to put a whole folder under its name.
    if not lead.doc and len(plain(about).split()) < _FEWEST_WORDS:
        return []
    return ["Centres on ", definition_link(path, lead), ". ", *about] if about else []


def _of_definitions(index: Index, paths: Sequence[str], readings: Sequence[Reading]) -> tuple[Part, ...]:
    """Each file's leading definition before any file's second, and what the package offers first."""
    ranked = []
    front = min((path for path in paths if name_of(path) in _FRONT_DOORS), key=len, default="")
    offered = set(index.links[front].reexports.values()) if front in index.facts else set()
    for reading in readings[:_FILES_ASKED]:
        for place, symbol in enumerate(main_symbols(index, reading.path)[: _NAMED + 1]):
            users = index.views.user_count(Target(reading.path, symbol.name))
            is_inner = Target(reading.path, symbol.name) not in offered
            if symbol.name not in UNNAMED:
                ranked.append(((symbol.private, is_inner, place, -users.bit_length()), reading.path, symbol))
    ranked.sort(key=lambda each: each[0])
    # A header and its implementation, or two programs, have names in common.
    links: dict[str, Part] = {}
    for _, path, symbol in ranked:
        links.setdefault(symbol.short_name, definition_link(path, symbol))
    if not links:
        return ()
    names = listed(list(links.values())[:_NAMED])
    if len(links) > _NAMED or any(_defines_more(index, path, links.keys()) for path in paths):
        return ("Defines ", *names, ", among others.")
    return ("Defines ", *names, ".")


def _defines_more(index: Index, path: str, named: Container[str]) -> bool:
    """A file that is not worth reading first, such as one of types, has definitions too."""
    if path not in index.facts or index.kinds[path] is FileKind.TEST:
        return False
    own = main_symbols(index, path)
    return any(each.short_name not in named for each in own)


def _of_tests(index: Index, paths: Sequence[str]) -> tuple[Part, ...]:
    found = {
        path: index.files.tests().get(path, ()) for path in paths if index.kinds.get(path) is FileKind.TEST
    }
    tests = {path: named_tests(own) for path, own in found.items()}
    # Scripts that are tests as a whole may be what the others run.
    tests = tests if any(tests.values()) else {path: [*own] for path, own in found.items()}
    examples = sum(index.kinds.get(path) is FileKind.EXAMPLE for path in paths)
    if not any(tests.values()) or examples > len(tests):
        return ()
    # Those that a project's own wrapper or a loop makes are not seen.
    total = sum(map(len, tests.values()))
    count = f"Holds at least {counted(total, 'test')}"
    namesakes = Counter(
        {other: len(tests[path]) for path in tests if tests[path] for other in tested_files(index, path)}
    )
    for path, own in namesakes.most_common(1):
        if total < 2 * own < 2 * total:
            return (f"{count}, most of them of ", to_place(path), ".")
    if 2 * namesakes.total() > total:
        names = listed_first(to_places([path for path, _ in namesakes.most_common(_NAMED + 1)]), _NAMED)
        return (
            (f"{count}, of ", *names, ".")
            if namesakes.total() >= total or len(namesakes) > _NAMED
            else (f"{count}, most of them of ", *names, ".")
        )
    largest = sorted(filter(tests.__getitem__, tests), key=lambda path: -len(tests[path]))
    opening = ", in files such as " if largest[2:] else ", in "
    return (count, opening, *listed(to_places(largest[:2])), ".")
