"""Well-known libraries whose declarations no scanner reads. An inventory names those in use."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from .protocol import Feature

_PYTHON_COMMAND_LINES = (
    "absl.flags argh cement clickdc cliff cyclopts defopt docopt fire getopt "
    "hydra invoke jsonargparse knack plac tap tyro"
)
_PYTHON = {
    Feature.ROUTES: "aiohttp.web blacksheep bottle channels cherrypy connexion falcon "
    "flask_restful flask_restx litestar ninja pyramid robyn sanic tornado.web twisted.web.resource",
    Feature.COMMANDS: _PYTHON_COMMAND_LINES,
    Feature.OPTIONS: _PYTHON_COMMAND_LINES,
    Feature.ENVIRONMENT: "configurations confuse dynaconf envparse everett goodconf",
}
_SCRIPT = {
    Feature.ROUTES: "@adonisjs/core @hapi/hapi @nestjs/common @sveltejs/kit @trpc/server "
    "elysia h3 next restify",
    Feature.ENVIRONMENT: "@nestjs/config @t3-oss convict env-var envalid",
}
#: By language and feature: the names that they are imported by.
_UNREAD = {
    "python": _PYTHON,
    **dict.fromkeys(("javascript", "typescript", "tsx", "jsx"), _SCRIPT),
    "go": {
        Feature.COMMANDS: "github.com/alecthomas/kingpin github.com/alecthomas/kong github.com/urfave/cli",
        Feature.ENVIRONMENT: "github.com/caarlos0/env github.com/kelseyhightower/envconfig "
        "github.com/spf13/viper",
    },
    "rust": {Feature.ENVIRONMENT: "envy figment"},
}


def unread_libraries(language: str, imported: Sequence[str]) -> Iterator[tuple[Feature, str]]:
    """Each library that one of these imported names belongs to, with what it declares unread."""
    for feature, libraries in _UNREAD.get(language, {}).items():
        for name in imported:
            if found := _pattern(libraries).match(name):
                yield feature, found[1]


@cache
def _pattern(libraries: str) -> re.Pattern[str]:
    return re.compile(f"({'|'.join(map(re.escape, libraries.split()))})(?:$|[./:])")
