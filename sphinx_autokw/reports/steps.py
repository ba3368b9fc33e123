"""The calls that each definition makes, in the order of its code and with their lines."""

import re
from collections import defaultdict
from collections.abc import Iterator

from ..index.calls import is_in_head, leads_to_member
from ..index.files import owner_names
from ..index.hops import NOT_RUN, Hop, hop_of
from ..index.index import Index
from ..index.views import is_document
from ..model.facts import NO_OWNER
from ..model.kinds import FUNCTION_KINDS, SymbolKind
from ..model.links import Target
from ..model.record import Record
from ..store.results import stored, stored_by_key

#: These run nothing of what they name.
_NO_STEPS = (Hop.INHERITS, Hop.NAMES)
_COMPARES = (" is ", " is not ", "== ", "!= ")
#: Go has no word for it, and mostly one or two letters.
_ON_ITSELF = re.compile(
    r"(?<![\w.])(?:self|cls|this|super(?:\(.*\))?|[A-Z]\w*|[a-z]{1,2})(?:\??\.|->)\Z"
).search
RUNS = (Hop.CALLS, Hop.CONSTRUCTS)


class Step(Record):
    """A definition's first use of another."""

    hop: Hop
    target: Target
    line: int


def uses_in(index: Index, path: str) -> Iterator[tuple[int, str, Step]]:
    """Every place where a file may run a definition: its offset, the name of its owner, and the step."""
    facts = index.facts[path]
    for reference, target in zip(facts.references, index.links[path].references, strict=False):
        if not target or not target.symbol or reference.role in NOT_RUN:
            continue
        hop = hop_of(reference.role, index.calls.definition(target))
        if hop not in _NO_STEPS:
            for offset, line, owner in reference.spots:
                if hop is Hop.REFERS_TO and (
                    leads_to_member(facts, reference, offset) or facts.text.endswith(_COMPARES, 0, offset)
                ):
                    continue
                if (
                    owner != NO_OWNER
                    and hop is not Hop.WRAPPED_BY
                    and is_in_head(facts, facts.symbols[owner], offset, line)
                ):
                    continue
                yield offset, "" if owner == NO_OWNER else facts.symbols[owner].name, Step(hop, target, line)


@stored_by_key
def steps_in(index: Index, path: str) -> dict[str, tuple[Step, ...]]:
    """By definition, and for the top level under the empty name. A call goes before a mere reference."""
    facts = index.facts[path]
    if is_document(facts):
        return {}
    found = list(uses_in(index, path))
    functions = {symbol.name for symbol in facts.symbols if symbol.kind in FUNCTION_KINDS}
    for symbol in facts.symbols:
        if (
            symbol.kind in FUNCTION_KINDS
            and symbol.parent in functions
            and (symbol.local or symbol.kind is not SymbolKind.METHOD)
        ):
            step = Step(Hop.DEFINES, Target(path, symbol.name), symbol.line)
            found.append((len(facts.text), symbol.parent, step))
    steps: dict[str, dict[Target, Step]] = defaultdict(dict)
    for _, name, step in sorted(found, key=lambda each: each[0]):
        known = steps[name].get(step.target)
        if step.target != Target(path, name) and (not known or (step.hop in RUNS and known.hop not in RUNS)):
            steps[name][step.target] = step
    for name, possible in index.calls.indirect.steps(path).items():
        dispatched = [each for each in possible if each.hop is Hop.MAY_DISPATCH_TO and each.target.symbol]
        if dispatched:
            merged = [*steps[name].values(), *(Step(each.hop, each.target, each.line) for each in dispatched)]
            merged.sort(key=lambda step: (step.hop is Hop.DEFINES, step.line))
            steps[name] = {step.target: step for step in merged}
    return {name: tuple(own.values()) for name, own in steps.items()}


@stored
def parameters_given(
    index: Index, path: str, caller: str, callees_path: str, callee: str
) -> tuple[tuple[str, ...], ...]:
    """By each of one definition's calls of another. Nothing unless that is known of them all."""
    target = Target(callees_path, callee)
    symbol, language, found = index.calls.symbol(target), index.language(path), []
    for offset, name, step in uses_in(index, path):
        if symbol and name == caller and step.target == target:
            given = language.parameters_given(index.facts[path].text, offset, symbol.signature)
            if given is None or step.hop not in RUNS:
                return ()
            found.append(given)
    return tuple(found)


@stored_by_key
def overloads_called(index: Index, path: str) -> dict[str, list[tuple[Target, int]]]:
    """By caller: which overload it means of each callee. Of several, it is the first in the text."""
    facts, links = index.facts[path], index.links[path]
    owners, places = owner_names(facts) if links.overloads else [], []
    for position, overload in links.overloads.items():
        if target := links.references[position]:
            spots = facts.references[position].spots
            places += [(offset, owners[owner], target, overload) for offset, _, owner in spots]
    found: dict[str, dict[Target, int]] = defaultdict(dict)
    for _, name, target, overload in sorted(places):
        found[name].setdefault(target, overload)
    return {name: [*own.items()] for name, own in found.items()}


@stored_by_key
def calls_on_others(index: Index, path: str) -> dict[str, list[Target]]:
    """By method: the methods that it calls only on some other object than its own."""
    text = index.facts[path].text
    own = set()
    others: dict[str, dict[Target, None]] = defaultdict(dict)
    for offset, name, step in uses_in(index, path):
        if (
            step.hop is Hop.CALLS
            and text[offset - 1] in ".>"
            and not _ON_ITSELF(text, max(0, offset - 60), offset)
        ):
            others[name][step.target] = None
        else:
            own.add((name, step.target))
    return {name: [each for each in found if (name, each) not in own] for name, found in others.items()}


def overload_called(index: Index, caller: Target, callee: Target) -> int | None:
    return dict(overloads_called(index, caller.path).get(caller.symbol, ())).get(callee)


def has_alternatives(index: Index, path: str, used: Target) -> bool:
    """Whether some build of a file may get a namesake of what it uses. A file for one build gets its own."""
    return used.symbol in _alternatives(index, used.path) and not _alternatives(index, path)


@stored
def _alternatives(index: Index, path: str) -> list[str]:
    return list(index.links[path].alternatives)


def overrides_of(index: Index, method: Target) -> list[Target]:
    """The methods that override one, directly or not. Those of tests are left out."""
    found = list(index.calls.overrides(method))
    for override in found:
        found += [each for each in index.calls.overrides(override) if each not in found]
    return [each for each in found if not index.views.is_test_code(each)]
