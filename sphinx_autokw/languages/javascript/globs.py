"""Matches paths against the globs of bundlers and of `tsconfig.json`."""

from __future__ import annotations

import re
import warnings
from collections.abc import Callable, Iterator
from fnmatch import fnmatchcase
from itertools import islice

#: `Import.form` of a glob. Each further line of it is a pattern of the files to leave out.
GLOB_FORM = "glob"
#: `Import.form` of `require.context`. A second line is the regular expression that a file must match.
CONTEXT = "context"
_CHOICES = re.compile(r"\{([^{}]*,[^{}]*)\}|@?\(([^()]*\|[^()]*)\)")
_MAX_CHOICES = 64
#: A repeated group, or many repeats, can take Python's engine for ever.
_SLOW_REGEX = re.compile(r"(?<!\\)\)[*+{]|(?:[*+][^*+]*){4}")


def split_glob(pattern: str) -> tuple[str, str]:
    """The folder before a pattern's first wildcard, and the rest."""
    folder = re.split(r"[*?{[]|@?\([^()]*\|", pattern)[0].rpartition("/")[0]
    return folder, pattern[len(folder) :].removeprefix("/")


def matches(pattern: str, path: str) -> bool:
    """Whether a path fits a pattern with `*`, `**` and `{a,b}`."""
    return any(_fits(each.split("/"), path.split("/")) for each in islice(_expanded(pattern), _MAX_CHOICES))


def _expanded(pattern: str) -> Iterator[str]:
    pending = [pattern]
    while pending:
        each = pending.pop()
        group = _CHOICES.search(each)
        if group is None:
            yield each
        else:
            choices = re.split("[,|]", group[1] or group[2])
            pending += [each[: group.start()] + choice + each[group.end() :] for choice in choices]


def _fits(pattern: list[str], names: list[str]) -> bool:
    #: The numbers of names that the pattern so far can have taken.
    taken = {0}
    for part in pattern:
        if part == "**" and taken:
            taken = set(range(min(taken), len(names) + 1))
        else:
            taken = {count + 1 for count in taken if count < len(names) and fnmatchcase(names[count], part)}
    return len(names) in taken


def context_filter(regex: str) -> Callable[[str], object]:
    """The test of a `require.context`. One that Python cannot run safely lets no file pass."""
    if not _SLOW_REGEX.search(regex):
        try:
            with warnings.catch_warnings(action="ignore"):
                return re.compile(regex).search
        except (re.error, OverflowError, RecursionError):
            pass
    return lambda path: False
