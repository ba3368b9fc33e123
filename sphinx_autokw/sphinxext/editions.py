"""What each builder gets of the generated pages."""

from __future__ import annotations

from enum import Enum, auto
from typing import TYPE_CHECKING

from ..settings import Settings

if TYPE_CHECKING:
    from sphinx.builders import Builder

_ASSEMBLING = ("latex", "man", "singlehtml", "texinfo")
_PLAIN = ("text", "xml", "pseudoxml")
#: They work on what people wrote. A docstring's dead link is no fault of the docs.
CHECKERS = ("gettext", "linkcheck", "dummy", "spelling")


class Edition(Enum):
    #: A file for each page, with an anchor for each line.
    WEB = auto()
    #: A file for each page, made of docutils nodes.
    PLAIN = auto()
    #: One document, in which all pages follow the front page.
    BOOK = auto()
    #: No generated pages.
    NONE = auto()


def writes_web_pages(builder: Builder) -> bool:
    """An e-book is HTML too, but with no scripts and little CSS."""
    return builder.format == "html" and builder.name != "epub"


def is_assembling(builder: Builder) -> bool:
    """Whether it joins all documents into one."""
    names = (getattr(kind, "name", "") for kind in type(builder).__mro__)
    return any(name in _ASSEMBLING for name in names)


def edition_of(builder: Builder, settings: Settings) -> Edition:
    if not settings.generate or builder.name in CHECKERS:
        return Edition.NONE
    if is_assembling(builder):
        if settings.book:
            return Edition.BOOK
        return Edition.NONE
    if writes_web_pages(builder):
        return Edition.WEB
    if settings.book or builder.name in _PLAIN:
        return Edition.PLAIN
    return Edition.NONE
