"""The routes and the commands of a tree, each with its handler."""

from collections.abc import Iterator

from msgspec.structs import replace

from ...index.index import Index
from ...index.wiring.addresses import UNKNOWN
from ...index.wiring.endpoints import Endpoint, EndpointKind
from ...languages.protocol import Feature
from ...model.facts import Option
from ...model.kinds import FUNCTION_KINDS
from ...model.links import Script, Target
from ...model.markup import plain
from ..wording import as_sentence
from .inputs import option_row
from .rows import Findings, InventoryRows, Row, TreeFindings, at, is_library, languages_without


def findings_in(index: Index, path: str) -> Findings:
    """The routes and commands that a file declares."""
    wiring = index.facts[path].wiring
    declared = index.endpoints.declared_in(path) if wiring.routes or wiring.commands else []
    # Several tests may mount one route at one address.
    routes = {(each.label, each.declared): each for each in declared if each.kind is EndpointKind.ROUTE}
    return {
        "routes": [_row(index, each) for each in routes.values() if not _only_forwards(each)],
        "commands": [_command(index, each) for each in declared if each.kind is EndpointKind.COMMAND],
        "computed commands": [at(path, line) for line in wiring.computed_commands],
    }


def _only_forwards(route: Endpoint) -> bool:
    """A framework's own code passes on whatever address and handler it is given."""
    return not (route.handler or route.view or route.address.strip(f"/{UNKNOWN}"))


def routes(index: Index, found: TreeFindings) -> InventoryRows:
    """File by file, each in the order of its code."""
    return InventoryRows(
        tuple(found["routes"]),
        languages_without(index, Feature.ROUTES),
        unread_libraries=found.unread_libraries(Feature.ROUTES),
    )


def commands(index: Index, found: TreeFindings) -> InventoryRows:
    """Program by program, each from A to Z, and then the options that no command is known to have."""
    rows = found["commands"]
    declared = {row.endpoint.name for row in rows if row.endpoint}
    # A program is a command too, however it reads its arguments.
    rows += [
        Row(each.name, (each.declared,), each.target, endpoint=_as_command(each))
        for each in ({each.name: each for each in reversed(index.entry_points)}.values() if rows else ())
        if each.name not in declared and each.target.symbol and is_library(index, each.target.path)
    ]
    programs = {name: place for place, name in enumerate(dict.fromkeys(row.term.split()[0] for row in rows))}
    rows.sort(key=lambda row: (programs[row.term.split()[0]], row.term.split()))
    return InventoryRows(
        tuple(rows),
        languages_without(index, Feature.COMMANDS),
        computed=found.sites("computed commands"),
        unread_libraries=found.unread_libraries(Feature.COMMANDS),
        loose_options=tuple(_loose_options(index, found["options"], rows)) if rows else (),
    )


def _as_command(script: Script) -> Endpoint:
    return Endpoint(EndpointKind.COMMAND, script.name, script.declared, script.target, name=script.name)


def _row(index: Index, endpoint: Endpoint) -> Row:
    # A class may have its method from a base, which says less than the class does.
    is_inherited = endpoint.view and not (endpoint.handler and endpoint.handler.path == endpoint.view.path)
    target = endpoint.view if is_inherited else endpoint.handler
    symbol = index.calls.symbol(target) if target else None
    about = endpoint.help or (plain(symbol.doc.summary) if symbol and symbol.doc else "")
    is_main = target and target.symbol == "main" and endpoint.kind is EndpointKind.COMMAND
    if not about and target and is_main and (doc := index.facts[target.path].doc):
        about = plain(as_sentence(doc.summary))
    at = endpoint.declared
    is_around = symbol and target and target.path == at.path and symbol.line <= at.line <= symbol.end_line
    # A decorator's line, or a class's own, may count as part of a definition too.
    is_inline = bool(
        is_around
        and symbol
        and symbol.kind in FUNCTION_KINDS
        and (symbol.line < at.line or " " in symbol.name)
    )
    return Row(endpoint.address, (at,), target, remark=about, endpoint=endpoint, is_inline=is_inline)


def _command(index: Index, endpoint: Endpoint) -> Row:
    path, line = endpoint.declared.path, endpoint.declared.line
    options = [option_row(path, each) for each in index.facts[path].options if each.parser_line == line]
    for shared in endpoint.shared_options:
        declared = (each for each in index.facts[shared.path].options if _stands_in(each, shared))
        options += [option_row(shared.path, each) for each in declared]
    return replace(_row(index, endpoint), options=tuple(dict.fromkeys(options)))


def _stands_in(option: Option, definition: Target) -> bool:
    return f"{option.owner}.".startswith(f"{definition.symbol}.")


def _loose_options(index: Index, options: list[Row], commands: list[Row]) -> Iterator[Row]:
    """Such as those of a whole application, or of commands whose names are computed."""
    listed = {option for command in commands for option in command.options}
    for row in options:
        has_commands = Feature.COMMANDS in index.language(row.sites[0].path).features
        if has_commands and replace(row, group=None) not in listed and row.group and row.group[0] != "pytest":
            yield row
