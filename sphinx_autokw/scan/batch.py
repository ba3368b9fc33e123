"""The facts of a whole tree: from the cache where they are there, else from the workers."""

import time
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Set
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from msgspec.structs import replace

from ..languages.table import language_by_id, language_of
from ..model.facts import Facts, Problem
from ..model.record import Record
from ..paths import name_of
from ..tree.survey import Survey
from .cache import Cache, code_version
from .workers import Outcome, scan_all

#: Given the paths of the files to scan, it yields each as work on it ends.
Progress = Callable[[list[str]], Iterable[str]]
_SCANNING_CODE = ("model/*.py", "text/**/*.py", "languages/**/*.py", "scan/**/*.py")
_CHANGED = Problem("It changed while the map was being made.")
#: A file that has stopped the worker in so many runs is at fault itself, and is left alone for a day.
_TRIES = 3
_DAY = 24 * 3600
#: So many files are linted and cached at a time, so a build that is stopped keeps most of its work.
_BATCH = 200


class _Failure(Record):
    facts: Facts
    runs: int
    last_tried: float


def facts_of(
    survey: Survey,
    folder: Path,
    jobs: int,
    progress: Progress,
    warn: Callable[[str], None] = lambda message: None,
    meanwhile: Callable[[], object] = lambda: None,
) -> dict[str, Facts]:
    """By path, for every file that has a page. With no jobs, this process does the scanning.

    A file whose scan must be tried again is added to `survey.unsettled`. `meanwhile` runs in a thread.
    """
    paths = {entry.key: path for path, entry in survey.entries.items() if entry.key}
    store = _Store(folder, warn)

    def scan(keys: Container[str]) -> None:
        due = {key: path for key, path in paths.items() if key in keys and not store.has_given_up(key)}
        for batch in _scanned(survey, due, jobs, progress):
            store.add(batch)

    cached = store.cache.keys() & paths.keys()
    # After an edit, loading the rest of the tree takes less time than a worker needs to start.
    with ThreadPoolExecutor(1) as loader:
        loading = loader.submit(store.load, cached)
        extra = loader.submit(meanwhile)
        scan(paths.keys() - cached)
    extra.result()
    damaged = loading.result()
    scan(damaged)
    store.keep_only(paths.keys())
    survey.unsettled.update(path for path, entry in survey.entries.items() if entry.key in store.unsettled)
    return {
        path: store.facts.get(entry.key) or _unread(path, entry.problem or _CHANGED)
        for path, entry in survey.entries.items()
        if not entry.binary
    }


class _Store:
    """The facts of one run by key, and what the cache keeps of them for the next."""

    def __init__(self, folder: Path, warn: Callable[[str], None]) -> None:
        version = code_version(*_SCANNING_CODE)
        self.cache = Cache(folder, Facts, version, warn)
        self._failures = Cache(folder / "failed", _Failure, version, warn)
        self._failed, self._warn = self._failures.keys(), warn
        self.facts: dict[str, Facts] = {}
        #: The keys whose scan must be tried again.
        self.unsettled: set[str] = set()

    def load(self, keys: Set[str]) -> set[str]:
        """Gives those whose record is damaged, or from another version."""
        damaged = set()
        for key in keys:
            facts = self.cache.get(key)
            if facts:
                self.facts[key] = facts
            else:
                damaged.add(key)
        return damaged

    def has_given_up(self, key: str) -> bool:
        """Whether a file has stopped the worker too often. Its facts are then those of its last failure."""
        if key not in self._failed:
            return False
        failure = self._failures.get(key)
        if not failure or failure.runs < _TRIES or time.time() - failure.last_tried >= _DAY:
            return False
        self.facts[key] = failure.facts
        return True

    def add(self, outcomes: dict[str, Outcome | None]) -> None:
        finished = {}
        for key, outcome in outcomes.items():
            if not outcome:
                self.unsettled.add(key)
            elif outcome.worker_died:
                self._add_failure(key, outcome.facts)
            else:
                finished[key] = outcome.facts
        try:
            _review(finished)
            for key, facts in finished.items():
                self.cache.put(key, facts)
        except OSError as error:
            self._warn(f"Some notes are missing, as a linter could not be run: {error.strerror}.")
            self.unsettled.update(finished)
        self.facts.update(finished)
        self._failed.difference_update(finished)

    def _add_failure(self, key: str, facts: Facts) -> None:
        runs = 1
        earlier = self._failures.get(key)
        if earlier:
            runs += earlier.runs
        self._failures.put(key, _Failure(facts, runs, time.time()))
        self._failed.add(key)
        self.facts[key] = facts
        if runs < _TRIES:
            self.unsettled.add(key)

    def keep_only(self, keys: Set[str]) -> None:
        self.cache.keep_only(keys)
        self._failures.keep_only(self._failed & keys)


def _scanned(
    survey: Survey, paths: dict[str, str], jobs: int, progress: Progress
) -> Iterator[dict[str, Outcome | None]]:
    """The outcomes by key, in batches. The workers go on while the caller deals with one."""
    if not paths:
        return
    steps = progress(list(paths.values()))
    batch = {}
    with closing(scan_all(list(paths.values()), survey.content, jobs)) as outcomes:
        for _, key in zip(steps, paths, strict=True):
            batch[key] = next(outcomes)
            if len(batch) == _BATCH:
                yield batch
                batch = {}
    yield batch


def _review(scanned: dict[str, Facts]) -> None:
    """Add the notes that each language makes of many files at once."""
    texts: dict[str, dict[str, str]] = defaultdict(dict)
    for key, facts in scanned.items():
        if not facts.problem and not facts.machine_made:
            texts[facts.language][key] = facts.text
    for language_id, own in texts.items():
        for key, notes in language_by_id(language_id).review(own).items():
            scanned[key] = replace(scanned[key], notes=scanned[key].notes + notes)


def _unread(path: str, problem: Problem) -> Facts:
    language = language_of(name_of(path))
    if not language:
        return Facts(problem=problem)
    return Facts(language.id, language.name, problem=problem)
