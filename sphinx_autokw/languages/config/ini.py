"""INI: its sections, and the keys above the first of them. `configparser` tells no lines."""

from __future__ import annotations

import re

from ...model.facts import Facts, Source
from ...model.kinds import SymbolKind
from .outline import Outline

_LINE = re.compile(
    r"^(?P<indent>[ \t]*)(?:\[(?P<section>[^\[\n][^\n]*?)\][ \t]*(?:[#;].*)?$"
    r"|(?P<key>[\w.-]+)[ \t]*(?:=|:(?!\S))|[^\s#;])",
    re.MULTILINE,
)


def scan(source: Source) -> Facts:
    """List the sections of an INI file, and the keys above the first of them."""
    entries: list[tuple[re.Match[str], str]] = []
    key_indent = None
    in_section = False
    for line in _LINE.finditer(source.text):
        indent = len(line["indent"])
        # Deeper than its key, a line carries on that key's value.
        if key_indent is not None and indent > key_indent:
            continue
        key_indent = None if line["section"] else indent
        if line["section"]:
            in_section = True
            entries.append((line, "section"))
        elif line["key"] and not in_section:
            entries.append((line, "key"))
    outline = Outline(source, ("#", ";"))
    ends = [*(line.start() for line, _ in entries[1:]), len(source.text)]
    for (line, group), end in zip(entries, ends, strict=False):
        outline.add(
            line[group].strip(), SymbolKind.KEY, line.start(group), end, label=group.removesuffix("key")
        )
    return outline.facts()
