"""Findings by name alone, where the type of an object is not known. None of them fails."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from ...index.namesakes import Namesakes
from ...languages.checking import Missing
from ...model.kinds import FUNCTION_KINDS, SymbolKind
from ...model.links import Target
from ...text.identifiers import is_compound
from ...text.lines import Lines
from ...text.tokens import Style, unpack
from ..compare.comparison import Comparison
from ..compare.removals import Removal
from .findings import Finding, Rule

_DOUBT = "the type of the object is not known"
_NOT_CODE = (Style.STRING, Style.DOCSTRING, Style.COMMENT)


def likely_broken_uses(comparison: Comparison, removals: dict[str, list[Removal]]) -> Iterator[Finding]:
    """The members that have a removed function's name, when the tree has nothing of that name left."""
    before, after = comparison.before, comparison.after
    for name, removed in removals.items():
        symbols = ((each.target, before.symbol(each.target)) for each in removed if each.is_definition)
        methods = [
            target for target, each in symbols if each and each.kind in FUNCTION_KINDS and not each.local
        ]
        if not methods or after.definitions(name):
            continue
        gone, checker = methods[0], before.checker_of(methods[0].path)
        if checker.checks_api:
            dotted = f"{before.index.links[gone.path].module}.{gone.symbol}"
            if not isinstance(
                after.checker(before.index.facts[gone.path].language).find(dotted, gone.path), Missing
            ):
                continue
        message = f"Seems to use `{gone.symbol}`, which is gone from {gone.path}.{comparison.hint(gone)}"
        for path, lines in _unsure_lines(comparison, name, gone):
            yield from (Finding(Rule.BROKEN_USE, path, line, message, gone.symbol, _DOUBT) for line in lines)


def likely_broken_calls(comparison: Comparison, reshaped: Iterable[Target]) -> Iterator[Finding]:
    """The calls by the name of the tree's one such method, that fitted it and no longer do."""
    before, after = comparison.before, comparison.after
    for method in reshaped:
        symbol = after.symbol(method)
        if not symbol or symbol.kind is not SymbolKind.METHOD or not before.symbol(method):
            continue
        if after.definitions(symbol.short_name) != [method]:
            continue
        for path, lines in _unsure_lines(comparison, symbol.short_name, method):
            text = after.index.facts[path].text
            were_bad = {each.line for each in before.checker_of(method.path).calls_by_name(text, method)}
            for call in after.checker_of(method.path).calls_by_name(text, method):
                if call.line in lines and call.line not in were_bad:
                    place = f"{method.path}:{symbol.line}"
                    message = f"What seems a call of `{method.symbol}` ({place}) {call.problem}."
                    yield Finding(Rule.BROKEN_CALL, path, call.line, message, method.symbol, _DOUBT)


def _unsure_lines(comparison: Comparison, name: str, method: Target) -> Iterator[tuple[str, set[int]]]:
    """By file: where a member of that name is taken from something unknown. A plain word may be anybody's."""
    after = comparison.after
    if name.startswith("__") or not (is_compound(name) or name.startswith("_")):
        return
    if comparison.before.checker_of(method.path).is_standard_member(name):
        return
    family = comparison.before.index.files.family(method.path)
    users = after.index.snapshot.part(Namesakes).unsure_users(name, family)
    for path in dict.fromkeys(each.path for each in users):
        facts, linked = after.index.facts[path], after.links_by_line(path)
        if re.search(rf"\.{re.escape(name)}\s*=[^=]", facts.text):
            continue
        prose = [range(start, end) for start, end, style in unpack(facts.tokens) if style in _NOT_CODE]
        uses = re.finditer(rf"(?:\.|->){re.escape(name)}\b", facts.text)
        line_at = Lines(facts.text).at
        lines = {line_at(use.start()) for use in uses if not any(use.start() in span for span in prose)}
        yield path, {line for line in lines if (line, name) not in linked}
