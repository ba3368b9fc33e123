"""For the rule `broken-use`: the imports of a file that the change deleted or moved."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator

from ...model.kinds import ImportMark, Origin
from ...model.links import Dependency
from ...paths import name_of, parent
from ...reports.testing import subject
from ..compare.comparison import Comparison
from .findings import Finding, Rule

_MAY_FAIL = {ImportMark.OPTIONAL, ImportMark.CONDITIONAL}
_WORDS = re.compile(r"[\w-]+").findall


def broken_imports(comparison: Comparison, path: str) -> Iterator[Finding]:
    """Those of one file of the later tree that lead to no file any more."""
    old_path = comparison.old_path(path)
    led_to = defaultdict(list)
    for each in comparison.before.index.links[old_path].dependencies if old_path else ():
        led_to[each.written.name].append(each.path)
    for each in comparison.after.index.links[path].dependencies:
        # The manifest has such a package, so it is there.
        if each.is_implicit and not each.path:
            continue
        if each.path or each.origin is Origin.STANDARD or _MAY_FAIL.intersection(each.written.marks):
            continue
        was = next(filter(None, led_to[each.written.name] or _deleted_namesakes(comparison, each)), None)
        if was and was in comparison.deleted:
            what = f"{was}, which {comparison.fate(was)}"
        elif was and old_path != path and each.origin is Origin.MISSING:
            what = f"{was} by a path that no longer leads there"
        else:
            continue
        line, doubt = each.written.line, _doubt(comparison, each, was)
        yield Finding(Rule.BROKEN_USE, path, line, f"Imports {what}.", was, doubt, clause=f"imports {what}")


def _deleted_namesakes(comparison: Comparison, dependency: Dependency) -> list[str]:
    """For an import that the change wrote: the deleted files whose paths end as it does."""
    words = _WORDS(dependency.name)
    if dependency.origin is not Origin.MISSING or not words:
        return []
    return [path for path in comparison.deleted if subject(path) == words[-1] and {*words} <= {*_WORDS(path)}]


def _doubt(comparison: Comparison, dependency: Dependency, was: str) -> str:
    if comparison.is_now_ignored(was):
        return "git now ignores it, so a build may make it"
    index, stem = comparison.after.index, name_of(was).partition(".")[0]
    for path in comparison.edited:
        is_beside = parent(path) == parent(was) and name_of(path).partition(".")[0] == stem
        if is_beside and comparison.old_path(path) != path:
            return f"a build may make it from {path}"
    if dependency.origin is not Origin.THIRD_PARTY:
        return ""
    package = "".join(_WORDS(dependency.name)[:1]).replace("_", "-").lower()
    for path in comparison.edited:
        if (
            comparison.renames.get(path) == was
            and subject(path) == subject(was)
            and "." not in dependency.name
        ):
            return "its new folder may be on the search path"
        is_manifest = not (index.language(path).follows_uses or index.files.is_document(path))
        lines = comparison.added_lines(path).values() if is_manifest or name_of(path) == "setup.py" else ()
        if any(package in _WORDS(line.replace("_", "-").lower()) for line in lines):
            return f"{path} may now bring it from outside"
    return ""
