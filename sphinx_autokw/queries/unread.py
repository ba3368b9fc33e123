"""Why a name may be missing from the map: the files that spell it and could not be read whole."""

from __future__ import annotations

import re

from ..index.index import Index
from ..store.results import for_each, stored

_MOST = 5


def why_unread(index: Index, subject: str) -> list[str]:
    """For each such file, its place and the reason. The subject is a name, or `path::name`."""
    written, _, name = subject.removesuffix("()").rpartition("::")
    spells = re.compile(rf"(?<!\w){re.escape(name.rpartition('.')[2])}(?!\w)").search
    reasons = []
    for path in _flawed(index):
        facts = index.facts[path]
        flaw = facts.problem or facts.gap
        # A file that is too large or withheld has no text, so only its path or its module can point to it.
        module = index.links[path].module
        is_named = bool(written and path.endswith(written)) or bool(module and name.startswith(f"{module}."))
        if flaw and (spells(facts.text) or (is_named and not facts.text)):
            reasons.append(f"{path}:{flaw.line or 1}  {flaw.message}")
    return reasons[:_MOST]


@stored
def _is_flawed(index: Index, path: str) -> bool:
    facts = index.facts[path]
    return bool(facts.problem or facts.gap)


@stored
def _flawed(index: Index) -> list[str]:
    return [
        path for path, is_flawed in for_each(_is_flawed, index, index.files.linked()).items() if is_flawed
    ]
