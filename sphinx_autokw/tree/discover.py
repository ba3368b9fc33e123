"""Which files of the tree may be published."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from ..settings import Settings
from . import secrets
from .repository import Ignores, ignores_of

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

#: The last line of each file of the Markdown edition.
SIGNATURE = b"<!-- Written by sphinx-autokw. -->"
STUB_SUFFIX = ".autokw"
#: It stands in every folder that a build writes to.
MANIFEST = ".autokw-manifest"

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufffe\uffff]")
_FOLDER_MARKERS = {
    "pyvenv.cfg",
    "conda-meta",
    "CACHEDIR.TAG",
    "CMakeCache.txt",
    ".buildinfo",
    "environment.pickle",
}
_NEVER_SOURCE = {
    *(".git", ".hg", ".svn", ".bzr", ".jj", "_darcs", "__pycache__", ".ds_store", "node_modules", ".tox"),
    *(".nox", ".eggs", ".cache", ".hypothesis", ".ipynb_checkpoints", ".doctrees", MANIFEST),
}


def discover(
    settings: Settings, outputs: Collection[Path], warn: Callable[[str], None] = lambda message: None
) -> dict[str, str]:
    """Where each file to map is on the disk, by path and in path order.

    `outputs` are folders that this build writes to.
    """
    walk = _Walk(settings, {str(folder.resolve()) for folder in outputs}, warn)
    walk.visit(str(settings.root), "", "", ignores_of(settings.root, warn))
    # A link may only show what is published anyway, and so nothing outside, ignored or secret.
    real = set(walk.files.values())
    linked = {path: link for path, link in walk.links.items() if os.path.realpath(link) in real}
    return {_printable(path): file for path, file in sorted((walk.files | linked).items())}


def would_map(settings: Settings, path: str, content: bytes) -> bool:
    """Whether a file that is only in git's history would be shown, if it were in the tree."""
    *folders, name = f"/{path}".split("/")
    return (
        all(map(_may_hold_source, folders))
        and _may_be_source(folders[-1], name)
        and _Choice(settings).takes(path)
        and not secrets.holds_private_key(content)
    )


def is_edition(name: str, content: bytes) -> bool:
    """Whether this is a file of the Markdown or the JSON edition."""
    return is_signed(content) or (name == "files.jsonl" and content.startswith(b'{"format": '))


def is_signed(content: bytes) -> bool:
    """Whether this is a file of the Markdown edition."""
    return content.rstrip().endswith(SIGNATURE)


def _printable(path: str) -> str:
    """The same path in any locale, with stray bytes and control characters spelled out."""
    if path.isascii() and path.isprintable():
        return path
    path = os.fsencode(path).decode("utf-8", "backslashreplace")
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], path)


class _Choice:
    """What `autokw_include` and `autokw_exclude` choose."""

    def __init__(self, settings: Settings) -> None:
        self._include, self._exclude = _spec(settings.include), _spec(settings.exclude)
        self._may_prune = not any(pattern.startswith("!") for pattern in settings.exclude)

    def enters(self, folder: str) -> bool:
        return not (self._exclude and self._may_prune and self._exclude.match_file(folder))

    def takes(self, path: str) -> bool:
        if self._exclude and self._exclude.match_file(path):
            return False
        return self._include is None or self._include.match_file(path)


def _spec(patterns: tuple[str, ...]) -> GitIgnoreSpec | None:
    if not patterns:
        return None
    from .ignores import spec_of  # pathspec is slow to import.

    return spec_of(patterns)


class _Walk:
    def __init__(self, settings: Settings, outputs: set[str], warn: Callable[[str], None]) -> None:
        self._choice, self._outputs, self._warn = _Choice(settings), outputs, warn
        #: By path: the place on the disk.
        self.files: dict[str, str] = {}
        self.links: dict[str, str] = {}

    def visit(self, folder: str, path: str, inner: str, ignores: Ignores) -> None:
        """`path` leads to the folder from the root, and `inner` from where the paths of `ignores` start."""
        folder_name = os.path.basename(folder)  # noqa: PTH119 - A Path is slow.
        try:
            with os.scandir(folder) as listing:
                entries = {entry.name: entry for entry in listing}
            if path and _is_output(folder, folder_name, entries):
                return
            if path and ".git" in entries and _is_repository(Path(folder, ".git")):
                ignores, inner = ignores_of(Path(folder), self._warn), ""
            ignores = ignores.inside(folder, inner, entries)
        except OSError:
            return
        for name, entry in entries.items():
            if entry.is_dir(follow_symlinks=False):
                if self._enters(entry, f"{path}{name}/") and ignores.admits(f"{inner}{name}/"):
                    self.visit(entry.path, f"{path}{name}/", f"{inner}{name}/", ignores)
            elif _may_be_source(folder_name, name) and ignores.admits(inner + name):
                self._take(entry, path + name)

    def _enters(self, entry: os.DirEntry[str], path: str) -> bool:
        return _may_hold_source(entry.name) and entry.path not in self._outputs and self._choice.enters(path)

    def _take(self, entry: os.DirEntry[str], path: str) -> None:
        if not self._choice.takes(path):
            return
        if entry.is_symlink():
            self.links[path] = entry.path
        elif entry.is_file():
            self.files[path] = entry.path


@cache
def _is_never_source(name: str) -> bool:
    name = name.lower()
    is_cache = name.startswith(".") and name.endswith("_cache")
    return is_cache or name in _NEVER_SOURCE or name.endswith((".pyc", ".egg-info", STUB_SUFFIX))


def _may_hold_source(folder_name: str) -> bool:
    return not _is_never_source(folder_name) and not secrets.is_secret_folder(folder_name)


def _may_be_source(folder_name: str, name: str) -> bool:
    return not _is_never_source(name) and not secrets.is_secret(folder_name, name)


def _is_repository(dot_git: Path) -> bool:
    """Git goes into a folder whose `.git` is something else, and the rules from above hold there."""
    if dot_git.is_file():
        return dot_git.read_bytes().startswith(b"gitdir:")
    return (dot_git / "HEAD").exists() and (dot_git / "objects").exists() and (dot_git / "refs").exists()


def _is_output(folder: str, name: str, names: Collection[str]) -> bool:
    """Whether a tool made this folder. Its name alone does not tell: `build` is also a package."""
    if not _FOLDER_MARKERS.isdisjoint(names):
        return True
    if MANIFEST in names:
        # Only a build of pages has digests. The other editions are known by their content.
        with suppress(OSError):
            return b'"digests"' in Path(folder, MANIFEST).read_bytes()
    if name in ("build", "_build") and "__init__.py" not in names:
        is_sphinx = Path(folder, "doctrees/environment.pickle").exists()
        return is_sphinx or any(each.startswith("bdist.") for each in names)
    return False
