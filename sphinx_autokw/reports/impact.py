"""What a change touches, the nearest first, and the tests to run first."""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from ..index.hops import Hop, Step
from ..index.index import Index
from ..index.ranking import Basis, RankedTest
from ..model.facts import Facts
from ..model.kinds import CODE_KINDS, ImportMark, Role
from ..model.links import Target
from ..model.markup import plain
from ..model.record import Record
from .impact_changes import Change, ChangeKind
from .impact_users import User, users_by_name, users_of_deleted
from .reasons import path_in_words, reason_of

MAX_AFFECTED = 1000
MAX_TESTS = 200
#: How many tests are ranked for each changed definition.
_RANKED = 10
_LEADING = 5
_REASONS = {
    ChangeKind.MODIFIED: "modified",
    ChangeKind.ADDED: "added",
    ChangeKind.DELETED: "deleted",
    ChangeKind.RENAMED: "renamed from",
    ChangeKind.ASKED: "asked about",
    ChangeKind.TOP_LEVEL: "modified at its top level",
    ChangeKind.PREAMBLE: "imports or comments modified",
    ChangeKind.LAYOUT: "reordered or respaced",
}


class ImpactRow(Record):
    """A definition, or a file if it has no name."""

    target: Target
    line: int
    reason: str
    #: For what is affected: how many steps away from a change it is.
    distance: int = 0
    is_guess: bool = False
    #: It is added or deleted with the file or the definition around it.
    is_implied: bool = False


class Impact(Record):
    changed: tuple[ImpactRow, ...]
    affected: tuple[ImpactRow, ...]
    tests: tuple[ImpactRow, ...]
    #: The list stops at its limit.
    has_more_affected: bool
    has_more_tests: bool


class _Touched(NamedTuple):
    """Something that the change has spread to."""

    distance: int
    #: From here to what changed, or else to the user of a deleted or named thing.
    steps: tuple[Step, ...] = ()


def impact_of(index: Index, changes: Sequence[Change], before: Mapping[str, Facts]) -> Impact:
    """`before` has the former facts of the files that changed."""
    spread = _Spread(index)
    for user in users_of_deleted(index, changes, before):
        spread.add_user(user, f"used {user.used.symbol or user.used.path}, which is gone", is_broken=True)
    edited = {change.target.path for change in changes if change.target.symbol}
    for change in changes:
        spread.add_change(change, change.target.path in edited)
    spread.walk()
    tests = spread.tests()
    affected = sorted(spread.affected.values(), key=lambda row: row.distance)
    return Impact(
        tuple(map(_changed_row, changes)),
        tuple(affected[:MAX_AFFECTED]),
        tuple(tests[:MAX_TESTS]),
        len(affected) > MAX_AFFECTED,
        len(tests) > MAX_TESTS,
    )


def _changed_row(change: Change) -> ImpactRow:
    reason = f"{_REASONS[change.kind]} {change.old_path}".rstrip()
    return ImpactRow(change.target, change.line, reason, is_implied=change.is_implied)


class _Spread:
    """Follows a change outwards, by the steps that the code shows."""

    def __init__(self, index: Index) -> None:
        self._index, self._calls, self._suite = index, index.calls, index.reach.suite
        self.affected: dict[Target, ImpactRow] = {}
        self._touched: dict[Target, _Touched] = {}
        #: The files whose names were sought in the code.
        self._named: set[str] = set()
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
        if target.symbol:
            self._add_definition(target, kind)
        elif kind is not ChangeKind.PREAMBLE or not has_edited_definitions:
            self._add_file(target.path, kind)

    def add_user(self, user: User, reason: str, *, is_broken: bool = False) -> None:
        source = user.source
        row = ImpactRow(source, self._line(source) if source.symbol else user.line, reason, 1)
        if is_broken or not self._index.views.is_test_code(source):
            self.affected.setdefault(source, row)
        if source in self._suite.numbers:
            self._certain.setdefault(source, row)
        elif source.symbol:
            self._touched.setdefault(source, _Touched(1))
            self._goals[source] = None
        elif source.path in self._suite.by_file:
            self._add_tests_in(source.path, f"its file {reason}", self._importing)
        elif not is_broken:
            self._goals |= dict.fromkeys(self._index.reach.goals_of(source.path))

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
        ranked = self._index.reach.tests_of_all(self._goals, _RANKED)
        # The walk has the whole of a path where the ranking, which is bounded, may only have a guess.
        likely = {each.test: self._test_row(each) for each in ranked}
        likely |= {
            test: self._reaching[test] for test in likely if likely[test].is_guess and test in self._reaching
        }
        # Many edited tests must not crowd out the likeliest of the others.
        leading = [dict(islice(group.items(), _LEADING)) for group in (self._certain, likely)]
        rows: dict[Target, ImpactRow] = {}
        for group in (*leading, self._certain, likely, self._reaching, self._importing):
            for test, row in group.items():
                rows.setdefault(test, row)
        return list(rows.values())

    def _add_definition(self, target: Target, kind: ChangeKind) -> None:
        self._touched[target] = _Touched(0)
        if target in self._suite.numbers:
            self._certain[target] = ImpactRow(target, self._line(target), _REASONS[kind])
        elif self._is_code(target.path):
            self._goals[target] = None
        symbol = self._calls.symbol(target)
        if kind is ChangeKind.ASKED and symbol and symbol.kind in CODE_KINDS:
            for member in self._calls.symbols(target.path).values():
                if member.parent == symbol.name and member.name != symbol.name and not member.local:
                    self._add_definition(Target(target.path, member.name), kind)

    def _add_file(self, path: str, kind: ChangeKind) -> None:
        index = self._index
        if kind is not ChangeKind.ADDED:
            self._add_tests_in(path, f"its file is {_REASONS[kind]}".removesuffix(" from"), self._certain)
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

    def _add_namers(self, *paths: str) -> None:
        for path in filter(None, paths):
            if path not in self._named:
                self._named.add(path)
                for user in users_by_name(self._index, path):
                    self.add_user(user, f"names {path}")

    def _add_tests_in(self, path: str, reason: str, rows: dict[Target, ImpactRow]) -> None:
        for number in self._suite.by_file.get(path, ()):
            test = self._suite.tests[number]
            rows.setdefault(test, ImpactRow(test, self._line(test), reason))

    def _callers(self, target: Target) -> Iterator[tuple[Target, tuple[Step, ...]]]:
        """Each with its steps to the target."""
        for caller in self._calls.callers(target):
            yield caller.source, (Step(caller.hop, target),)
        for above in self._calls.overridden(target):
            for caller in self._calls.dispatchers(above, target):
                yield caller.source, (Step(caller.hop, above), Step(Hop.OVERRIDDEN_BY, target))

    def _note(self, source: Target, steps: tuple[Step, ...]) -> None:
        distance, path = self._touched[source]
        if source in self._suite.numbers:
            if len(self._reaching) <= MAX_TESTS:
                self._reaching[source] = self._test_row(RankedTest(source, path[-1].target, Basis.PATH, path))
        elif not self._index.views.is_test_code(source):
            reason = plain(path_in_words(steps))
            line = self._line(source) if source.symbol else self._top_level_line(source.path, steps[0].target)
            self.affected.setdefault(source, ImpactRow(source, line, reason, distance))
        elif not source.symbol and distance == 1:
            reason = f"its file {plain(path_in_words(steps))}"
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
