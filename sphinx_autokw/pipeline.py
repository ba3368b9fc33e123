"""From a root and settings to an index and its reports. Sphinx and the commands are its callers."""

from __future__ import annotations

import gc
from collections.abc import Callable, Collection, Container, Iterator, Mapping
from contextlib import contextmanager
from functools import cache, cached_property, partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from .model.record import digest
from .paths import name_of
from .reports.catalog import Catalog
from .scan.cache import Cache, code_version
from .scan.shelf import Shelf
from .settings import Settings
from .tree.discover import discover
from .tree.history import History, NoHistory, head_of, read_history
from .tree.survey import Stamps, survey

if TYPE_CHECKING:
    from .index.index import Index
    from .reports.pages import Reports
    from .scan.batch import Progress

Stored = TypeVar("Stored")


class Pipeline:
    """The tree at one moment. Each later stage runs only when it is asked for.

    It is imported after the stage before it has run, so that the scan starts as early as it can.
    """

    def __init__(
        self,
        settings: Settings,
        cache_folder: Path,
        *,
        outputs: Collection[Path] = (),
        jobs: int = 1,
        progress: Progress = iter,
        warn: Callable[[str], None] = lambda message: None,
        later_modules: Collection[str] = (),
    ) -> None:
        """`outputs` are folders that the caller writes to. With no jobs, this process does the scanning.

        `warn` is told of what went less well than it could have, without being the user's mistake.
        `later_modules` are what the caller will import if there is anything to scan.
        """
        self.settings, self._later_modules = settings, later_modules
        self.cache_folder, self.jobs, self._progress = cache_folder, jobs, progress
        # Every cache words its failure alike, so this makes it one line.
        self._warn = cache(warn)
        self.version = code_version("**/*.py", "static/*")
        files = discover(settings, [*outputs, cache_folder], self._warn)
        self._survey = survey(
            files, settings.max_file_size, Cache(cache_folder, Stamps, self.version, self._warn)
        )
        # The folder's own name is shown only where it names a package.
        self._root_name = settings.root.name if "__init__.py" in self._survey.entries else ""
        #: The commit that is checked out, or else why the tree has no history.
        self._head, self._why_no_history = "", ""
        try:
            self._head = head_of(settings.root)
        except NoHistory as reason:
            self._why_no_history = str(reason)
        #: A hash of all that the reports depend on.
        self.fingerprint = digest(self._survey.entries, self._root_name, self._head, self.version)

    @cached_property
    def index(self) -> Index:
        from .languages.table import workspace_of
        from .scan.batch import facts_of

        with _without_collecting():
            folder = self.cache_folder / "files"
            facts = facts_of(self._survey, folder, self.jobs, self._progress, self._warn, self._import_ahead)

            from .index.index import Index
            from .index.linking import StoredLinks, link_all

            workspace = workspace_of(facts, self._root_name)
            links = link_all(workspace, self._survey.entries, partial(self.cache, StoredLinks), self.jobs)
            return Index(workspace, self._survey.entries, links, self._history(facts))

    def _import_ahead(self) -> None:
        """After an edit, this process has nothing else to do while a worker starts."""
        from .languages.table import language_of

        for language in filter(None, set(map(language_of, map(name_of, self._survey.entries)))):
            language.linker_class()
        for module in (".index.index", ".index.linking", *self._later_modules):
            import_module(module, __package__)

    def _history(self, paths: Container[str]) -> History | None:
        if not self._head:
            return None
        cache = self.cache(History, self._head)
        history = cache.get("history")
        if not history:
            try:
                history = read_history(self.settings.root, self._head)
            except NoHistory as reason:
                self._why_no_history = str(reason)
                return None
            cache.put("history", history)
        return history.of_only(paths)

    def cache(self, kind: type[Stored], version: str) -> Cache[Stored]:
        """Where a stage keeps what holds as long as our code and `version` stay the same."""
        return Cache(self.cache_folder, kind, digest(self.version, version), self._warn)

    @cached_property
    def reports(self) -> Reports:
        index = self.index

        from .reports.pages import Reports
        from .reports.stored_calls import calls_of_all

        with _without_collecting():
            return Reports(index, calls_of_all(index, self.cache, self.jobs))

    @cached_property
    def catalog(self) -> Catalog:
        """For an unchanged tree it comes from the cache, and nothing else is loaded."""
        cache = self.cache(Catalog, self.fingerprint)
        with _without_collecting():
            catalog = cache.get("catalog")
            if not catalog:
                reports = self.reports

                from .reports.cataloguing import catalog_of

                catalog = catalog_of(reports)
                if not self._survey.unsettled:
                    cache.put("catalog", catalog)
        if catalog.flawed:
            self._warn(
                f"{catalog.flawed} of {len(catalog.files)} files could not be analysed. Their pages say why."
            )
        if self._why_no_history and "history" in self.settings.sections:
            self._warn(f"The history section is left out: {self._why_no_history}.")
        return catalog

    def shelf(self, name: str, make: Callable[[], Mapping[str, bytes]]) -> Mapping[str, bytes]:
        """Answers that are read one at a time. `make` gives them all, unless the cache has them."""
        version = digest(self.fingerprint, self.settings.sections)
        return Shelf(
            self.cache_folder / f"{name}.sqlite",
            version,
            _without_collecting()(make),
            lambda: not self._survey.unsettled,
        )

    def release(self) -> None:
        """Let the collector see the index again, so that it is freed when its caller is."""
        gc.unfreeze()


@contextmanager
def _without_collecting() -> Iterator[None]:
    """Millions of objects are made and all are kept, so the collector would only go over them in vain.

    They stay hidden from it until `Pipeline.release`.
    """
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        if was_on:
            gc.enable()
