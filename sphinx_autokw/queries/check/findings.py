"""What `check` reports."""

from enum import StrEnum

from ...model.record import Record


class Rule(StrEnum):
    """In the order in which findings are shown."""

    BROKEN_USE = "broken-use"
    BROKEN_CALL = "broken-call"
    STALE_DOC = "stale-doc"
    API_BREAK = "api-break"
    CYCLE = "cycle"


#: The others fail only when that is asked for.
FAILING_RULES = frozenset((Rule.BROKEN_USE, Rule.BROKEN_CALL, Rule.STALE_DOC))


class Finding(Record):
    """Something that a change breaks."""

    rule: Rule
    path: str
    line: int
    #: A sentence, with names in backquotes.
    message: str
    #: The name or the file that it is about, which a waiver may give.
    name: str
    #: Why it may be no break after all. Such a finding never fails.
    doubt: str = ""
    fails: bool = False
    #: The reason that the settings give for letting it pass.
    waiver: str = ""
    #: For `broken-use`: the message as a short clause, which `impact` gives as its reason.
    clause: str = ""
