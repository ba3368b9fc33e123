"""What our pages need of an HTML theme: our assets, a local table of contents, and no link to a stub."""

from __future__ import annotations

from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any

from docutils import nodes

from ..index.addresses import LOOKUP
from .documents import Html, WebPage
from .domain import domain_of
from .editions import Edition, writes_web_pages
from .files import remove, write_if_changed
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


def copy_assets(builder: Builder, lookup_is_outdated: bool) -> None:
    site, folder = site_of(builder.env), Path(builder.outdir, "_static", "autokw")
    if not writes_web_pages(builder):
        return
    if site.edition is not Edition.NONE or domain_of(builder.env).embeds:
        for file in _STATIC.iterdir():
            write_if_changed(folder / file.name, file.read_bytes())
    if lookup_is_outdated or not (folder / "lookup/index.js").exists():
        scripts = _lookup_scripts(builder) if site.edition is Edition.WEB else {}
        for name, script in scripts.items():
            write_if_changed(folder / "lookup" / name, script.encode())
        for file in list(folder.glob("lookup/*.js")):
            if file.name not in scripts and file.read_bytes().startswith(b"autokwLookup("):
                remove(file, folder)


def _lookup_scripts(builder: Builder) -> dict[str, str]:
    from ..render.lookup import shards
    from ..render.records import lookup_files

    site = site_of(builder.env)

    def url_of(path: str) -> str:
        return builder.get_target_uri(site.docname(site.catalog.files[path]))

    return shards(list(lookup_files(site.index, url_of, "source" in site.settings.sections)))


def add_to_context(
    app: Sphinx, docname: str, _: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    site = site_of(app.env)
    if docname == "search" and site.edition is Edition.WEB:
        data: dict[str, Any] = {"data-prefix": site.settings.output + "/"}
        app.add_js_file("autokw/search.js", loading_method="defer", **data)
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
