"""The rule `broken-call`: calls that the change leaves with arguments that do not fit."""

from __future__ import annotations

from collections.abc import Iterator

from ...languages.checking import BadCall
from ...model.facts import Facts
from ...model.kinds import CODE_KINDS, VALUE_KINDS, SymbolKind
from ...model.links import Target
from ..compare.comparison import Comparison
from ..compare.removals import Removal
from .findings import Finding, Rule


def broken_calls(comparison: Comparison, removals: dict[str, list[Removal]]) -> Iterator[Finding]:
    """The calls of what takes something else now, and the calls that the change wrote."""
    after = comparison.after
    edited = [path for path in comparison.edited if after.checker_of(path).checks_api]
    reshaped = {target for path in edited for target in _reshaped(comparison, path, removals)}
    reshaped.update([heir for target in reshaped for heir in after.heirs(target)])
    callers = {path for home in {each.path for each in reshaped} for path in after.dependents(home)}
    names = {part for each in reshaped for part in each.symbol.split(".")}
    for path in sorted({*edited, *callers}):
        if (
            path not in edited
            and not any(name in after.index.facts[path].text for name in names)
            and "__call__" not in names
        ):
            continue

        def is_wanted(callee: Target, line: int, path: str = path) -> bool:
            owner = Target(callee.path, callee.symbol.rpartition(".")[0])
            return callee in reshaped or owner in reshaped or path in edited

        for call in after.checker_of(path).bad_calls(path, is_wanted):
            is_reshaped = not reshaped.isdisjoint(_with_owners(comparison, call.callee))
            if (is_reshaped or not call.doubt) and not _was_bad(comparison, path, call):
                symbol = after.symbol(call.callee)
                place = f"{call.callee.path}:{symbol.line}" if symbol else call.callee.path
                message = f"The call of `{call.callee.symbol}` ({place}) {call.problem}."
                yield Finding(Rule.BROKEN_CALL, path, call.line, message, call.callee.symbol, call.doubt)


def _with_owners(comparison: Comparison, callee: Target) -> list[Target]:
    return [callee, Target(callee.path, callee.symbol.rpartition(".")[0])]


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
        is_member = bool(holder and holder.kind is SymbolKind.CLASS)
        # A function that is all new has no callers but those that the change wrote.
        if (
            symbol
            and symbol.kind in CODE_KINDS
            and (name in old or short_name in removals or (holder and holder.bases))
        ):
            yield Target(path, name)
        if (
            is_member
            and owner in old
            and (not symbol or symbol.kind in VALUE_KINDS or short_name == "__init__")
        ):
            yield Target(path, owner)
            yield from comparison.after.index.links[path].ancestors.get(owner, ()) if not symbol else ()


def _outline(facts: Facts) -> dict[str, list[object]]:
    """By name: what decides how a definition is called. A long signature is cut, so its text stands in."""
    outline: dict[str, list[object]] = {}
    lines = facts.text.split("\n")
    for position, each in enumerate(facts.symbols):
        if each.kind in CODE_KINDS:
            whole = lines[each.line - 1 : each.end_line] if each.signature.endswith("…") else None
            outline.setdefault(each.name, []).append((each.signature, each.decorators, each.bases, whole))
        elif each.label == "attribute" and each.signature.startswith(":"):
            # The order of fields is that of a generated constructor's parameters.
            outline.setdefault(each.name, []).append((each.signature, facts.symbols[position - 1].name))
    return outline


def _was_bad(comparison: Comparison, path: str, call: BadCall) -> bool:
    """Whether such a call did not fit before either, here or in a file that it may have moved from."""
    before, name = comparison.before, call.callee.symbol.rpartition(".")[2]
    old_line = comparison.old_line(path, call.line)
    sources = [comparison.old_path(path)] if old_line else comparison.paths
    for source in sources:
        if source and source in before.index.facts:
            for old in before.checker_of(source).bad_calls(
                source, lambda callee, _: callee.symbol.endswith(name)
            ):
                if (
                    old.line == old_line
                    or old.text == call.text
                    or (not old_line and old.problem == call.problem)
                ):
                    return True
    return False
