"""The condition under which a function makes each of its calls. It holds no line numbers."""

import re
from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from enum import StrEnum
from itertools import islice

from ..index.hops import Hop
from ..index.index import Index
from ..index.indirect import possible_steps
from ..model.facts import Facts, Symbol
from ..model.links import Target
from ..model.record import Record
from ..scan.reach_words import code_lines_of
from ..store.results import stored_by_key
from ..text.branches import Conditions
from ..text.lines import one_line
from .steps import Step, uses_in
from .wording import own_name

_LONGEST, _MOST_EXITS = 60, 8
_HANDLES_AN_ERROR = re.compile(
    r"(?:except|catch)\b|case Err\(|if (?:.*; )?(?:err != nil$|\(err(?:or)?\)$|let Err\()"
).match
_CATCHES = re.compile(r"except ([\w.]+)").match
_IF = re.compile(r"(?:else |el|let [^=]*= |return |\w+\()?if\b *(.+)").fullmatch
_ASKS_FURTHER = re.compile(r"(?:else |el)if \(?\w+\)?").fullmatch
_CASE = re.compile(r"case (?!_$)(.+)").fullmatch
_IN_BRACKETS = re.compile(r"\(((?:[^()]|\((?:[^()]|\([^()]*\))*\))+)\)").fullmatch
_NEGATED = re.compile(r"(?:not |!)([\w.]+(?:\([^()]*\))?)").fullmatch
_ASKS = re.compile(r"(?P<negation>not )?(?P<name>\w+)(?P<none> is None| is not None)?").fullmatch
_IS_PROGRAM = re.compile(r"__name__|require\.main|import\.meta\.main").search


class When(StrEnum):
    """Each value is what a page says before the test."""

    IF = "only if"
    ELSE = "unless"
    CASE = "only in the case"
    NO_OTHER_CASE = "only in an else or default branch"
    LATER = "from an inner function, when that is called"
    ON_ERROR = "only after an error"
    #: Its places stand under different ones.
    SOMETIMES = "called in several branches"
    CHOICE = "on one side of a conditional expression"

    def before(self, test: str) -> str:
        """The words that lead up to a test, which may be empty."""
        return "only after catching" if test and self is When.ON_ERROR else str(self)


class Need(Record):
    """What some code asks of a parameter that has a default."""

    name: str
    #: Else the call must leave it out.
    is_given: bool


class Condition(Record):
    """The one that says most, of those that hold at all the places of a call."""

    target: Target
    when: When
    #: As written.
    test: str = ""
    #: What it asks of the arguments of the function that it stands in.
    needs: tuple[Need, ...] = ()
    #: Another condition is left out, or an earlier return.
    is_partial: bool = False


#: Otherwise the innermost is shown. That a call runs later, or for one command, says more than any `if`.
_PRECEDENCE = {When.LATER: -2, When.CASE: -1, When.CHOICE: 1, When.NO_OTHER_CASE: 2}
#: When a place is reached, and the test that decides it.
_Guard = tuple[When, str]


@stored_by_key
def conditions_in(index: Index, path: str) -> dict[str, tuple[Condition, ...]]:
    """By definition, and for the top level under the empty name."""
    facts, symbols = index.facts[path], index.calls.symbols(path)
    conditions = line_conditions(facts)
    steps = [(name, step) for _, name, step in uses_in(index, path)]
    calling = {step.line for _, step in steps if step.hop is Hop.CALLS}
    steps += [
        (name, Step(each.hop, each.target, each.line))
        for name, each in possible_steps(facts, index.links[path])
        if each.hop is Hop.MAY_DISPATCH_TO
    ]
    places: dict[tuple[str, Target], list[list[_Guard]]] = defaultdict(list)
    last_lines: dict[tuple[str, Target], int] = {}
    for name, step in steps:
        guards = _guards(conditions, step.line, own_name(step.target.symbol), symbols.get(name), calling)
        places[name, step.target].append(guards)
        last_lines[name, step.target] = max(step.line, last_lines.get((name, step.target), 0))
    found: dict[str, list[Condition]] = defaultdict(list)
    for (name, target), sites in places.items():
        common = [each for each in sites[0] if all(each in site for site in sites)]
        signature = symbols[name].signature if name else ""
        # An early return that they all pass says little of calls that stand in different branches.
        is_remote = common and len(sites) > 1 and all(site[0] not in common for site in sites)
        if common and not (is_remote and all(when is When.ELSE for when, _ in common)):
            when, test = shown = min(common, key=lambda each: _PRECEDENCE.get(each[0], 0))
            needs = tuple(
                each
                for guard in common
                for each in _needs(guard, signature)
                if not conditions.assigns(each.name, symbols[name].line, last_lines[name, target])
            )
            is_partial = any(site != [shown] for site in sites)
            found[name].append(Condition(target, when, one_line(test, _LONGEST), needs, is_partial))
        elif all(sites) and not _are_both_branches(sites):
            found[name].append(Condition(target, When.SOMETIMES))
    return {name: tuple(own) for name, own in found.items()}


@stored_by_key
def avoidable_calls(index: Index, path: str) -> dict[str, list[Target]]:
    """By function: what it calls only after it may have returned, as a fallback, or for later."""
    conditions, symbols = line_conditions(index.facts[path]), index.calls.symbols(path)
    avoidable: dict[str, dict[Target, bool]] = defaultdict(dict)
    for _, name, step in uses_in(index, path):
        if name and avoidable[name].get(step.target, True):
            first = symbols[name].line
            exits = (conditions.text(head) for head, _ in conditions.exits(step.line, first))
            is_later = any(map(conditions.is_callback, conditions.above(step.line, first, "")))
            is_a_choice = conditions.is_a_choice(step.line, _written_name(step.target))
            avoidable[name][step.target] = is_later or is_a_choice or not all(map(_HANDLES_AN_ERROR, exits))
    return {name: [each for each in own if own[each]] for name, own in avoidable.items()}


def _written_name(callee: Target) -> str:
    """A constructor is called by its class's name."""
    return own_name(callee.symbol.removesuffix(".constructor").removesuffix(".__init__"))


def line_conditions(facts: Facts) -> Conditions:
    return Conditions(code_lines_of(facts), code_lines_of(facts, with_strings=False))


def guard_at(conditions: Conditions, head: int) -> _Guard | None:
    """What the first line of a branch asks, with its test cut to fit a page."""
    text = conditions.text(head)
    guard = _on_error(text) if _HANDLES_AN_ERROR(text) else _read(conditions, head)
    return guard and (guard[0], one_line(guard[1], _LONGEST))


def _on_error(handler: str) -> _Guard:
    """A `KeyError` may be an ordinary miss, so its name tells more."""
    return When.ON_ERROR, caught[1] if (caught := _CATCHES(handler)) else ""


def _guards(
    conditions: Conditions, line: int, name: str, owner: Symbol | None, calling: Container[int]
) -> list[_Guard]:
    """What must hold for a name on a line to run, the innermost first. Earlier returns come last."""
    first, signature = (owner.line, owner.signature) if owner else (0, "")
    heads = conditions.above(line, first, name)
    if text := next(filter(_HANDLES_AN_ERROR, map(conditions.text, heads)), ""):
        return [_on_error(text)]
    guards = [_read(conditions, head) for head in heads]
    # A bare name after `else if` means little without the test before it.
    if any(_ASKS_FURTHER(conditions.text(head)) for head in heads):
        guards.append((When.NO_OTHER_CASE, ""))
    if conditions.is_a_choice(line, name):
        guards.insert(0, (When.CHOICE, ""))
    for head, last in islice(conditions.exits(line, first), _MOST_EXITS):
        guard = _read(conditions, head, is_taken=False)
        # Most early returns only refuse bad input. Those that tell take another way, or obey a switch.
        tells = guard and (last in calling or _default(guard[1], signature))
        if tells and not _HANDLES_AN_ERROR(conditions.text(head)):
            guards.append(guard)
    return list(dict.fromkeys(filter(None, guards)))


def _are_both_branches(sites: Sequence[Sequence[_Guard]]) -> bool:
    only = {site[0] for site in sites if len(site) == 1}
    return any((When.ELSE, test) in only for when, test in only if when is When.IF)


def _needs(guard: _Guard, signature: str) -> Iterator[Need]:
    """What a guard asks of the parameters that have a default."""
    when, test = guard
    if when not in (When.IF, When.ELSE) or " or " in test or (when is When.ELSE and " and " in test):
        return
    for part in filter(None, map(_ASKS, test.split(" and "))):
        default = _default(part["name"], signature).lower()
        is_true = (when is When.IF) == (not part["negation"] and part["none"] != " is None")
        # A value that is given may be false too, so only `is None` shows that none must be.
        if default == "none" and (is_true or part["none"]):
            yield Need(part["name"], is_true)
        elif default in ("true", "false") and not part["none"] and is_true != (default == "true"):
            yield Need(part["name"], True)


def _default(test: str, signature: str) -> str:
    """That of the parameter which a test is, if it is a switch."""
    found = test.isidentifier() and re.search(
        rf"\b{test}(?:: [^,=]+)? ?= ?([Ff]alse|[Tt]rue|None)\b", signature
    )
    return found[1] if found else ""


def _read(conditions: Conditions, head: int, is_taken: bool = True) -> _Guard | None:
    """Nothing for a condition that only says that the file is run."""
    text = conditions.text(head)
    if conditions.is_callback(head):
        return When.LATER, ""
    if case := _CASE(text):
        subject = conditions.subject(head)
        # Such an arm of Rust only binds the name again.
        if subject == case[1]:
            return When.NO_OTHER_CASE, ""
        return When.CASE, f"{_without_brackets(subject)}: {case[1]}".removeprefix(": ")
    if text in ("default", "case _"):
        return When.NO_OTHER_CASE, ""
    if text == "else":
        text, is_taken = conditions.text(conditions.before(head)), False
        if text.startswith(("else", "elif")):
            return When.NO_OTHER_CASE, ""
    found = _IF(text)
    if not found or _IS_PROGRAM(text):
        return None
    test = _without_brackets(found[1])
    if negated := _NEGATED(test):
        test, is_taken = negated[1], not is_taken
    return When.IF if is_taken else When.ELSE, test


def _without_brackets(test: str) -> str:
    inner = _IN_BRACKETS(test)
    return inner[1] if inner else test
