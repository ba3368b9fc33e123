"""The applications and routers that a file makes, and the handlers that it gives them."""

from __future__ import annotations

from typing import NamedTuple

from .....model.kinds import VALUE_KINDS
from .....model.wiring import Mount, Route, Router, Template
from ... import expressions as step
from ..literals import dotted_name, keyword_of, last_name, positional, text_of
from ..parsing import cst
from .code import Code, Place, argument


class _Maker(NamedTuple):
    """A class whose instances have routes."""

    is_application: bool = False
    #: The keyword of its prefix.
    prefix: str = ""
    #: Its first argument stands before the names of its routes, with this between.
    separator: str = ""


#: By the end of the class's name, as projects derive their own.
_MAKERS = {
    "FastAPI": _Maker(is_application=True),
    "Starlette": _Maker(is_application=True),
    "Flask": _Maker(is_application=True),
    "Quart": _Maker(is_application=True),
    "Router": _Maker(prefix="prefix"),
    "Blueprint": _Maker(prefix="url_prefix", separator="."),
}
_APPLICATION_NAMES = ("app", "application")
#: Calls round a view that leave it the handler.
_MAX_WRAPPERS = 5


class Routing:
    """Collects the routers, mounts and routes of one file."""

    def __init__(self, code: Code) -> None:
        self.code = code
        self.routers: dict[str, Router] = {}
        self.mounts: list[Mount] = []
        self.routes: list[Route] = []
        #: The ids of the calls that have been read as routes.
        self.seen: set[int] = set()
        for variable in code.found.definitions:
            if variable.kind in VALUE_KINDS and isinstance(variable.node, cst.Call):
                self._note(variable.name, variable.node, Place(variable.scope, variable.offset))

    def router(self, node: cst.CSTNode | None, place: Place) -> str:
        """What `model.wiring` calls the router that an expression stands for."""
        name = self.code.own_name(node, place)
        if name and name not in self.routers:
            value, there = self.code.value(node, place)
            self._note(name, value, there)
        if name in self.routers:
            return name
        # What a function returns is among the routers that it makes.
        return self.code.expression(node, place).removesuffix(f" {step.CALL}")

    def _note(self, name: str, value: cst.CSTNode | None, place: Place) -> None:
        made = last_name(value.func) if isinstance(value, cst.Call) else ""
        maker = next((maker for suffix, maker in _MAKERS.items() if made.endswith(suffix)), None)
        if maker and isinstance(value, cst.Call):
            self.add_router(name, maker, value, place)
        elif name.rpartition(".")[2] in _APPLICATION_NAMES:
            self.routers[name] = Router(name, is_application=True)

    def add_router(self, name: str, maker: _Maker, call: cst.Call, place: Place) -> None:
        """Note the router that a call makes."""
        prefix = self.code.template(keyword_of(call, maker.prefix), place)
        own = text_of(argument(call, 0, "name")) if maker.separator else ""
        self.routers[name] = Router(name, prefix, own and own + maker.separator, maker.is_application)

    def add_route(
        self,
        router: str,
        methods: tuple[str, ...],
        address: Template,
        view: cst.CSTNode | None,
        place: Place,
        name: str = "",
    ) -> None:
        """Note a route whose handler is passed as a value."""
        view = _unwrapped(self.code.value(view, place)[0] if self._is_wrapped(view, place) else view)
        written = "lambda" if isinstance(view, cst.Lambda) else dotted_name(view) if view else ""
        handler = self.code.expression(view, place)
        line = self.code.lines.at(place.offset)
        self.routes.append(Route(methods, address, line, router, handler, written=written, name=name))

    def _is_wrapped(self, view: cst.CSTNode | None, place: Place) -> bool:
        """Whether it is a variable that holds `View.as_view()` or the like."""
        value = self.code.value(view, place)[0]
        return isinstance(value, cst.Call) and _unwrapped(value) is not value


def _unwrapped(view: cst.CSTNode | None) -> cst.CSTNode | None:
    """`View` for `login_required(View.as_view())`."""
    for _ in range(_MAX_WRAPPERS):
        if not isinstance(view, cst.Call):
            break
        if isinstance(view.func, cst.Attribute) and view.func.attr.value == "as_view":
            return view.func.value
        given = positional(view)
        # What a class is given is no view that it wraps.
        if (
            not given
            or last_name(view.func)[:1].isupper()
            or not isinstance(given[0], (cst.Name, cst.Attribute, cst.Call))
        ):
            break
        view = given[0]
    return view
