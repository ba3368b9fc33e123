"""The routes and the commands of a tree, each with its handler."""

from collections.abc import Iterator

from msgspec.structs import replace

from ...index.index import Index
from ...index.wiring.endpoints import Endpoint, EndpointKind
from ...languages.protocol import Feature
from ...model.facts import Option
from ...model.links import Location, Target
from ...model.markup import plain
from .rows import InventoryRows, Row, languages_without, libraries_without, written_files


def routes(index: Index) -> InventoryRows:
    """File by file, each in the order of its code."""
    rows = (
        replace(_row(index, each), group=("", Location(each.declared.path)))
        for each in _written(index, EndpointKind.ROUTE)
    )
    return InventoryRows(
        tuple(rows),
        languages_without(index, Feature.ROUTES),
        unread_libraries=libraries_without(index, Feature.ROUTES),
    )


def commands(index: Index) -> InventoryRows:
    """Program by program, each from A to Z, and then the options that no command is known to have."""
    found = _written(index, EndpointKind.COMMAND)
    programs = {name: place for place, name in enumerate(dict.fromkeys(each.name for each in found))}
    found.sort(key=lambda each: (programs[each.name], each.address.split()))
    rows = [_command(index, each) for each in found]
    paths = written_files(index)
    return InventoryRows(
        tuple(rows),
        languages_without(index, Feature.COMMANDS),
        computed=tuple(
            Location(path, line) for path in paths for line in index.facts[path].wiring.computed_commands
        ),
        unread_libraries=libraries_without(index, Feature.COMMANDS),
        loose_options=tuple(_loose_options(index, paths, rows)) if rows else (),
    )


def _written(index: Index, kind: EndpointKind) -> list[Endpoint]:
    """Those outside tests, the library's first."""
    order = {path: position for position, path in enumerate(written_files(index))}
    found = (each for each in index.endpoints.all(kind) if each.declared.path in order)
    return sorted(found, key=lambda each: order[each.declared.path])


def _row(index: Index, endpoint: Endpoint) -> Row:
    # A class may have its method from a base, which says less than the class does.
    is_inherited = endpoint.view and not (endpoint.handler and endpoint.handler.path == endpoint.view.path)
    target = endpoint.view if is_inherited else endpoint.handler
    symbol = index.calls.symbol(target) if target else None
    about = endpoint.help or (plain(symbol.doc.summary) if symbol and symbol.doc else "")
    return Row(endpoint.address, (endpoint.declared,), target, remark=about, endpoint=endpoint)


def _command(index: Index, endpoint: Endpoint) -> Row:
    path, line = endpoint.declared.path, endpoint.declared.line
    options = [_option(path, each) for each in index.facts[path].options if each.parser_line == line]
    for shared in endpoint.shared_options:
        declared = (each for each in index.facts[shared.path].options if _stands_in(each, shared))
        options += [_option(shared.path, each) for each in declared]
    return replace(_row(index, endpoint), options=tuple(dict.fromkeys(options)))


def _stands_in(option: Option, definition: Target) -> bool:
    return f"{option.owner}.".startswith(f"{definition.symbol}.")


def _option(path: str, option: Option) -> Row:
    return Row(", ".join(option.flags), (Location(path, option.line),), remark=option.help)


def _loose_options(index: Index, paths: list[str], commands: list[Row]) -> Iterator[Row]:
    """Such as those of a whole application, or of commands whose names are computed."""
    listed = {option for command in commands for option in command.options}
    for path in paths:
        if Feature.COMMANDS in index.language(path).features:
            for option in index.facts[path].options:
                if (row := _option(path, option)) not in listed and option.parser != "pytest":
                    yield replace(row, group=(option.parser, Location(path, option.parser_line)))
