"""The classes, functions and stand-ins that a module defines only under a condition."""

from collections import Counter

from ..index.index import Index
from ..model.kinds import CODE_KINDS, VALUE_KINDS
from ..model.record import Record
from .conditions import When, guard_at, line_conditions

_INDENT = 4


class Proviso(Record):
    """The nearest condition around a definition."""

    when: When
    #: As written.
    test: str
    line: int


def provisos_in(index: Index, path: str) -> dict[str, Proviso]:
    """By definition. A name that several branches define has none."""
    if not index.language(path).runs_class_bodies:
        return {}
    facts, symbols = index.facts[path], index.calls.symbols(path)
    lines, counts = facts.text.split("\n"), Counter(each.name for each in facts.symbols)

    def indent(line: int) -> int:
        text = lines[line - 1].expandtabs(_INDENT)
        return len(text) - len(text.lstrip())

    # Only what is indented further than its owner asks for can stand under one, and few files have such.
    indented = []
    for each in facts.symbols:
        is_shown = each.kind in CODE_KINDS or (each.kind in VALUE_KINDS and not each.parent)
        if is_shown and not each.local and counts[each.name] == 1:
            owner = symbols[each.parent].line if each.parent in symbols else 0
            usual = indent(owner) + _INDENT if owner else 0
            if indent(each.line) > usual:
                indented.append((each, owner))
    if not indented:
        return {}
    conditions, found = line_conditions(facts), {}
    for symbol, owner in indented:
        heads = conditions.above(symbol.line, owner, symbol.short_name)
        guard = guard_at(conditions, heads[0]) if heads else None
        # Of values, only the stand-in for a failed import is sure to have no other branch.
        if guard and (symbol.kind in CODE_KINDS or guard[0] is When.ON_ERROR):
            found[symbol.name] = Proviso(*guard, heads[0])
    return found
