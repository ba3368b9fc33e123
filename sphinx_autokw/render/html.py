"""Markup as HTML. Going round docutils for the bulk of a page is most of our speed."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from html import escape

from ..model.markup import Look, Node, Part, Place, PlaceKind, Tag, plain
from ..reports.addresses import KEYWORDS, LOOKUP
from ..reports.pages import Reports
from .listing import listing
from .parts import Resolver, Section
from .size_limit import PAGE_LIMIT, shortened

_ELEMENTS: dict[str, str] = {Tag.REF: "code", Tag.QUOTE: "blockquote"}
_SHAPES = (Tag.SVG, Tag.G, Tag.RECT, Tag.PATH, Tag.TEXT)
#: Themes style a `dl` as an API entry, so our grids are plain `div`s.
_GRID_PARTS = {Tag.DT: '<div class="autokw-label">', Tag.DD: "<div>"}
#: What an anchor in a listing starts with.
_IN_LISTING = ("L", "def-")
#: In Python 3.11, to take a member from its enum costs as much as a call.
_FILE = PlaceKind.FILE


@cache
def _class(style: str, more: str = "") -> str:
    names = [*more.split(), *(f"autokw-{escape(name)}" for name in style.split())]
    if not names:
        return ""
    return f' class="{" ".join(names)}"'


@cache
def _tags(tag: str, style: str) -> tuple[str, str]:
    name = _ELEMENTS.get(tag, tag)
    return f"<{name}{_class(style)}>", f"</{name}>"


class HtmlWriter:
    """Writes for one page. `prefix` goes before each id, and `root` leads from it to the site's root."""

    def __init__(self, reports: Reports, resolve: Resolver, root: str, prefix: str = "") -> None:
        self._reports, self._resolve, self._root, self._prefix = reports, resolve, root, prefix
        self._addresses: dict[Place, str | None] = {}
        #: By path: what goes before an anchor of that section. None if the build does not show it.
        self._listings: dict[str, str | None] = {}
        self._analyses: dict[str, str | None] = {}
        self._listing_size = 0

    def page(self, sections: Sequence[Section], bar: str = "") -> str:
        """All the sections, within the limit on a page's size. The HTML `bar` follows the opening strip."""
        self._listing_size = 0
        written = [self.section(section) for section in sections]
        if sum([len(html.encode()) for html in written]) - self._listing_size > PAGE_LIMIT:
            written = [self.section(section) for section in shortened(sections, self._size)]
        if sections and sections[0].name == "metadata":
            return "".join([written[0], bar, *written[1:]])
        return "".join([bar, *written])

    def body(self, section: Section, origin: str = "") -> str:
        """A section without its heading. An embedded one has the address of its own page as `origin`."""
        data = ""
        if origin:
            data = f' data-address="{escape(origin)}" data-prefix="{self._prefix}"'
        return f'<div class="autokw"{data}>{self.write(section.blocks)}</div>'

    def section(self, section: Section, level: int = 2) -> str:
        name, body = self._prefix + section.name, self.body(section)
        if not section.title:
            return f'<div id="{name}">{body}</div>\n'
        mark = f'<a class="headerlink" href="#{name}" title="Link to this heading">¶</a>'
        return f'<section id="{name}"><h{level}>{escape(section.title)}{mark}</h{level}>\n{body}</section>\n'

    def write(self, parts: Iterable[Part]) -> str:
        html = ""
        for part in parts:
            if isinstance(part, str):
                html += part.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
            elif part.tag in _SPECIAL:
                html += _SPECIAL[part.tag](self, part)
            elif part.id:
                html += self._element(part)
            else:
                start, end = _tags(part.tag, part.style)
                html += f"{start}{self.write(part.children)}{end}"
        return html

    def _size(self, part: Part) -> int:
        """In bytes, without any listing."""
        self._listing_size = 0
        return len(self.write((part,)).encode()) - self._listing_size

    def _address(self, place: Place) -> str | None:
        if place not in self._addresses:
            url = self._resolve(place)
            self._addresses[place] = url and escape(url)
        return self._addresses[place]

    def _file_address(self, path: str, at: str) -> str | None:
        """Most links lead into a listing or an analysis, and those into one differ only in their anchors."""
        start = None
        if at.startswith(_IN_LISTING):
            start = self._listings.get(path) or self._before_anchors(self._listings, path, "def-")
        elif at.startswith("use-"):
            start = self._analyses.get(path) or self._before_anchors(self._analyses, path, "use-")
        if start is None:
            return self._address(Place(PlaceKind.FILE, path, at))
        return start + at

    def _before_anchors(self, known: dict[str, str | None], path: str, kind: str) -> str | None:
        if path not in known:
            url = self._resolve(Place(PlaceKind.FILE, path, kind)) or ""
            known[path] = None
            if url.partition("#")[2].endswith(kind):
                known[path] = escape(url.removesuffix(kind))
        return known[path]

    def _identity(self, node: Node) -> str:
        if node.id:
            return f' id="{self._prefix}{node.id}"'
        return ""

    def _element(self, node: Node) -> str:
        start, end = _tags(node.tag, node.style)
        if node.id:
            start = f"{start[:-1]}{self._identity(node)}>"
        return f"{start}{self.write(node.children)}{end}"

    def _link(self, node: Node) -> str:
        place, url = node.place, None
        if place and place.kind is _FILE:
            url = self._file_address(place.name, place.anchor)
        elif place:
            url = self._address(place)
        if url:
            return f'<a{_class(node.style)} href="{url}">{self.write(node.children)}</a>'
        if node.style == Look.EXTRA:
            return ""
        if node.style:
            return f"<span{_class(node.style)}>{self.write(node.children)}</span>"
        return self.write(node.children)

    def _web_link(self, node: Node) -> str:
        return f'<a class="reference external" href="{escape(node.value)}">{self.write(node.children)}</a>'

    def _preformatted(self, node: Node) -> str:
        classes = _class(node.style, "highlight notranslate")
        return f'<div{classes}><pre tabindex="0">{self.write(node.children)}</pre></div>'

    def _rubric(self, node: Node) -> str:
        return f'<p class="rubric">{self.write(node.children)}</p>'

    def _admonition(self, node: Node) -> str:
        title = f'<p class="admonition-title">{escape(node.value)}</p>'
        return f'<div class="admonition {escape(node.style)}">{title}{self.write(node.children)}</div>'

    def _definitions(self, node: Node) -> str:
        if not node.style:
            return self._element(node)
        html = f"<div{_class(node.style)}{self._identity(node)}>"
        for cell in node.children:
            if isinstance(cell, Node) and cell.children:
                html += f"{_GRID_PARTS[cell.tag]}{self.write(cell.children)}</div>"
        return html + "</div>\n"

    def _table(self, node: Node) -> str:
        attributes = _class(node.style, "autokw-table")
        if "inventory" in node.style and isinstance(head := node.children[0], Node):
            # On a phone, the style sheet repeats the titles in each row.
            titles = (f"--autokw-title-{at}:'{plain([cell])}'" for at, cell in enumerate(head.children, 1))
            attributes += f' style="{escape(";".join(titles))}"'
        table = f"<table{attributes}>{self.write(node.children)}</table>"
        return f'<div class="autokw-scroll">{table}</div>'

    def _more(self, node: Node) -> str:
        """A `details` cannot stand inside a line, so a checkbox does its work."""
        toggle = f'<label><input type="checkbox">{escape(node.value)}</label>'
        return f'<span class="autokw-more">{toggle}<span>{self.write(node.children)}</span></span>'

    def _shape(self, node: Node) -> str:
        start = f"{node.tag}{_class(node.style)} {node.value}".rstrip()
        return f"<{start}>{self.write(node.children)}</{node.tag}>"

    def _listing(self, node: Node) -> str:
        path = node.value
        html = listing(self._reports.files[path], self._reports.facts[path], self._file_address, self._prefix)
        self._listing_size += len(html.encode())
        return html

    def _lookup(self, node: Node) -> str:
        page = self._address(Place(PlaceKind.LOOKUP, ""))
        if not page:
            return ""
        data = f'data-root="{escape(self._root)}" data-page="{page}"'
        if node.style == Look.FULL:
            data += ' data-full="1"'
        fallback = f'<a href="{self._address(Place(PlaceKind.PAGE, KEYWORDS))}">Keywords</a>'
        return f'<div class="autokw-{LOOKUP}" {data}>{fallback}</div>'


#: The nodes that are not simply the element of their name.
_SPECIAL: dict[Tag, Callable[[HtmlWriter, Node], str]] = {
    Tag.LINK: HtmlWriter._link,
    Tag.URL: HtmlWriter._web_link,
    Tag.PRE: HtmlWriter._preformatted,
    Tag.RUBRIC: HtmlWriter._rubric,
    Tag.ADMONITION: HtmlWriter._admonition,
    Tag.DL: HtmlWriter._definitions,
    Tag.TABLE: HtmlWriter._table,
    Tag.MORE: HtmlWriter._more,
    Tag.LISTING: HtmlWriter._listing,
    Tag.LOOKUP: HtmlWriter._lookup,
    **dict.fromkeys(_SHAPES, HtmlWriter._shape),
}
