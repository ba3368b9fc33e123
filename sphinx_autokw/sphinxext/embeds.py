"""What the directives of each document take from the map. It is kept in the domain's data."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from sphinx.environment import BuildEnvironment


class Embed(NamedTuple):
    """What one directive shows."""

    #: The page that its sections come from, or nothing if its argument names none.
    page: str
    #: The hash of that page when the directive was read.
    digest: str
    #: Its argument, which may come to mean another page.
    argument: str | None = None
    prefix: str = ""
    sections: tuple[str, ...] = ()
    #: For a directive that takes nothing from a page: its packed `Question`. `digest` is then its answer's.
    question: bytes = b""


def embeds_of(env: BuildEnvironment) -> dict[str, list[Embed]]:
    """By docname."""
    embeds: dict[str, list[Embed]] = env.domaindata["autokw"]["embeds"]
    return embeds
