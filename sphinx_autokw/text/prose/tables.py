"""rst's grid and simple tables, cut into cells by docutils."""

from __future__ import annotations

from typing import Any

from ...model.markup import Node, Tag
from .directives import Read, preformatted
from .indentation import dedented


def table(lines: list[str], read: Read) -> list[Node]:
    """A table, or the lines as they are if it is malformed or its cells span others."""
    from docutils.parsers.rst import tableparser  # Few texts have a table, and the import is slow.
    from docutils.statemachine import StringList

    parser: Any = tableparser.GridTableParser() if lines[0][0] == "+" else tableparser.SimpleTableParser()
    if lines[0][0] == "+" and len(set(map(len, lines))) > 1:
        return preformatted(lines)
    try:
        _, head, body = parser.parse(StringList(lines))
    except (tableparser.TableMarkupError, AssertionError, IndexError):
        return preformatted(lines)
    if not body or any(cell is None or cell[0] or cell[1] for row in head + body for cell in row):
        return preformatted(lines)
    rows = (
        Node(
            Tag.TR,
            tuple(Node(tag, tuple(read(dedented([line.rstrip() for line in cell[3]])))) for cell in row),
        )
        for tag, part in ((Tag.TH, head), (Tag.TD, body))
        for row in part
    )
    return [Node(Tag.TABLE, tuple(rows))]
