"""The small tree that docstrings and pages are made of.

Strings in it are always plain text: each output format escapes them, so scanned text can never
become markup. It is some fifty times cheaper to build and store than docutils nodes.

Inline tags
    `code`, `em`, `strong`, `span`; `url` (to the web address in `value`); `ref` (code that a
    docstring names, `value` being the dotted name); `link` (to `place`).

Block tags
    `p`, `rubric` (a heading outside the outline), `pre` (`value` is its language), `quote`, `div`,
    `ul` and `ol` of `li`, `dl` of `dt` and `dd`, `table` of `tr` of `th` and `td`,
    `admonition` (`value` is its title, `style` its kind), `details` (a `summary`, then blocks).

Tags that only pages use
    `more` (inline parts that a click on `value` shows), `listing` (the source of the file whose path
    is `value`), `lookup` (the search box), `switch` (hides private names), and `svg` of `g`, `rect`,
    `path` and `text`, whose `value` is their geometry.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from msgspec import Struct

BLOCKS = frozenset(
    ("p", "rubric", "pre", "quote", "div", "ul", "ol", "dl", "table", "admonition", "details", "listing")
)
WEB_ONLY = ("lookup", "switch", "svg")


class Place(Struct, frozen=True, array_like=True, gc=False):
    """Somewhere a link can lead."""

    #: `file` or `folder` (by path), `page` (by its name under the prefix), `outside` (by dotted name),
    #: `docs` (the host's own, for the definition `anchor` of a path), `original` (by `autokw_source_url`)
    #: or `lookup` (by query string).
    kind: str
    name: str
    anchor: str = ""


class Node(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """One element. `style` holds CSS class names, without our prefix."""

    tag: str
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
