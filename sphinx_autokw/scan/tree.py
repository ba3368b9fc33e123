"""The facts of a whole tree: from the cache where they are there, else from the workers."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import closing
from pathlib import Path

from msgspec.structs import replace

from ..model import Facts
from .cache import Cache, code_version
from .languages import language_of
from .python.lint import lint
from .survey import Survey
from .workers import scan_all

#: Given the names of the files to scan, it yields each as work on it ends.
Progress = Callable[[list[str]], Iterable[str]]


def facts_of(survey: Survey, folder: Path, jobs: int, progress: Progress) -> dict[str, Facts]:
    """By path, for every file that has a page."""
    cache = Cache(folder, Facts, code_version("model.py", "markup.py", "scan/**/*.py"))
    by_key = {key: facts for key in survey.contents if (facts := cache.get(key))}
    paths = {entry.key: path for path, entry in survey.entries.items()}
    if new := [key for key in survey.contents if key not in by_key]:
        with closing(scan_all([survey.contents[key] for key in new], jobs)) as results:
            for _, key in zip(progress([paths[key] for key in new]), new, strict=True):
                by_key[key] = next(results)
        linted = lint(
            {key: by_key[key].text for key in new if by_key[key].python and not by_key[key].machine_made}
        )
        for key in new:
            if key in linted:
                by_key[key] = replace(by_key[key], notes=by_key[key].notes + linted[key])
            cache.put(key, by_key[key])
    cache.keep_only(by_key)

    files = {}
    for path, entry in survey.entries.items():
        if entry.key:
            files[path] = by_key[entry.key]
        elif not entry.binary:
            language = language_of(path.rpartition("/")[2])
            files[path] = replace(
                Facts(language.id, language.name) if language else Facts(), problem=entry.problem
            )
    return files
