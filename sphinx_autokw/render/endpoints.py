"""Routes and commands: their inventories, and what a handler's entry says of them."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby

from ..index.wiring.addresses import UNKNOWN
from ..index.wiring.endpoints import Endpoint, EndpointKind
from ..model.markup import Node, Part, Tag
from ..model.wiring import ANY_REST
from ..reports.inventories.rows import Row
from ..reports.wording import listed
from .parts import Row as Labelled
from .parts import code, line_number, muted, node, paragraph, run_of, table, to_definition, to_file, to_line

_SHOWN_IN_AN_ENTRY = 4
_LABELS = {EndpointKind.ROUTE: "Route", EndpointKind.COMMAND: "Command"}


def endpoint_rows(endpoints: Sequence[Endpoint]) -> list[Labelled]:
    """The rows of a handler's entry. Each address leads to the line that declares it."""
    rows: list[Labelled] = []
    for kind, label in _LABELS.items() if endpoints else ():
        own = {
            each.label: each.declared
            for each in reversed(endpoints)
            if each.kind is kind and each.label != UNKNOWN
        }
        links = [to_line(at.path, at.line, code(text)) for text, at in reversed(own.items())]
        rows.append((label + "s" * (len(links) > 1), run_of(links, _SHOWN_IN_AN_ENTRY)))
    return rows


def routes(rows: Sequence[Row]) -> Node:
    """A table for each file that declares some."""
    blocks = []
    for path, own in groupby(rows, key=lambda row: row.sites[0].path):
        blocks.append(node(Tag.RUBRIC, to_file(path)))
        blocks.append(table(("Method", "Address", "Handler"), map(_route, own), "inventory routes"))
    return node(Tag.DIV, *blocks)


def _route(row: Row) -> tuple[Sequence[Part], ...]:
    assert row.endpoint
    handler = _handler(row) or [code(row.endpoint.written or "…")]
    if row.is_inline and row.target and " " in row.target.symbol:
        handler = [to_definition(row.target, "a function written there")]
    if row.endpoint.is_mounted_by_tests:
        handler += " ", muted("(at the address that tests give it)")
    if row.remark:
        handler += " ", muted(row.remark)
    # A class decides for itself which methods it answers.
    methods = ", ".join(row.endpoint.methods) or ("its class's" if row.endpoint.view else "any")
    return [methods], [_declaration(row)], handler


def _declaration(row: Row) -> Node:
    return to_line(row.sites[0].path, row.sites[0].line, code(row.term.replace(ANY_REST, "…")))


def _handler(row: Row) -> list[Part]:
    return [to_definition(row.target)] if row.target else []


def commands(rows: Sequence[Row]) -> Node:
    """Each command with its help, its handler and its options."""
    return node(Tag.DIV, *(block for row in rows for block in _command(row)))


def _command(row: Row) -> list[Node]:
    assert row.endpoint
    at = row.sites[0]
    title = f"A program whose parser is in {at.path}" if row.term == UNKNOWN else row.term
    blocks = [node(Tag.RUBRIC, to_line(at.path, at.line, title))]
    about: list[Part] = [row.remark, " "] if row.remark else []
    if row.target:
        about.append(muted("Runs code inside " if row.is_inline else "Runs ", *_handler(row), "."))
    if about:
        blocks.append(paragraph(*about))
    if row.options:
        blocks.append(option_table(row.options))
    if partly := row.endpoint.partly_shared_options:
        sources = listed([to_definition(each) for each in partly])
        blocks.append(paragraph("It also takes some of ", *sources, ".", style="muted"))
    return blocks


def option_table(rows: Sequence[Row]) -> Node:
    """Options with their help, each leading to its line."""
    cells = (
        ([code(row.term)], [row.remark], [line_number(row.sites[0].path, row.sites[0].line)]) for row in rows
    )
    return table(("Option", "Help", "Declared at"), cells, "inventory options")
