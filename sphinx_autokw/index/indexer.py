"""Opens the index of a working tree or of a revision, and keeps it until the files change."""

from __future__ import annotations

import gc
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from pathlib import Path

from ..languages.files import TreeFiles
from ..languages.protocol import Workspace
from ..languages.table import BY_ID, language_of
from ..model.record import digest
from ..paths import ancestors, name_of
from ..scan.scanned_tree import KEPT_DAYS, Progress, ScannedTree
from ..scan.workers import Meanwhile, WorkerPool
from ..settings import Settings
from ..store.database import Database, Records, Rows, today
from ..store.location import remove_earlier_caches, user_cache_folder
from ..store.snapshot import PACKAGE, Snapshot
from ..store.traces import owner_id
from ..store.version import code_version
from ..tree.discover import discover
from ..tree.history import NoHistory, head_of
from ..tree.survey import Stamps, Survey, survey
from .index import Index
from .log import Log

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


class Indexer:
    """The store of a tree, the workers that scan it, and its open indexes. It takes no lock."""

    def __init__(
        self,
        settings: Settings,
        cache_folder: Path | None,
        outputs: Collection[Path],
        jobs: int,
        progress: Progress,
        warn: Callable[[str], None],
    ) -> None:
        self.settings, self.jobs = settings, jobs
        users_folder = None if cache_folder else user_cache_folder(settings.root)
        folder = cache_folder or users_folder
        assert folder
        self._outputs, self._keeps_former = [*outputs, folder], users_folder is not None
        self._progress, self._warn = progress, warn
        remove_earlier_caches(folder)
        self.database = Database(folder, code_version(), self._warn)
        self._paths = Records(self.database, list[str])
        if self._paths.get("paths") is None:
            # Whatever is there is another version's.
            self.database.clear(Rows.TRACES, Rows.RESULTS, Rows.RECORDS)
            self._paths.put("paths", [])
        self._workers = WorkerPool(jobs)
        self._tree: _Opened | None = None
        self._revisions: dict[str, _Opened] = {}

    def refresh(self, modules: Collection[str], meanwhile: Meanwhile = lambda: None) -> Index:
        """The index of the working tree as it is now. While a worker scans, the other two are dealt with."""
        files = discover(self.settings, self._outputs, self._warn)
        found = survey(files, self.settings.max_file_size, Records(self.database, Stamps))
        head, why_none = self._head()
        known = self._tree
        if not known or known.is_unsettled or (known.survey.entries, known.head) != (found.entries, head):
            if known:
                self._tree = None
                known.index.snapshot.save()
                del known
                gc.collect()
            ahead = partial(_work_ahead, meanwhile, modules, found.entries)
            known = self._tree = self._open(found, head, why_none, ahead)
        return known.index

    @property
    def survey(self) -> Survey:
        """The files of the working tree at the last refresh."""
        assert self._tree
        return self._tree.survey

    def at(self, revision: str) -> Index:
        """The index of a git revision, read without a checkout."""
        from ..tree.revision import resolve, survey_revision

        commit = resolve(self.settings.root, revision)
        opened = self._revisions.pop(commit, None)
        if not opened:
            found = survey_revision(self.settings, commit, Records(self.database, Stamps))
            head, why_none = self._head()
            opened = self._open(found, commit if head else "", why_none, is_revision=True)
            found.close()
        self._revisions[commit] = opened
        if len(self._revisions) > _OPEN_REVISIONS:
            self._revisions.pop(next(iter(self._revisions))).index.snapshot.save()
            gc.collect()
        return opened.index

    def empty(self) -> Index:
        """The index of a tree without files, which is what a first commit is compared with."""
        return self._open(survey({}, 0), "", "", is_revision=True).index

    def close(self) -> None:
        """Store what is new, and end the workers."""
        self.save()
        self._workers.close()
        self.database.close()

    def save(self) -> None:
        """Store what is new."""
        for opened in filter(None, (self._tree, *self._revisions.values())):
            opened.index.snapshot.save()
        self.database.flush()

    def _head(self) -> tuple[str, str]:
        """The commit that is checked out, or else why there is no history."""
        try:
            return head_of(self.settings.root), ""
        except NoHistory as reason:
            return "", str(reason)

    def _open(
        self,
        found: Survey,
        head: str,
        why_none: str,
        meanwhile: Meanwhile | None = None,
        *,
        is_revision: bool = False,
    ) -> _Opened:
        scanned = ScannedTree(found, self.database, self._workers, is_revision=is_revision, warn=self._warn)
        scanned.scan_new(self._progress, meanwhile)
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


def _work_ahead(meanwhile: Meanwhile, modules: Collection[str], paths: Iterable[str]) -> None:
    """Import what the answer will need while the workers scan."""
    meanwhile()
    for language in filter(None, {language_of(name_of(path)) for path in paths}):
        language.linker_class()
    for module in modules:
        import_module(module, PACKAGE)
