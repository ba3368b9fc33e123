"""What a repository ignores, as far as that can be told when git cannot be asked."""

import os
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from ..settings import UserError
from .git import GitError
from .ignores import PlainIgnores

_INCLUDED_CONFIG = re.compile(r'(?i)\bpath\s*=\s*"?([^"\n#;]*[^"\s#;])')
_MAX_INCLUDE_DEPTH = 10


def standard_ignores(top: Path, root: Path, error: GitError, warn: Callable[[str], None]) -> PlainIgnores:
    """The ignore files at their standard places. If git's configuration names another, we cannot go on."""
    own = _follow(top / ".git", top, "gitdir: ") or top / ".git"
    shared = _follow(own / "commondir", own) or own
    personal = Path(os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config"), "git")  # noqa: PTH111
    ignores = PlainIgnores()
    if own != top / ".git" or (shared / "config").exists():
        config = _configuration(top, personal / "config", shared / "config", own / "config.worktree")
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
            return PlainIgnores()
    return replace(ignores, prefix=prefix)


def _configuration(top: Path, *files: Path) -> str:
    """The text of every file that git might read its settings from."""
    names = [
        os.environ.get("GIT_CONFIG_SYSTEM", "/etc/gitconfig"),
        os.environ.get("GIT_CONFIG_GLOBAL", ""),
        "~/.gitconfig",
        *map(str, files),
    ]
    return "\n".join(text for name in names for text in _config_texts(top, name, _MAX_INCLUDE_DEPTH))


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
