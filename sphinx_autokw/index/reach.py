"""Which tests reach a definition or a file."""

import re
from collections import defaultdict
from functools import partial

from msgspec.structs import replace

from ..model.facts import Symbol
from ..model.kinds import CODE_KINDS, FUNCTION_KINDS, VALUE_KINDS, FileKind, SymbolKind
from ..model.links import Target
from ..store.memo import memoized
from ..store.results import stored
from ..store.snapshot import Snapshot
from ..store.tables import table
from .call_paths import CallPaths
from .calls import CallGraph
from .files import LinkedFiles
from .graph import Graph
from .loading import Loading
from .log import Log
from .mocks import is_mocked
from .namesakes import Namesakes
from .programs import Programs
from .ranking import Guessing, Ranked, RankedTest, Ranking
from .reached import ReachedFiles
from .skips import skipped_in
from .suite import Suite
from .views import Views

#: How many tests a definition names unless more are asked for.
FIRST_TESTS = 5
#: The score under which a guess is weak, as when it shares only a word of the file's name.
_WEAK = 0.3
#: The tests of anything else are not named after it.
_TESTED_KINDS = (FileKind.LIBRARY, FileKind.GENERATED)

_SETS_UP = re.compile(
    r"(?:async)?[sS]etUp(?:Class|TestData)?|setup_(?:method|class|function|module)"
).fullmatch


class Reach:
    """It ranks only what it is asked about, and does nothing in a tree without tests."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot, self._files = snapshot, snapshot.part(LinkedFiles)
        self._calls, self._views, self.suite = (
            snapshot.part(CallGraph),
            snapshot.part(Views),
            snapshot.part(Suite),
        )
        paths = CallPaths(self._calls, self.suite, snapshot.part(Namesakes))
        self._ranking, self.callers = (
            Ranking(self._calls, self.suite, snapshot.part(Namesakes), paths),
            paths.callers,
        )

    def is_ranked(self, path: str) -> bool:
        """Whether a file's page names its likeliest tests. Test code has only its users."""
        files = self._files
        is_code = not files.facts.types()[path].machine_made and not files.is_document(path)
        return is_code and files.kinds[path] is not FileKind.TEST

    def tests_of(self, target: Target, count: int = FIRST_TESTS) -> list[RankedTest]:
        """The tests most likely to run a definition, the likeliest first."""
        return [ranked for _, ranked in self._best(target, max(count, FIRST_TESTS))[:count]]

    @stored
    def tests_by_goal(self, path: str) -> dict[str, Ranked]:
        """For each of `goals_of`. It reads no line of the file, so moved lines rank nothing again."""
        return {goal.symbol: self._best(goal, FIRST_TESTS) for goal in self.goals_of(path)}

    def tests_of_file(self, path: str) -> list[RankedTest]:
        """Every goal's best test comes before any goal's second. Then those that serve more goals lead.

        A weak guess only fills up a short list, though it may be the best that its goal has.
        """
        places: dict[Target, tuple[int, bool, RankedTest]] = {}
        totals: dict[Target, float] = defaultdict(float)
        for found in self.tests_by_goal(path).values():
            for place, (score, ranked) in enumerate(found):
                totals[ranked.test] += score
                is_guess = ranked.is_guess
                if is_guess and score < _WEAK:
                    place += FIRST_TESTS
                known = places.get(ranked.test)
                if not known or (place, is_guess) < known[:2]:
                    places[ranked.test] = place, is_guess, ranked
        order = sorted(places, key=lambda test: (places[test][0], -totals[test]))
        strong = [test for test in order if places[test][0] < FIRST_TESTS]
        return [places[test][2] for test in order[: max(len(strong), FIRST_TESTS)]]

    def goals_of(self, path: str) -> list[Target]:
        """What stands for a file: its functions and classes, or else its variables."""
        symbols = [symbol for symbol in self._files.definitions(path).values() if not symbol.local]
        symbols = [symbol for symbol in symbols if not symbol.test_only]
        chosen = [symbol for symbol in symbols if symbol.kind in CODE_KINDS]
        if not chosen:
            chosen = [symbol for symbol in symbols if symbol.kind in VALUE_KINDS]
        goals = (Target(path, symbol.name) for symbol in chosen)
        return [goal for goal in goals if goal not in self.suite]

    def reaches(self, path: str) -> bool:
        """Whether a test imports a file or has a path into it. Shared words do not count."""
        return path in self.snapshot.part(ReachedFiles).paths()

    @memoized
    def _best(self, goal: Target, count: int) -> Ranked:
        if not self._may_have_tests(goal.path):
            return []
        guessing = Guessing(
            partial(self._may_guess, goal.path),
            self.may_load,
            partial(self._imports, goal.path),
            self._partners(goal.path),
        )
        return [(score, self._checked(each)) for score, each in self._ranking.best(goal, count, guessing)]

    def _checked(self, ranked: RankedTest) -> RankedTest:
        is_sure = (
            ranked.is_straight
            and not (
                any(is_mocked(self._files, ranked.test, step.target) for step in ranked.steps)
                or any(self._is_value(step.target) for step in ranked.steps)
                or self._calls.is_in_a_protocol(ranked.goal)
                or self._is_abstract(ranked.goal)
                or self._may_be_skipped(ranked.test)
                # The object at hand may well have an override.
                or (ranked.steps[1:] and self._is_overridden(ranked.goal))
                or any(self._has_variants(step.target) for step in ranked.steps[:-1])
            )
        )
        first = self._calls.definition(ranked.steps[0].target) if ranked.steps else None
        is_set_up = bool(first and (first.is_fixture or _SETS_UP(first.short_name)))
        return replace(
            ranked,
            is_straight=is_sure and not (first and first.autouse),
            is_set_up=is_set_up,
            is_requested=bool(first) and self._calls.is_requested(ranked.test, ranked.steps[0].target),
        )

    def _is_value(self, target: Target) -> bool:
        """A variable got its value when its file was loaded. A macro of tests is expanded for some only."""
        symbol = self._calls.definition(target)
        return bool(
            symbol and (symbol.kind in VALUE_KINDS or (symbol.kind is SymbolKind.MACRO and symbol.test_only))
        )

    def _may_be_skipped(self, test: Target) -> bool:
        symbol, skipped = self._calls.definition(test), skipped_in(self._files, test.path)
        return bool(symbol and (symbol.name in skipped or symbol.parent in skipped))

    def _is_abstract(self, method: Target) -> bool:
        symbol = self._calls.definition(method)
        return bool(symbol and any(each.endswith("abstractmethod") for each in symbol.decorators))

    def _is_overridden(self, method: Target) -> bool:
        return not all(map(self._views.is_test_code, self._calls.overrides(method)))

    def _has_variants(self, function: Target) -> bool:
        return function.symbol in self._calls.with_variants(function.path)

    def _may_have_tests(self, path: str) -> bool:
        """Tests in another language count only for the files that some test has a path into."""
        language = self._files.language(path)
        if language.runs_only_if_imported(path) and all(
            each.document for each in self._views.importers(path)
        ):
            return False
        return self._family_name(path) in self._tested_families() or self.reaches(path)

    @memoized
    def _imports(self, path: str, test: str) -> str | None:
        """Two steps are looked at, so that an answer depends on few files. A program is known whole."""
        loaders = self.snapshot.part(Loading).direct_loaders(path)
        is_static = self._files.language(path).is_linked_statically
        if test == path or test in loaders or (is_static and self.may_load(test, path)):
            return ""
        return next((each for each in self.snapshot.part(Graph).strengths(test) if each in loaders), None)

    def is_near(self, path: str, test: str) -> bool:
        """Whether a test's file loads another, itself or through one more."""
        return self._imports(path, test) is not None

    def _partners(self, path: str) -> list[str]:
        history = self.snapshot.part(Log).history()
        if not history:
            return []
        return [each.path for each in history.partners(path) if each.path in self.suite.by_file]

    def _may_guess(self, path: str, test: str) -> bool:
        if self._files.kinds[path] not in _TESTED_KINDS:
            return path == test
        if self._has_only_types(path):
            return False
        own, testing = self._family_name(path), self._family_name(test)
        if own != testing:
            return bool(self._bridges().paths(f"{testing} {own}")) and self.reaches(path)
        return self.may_load(test, path)

    def may_load(self, test: str, path: str) -> bool:
        """Any of the library may be loaded by a computed name. An example or a script has to be imported."""
        if self._files.language(path).is_linked_statically:
            is_foreign = self._calls.family(path) is not self._calls.family(test)
            return is_foreign or self.snapshot.part(Programs).may_hold(test, path)
        if self._files.kinds[path] in (*_TESTED_KINDS, FileKind.TEST) or path == test:
            return True
        return any(importer.path == test for importer in self._views.importers(path))

    @memoized
    def _has_only_types(self, path: str) -> bool:
        if self._files.language(path).runs_class_bodies:
            return False
        return not any(map(_runs, self._files.facts[path].symbols))

    def _family_name(self, path: str) -> str:
        return self._files.family(path).__name__

    @stored
    def _tested_families(self) -> list[str]:
        return sorted(set(map(self._family_name, self.suite.by_file)))

    @table(over=lambda reach: reach._files.code())
    def _bridges(self, path: str) -> dict[str, None]:
        """A file's family of languages with each other one that it uses, as Python uses an extension."""
        links, own = self._files.links[path], self._family_name(path)
        used = {target.path for target in (*links.references, *links.counterparts.values()) if target}
        return {f"{own} {other}": None for other in sorted(set(map(self._family_name, used)) - {own})}


def _runs(symbol: Symbol) -> bool:
    """Whether it is a function with a body, a macro, or a value of its file."""
    if symbol.kind in VALUE_KINDS:
        return not symbol.parent
    return symbol.kind in (*FUNCTION_KINDS, SymbolKind.MACRO) and not symbol.declaration
