"""Plain `.gitignore` matching, for a tree that git cannot be asked about."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

#: pathspec lets a pattern match all below a folder, so `!logs/` would bring back an ignored `logs/a.db`.
#: With this after both the pattern and the path, only the whole path can match.
_END = "\0"
_POSIX_CLASSES = {
    "alnum": "a-zA-Z0-9",
    "alpha": "a-zA-Z",
    "blank": " \t",
    "cntrl": "\x01-\x1f\x7f",
    "digit": "0-9",
    "graph": "0-~!-.",
    "lower": "a-z",
    "print": "0-~ -.",
    "punct": ":-@!-.^-`{-~",
    "space": " \t-\r",
    "upper": "A-Z",
    "xdigit": "0-9a-fA-F",
}


def spec_of(patterns: Iterable[str]) -> GitIgnoreSpec:
    """A matcher for the patterns of a setting."""
    from pathspec import GitIgnoreSpec  # Slow to import, and most runs have no pattern.

    return GitIgnoreSpec.from_lines(map(_without_posix_classes, patterns))


def _without_posix_classes(pattern: str) -> str:
    return re.sub(r"\[:(\w+):\]", lambda found: _POSIX_CLASSES.get(found[1], found[0]), pattern)


class _IgnoreFile:
    def __init__(self, text: str, folder: str) -> None:
        self.folder = folder
        self.for_files, self.for_folders = spec_of([]), spec_of([])
        for line in text.split("\n"):
            line = re.sub(r"(?<!\\) +$", "", line)
            if not line.strip("!/"):
                continue
            pattern = re.sub(r"(^!?|/)\*\*$", r"\1**/*", line.removesuffix("/"))
            # Git passes over a pattern that it cannot read.
            with suppress(ValueError, re.error):
                spec = spec_of([pattern + _END])
                self.for_folders += spec
                if not line.endswith("/"):
                    self.for_files += spec


@dataclass(frozen=True)
class PlainIgnores:
    """The ignore files that apply in one folder."""

    #: The path, from the top of the work tree, of the folder at which the walk's paths start.
    prefix: str = ""
    ignore_case: bool = False
    _files: tuple[_IgnoreFile, ...] = ()

    def with_file(self, file: Path, folder: str) -> PlainIgnores:
        """Add an ignore file whose patterns start at `folder`, which is empty or ends with a slash."""
        if not file.is_file():
            return self
        text = file.read_text("utf-8-sig", "surrogateescape")
        if self.ignore_case:
            text = text.lower()
        return replace(self, _files=(_IgnoreFile(text, self.prefix + folder), *self._files))

    def inside(self, folder: str, path: str, names: Collection[str]) -> PlainIgnores:
        """The rules for a folder that holds these names."""
        if ".gitignore" in names:
            return self.with_file(Path(folder, ".gitignore"), path)
        return self

    def admits(self, path: str) -> bool:
        """Whether a path is not ignored, given that its folder is not. A folder's path ends with a slash.

        The last line to match decides, in the deepest file that has one.
        """
        for file in self._files:
            inner = (self.prefix + path)[len(file.folder) :].removesuffix("/")
            if self.ignore_case:
                inner = inner.lower()
            spec = file.for_folders if path.endswith("/") else file.for_files
            is_ignored = spec.check_file(inner + _END).include
            if is_ignored is not None:
                return not is_ignored
        return True
