"""The way in: open a project, and ask about its working tree or any of its revisions."""

from __future__ import annotations

import gc
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from threading import RLock
from typing import TYPE_CHECKING

from .index.index import Index
from .index.indexer import Indexer
from .scan.scanned_tree import Progress
from .settings import Settings
from .tree.survey import Survey

if TYPE_CHECKING:
    from .queries.check import Checked
    from .queries.compare.comparison import Comparison
    from .queries.entries import FileEntry, WholeEntry
    from .queries.excerpts import Excerpt
    from .queries.find import Found
    from .queries.impact import Review
    from .queries.outline import Outline
    from .queries.path import Chain
    from .queries.run_plan import RunPlan

#: The store records the reads of one question at a time, whatever its project.
_LOCK = RLock()


class Project:
    """A tree with its settings and its store. Each question sees the files as they are when it is asked.

    It may stay open for hours, and threads may share it: their questions take turns.
    """

    def __init__(
        self,
        settings: Settings,
        cache_folder: Path | None = None,
        *,
        outputs: Collection[Path] = (),
        jobs: int = 1,
        progress: Progress = iter,
        warn: Callable[[str], None] = lambda message: None,
    ) -> None:
        """Without a `cache_folder`, it uses the user's. With no jobs, this process does the scanning.

        `outputs` are folders that the caller writes to. `warn` is told, once, of what went less well than it
        could have without being the user's mistake.
        """
        self.settings = settings
        self._indexer = Indexer(settings, cache_folder, outputs, jobs, progress, cache(warn))
        self.database, self._is_asked = self._indexer.database, False

    def show(
        self, subject: str, folder: Path | None = None, *, is_whole: bool = False
    ) -> WholeEntry | FileEntry:
        """The entry of a name, a path, `path:line` or `path::name`. Paths may start at `folder` too."""
        from .queries.show import show

        with self.asking():
            index = self.refresh(".queries.entry_making", ".index.reach")
            return show(index, self.settings, subject, folder or self.settings.root, is_whole)

    def find(self, text: str, kind: str = "", folder: str = "", limit: int = 20) -> Found:
        """The best hits for a question, a name, a message, a place or a whole report."""
        from .queries.find import find

        with self.asking():
            return find(self.refresh(), text, kind, folder, limit, self.settings.sections)

    def find_code(self, text: str, kind: str, folder: str, limit: int) -> tuple[Found, list[Excerpt]]:
        """The same, and each hit with its code and its nearest callers."""
        from .queries.excerpts import excerpt_of
        from .queries.find import find

        with self.asking():
            index, sections = self.refresh(), self.settings.sections
            found = find(index, text, kind, folder, limit, sections)
            return found, [excerpt_of(index, hit, "source" in sections) for hit in found.hits]

    def outline(
        self,
        path: str = "",
        folder: Path | None = None,
        around: Sequence[str] = (),
        question: str = "",
        limit: int = 500,
    ) -> Outline:
        """The definitions of a file or a folder that matter most, or lie nearest to files or a question."""
        from .queries.outline import outline

        with self.asking():
            return outline(
                self.refresh(), self.settings, path, folder or self.settings.root, around, question, limit
            )

    def path(self, start: str, goal: str, folder: Path | None = None) -> Chain:
        """How one definition leads to another. Each is named as for `show`."""
        from .queries.path import chain_between

        with self.asking():
            return chain_between(self.refresh(), self.settings, start, goal, folder or self.settings.root)

    def impact(
        self, subjects: Sequence[str] = (), folder: Path | None = None, *, is_whole: bool = False
    ) -> Review:
        """What a change touches. One subject may be revisions, as for `compare`, and by default it is `HEAD`.

        Otherwise each is a file, a folder or a definition, whose path may start at `folder` too. With
        `is_whole`, no list is cut.
        """
        from .queries.impact import review_of_change, review_of_targets
        from .queries.impact.targets import may_be_revision, targets_of
        from .tree.revision import UnknownRevision

        places, why_none = (self.settings.root, folder or self.settings.root), ""
        subjects = subjects or ["HEAD"]
        with self.asking():
            if len(subjects) == 1 and may_be_revision(subjects[0], *places):
                try:
                    return review_of_change(self.compare(subjects[0]), is_whole=is_whole)
                except UnknownRevision as reason:
                    why_none = str(reason)
            index = self.refresh()
            targets = (each for subject in subjects for each in targets_of(index, subject, *places, why_none))
            return review_of_targets(index, list(dict.fromkeys(targets)), is_whole=is_whole)

    def check(self, revisions: str = "HEAD", fail_on: Collection[str] = ()) -> Checked:
        """What a change breaks. `fail_on` names the rules that fail besides the usual ones."""
        from .queries.check import Checked, check

        with self.asking():
            comparison = self.compare(revisions)
            return Checked(
                check(comparison, self.settings.waivers, fail_on), comparison.unseen, comparison.head
            )

    def run_plan(self, revisions: str, language_id: str) -> RunPlan:
        """Which tests of one language to run first for a change, and which cannot reach it."""
        from .queries.run_plan import plan_of

        with self.asking():
            return plan_of(self.compare(revisions), language_id)

    def compare(self, revisions: str = "HEAD") -> Comparison:
        """`A..B`, `A...B` as for `git diff`, or the working tree against its merge base with one revision."""
        from .queries.compare.comparison import Comparison
        from .tree.changes import changes_since
        from .tree.ranges import changes_in, is_range

        with self.asking():
            if is_range(revisions):
                changes, head = changes_in(self.settings, revisions)
                return Comparison(self.at(changes.base), self.at(head), changes.paths, changes.unseen, head)
            # Git is asked while a worker scans.
            ask_git = cache(partial(changes_since, self.settings, revisions))
            before = after = self._indexer.refresh((".index.reach",), ask_git)
            changes = ask_git()
            if not changes.base:
                before = self._indexer.empty()
            elif changes.paths:
                before = self.at(changes.base)
            return Comparison(before, after, changes.paths, changes.unseen, root=self.settings.root)

    @contextmanager
    def asking(self) -> Iterator[None]:
        """Threads may use an index only inside this. At its end, all that is new is stored."""
        with _LOCK:
            # Nearly all that is made is kept, so the collector would go over it in vain.
            was_collecting = gc.isenabled()
            gc.disable()
            is_outermost, self._is_asked = not self._is_asked, True
            try:
                yield
            finally:
                if is_outermost:
                    self._is_asked = False
                    self._indexer.save()
                if was_collecting:
                    gc.enable()

    def refresh(self, *modules: str) -> Index:
        """The index of the working tree as it is now.

        `modules` are those that the caller needs after an edit. They are imported while a worker scans.
        """
        with _LOCK:
            return self._indexer.refresh(modules)

    @property
    def survey(self) -> Survey:
        """The files of the working tree at the last refresh."""
        return self._indexer.survey

    def at(self, revision: str) -> Index:
        """The index of a git revision, read without a checkout."""
        with _LOCK:
            return self._indexer.at(revision)

    def close(self) -> None:
        """Store what is new, and end the workers. The project can still be asked afterwards."""
        with _LOCK:
            self._indexer.close()
