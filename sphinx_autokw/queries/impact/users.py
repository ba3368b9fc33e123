"""The code that still needs what a change took away, which today's graph cannot show."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby

from ...index.files import owner_names
from ...languages.checking import spelled
from ...model.facts import NO_OWNER
from ...model.links import Target
from ...reports.impact_users import User
from ...scan.spans import line_owners
from ..check.bodies import bare_declarations
from ..check.findings import Finding
from ..check.uses import broken_uses
from ..compare.comparison import Comparison
from ..compare.removals import removals_of


def users_of_removed(comparison: Comparison) -> Iterator[User]:
    """Those of `check`'s rule `broken-use`, each by the definition that it stands in."""
    for prototype, body in bare_declarations(comparison):
        yield User(prototype, f"declares {body.symbol}, which is gone from {body.path}", 1, True)
    findings = broken_uses(comparison, removals_of(comparison))
    for path, own in groupby(findings, key=lambda finding: finding.path):
        reasons = {finding.line: _reason(finding) for finding in own}
        index = comparison.after.index
        facts = index.facts[path]
        names = owner_names(facts)
        owners = line_owners(facts.symbols, facts.text.split("\n"))
        for line, reason in (dict(_stranded(comparison, path)) | reasons).items():
            owner = names[owners[line - 1]] if index.language(path).follows_uses else ""
            yield User(Target(path, owner), reason, line, True)


def _reason(finding: Finding) -> str:
    reason = f"{finding.clause}, though {finding.doubt}" if finding.doubt else finding.clause
    return reason.replace("`", "")


def _stranded(comparison: Comparison, path: str) -> Iterator[tuple[int, str]]:
    """The lines that use what a broken import bound. `check` reports only that import."""
    facts, old_path = comparison.after.index.facts[path], comparison.old_path(path)
    moved = {old: new for new, old in comparison.renames.items()}
    were_linked = comparison.before.links_by_line(old_path) if old_path else {}
    for reference, target in zip(
        facts.references, comparison.after.index.links[path].references, strict=False
    ):
        for offset, line, owner in () if target else reference.spots:
            was = were_linked.get((comparison.old_line(path, line) or 0, spelled(facts, reference, offset)))
            if was and was.symbol and owner != NO_OWNER and not comparison.after.symbol(was):
                fate = f"now in {moved[was.path]}" if was.path in moved else "gone"
                yield line, f"used {was.symbol}, which is {fate}"
