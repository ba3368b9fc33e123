"""Which documents a build must write, judged by what its output folder holds."""

from __future__ import annotations

from collections import Counter
from contextlib import suppress
from dataclasses import astuple
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.errors import ConfigError

from ..model.record import digest
from ..reports.addresses import FRONT, LOOKUP
from ..store.version import code_version
from ..tree.outputs import MANIFEST
from . import private
from .api_links import api_targets
from .domain import domain_of, place_of
from .editions import CHECKERS, Edition, is_assembling, writes_web_pages
from .embeds import embeds_of
from .ledger import (
    book_files,
    read_ledger,
    remove_pages,
    remove_web_data,
    save_ledger,
    withdraw_editions,
    written_book,
)
from .links import host_of
from .site import site_of
from .write_failures import WriteFailures

if TYPE_CHECKING:
    from sphinx.builders import Builder


class Manifest:
    """Made when all documents are read."""

    def __init__(self, builder: Builder) -> None:
        self._builder, self._site, self._host = builder, site_of(builder.env), host_of(builder.env)
        self._folder = Path(builder.outdir)
        self._old = read_ledger(self._folder)
        self._old_digests = self._old.digests or {}
        # A check that is run in a site's folder leaves the site alone.
        self._is_visiting = builder.name in CHECKERS and bool(self._old.files)
        self._written: set[str] = set()
        self._failures = WriteFailures(builder)
        self._shared = self._shared_digest()
        fingerprint = self._site.index.snapshot.fingerprint
        #: It changes whenever the tree's, the cards' or the look-up's data may.
        self.data_version = digest(self._shared, fingerprint, self._site.catalog.flawed)
        self._digests: dict[str, str] = {}
        if not is_assembling(builder):
            self._digests = self._page_digests() | self._host_digests()
        self._files = self._page_files()
        self._earlier_books = book_files(self._folder)

    def outdated(self) -> list[str]:
        """The documents that must be written, whatever Sphinx thinks."""
        if not self._old.finished:
            # The search index may lack what the last build wrote before it died.
            return list(self._builder.env.found_docs)
        return [docname for docname, new in self._digests.items() if self._old_digests.get(docname) != new]

    @property
    def lookup_is_outdated(self) -> bool:
        return self._old.lookup != self.data_version

    @property
    def inventory_is_current(self) -> bool:
        """Whether objects.inv would be as it is. Ask when the documents are written."""
        return self._old.finished and self._old.inventory == self._inventory

    @property
    def search_index_is_current(self) -> bool:
        """Whether Sphinx's search index would be as it is. Ask when the documents are written."""
        return self.inventory_is_current and not self._written

    @cached_property
    def _inventory(self) -> str:
        env, config = self._builder.env, self._builder.config
        others = [domain for domain in env.domains.sorted() if domain.name != "autokw"]
        with private.without_titles(env, self._site.pages):
            objects = sorted(" ".join(map(str, each)) for domain in others for each in domain.get_objects())
        catalog = self._site.catalog
        titles = [(name, page.title) for name, page in catalog.pages.items()]
        return digest(self._shared, catalog.published, titles, objects, f"{config.project} {config.version}")

    def note_written(self, docname: str) -> None:
        self._written.add(docname)

    def start(self) -> None:
        """Remove what is gone, or is now written under another name. Sphinx would leave it."""
        if self._is_visiting:
            return
        remove_pages(self._folder, set(self._old.files.values()) - set(self._files.values()))
        withdraw_editions(self._folder, self._old, self._site)
        if self._old.files and self._site.edition is not Edition.WEB:
            remove_web_data(self._folder, self._site)
        if self.outdated() or self.lookup_is_outdated:
            self._save({}, finished=False)

    def complaint(self) -> str:
        """What went wrong in the writing without stopping Sphinx, if anything did."""
        if self._failures.happened:
            return f"Some pages could not be written to {self._folder}. The warnings say why."
        if self._builder.parallel_ok and self._has_lost_pages():
            return f"Some pages could not be written to {self._folder}. Build with -j1 to see why."
        return ""

    def finish(self, has_failed: bool) -> None:
        """After a failure, the next build writes everything."""
        self._failures.stop()
        if self._is_visiting:
            return
        if has_failed:
            if self._failures.happened:
                # A cut page looks up to date. The manifest may go unwritten for the same reason.
                with suppress(ConfigError):
                    self._save({}, finished=False)
            return
        digests = {
            name: new
            for name, new in self._digests.items()
            if name in self._written or (self._old.finished and self._old_digests.get(name) == new)
        }
        self._note_book()
        self._save(digests, finished=True)

    def _note_book(self) -> None:
        """So that another builder can withdraw it. A project's own book is not ours to remove."""
        if not self._site.is_whole_site or writes_web_pages(self._builder):
            return
        names = sorted(name for name, _ in book_files(self._folder) - self._earlier_books)
        if names:
            self._old.editions[self._builder.name] = written_book(self._folder, names, self._site)

    def _has_lost_pages(self) -> bool:
        """Sphinx says nothing of a writing process that fails while it is still handing out work."""
        if not isinstance(self._builder, StandaloneHTMLBuilder):
            return False
        due = self._files.keys() & self._written & set(self.outdated())
        try:
            started = (self._folder / MANIFEST).stat().st_mtime_ns
            return any((self._folder / self._files[name]).stat().st_mtime_ns < started for name in due)
        except FileNotFoundError:
            return bool(due)

    def _save(self, digests: dict[str, str], finished: bool) -> None:
        ledger = replace(self._old, finished=finished, digests=digests, files=self._files, lookup="")
        ledger.has_source = self._site.has_source
        ledger.builders = sorted({*ledger.builders, self._builder.name})
        if finished:
            ledger.lookup, ledger.inventory = self.data_version, self._inventory
        save_ledger(self._folder, ledger)

    def _page_files(self) -> dict[str, str]:
        """By generated document: its file in the output folder."""
        site = self._site
        if site.edition is Edition.BOOK and site.is_whole_site and writes_web_pages(self._builder):
            return {site.docname(FRONT): self._checked_file(site.docname(FRONT))}
        if site.edition not in (Edition.WEB, Edition.PLAIN):
            return {}
        known = self._old.files
        if known.get(site.docname(LOOKUP)) != self._file(site.docname(LOOKUP)):
            # The builder or the suffix has changed.
            known = {}
        return {docname: known.get(docname) or self._checked_file(docname) for docname in site.pages}

    def _file(self, docname: str) -> str:
        if isinstance(self._builder, StandaloneHTMLBuilder):
            return Path(self._builder.get_outfilename(docname)).relative_to(self._folder).as_posix()
        return docname + getattr(self._builder, "out_suffix", "")

    def _checked_file(self, docname: str) -> str:
        name = self._file(docname)
        if name.endswith(".html") and name != self._old.files.get(docname):
            file = self._folder / name
            if file.is_file() and file.stat().st_size and b"_static/" not in file.read_bytes():
                raise ConfigError(
                    f"{file} stands where a generated page belongs, and Sphinx did not write it. Move it."
                )
        return name

    def _shared_digest(self) -> str:
        """What any page's links may depend on, beside its own report."""
        site, catalog = self._site, self._site.catalog
        inventories = [page for page in catalog.pages if page.startswith("inventories/")]
        # Paths that differ only in case take each other's addresses.
        folded = Counter(map(str.casefold, (*catalog.files, *catalog.folders)))
        rivals = [path for path in (*catalog.files, *catalog.folders) if folded[path.casefold()] > 1]
        tree = None
        if site.edition is Edition.NONE or not site.has_source:
            # Without listings, links name the lines of other files.
            tree = site.index.snapshot.fingerprint, self._host.embeds
        return digest(
            code_version(),
            self._builder.name,
            getattr(self._builder, "link_suffix", ""),
            astuple(site.settings)[1:],
            inventories,
            rivals,
            self._host.outside_digest,
            tree,
        )

    def _page_digests(self) -> dict[str, str]:
        if self._site.edition is Edition.NONE:
            return {}
        catalog = self._site.catalog
        documented = {catalog.files[path]: found for path, found in self._host.documented.items()}
        return {
            docname: digest(self._shared, catalog.pages[page].digest, documented.get(page))
            for docname, page in self._site.pages.items()
        }

    def _host_digests(self) -> dict[str, str]:
        catalog, data = self._site.catalog, domain_of(self._builder.env).data
        roles, embeds = data["roles"], embeds_of(self._builder.env)
        return {
            docname: digest(
                self._shared,
                embeds.get(docname),
                docname in embeds and self._host.documented,
                [
                    (place_of(self._site, *use), catalog.keywords.get(use[1]))
                    for use in roles.get(docname, ())
                ],
                api_targets(self._builder.env, docname),
            )
            for docname in {*embeds, *roles, *data["api_names"]}
        }
