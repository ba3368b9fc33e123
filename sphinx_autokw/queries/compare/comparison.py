"""A tree before and after a change. It reads only the files that differ, until a question needs more."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from difflib import SequenceMatcher
from functools import cache, cached_property
from itertools import takewhile
from operator import eq
from pathlib import Path

from ...index.index import Index
from ...model.facts import Facts, Problem
from ...model.links import Target
from ...paths import is_under, name_of, parent, relative
from ...reports.impact_changes import Change, ChangeKind, changes_between
from .side import Side

_EXCUSES = re.compile(r"# *(?:(?:type|pyright|ty|pyrefly): *ignore|E:|error\b)").search
_UNREAD = Facts(problem=Problem("It is binary, or too large."))


class Comparison:
    """Two indexes, and how the files and lines of the one correspond to those of the other."""

    def __init__(
        self,
        before: Index,
        after: Index,
        paths: Sequence[str],
        unseen: Sequence[str] = (),
        head: str = "",
        root: Path | None = None,
    ) -> None:
        """`paths` may differ between the two. `unseen` has sentences on what could not be compared.

        The later tree is the commit `head`, or else the files under `root`.
        """
        self.before, self.after = Side(before), Side(after)
        self.head = head
        #: Those that differ, whether or not the map has them.
        self.all_paths = paths
        # A file that is still there, but has no place in the map, is not deleted.
        self.paths = [
            path for path in paths if path in after.entries or not (root and (root / path).is_file())
        ]
        #: The files with a page that were added or edited, and the files that are gone from their paths.
        self.edited = [path for path in self.paths if path in after.facts]
        self.deleted = [path for path in self.paths if path in before.entries and path not in after.entries]
        self._unseen, self._differs = unseen, set(self.paths)
        self._old_lines = cache(self._matched_lines)

    @cached_property
    def former(self) -> dict[str, Facts]:
        """By path: the earlier facts of the files that differ."""
        before = self.before.index
        return {path: before.facts.get(path) or _UNREAD for path in self.paths if path in before.entries}

    @cached_property
    def changes(self) -> list[Change]:
        """The innermost definitions that differ, in path order."""
        return changes_between(self.after.index, self.paths, self.former)

    @cached_property
    def successors(self) -> dict[Target, str]:
        """By deleted definition: the one new definition beside it that has its text, but for the name."""
        texts: dict[ChangeKind, dict[tuple[str, ...], list[Target]]] = defaultdict(lambda: defaultdict(list))
        for change in self.changes:
            side = {ChangeKind.DELETED: self.before, ChangeKind.ADDED: self.after}.get(change.kind)
            if side and not change.is_implied and (symbol := side.symbol(change.target)):
                lines = side.index.facts[change.target.path].text.split("\n")[
                    symbol.line - 1 : symbol.end_line
                ]
                text = "\n".join(lines).replace(symbol.short_name, "", 1)
                texts[change.kind][change.target.path, symbol.parent, text].append(change.target)
        added = texts[ChangeKind.ADDED]
        return {
            old[0]: added[key][0].symbol
            for key, old in texts[ChangeKind.DELETED].items()
            if len(old) == len(added[key]) == 1
        }

    @cached_property
    def renames(self) -> dict[str, str]:
        """By new path: the old one."""
        if not self.deleted:
            return {}
        return {change.target.path: change.old_path for change in self.changes if change.old_path}

    @cached_property
    def unseen(self) -> list[str]:
        """Sentences on the changed files that could not be compared."""
        facts = self.after.index.facts
        broken = (path for path in self.edited if self.after.index.language(path).follows_uses)
        problems = ((path, facts[path].problem) for path in broken)
        return [*self._unseen, *(f"{path} was not analysed: {why.message}" for path, why in problems if why)]

    def fate(self, deleted: str) -> str:
        """What became of a file, to end a sentence that is about it."""
        return next((f"is now {new}" for new, old in self.renames.items() if old == deleted), "is gone")

    def hint(self, deleted: Target) -> str:
        """A sentence, after a space, on the new name of a definition. Empty if none is known."""
        return f" It seems to be `{self.successors[deleted]}` now." if deleted in self.successors else ""

    def old_path(self, path: str) -> str | None:
        """Where a file of the later tree was, if it had a page."""
        old = self.renames.get(path, path)
        return old if old in self.before.index.facts else None

    def old_line(self, path: str, line: int) -> int | None:
        """The number that a line had. None if the change wrote it."""
        return self._old_lines(path).get(line) if path in self._differs else line

    def added_lines(self, path: str) -> dict[int, str]:
        """By number: the lines of a file that the change wrote."""
        lines = enumerate(self.after.index.facts[path].text.split("\n"), 1) if path in self._differs else ()
        return {number: text for number, text in lines if number not in self._old_lines(path)}

    def is_excused(self, path: str, line: int) -> bool:
        """Whether the change wrote a line with a comment that tells a type checker of its error."""
        return bool(_EXCUSES(self.added_lines(path).get(line, "")))

    def is_now_ignored(self, path: str) -> bool:
        """Whether the change has git ignore a deleted file's name, as for one that a build now makes."""
        for rules in (
            each for each in self.edited if name_of(each) == ".gitignore" and is_under(path, parent(each))
        ):
            from pathspec import GitIgnoreSpec  # Slow to import.

            with suppress(ValueError, re.error):
                if GitIgnoreSpec.from_lines(self.added_lines(rules).values()).match_file(
                    relative(path, parent(rules))
                ):
                    return True
        return False

    def _matched_lines(self, path: str) -> dict[int, int]:
        old_path = self.old_path(path)
        if old_path is None:
            return {}
        texts = self.before.index.facts[old_path].text, self.after.index.facts[path].text
        old, new = ([line.strip() for line in text.split("\n")] for text in texts)
        # The matcher is slow on long files, and most of a file stays as it was.
        head = _shared_start(old, new)
        tail = _shared_start(old[head:][::-1], new[head:][::-1])
        middle = SequenceMatcher(None, old[head : len(old) - tail], new[head : len(new) - tail])
        blocks = [(head + was, head + now, size) for was, now, size in middle.get_matching_blocks()]
        blocks += (0, 0, head), (len(old) - tail, len(new) - tail, tail)
        return {now + step: was + step for was, now, size in blocks for step in range(1, size + 1)}


def _shared_start(old: list[str], new: list[str]) -> int:
    return sum(takewhile(bool, map(eq, old, new)))
