"""The one way in which we run git. The repository's own configuration cannot make it run a program."""

from __future__ import annotations

import os
from pathlib import Path
from subprocess import PIPE, Popen

_SAFE_CONFIG = (
    "core.fsmonitor=",
    f"core.hooksPath={os.devnull}",
    "log.showSignature=false",
    "format.pretty=medium",
    "submodule.recurse=false",
    "color.ui=never",
    "core.quotePath=false",
)
#: A partial clone would fetch what it lacks, by a command of its own choice.
_SAFE_ENVIRONMENT = {"GIT_ALLOW_PROTOCOL": "", "GIT_NO_LAZY_FETCH": "1", "GIT_OPTIONAL_LOCKS": "0"}
#: A git hook that starts a build leaves these pointing at its own repository.
_LOCATIONS = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX")
_SAFE_OPTIONS = {
    "log": ("--no-ext-diff", "--no-textconv"),
    # To see whether a submodule is dirty, git would run there, with that repository's filters.
    "diff-files": ("--ignore-submodules=all",),
}
#: They pass the working tree's files through the repository's filters.
_FILTERING = ("diff-files", "hash-object")


class GitError(Exception):
    """Git is missing, or it failed. The message is one line, in git's own words where it has any."""


def git(folder: Path, command: str, *arguments: str, stdin: bytes = b"") -> bytes:
    """What a git command prints, run in `folder`. A new command may need a line in the tables above."""
    with start_git(folder, command, *arguments) as process:
        output, errors = process.communicate(stdin)
    if process.returncode:
        raise GitError(_complaint(errors) or f"git {command} ended with status {process.returncode}")
    return output


def start_git(folder: Path, command: str, *arguments: str) -> Popen[bytes]:
    """A running git command, with a pipe for each of its three streams."""
    environment = {name: value for name, value in os.environ.items() if name not in _LOCATIONS}
    environment |= _SAFE_ENVIRONMENT | {"LC_ALL": "C", "AUTOKW_NOTHING": ""}
    options = [word for setting in _SAFE_CONFIG for word in ("-c", setting)]
    if command in _FILTERING:
        options += _without_filters(folder)
    line = ["git", "-C", str(folder), "--no-pager", *options, command, *_SAFE_OPTIONS.get(command, ())]
    try:
        return Popen([*line, *arguments], stdin=PIPE, stdout=PIPE, stderr=PIPE, env=environment)
    except OSError as error:
        raise GitError(f"git cannot be run: {error.strerror}") from None


def fields(output: bytes) -> list[str]:
    """The parts of what git prints with `-z`, spelled as the file system's names are."""
    return [field for field in os.fsdecode(output).split("\0") if field]


def work_tree(folder: Path) -> Path | None:
    """The nearest folder at or above this one that has a `.git`. It runs nothing."""
    return next((top for top in (folder, *folder.parents) if os.path.lexists(top / ".git")), None)


def is_repository(folder: Path) -> bool:
    """Whether this is the top of a work tree. Git goes into a folder whose `.git` is something else."""
    dot_git = folder / ".git"
    if dot_git.is_file():
        return dot_git.read_bytes().startswith(b"gitdir:")
    return (dot_git / "HEAD").exists() and (dot_git / "objects").exists() and (dot_git / "refs").exists()


def _without_filters(folder: Path) -> list[str]:
    """Options that empty each filter's settings."""
    options = []
    for name in fields(git(folder, "config", "--list", "--name-only", "-z")):
        if name.startswith("filter."):
            # `-c` would cut such a name short. The other option is unknown before git 2.31.
            options += [f"--config-env={name}=AUTOKW_NOTHING"] if "=" in name else ["-c", f"{name}="]
    return options


def _complaint(errors: bytes) -> str:
    lines = errors.decode(errors="replace").splitlines()
    fatal = [line.removeprefix("fatal: ") for line in lines if line.startswith("fatal: ")]
    return next(iter(fatal + lines), "")
