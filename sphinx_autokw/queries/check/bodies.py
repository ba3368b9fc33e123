"""For the rule `broken-use`: the calls of a function whose prototype stays, while its body is gone."""

from __future__ import annotations

from collections.abc import Iterator

from ...index.graph import Relation
from ...model.links import Target
from ...reports.impact_changes import ChangeKind
from ..compare.comparison import Comparison
from .findings import Finding, Rule


def bare_declarations(comparison: Comparison) -> Iterator[tuple[Target, Target]]:
    """Each prototype or stub that has lost the definition behind it, with that definition."""
    after = comparison.after
    deleted = {each.target for each in comparison.changes if each.kind is ChangeKind.DELETED}
    for path in sorted({each.path for each in deleted if each.symbol}):
        for edge in comparison.before.index.graph.edges_to(path, Relation.DECLARES):
            is_left = edge.target in deleted and after.symbol(edge.source)
            if is_left and edge.source.symbol not in after.index.links[edge.path].counterparts:
                yield edge.source, edge.target


def calls_without_bodies(comparison: Comparison) -> Iterator[Finding]:
    """A compiler takes them, and only its linker would tell."""
    after = comparison.after
    for prototype, body in bare_declarations(comparison):
        symbol = after.symbol(prototype)
        if not symbol or not after.index.language(prototype.path).is_linked_statically:
            continue
        if not all(
            each and each.declaration for each in map(after.symbol, after.definitions(symbol.short_name))
        ):
            continue
        doubt = ""
        if any(
            symbol.short_name in line
            for path in comparison.edited
            for line in comparison.added_lines(path).values()
        ):
            doubt = "the change writes that name anew, perhaps for a macro or in another language"
        elif after.heirs(Target(prototype.path, symbol.parent)):
            doubt = "a subclass may have the body"
        name, fate = prototype.symbol, f"whose body is gone from {body.path}"
        message, clause = f"Uses `{name}`, {fate}.", f"used {name}, {fate}"
        for use in after.index.views.uses(prototype.path).get(name, ()):
            for site in use.sites:
                yield Finding(Rule.BROKEN_USE, use.path, site.line, message, name, doubt, clause=clause)
