"""The look-up's data in the output folder, and its part in the theme's own search."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

from .editions import Edition, writes_web_pages
from .files import remove, write_if_changed
from .site import site_of

if TYPE_CHECKING:
    from sphinx.application import Sphinx
    from sphinx.builders import Builder


def write_data(builder: Builder, is_outdated: bool) -> None:
    site, folder = site_of(builder.env), Path(builder.outdir, "_static", "autokw")
    if not writes_web_pages(builder) or (not is_outdated and (folder / "lookup/index.js").exists()):
        return
    scripts = _lookup_scripts(builder) if site.edition is Edition.WEB else {}
    for name, script in scripts.items():
        write_if_changed(folder / "lookup" / name, script.encode())
    for file in list(folder.glob("lookup/*.js")):
        if file.name not in scripts and file.read_bytes().startswith(b"autokwLookup("):
            remove(file, folder)


def _lookup_scripts(builder: Builder) -> dict[str, str]:
    from ..render.lookup import shards
    from ..render.lookup_entries import lookup_files

    site = site_of(builder.env)

    def url_of(path: str) -> str:
        return builder.get_target_uri(site.docname(site.catalog.files[path]))

    return shards(list(lookup_files(site.reports, url_of, "source" in site.settings.sections)))


def add_to_search_page(app: Sphinx, docname: str, *_: object) -> None:
    site = site_of(app.env)
    if docname == "search" and site.edition is Edition.WEB:
        data: dict[str, Any] = {"data-prefix": site.settings.output + "/"}
        app.add_js_file("autokw/search.js", loading_method="defer", **data)
