"""The marks with which a line opens a block."""

import re
from enum import Enum, auto


class Opening(Enum):
    """What kind of block a line opens."""

    INDENTED = auto()
    DOCTEST = auto()
    FENCE = auto()
    EXPLICIT = auto()
    BOX = auto()
    TABLE = auto()
    RULE = auto()
    BULLET = auto()
    NUMBER = auto()
    FIELD = auto()
    TAG = auto()
    HEADER = auto()


_STARTS = {
    Opening.INDENTED: r" ",
    Opening.DOCTEST: r">>>(?: |$)",
    Opening.FENCE: r"(?P<ticks>`{3,}+) ?(?P<language>[^`]*)$",
    Opening.EXPLICIT: r"\.\.(?: +(?:(?P<directive>\w[\w:.+-]*?) ?::(?!\S))?|$) *(?P<argument>.*)",
    Opening.BOX: r"(?:!!!|\?\?\?\+?) (?P<kind>\w+)(?: +\"(?P<title>.*)\")?$",
    Opening.TABLE: r"\+-[-+]+\+$|==+(?: +==+)+$",
    Opening.RULE: r"(?P<mark>[-=~^*#+_])(?P=mark){2,}$",
    Opening.BULLET: r"[-*+•] +(?=\S)",
    Opening.NUMBER: r"(?:(?:\d{1,2}|#)\.|\(?\d{1,2}\)) +(?=\S)",
    Opening.FIELD: r":(?P<field_name>\w[^:`]{0,200}):(?: +|$)",
    Opening.TAG: r"[@\\](?P<tag_name>[a-zA-Z]{2,}(?:\[[a-z, ]+\])?):?(?: +|$)",
    Opening.HEADER: r"(?P<section>[A-Z][A-Za-z ]{2,18})::?$|(?P<run_in>Args|Returns?|Yields|Raises)(?:: +|$)",
}
OPENING = re.compile("|".join(f"(?P<{kind.name}>{pattern})" for kind, pattern in _STARTS.items()))


def opening_of(start: re.Match[str]) -> Opening:
    """The kind of a match of `OPENING`."""
    return Opening[start.lastgroup or ""]
