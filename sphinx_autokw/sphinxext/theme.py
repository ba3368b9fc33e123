"""What our pages need of an HTML build: our own theme, our assets and shared data, and no link to a stub."""

from __future__ import annotations

from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

from docutils import nodes
from sphinx.builders.html import StandaloneHTMLBuilder

from ..model.record import digest
from ..render.site_data import CALL, script, script_name, tree_scripts
from ..reports.addresses import FRONT, KEYWORDS, LOOKUP
from .editions import Edition, writes_web_pages
from .elements import Html, WebPage
from .embeds import embeds_of
from .files import remove, write_if_changed
from .site import Site, site_of

if TYPE_CHECKING:
    from sphinx.application import Sphinx
    from sphinx.builders import Builder

_PACKAGE = Path(__file__).parent.parent
#: Each theme has its own switch for "edit this page" and "view source".
_NO_SOURCE = {
    "sourcename": "",
    "page_source_suffix": "",
    "has_source": False,
    "show_source": False,
    "display_vcs_links": False,
    "theme_use_edit_page_button": False,
    "theme_use_source_button": False,
}
#: By name: the hash of each asset that an earlier release copied, and no page loads any more.
_RETIRED = {"lookup-text.js": "faaa0db3b2d80c2d98c4"}
#: The tags of style sheets and scripts, by the way to the site's root and the asset.
_TAGS: WeakKeyDictionary[Site, dict[tuple[str, object], str]] = WeakKeyDictionary()


def register(app: Sphinx) -> None:
    app.add_html_theme("autokw", str(_PACKAGE / "theme"))


def copy_assets(builder: Builder) -> None:
    """Bring `_static/autokw` up to date, but for the cards, which are written with their pages."""
    site, folder = site_of(builder.env), _folder(builder)
    tree: dict[str, bytes] = {}
    cards: set[str] = set()
    if writes_web_pages(builder) and (site.edition is not Edition.NONE or embeds_of(builder.env)):
        for file in (_PACKAGE / "static").iterdir():
            write_if_changed(folder / file.name, file.read_bytes())
        for name, known in _RETIRED.items():
            if (folder / name).is_file() and digest((folder / name).read_bytes()) == known:
                remove(folder / name, folder)
    if site.edition is Edition.WEB:
        files, folders = _addresses(builder, site.catalog.files), _addresses(builder, site.catalog.folders)
        tree = tree_scripts(files, folders)
        if site.has_source:  # A card belongs to a listing, and quotes it.
            cards = set(map(script_name, files.values()))
    for name, content in tree.items():
        write_if_changed(folder / "tree" / name, content)
    _keep_only(tree, folder / "tree")
    _keep_only(cards, folder / "cards")


def _folder(builder: Builder) -> Path:
    return Path(builder.outdir, "_static", "autokw")


def _addresses(builder: Builder, pages: dict[str, str]) -> dict[str, str]:
    site = site_of(builder.env)
    return {path: builder.get_target_uri(site.docname(page)) for path, page in pages.items()}


def _keep_only(names: Collection[str], folder: Path) -> None:
    for file in list(folder.glob("*.js")):
        if file.name not in names and file.read_bytes().startswith(CALL):
            remove(file, folder.parent)


def add_to_context(
    app: Sphinx, docname: str, _: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    site = site_of(app.env)
    if site.edition is Edition.WEB:
        context["autokw_pages"] = {
            "Map": site.docname(FRONT),
            "Keywords": site.docname(KEYWORDS),
            "Look-up": site.docname(LOOKUP),
        }
    if docname in site.pages:
        context.update(_NO_SOURCE)
    if docname in site.pages and site.edition is Edition.WEB:
        _add_assets(app, frame=True, lookup=True)
        _write_cards(app.builder, docname)
        # Read the Docs' theme would scroll the file tree away along with the page.
        context["theme_sticky_navigation"] = False
        for name in ("css_tag", "js_tag"):
            context[name] = partial(_tag, _TAGS.setdefault(site, {}), context["content_root"], context[name])
    elif doctree:
        ours = [node["html"] for node in doctree.findall(Html)]
        if ours or doctree.next_node(WebPage) is not None:
            _add_assets(app, frame=False, lookup=any('<div class="autokw-lookup"' in html for html in ours))


def _add_assets(app: Sphinx, frame: bool, lookup: bool) -> None:
    """The `frame` is what only a page of our own has: the file tree, the outline and the bar."""
    styles, scripts = ["autokw", "diagram", "listing"], ["data", "listing", "cards", "copy"]
    if frame:
        styles.append("frame")
        scripts += ["tree", "frame"]
    if lookup:
        styles.append("lookup")
        scripts.append("lookup")
    # Last, as the others change the layout.
    scripts.append("place")
    # What is added to `app` stays in its registry for good, once for each page.
    assert isinstance(app.builder, StandaloneHTMLBuilder)
    for name in styles:
        app.builder.add_css_file(f"autokw/{name}.css")
    for name in scripts:
        app.builder.add_js_file(f"autokw/{name}.js", defer="defer")


def _tag(made: dict[tuple[str, object], str], root: str, make: Callable[[object], str], asset: object) -> str:
    """Sphinx would look for each asset's checksum on the disk again for every page."""
    if (root, asset) not in made:
        made[root, asset] = make(asset)
    return made[root, asset]


def _write_cards(builder: Builder, docname: str) -> None:
    """They come from the page's own report, so they are out of date just when the page is."""
    from ..render.cards import cards_of
    from ..reports.files import FileReport

    site = site_of(builder.env)
    report = site.reports.pages[site.pages[docname]]
    if isinstance(report, FileReport) and site.has_source:
        address = builder.get_target_uri(docname)
        cards = cards_of(report, site.reports.facts[report.path])
        write_if_changed(_folder(builder) / "cards" / script_name(address), script(address, cards))
