"""A file's source as HTML: highlighted, with an anchor for each line and a link for each name."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from html import escape
from itertools import pairwise

from ..model.facts import Facts
from ..model.markup import Place, PlaceKind
from ..reports.addresses import anchor
from ..reports.files import FileReport
from ..text.lines import Lines
from ..text.tokens import CSS_CLASSES, unpack
from .sections.analysis import by_name, has_entry

_SPANS = [f'<span class="{name}">' for name in CSS_CLASSES]
# The order of tags at one offset, which keeps links inside spans.
_END_LINK, _END_SPAN, _SPAN, _LINK = range(4)

Href = Callable[[Place], str | None]


def listing(report: FileReport, facts: Facts, href: Href, prefix: str) -> str:
    """`href` gives escaped addresses, and `prefix` goes before each id."""
    text = facts.text.removesuffix("\n")
    tags: list[tuple[int, int, str]] = []
    #: Offsets at which a span may neither start nor end.
    inside_links: set[int] = set()
    end = 0
    for start, length, attributes in sorted(_links(report, facts, href, prefix)):
        if not length:
            tags.append((start, _END_SPAN, f"<i{attributes}></i>"))
        elif start >= end and text.find("\n", start, start + length) < 0:
            end = start + length
            tags += (start, _LINK, f"<a{attributes}>"), (end, _END_LINK, "</a>")
            if facts.language != "python":
                inside_links.update(range(start + 1, end))
    for start, end, style in unpack(facts.tokens):
        if start in inside_links or end in inside_links:
            continue
        # Each line is an element of its own, so a span ends with its line.
        while (line_end := text.find("\n", start, end)) >= 0:
            if line_end > start:
                tags += (start, _SPAN, _SPANS[style]), (line_end, _END_SPAN, "</span>")
            start = line_end + 1
        if start < end:
            tags += (start, _SPAN, _SPANS[style]), (end, _END_SPAN, "</span>")
    tags.sort()

    # One call escapes all the pieces. The text holds no NUL.
    cuts = [0, *[offset for offset, _, _ in tags], len(text)]
    pieces = escape("\0".join([text[a:b] for a, b in pairwise(cuts)]), quote=False).split("\0")
    html = "".join([piece + tag[2] for piece, tag in zip(pieces, tags, strict=False)]) + pieces[-1]
    lines = "\n</span>".join(
        [f'<span id="{prefix}L{n}">{line}' for n, line in enumerate(html.split("\n"), 1)]
    )
    last_break = "\n" * facts.text.endswith("\n")
    return f'<div class="autokw-listing highlight notranslate"><pre>{lines}{last_break}</span></pre></div>'


def _links(report: FileReport, facts: Facts, href: Href, prefix: str) -> Iterator[tuple[int, int, str]]:
    """Each link's offset, length and attributes."""
    lines = None
    for name, group in by_name(facts).items():
        uses = (
            has_entry(group[0])
            and not facts.machine_made
            and href(Place(PlaceKind.FILE, report.path, anchor("use", name)))
        )
        for symbol in group:
            identity = f' id="{prefix}{anchor("def", name)}"' if symbol is group[0] else ""
            written = symbol.offset >= 0 and facts.text.startswith(symbol.short_name, symbol.offset)
            if uses and written and "\n" not in symbol.short_name:
                yield symbol.offset, len(symbol.short_name), f'{identity} href="{uses}"'
            elif identity:
                lines = lines or Lines(facts.text)
                yield lines.start(symbol.line), 0, identity
    defined = {symbol.offset for symbol in facts.symbols}
    for reference, target in zip(facts.references, report.links.references, strict=False):
        if target and (
            url := href(Place(PlaceKind.FILE, target.path, target.symbol and anchor("def", target.symbol)))
        ):
            attributes = f' href="{url}"'
            yield from [
                (offset, reference.length, attributes)
                for offset in reference.offsets
                if offset not in defined
            ]
    for found in report.links.dependencies:
        start, length = found.written.offset, found.written.length
        url = href(Place(PlaceKind.FILE, found.path)) if found.path and start >= 0 and length else None
        if url and not any(start <= offset < start + length for offset in defined):
            yield start, length, f' href="{url}"'
