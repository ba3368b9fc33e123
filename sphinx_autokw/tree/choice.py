"""Which paths the map takes, judged by their names and the settings alone."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping
from functools import cache
from typing import TypeVar

from ..settings import Settings
from . import secrets
from .ignores import spec_of
from .outputs import MANIFEST, STUB_SUFFIX

T = TypeVar("T")

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufffe\uffff]")
_NEVER_SOURCE = {
    *(".git", ".hg", ".svn", ".bzr", ".jj", "_darcs", "__pycache__", ".ds_store", "node_modules", ".tox"),
    *(".nox", ".eggs", ".cache", ".hypothesis", ".ipynb_checkpoints", ".doctrees", MANIFEST),
}


class Choice:
    """Leaves out caches and secret files, and applies `autokw_include` and `autokw_exclude`."""

    def __init__(self, settings: Settings) -> None:
        self._include = spec_of(settings.include) if settings.include else None
        self._exclude = spec_of(settings.exclude) if settings.exclude else None
        self._may_prune = not any(pattern.startswith("!") for pattern in settings.exclude)

    def enters(self, name: str, path: str) -> bool:
        """Whether a folder may hold a file to take. Its path ends with a slash."""
        if is_never_source(name) or secrets.is_secret_folder(name):
            return False
        return not (self._exclude and self._may_prune and self._exclude.match_file(path))

    def takes(self, folder_name: str, name: str, path: str) -> bool:
        """Whether a file is taken, given that its folder is entered."""
        if is_never_source(name) or secrets.is_secret(folder_name, name):
            return False
        if self._exclude and self._exclude.match_file(path):
            return False
        return self._include is None or self._include.match_file(path)


def printable(path: str) -> str:
    """The same path in any locale, with stray bytes and control characters spelled out."""
    if path.isascii() and path.isprintable():
        return path
    path = os.fsencode(path).decode("utf-8", "backslashreplace")
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], path)


def in_order(by_path: Mapping[str, T]) -> dict[str, T]:
    """The same values by printable path, in path order."""
    paths = sorted(by_path)
    joined = "".join(paths)
    if joined.isascii() and joined.isprintable():
        return {path: by_path[path] for path in paths}
    return {printable(path): by_path[path] for path in paths}


@cache
def is_never_source(name: str) -> bool:
    """Whether a file or folder of this name belongs to version control or to a cache."""
    name = name.lower()
    is_cache = name.startswith(".") and name.endswith("_cache")
    return is_cache or name in _NEVER_SOURCE or name.endswith((".pyc", ".egg-info", STUB_SUFFIX))
