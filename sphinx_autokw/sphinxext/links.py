"""Where each link leads, for one builder and from one document."""

from __future__ import annotations

import posixpath
from collections.abc import Collection, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakKeyDictionary

from sphinx.errors import NoUri

from ..model.links import Target
from ..model.markup import Place, PlaceKind
from ..model.record import digest
from ..render.originals import original_url
from ..reports.addresses import FRONT, LOOKUP
from .editions import Edition, is_assembling, writes_web_pages
from .embeds import Embed, embeds_of
from .private import outside_objects
from .site import Site, site_of

if TYPE_CHECKING:
    from sphinx.builders import Builder
    from sphinx.environment import BuildEnvironment


class Host:
    """What the hand-written documents offer to link to. It holds once they are all read."""

    def __init__(self, env: BuildEnvironment) -> None:
        catalog = site_of(env).catalog
        self.outside = outside_objects(env)
        #: By page: each document that embeds some of it.
        self.embeds: dict[str, list[tuple[str, Embed]]] = {}
        for docname, embeds in sorted(embeds_of(env).items()):
            for embed in embeds:
                self.embeds.setdefault(embed.page, []).append((docname, embed))
        #: By path and definition: the docname and id under which the `py` domain documents it.
        self.documented: dict[str, dict[str, tuple[str, str]]] = {}
        objects = sorted(env.domains.python_domain.objects.items())
        for inherited in (False, True):
            for name, entry in objects:
                is_module = entry.objtype == "module" and name in catalog.modules
                if target := Target(catalog.modules[name]) if is_module else catalog.symbol(name, inherited):
                    found = self.documented.setdefault(target.path, {})
                    found.setdefault(target.symbol, (entry.docname, entry.node_id))

    @cached_property
    def outside_digest(self) -> str:
        return digest(
            [(name, item.uri) for objects in self.outside.values() for name, item in objects.items()]
        )


_HOSTS: WeakKeyDictionary[Site, Host] = WeakKeyDictionary()


def host_of(env: BuildEnvironment) -> Host:
    site = site_of(env)
    if site not in _HOSTS:
        _HOSTS[site] = Host(env)
    return _HOSTS[site]


def book_id(page: str) -> str:
    return f"autokw-{digest(page)[:10]}"


class _Home(NamedTuple):
    """A place that shows a page, or some of its sections."""

    docname: str
    #: The id of its start, and what goes before the ids in it.
    top: str = ""
    prefix: str = ""
    #: None for all.
    sections: Collection[str] | None = None


class Resolver:
    """Gives the address of a place, or None where this build has none. `page` is the one being written."""

    def __init__(self, builder: Builder, docname: str, page: str = "") -> None:
        self._builder, self._docname, self._page = builder, docname, page
        self._site, self._host = site_of(builder.env), host_of(builder.env)
        self._has_anchors = writes_web_pages(builder)
        self._uris: dict[str, str | None] = {}

    @cached_property
    def root(self) -> str:
        """The way from this document to the top of the site."""
        return (
            ""
            if is_assembling(self._builder)
            else "../" * self._builder.get_target_uri(self._docname).count("/")
        )

    def __call__(self, place: Place) -> str | None:
        catalog = self._site.catalog
        match place.kind:
            case PlaceKind.FILE:
                return self._in_file(place)
            case PlaceKind.FOLDER:
                return self._in_page(catalog.folders[place.name], place.anchor, place.anchor)
            case PlaceKind.PAGE:
                return self._in_page(place.name, place.anchor, "")
            case PlaceKind.DOCS:
                found = self._host.documented.get(place.name, {}).get(place.anchor)
                return found and self._url(*found)
            case PlaceKind.OUTSIDE:
                return self._outside(place.name)
            case PlaceKind.ORIGINAL:
                return original_url(self._site.settings.source_url, place.name, 1)
        page = self._url(self._site.docname(LOOKUP), "") if self._site.edition is Edition.WEB else None
        return page and page + f"?{place.name}" * bool(place.name)

    def _in_file(self, place: Place) -> str | None:
        page, at = self._site.catalog.files[place.name], place.anchor
        is_line = at.startswith(("L", "def-"))
        section = "source" if is_line else "analysis" if at.startswith("use-") else at
        if url := self._in_page(page, at, section):
            return url
        if is_line:
            return self._without_listing(place, page)
        return None if at else original_url(self._site.settings.source_url, place.name, 1)

    def _without_listing(self, place: Place, page: str) -> str | None:
        """The line in the original, else the definition's entry, else its file."""
        from ..render.sections.analysis import entry_anchor, line_of

        facts = self._site.reports.facts[place.name]
        if facts.language != "notebook" and self._site.settings.source_url:
            return original_url(self._site.settings.source_url, place.name, line_of(facts, place.anchor))
        entry = entry_anchor(facts, place.anchor)
        return (entry and self._in_page(page, entry, "analysis")) or (
            None if page == self._page else self._in_page(page, "", "")
        )

    def _in_page(self, page: str, at: str, section: str) -> str | None:
        for home in self._homes(page, bool(at)):
            if section and home.sections is not None and section not in home.sections:
                continue
            if self._has_anchors:
                return self._url(home.docname, home.prefix + at if at else home.top)
            return None if page == self._page else self._url(home.docname, home.top)
        return None

    def _homes(self, page: str, prefer_near: bool) -> Iterator[_Home]:
        """A generated page comes before what a directive shows of it, unless that is right here."""
        site = self._site
        embeds = [
            _Home(docname, embed.prefix + embed.sections[0], embed.prefix, embed.sections)
            for docname, embed in self._host.embeds.get(page, ())
            if embed.sections and embed.argument is not None
        ]
        yield from (home for home in embeds if prefer_near and home.docname == self._docname)
        if site.edition is Edition.NONE:
            yield from embeds
        elif page in site.catalog.pages:
            is_file = page.startswith("files/") and not page.endswith("/index")
            sections = site.settings.sections if is_file else None
            if site.edition is Edition.BOOK:
                yield _Home(site.docname(FRONT), book_id(page), book_id(page) + "-", sections)
            else:
                yield _Home(site.docname(page), sections=sections)

    def _url(self, docname: str, at: str) -> str | None:
        if docname not in self._uris:
            try:
                self._uris[docname] = self._builder.get_relative_uri(self._docname, docname)
            except NoUri:
                self._uris[docname] = None
        uri = self._uris[docname]
        if uri is None:
            return None
        if at:
            return f"{uri.partition('#')[0]}#{at}"
        return uri or posixpath.basename(self._builder.get_target_uri(docname)) or "./"

    def _outside(self, name: str) -> str | None:
        for objects in self._host.outside.values():
            if name in objects:
                uri: str = objects[name].uri
                return uri if "://" in uri or uri.startswith("/") else self.root + uri
        return None
