"""The look-up's data in the output folder, and its part in the theme's own search."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..model.record import digest
from ..reports.addresses import LOOKUP
from ..store.version import code_version
from .editions import Edition, writes_web_pages
from .files import remove, write_if_changed
from .site import site_of

if TYPE_CHECKING:
    from sphinx.application import Sphinx
    from sphinx.builders import Builder

    from ..reports.search import SearchData

#: Each shard is a script that makes this one call, since a page opened from `file://` cannot fetch.
_CALL = b"autokwLookup("


def write_data(builder: Builder, is_outdated: bool) -> None:
    """A shard's file ends in its stamp, so one that is up to date is neither made nor read whole."""
    site, folder = site_of(builder.env), Path(builder.outdir, "_static", "autokw")
    if not writes_web_pages(builder) or (not is_outdated and (folder / "lookup/index.js").exists()):
        return
    stamps = {}
    if site.edition is Edition.WEB:
        data = _search_data(builder)
        stamps = data.stamps
        for name, stamp in stamps.items():
            file = folder / "lookup" / f"{name}.js"
            ending = f");//{digest(stamp, code_version())}\n".encode()
            if not _ends_with(file, ending):
                # Without a `<`, the data is inert also where a tool puts it inside a page.
                shard = data[name].replace(b"<", rb"\u003c")
                write_if_changed(file, b'%b"%b",%b%b' % (_CALL, name.encode(), shard, ending))
    for file in list(folder.glob("lookup/*.js")):
        if file.stem not in stamps and file.read_bytes().startswith(_CALL):
            remove(file, folder)


def _ends_with(file: Path, ending: bytes) -> bool:
    try:
        with file.open("rb") as stream:
            stream.seek(-len(ending), os.SEEK_END)
            return stream.read() == ending
    except OSError:
        return False


def _search_data(builder: Builder) -> SearchData:
    from ..reports.search import SearchData

    site = site_of(builder.env)
    pages = site.reports.file_pages, site.reports.folder_pages
    urls = {path: builder.get_target_uri(site.docname(page)) for each in pages for path, page in each.items()}
    return SearchData(site.reports.index, urls, site.settings.sections)


def add_to_search_page(app: Sphinx, docname: str, *_: object) -> None:
    """Make the theme's page of results lead on to the look-up."""
    site = site_of(app.env)
    if docname == "search" and site.edition is Edition.WEB:
        data: dict[str, Any] = {
            "data-prefix": site.settings.output + "/",
            "data-lookup": app.builder.get_relative_uri(docname, site.docname(LOOKUP)),
        }
        app.add_js_file("autokw/search.js", loading_method="defer", **data)
