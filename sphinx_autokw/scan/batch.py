"""The facts of a whole tree: from the cache where they are there, else from the workers."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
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
) -> dict[str, Facts]:
    """By path, for every file that has a page. With no jobs, this process does the scanning.

    A file whose scan must be tried again is added to `survey.unsettled`.
    """
    version = code_version(*_SCANNING_CODE)
    cache = Cache(folder, Facts, version, warn)
    failures = Cache(folder / "failed", _Failure, version, warn)
    paths = {entry.key: path for path, entry in survey.entries.items() if entry.key}
    by_key = {key: cache.get(key) or _given_up(failures.get(key)) for key in paths}
    new = {key: paths[key] for key, facts in by_key.items() if not facts}

    scanned: set[str] = set()
    unsettled: set[str] = set()
    for batch in _scanned(survey, new, jobs, progress):
        finished = {}
        for key, outcome in batch.items():
            if not outcome:
                unsettled.add(key)
            elif outcome.worker_died:
                by_key[key] = outcome.facts
                if _note_failure(failures, key, outcome.facts) < _TRIES:
                    unsettled.add(key)
            else:
                finished[key] = outcome.facts
        if not _review_and_keep(finished, cache, warn):
            unsettled.update(finished)
        by_key.update(finished)
        scanned.update(finished)
    cache.keep_only(paths)
    failures.keep_only(paths.keys() - scanned)
    survey.unsettled.update(path for path, entry in survey.entries.items() if entry.key in unsettled)
    return {
        path: by_key.get(entry.key) or _unread(path, entry.problem or _CHANGED)
        for path, entry in survey.entries.items()
        if not entry.binary
    }


def _given_up(failure: _Failure | None) -> Facts | None:
    if failure and failure.runs >= _TRIES and time.time() - failure.last_tried < _DAY:
        return failure.facts
    return None


def _note_failure(failures: Cache[_Failure], key: str, facts: Facts) -> int:
    """Gives the number of runs in which this file has failed."""
    runs = 1
    earlier = failures.get(key)
    if earlier:
        runs += earlier.runs
    failures.put(key, _Failure(facts, runs, time.time()))
    return runs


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


def _review_and_keep(scanned: dict[str, Facts], cache: Cache[Facts], warn: Callable[[str], None]) -> bool:
    """Gives whether the facts are complete. Otherwise they are not kept."""
    try:
        _review(scanned)
    except OSError as error:
        warn(f"Some notes are missing, as a linter could not be run: {error.strerror}.")
        return False
    for key, facts in scanned.items():
        cache.put(key, facts)
    return True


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
