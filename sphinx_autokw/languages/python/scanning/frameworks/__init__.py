"""What frameworks make of a file's code: routes, commands, options and settings.

Each module holds the conventions of a few libraries as tables, and reads the finished walk by them.
"""

from __future__ import annotations

from typing import NamedTuple

from msgspec.structs import replace

from .....model.facts import Option
from .....model.kinds import KeywordKind
from .....model.wiring import Wiring
from .code import Code
from .commands import FunctionCommands, class_commands
from .options import OptionReader, without_markup
from .parsers import Parsers
from .requests import address_constants, requests
from .route_lists import read_route_lists
from .routers import Routing
from .routes import read_routes
from .settings import settings_classes

__all__ = ["Code", "read_frameworks"]


class Declared(NamedTuple):
    """What one file declares to its frameworks, and asks of them."""

    wiring: Wiring
    options: tuple[Option, ...]
    #: Each a term, its kind and its line.
    keywords: list[tuple[str, KeywordKind, int]]


def read_frameworks(code: Code) -> Declared:
    """Apply every framework's conventions to a file."""
    routing = Routing(code)
    read_routes(routing)
    read_route_lists(routing)
    functions, parsers = FunctionCommands(code), Parsers(code)
    classes = (replace(each, help=without_markup(each.help)) for each in class_commands(code))
    commands = sorted(
        (*functions.commands.values(), *parsers.commands(), *classes), key=lambda each: each.line
    )
    computed = [
        each for each in commands if each.library == "argparse" and not (each.name or each.is_program)
    ]
    options = sorted(OptionReader(code, parsers, commands).options(), key=lambda option: option.line)
    settings = list(settings_classes(code))
    keywords = [
        (flag, KeywordKind.OPTION, each.line)
        for each in options
        for flag in each.flags
        if not each.is_positional
    ]
    keywords += [
        (name, KeywordKind.ENV, line)
        for cls, is_proven in settings
        if is_proven
        for name, line in cls.variables()
    ]
    wiring = Wiring(
        routers=tuple(routing.routers.values()),
        mounts=(*routing.mounts, *functions.mounts),
        routes=tuple(sorted(routing.routes, key=lambda route: route.line)),
        commands=tuple(each for each in commands if each not in computed),
        requests=tuple(sorted(requests(code, routing.seen), key=lambda request: request.offset)),
        constants=address_constants(code),
        settings=tuple(cls for cls, _ in settings),
        computed_commands=tuple(each.line for each in computed),
    )
    return Declared(wiring, tuple(options), keywords)
