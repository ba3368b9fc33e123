"""Matches paths against the globs of bundlers, test runners and `tsconfig.json`."""

from __future__ import annotations

import re
import warnings
from collections.abc import Callable
from contextlib import suppress

#: `Import.form` of a glob. Each further line of it is a pattern of the files to leave out.
GLOB_FORM = "glob"
#: `Import.form` of `require.context`. A second line is the regular expression that a file must match.
CONTEXT = "context"
#: A repeated group, or many repeats, can take Python's engine for ever.
_SLOW_REGEX = re.compile(r"(?<!\\)\)[*+{]|(?:[*+][^*+]*){4}")


def split_glob(pattern: str) -> tuple[str, str]:
    """The folder before a pattern's first wildcard, and the rest."""
    folder = re.split(r"[*?{[]|[@+!]\(", pattern)[0].rpartition("/")[0]
    return folder, pattern[len(folder) :].removeprefix("/")


def matches(pattern: str, path: str) -> bool:
    """Whether a path fits a pattern with `*`, `**`, `{a,b}` or `@(a|b)`."""
    from wcmatch import glob  # It is slow to import, and most projects need no glob.

    flags = glob.GLOBSTAR | glob.BRACE | glob.EXTGLOB | glob.DOTGLOB | glob.FORCEUNIX
    # Its exception for a pattern with too many braces is not public.
    with suppress(Exception):
        return glob.globmatch(path, pattern, flags=flags)
    return False


def context_filter(regex: str) -> Callable[[str], object]:
    """The test of a `require.context`. One that Python cannot run safely lets no file pass."""
    if not _SLOW_REGEX.search(regex):
        with suppress(re.error, OverflowError, RecursionError), warnings.catch_warnings(action="ignore"):
            return re.compile(regex).search
    return lambda path: False
