"""What a repository ignores and tracks. If git fails, no more is published than it would have allowed."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Protocol

from ..paths import ancestors
from ..settings import UserError
from .git import GitError, fields, git, work_tree
from .ignores import PlainIgnores
from .objects import StoredFile, filters_of_files, index_entries

_LIST_FILES = ("ls-files", "-z", "-v", "--cached", "--others", "--exclude-standard")


class Ignores(Protocol):
    """Which paths a walk may take. A folder's path is empty or ends with a slash."""

    def inside(self, folder: str, path: str, names: Collection[str]) -> Ignores:
        """The rules for the folder at `path`, which holds these names."""

    def admits(self, path: str) -> bool: ...


class _Paths:
    """Paths as git lists them. A submodule or a nested repository is one entry."""

    def __init__(self, root: Path, paths: Iterable[str]) -> None:
        self._root = root
        self.entries = {path.removesuffix("/") for path in paths}
        self.folders = {""}
        for folder in {path.rpartition("/")[0] for path in self.entries}:
            while folder not in self.folders:
                self.folders.add(folder)
                folder = folder.rpartition("/")[0]

    def spelling(self, path: str) -> str | None:
        """The path as it is listed. On macOS and Windows, that may be another case or form of its name."""
        if path in self.entries or path in self.folders:
            return path
        with suppress(KeyError, OSError):
            listed = self._by_folded_path[_folded(path)]
            if (self._root / path).samefile(self._root / listed):
                return listed
        return None

    @cached_property
    def _by_folded_path(self) -> dict[str, str]:
        return {_folded(path): path for path in sorted(self.entries | self.folders)}


class _GitListing(_Paths):
    """All that git tracks or would offer to add."""

    def inside(self, folder: str, path: str, names: Collection[str]) -> Ignores:
        if path[:-1] in self.folders or path[:-1] not in self.entries:
            return self
        # A submodule whose files are there without its `.git`.
        return PlainIgnores().inside(folder, path, names)

    def admits(self, path: str) -> bool:
        return path in self.entries or self.spelling(path.removesuffix("/")) is not None


def _folded(path: str) -> str:
    return unicodedata.normalize("NFC", path).casefold()


class Repository:
    """What git says of the files under a folder, which may lie below the top of its repository or in none.

    Paths start at that folder.
    """

    def __init__(self, folder: Path, warn: Callable[[str], None]) -> None:
        self.folder, self._top = folder, work_tree(folder)
        self.ignores: Ignores = PlainIgnores()
        #: Why git cannot be asked, if it cannot.
        self.failure: GitError | None = None
        self._listing: list[str] = []
        if self._top is None:
            return
        try:
            self._listing = fields(git(folder, *_LIST_FILES))
        except GitError as error:
            self.failure, self.ignores = error, _ignores_without_git(self._top, folder, error, warn)
            return
        if not self._listing and folder != self._top and _is_ignored(self._top, folder):
            # The user asked for an ignored folder by name, so it is a tree of its own.
            self.ignores = PlainIgnores()
        else:
            self.ignores = _GitListing(folder, [line[2:] for line in self._listing])

    @property
    def tracks_anything(self) -> bool:
        """Whether any file is committed or staged."""
        return bool(self._tags)

    def tracks(self, path: str) -> bool:
        """Whether a file is committed or staged, or a folder is a submodule or holds such a file."""
        if self._tracked.spelling(path.removesuffix("/")) is not None:
            return self.tracks_anything
        # A submodule's files may be there without its `.git`.
        return any(self._is_submodule(folder) for folder in ancestors(path))

    def hides_edits(self, path: str) -> bool:
        """Whether git is told to overlook edits to a file, by `skip-worktree` or `assume-unchanged`."""
        tag = self._tags.get(self._tracked.spelling(path) or path, "")
        return tag == "S" or tag.islower()

    def filters(self, paths: Sequence[str]) -> dict[str, str]:
        """For each of these files that git passes through a filter before it stores it, the filter's name."""
        if self._top is None or not paths:
            return {}
        if self.failure:
            from .without_git import filters_of

            return filters_of(self._top, self.folder, paths)
        return filters_of_files(self.folder, paths)

    def may_encrypt(self) -> bool:
        """Whether an attribute file names an encrypting filter. It is quicker than asking for each file's."""
        if self._top is None or self.failure or self.folder != self._top:
            return self._top is not None
        files = (self.folder / line[2:] for line in self._listing if line.endswith(".gitattributes"))
        return any(file.is_file() and b"crypt" in file.read_bytes() for file in files)

    def stored(self, path: str) -> StoredFile | None:
        """A file as git has it staged. None if there is no such version, or git cannot be asked for it."""
        return None if self.failure else self._staged.get(self._tracked.spelling(path) or path)

    def _is_submodule(self, folder: str) -> bool:
        """A folder may also stand where a tracked file was."""
        return folder in self._tags and not self.failure and folder not in self._staged

    @cached_property
    def _staged(self) -> dict[str, StoredFile]:
        entries = index_entries(self.folder).items()
        return {path: StoredFile(self.folder, each.id) for path, each in entries if each.is_file and each.id}

    @cached_property
    def _tags(self) -> dict[str, str]:
        """For each tracked file, its letter in `git ls-files -v`."""
        if self._top and self.failure:
            from .without_git import index_tags

            return index_tags(self._top, self.folder, self.failure)
        return {line[2:]: line[0] for line in self._listing if line[0] != "?"}

    @cached_property
    def _tracked(self) -> _Paths:
        return _Paths(self.folder, self._tags)


def _ignores_without_git(top: Path, folder: Path, error: GitError, warn: Callable[[str], None]) -> Ignores:
    from .without_git import standard_ignores

    try:
        return standard_ignores(top, folder, error, warn)
    except OSError as reason:
        raise UserError(f"Cannot tell what git ignores: {error}, and {reason}.") from None


def _is_ignored(top: Path, folder: Path) -> bool:
    try:
        git(top, "check-ignore", "--quiet", "--", f"./{folder.relative_to(top).as_posix()}")
    except GitError:
        return False
    return True
