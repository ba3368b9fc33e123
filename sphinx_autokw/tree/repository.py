"""What a repository ignores. Git is asked, and its failure never publishes more than it would have."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from ..settings import UserError
from .git import GitError, fields, git, work_tree

if TYPE_CHECKING:
    from .ignores import PlainIgnores


class Ignores(Protocol):
    """Which paths a walk may take. A folder's path is empty or ends with a slash."""

    def inside(self, folder: str, path: str, names: Collection[str]) -> Ignores:
        """The rules for the folder at `path`, which holds these names."""

    def admits(self, path: str) -> bool: ...


class _GitListing:
    """All that git tracks or would offer to add."""

    def __init__(self, root: Path, paths: list[str]) -> None:
        self._root = root
        # A submodule or a nested repository is one entry.
        self._entries = {path.removesuffix("/") for path in paths}
        self._folders = {""}
        for path in self._entries:
            folder = path.rpartition("/")[0]
            while folder not in self._folders:
                self._folders.add(folder)
                folder = folder.rpartition("/")[0]

    def inside(self, folder: str, path: str, names: Collection[str]) -> Ignores:
        if path[:-1] in self._folders or path[:-1] not in self._entries:
            return self
        # A submodule whose files are there without its `.git`.
        return _plain_ignores().inside(folder, path, names)

    def admits(self, path: str) -> bool:
        path = path.removesuffix("/")
        return path in self._entries or path in self._folders or self._is_respelled(path)

    def _is_respelled(self, path: str) -> bool:
        """On macOS and Windows, git may know a file by another case or form of its name."""
        with suppress(KeyError, OSError):
            return (self._root / path).samefile(self._root / self._by_folded_path[_folded(path)])
        return False

    @cached_property
    def _by_folded_path(self) -> dict[str, str]:
        return {_folded(path): path for path in sorted(self._entries | self._folders)}


def _folded(path: str) -> str:
    return unicodedata.normalize("NFC", path).casefold()


class _NoIgnores:
    """Outside a repository, until an ignore file is met."""

    def inside(self, folder: str, path: str, names: Collection[str]) -> Ignores:
        if ".gitignore" in names:
            return _plain_ignores().inside(folder, path, names)
        return self

    def admits(self, path: str) -> bool:
        return True


def ignores_of(root: Path, warn: Callable[[str], None]) -> Ignores:
    """The rules for a walk whose paths start at `root`, which may lie below the top of its repository."""
    top = work_tree(root)
    if top is None:
        return _NoIgnores()
    try:
        paths = fields(git(root, "ls-files", "-z", "--cached", "--others", "--exclude-standard"))
    except GitError as error:
        from .without_git import standard_ignores  # pathspec is slow to import.

        try:
            return standard_ignores(top, root, error, warn)
        except OSError as reason:
            raise UserError(f"Cannot tell what git ignores: {error}, and {reason}.") from None
    if not paths and root != top and _is_ignored(top, root):
        # The user asked for an ignored folder by name, so it is a tree of its own.
        return _plain_ignores()
    return _GitListing(root, paths)


def _is_ignored(top: Path, folder: Path) -> bool:
    try:
        git(top, "check-ignore", "--quiet", "--", f"./{folder.relative_to(top).as_posix()}")
    except GitError:
        return False
    return True


def _plain_ignores() -> PlainIgnores:
    from .ignores import PlainIgnores  # pathspec is slow to import.

    return PlainIgnores()
