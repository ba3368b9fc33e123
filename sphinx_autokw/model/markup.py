"""The small tree that docstrings and pages are made of.

Strings in it are always plain text: each output format escapes them, so scanned text can never
become markup. It is some fifty times cheaper to build and store than docutils nodes.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from enum import StrEnum, auto

from msgspec import Struct


class Tag(StrEnum):
    """What a node is. One without a comment is the HTML or SVG element of its name."""

    CODE = auto()
    EM = auto()
    STRONG = auto()
    SPAN = auto()
    #: A link to the web address in `value`.
    URL = auto()
    #: Code that a docstring names, `value` being the dotted name.
    REF = auto()
    #: A link to `place`.
    LINK = auto()
    P = auto()
    #: A heading outside the outline.
    RUBRIC = auto()
    #: `value` is its language.
    PRE = auto()
    QUOTE = auto()
    DIV = auto()
    UL = auto()
    OL = auto()
    LI = auto()
    DL = auto()
    DT = auto()
    DD = auto()
    TABLE = auto()
    TR = auto()
    TH = auto()
    TD = auto()
    #: `value` is its title, and `style` its kind.
    ADMONITION = auto()
    DETAILS = auto()
    SUMMARY = auto()
    #: Inline parts that a click on `value` shows.
    MORE = auto()
    #: The source of the file whose path is `value`.
    LISTING = auto()
    #: The search box.
    LOOKUP = auto()
    #: Hides private names.
    SWITCH = auto()
    #: The `value` of this and of its shapes is their geometry.
    SVG = auto()
    G = auto()
    RECT = auto()
    PATH = auto()
    TEXT = auto()


BLOCKS = frozenset(
    (
        Tag.P,
        Tag.RUBRIC,
        Tag.PRE,
        Tag.QUOTE,
        Tag.DIV,
        Tag.UL,
        Tag.OL,
        Tag.DL,
        Tag.TABLE,
        Tag.ADMONITION,
        Tag.DETAILS,
        Tag.LISTING,
    )
)
WEB_ONLY = (Tag.LOOKUP, Tag.SWITCH, Tag.SVG)


class Look(StrEnum):
    """The styles that writers act on. Any other style is only a class for the style sheet."""

    #: A link that is left out where it has no address.
    EXTRA = auto()
    CHIP = auto()
    CHIPS = auto()
    MARK = auto()
    #: What kind of definition an entry is.
    ABOUT = auto()
    #: The places within a file.
    SITES = auto()
    PROSE = auto()
    #: A list without bullets.
    LINES = auto()
    #: The look-up with its filters.
    FULL = auto()


class PlaceKind(StrEnum):
    """How a place is named."""

    #: By path.
    FILE = auto()
    FOLDER = auto()
    #: By its name under the prefix.
    PAGE = auto()
    #: In another project's docs, by dotted name.
    OUTSIDE = auto()
    #: In the host's own docs: the definition `anchor` of a path.
    DOCS = auto()
    #: By `autokw_source_url`.
    ORIGINAL = auto()
    #: By query string.
    LOOKUP = auto()


class Place(Struct, frozen=True, array_like=True, gc=False):
    """Somewhere a link can lead."""

    kind: PlaceKind
    name: str
    anchor: str = ""


class Node(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """One element. `style` holds CSS class names, without our prefix."""

    tag: Tag
    children: tuple[Node | str, ...] = ()
    value: str = ""
    style: str = ""
    id: str = ""
    place: Place | None = None


Part = Node | str


def plain(parts: Iterable[Part]) -> str:
    """The text of some parts, without markup."""
    return "".join(part if isinstance(part, str) else plain(part.children) for part in parts)


def descendants(parts: Iterable[Part]) -> Iterator[Node]:
    """Every node among and below the parts, in reading order."""
    for part in parts:
        if isinstance(part, Node):
            yield part
            yield from descendants(part.children)
