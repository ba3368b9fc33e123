"""What an output folder holds of ours, so that a build writes just what has changed.

It lies in that folder, not in `env`, because several builders may share one `env`.
"""

from __future__ import annotations

from collections import Counter
from contextlib import suppress
from dataclasses import astuple
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.errors import ConfigError

from ..model.record import digest
from ..tree.discover import MANIFEST
from .domain import domain_of, place_of
from .editions import Edition, is_assembling
from .embeds import embeds_of
from .files import remove, write_if_changed
from .links import host_of
from .site import site_of

if TYPE_CHECKING:
    from sphinx.builders import Builder


class _Record(msgspec.Struct):
    finished: bool = True
    #: By docname: a hash of all that its output depends on.
    digests: dict[str, str] = msgspec.field(default_factory=dict)
    #: By generated document: its file in the output folder.
    files: dict[str, str] = msgspec.field(default_factory=dict)
    lookup: str = ""


class Manifest:
    """Made when all documents are read."""

    def __init__(self, builder: Builder) -> None:
        self._builder, self._site, self._host = builder, site_of(builder.env), host_of(builder.env)
        self._folder = Path(builder.outdir)
        self._old = _Record()
        with suppress(OSError, msgspec.MsgspecError):
            self._old = msgspec.json.decode((self._folder / MANIFEST).read_bytes(), type=_Record)
        self._written: set[str] = set()
        self._shared = self._shared_digest()
        self._lookup = digest(self._shared, self._site.pipeline.fingerprint)
        self._pages = self._site.pages if self._site.edition in (Edition.WEB, Edition.PLAIN) else {}
        self._digests = {} if is_assembling(builder) else self._page_digests() | self._host_digests()
        self._files = {name: self._old.files.get(name) or self._new_file(name) for name in self._pages}

    def outdated(self) -> list[str]:
        if not self._old.finished:
            # The search index may lack what the last build wrote before it died.
            return list(self._builder.env.found_docs)
        return [docname for docname, new in self._digests.items() if self._old.digests.get(docname) != new]

    @property
    def lookup_is_outdated(self) -> bool:
        return self._old.lookup != self._lookup

    def note_written(self, docname: str) -> None:
        self._written.add(docname)

    def start(self) -> None:
        """Remove the pages that are gone. Sphinx would leave them."""
        for docname, name in self._old.files.items():
            file = self._folder / name
            if docname not in self._files and file.resolve().is_relative_to(self._folder):
                remove(file, self._folder)
        if self.outdated() or self.lookup_is_outdated:
            self._save(_Record(False, {}, self._files))

    def finish(self) -> None:
        current = self._old.digests if self._old.finished else {}
        digests = {
            name: new
            for name, new in self._digests.items()
            if name in self._written or current.get(name) == new
        }
        self._save(_Record(True, digests, self._files, self._lookup))

    def _save(self, record: _Record) -> None:
        write_if_changed(self._folder / MANIFEST, msgspec.json.encode(record, order="sorted") + b"\n")

    def _new_file(self, docname: str) -> str:
        builder = self._builder
        if not isinstance(builder, StandaloneHTMLBuilder):
            return docname + getattr(builder, "out_suffix", "")
        file = Path(builder.get_outfilename(docname))
        if (
            builder.out_suffix == ".html"
            and file.is_file()
            and b"_static/" not in (file.read_bytes() or b"_static/")
        ):
            raise ConfigError(
                f"{file} stands where a generated page belongs, and Sphinx did not write it. Move it."
            )
        return file.relative_to(self._folder).as_posix()

    def _shared_digest(self) -> str:
        """What any page's links may depend on, beside its own report."""
        site, catalog = self._site, self._site.catalog
        inventories = [page for page in catalog.pages if page.startswith("inventories/")]
        # Paths that differ only in case take each other's addresses.
        folded = Counter(map(str.casefold, (*catalog.files, *catalog.folders)))
        rivals = [path for path in (*catalog.files, *catalog.folders) if folded[path.casefold()] > 1]
        # Without listings, links name the lines of other files.
        unlisted = site.edition is Edition.NONE or "source" not in site.settings.sections
        tree = (site.pipeline.fingerprint, self._host.embeds) if unlisted else None
        settings = astuple(site.settings)[1:]
        return digest(
            site.pipeline.version,
            self._builder.name,
            settings,
            inventories,
            rivals,
            self._host.outside_digest,
            tree,
        )

    def _page_digests(self) -> dict[str, str]:
        catalog = self._site.catalog
        documented = {catalog.files[path]: found for path, found in self._host.documented.items()}
        return {
            docname: digest(self._shared, catalog.pages[page].digest, documented.get(page))
            for docname, page in self._pages.items()
        }

    def _host_digests(self) -> dict[str, str]:
        catalog, domain = self._site.catalog, domain_of(self._builder.env)
        roles, embeds = domain.data["roles"], embeds_of(self._builder.env)
        return {
            docname: digest(
                self._shared,
                embeds.get(docname),
                docname in embeds and self._host.documented,
                [(place_of(catalog, *use), catalog.keywords.get(use[1])) for use in roles.get(docname, ())],
            )
            for docname in {*embeds, *roles}
        }
