"""The facts of a whole tree: from the store where they are there, else from the workers."""

from __future__ import annotations

import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing

from msgspec import msgpack
from msgspec.structs import replace

from ..languages.table import language_by_id, language_of
from ..model.facts import Facts, Problem
from ..model.record import Record
from ..paths import name_of
from ..settings import UserError
from ..store.database import Database, Records, Rows, today
from ..store.reads import hash_value
from ..store.version import scan_version
from ..tree.survey import Survey
from .workers import Meanwhile, Outcome, WorkerPool

#: Given the paths of the files to scan, it yields each as work on it ends.
Progress = Callable[[list[str]], Iterable[str]]
_CHANGED = Problem("It changed while the map was being made.")
#: A file that has stopped the worker in so many runs is at fault itself, and is left alone for a day.
_TRIES = 3
_DAY = 24 * 3600
#: So many files are linted and stored at a time, so a build that is stopped keeps most of its work.
_BATCH = 200
#: For so many days the facts of a revision are kept, and with `keeps_former` those that left the tree.
KEPT_DAYS = 7
_decode = msgpack.Decoder(Facts).decode


class _Failure(Record):
    facts: Facts
    runs: int
    last_tried: float


class ScannedTree:
    """Facts depend on a file's name and content alone, so the trees of one store share equal files."""

    def __init__(
        self,
        survey: Survey,
        database: Database,
        workers: WorkerPool,
        *,
        is_revision: bool = False,
        warn: Callable[[str], None] = lambda message: None,
    ) -> None:
        self._survey, self._database, self._workers, self._warn = survey, database, workers, warn
        self._day = today() if is_revision else 0
        version = scan_version()
        self._failures = Records(database, _Failure, version)
        #: By path, for every file that has a page: a hash of its facts, and their row if they are stored.
        self.stamps = {
            path: hash_value((version, entry.key or (name_of(path), entry.problem)))
            for path, entry in survey.entries.items()
            if not entry.binary
        }
        #: By stamp: the facts that may come out otherwise next time, and so are not stored.
        self._unsettled: dict[int, Facts] = {}
        self._days = database.days(Rows.FACTS)

    def scan_new(self, progress: Progress = iter, meanwhile: Meanwhile | None = None) -> None:
        """Scan the files whose facts the store lacks. If there are any, `meanwhile` runs too."""
        entries = self._survey.entries
        new = {row: path for path, row in self.stamps.items() if row not in self._days and entries[path].key}
        passing = {row: facts for row in new if (facts := self._given_up(row))}
        due = {row: path for row, path in new.items() if row not in passing}
        for batch in _scanned(self._workers, self._survey, due, progress, meanwhile) if due else ():
            passing |= self._add(batch, due)
        for path, row in self.stamps.items() if passing else ():
            if row in passing:
                self.stamps[path] = hash_value(passing[row])
                self._unsettled[self.stamps[path]] = passing[row]

    @property
    def is_unsettled(self) -> bool:
        """Whether some file's scan must be tried again."""
        return bool(self._unsettled)

    def load(self, path: str) -> Facts:
        """The facts of a file that has a page."""
        row = self.stamps[path]
        entry = self._survey.entries[path]
        if row in self._unsettled or not entry.key:
            return self._unsettled.get(row) or _unread(path, entry.problem or _CHANGED)
        return _decode(self._database.get(Rows.FACTS, row) or self._scanned_again(row, path))

    def remove_others(self, keeps_former: bool) -> None:
        """Remove the facts of what has left the working tree. A user's store serves other branches too."""
        own, now = set(self.stamps.values()), today()
        self._database.set_day(Rows.FACTS, (row for row in own if self._days.get(row)), 0)
        others = {row: day for row, day in self._days.items() if row not in own}
        left = [row for row, day in others.items() if not day]
        if keeps_former:
            self._database.set_day(Rows.FACTS, left, now)
        old = [row for row, day in others.items() if (day < now - KEPT_DAYS if day else not keeps_former)]
        self._database.remove(Rows.FACTS, old)

    def _scanned_again(self, row: int, path: str) -> bytes:
        """Its row is damaged, or another process has removed it."""
        for batch in _scanned(self._workers, self._survey, {row: path}, iter):
            self._add(batch, {row: path})
        packed = self._database.get(Rows.FACTS, row)
        if not packed:
            self._database.remove(Rows.FACTS, [row])
            raise UserError(f"{path} changed while the map was being made. Try again.")
        return packed

    def _given_up(self, row: int) -> Facts | None:
        """The facts of its last failure, if a file has stopped the worker too often."""
        failure = self._failures.get(str(row))
        if failure and failure.runs >= _TRIES and time.time() - failure.last_tried < _DAY:
            return failure.facts
        return None

    def _add(self, outcomes: dict[int, Outcome | None], paths: dict[int, str]) -> dict[int, Facts]:
        """Store what is final, and give the rest."""
        finished, passing = {}, {}
        for row, outcome in outcomes.items():
            if not outcome:
                passing[row] = _unread(paths[row], _CHANGED)
            elif outcome.worker_died:
                earlier = self._failures.get(str(row))
                failure = _Failure(outcome.facts, 1 + (earlier.runs if earlier else 0), time.time())
                self._failures.put(str(row), failure, today())
                passing[row] = outcome.facts
            else:
                finished[row] = outcome.facts
        try:
            _review(finished)
        except OSError as error:
            self._warn(f"Some notes are missing, as a linter could not be run: {error.strerror}.")
            return passing | finished
        for row, facts in finished.items():
            self._database.put(Rows.FACTS, row, msgpack.encode(facts), day=self._day)
        self._database.flush()
        return passing


def _scanned(
    workers: WorkerPool,
    survey: Survey,
    paths: dict[int, str],
    progress: Progress,
    meanwhile: Meanwhile | None = None,
) -> Iterator[dict[int, Outcome | None]]:
    """The outcomes by row, in batches. The workers go on while the caller deals with one."""
    steps = progress(list(paths.values()))
    batch = {}
    with closing(workers.scan_all(list(paths.values()), survey.content, meanwhile)) as outcomes:
        for _, key in zip(steps, paths, strict=True):
            batch[key] = next(outcomes)
            if len(batch) == _BATCH:
                yield batch
                batch = {}
    yield batch


def _review(scanned: dict[int, Facts]) -> None:
    """Add the notes that each language makes of many files at once."""
    texts: dict[str, dict[str, str]] = defaultdict(dict)
    for key, facts in scanned.items():
        if not facts.problem and not facts.machine_made:
            texts[facts.language][str(key)] = facts.text
    for language_id, own in texts.items():
        for row, notes in language_by_id(language_id).review(own).items():
            scanned[int(row)] = replace(scanned[int(row)], notes=scanned[int(row)].notes + notes)


def _unread(path: str, problem: Problem) -> Facts:
    language = language_of(name_of(path))
    if not language:
        return Facts(problem=problem)
    return Facts(language.id, language.name, problem=problem)
