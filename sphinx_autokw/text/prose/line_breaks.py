"""Whether a line break in running text was meant, though no blank line follows it."""

import re

from .syntax import ProseSyntax

_LABEL = re.compile(r"[A-Z][\w ]{1,18}: ")
#: At the start of a line, these show that the line above only lacks its full stop.
_NEW_SENTENCE = re.compile(r"(?:The|This|These|There|We|You|It|If|When|Otherwise|Note|See|Returns) [a-z`]")
_CAPITALISED = re.compile(r"([A-Z][a-z]+) [a-z]")
_UNFINISHED = re.compile(r"\b(?:an?|the|of|to|in|on|by|for|from|with|and|or|as|at|is|are|than|that)$")
#: Nobody wraps text at fewer columns.
_NARROWEST = 60


def starts_anew(above: str, line: str, syntax: ProseSyntax) -> bool:
    """Whether a line of plain words opens a paragraph of its own."""
    if not above[-1].isalnum() and above[-1] != ")":
        return above[-1] == "." and bool(_LABEL.match(line))
    if _NEW_SENTENCE.match(line):
        return True
    return syntax is ProseSyntax.COMMENT and _ends_early(above, line)


def _ends_early(above: str, line: str) -> bool:
    """Whether a line was ended on purpose: the capitalised word that follows would have fitted."""
    word = _CAPITALISED.match(line)
    if not word or _UNFINISHED.search(above):
        return False
    return len(above) + len(word[1]) < _NARROWEST
