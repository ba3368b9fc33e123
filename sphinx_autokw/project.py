"""The way in: open a project, and ask about its working tree or any of its revisions."""

from __future__ import annotations

import gc
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from threading import RLock
from typing import TYPE_CHECKING

from .index.index import Index
from .index.log import Log
from .languages.files import TreeFiles
from .languages.protocol import Workspace
from .languages.table import BY_ID, language_of
from .model.record import digest
from .paths import ancestors, name_of
from .scan.scanned_tree import KEPT_DAYS, Progress, ScannedTree
from .scan.workers import WorkerPool
from .settings import Settings
from .store.database import Database, Records, Rows, today
from .store.location import remove_earlier_caches, user_cache_folder
from .store.snapshot import Snapshot
from .store.traces import owner_id
from .store.version import code_version
from .tree.discover import discover
from .tree.history import NoHistory, head_of
from .tree.survey import Stamps, Survey, survey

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

#: The indexes of so many revisions stay open.
_OPEN_REVISIONS = 2


@dataclass(frozen=True)
class _Opened:
    """An index, and what it was made from."""

    index: Index
    survey: Survey
    head: str
    #: Some file's scan must be tried again.
    is_unsettled: bool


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
        self.settings, self.jobs = settings, jobs
        users_folder = None if cache_folder else user_cache_folder(settings.root)
        folder = cache_folder or users_folder
        assert folder
        self._outputs, self._keeps_former = [*outputs, folder], users_folder is not None
        self._progress, self._warn = progress, cache(warn)
        remove_earlier_caches(folder)
        self.database = Database(folder, code_version(), self._warn)
        self._paths = Records(self.database, list[str])
        if self._paths.get("paths") is None:
            # Whatever is there is another version's.
            self.database.clear(Rows.TRACES, Rows.RESULTS, Rows.RECORDS)
            self._paths.put("paths", [])
        self._workers, self._lock = WorkerPool(jobs), RLock()
        self._tree: _Opened | None = None
        self._revisions: dict[str, _Opened] = {}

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
        from .tree.ranges import changes_in

        with self.asking():
            return plan_of(
                self.compare(revisions), changes_in(self.settings, revisions)[0].paths, language_id
            )

    def compare(self, revisions: str = "HEAD") -> Comparison:
        """`A..B`, `A...B` as for `git diff`, or the working tree against its merge base with one revision."""
        from .queries.compare.comparison import Comparison
        from .tree.ranges import changes_in

        with self.asking():
            changes, head = changes_in(self.settings, revisions)
            if head:
                before, after = self.at(changes.base), self.at(head)
            else:
                before = after = self.refresh()
                if not changes.base:
                    before = self._open(survey({}, 0), "", "", (), is_revision=True).index
                elif changes.paths:
                    before = self.at(changes.base)
            root = None if head else self.settings.root
            return Comparison(before, after, changes.paths, changes.unseen, head, root)

    @contextmanager
    def asking(self) -> Iterator[None]:
        """Threads may use an index only inside this. At its end, all that is new is stored."""
        with self._lock:
            # Nearly all that is made is kept, so the collector would go over it in vain.
            was_collecting = gc.isenabled()
            gc.disable()
            try:
                yield
            finally:
                self._save()
                if was_collecting:
                    gc.enable()

    def refresh(self, *modules: str) -> Index:
        """The index of the working tree as it is now.

        `modules` are those that the caller needs after an edit. They are imported while a worker scans.
        """
        with self._lock:
            files = discover(self.settings, self._outputs, self._warn)
            found = survey(files, self.settings.max_file_size, Records(self.database, Stamps))
            try:
                head, why_none = head_of(self.settings.root), ""
            except NoHistory as reason:
                head, why_none = "", str(reason)
            known = self._tree
            if not known or known.is_unsettled or (known.survey.entries, known.head) != (found.entries, head):
                if known:
                    self._tree = None
                    known.index.snapshot.save()
                    del known
                    gc.collect()
                known = self._tree = self._open(found, head, why_none, modules, is_revision=False)
            return known.index

    @property
    def survey(self) -> Survey:
        """The files of the working tree at the last refresh."""
        assert self._tree
        return self._tree.survey

    def at(self, revision: str) -> Index:
        """The index of a git revision, read without a checkout."""
        from .tree.revision import resolve, survey_revision

        with self._lock:
            commit = resolve(self.settings.root, revision)
            opened = self._revisions.pop(commit, None)
            if not opened:
                found = survey_revision(self.settings, commit, Records(self.database, Stamps))
                try:
                    head_of(self.settings.root)
                except NoHistory as reason:
                    opened = self._open(found, "", str(reason), (), is_revision=True)
                else:
                    opened = self._open(found, commit, "", (), is_revision=True)
                found.close()
            self._revisions[commit] = opened
            if len(self._revisions) > _OPEN_REVISIONS:
                self._revisions.pop(next(iter(self._revisions))).index.snapshot.save()
                gc.collect()
            return opened.index

    def close(self) -> None:
        """Store what is new, and end the workers. The project can still be asked afterwards."""
        with self._lock:
            self._save()
            self._workers.close()
            self.database.close()

    def _save(self) -> None:
        for opened in filter(None, (self._tree, *self._revisions.values())):
            opened.index.snapshot.save()
        self.database.flush()

    def _open(
        self, found: Survey, head: str, why_none: str, modules: Collection[str], *, is_revision: bool
    ) -> _Opened:
        scanned = ScannedTree(found, self.database, self._workers, is_revision=is_revision, warn=self._warn)
        scanned.scan_new(self._progress, partial(_import_ahead, modules, found.entries))
        # The folder's own name is shown only where it names a package.
        root_name = self.settings.root.name if "__init__.py" in found.entries else ""
        fingerprint = digest(found.entries, scanned.stamps, root_name, head, why_none, code_version())
        snapshot = Snapshot(self.database, fingerprint, is_revision=is_revision, jobs=self.jobs)
        if not is_revision and not snapshot.is_unchanged:
            scanned.remove_others(self._keeps_former)
            self._remove_results(found)
        workspace = Workspace(TreeFiles(snapshot, scanned.stamps, scanned.load), BY_ID, root_name)
        index = Index(workspace, found.entries, Log(snapshot, self.settings.root, head, why_none))
        return _Opened(index, found, head, scanned.is_unsettled)

    def _remove_results(self, found: Survey) -> None:
        """Remove those of the files and folders that have left the tree, and of revisions long unasked."""
        paths, earlier = list(found.entries), self._paths.get("paths") or []
        if paths == earlier:
            return
        self._paths.put("paths", paths)
        gone = _with_folders(earlier) - _with_folders(paths)
        for rows in (Rows.TRACES, Rows.RESULTS, Rows.RECORDS):
            self.database.remove_owned(rows, map(owner_id, gone))
            self.database.remove_older(rows, today() - KEPT_DAYS)


def _with_folders(paths: Collection[str]) -> set[str]:
    return {*paths, *(folder for path in paths for folder in ancestors(path))}


def _import_ahead(modules: Collection[str], paths: Iterable[str]) -> None:
    """Import what the answer will need while the workers scan."""
    for language in filter(None, {language_of(name_of(path)) for path in paths}):
        language.linker_class()
    for module in modules:
        import_module(module, __package__)
