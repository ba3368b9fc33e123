"""Follow a change outwards, by the steps that the code shows."""

from collections import deque
from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from ..index.hops import CallStep, Hop
from ..index.index import Index
from ..index.ranking import Basis, RankedTest
from ..model.facts import Symbol
from ..model.kinds import CODE_KINDS, VALUE_KINDS, FileKind, ImportMark, Role
from ..model.links import Target
from ..model.markup import plain
from ..paths import ancestors, is_under
from .impact_changes import Change, ChangeKind
from .impact_rows import CHANGES_IN_WORDS, MAX_AFFECTED, MAX_TESTS, ImpactRow
from .impact_users import User, users_by_name, users_of_deleted_override
from .reasons import path_in_words, reason_of

#: How many tests are ranked for each changed definition.
_RANKED = 10
_LEADING = 5


class _Touched(NamedTuple):
    """Something that the change has spread to."""

    distance: int
    #: From here to what changed, or else to the user of a deleted or named thing.
    steps: tuple[CallStep, ...] = ()


class Spread:
    """It is given the changes, then walks, and then has the rows."""

    def __init__(self, index: Index) -> None:
        self._index, self._calls, self._suite = index, index.calls, index.reach.suite
        self.affected: dict[Target, ImpactRow] = {}
        self._touched: dict[Target, _Touched] = {}
        #: The files whose names were sought in the code.
        self._named: set[str] = set()
        #: The files of test data whose neighbours were sought, and those tests.
        self._placed: set[str] = set()
        self._near: dict[Target, ImpactRow] = {}
        #: The files whose top level uses something that is gone.
        self._broken_files: list[str] = []
        #: The definitions to rank tests for.
        self._goals: dict[Target, None] = {}
        #: The tests that go before the ranked ones, those with a path, and those that only import a file.
        self._certain: dict[Target, ImpactRow] = {}
        self._reaching: dict[Target, ImpactRow] = {}
        self._importing: dict[Target, ImpactRow] = {}

    def add_change(self, change: Change, has_edited_definitions: bool) -> None:
        target, kind = change.target, change.kind
        if not self._is_code(target.path) or (not target.symbol and kind is not ChangeKind.PREAMBLE):
            self._add_namers(target.path, change.old_path)
        if kind is ChangeKind.DELETED or target.path not in self._index.facts:
            return
        self._add_neighbours(change)
        if target.symbol:
            self._add_definition(target, kind)
        elif kind is not ChangeKind.PREAMBLE or not has_edited_definitions:
            self._add_file(target.path, kind)

    def add_user(self, user: User) -> None:
        source, reason, line, is_broken = user
        if source.symbol:
            line = self._line(source)
        row = ImpactRow(source, line, reason, 1)
        if is_broken or not self._index.views.is_test_code(source):
            self.affected.setdefault(source, row)
        if source in self._suite:
            self._certain.setdefault(source, row)
        elif source.symbol:
            self._touched.setdefault(source, _Touched(1))
            self._goals[source] = None
        elif source.path in self._suite.by_file:
            self._add_tests_in(source.path, f"its file {reason}", self._importing)
        elif is_broken:
            self._broken_files.append(source.path)
        else:
            self._goals |= dict.fromkeys(self._index.reach.goals_of(source.path))

    def add_deleted_member(self, deleted: Target, was: Symbol) -> None:
        """Its class may behave otherwise for code that never named it."""
        if was.parent in self._calls.symbols(deleted.path) and self._is_code(deleted.path):
            self._goals[Target(deleted.path, was.parent)] = None
            for user in users_of_deleted_override(self._index, deleted, was):
                self.add_user(user)

    def walk(self) -> None:
        """Breadth first, until both lists are full."""
        waiting = deque(sorted(self._touched, key=lambda target: self._touched[target].distance))
        while waiting and len(self.affected) <= MAX_AFFECTED:
            target = waiting.popleft()
            distance, onward = self._touched[target]
            for source, steps in self._callers(target):
                if source in self._touched:
                    continue
                self._touched[source] = _Touched(distance + 1, (*steps, *onward))
                self._note(source, steps)
                # What a top level does runs when its file is loaded, so nothing calls it.
                if source.symbol:
                    waiting.append(source)

    def tests(self) -> list[ImpactRow]:
        # Where no definition is known to break with its file, any test of that file shows the damage.
        for path in sorted({*self._broken_files} - {goal.path for goal in self._goals}):
            self._goals |= dict.fromkeys(self._index.reach.goals_of(path))
        ranked = self._index.reach.tests_of_all(self._goals, _RANKED)
        # The walk has the whole of a path where the ranking, which is bounded, may only have a guess.
        likely = {each.test: self._test_row(each) for each in ranked}
        likely |= {
            test: self._reaching[test] for test in likely if likely[test].is_guess and test in self._reaching
        }
        # Many edited tests must not crowd out the likeliest of the others.
        leading = [dict(islice(group.items(), _LEADING)) for group in (self._certain, likely)]
        rows: dict[Target, ImpactRow] = {}
        for group in (*leading, self._certain, likely, self._reaching, self._importing, self._near):
            for test, row in group.items():
                rows.setdefault(test, row)
        return list(rows.values())

    def _add_definition(self, target: Target, kind: ChangeKind) -> None:
        self._touched[target] = _Touched(0)
        if target in self._suite:
            self._certain[target] = ImpactRow(target, self._line(target), CHANGES_IN_WORDS[kind])
        elif self._is_code(target.path):
            self._goals[target] = None
        symbol = self._calls.symbol(target)
        if kind is ChangeKind.ASKED and symbol and symbol.kind in CODE_KINDS:
            for member in self._calls.symbols(target.path).values():
                if member.parent != symbol.name or member.name == symbol.name or member.local:
                    continue
                if member.kind in VALUE_KINDS:
                    # Its class's tests are its own, and a field's name alone gives poor guesses.
                    self._touched[Target(target.path, member.name)] = _Touched(0)
                else:
                    self._add_definition(Target(target.path, member.name), kind)

    def _add_file(self, path: str, kind: ChangeKind) -> None:
        index = self._index
        if kind is not ChangeKind.ADDED:
            self._add_tests_in(
                path, f"its file is {CHANGES_IN_WORDS[kind]}".removesuffix(" from"), self._certain
            )
        if self._is_code(path):
            self._goals |= dict.fromkeys(index.reach.goals_of(path))
        if kind in (ChangeKind.ASKED, ChangeKind.RENAMED, ChangeKind.MODIFIED):
            self._touched |= {Target(path, name): _Touched(0) for name in self._calls.symbols(path)}
        self._touched[Target(path)] = _Touched(0)
        for importer in index.views.importers(path):
            if importer.document or ImportMark.DECLARATION in importer.marks:
                continue
            source, reason = Target(importer.path), f"imports {path}"
            self._add_tests_in(importer.path, f"its file {reason}", self._importing)
            if not index.views.is_test_code(source):
                self.affected.setdefault(source, ImpactRow(source, importer.line, reason, 1))

    def _add_neighbours(self, change: Change) -> None:
        """A runner or a loop over a folder may load test data, or a file of settings, that nothing names."""
        index, path = self._index, change.target.path
        if index.kinds[path] is not FileKind.TEST or path in self._suite.by_file or path in self._placed:
            return
        if self._is_code(path) and (change.target.symbol or index.views.importers(path)):
            return
        self._placed.add(path)
        if any(user.source.path in self._suite.by_file for user in users_by_name(index, path)):
            return
        for folder in ancestors(path):
            near = [test for test in self._suite.by_file if is_under(test, folder)]
            if near:
                break
        for number in islice(chain.from_iterable(map(self._suite.by_file.__getitem__, near)), MAX_TESTS + 1):
            test = self._suite.test(number)
            row = ImpactRow(test, self._line(test), f"a guess: it stands near {path}", is_guess=True)
            self._near.setdefault(test, row)

    def _add_namers(self, *paths: str) -> None:
        for path in filter(None, paths):
            if path not in self._named:
                self._named.add(path)
                for user in users_by_name(self._index, path):
                    self.add_user(user)

    def _add_tests_in(self, path: str, reason: str, rows: dict[Target, ImpactRow]) -> None:
        for number in self._suite.by_file.get(path, ()):
            test = self._suite.test(number)
            rows.setdefault(test, ImpactRow(test, self._line(test), reason))

    def _callers(self, target: Target) -> Iterator[tuple[Target, tuple[CallStep, ...]]]:
        """Each with its steps to the target."""
        for caller in self._calls.callers(target):
            yield caller.source, (CallStep(caller.hop, target),)
        for above in self._calls.overridden(target):
            for caller in self._calls.dispatchers(above, target):
                yield caller.source, (CallStep(caller.hop, above), CallStep(Hop.OVERRIDDEN_BY, target))
        symbol = self._calls.symbol(target)
        # A changed field is part of every instance, whether or not the code names it.
        if symbol and symbol.kind in VALUE_KINDS and symbol.parent and not self._touched[target].distance:
            owner = Target(target.path, symbol.parent)
            for caller in self._calls.callers(owner):
                if caller.hop is Hop.CONSTRUCTS:
                    yield caller.source, (CallStep(caller.hop, owner), CallStep(Hop.HAS_FIELD, target))

    def _note(self, source: Target, steps: tuple[CallStep, ...]) -> None:
        distance, path = self._touched[source]
        if source in self._suite:
            if len(self._reaching) <= MAX_TESTS:
                self._reaching[source] = self._test_row(RankedTest(source, path[-1].target, Basis.PATH, path))
        elif not self._index.views.is_test_code(source):
            reason = plain(path_in_words(source, steps))
            line = self._line(source)
            if not source.symbol:
                line = self._top_level_line(source.path, steps[0].target)
            self.affected.setdefault(source, ImpactRow(source, line, reason, distance))
        elif not source.symbol and distance == 1:
            reason = f"its file {plain(path_in_words(source, steps))}"
            self._add_tests_in(source.path, reason, self._importing)

    def _test_row(self, ranked: RankedTest) -> ImpactRow:
        return ImpactRow(ranked.test, self._line(ranked.test), plain(reason_of(ranked)), 0, ranked.is_guess)

    def _is_code(self, path: str) -> bool:
        return path in self._index.facts and self._index.language(path).follows_uses

    def _top_level_line(self, path: str, used: Target) -> int:
        """The first line outside any definition that does more with something than import it."""
        edges = self._index.graph.edges_from(path)
        uses = (edge for edge in edges if edge.target == used and not edge.source.symbol)
        return min((edge.line for edge in uses if edge.role is not Role.IMPORT), default=1)

    def _line(self, target: Target) -> int:
        symbol = self._calls.symbol(target)
        return symbol.line if symbol else 1
