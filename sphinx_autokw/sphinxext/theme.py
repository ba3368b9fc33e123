"""What our pages need of an HTML theme: our assets, a local table of contents, and no link to a stub."""

from __future__ import annotations

from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any

from docutils import nodes

from ..reports.addresses import LOOKUP
from .editions import Edition, writes_web_pages
from .elements import Html, WebPage
from .embeds import embeds_of
from .files import write_if_changed
from .site import site_of

if TYPE_CHECKING:
    from sphinx.application import Sphinx
    from sphinx.builders import Builder

_STATIC = Path(__file__).parent.parent / "static"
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


def copy_assets(builder: Builder) -> None:
    site, folder = site_of(builder.env), Path(builder.outdir, "_static", "autokw")
    if not writes_web_pages(builder):
        return
    if site.edition is not Edition.NONE or embeds_of(builder.env):
        for file in _STATIC.iterdir():
            write_if_changed(folder / file.name, file.read_bytes())


def add_to_context(
    app: Sphinx, docname: str, _: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    site = site_of(app.env)
    if docname in site.pages:
        context.update(_NO_SOURCE)
    ours = list(doctree.findall(Html)) if doctree else []
    body = doctree.next_node(WebPage) if doctree else None
    if ours or body is not None:
        app.add_css_file("autokw/autokw.css")
    if any('<div class="autokw-lookup"' in node["html"] for node in ours) or (
        body is not None and body["page"] == LOOKUP
    ):
        app.add_css_file("autokw/lookup.css")
        app.add_js_file("autokw/lookup.js", loading_method="defer")
    if docname in site.pages and body is not None and (outline := body.get("outline")):
        title = site.catalog.pages[site.pages[docname]].title
        entries = "".join(f"{_entry(name, label)}</li>\n" for name, label in outline)
        context["toc"] = (
            f"<ul>\n{_entry('', title.rstrip('/').rpartition('/')[2])}<ul>\n{entries}</ul>\n</li>\n</ul>\n"
        )
        context["display_toc"] = True


def _entry(name: str, label: str) -> str:
    return f'<li><a class="reference internal" href="#{name}">{escape(label)}</a>'
