"""Which tests reach a definition or a file."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property, partial

from ..languages.protocol import Linker
from ..languages.table import language_by_id
from ..model.facts import Facts, Symbol
from ..model.kinds import CODE_KINDS, FUNCTION_KINDS, VALUE_KINDS, FileKind, SymbolKind
from ..model.links import Links, Target
from ..tree.history import History
from .calls import CallGraph
from .namesakes import Namesakes
from .programs import Programs
from .ranking import Guessing, Ranked, RankedTest, Ranking
from .reached import files_reached
from .suite import Suite
from .views import Views, is_document

#: How many tests a definition names unless more are asked for.
FIRST_TESTS = 5
#: The score under which a guess is weak, as when it shares only a word of the file's name.
_WEAK = 0.3
#: The tests of anything else are not named after it.
_TESTED_KINDS = (FileKind.LIBRARY, FileKind.GENERATED)


class Reach:
    """It ranks only what it is asked about, and does nothing in a tree without tests."""

    def __init__(
        self,
        facts: Mapping[str, Facts],
        links: Mapping[str, Links],
        kinds: Mapping[str, FileKind],
        calls: CallGraph,
        views: Views,
        history: History | None,
    ) -> None:
        self._facts, self._links, self._kinds = facts, links, kinds
        self._calls, self._views, self._history = calls, views, history
        self.suite = Suite(links, calls)
        self._ranking = Ranking(calls, self.suite, Namesakes(facts, links, calls))
        self._only_types: dict[str, bool] = {}
        #: The answers for the file that was last asked about.
        self._first_path = ""
        self._first: dict[Target, Ranked] = {}

    def all_partners(self) -> dict[str, list[str]]:
        """What the ranking reads of the history: by file, the test files that change with it."""
        return {path: self._partners(path) for path in self._facts if self.is_ranked(path)}

    def is_ranked(self, path: str) -> bool:
        """Whether a file's page names its likeliest tests. Test code has only its users."""
        facts = self._facts[path]
        return self._kinds[path] is not FileKind.TEST and not facts.machine_made and not is_document(facts)

    def tests_of(self, target: Target, count: int = FIRST_TESTS) -> list[RankedTest]:
        """The tests most likely to run a definition or a file, the likeliest first."""
        if not target.symbol:
            return self.tests_of_all(self.goals_of(target.path))[:count]
        return [ranked for _, ranked in self._best(target, max(count, FIRST_TESTS))[:count]]

    def tests_of_all(self, goals: Iterable[Target], each: int = FIRST_TESTS) -> list[RankedTest]:
        """Every goal's best test comes before any goal's second. Then those that serve more goals lead.

        A weak guess only fills up a short list, though it may be the best that its goal has. Any guess
        is weak once its goal has five tests.
        """
        places: dict[Target, tuple[int, bool, RankedTest]] = {}
        totals: dict[Target, float] = defaultdict(float)
        for goal in goals:
            for place, (score, ranked) in enumerate(self._best(goal, each)):
                totals[ranked.test] += score
                is_guess = ranked.is_guess
                if is_guess and (score < _WEAK or place >= FIRST_TESTS):
                    place += each
                known = places.get(ranked.test)
                if not known or (place, is_guess) < known[:2]:
                    places[ranked.test] = place, is_guess, ranked
        order = sorted(places, key=lambda test: (places[test][0], -totals[test]))
        strong = [test for test in order if places[test][0] < each]
        return [places[test][2] for test in order[: max(len(strong), FIRST_TESTS)]]

    def goals_of(self, path: str) -> list[Target]:
        """What stands for a file: its functions and classes, or else its variables."""
        symbols = [symbol for symbol in self._calls.symbols(path).values() if not symbol.local]
        symbols = [symbol for symbol in symbols if not symbol.test_only]
        chosen = [symbol for symbol in symbols if symbol.kind in CODE_KINDS]
        if not chosen:
            chosen = [symbol for symbol in symbols if symbol.kind in VALUE_KINDS]
        goals = (Target(path, symbol.name) for symbol in chosen)
        return [goal for goal in goals if goal not in self.suite.numbers]

    def reaches(self, path: str) -> bool:
        """Whether a test imports a file or has a path into it. Shared words do not count."""
        return path in self._reached

    def _best(self, goal: Target, count: int) -> Ranked:
        if count != FIRST_TESTS:
            return self._rank(goal, count)
        if goal.path != self._first_path:
            self._first_path, self._first = goal.path, {}
        if goal not in self._first:
            self._first[goal] = self._rank(goal, count)
        return self._first[goal]

    def _rank(self, goal: Target, count: int) -> Ranked:
        if not self._may_have_tests(goal.path):
            return []
        guessing = Guessing(partial(self._may_guess, goal.path), self._may_load, self._partners(goal.path))
        return self._ranking.best(goal, count, guessing)

    def _may_have_tests(self, path: str) -> bool:
        """Tests in another language count only for the files that some test has a path into."""
        language = language_by_id(self._facts[path].language)
        if language.runs_only_if_imported(path) and all(
            each.document for each in self._views.importers(path)
        ):
            return False
        return self._calls.family(path) in self._tested_families or self.reaches(path)

    def _partners(self, path: str) -> list[str]:
        if not self._history:
            return []
        return [each.path for each in self._history.partners(path) if each.path in self.suite.by_file]

    def _may_guess(self, path: str, test: str) -> bool:
        if self._kinds[path] not in _TESTED_KINDS:
            return path == test
        if self._has_only_types(path):
            return False
        own, testing = self._calls.family(path), self._calls.family(test)
        if own is not testing:
            return (testing, own) in self._bridges and self.reaches(path)
        return self._may_load(test, path)

    def _may_load(self, test: str, path: str) -> bool:
        """Any of the library may be loaded by a computed name. An example or a script has to be imported."""
        if language_by_id(self._facts[path].language).is_linked_statically:
            is_foreign = self._calls.family(path) is not self._calls.family(test)
            return is_foreign or self._programs.may_hold(test, path)
        if self._kinds[path] in (*_TESTED_KINDS, FileKind.TEST) or path == test:
            return True
        return any(importer.path == test for importer in self._views.importers(path))

    def _has_only_types(self, path: str) -> bool:
        if path not in self._only_types:
            facts = self._facts[path]
            runs = language_by_id(facts.language).runs_class_bodies or any(map(_runs, facts.symbols))
            self._only_types[path] = not runs
        return self._only_types[path]

    @cached_property
    def _programs(self) -> Programs:
        return Programs(self._facts, self._links, self._kinds)

    @cached_property
    def _tested_families(self) -> set[type[Linker]]:
        return set(map(self._calls.family, self.suite.by_file))

    @cached_property
    def _bridges(self) -> set[tuple[type[Linker], type[Linker]]]:
        """Each family of languages with another that its code uses, as Python uses an extension."""
        family = self._calls.family
        found = set()
        for path, links in self._links.items():
            used = {target.path for target in (*links.references, *links.counterparts.values()) if target}
            found.update([(family(path), family(other)) for other in used])
        return found

    @cached_property
    def _reached(self) -> set[str]:
        if not self.suite.tests:
            return set()
        return files_reached(self._facts, self._links, self._kinds, self._calls)


def _runs(symbol: Symbol) -> bool:
    """Whether it is a function with a body, a macro, or a value of its file."""
    if symbol.kind in VALUE_KINDS:
        return not symbol.parent
    return symbol.kind in (*FUNCTION_KINDS, SymbolKind.MACRO) and not symbol.declaration
