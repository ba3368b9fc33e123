"""Markup as HTML. Going round docutils for the bulk of a page is most of our speed."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache
from html import escape

from ..model.markup import Look, Node, Part, Place, PlaceKind
from ..reports.addresses import KEYWORDS, LOOKUP
from ..reports.pages import Reports
from .listing import listing
from .parts import Section

Resolver = Callable[[Place], str | None]

_ELEMENTS = {"ref": "code", "quote": "blockquote"}
_SHAPES = ("svg", "g", "rect", "path", "text")
#: Themes style a `dl` as an API entry, so our grids are plain `div`s.
_GRID_PARTS = {"dt": "autokw-label", "dd": "autokw-value"}


@cache
def _class(style: str, more: str = "") -> str:
    names = " ".join([*more.split(), *(f"autokw-{escape(name)}" for name in style.split())])
    return f' class="{names}"' if names else ""


class HtmlWriter:
    """Writes for one page. `prefix` goes before each id, and `root` leads from it to the site's root."""

    def __init__(self, reports: Reports, resolve: Resolver, root: str, prefix: str = "") -> None:
        self._reports = reports
        self._href = cache(lambda place: (url := resolve(place)) and escape(url))
        self._root = root
        self._prefix = prefix
        self._special: dict[str, Callable[[Node], str]] = {
            "link": self._link,
            "url": lambda node: (
                f'<a class="reference external" href="{escape(node.value)}">{self.write(node.children)}</a>'
            ),
            "pre": self._preformatted,
            "rubric": lambda node: f'<p class="rubric">{self.write(node.children)}</p>',
            "admonition": self._admonition,
            "dl": self._definitions,
            "table": self._table,
            "more": self._more,
            "listing": lambda node: listing(
                reports.files[node.value], reports.facts[node.value], self._href, prefix
            ),
            "lookup": self._lookup,
            "switch": lambda node: (
                f'<label class="autokw-switch"><input type="checkbox"> {self.write(node.children)}</label>'
            ),
            **dict.fromkeys(_SHAPES, self._shape),
        }

    def body(self, section: Section) -> str:
        return f'<div class="autokw">{self.write(section.blocks)}</div>'

    def section(self, section: Section, level: int = 2) -> str:
        body = self.body(section)
        if not section.title:
            return f'<div id="{self._prefix}{section.name}">{body}</div>\n'
        name = self._prefix + section.name
        mark = f'<a class="headerlink" href="#{name}" title="Link to this heading">¶</a>'
        return f'<section id="{name}"><h{level}>{escape(section.title)}{mark}</h{level}>\n{body}</section>\n'

    def write(self, parts: Iterable[Part]) -> str:
        special, element = self._special, self._element
        return "".join(
            [
                escape(part, False) if isinstance(part, str) else special.get(part.tag, element)(part)
                for part in parts
            ]
        )

    def _element(self, node: Node, tag: str = "", more: str = "") -> str:
        tag = tag or _ELEMENTS.get(node.tag, node.tag)
        identity = f' id="{self._prefix}{node.id}"' if node.id else ""
        return f"<{tag}{_class(node.style, more)}{identity}>{self.write(node.children)}</{tag}>"

    def _link(self, node: Node) -> str:
        if url := self._href(node.place):
            return f'<a{_class(node.style)} href="{url}">{self.write(node.children)}</a>'
        if node.style:
            return "" if node.style == Look.EXTRA else self._element(node, "span")
        return self.write(node.children)

    def _preformatted(self, node: Node) -> str:
        classes = _class(node.style, "highlight notranslate")
        return f"<div{classes}><pre>{self.write(node.children)}</pre></div>"

    def _admonition(self, node: Node) -> str:
        title = f'<p class="admonition-title">{escape(node.value)}</p>'
        return f'<div class="admonition {escape(node.style)}">{title}{self.write(node.children)}</div>'

    def _definitions(self, node: Node) -> str:
        if not node.style:
            return self._element(node)
        cells = (
            self._element(cell, "div", _GRID_PARTS[cell.tag])
            for cell in node.children
            if isinstance(cell, Node) and cell.children
        )
        identity = f' id="{self._prefix}{node.id}"' if node.id else ""
        return f"<div{_class(node.style)}{identity}>{''.join(cells)}</div>\n"

    def _table(self, node: Node) -> str:
        return f'<div class="autokw-scroll">{self._element(node, more="autokw-table")}</div>'

    def _more(self, node: Node) -> str:
        """A `details` cannot stand inside a line, so a checkbox does its work."""
        toggle = f'<label><input type="checkbox">{escape(node.value)}</label>'
        return f'<span class="autokw-more">{toggle}<span>{self.write(node.children)}</span></span>'

    def _shape(self, node: Node) -> str:
        attributes = _class(node.style) + (node.value and f" {node.value}")
        return f"<{node.tag}{attributes}>{self.write(node.children)}</{node.tag}>"

    def _lookup(self, node: Node) -> str:
        if not (page := self._href(Place(PlaceKind.LOOKUP, ""))):
            return ""
        full = ' data-full="1"' if node.style == Look.FULL else ""
        fallback = f'<a href="{self._href(Place(PlaceKind.PAGE, KEYWORDS))}">Keywords</a>'
        data = f'data-root="{escape(self._root)}" data-page="{page}"{full}'
        return f'<div class="autokw-{LOOKUP}" {data}>{fallback}</div>'
