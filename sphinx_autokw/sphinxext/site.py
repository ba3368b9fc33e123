"""The scanned tree, as one build sees it. It stays off `env`, which `-j` pickles for every chunk."""

from __future__ import annotations

import gc
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from sphinx.util import logging
from sphinx.util.display import status_iterator

from ..project import Project
from ..reports.cataloguing import catalog_of
from ..reports.pages import Reports
from ..settings import Settings
from .editions import edition_of

if TYPE_CHECKING:
    from sphinx.application import Sphinx
    from sphinx.environment import BuildEnvironment


logger = logging.getLogger(__name__)

#: The command sets it, which shares the user's cache among its output folders. It is not for conf.py.
CACHE_SETTING = "sphinx_autokw_cache"

#: An unchanged build needs none of these.
_WRITING_MODULES = (".index.concepts", ".index.reach", ".reports.search", ".render.cards", ".sphinxext.fill")

_SITES: WeakKeyDictionary[BuildEnvironment, Site] = WeakKeyDictionary()


def site_of(env: BuildEnvironment) -> Site:
    return _SITES[env]


class Site:
    """The catalog is always at hand. The reports are made only when a page must be written."""

    def __init__(self, app: Sphinx, settings: Settings) -> None:
        self.settings = settings
        self.edition = edition_of(app.builder, settings)
        self.has_source = "source" in settings.sections
        #: The project is the map and nothing else, as the command's is.
        self.is_whole_site = bool(app.config[CACHE_SETTING])
        #: A build has run on it, so another must look at the tree again.
        self.spent = False
        #: The stubs that this build must read, by docname.
        self.unread: set[str] = set()
        self.jobs, self.verbosity = max(1, app.parallel), app.verbosity
        self.project = Project(
            settings,
            None if self.is_whole_site else Path(app.doctreedir, "autokw-cache"),
            outputs=_outputs(app),
            jobs=self.jobs,
            progress=self._progress,
            warn=_inform,
        )
        with self.project.asking():
            self.index = self.project.refresh(*_WRITING_MODULES)
            self.catalog = catalog_of(self.index)
            self._tell_of_flaws()
            # What is loaded stays to the end of the build, so the collector need not go over it.
            gc.freeze()
        self.project.close()
        #: By docname: the name of each generated page.
        self.pages = {self.docname(page): page for page in self.catalog.pages if settings.generate}
        _SITES[app.env] = self

    def docname(self, page: str) -> str:
        return f"{self.settings.output}/{page}"

    @cached_property
    def reports(self) -> Reports:
        return Reports(self.index)

    def finish(self) -> None:
        """Store what the writing has made, and let the collector free the index."""
        self.project.close()
        gc.unfreeze()

    def _tell_of_flaws(self) -> None:
        if flawed := self.catalog.flawed:
            _inform(
                f"{flawed} of {len(self.catalog.files)} files could not be analysed. Their pages say why."
            )
        if "history" in self.settings.sections and (why := self.index.log.why_none()):
            _inform(f"The history section is left out: {why}.")

    def _progress(self, paths: list[str]) -> Iterable[str]:
        return status_iterator(paths, "autokw: scanning files... ", "brown", len(paths), self.verbosity)


def _outputs(app: Sphinx) -> list[Path]:
    folders = [Path(app.doctreedir)]
    # The Markdown and JSON editions are known by their content, so they may share a folder with other files.
    if not app.builder.name.startswith("autokw-"):
        folders.append(Path(app.outdir))
    # sphinx-autoapi's pages exist only while a build runs.
    if "autoapi_root" in app.config:
        folders.append(Path(app.srcdir, app.config.autoapi_root))
    return folders


def _inform(message: str) -> None:
    """A flaw in the scanned tree is no warning of Sphinx's, as it must not fail `-W`."""
    logger.info("autokw: %s", message)
