"""The tests that use a file, and those to run first for it. It holds no line numbers."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import pairwise

from msgspec.structs import replace

from ..index.hops import GUESSES, Hop
from ..index.index import Index
from ..index.mocks import mocks_module
from ..index.ranking import Basis, RankedTest
from ..languages.conventions import is_type_test
from ..model.facts import Symbol
from ..model.kinds import FileKind, Role, SymbolKind
from ..model.links import Target
from ..model.record import Record
from ..paths import name_of, parent
from ..scan.reach_words import title_words
from ..store.results import stored_by_key
from ..text.stems import words_of
from .conditions import avoidable_calls
from .steps import overload_called
from .wording import own_name

_LIKELIEST = 10
_MAX_FILES = 40
_MAX_USERS = 12
_DOUBTFUL = (*GUESSES, Hop.MAY_DISPATCH_TO, Hop.OVERRIDDEN_BY)
_SURE_WAY, _SHORT_WAY = 2, 3
_EXPECTS_FAILURE = re.compile(
    r"(?<![a-z])(?:fail|err|invalid|raise|throw|reject|missing|wrong|bad|(?:can)?not?(?![a-z])|unauthori|non_?exist|unknown|empty)"
).search
_TIDIES_UP = re.compile(r"\btear_?down|\bafter(?:Each|All)", re.IGNORECASE).search


class TestUse(Record):
    """A file of test code that imports or uses another file."""

    path: str
    #: Its functions that do, in the order of the text.
    functions: tuple[str, ...]


class ListedFile(Record):
    """A file with tests to run."""

    path: str
    likeliest: tuple[RankedTest, ...]
    #: Its other tests that use the file by name.
    users: tuple[str, ...]
    users_left_out: int
    #: It imports or names the file. Otherwise it has only its `likeliest`, or its own name, to speak for it.
    is_a_user: bool


class TestingReport(Record):
    """What the Testing section lists, the likeliest first, and the commands that run all of that."""

    files: tuple[ListedFile, ...] = ()
    left_out: int = 0
    commands: tuple[str, ...] = ()


def subject(path: str) -> str:
    """What a file's name says it is about: `json` for `json/__init__.py` and for `test_json.py`."""
    stem = name_of(path).partition(".")[0]
    if stem in ("__init__", "tests", "index"):
        stem = name_of(parent(path))
    return re.sub(r"^tests?_|_tests?$", "", stem).strip("_")


@stored_by_key
def tested_namesakes(index: Index) -> dict[str, list[str]]:
    """By test file, the files of its name that it uses, and the other way round."""
    found = defaultdict(list)
    kinds, with_tests = dict(index.kinds.items()), set(index.files.tests())
    places = {_place_of(path) for path, kind in kinds.items() if kind is FileKind.LIBRARY and parent(path)}
    for path in (
        path for path in index.files.linked() if kinds[path] is FileKind.TEST and path in with_tests
    ):
        own = subject(path)
        used = dict.fromkeys([*index.imports.imports[path], *index.graph.strengths(path)])
        tested = [other for other in used if subject(other) == own and other not in with_tests]
        tested = [other for other in tested if not name_of(other).startswith("test_")]
        # `cart.view.spec.ts` is not about `cart.store.ts`.
        exact = [other for other in tested if _inner_suffixes(other) == _inner_suffixes(path)]
        tested = exact or tested
        # Nor is `test_types.py` about `_types.py`, where there is a `types.py`.
        tested = [other for other in tested if _is_private(other) == _is_private(path)] or tested
        # Of namesakes in several folders, it is the one in a folder like its own.
        mirrored = [other for other in tested if _place_of(other) == _place_of(path)]
        # And if it does not use that one, the one that it uses is only a namesake.
        if not mirrored and _place_of(path) in places:
            continue
        for other in dict.fromkeys(_behind_stub(index, each) for each in mirrored or tested):
            if kinds[other] is not FileKind.TEST:
                found[other].append(path)
                found[path].append(other)
    return found


def _behind_stub(index: Index, path: str) -> str:
    return next(iter(index.links[path].companions), path) if index.is_stub(path) else path


def _is_private(path: str) -> bool:
    return name_of(path).removeprefix("test_").startswith("_") and not path.endswith("__init__.py")


def _inner_suffixes(path: str) -> set[str]:
    return set(name_of(path).split(".")[1:-1]) - {"test", "spec"}


def tests_of(index: Index, path: str) -> tuple[TestUse, ...]:
    """The most direct first: named after the file, then importing it, then by functions that use it."""
    importers = index.views.importers(path)
    importing = {each.path for each in importers if each.kind is FileKind.TEST and not each.document}
    users: dict[str, set[str]] = defaultdict(set, {test: set() for test in importing})
    symbols = index.files.definitions(path)
    for name, uses in index.views.uses(path).items():
        # A fixture that every test gets singles out none.
        for use in () if name in symbols and symbols[name].autouse else uses:
            # A name in a string is mostly patched or compared.
            running = [site for site in use.sites if site.role is not Role.MENTION]
            if use.test and use.path != path and running:
                users[use.path].update(site.owner for site in running if site.owner)
    # A package is imported on the way to any of its modules.
    if index.links[path].is_package and (not index.links[path].reexports or _has_functions(symbols)):
        users = {test: names for test, names in users.items() if names}
    functions = {test: _outermost(index, test, names) for test, names in users.items()}
    own = subject(path)

    def distance(test: str) -> tuple[bool, int, str]:
        directness = len(functions[test])
        if test in importing:
            directness *= 3
        return subject(test) != own, -directness, test

    return tuple(TestUse(test, functions[test]) for test in sorted(functions, key=distance))


def _has_functions(symbols: Mapping[str, Symbol]) -> bool:
    return any(each.kind is SymbolKind.FUNCTION and not each.private for each in symbols.values())


def _outermost(index: Index, path: str, names: set[str]) -> tuple[str, ...]:
    """What stands inside a function counts for that function."""
    symbols = index.files.definitions(path)
    outermost = set()
    for name in names:
        symbol = symbols[name]
        while (
            symbol.local and symbol.parent in symbols and Target(path, symbol.name) not in index.reach.suite
        ):
            symbol = symbols[symbol.parent]
        outermost.add(symbol.name)
    return tuple(sorted(outermost, key=_order(index, path).__getitem__))


@stored_by_key
def _order(index: Index, path: str) -> dict[str, int]:
    """By definition: its place in the order of the text."""
    symbols = sorted(index.calls.symbols(path).values(), key=lambda symbol: (symbol.line, symbol.name))
    return {symbol.name: position for position, symbol in enumerate(symbols)}


def likeliest_tests(index: Index, path: str) -> tuple[RankedTest, ...]:
    if not index.reach.is_ranked(path):
        return ()
    return tuple(filter(partial(is_plausible, index), index.reach.tests_of_file(path)))[:_LIKELIEST]


def surest_tests(index: Index, path: str) -> tuple[RankedTest, ...]:
    """For a file's page: those that are all but sure to run it, or else the likeliest that bear its name."""
    ranked = index.reach.tests_of_file(path) if index.reach.is_ranked(path) else ()
    sure = [
        each
        for each in map(partial(vetted, index), ranked)
        if is_sure(each) and not _is_bare_struct(index, each.goal)
    ]
    sure = [each for each in sure if not is_in_passing(each)] or sure
    return tuple(_with_overload(index, each) for each in sure[:_LIKELIEST]) or tuple(
        vetted(index, each)
        for each in likeliest_tests(index, path)
        if (_bears_its_name(index, each.test.path, path) and index.kinds[each.test.path] is FileKind.TEST)
        or each.test.path == path
    )


def vetted(index: Index, ranked: RankedTest) -> RankedTest:
    """Its path is not straight if a function on it may return before it takes the next step."""
    steps = [step for step in ranked.steps if step.hop is not Hop.DEFINES] if is_sure(ranked) else []
    is_avoidable = any(
        after.target in avoidable_calls(index, step.target.path).get(step.target.symbol, ())
        for step, after in pairwise(steps)
    )
    return replace(ranked, is_straight=False) if is_avoidable else ranked


def _with_overload(index: Index, ranked: RankedTest) -> RankedTest:
    caller = ranked.steps[-2].target if ranked.steps[1:] else ranked.test
    return replace(ranked, overload=overload_called(index, caller, ranked.goal))


def _is_bare_struct(index: Index, goal: Target) -> bool:
    """To make one runs none of its file's code."""
    symbol = index.calls.definition(goal)
    return bool(symbol and symbol.label == "struct" and index.language(goal.path).imports_implicitly)


def _bears_its_name(index: Index, test: str, path: str) -> bool:
    """A test that uses a namesake of a file is named after that one."""
    has_code = bool(index.calls.symbols(path))
    return has_code and subject(test) == subject(path) and path in tested_namesakes(index).get(test, [path])


def is_sure(ranked: RankedTest) -> bool:
    """Whether a page may say that a test runs its goal. A longer way is too often left early."""
    if is_type_test(ranked.test.path) or any(_TIDIES_UP(step.target.symbol) for step in ranked.steps[:-1]):
        return False
    # A test of a failure mostly leaves the function that it calls before the end.
    longest = 1 if _EXPECTS_FAILURE("_".join(words_of(ranked.test.symbol))) else _SURE_WAY
    return ranked.is_straight and sum(step.hop is not Hop.STANDS_IN for step in ranked.steps) <= longest


def is_in_passing(ranked: RankedTest) -> bool:
    """Whether a test comes to its goal only through other code, and its name shows no interest in it."""
    is_direct = sum(step.hop not in (Hop.STANDS_IN, Hop.DEFINES) for step in ranked.steps) <= 1
    return not is_direct and not _shares_a_word(ranked, ranked.goal.symbol)


def _shares_a_word(ranked: RankedTest, name: str) -> bool:
    own = title_words(f"{subject(ranked.goal.path)} {name}").keys()
    return not own.isdisjoint(title_words(f"{subject(ranked.test.path)} {ranked.test.symbol}"))


def is_plausible(index: Index, ranked: RankedTest) -> bool:
    """Whether a test is worth naming. A guess, or a long way with a doubt in it, must share a word too."""
    doubts = sum(step.hop in _DOUBTFUL for step in ranked.steps)
    if ranked.basis is Basis.HISTORY or (ranked.steps and not doubts):
        return True
    goal, test = ranked.goal, ranked.test
    if ranked.through or (ranked.is_guess and not index.reach.is_near(goal.path, test.path)):
        return False
    is_override = any(step.hop is Hop.OVERRIDDEN_BY for step in ranked.steps)
    if doubts == 1 and len(ranked.steps) <= _SHORT_WAY and not (ranked.is_guess or is_override):
        return True
    # An override has its name in common with all its siblings.
    name = goal.symbol.removesuffix(own_name(goal.symbol)) if is_override else goal.symbol
    return _shares_a_word(ranked, name)


def is_remote(ranked: RankedTest) -> bool:
    """Whether its ground is one for its whole file, so that to name this test would claim too much."""
    return ranked.basis is Basis.HISTORY


def testing_of(
    index: Index, path: str, ranked_tests: Sequence[RankedTest], uses: Sequence[TestUse]
) -> TestingReport:
    """Its own file of tests, the files of the likeliest tests, and then the others that use it."""
    suite = index.reach.suite
    likeliest: dict[str, list[RankedTest]] = defaultdict(list)
    for ranked in ranked_tests:
        likeliest[ranked.test.path].append(ranked)
    using = {
        use.path: use.functions
        for use in uses
        if use.path in suite.by_file and not mocks_module(index.files, use.path, path)
    }
    # Another file of tests may only share a variable of its package with this one.
    if path in suite.by_file and index.kinds[path] is FileKind.TEST:
        using = {other: using[other] for other in using if path in index.imports.imports[other]}
    mirrors = _mirrors(index).get(_place_of(path), []) if index.kinds[path] is FileKind.LIBRARY else []
    only_mirror = mirrors if len(mirrors) == 1 else []
    paths = sorted(
        dict.fromkeys([*likeliest, *using, *only_mirror]),
        key=lambda other: subject(other) != subject(path),
    )
    files = []
    for other in paths[:_MAX_FILES]:
        first = [ranked.test for ranked in likeliest[other]]
        functions = (Target(other, name) for name in using.get(other, ()))
        users = [each.symbol for each in functions if each in suite and each not in first]
        files.append(
            ListedFile(
                other,
                tuple(likeliest[other]),
                tuple(users[:_MAX_USERS]),
                len(users[_MAX_USERS:]),
                other in using,
            )
        )
    own = [path] if paths and path in suite.by_file else []
    to_run = [Target(other) for other in dict.fromkeys([*own, *paths[:_MAX_FILES]])]
    # Where a runner takes names, as Go's does, those of a whole file would bury the ones that matter.
    if index.language(path).imports_implicitly and not own:
        to_run = [test for each in files for test in _named_in(each, path) or [Target(each.path)]]
    return TestingReport(tuple(files), len(paths[_MAX_FILES:]), tuple(index.test_commands(to_run)))


def _named_in(listed: ListedFile, path: str) -> list[Target]:
    """Nothing if all of the file is to run."""
    named = [*(each.test for each in listed.likeliest), *(Target(listed.path, each) for each in listed.users)]
    return [] if listed.users_left_out or subject(listed.path) == subject(path) else named


def _place_of(path: str) -> str:
    """What `shop/pay/card.py` and `tests/pay/test_card.py` have in common."""
    return f"{name_of(parent(path)).strip('_')}/{subject(path)}.{path.rpartition('.')[2]}"


@stored_by_key
def _mirrors(index: Index) -> dict[str, list[str]]:
    """By `_place_of`: the files of tests that use no namesake, as they may reach it by a computed name."""
    found = defaultdict(list)
    for path in index.files.tests():
        if (
            index.kinds[path] is FileKind.TEST
            and path.endswith(".py")
            and path not in tested_namesakes(index)
        ):
            found[_place_of(path)].append(path)
    return found
