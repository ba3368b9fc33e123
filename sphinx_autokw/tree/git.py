"""The one way in which we run git. The repository's own configuration cannot make it run a program."""

from __future__ import annotations

import os
import subprocess
from pathlib import Path

_SAFE_CONFIG = (
    "core.fsmonitor=",
    f"core.hooksPath={os.devnull}",
    "log.showSignature=false",
    "format.pretty=medium",
    "diff.submodule=short",
    "submodule.recurse=false",
    "color.ui=never",
    "core.quotePath=false",
)
#: A partial clone would fetch what it lacks, by a command of its own choice.
_SAFE_ENVIRONMENT = {"GIT_ALLOW_PROTOCOL": "", "GIT_NO_LAZY_FETCH": "1", "GIT_OPTIONAL_LOCKS": "0"}
#: A git hook that starts a build leaves these pointing at its own repository.
_LOCATIONS = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX")
_NO_DRIVERS = ("--no-ext-diff", "--no-textconv")
#: To see whether a submodule is dirty, git would run there, with that repository's filters.
_NO_SUBMODULES = "--ignore-submodules=dirty"
_SAFE_OPTIONS = {
    "log": _NO_DRIVERS,
    "show": _NO_DRIVERS,
    "diff-tree": _NO_DRIVERS,
    "diff": (*_NO_DRIVERS, _NO_SUBMODULES),
    "diff-index": (*_NO_DRIVERS, _NO_SUBMODULES),
    "status": (_NO_SUBMODULES,),
    "blame": ("--no-textconv",),
}
#: They pass the working tree's files through the repository's filters.
_FILTERING = ("diff", "diff-index", "status", "blame")


class GitError(Exception):
    """Git is missing, or it failed. The message is one line, in git's own words where it has any."""


def git(folder: Path, command: str, *arguments: str, stdin: bytes = b"") -> bytes:
    """What a git command prints, run in `folder`. Put `--end-of-options` before a user's revision."""
    environment = {name: value for name, value in os.environ.items() if name not in _LOCATIONS}
    environment |= _SAFE_ENVIRONMENT | {"LC_ALL": "C", "AUTOKW_NOTHING": ""}
    options = [word for setting in _SAFE_CONFIG for word in ("-c", setting)]
    if command in _FILTERING:
        options += [f"--config-env={name}=AUTOKW_NOTHING" for name in _filter_settings(folder)]
    line = ["git", "-C", str(folder), "--no-pager", *options, command, *_SAFE_OPTIONS.get(command, ())]
    try:
        done = subprocess.run([*line, *arguments], input=stdin, capture_output=True, env=environment)
    except OSError as error:
        raise GitError(f"git cannot be run: {error.strerror}") from None
    if done.returncode:
        raise GitError(_complaint(done.stderr) or f"git {command} ended with status {done.returncode}")
    return done.stdout


def fields(output: bytes) -> list[str]:
    """The parts of what git prints with `-z`, spelled as the file system's names are."""
    return [field for field in os.fsdecode(output).split("\0") if field]


def work_tree(folder: Path) -> Path | None:
    """The nearest folder at or above this one that has a `.git`. It runs nothing."""
    return next((top for top in (folder, *folder.parents) if os.path.lexists(top / ".git")), None)


def _filter_settings(folder: Path) -> list[str]:
    names = fields(git(folder, "config", "--list", "--name-only", "-z"))
    return [name for name in names if name.startswith("filter.")]


def _complaint(errors: bytes) -> str:
    lines = errors.decode(errors="replace").splitlines()
    fatal = [line.removeprefix("fatal: ") for line in lines if line.startswith("fatal: ")]
    return next(iter(fatal + lines), "")
