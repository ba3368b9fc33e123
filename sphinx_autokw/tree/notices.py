"""What a build tells its user about the files that it publishes."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from ..paths import is_under, name_of
from ..settings import PATTERN_SETTINGS, PREFIX, Settings
from .choice import is_never_source, printable
from .discover import discover
from .ignores import spec_of
from .survey import FileEntry


def masked_places(entries: Mapping[str, FileEntry]) -> Iterator[str]:
    """A line for each secret that is masked."""
    for path, entry in entries.items():
        for line, kind in entry.masked:
            yield f"{path}:{line}: a secret is masked ({kind})."


def idle_patterns(settings: Settings) -> Iterator[str]:
    """A line for each pattern that matches nothing on the disk, where ignored files count too."""
    given = [(name, pattern) for name in PATTERN_SETTINGS for pattern in getattr(settings, name)]
    if not given:
        return

    idle = {each: spec_of([each[1].removeprefix("!")]) for each in given}
    seen = []
    for path in _paths_on_disk(settings.root):
        seen.append(path.removesuffix("/"))
        idle = {each: spec for each, spec in idle.items() if not spec.match_file(path)}
        if not idle:
            return
    for name, pattern in idle:
        yield f"{pattern!r} in {PREFIX}{name} matches nothing. {_nearest_path(pattern, seen)}".rstrip()


def _paths_on_disk(root: Path) -> Iterator[str]:
    """The shallowest first, as most patterns name one of them. A folder's ends with a slash."""
    waiting = deque([""])
    while waiting:
        folder = waiting.popleft()
        try:
            with os.scandir(root / folder) as listing:
                entries = sorted((entry.name, entry.is_dir(), entry.is_symlink()) for entry in listing)
        except OSError:
            continue
        for name, is_folder, is_link in entries:
            path = folder + name + "/" * is_folder
            yield path
            if is_folder and not is_link and not is_never_source(name):
                waiting.append(path)


def _nearest_path(pattern: str, paths: list[str]) -> str:
    from difflib import get_close_matches

    wrong = pattern.strip("!/")
    # A pattern without a slash may mean a name at any depth.
    by_spelling = {(path if "/" in wrong else name_of(path)).lower(): path for path in reversed(paths)}
    # A glob such as `*.sql` may well be right, and then no path is near it.
    for cutoff in (0.8, 0.6 if "*" in wrong else 0):
        for match in get_close_matches(wrong.lower(), by_spelling, 1, cutoff):
            return f"The nearest path is {printable(by_spelling[match])!r}."
    return ""


def untracked_files(settings: Settings) -> list[str]:
    """The files that `git add` would bring into the map."""
    return sorted(discover(replace(settings, untracked=True), []).keys() - discover(settings, []).keys())


def why_unpublished(target: str, untracked: Iterable[str]) -> str:
    """What to do if only `git add` keeps a target out of the map: a path, `PATH::NAME` or a dotted name."""
    path = target.partition("::")[0].strip("/").removeprefix("./")
    for file in untracked:
        module = file.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
        if file == path or is_under(file, path) or f".{module}".endswith(f".{path}"):
            named = path if is_under(file, path) else file
            return f"Git does not track it: add it with `git add {named}`, or set {PREFIX}untracked."
    return ""
