"""Lists every test that can reach a change: those with a path to it, and then those that can load it."""

from collections import ChainMap
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain, takewhile
from typing import NamedTuple

from ...index.hops import Hop
from ...index.index import Index
from ...index.loading import Loading
from ...index.ranking import Basis, RankedTest
from ...languages.table import language_by_id
from ...model.facts import Facts
from ...model.kinds import FileKind
from ...model.links import Target
from ...model.markup import plain
from ...paths import ancestors, is_under
from ..impact_changes import Change
from ..impact_rows import ImpactRow
from ..impact_users import User
from ..reasons import reason_of
from .paths import Path, paths_to
from .scoring import Scoring
from .starts import Starts

#: So many edited tests go first. More would crowd out the likeliest of the others.
_LEADING = 5


class _Listed(NamedTuple):
    """A test by its number. A path is put into words only if its row is taken."""

    number: int
    reason: str | Path
    is_guess: bool = False


class AffectedTests:
    """Each part of the list is worked out only when the rows before it have been taken."""

    def __init__(
        self,
        index: Index,
        changes: Sequence[Change],
        users: Mapping[str, Sequence[User]],
        before: Mapping[str, Facts],
    ) -> None:
        """`users` are those that the graph cannot show, as `unseen_users` gives them."""
        self._index, self._suite, self._loading = index, index.reach.suite, index.snapshot.part(Loading)
        self._starts, self._users = Starts(index, changes, chain.from_iterable(users.values()), before), users
        self._before = before
        self._changed = list(dict.fromkeys(change.target.path for change in changes))

    def rows(self) -> Iterator[ImpactRow]:
        """The likeliest to fail first. A test that uses the change itself comes before any guess."""
        for number, reason, is_guess in self._listed():
            test = self._suite.test(number)
            if isinstance(reason, Path):
                reason = plain(reason_of(RankedTest(test, reason.steps[-1].target, Basis.PATH, reason.steps)))
            yield ImpactRow(test, self._index.files.line(test), reason, is_guess=is_guess)

    def tests(self) -> Iterator[Target]:
        """Those of the rows, without the cost of their lines and reasons."""
        return (self._suite.test(each.number) for each in self._listed())

    def files(self) -> set[str]:
        """Every file that can load a changed one, or may do so by a computed name."""
        return {*self._loaders, *self._loaders_by_name, *map(self._suite.path, self._paths)}

    @cached_property
    def unreached(self) -> list[str]:
        """The changed files that no test is known to load. Documents need none, nor does deleted code."""
        index, found = self._index, []
        with_paths = {path.steps[-1].target.path for path in self._paths.values() if not path.is_guess}
        for path in self._changed:
            if path in with_paths or index.kinds.get(path) is FileKind.DOCS:
                continue
            needing = [path, *(user.source.path for user in self._users.get(path, ()))]
            loaders = (loader for loader, _ in self._loading.loaders_of(needing))
            was = self._before.get(path, Facts())
            is_deleted_code = path not in index.entries and language_by_id(was.language).follows_uses
            if not is_deleted_code and not any(map(self._suite.by_file.__contains__, loaders)):
                found.append(path)
        return found

    def _listed(self) -> Iterator[_Listed]:
        edited = [_Listed(*each) for each in self._starts.edited.items()]
        with_paths = self._with_paths()
        leading = takewhile(lambda each: not each.is_guess, with_paths[:_LEADING])
        seen = set()
        for each in chain(
            edited[:_LEADING], leading, edited, with_paths, self._loading_it(), self._guessed()
        ):
            if each.number not in seen:
                seen.add(each.number)
                yield each

    @cached_property
    def _loaders(self) -> dict[str, str]:
        return dict(self._loading.loaders_of(self._starts.files))

    @cached_property
    def _loaders_by_name(self) -> dict[str, str]:
        """Nothing loads a file of tests by a computed name, but its runner."""
        files = self._index.files
        languages = {
            files.facts.language(path)
            for path in self._starts.files
            if path in files.facts
            and (path not in self._suite.by_file or files.kinds[path] is not FileKind.TEST)
        }
        languages.update(facts.language for path, facts in self._before.items() if path not in files.facts)
        return dict(ChainMap(*map(self._loading.loaders_by_name, sorted(languages))))

    @cached_property
    def _scoring(self) -> Scoring:
        importers = set(chain.from_iterable(map(self._loading.direct_loaders, self._changed)))
        changed = [*self._starts.goals, *map(Target, self._changed)]
        return Scoring(self._index, changed, self._starts.lines, importers)

    @cached_property
    def _paths(self) -> dict[int, Path]:
        paths = paths_to(self._index, self._starts.goals)
        return {
            number: path for number, path in paths.items() if self._may_take(self._suite.path(number), path)
        }

    def _may_take(self, test: str, path: Path) -> bool:
        """A call comes to an override, or to a method of its name, only if that is loaded."""
        if path.is_guess:
            return test in self._loaders_by_name or test in self._loaders
        overrides = (step.target.path for step in path.steps if step.hop is Hop.OVERRIDDEN_BY)
        return all(self._index.reach.may_load(test, each) for each in overrides)

    def _with_paths(self) -> list[_Listed]:
        paths, users = self._paths, self._starts.users
        order = self._scoring.ordered(
            {number: path.chance for number, path in paths.items()} | dict.fromkeys(users, 1.0)
        )
        listed = [
            _Listed(number, users[number])
            if number in users
            else _Listed(number, paths[number], paths[number].is_guess)
            for number in order
        ]
        direct = [place for place, number in enumerate(order) if number in users or paths[number].is_direct]
        end = max(direct, default=0)
        listed[: end + 1] = sorted(listed[: end + 1], key=lambda each: each.is_guess)
        return _each_goal_first(listed)

    def _loading_it(self) -> Iterator[_Listed]:
        reasons = {path: self._how_loaded(path) for path in self._loaders if path in self._suite.by_file}
        yield from self._of_files(reasons, is_guess=False)

    def _how_loaded(self, test_file: str) -> str:
        way = _way_from(test_file, self._loaders)
        use = self._starts.files[way[-1]]
        if len(way) == 1:
            return f"its file {use}" if use else "stands in a changed file"
        verb = "imports" if self._loading.direct_loaders(way[1]).get(test_file) else "loads"
        parts = [
            f"its file {verb} {way[1]}",
            f"which loads {way[-1]}" * (len(way) > 2),
            use and f"which {use}",
        ]
        return ", ".join(filter(None, parts))

    def _guessed(self) -> Iterator[_Listed]:
        by_file = self._suite.by_file
        # A runner or a loop over a folder may load test data that nothing names.
        for path in self.unreached:
            if self._index.kinds.get(path) is FileKind.TEST:
                near = ([test for test in by_file if is_under(test, folder)] for folder in ancestors(path))
                reasons = dict.fromkeys(next(filter(None, near), ()), f"a guess: it stands near {path}")
                yield from self._of_files(reasons, is_guess=True)
        by_name = self._loaders_by_name
        reasons = {
            path: f"a guess: {_way_from(path, by_name)[-1]} may load it by name or in another process"
            for path in by_name
            if path in by_file and path not in self._loaders
        }
        yield from self._of_files(reasons, is_guess=True)

    def _of_files(self, reasons: Mapping[str, str], *, is_guess: bool) -> Iterator[_Listed]:
        numbers = chain.from_iterable(map(self._suite.by_file.__getitem__, reasons))
        for number in self._scoring.ordered(dict.fromkeys(numbers, 0.0)):
            yield _Listed(number, reasons[self._suite.path(number)], is_guess)


def _each_goal_first(listed: list[_Listed]) -> list[_Listed]:
    """The first rows are spread over what changed, so that one definition's tests do not hide another's."""
    best: dict[object, _Listed] = {}
    for each in listed:
        best.setdefault(each.reason.steps[-1].target if isinstance(each.reason, Path) else each.reason, each)
    return [*[each for each in best.values() if not each.is_guess][:_LEADING], *listed]


def _way_from(path: str, loaders: Mapping[str, str]) -> list[str]:
    way = [path]
    while loaders[way[-1]]:
        way.append(loaders[way[-1]])
    return way
