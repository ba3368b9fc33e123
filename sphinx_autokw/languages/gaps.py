"""Where a reader without a grammar lost its way. Such a reader never fails, so it has to say."""

import re
from collections.abc import Iterable

from ..model.facts import Problem

#: An offset in the text, and what is wrong there, as the start of a sentence.
Fault = tuple[int, str]

UNCLOSED_BRACKET = "This bracket is never closed"
UNREADABLE = "The reader does not understand this line"
_CONFLICT = re.compile(r"\n<{7}(?: .*)?\n")


def gap_of(text: str, faults: Iterable[Fault]) -> Problem | None:
    """The problem to show for a file that was read in part: a merge conflict, or else its first fault."""
    conflict = _CONFLICT.search(f"\n{text}")
    if conflict and text.find("\n>>>>>>>", conflict.start()) >= 0:
        faults = [(conflict.start(), "A merge conflict starts here")]
    for offset, what in sorted(faults)[:1]:
        return Problem(f"{what}, so some definitions may be missing.", text.count("\n", 0, offset) + 1)
    return None
