"""The code cells of a Python notebook, scanned as one module."""

from __future__ import annotations

import re
from collections.abc import Sequence

from msgspec.structs import replace

from ...model.facts import NO_OWNER, Facts, Problem, Source, pack_spots
from ...model.kinds import ImportMark
from ..python.scanner import scan
from ..python.scanning.parsing import PARSE_ERRORS, parse

#: After any other magic that starts a cell, the cell is no Python.
_CELL_MAGIC = re.compile(r"%%(?!time|capture|prun)").match
#: IPython's own lines: magics, shell commands, requests for help, and the assignment of a command's output.
_MAGIC = re.compile(r"^[ \t]*(?:[\w, ]+= *(?=[%!]))?(?P<magic>[%!?](?:.*\\\n)*.*|[\w.]+\?\??$)", re.MULTILINE)
_TIMED = re.compile(r"^(%time(?:it)? +)(?=\w)(.*)", re.MULTILINE)
_VISIBLE = re.compile(r"[^\n]")


def with_code(document: Facts, name: str, cells: Sequence[tuple[int, str]]) -> Facts:
    """A notebook's facts as a document, with those of its code. Each cell comes with its offset."""
    pieces: list[str] = []
    reached, gap = 0, None
    for offset, cell in cells:
        code = _as_python(cell)
        if code is None and not gap:
            line = document.text.count("\n", 0, offset) + 1
            gap = Problem("A cell is not valid Python, so what it defines and uses is missing.", line)
        # Blanks keep every offset and line as it is in the listing.
        pieces += _blank(document.text[reached:offset]), code or _blank(cell)
        reached = offset + len(cell)
    module = scan(Source(name, "python", "".join(pieces) + "\n"))
    if module.problem:
        return replace(document, gap=module.problem)
    symbols = sorted((*module.symbols, *document.symbols), key=lambda symbol: symbol.line)
    positions = {id(symbol): position for position, symbol in enumerate(symbols)}
    owners = [*(positions[id(symbol)] for symbol in module.symbols), NO_OWNER]
    references = tuple(
        replace(each, packed=pack_spots((offset, line, owners[owner]) for offset, line, owner in each.spots))
        for each in module.references
    )
    return replace(
        module,
        text=document.text,
        tokens=document.tokens,
        title=document.title,
        doc=document.doc,
        gap=gap,
        symbols=tuple(symbols),
        imports=tuple(sorted((*module.imports, *document.imports), key=lambda each: each.line)),
        references=references,
        keywords=module.keywords + document.keywords,
        citations=document.citations,
    )


def as_links(document: Facts) -> Facts:
    """A notebook's facts with its hyperlinks marked, so that they are not taken for imports."""
    return replace(
        document, imports=tuple(replace(each, marks=(ImportMark.LINK,)) for each in document.imports)
    )


def _as_python(cell: str) -> str | None:
    """A cell's code at its full length, without what only IPython reads. None if it does not parse."""
    if _CELL_MAGIC(cell):
        return _blank(cell)
    timed = _TIMED.sub(lambda found: "0;".ljust(len(found[1])) + found[2], cell)
    for code in (cell, _MAGIC.sub(_without_magic, timed)):
        try:
            parse(code + "\n")
        except PARSE_ERRORS:
            continue
        return code
    return None


def _without_magic(found: re.Match[str]) -> str:
    """A number stands in for it, as a block may not be empty."""
    return found[0].removesuffix(found["magic"]) + "0" + _blank(found["magic"][1:])


def _blank(text: str) -> str:
    return _VISIBLE.sub(" ", text)
