"""The facts of a whole tree: from the cache where they are there, else from the workers."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterable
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

    scanned, unsettled = {}, set()
    for key, outcome in _scanned(survey, new, jobs, progress).items():
        if not outcome:
            unsettled.add(key)
        elif outcome.worker_died:
            by_key[key] = outcome.facts
            if _note_failure(failures, key, outcome.facts) < _TRIES:
                unsettled.add(key)
        else:
            scanned[key] = outcome.facts
    try:
        _review(scanned)
        for key, facts in scanned.items():
            cache.put(key, facts)
    except OSError as error:
        warn(f"Some notes are missing, as a linter could not be run: {error.strerror}.")
        unsettled.update(scanned)
    by_key.update(scanned)
    cache.keep_only(paths)
    failures.keep_only(paths.keys() - scanned.keys())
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
) -> dict[str, Outcome | None]:
    if not paths:
        return {}
    steps = progress(list(paths.values()))
    with closing(scan_all(list(paths.values()), survey.content, jobs)) as outcomes:
        return {key: next(outcomes) for _, key in zip(steps, paths, strict=True)}


def _review(scanned: dict[str, Facts]) -> None:
    """Add the notes that each language makes of all its new files at once."""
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
