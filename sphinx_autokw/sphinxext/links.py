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
from ..reports.addresses import FRONT, LOOKUP, anchor
from ..reports.catalog import Catalog
from .editions import Edition, is_assembling, writes_web_pages
from .embeds import Embed, embeds_of
from .private import outside_objects
from .site import Site, site_of

if TYPE_CHECKING:
    from sphinx.builders import Builder
    from sphinx.environment import BuildEnvironment


def python_target(catalog: Catalog, name: str, inherited: bool = True) -> Target | None:
    """The definition that a name of the `py` domain means. Another language's may be spelled the same."""
    target = catalog.symbol(name, inherited)
    if target and target.path.endswith((".py", ".pyi", ".pyw", ".pyx", ".pxd")):
        return target
    return None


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
                target = python_target(catalog, name, inherited)
                if entry.objtype == "module" and name in catalog.modules:
                    target = Target(catalog.modules[name])
                if target:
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
        if is_assembling(self._builder):
            return ""
        return "../" * self._builder.get_target_uri(self._docname).count("/")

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
        return self._lookup(place.name)

    def definition_in_map(self, target: Target) -> str | None:
        """Its line, else its entry, else its file: but never an address outside the map."""
        page, at = self._site.catalog.files[target.path], anchor("def", target.symbol)
        return (
            self._in_page(page, at, "source") or self._entry(target.path, at) or self._in_page(page, "", "")
        )

    def _lookup(self, query: str) -> str | None:
        if self._site.edition is not Edition.WEB:
            return None
        page = self._url(self._site.docname(LOOKUP), "")
        if page and query:
            return f"{page}?{query}"
        return page

    def _in_file(self, place: Place) -> str | None:
        page, at = self._site.catalog.files[place.name], place.anchor
        if at.startswith(("L", "def-")):
            return self._in_page(page, at, "source") or self._without_listing(place, page)
        if at.startswith("use-"):
            return self._in_page(page, at, "analysis")
        if at.startswith("flow-"):
            return self._in_page(page, at, "flows")
        if at:
            return self._in_page(page, at, at)
        return self._in_page(page, "", "") or original_url(self._site.settings.source_url, place.name, 1)

    def _without_listing(self, place: Place, page: str) -> str | None:
        """The line in the original, else the definition's entry, else its file's own page."""
        from ..render.sections.analysis import line_of

        facts = self._site.reports.facts[place.name]
        if facts.language != "notebook" and self._site.settings.source_url:
            return original_url(self._site.settings.source_url, place.name, line_of(facts, place.anchor))
        # Without pages, a block that shows something else of the file would be the wrong place.
        has_pages = self._site.edition is not Edition.NONE
        if not has_pages and not place.anchor.startswith("def-"):
            return None
        url = self._entry(place.name, place.anchor)
        if url or not has_pages:
            return url
        if page == self._page:
            return None
        return self._in_page(page, "", "")

    def _entry(self, path: str, at: str) -> str | None:
        from ..render.sections.analysis import entry_anchor

        entry = entry_anchor(self._site.reports.facts[path], at)
        if not entry:
            return None
        return self._in_page(self._site.catalog.files[path], entry, "analysis")

    def _in_page(self, page: str, at: str, section: str) -> str | None:
        for home in self._homes(page, bool(at)):
            if section and home.sections is not None and section not in home.sections:
                continue
            if self._has_anchors and at:
                return self._url(home.docname, home.prefix + at)
            if self._has_anchors or page != self._page:
                return self._url(home.docname, home.top)
            return None
        return None

    def _homes(self, page: str, prefer_near: bool) -> Iterator[_Home]:
        """A generated page comes before what a directive shows of it, unless that is right here."""
        site = self._site
        embeds = [
            _Home(docname, embed.prefix + embed.sections[0], embed.prefix, embed.sections)
            for docname, embed in self._host.embeds.get(page, ())
            if embed.sections and (embed.argument is not None or page.startswith("inventories/"))
        ]
        if prefer_near or site.edition is Edition.NONE:
            yield from (home for home in embeds if home.docname == self._docname)
        if site.edition is Edition.NONE:
            yield from embeds
        elif page in site.catalog.pages:
            sections = None
            if page.startswith("files/") and not page.endswith("/index"):
                sections = site.settings.sections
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
                if "://" in uri or uri.startswith("/"):
                    return uri
                return self.root + uri
        return None
