"""Which tests a runner should take first for a change, and which it may leave out."""

from __future__ import annotations

import re
from typing import NamedTuple

from ..model.kinds import FileKind
from ..model.links import Target
from ..reports.affected_tests.choice import AffectedTests
from ..reports.impact_spread import unseen_users
from .compare.comparison import Comparison
from .impact.users import users_of_removed

#: A run of the tests leaves these behind, and not every project has git ignore them.
_LEFT_BY_A_RUN = re.compile(r"(?:^|/)(?:__pycache__/|\.(?:pytest_cache|hypothesis)/|\.coverage(?:\.[^/]*)?$)")
_SETTINGS = re.compile(r"(?:^|/)(?:setup|sitecustomize|usercustomize|\w*settings\w*|settings/\w+)\.py$")
_PROSE = re.compile(r"\.(?:md|rst)$|(?:^|/)(?:README|LICEN[CS]E|CHANGE|AUTHORS|NEWS)[^/]*$")


class RunPlan(NamedTuple):
    """Paths are from the root."""

    #: The tests that can reach the change, the likeliest to fail first.
    order: list[Target]
    #: The test files that cannot reach it.
    out_of_reach: list[str]
    has_changes: bool
    #: Why any test may depend on the change, as a clause. Empty if we can tell which do.
    doubt: str


def plan_of(comparison: Comparison, language_id: str) -> RunPlan:
    """`language_id` is that of the runner's tests."""
    index, changes, former = comparison.after.index, comparison.changes, comparison.former
    paths = [path for path in comparison.all_paths if not _LEFT_BY_A_RUN.search(path)]
    users = unseen_users(index, changes, former, users_of_removed(comparison))
    affected = AffectedTests(index, changes, users, former)
    doubts = (*comparison.unseen, *(_doubt(comparison, path, language_id) for path in paths))
    return RunPlan(
        list(affected.tests()),
        sorted(index.reach.suite.by_file.keys() - affected.files()),
        bool(paths),
        next(filter(None, doubts), "").removesuffix("."),
    )


def _doubt(comparison: Comparison, path: str, language_id: str) -> str:
    """Only prose, and code in the tests' own language, are known to matter to no more than their users."""
    index = comparison.after.index if path in comparison.edited else comparison.before.index
    if path not in comparison.paths or path not in index.facts:
        return f"{path} changed, which is not in the map"
    if index.facts.language(path) == language_id:
        return (
            f"{path} changed, which holds settings"
            if _SETTINGS.search(path) and not _has_tests(comparison, path)
            else ""
        )
    if index.kinds[path] is FileKind.DOCS and _PROSE.search(path):
        return ""
    return f"{path} changed, which any test may depend on"


def _has_tests(comparison: Comparison, path: str) -> bool:
    return (
        comparison.after.index.kinds.get(path) is FileKind.TEST
        and path in comparison.after.index.reach.suite.by_file
    )
