"""Placeholders become content, just before a document is written."""

from __future__ import annotations

from collections.abc import Callable
from html import escape
from typing import TYPE_CHECKING

from docutils import nodes
from msgspec import msgpack

from ..model.markup import Node, PlaceKind
from ..render.doctree import DoctreeWriter, for_pdflatex
from ..render.html import HtmlWriter
from ..render.navigation import navigation, section_bar
from ..render.originals import original_url
from ..render.pages import embedded_sections, search_text, sections_of
from ..render.parts import Section
from ..reports.addresses import FRONT, LOOKUP
from .editions import Edition, writes_web_pages
from .elements import Blocks, Html, OriginLine, Placeholder, WebPage, titled_section
from .links import Resolver, book_id
from .site import site_of

if TYPE_CHECKING:
    from sphinx.builders import Builder


def origin_line(builder: Builder, origin: OriginLine) -> nodes.paragraph:
    """It names the file or folder that a directive shows, and leads to its page or else to its original."""
    site = site_of(builder.env)
    place = site.catalog.place(origin["name"])
    assert place
    name, url = place.name, None
    if place.kind is PlaceKind.FOLDER:
        name = f"{name or '.'}/"
    if site.edition is not Edition.NONE:
        url = Resolver(builder, origin["docname"])(place)
    elif place.kind is PlaceKind.FILE:
        url = original_url(site.settings.source_url, place.name, 1)
    label: nodes.Element = nodes.literal("", _spelling(builder)(name))
    if url:
        label = nodes.reference("", "", label, refuri=url, internal="://" not in url)
    return nodes.paragraph("", "From ", label, classes=["autokw-origin"])


def written_blocks(builder: Builder, holder: Blocks) -> list[nodes.Node]:
    """A directive's own markup, as HTML or as docutils nodes."""
    blocks = msgpack.decode(holder["packed"], type=list[Node])
    reports, resolve = site_of(builder.env).reports, Resolver(builder, holder["docname"])
    if writes_web_pages(builder):
        writer = HtmlWriter(reports, resolve, resolve.root, holder["prefix"])
        return [Html(html=writer.body(Section("", "", blocks)))]
    return DoctreeWriter(reports.facts, resolve, _spelling(builder)).blocks(blocks)


class Filler:
    """Fills one placeholder. `WebFiller` does it with HTML, and `NodeFiller` with docutils nodes."""

    def __init__(self, builder: Builder, placeholder: Placeholder | WebPage) -> None:
        self.builder, self.placeholder = builder, placeholder
        self.site = site_of(builder.env)
        self.reports = self.site.reports

    def fill(self) -> None:
        placeholder, page = self.placeholder, self.placeholder["page"]
        name = placeholder["section"]
        if name:
            sections = embedded_sections(self.reports.pages[page], self.reports.facts, (name,), ())
            made = self.embedded(page, sections[0])
        elif self.site.edition is Edition.BOOK and page == FRONT:
            placeholder.parent["ids"].append(book_id(page))
            made = self.body(page, book_id(page) + "-")
            made += [self.chapter(other) for other in self.reports.pages if other not in (FRONT, LOOKUP)]
        else:
            made = self.body(page, "")
        placeholder.parent.replace(placeholder, made)

    def sections(self, page: str) -> list[Section]:
        return sections_of(self.reports.pages[page], self.reports.facts, self.site.settings.sections)

    def resolver(self, page: str) -> Resolver:
        return Resolver(self.builder, self.placeholder["docname"], page)

    def embedded(self, page: str, section: Section) -> list[nodes.Node]:
        raise NotImplementedError

    def body(self, page: str, prefix: str) -> list[nodes.Node]:
        raise NotImplementedError

    def chapter(self, page: str) -> nodes.Node:
        """A page as a part of the book."""
        raise NotImplementedError


class WebFiller(Filler):
    def embedded(self, page: str, section: Section) -> list[nodes.Node]:
        origin = ""
        if self.site.edition is Edition.WEB:
            origin = self.builder.get_target_uri(self.site.docname(page))
        return [Html(html=self._writer("", self.placeholder["prefix"]).body(section, origin))]

    def body(self, page: str, prefix: str) -> list[nodes.Node]:
        report = self.reports.pages[page]
        if self.site.edition is Edition.WEB:
            bar = self._writer(page).write([navigation(report)])
            self.placeholder.parent.insert(0, Html(html=f'<div class="autokw">{bar}</div>'))
        words = nodes.Text(search_text(report))
        # Its sections are rendered later, in Sphinx's writing processes.
        return [WebPage("", words, page=page, prefix=prefix, docname=self.placeholder["docname"])]

    def render(self, body: WebPage) -> None:
        sections, writer = self.sections(body["page"]), self._writer(body["page"], body["prefix"])
        bar = ""
        if self.site.edition is Edition.WEB:
            address = self.builder.get_target_uri(body["docname"])
            bar = section_bar(self.reports.pages[body["page"]], address, sections)
        body["html"] = writer.page(sections, bar)

    def _writer(self, page: str, prefix: str = "") -> HtmlWriter:
        resolve = self.resolver(page)
        return HtmlWriter(self.reports, resolve, resolve.root, prefix)

    def chapter(self, page: str) -> nodes.Node:
        writer = HtmlWriter(self.reports, self.resolver(page), "", book_id(page) + "-")
        body = "".join(writer.section(section, level=3) for section in self.sections(page))
        title = escape(self.site.catalog.pages[page].title)
        return Html(html=f'<section id="{book_id(page)}"><h2>{title}</h2>\n{body}</section>\n')


class NodeFiller(Filler):
    def embedded(self, page: str, section: Section) -> list[nodes.Node]:
        return self._writer("").blocks(section.blocks)

    def body(self, page: str, prefix: str) -> list[nodes.Node]:
        writer = self._writer(page)
        made: list[nodes.Node] = []
        for name, title, blocks in self.sections(page):
            content = writer.blocks(blocks)
            if title and content:
                made.append(titled_section(prefix + name, nodes.Text(title)))
                made[-1].extend(content)  # type: ignore[attr-defined]
            else:
                made += content
        return made

    def chapter(self, page: str) -> nodes.Node:
        title = self._writer(page).text(self.site.catalog.pages[page].title)
        chapter = titled_section(book_id(page), nodes.Text(title))
        chapter += self.body(page, book_id(page) + "-")
        return chapter

    def _writer(self, page: str) -> DoctreeWriter:
        return DoctreeWriter(self.reports.facts, self.resolver(page), _spelling(self.builder))


def _spelling(builder: Builder) -> Callable[[str], str]:
    """What makes scanned text fit for a builder. pdflatex knows few characters."""
    if builder.format == "latex" and builder.config.latex_engine == "pdflatex":
        return for_pdflatex
    return str
