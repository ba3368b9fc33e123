"""How the address of a request is compared with that of a route."""

from __future__ import annotations

import re
from enum import IntEnum
from functools import cache
from typing import NamedTuple

#: Stands for a part of an address that is not known.
UNKNOWN = "…"
_PARAMETER = re.compile(r"(\{[^{}]*(?:\{[\d,]+\}[^{}]*)*\}|<[^<>]*>|(?<![\w:]):[A-Za-z_]\w*\??|…)")
_TAKES_THE_REST = re.compile(r"\{\*.*|\{\w+:path\}|<path:.*").fullmatch
_TAKES_A_NUMBER = re.compile(r"\{\w+:int\}|<int\b.*").fullmatch
_ORIGIN = re.compile(r"(?:https?:|wss?:|…:)?//([^/:]*)[^/]*")
#: The hosts that stand for the project's own server.
_IS_OWN_HOST = re.compile(r"localhost|127\.0\.0\.1|0\.0\.0\.0|test(?:server)?|…").fullmatch


class Fit(IntEnum):
    """How closely a route's segment describes a request's."""

    REST = 1
    PARAMETER = 2
    TYPED = 3
    LITERAL = 4


class Path(NamedTuple):
    """An address, split at its slashes."""

    segments: tuple[str, ...]
    #: Further segments may stand before these.
    has_base: bool
    ends_in_slash: bool


def joined(*parts: str) -> str:
    """Prefixes and an address as one. A slash stands between two parts that bring none."""
    address = ""
    for part in filter(None, parts):
        address = f"{address.removesuffix('/')}/{part.removeprefix('/')}" if address else part
    return address if address.startswith(("/", UNKNOWN)) else f"/{address}"


def path_of_route(address: str) -> Path:
    """Split a route's whole address."""
    rest = address.lstrip(UNKNOWN + "/")
    return Path(tuple(filter(None, rest.split("/"))), UNKNOWN in address[:2], address.endswith("/"))


def path_of_request(address: str) -> Path | None:
    """Split a request's address. None if it is for another server, or says too little."""
    if origin := _ORIGIN.match(address):
        if not _IS_OWN_HOST(origin[1]):
            return None
        address = address[origin.end() :] or "/"
    address = re.split("[?#]", address)[0]
    path = path_of_route(address)
    # A generated client spells a parameter as its route does.
    segments = [UNKNOWN if _PARAMETER.fullmatch(each) else each for each in path.segments]
    if not address or (path.has_base and not literals(tuple(segments[:1]))):
        return None
    return path._replace(segments=tuple(segments))


def literals(segments: tuple[str, ...]) -> list[str]:
    """The segments that hold no parameter."""
    return [each for each in segments if not _PARAMETER.search(each)]


def parameter_names(address: str) -> set[str]:
    """The words in a route's parameters."""
    return {word for parameter in _PARAMETER.findall(address) for word in re.findall(r"\w+", parameter)}


def fit(route: Path, request: Path) -> tuple[bool, tuple[int, ...], bool] | None:
    """How well a route answers a request, the best the greatest. None if it does not."""
    whole = _fits(route.segments, request.segments)
    if whole is not None:
        # With the last, a route that ends here goes before one that would take more.
        return True, (*whole, Fit.LITERAL), route.ends_in_slash == request.ends_in_slash
    # Where the start of one is not known, it may be the end of the other. It must then start with a word.
    starts = []
    if route.has_base and literals(route.segments[:1]):
        starts += [(route.segments, request.segments[at:]) for at in range(1, len(request.segments))]
    if request.has_base:
        starts += [(route.segments[at:], request.segments) for at in range(1, len(route.segments))]
    ends = [found for pair in starts if (found := _fits(*pair)) and found[0] is Fit.LITERAL]
    return (False, (len(max(ends)), *max(ends)), True) if ends else None


def _fits(route: tuple[str, ...], request: tuple[str, ...]) -> tuple[Fit, ...] | None:
    if not route:
        return None if request else ()
    first, rest = route[0], route[1:]
    if _TAKES_THE_REST(first):
        taken = len(request) - len(rest)
        after = _fits(rest, request[taken:]) if taken >= 0 else None
        return None if after is None else (Fit.REST, *after)
    own = _segment_fit(first, request[0]) if request else None
    after = _fits(rest, request[1:]) if own else None
    if own and after is not None:
        return own, *after
    return _fits(rest, request) if first.rstrip("}>").endswith("?") else None


def _segment_fit(pattern: str, segment: str) -> Fit | None:
    if not _PARAMETER.search(pattern):
        return Fit.LITERAL if pattern == segment else None
    if _TAKES_A_NUMBER(pattern) and UNKNOWN not in segment:
        return Fit.TYPED if segment.isdigit() else None
    if _PARAMETER.fullmatch(pattern):
        return Fit.PARAMETER
    return Fit.TYPED if _regex_of(pattern).fullmatch(segment) else None


@cache
def _regex_of(pattern: str) -> re.Pattern[str]:
    """For a segment that is part text and part parameter, as `report.<format>` is."""
    return re.compile(".+?".join(map(re.escape, _PARAMETER.split(pattern)[::2])))
