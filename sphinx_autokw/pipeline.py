"""From a root and settings to an index and its reports. Sphinx and the commands are its callers."""

from __future__ import annotations

import gc
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from .model.record import digest
from .reports.catalog import Catalog
from .scan.cache import Cache, code_version
from .scan.shelf import Shelf
from .settings import Settings
from .tree.discover import discover
from .tree.survey import survey

if TYPE_CHECKING:
    from .index.index import Index
    from .reports.pages import Reports
    from .scan.batch import Progress


class Pipeline:
    """The tree at one moment. Each later stage runs, and is imported, only when it is asked for."""

    def __init__(
        self,
        settings: Settings,
        cache_folder: Path,
        *,
        outputs: Collection[Path] = (),
        jobs: int = 1,
        progress: Progress = iter,
        warn: Callable[[str], None] = lambda message: None,
    ) -> None:
        """`outputs` are folders that the caller writes to. With no jobs, this process does the scanning.

        `warn` is told of what went less well than it could have, without being the user's mistake.
        """
        self.settings = settings
        self._folder, self._jobs, self._progress, self._warn = cache_folder, jobs, progress, warn
        self._survey = survey(discover(settings, outputs), settings.max_file_size)
        self.version = code_version("**/*.py", "static/*")
        # The folder's own name is shown only where it names a package.
        self._root_name = settings.root.name if "__init__.py" in self._survey.entries else ""
        #: A hash of all that the reports depend on.
        self.fingerprint = digest(self._survey.entries, self._root_name, self.version)

    @cached_property
    def index(self) -> Index:
        from .index.index import Index
        from .index.linking import link_all
        from .languages.table import workspace_of
        from .scan.batch import facts_of

        with _without_collecting():
            facts = facts_of(self._survey, self._folder / "files", self._jobs, self._progress)
            workspace = workspace_of(facts, self._root_name)
            return Index(workspace, self._survey.entries, link_all(workspace))

    @cached_property
    def reports(self) -> Reports:
        from .reports.pages import Reports

        with _without_collecting():
            return Reports(self.index)

    @cached_property
    def catalog(self) -> Catalog:
        """For an unchanged tree it comes from the cache, and nothing else is loaded."""
        cache = Cache(self._folder, Catalog, self.fingerprint)
        with _without_collecting():
            catalog = cache.get("catalog")
            if not catalog:
                from .reports.cataloguing import catalog_of

                catalog = catalog_of(self.reports)
                cache.put("catalog", catalog)
        if catalog.flawed:
            self._warn(
                f"{catalog.flawed} of {len(catalog.files)} files could not be analysed. Their pages say why."
            )
        return catalog

    def shelf(self, name: str, make: Callable[[], Mapping[str, bytes]]) -> Mapping[str, bytes]:
        """Answers that are read one at a time. `make` gives them all, unless the cache has them for this tree."""
        version = digest(self.fingerprint, self.settings.sections)
        return Shelf(self._folder / f"{name}.sqlite", version, make)

    def release(self) -> None:
        """Free the index before the collector sees it: at exit it would go over all of it several times."""
        vars(self).pop("reports", None)
        vars(self).pop("index", None)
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
