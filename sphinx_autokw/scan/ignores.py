"""What git would ignore, worked out without running git."""

from __future__ import annotations

import os
import re
from configparser import ConfigParser, Error
from contextlib import suppress
from pathlib import Path

from pathspec import GitIgnoreSpec


class Ignores:
    """The ignore files that apply in one folder. Paths are given from the top of the work tree."""

    def __init__(self, layers: tuple[tuple[str, GitIgnoreSpec], ...] = ()) -> None:
        self._layers = layers

    def with_file(self, file: Path, folder: str) -> Ignores:
        """Add an ignore file whose patterns start at `folder`, which is empty or ends with a slash."""
        if not file.is_file():
            return self
        patterns = []
        for line in file.read_text("utf-8-sig", "surrogateescape").split("\n"):
            # Git passes over a pattern that it cannot read.
            with suppress(ValueError, re.error):
                patterns += GitIgnoreSpec.from_lines([line]).patterns
        return Ignores(((folder, GitIgnoreSpec(patterns)), *self._layers))

    def ignore(self, path: str) -> bool:
        """Whether a path is ignored. A folder's ends with a slash. The deepest file that speaks decides."""
        for folder, spec in self._layers:
            verdict = spec.check_file(path[len(folder) :]).include
            if verdict is not None:
                return verdict
        return False


def ignores_above(root: Path) -> tuple[Ignores, str]:
    """The rules from outside the root, and the root's own path in its work tree."""
    top = next((folder for folder in (root, *root.parents) if (folder / ".git").exists()), None)
    if top is None:
        return Ignores(), ""
    ignores = Ignores().with_file(_personal_ignore_file(top), "").with_file(top / ".git/info/exclude", "")
    prefix = ""
    for name in root.relative_to(top).parts:
        ignores = ignores.with_file(top / prefix / ".gitignore", prefix)
        prefix += name + "/"
        if ignores.ignore(prefix):
            # The user asked for an ignored folder by name, so it is a tree of its own.
            return Ignores(), ""
    return ignores, prefix


def _personal_ignore_file(top: Path) -> Path:
    home = Path(os.path.expanduser("~"))  # noqa: PTH111 - Path.home() fails where there is none.
    folder = Path(os.environ.get("XDG_CONFIG_HOME") or home / ".config", "git")
    parser = ConfigParser(strict=False, allow_no_value=True, interpolation=None)
    for file in (folder / "config", home / ".gitconfig", top / ".git/config"):
        with suppress(OSError, UnicodeError, Error):
            parser.read_string(re.sub(r"(?m)^\s+", "", file.read_text("utf-8")))
    named = parser.get("core", "excludesfile", fallback=None)
    return top / os.path.expanduser(named.strip('"')) if named else folder / "ignore"  # noqa: PTH111
