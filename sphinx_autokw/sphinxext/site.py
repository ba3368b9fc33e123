"""The scanned tree, as one build sees it. It stays off `env`, which `-j` pickles for every chunk."""

from __future__ import annotations

import gc
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from sphinx.util import logging
from sphinx.util.display import status_iterator

from ..config import Settings
from ..index.catalog import Catalog
from ..scan.cache import Cache, code_version, digest
from ..scan.discover import discover
from ..scan.survey import survey
from .editions import edition_of

if TYPE_CHECKING:
    from sphinx.application import Sphinx
    from sphinx.environment import BuildEnvironment

    from ..index.build import Index

logger = logging.getLogger(__name__)

_SITES: WeakKeyDictionary[BuildEnvironment, Site] = WeakKeyDictionary()


def site_of(env: BuildEnvironment) -> Site:
    return _SITES[env]


class Site:
    """The catalog is always at hand. The index is made only when a page must be written."""

    def __init__(self, app: Sphinx, settings: Settings) -> None:
        self.settings = settings
        self.edition = edition_of(app.builder, settings)
        #: A build has run on it, so another must look at the tree again.
        self.spent = False
        #: The stubs that this build must read, by docname.
        self.unread: set[str] = set()
        self._folder = Path(app.doctreedir, "autokw-cache")
        self.jobs, self._verbosity = max(1, app.parallel), app.verbosity
        self._survey = survey(discover(settings, _outputs(app)), settings.max_file_size)
        self.version = code_version("**/*.py", "static/*")
        # The folder's own name is shown only where it names a package.
        self._root_name = settings.root.name if "__init__.py" in self._survey.entries else ""
        self.fingerprint = digest(self._survey.entries, self._root_name, self.version)
        self.catalog = self._catalog()
        #: By docname: the name of each generated page.
        self.pages = {self.docname(page): page for page in self.catalog.pages if settings.generate}
        _SITES[app.env] = self

    def docname(self, page: str) -> str:
        return f"{self.settings.output}/{page}"

    @cached_property
    def index(self) -> Index:
        # Imported here, so that an unchanged build loads none of it.
        from ..index.build import Index
        from ..scan.tree import facts_of

        with _without_collecting():
            facts = facts_of(self._survey, self._folder / "files", self.jobs, self._progress)
            return Index(facts, self._survey.entries, self._root_name)

    def release(self) -> None:
        """Free the index before the collector sees it: at exit it would go over all of it several times."""
        vars(self).pop("index", None)
        gc.unfreeze()

    def _catalog(self) -> Catalog:
        cache = Cache(self._folder, Catalog, self.fingerprint)
        with _without_collecting():
            if catalog := cache.get("catalog"):
                return catalog
            from ..render.pages import title_of

            catalog = self.index.catalog({name: title_of(page) for name, page in self.index.reports.items()})
        cache.put("catalog", catalog)
        return catalog

    def _progress(self, paths: list[str]) -> Iterable[str]:
        return status_iterator(paths, "autokw: scanning files... ", "brown", len(paths), self._verbosity)


def _outputs(app: Sphinx) -> list[Path]:
    """sphinx-autoapi's pages exist only while a build runs."""
    transient = [app.srcdir / app.config.autoapi_root] if "autoapi_root" in app.config else []
    return [Path(folder) for folder in (app.outdir, app.doctreedir, *transient)]


@contextmanager
def _without_collecting() -> Iterator[None]:
    """Millions of objects are made and all are kept, so the collector would only go over them in vain.

    They stay hidden from it until `Site.release`.
    """
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        if was_on:
            gc.enable()
