"""The rule `broken-call`: calls that the change leaves with arguments that do not fit."""

from __future__ import annotations

from collections.abc import Container, Iterator
from functools import cache, partial
from itertools import pairwise

from ...languages.checking import BadCall
from ...model.facts import Facts
from ...model.kinds import CODE_KINDS, FileKind, SymbolKind
from ...model.links import Target
from ..compare.api import head_of
from ..compare.comparison import Comparison
from ..compare.removals import Removal
from .findings import Finding, Rule
from .guesses import likely_broken_calls

#: A call may go on for so many lines below its name.
_LONGEST_CALL = 40


def broken_calls(comparison: Comparison, removals: dict[str, list[Removal]]) -> Iterator[Finding]:
    """The calls of what takes something else now, and the calls that the change wrote."""
    after = comparison.after
    edited = [path for path in comparison.edited if after.checker_of(path).checks_api]
    reshaped = {target for path in edited for target in _reshaped(comparison, path, removals)}
    reshaped.update([heir for target in reshaped for heir in after.heirs(target)])
    names = {part for each in reshaped for part in each.symbol.split(".")}
    callers = {path for home in {each.path for each in reshaped} for path in after.dependents(home)}
    if "__call__" not in names:
        callers = {path for path in callers if any(name in after.index.facts[path].text for name in names)}
    yield from likely_broken_calls(comparison, reshaped)
    earlier = cache(partial(_earlier_bad_calls, comparison))

    def is_reshaped(callee: Target) -> bool:
        return callee in reshaped or Target(callee.path, callee.symbol.rpartition(".")[0]) in reshaped

    def is_wanted(rewritten: Container[int], callee: Target, line: int) -> bool:
        return line in rewritten or is_reshaped(callee)

    for path in sorted({*edited, *callers}):
        rewritten = _rewritten(comparison, path) if path in edited else ()
        for call in after.checker_of(path).bad_calls(path, partial(is_wanted, rewritten)):
            old_line = comparison.old_line(path, call.line)
            # A new line may have moved here from another file.
            sources = [comparison.old_path(path) or path] if old_line else comparison.paths
            were_bad = (
                old for source in sources for old in earlier(source, call.callee.symbol.rpartition(".")[2])
            )
            doubt = (
                "its line says that the error is meant"
                if comparison.is_excused(path, call.line)
                else call.doubt
            )
            # A test may call wrongly on purpose what has not changed.
            is_telling = is_reshaped(call.callee) or not (doubt or after.index.kinds[path] is FileKind.TEST)
            if not is_telling or any(_is_same(old, call, old_line) for old in were_bad):
                continue
            place = f"{call.callee.path}:{after.index.files.line(call.callee)}"
            message = f"The call of `{call.callee.symbol}` ({place}) {call.problem}."
            yield Finding(Rule.BROKEN_CALL, path, call.line, message, call.callee.symbol, doubt)


def _rewritten(comparison: Comparison, path: str) -> Container[int]:
    """The lines at which a call may differ. With a new import, any name may mean another function."""
    added, facts = comparison.added_lines(path), comparison.after.index.facts[path]
    if any(each.line in added for each in facts.imports):
        return range(facts.line_count + 1)
    # A line that is only removed leaves no new one, but its neighbours no longer follow each other.
    numbers = [comparison.old_line(path, line) for line in range(1, facts.line_count + 2)]
    seams = (line for line, (one, other) in enumerate(pairwise(numbers), 1) if not one or other != one + 1)
    return {line - back for line in seams for back in range(_LONGEST_CALL)}


def _earlier_bad_calls(comparison: Comparison, path: str, name: str) -> list[BadCall]:
    before = comparison.before
    if path not in before.index.facts:
        return []
    return list(before.checker_of(path).bad_calls(path, lambda callee, _: callee.symbol.endswith(name)))


def _is_same(old: BadCall, new: BadCall, old_line: int | None) -> bool:
    return old.text == new.text or (old.line == old_line if old_line else old.problem == new.problem)


def _reshaped(comparison: Comparison, path: str, removals: dict[str, list[Removal]]) -> Iterator[Target]:
    """The functions that may take something else now, and the classes in which another method may run."""
    old_path = comparison.old_path(path)
    old = _outline(comparison.before.index.facts[old_path] if old_path == path else Facts())
    new = _outline(comparison.after.index.facts[path])
    symbols = {each.name: each for each in comparison.after.index.facts[path].symbols}
    for name in dict.fromkeys((*old, *new)):
        if old.get(name) == new.get(name):
            continue
        owner, _, short_name = name.rpartition(".")
        symbol, holder = symbols.get(name), symbols.get(owner)
        if symbol and symbol.kind in CODE_KINDS:
            # One that is new, and overrides nothing, has no callers but those that the change wrote.
            if name in old or short_name in removals or (holder and holder.bases) or short_name == "__init__":
                yield Target(path, name)
            if short_name != "__init__":
                continue
        if holder and holder.kind is SymbolKind.CLASS and owner in old:
            yield Target(path, owner)
            if not symbol:
                yield from comparison.after.index.files.descent(Target(path, owner)).ancestors


def _outline(facts: Facts) -> dict[str, list[object]]:
    """By name: what decides how a definition is called."""
    outline: dict[str, list[object]] = {}
    for position, each in enumerate(facts.symbols):
        if each.kind in CODE_KINDS:
            outline.setdefault(each.name, []).append(head_of(facts, each))
        elif each.label == "attribute" and each.signature.startswith(":"):
            # The order of fields is that of a generated constructor's parameters.
            outline.setdefault(each.name, []).append((each.signature, facts.symbols[position - 1].name))
    return outline
