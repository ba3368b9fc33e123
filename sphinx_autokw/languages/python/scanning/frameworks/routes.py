"""The routes that FastAPI, Starlette and Flask are given by a router's decorators and methods."""

from __future__ import annotations

from typing import NamedTuple

from .....model.wiring import Mount, Route, Template
from ... import expressions as step
from ...conventions import HTTP_METHODS
from ..literals import keyword_of, last_name, text_of, texts_of
from ..parsing import cst
from .code import Call, argument, keyword
from .routers import Routing

_GET: tuple[str, ...] = ("GET",)
_SOCKET = ("WEBSOCKET",)
#: By decorator: the methods of its route, unless it is given others.
_DECORATORS = {
    **{method: (method.upper(),) for method in HTTP_METHODS},
    **{"route": _GET, "api_route": _GET, "websocket": _SOCKET, "websocket_route": _SOCKET},
}
#: By method: the position of the handler among its arguments, and the methods likewise.
_ADDERS = {
    "add_url_rule": (2, _GET),
    "add_route": (1, _GET),
    "add_api_route": (1, _GET),
    "add_websocket_route": (1, _SOCKET),
    "add_api_websocket_route": (1, _SOCKET),
}


class _Mounter(NamedTuple):
    """A method that puts one router under another. An argument is a position and a keyword."""

    child: tuple[int, str]
    prefix: tuple[int, str]
    replaces_prefix: bool = False
    #: Its `name` stands before the names of the child's routes, with this between.
    separator: str = ""


_MOUNTERS = {
    "include_router": _Mounter((0, "router"), (1, "prefix")),
    "register_blueprint": _Mounter((0, "blueprint"), (1, "url_prefix"), replaces_prefix=True, separator="."),
    "mount": _Mounter((1, "app"), (0, "path"), separator=":"),
}
#: Their decorators have the same names, and stand in for a server.
_MOCKS = ("mock", "unittest", "respx", "responses", "requests_mock")


def read_routes(routing: Routing) -> None:
    """Add what the file's decorators and method calls declare."""
    code = routing.code
    for function, decorator in code.decorators():
        call = code.call_at(decorator)
        if call and call.action in _DECORATORS and (address := _address(routing, call)) is not None:
            routing.seen.add(id(decorator))
            name = text_of(keyword(call.node, "name", "endpoint")) or function.short_name
            methods, router = methods_of(call.node, _DECORATORS[call.action]), _receiver(routing, call)
            handler = step.SYMBOL + function.name
            routing.routes.append(Route(methods, address, code.line(call), router, handler, name=name))
    for call in code.calls(*_ADDERS):
        _add(routing, call)
    for call in code.calls(*_MOUNTERS):
        _mount(routing, call, _MOUNTERS[call.action])


def methods_of(call: cst.Call, default: tuple[str, ...]) -> tuple[str, ...]:
    """The methods that a call gives its route. Any, if they are computed."""
    given = keyword_of(call, "methods")
    return tuple(sorted(method.upper() for method in texts_of(given))) if given else default


def _receiver(routing: Routing, call: Call) -> str:
    return routing.router(call.receiver, call.place)


def _address(routing: Routing, call: Call) -> Template | None:
    """The address that a call gives, if it is a method of what may be a router."""
    written = argument(call.node, 0, "path", "rule")
    if not written or not call.receiver or call.callee.startswith(_MOCKS):
        return None
    address = routing.code.template(written, call.place)
    if not address or any(isinstance(part, str) and part.startswith("/") for part in address[:2]):
        return address
    is_router = _receiver(routing, call) in routing.routers or last_name(call.receiver).endswith("router")
    return address if is_router or call.action.endswith(("api_route", "url_rule")) else None


def _add(routing: Routing, call: Call) -> None:
    position, default = _ADDERS[call.action]
    view = argument(call.node, position, "view_func", "endpoint" if position == 1 else "", "route")
    address = _address(routing, call)
    if address is None or view is None or text_of(view):
        return
    name = text_of(argument(call.node, 1, "name", "endpoint")) or text_of(keyword_of(call.node, "name"))
    if isinstance(view, cst.Call) and last_name(view.func) == "as_view":
        name = name or text_of(argument(view, 0, "name"))
        default = ()
    methods = methods_of(call.node, default)
    routing.add_route(_receiver(routing, call), methods, address, view, call.place, name or last_name(view))


def _mount(routing: Routing, call: Call, mounter: _Mounter) -> None:
    child = routing.router(argument(call.node, *mounter.child), call.place)
    written = argument(call.node, *mounter.prefix)
    prefix = routing.code.template(written, call.place)
    if not child or not call.receiver:
        return
    name = text_of(keyword_of(call.node, "name")) if mounter.separator else ""
    replaces = mounter.replaces_prefix and written is not None
    routing.mounts.append(
        Mount(_receiver(routing, call), child, prefix, replaces, name and name + mounter.separator)
    )
