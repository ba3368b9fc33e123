"""The facts of a whole tree: from the cache where they are there, else from the workers."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import closing
from pathlib import Path

from msgspec.structs import replace

from ..languages.table import language_by_id, language_of
from ..model.facts import Facts
from ..paths import name_of
from ..tree.survey import FileEntry, Survey
from .cache import Cache, code_version
from .workers import scan_all

#: Given the paths of the files to scan, it yields each as work on it ends.
Progress = Callable[[list[str]], Iterable[str]]
_SCANNING_CODE = ("model/*.py", "text/**/*.py", "languages/**/*.py", "scan/**/*.py")


def facts_of(survey: Survey, folder: Path, jobs: int, progress: Progress) -> dict[str, Facts]:
    """By path, for every file that has a page. With no jobs, this process does the scanning."""
    cache = Cache(folder, Facts, code_version(*_SCANNING_CODE))
    cached = {key: cache.get(key) for key in survey.contents}
    by_key = {key: facts for key, facts in cached.items() if facts}
    new = [key for key in cached if key not in by_key]
    for key, facts in _reviewed(_scanned(survey, new, jobs, progress)).items():
        by_key[key] = facts
        cache.put(key, facts)
    cache.keep_only(by_key)
    return {
        path: by_key.get(entry.key) or _unread(path, entry)
        for path, entry in survey.entries.items()
        if not entry.binary
    }


def _scanned(survey: Survey, keys: list[str], jobs: int, progress: Progress) -> dict[str, Facts]:
    if not keys:
        return {}
    paths = {entry.key: path for path, entry in survey.entries.items()}
    steps = progress([paths[key] for key in keys])
    with closing(scan_all([survey.contents[key] for key in keys], jobs)) as results:
        return {key: next(results) for _, key in zip(steps, keys, strict=True)}


def _reviewed(scanned: dict[str, Facts]) -> dict[str, Facts]:
    """With the notes that each language makes of all its new files at once."""
    texts: dict[str, dict[str, str]] = defaultdict(dict)
    for key, facts in scanned.items():
        if not facts.problem and not facts.machine_made:
            texts[facts.language][key] = facts.text
    for language_id, own in texts.items():
        for key, notes in language_by_id(language_id).review(own).items():
            scanned[key] = replace(scanned[key], notes=scanned[key].notes + notes)
    return scanned


def _unread(path: str, entry: FileEntry) -> Facts:
    language = language_of(name_of(path))
    if not language:
        return Facts(problem=entry.problem)
    return Facts(language.id, language.name, problem=entry.problem)
