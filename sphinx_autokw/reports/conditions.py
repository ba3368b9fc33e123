"""The condition under which a function makes each of its calls. It holds no line numbers."""

import re
from collections import defaultdict
from collections.abc import Collection
from enum import StrEnum

from ..index.index import Index
from ..model.links import Target
from ..model.record import Record
from ..scan.reach_words import code_lines_of
from ..store.results import stored_by_key
from ..text.branches import Conditions
from ..text.lines import one_line
from .steps import uses_in

_LONGEST = 60
_HANDLES_AN_ERROR = re.compile(
    r"(?:except|catch)\b|case Err\(|if (?:.*; )?(?:err != nil$|\(err(?:or)?\)$|let Err\()"
).match
_IF = re.compile(r"(?:else |el|let [^=]*= )?if\b *(.+)").fullmatch
_CASE = re.compile(r"case (?!_$)(.+)").fullmatch
_IN_BRACKETS = re.compile(r"\(((?:[^()]|\((?:[^()]|\([^()]*\))*\))+)\)").fullmatch
_IS_PROGRAM = re.compile(r"__name__|require\.main|import\.meta\.main").search


class When(StrEnum):
    """Each value is what a page says before the test."""

    IF = "only if"
    ELSE = "not if"
    CASE = "only in the case"
    NO_OTHER_CASE = "only if no other branch is taken"
    LATER = "from an inner function, when that is called"
    ON_ERROR = "only after an error"
    #: Its places stand under different ones.
    SOMETIMES = "only under conditions"


class Condition(Record):
    """The innermost around a call, where that is the same at all its places."""

    target: Target
    when: When
    #: As written.
    test: str = ""
    #: The test is a parameter with which each caller switches it on or off.
    is_optional: bool = False


@stored_by_key
def conditions_in(index: Index, path: str) -> dict[str, tuple[Condition, ...]]:
    """By definition, and for the top level under the empty name."""
    facts, symbols = index.facts[path], index.calls.symbols(path)
    conditions = Conditions(code_lines_of(facts), code_lines_of(facts, with_strings=False))
    places: dict[tuple[str, Target], list[list[int]]] = defaultdict(list)
    for _, name, step in uses_in(index, path):
        places[name, step.target].append(conditions.above(step.line, symbols[name].line if name else 0))
    found: dict[str, list[Condition]] = defaultdict(list)
    for (name, target), sites in places.items():
        if all(any(_HANDLES_AN_ERROR(conditions.text(head)) for head in heads) for heads in sites):
            found[name].append(Condition(target, When.ON_ERROR))
            continue
        # Places under different conditions share only an outer one, which would say too little.
        nearest = {next(filter(None, (_read(conditions, head) for head in heads)), None) for heads in sites}
        if (
            len(nearest) > 1
            and None not in nearest
            and (not _are_both_branches(nearest) or all(heads[1:] for heads in sites))
        ):
            found[name].append(Condition(target, When.SOMETIMES))
        for when, test in filter(None, nearest if len(nearest) == 1 else ()):
            is_optional = when is When.IF and bool(name) and _is_a_switch(test, symbols[name].signature)
            found[name].append(Condition(target, when, one_line(test, _LONGEST), is_optional))
    return {name: tuple(own) for name, own in found.items()}


def _are_both_branches(conditions: Collection[tuple[When, str] | None]) -> bool:
    return any((When.ELSE, each[1]) in conditions for each in conditions if each and each[0] is When.IF)


def _is_a_switch(test: str, signature: str) -> bool:
    name = test.removeprefix("not ")
    return name.isidentifier() and bool(
        re.search(rf"\b{name}(?:: [^,=]+)? ?= ?(?:[Ff]alse|[Tt]rue|None)\b", signature)
    )


def _read(conditions: Conditions, head: int) -> tuple[When, str] | None:
    """Nothing for a condition that only says that the file is run."""
    text, when = conditions.text(head), When.IF
    if conditions.is_callback(head):
        return When.LATER, ""
    if case := _CASE(text):
        return When.CASE, case[1]
    if text in ("default", "case _"):
        return When.NO_OTHER_CASE, ""
    if text == "else":
        text, when = conditions.text(conditions.before(head)), When.ELSE
        if text.startswith(("else", "elif")):
            return When.NO_OTHER_CASE, ""
    test = _IF(text)
    if not test or _IS_PROGRAM(text):
        return None
    return when, (_IN_BRACKETS(test[1]) or test)[1]
