"""A file's source as HTML: highlighted, with an anchor for each line and a link for each name."""

from __future__ import annotations

from collections.abc import Iterator
from html import escape
from typing import Protocol

from ..model.facts import Facts, Symbol
from ..reports.addresses import anchor, form_anchor
from ..reports.files import FileReport
from ..text.tokens import CSS_CLASSES, unpack
from .definitions import Definition, definitions_of, has_entries, has_entry, plain_names

_SPANS = [f'<span class="{name}">' for name in CSS_CLASSES]


class FileAddress(Protocol):
    """Gives the escaped address of an anchor in a file's page, or None where the build has none."""

    def __call__(self, path: str, at: str, /) -> str | None: ...


def listing(report: FileReport, facts: Facts, address: FileAddress, prefix: str) -> str:
    """`prefix` goes before each id. The line numbers are drawn by CSS, and a script makes links of them."""
    text = facts.text.removesuffix("\n")
    #: By offset: all the tags that stand there, in an order that keeps links inside spans.
    tags: dict[int, str] = {}
    links = _Anchors(report, facts, address, prefix)
    starts, inside_links = {}, set[int]()
    end = 0
    for start, length, attributes in sorted(links.all()):
        if start >= end and text.find("\n", start, start + length) < 0:
            end = start + length
            starts[start] = f"<a{attributes}>"
            tags[end] = "</a>"
            inside_links.update(range(start + 1, end))
    _add_highlighting(text, facts.tokens, inside_links, tags)
    for offset, tag in starts.items():
        tags[offset] = tags.get(offset, "") + tag

    lines = _with_tags(text, tags).split("\n")
    for line, mark in links.marks:
        lines[min(line, len(lines)) - 1] += mark
    numbered = "\n</span>".join([f'<span id="{prefix}L{n}">{line}' for n, line in enumerate(lines, 1)])
    if facts.text.endswith("\n"):
        numbered += "\n"
    return (
        f'<div class="autokw-listing highlight notranslate"><pre tabindex="0">{numbered}</span></pre></div>'
    )


def _add_highlighting(text: str, tokens: bytes, inside_links: set[int], tags: dict[int, str]) -> None:
    find, tag_at = text.find, tags.get
    size = len(text)
    for start, end, style in unpack(tokens):
        if start in inside_links or end in inside_links:
            continue
        span = _SPANS[style]
        # Each line is an element of its own, so a span ends with its line.
        while start < end and start < size:
            stop = find("\n", start, end)
            if stop < 0:
                stop = end
            if start < stop:
                tags[start] = tag_at(start, "") + span
                tags[stop] = tag_at(stop, "") + "</span>"
            start = stop + 1


def _with_tags(text: str, tags: dict[int, str]) -> str:
    offsets = sorted(tags)
    pieces = [text[start:end] for start, end in zip([0, *offsets], [*offsets, None], strict=True)]
    woven = [""] * (2 * len(offsets) + 1)
    # One call escapes all the pieces. The text holds no NUL.
    woven[::2] = escape("\0".join(pieces), quote=False).split("\0")
    woven[1::2] = map(tags.__getitem__, offsets)
    return "".join(woven)


class _Anchors:
    """The links of a listing, each as its offset, length and attributes."""

    def __init__(self, report: FileReport, facts: Facts, address: FileAddress, prefix: str) -> None:
        self._report, self._facts, self._address, self._prefix = report, facts, address, prefix
        self._defined: set[int] = set()
        #: Each a line and an empty element, for an id that no link can carry. `all` fills it.
        self.marks: list[tuple[int, str]] = []

    def all(self) -> list[tuple[int, int, str]]:
        found: list[tuple[int, int, str]] = []
        definitions = definitions_of(self._facts)
        for definition in definitions.values():
            found += self._definition(definition)
        for name, plain in plain_names(definitions).items():
            if has_entry(definitions[name].symbol):
                self._mark(definitions[name].symbol.line, anchor("def", plain))
        return [*found, *self._references(), *self._imports()]

    def _definition(self, definition: Definition) -> Iterator[tuple[int, int, str]]:
        name = definition.symbol.name
        is_entered = has_entry(definition.symbol)
        for position, form in enumerate(definition.forms):
            ids, entry = [], anchor("use", name)
            if is_entered and len(definition.forms) > 1:
                ids.append(form_anchor("def", name, position))
            if form is definition.symbol:
                ids.append(anchor("def", name))
            else:
                entry = form_anchor("use", name, position)
            url = None
            if is_entered and self._can_link(form):
                url = self._address(self._report.path, entry)
            self._defined.add(form.offset)
            if url:
                yield form.offset, len(form.short_name), f' id="{self._prefix}{ids.pop()}" href="{url}"'
            for identity in ids:
                self._mark(form.line, identity)

    def _mark(self, line: int, identity: str) -> None:
        self.marks.append((line, f'<i id="{self._prefix}{identity}"></i>'))

    def _can_link(self, symbol: Symbol) -> bool:
        """Whether its name stands in the text as such, and no other definition has taken that place."""
        if not has_entries(self._facts) or symbol.offset < 0 or symbol.offset in self._defined:
            return False
        name = symbol.short_name
        return bool(name) and "\n" not in name and self._facts.text.startswith(name, symbol.offset)

    def _references(self) -> list[tuple[int, int, str]]:
        links, defined = self._report.links, self._defined
        found = []
        for position, (reference, target) in enumerate(
            zip(self._facts.references, links.references, strict=False)
        ):
            # One of no length is a call that nobody wrote, such as that of a constructor.
            if not target or not reference.length:
                continue
            at = ""
            if position in links.overloads:
                at = form_anchor("def", target.symbol, links.overloads[position])
            elif target.symbol:
                at = anchor("def", target.symbol)
            if url := self._address(target.path, at):
                length, attributes = reference.length, f' href="{url}"'
                found += [(start, length, attributes) for start in reference.offsets if start not in defined]
        return found

    def _imports(self) -> Iterator[tuple[int, int, str]]:
        for found in self._report.links.dependencies:
            start, length = found.written.offset, found.written.length
            if not found.path or start < 0 or not length:
                continue
            url = self._address(found.path, "")
            if url and self._defined.isdisjoint(range(start, start + length)):
                yield start, length, f' href="{url}"'
