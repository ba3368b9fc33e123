"""What git would ignore, worked out without running git."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from configparser import ConfigParser, Error
from contextlib import suppress
from pathlib import Path

from pathspec import GitIgnoreSpec

#: A pattern, and whether what it matches is ignored.
_Rule = tuple[re.Pattern[str], bool]


class Ignores:
    """The ignore files that apply in one folder. Paths are given from the top of the work tree."""

    def __init__(self, layers: tuple[tuple[str, list[_Rule]], ...] = ()) -> None:
        self._layers = layers

    def with_file(self, file: Path, folder: str) -> Ignores:
        """Add an ignore file whose patterns start at `folder`, which is empty or ends with a slash."""
        if not file.is_file():
            return self
        rules: list[_Rule] = []
        for line in file.read_text("utf-8-sig", "surrogateescape").split("\n"):
            # Git passes over a pattern that it cannot read.
            with suppress(ValueError, re.error):
                rules += _rules_of(line)
        return Ignores(((folder, rules[::-1]), *self._layers))

    def ignore(self, path: str) -> bool:
        """Whether a path is ignored, given that its folder is not. A folder's path ends with a slash.

        The last line to match decides, in the deepest file that has one.
        """
        for folder, rules in self._layers:
            inner = path[len(folder) :]
            for pattern, ignores in rules:
                if pattern.search(inner):
                    return ignores
        return False


def _rules_of(line: str) -> Iterator[_Rule]:
    """pathspec also matches all below a folder, so `!logs/` would bring back an ignored `logs/a.db`."""
    if not line.strip("!/ "):
        return
    line = re.sub(r"/\*\*(/?) *$", r"/**/*\1", line)
    for found in GitIgnoreSpec.from_lines([line]).patterns:
        if regex := getattr(found, "regex", None):
            yield re.compile(regex.pattern.replace("(?P<ps_d>/)", r"/\Z")), bool(found.include)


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
