"""The scanned tree, as one build sees it. It stays off `env`, which `-j` pickles for every chunk."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from sphinx.util import logging
from sphinx.util.display import status_iterator

from ..pipeline import Pipeline
from ..settings import Settings
from .editions import edition_of

if TYPE_CHECKING:
    from sphinx.application import Sphinx
    from sphinx.environment import BuildEnvironment

    from ..reports.pages import Reports

logger = logging.getLogger(__name__)

#: The command's way to share one cache among its output folders. It is not for conf.py.
CACHE_SETTING = "sphinx_autokw_cache"

#: An unchanged build needs none of these.
_WRITING_MODULES = (".reports.cataloguing", ".reports.search", ".render.cards", ".sphinxext.fill")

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
        self.pipeline = Pipeline(
            settings,
            Path(app.config[CACHE_SETTING] or app.doctreedir / "autokw-cache"),
            outputs=_outputs(app),
            jobs=self.jobs,
            progress=self._progress,
            warn=_inform,
            later_modules=_WRITING_MODULES,
        )
        self.catalog = self.pipeline.catalog
        #: By docname: the name of each generated page.
        self.pages = {self.docname(page): page for page in self.catalog.pages if settings.generate}
        _SITES[app.env] = self

    def docname(self, page: str) -> str:
        return f"{self.settings.output}/{page}"

    @property
    def reports(self) -> Reports:
        return self.pipeline.reports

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
