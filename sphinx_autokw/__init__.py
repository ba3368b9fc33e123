"""A map of your whole repository inside your Sphinx site."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sphinx.application import Sphinx
    from sphinx.util.typing import ExtensionMetadata

__all__ = ["setup"]


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register the extension. Sphinx calls this for `extensions = ["sphinx_autokw"]`."""
    # Scan workers import this package too, and they have no use for Sphinx.
    from .sphinxext.extension import register

    return register(app)
