"""The marks with which a line opens a block."""

import re
from enum import Enum


class Opening(Enum):
    """What kind of block a line opens. Each value is the pattern of its mark."""

    INDENTED = r" "
    DOCTEST = r">>>(?: |$)"
    FENCE = r"(?P<ticks>`{3,}+) ?(?P<language>[^`]*)$"
    EXPLICIT = r"\.\.(?: +(?:(?P<directive>\w[\w:.+-]*?) ?::(?!\S))?|$) *(?P<argument>.*)"
    BOX = r"(?:!!!|\?\?\?\+?) (?P<kind>\w+)(?: +\"(?P<title>.*)\")?$"
    TABLE = r"\+-[-+]+\+$|==+(?: +==+)+$"
    RULE = r"(?P<mark>[-=~^*#+_])(?P=mark){2,}$"
    BULLET = r"[-*+•] +(?=\S)"
    NUMBER = r"(?:(?:\d{1,2}|#)\.|\(?\d{1,2}\)) +(?=\S)"
    FIELD = r":(?P<field_name>\w[^:`]{0,200}):(?: +|$)"
    TAG = r"[@\\](?P<tag_name>[a-zA-Z]{2,}(?:\[[a-z, ]+\])?):?(?: +|$)"
    HEADER = r"(?P<section>[A-Z][A-Za-z ]{2,18})::?$|(?P<run_in>Args|Returns?|Yields|Raises)(?:: +|$)"


OPENING = re.compile("|".join(f"(?P<{kind.name}>{kind.value})" for kind in Opening))


def opening_of(start: re.Match[str]) -> Opening:
    """The kind of a match of `OPENING`."""
    return Opening[start.lastgroup or ""]
