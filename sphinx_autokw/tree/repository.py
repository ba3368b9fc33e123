"""What a repository ignores. Git is asked, and its failure never publishes more than it would have."""

from __future__ import annotations

import os
import re
import unicodedata
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from ..settings import UserError
from .git import GitError, fields, git, work_tree

if TYPE_CHECKING:
    from .ignores import PlainIgnores

_INCLUDED_CONFIG = re.compile(r'(?i)\bpath\s*=\s*"?([^"\n#;]*[^"\s#;])')
_MAX_INCLUDE_DEPTH = 10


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
        try:
            return _without_git(top, root, error, warn)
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


def _without_git(top: Path, root: Path, error: GitError, warn: Callable[[str], None]) -> Ignores:
    """The ignore files at their standard places. If git's configuration names another, we cannot go on."""
    own = _follow(top / ".git", top, "gitdir: ") or top / ".git"
    shared = _follow(own / "commondir", own) or own
    personal = Path(os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config"), "git")  # noqa: PTH111
    ignores = _plain_ignores()
    if own != top / ".git" or (shared / "config").exists():
        files = [
            os.environ.get("GIT_CONFIG_SYSTEM", "/etc/gitconfig"),
            os.environ.get("GIT_CONFIG_GLOBAL", ""),
        ]
        files += [
            "~/.gitconfig",
            str(personal / "config"),
            str(shared / "config"),
            str(own / "config.worktree"),
        ]
        config = "\n".join(text for file in files for text in _config_texts(top, file, _MAX_INCLUDE_DEPTH))
        if re.search(r"(?im)^[^#;\n]*excludesfile", config):
            raise UserError(
                f"Only git can tell what it ignores in {top}, as its configuration sets core.excludesFile. "
                f"But it failed: {error}. Put that right, or map a clone that git can read."
            )
        ignores = replace(ignores, ignore_case=bool(re.search(r"(?i)ignorecase(?!\s*=\s*false)", config)))
        warn(f"Git could not be asked ({error}), so ignored files are left out even if they are tracked.")
    ignores = ignores.with_file(personal / "ignore", "").with_file(shared / "info/exclude", "")
    prefix = ""
    for name in root.relative_to(top).parts:
        ignores = ignores.with_file(top / prefix / ".gitignore", prefix)
        prefix += name + "/"
        if not ignores.admits(prefix):
            return _plain_ignores()
    return replace(ignores, prefix=prefix)


def _follow(pointer: Path, folder: Path, label: str = "") -> Path | None:
    """Where one of git's one-line files points."""
    if not pointer.is_file():
        return None
    return folder / os.fsdecode(pointer.read_bytes()).removeprefix(label).strip()


def _config_texts(folder: Path, name: str, depth: int) -> Iterator[str]:
    """A configuration file, and each that it might include."""
    file = folder / os.path.expanduser(name)  # noqa: PTH111 - Path's may raise.
    if depth and os.path.isfile(file):  # noqa: PTH113 - So may this.
        text = os.fsdecode(file.read_bytes())
        yield text
        for included in _INCLUDED_CONFIG.findall(text):
            yield from _config_texts(file.parent, included, depth - 1)
