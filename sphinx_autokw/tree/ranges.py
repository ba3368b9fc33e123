"""The revisions that someone asks to compare, as `git diff` reads them."""

import re

from ..settings import Settings
from .changes import Changes, changes_between
from .revision import UnknownRevision, merge_base, resolve

#: No name of a branch or a tag has two dots, but a relative path may.
_RANGE = re.compile(r"(?P<base>.*?[^/.]|)(?P<dots>\.{2,3})(?P<head>[^/.].*|)").fullmatch


def is_range(revisions: str) -> bool:
    """Otherwise it is one revision, to compare the working tree with."""
    return bool(_RANGE(revisions) and revisions.strip("."))


def changes_in(settings: Settings, revisions: str) -> tuple[Changes, str]:
    """The changes in a range, and the commit that they lead to."""
    written = _RANGE(revisions)
    assert written
    base, head = (_commit(settings, written[end] or "HEAD") for end in ("base", "head"))
    if written["dots"] == "...":
        base = merge_base(settings.root, base, head)
    return changes_between(settings, base, head), head


def _commit(settings: Settings, revision: str) -> str:
    try:
        return resolve(settings.root, revision)
    except UnknownRevision as reason:
        raise UnknownRevision(str(reason).replace("no such revision", f"no revision {revision}")) from None
