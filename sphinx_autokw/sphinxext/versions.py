"""The version of a site's data, which keeps a returning reader's browser from using an earlier build's.

It stands in one small file that `data.js` loads past the cache, so no page changes with it.
"""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

from .editions import Edition
from .files import write_if_changed
from .site import site_of

if TYPE_CHECKING:
    from sphinx.builders import Builder


def write_version(builder: Builder, version: str) -> None:
    """Call it when all the data is written, or a browser might keep the old data under the new version."""
    if site_of(builder.env).edition is Edition.WEB:
        file = Path(builder.outdir, "_static/autokw/version/data.js")
        write_if_changed(file, f'autokwData("?version","{version}");\n'.encode())


def version_search_index(context: dict[str, Any], version: str) -> None:
    """Make the theme's search page ask for Sphinx's index by version too, as it lists our pages."""
    pathto = context["pathto"]

    def versioned(name: str, *arguments: Any, **options: Any) -> str:
        address: str = pathto(name, *arguments, **options)
        return f"{address}?v={version}" if name == "searchindex.js" else address

    context["pathto"] = versioned
