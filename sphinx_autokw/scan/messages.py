"""The strings of a file that a user might see, and paste into the search."""

import re
from collections.abc import Iterator

from ..model.facts import Facts
from ..model.record import Record
from ..text.stems import code_of, message_words
from ..text.tokens import Style, unpack
from .passages import DOCUMENTS

#: Stands for a placeholder among the codes of a message's words.
GAP = "--"
_MAX_MESSAGES = 1500
_MAX_CHARACTERS = 600
_MAX_WORDS = 40
#: People often paste only the start of a message, so one of these words must lead to it.
_OPENING_WORDS = 4
_HOLE = "\0"

_QUOTES = re.compile(r"""^(?:[A-Za-z]{0,2}|u8|r#+)(?:"{3}|'{3}|["'`])|(?:"{3}|'{3}|["'`]#*)$""")
_ESCAPE = re.compile(r"\\(?:x\w\w|u\w{4}|.)", re.DOTALL)
_PLACEHOLDER = re.compile(r"%(?:\(\w+\))?[-#+.*\d]*(?:hh?|ll?|z)?[a-zA-Z]|[$#]?\{[^{}]*\}|\$\w+|\0")
_ADJACENT = re.compile(r"[\s\\+]*|\s*<<\s*").fullmatch
_INTERPOLATED = re.compile(r"\$?\{[^\n]*|[^\n]*\}").fullmatch
_CONCATENATED = re.compile(r"\s*(?:\+|<<)[^;]{1,120}(?:\+|<<)\s*").fullmatch
_LISTED = re.compile(r"\s*,(?:[^;=]{1,120},)?\s*").fullmatch


class Message(Record):
    """A string with two fixed words or more."""

    #: The words under which it is filed.
    keys: tuple[str, ...]
    #: The code of each fixed word, with `GAP` where something is filled in.
    codes: str


def messages_of(facts: Facts) -> dict[Message, list[int]]:
    """Each message, with the lines on which it starts."""
    found: dict[Message, list[int]] = {}
    if facts.language in DOCUMENTS:
        return found
    line, counted = 1, 0
    for start, template in _templates(facts):
        if " " not in template:
            continue
        message = _message(template)
        if not message:
            continue
        line += facts.text.count("\n", counted, start)
        counted = start
        found.setdefault(message, []).append(line)
        if len(found) == _MAX_MESSAGES:
            break
    return found


def _templates(facts: Facts) -> Iterator[tuple[int, str]]:
    """Each string's offset and text. Pieces that are printed as one are joined."""
    text, string = facts.text, int(Style.STRING)
    first, end, template = -1, 0, ""
    for start, stop, style in unpack(facts.tokens):
        if style != string:
            continue
        piece = _QUOTES.sub("", text[start : min(stop, start + _MAX_CHARACTERS)])
        joint = None
        if first >= 0 and start - end < _MAX_CHARACTERS:
            joint = _joint(template, text[end:start], piece)
        if joint is None:
            yield first, template
            first, template = start, piece
        elif len(template) < _MAX_CHARACTERS:
            template += joint + piece
        end = stop
    yield first, template


def _joint(before: str, code: str, after: str) -> str | None:
    """What the code between two strings puts between them. None if they are separate."""
    if _ADJACENT(code) and code.count("\n") < 2:
        return ""
    if _INTERPOLATED(code) or _CONCATENATED(code):
        return _HOLE
    # As in `check(ok, "Expected ", count, " items")`.
    if (before.endswith(" ") or after.startswith(" ")) and _LISTED(code):
        return _HOLE
    return None


def _message(template: str) -> Message | None:
    runs = [message_words(run) for run in _PLACEHOLDER.split(_ESCAPE.sub(" ", template))]
    words = [word for run in runs for word in run][:_MAX_WORDS]
    if len(words) < 2:
        return None
    keys = {max(words, key=len), max(words[:_OPENING_WORDS], key=len)}
    codes = GAP.join("".join(map(code_of, run)) for run in runs if run)
    return Message(tuple(sorted(keys)), codes[: 2 * _MAX_WORDS])
