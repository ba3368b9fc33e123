"""What a change breaks. Only what is certain fails."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple

from msgspec.structs import replace

from ...paths import is_under, name_of
from ...settings import Waiver
from ..compare.api import ApiChangeKind, api_changes
from ..compare.comparison import Comparison
from ..compare.removals import removals_of
from .calls import broken_calls
from .cycles import new_cycles
from .docs import stale_docs
from .findings import FAILING_RULES, Finding, Rule
from .guesses import likely_broken_uses
from .uses import broken_uses


class Checked(NamedTuple):
    """The answer of `autokw check`."""

    findings: list[Finding]
    #: Sentences on what could not be compared.
    unseen: Sequence[str]
    #: The later commit. Empty for the working tree.
    head: str


def check(
    comparison: Comparison, waivers: Sequence[Waiver] = (), fail_on: Collection[str] = ()
) -> list[Finding]:
    """Those that fail first, then by rule and place. `fail_on` names rules that fail besides the usual."""
    removals = removals_of(comparison)
    uses = list(broken_uses(comparison, removals))
    known = {(each.path, each.line) for each in uses}
    found = {
        *uses,
        *(each for each in likely_broken_uses(comparison, removals) if (each.path, each.line) not in known),
        *broken_calls(comparison, removals),
        *stale_docs(comparison, removals),
        *_api_breaks(comparison),
        *new_cycles(comparison),
    }
    failing = {*FAILING_RULES, *fail_on}
    judged = [_judged(each, waivers, failing) for each in found if not _is_in_waiver(each, waivers)]
    return sorted(
        judged,
        key=lambda each: (not each.fails, list(Rule).index(each.rule), each.path, each.line, each.message),
    )


def _api_breaks(comparison: Comparison) -> Iterator[Finding]:
    for change in api_changes(comparison, breaks_only=True):
        path, line, message = change.target.path, change.line, f"`{change.name}`: {'; '.join(change.breaks)}."
        if change.kind is ApiChangeKind.REMOVED:
            message = f"The public name `{change.name}` is gone."
            # An annotation must stand on a line that the file still has.
            facts = comparison.after.index.facts.get(path)
            line = max(min(line, facts.line_count), 1) if facts else 1
        yield Finding(Rule.API_BREAK, path, line, message, change.name, change.doubt)


def _judged(finding: Finding, waivers: Sequence[Waiver], failing: Collection[str]) -> Finding:
    reason = next((each.reason for each in waivers if _covers(each, finding)), "")
    return replace(finding, waiver=reason, fails=finding.rule in failing and not (finding.doubt or reason))


def _is_in_waiver(finding: Finding, waivers: Sequence[Waiver]) -> bool:
    """Whether it is about a waiver's own `name`, which spells what is gone on purpose."""
    is_mention = finding.rule is Rule.BROKEN_USE and bool(finding.doubt)
    is_in_settings = name_of(finding.path) in ("pyproject.toml", "autokw.toml")
    return is_mention and is_in_settings and any(each.name and _is_named(each, finding) for each in waivers)


def _covers(waiver: Waiver, finding: Finding) -> bool:
    is_here = is_under(finding.path, waiver.path.rstrip("/")) or fnmatchcase(finding.path, waiver.path)
    return (
        waiver.rule == finding.rule
        and (is_here or finding.path == waiver.path)
        and _is_named(waiver, finding)
    )


def _is_named(waiver: Waiver, finding: Finding) -> bool:
    """A name may be given with more or less of what qualifies it than the finding has."""
    name = waiver.name or "*"
    return (
        fnmatchcase(finding.name, name)
        or finding.name.endswith(f".{name}")
        or name.endswith(f".{finding.name}")
    )
