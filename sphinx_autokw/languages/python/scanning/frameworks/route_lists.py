"""Routes that stand in lists: Django's URL patterns, with those of its REST framework, and Starlette's."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator

from .....model.wiring import ANY_REST, Computed, Mount, Route, Router, Template
from ... import expressions as step
from ..literals import keyword_of, last_name, positional, text_of
from ..parsing import cst
from .code import Call, Place, argument, assignment, statements
from .routers import Routing
from .routes import methods_of

#: By the function that makes an entry: the packages that it comes from.
_ENTRIES = {
    **dict.fromkeys(("path", "re_path", "url"), ("django.urls.", "django.conf.urls.")),
    **dict.fromkeys(("Route", "WebSocketRoute", "Mount"), ("starlette.", "fastapi.")),
}
#: They give back the entries that they are given.
_PASS_ON = ("format_suffix_patterns", "list", "tuple")
_GROUP = re.compile(r"\((?:\?P<(\w+)>)?((?:\\.|\[[^]]*\]|[^()\\]|\([^()]*\))*)\)").sub
#: By the method of a view set: the HTTP method that leads to it, and whether it is for one row.
_VIEW_SET_ACTIONS = {
    "list": ("GET", False),
    "create": ("POST", False),
    "retrieve": ("GET", True),
    "update": ("PUT", True),
    "partial_update": ("PATCH", True),
    "destroy": ("DELETE", True),
}


def read_route_lists(routing: Routing) -> None:
    """Add the entries of the file's lists, and what includes them."""
    code = routing.code
    _read_root_configurations(routing)
    if code.packages.isdisjoint(("django", "starlette", "fastapi", "rest_framework")):
        return
    lists = _Lists(routing)
    lists.read_variables()
    for call in code.calls("Starlette", "FastAPI", "Router", "APIRouter"):
        if routes := keyword_of(call.node, "routes") or (
            argument(call.node, 0) if call.action == "Router" else None
        ):
            lists.read_router(call, routes)
    # Those that a function returns, or that are put together in some other way.
    for call in code.calls(*_ENTRIES):
        lists.read_entry("", call)
    if "rest_framework" in code.packages:
        _read_view_sets(routing)


def _read_root_configurations(routing: Routing) -> None:
    """Django serves the module that its settings name, and a test may name another."""
    code, key = routing.code, "ROOT_URLCONF"
    values = [keyword_of(call.node, key) for call in code.calls("override_settings", "settings", "configure")]
    values.append(getattr(code.definitions.get(key), "node", None))
    for value in filter(None, values):
        module = text_of(value)
        if module or last_name(value) == "__name__":
            routing.routers[key] = Router(key, is_application=True)
            routing.mounts.append(Mount(key, _patterns_of(module) if module else "urlpatterns"))


def _patterns_of(module: str) -> str:
    return f"{step.PATH}{module}.urlpatterns"


class _Lists:
    def __init__(self, routing: Routing) -> None:
        self._routing, self._code = routing, routing.code

    def read_variables(self) -> None:
        """Each variable of the module that holds entries is a router."""
        place = Place(self._code.scope, sys.maxsize)
        app_name = text_of(getattr(self._code.definitions.get("app_name"), "node", None))
        for name, value in filter(None, map(_addition, statements(self._code.module))):
            if name == "urlpatterns" or any(self._entry(item) for item in _items(value)):
                namespace = f"{app_name}:" if app_name and name == "urlpatterns" else ""
                self._routing.routers[name] = Router(name, namespace=namespace)
                self._read(name, value, place)

    def read_router(self, call: Call, routes: cst.CSTNode) -> None:
        """Read the `routes` that an application or a router is made with."""
        variable = self._code.found.assigned.get(id(call.node))
        after = Place(call.place.scope, sys.maxsize)
        name = self._routing.router(variable, after) if variable else ""
        if name not in self._routing.routers:
            name = self._inner_router(call, is_application=not call.action.endswith("Router"))
        self._read(name, routes, call.place)

    def _inner_router(self, call: Call, is_application: bool = False, namespace: str = "") -> str:
        """One that no variable holds."""
        name = f"{call.access.within}.{len(self._routing.routers)}"
        self._routing.routers[name] = Router(name, namespace=namespace, is_application=is_application)
        return name

    def _entry(self, node: cst.CSTNode) -> Call | None:
        call = self._code.call_at(node)
        return call if call and call.callee.startswith(_ENTRIES.get(call.action, ())) else None

    def _read(self, router: str, value: cst.CSTNode, place: Place) -> None:
        if self._code.own_name(value, place) not in self._routing.routers:
            value = self._code.value(value, place)[0] or value
        for item in _items(value):
            call = self._code.call_at(item)
            if call and self._entry(item):
                self.read_entry(router, call)
            elif call and call.action == "i18n_patterns":
                inner = self._inner_router(call)
                self._routing.mounts.append(Mount(router, inner, ("<language?>/",)))
                for each in call.node.args:
                    self._read(inner, each.value, place)
            elif (child := self._child(item, place)) and child != router:
                self._routing.mounts.append(Mount(router, child))

    def _child(self, node: cst.CSTNode, place: Place) -> str:
        """The router behind a list of entries that is named."""
        if isinstance(node, cst.Attribute) and node.attr.value in ("urls", "routes"):
            owner = self._routing.router(node.value, place)
            if owner in self._routing.routers or last_name(node.value).endswith("router"):
                return owner
        return self._routing.router(node, place)

    def read_entry(self, router: str, call: Call) -> None:
        """Read one entry of a list, unless that has been done."""
        routing, node = self._routing, call.node
        written = argument(node, 0, "route", "path")
        if id(node) in routing.seen or not written or not self._entry(node):
            return
        routing.seen.add(id(node))
        if isinstance(written, cst.Call) and len(positional(written)) == 1 and "_" in last_name(written.func):
            written = positional(written)[0]  # Marked for translation.
        address = self._code.template(written, call.place)
        if call.action in ("re_path", "url"):
            address = _without_regex(address)
        view, name = argument(node, 1, "view", "endpoint", "app", "routes"), text_of(keyword_of(node, "name"))
        if call.action == "Mount" and view:
            self._include(router, address, view, call, name)
        elif isinstance(view, cst.Call) and last_name(view.func) == "include" and view.args:
            self._include(router, address, view.args[0].value, call, text_of(argument(view, 1, "namespace")))
        elif call.action.endswith("Route"):
            methods = methods_of(node, ("GET",) if call.action == "Route" else ("WEBSOCKET",))
            routing.add_route(router, methods, address, view, call.place, name or last_name(view or node))
        elif view and last_name(view) == "urls":
            routing.add_route(router, (), (*address, ANY_REST), view, call.place)
        else:
            routing.add_route(router, (), address, view, call.place, name)

    def _include(self, router: str, prefix: Template, given: cst.CSTNode, call: Call, name: str) -> None:
        if isinstance(given, cst.Tuple) and len(given.elements) == 2 and text_of(given.elements[1].value):
            name, given = name or text_of(given.elements[1].value), given.elements[0].value
        if isinstance(given, cst.Call) and last_name(given.func).endswith(("Router", "Starlette")):
            given = argument(given, 0, "routes") or given
        if text_of(given):
            child = _patterns_of(text_of(given))
        else:
            child = self._inner_router(call)
            self._read(child, given, call.place)
            last = self._routing.mounts[-1:]
            # A list that is only named needs no router between, and may have its namespace replaced.
            if last and last[0].parent == child and _items(given) == [given]:
                del self._routing.routers[child]
                child = self._routing.mounts.pop().child
        self._routing.mounts.append(Mount(router, child, prefix, namespace=name and f"{name}:"))


def _addition(statement: cst.CSTNode) -> tuple[str, cst.BaseExpression] | None:
    """The variable that a statement sets or adds to, and with what."""
    match statement:
        case cst.AugAssign(target=cst.Name(value=name), value=value):
            return name, value
        case cst.Expr(
            value=cst.Call(func=cst.Attribute(value=cst.Name(value=name), attr=method), args=[*_, last])
        ):
            return (name, last.value) if method.value in ("append", "extend", "insert") else None
    return assignment(statement)


def _items(value: cst.CSTNode) -> list[cst.CSTNode]:
    """The entries, and the lists named, that a value is put together from."""
    items, pending = [], [value]
    while pending:
        match node := pending.pop():
            case cst.List() | cst.Tuple():
                pending += [element.value for element in reversed(node.elements)]
            case cst.BinaryOperation(operator=cst.Add()):
                pending += node.right, node.left
            case cst.Call(args=[first, *_]) if last_name(node.func) in _PASS_ON:
                pending.append(first.value)
            case _:
                items.append(node)
    return items


def _without_regex(address: Template) -> Template:
    return tuple(part if isinstance(part, Computed) else _plain_pattern(part) for part in address)


def _plain_pattern(pattern: str) -> str:
    """`articles/<year>/` for `^articles/(?P<year>[0-9]{4})/$`."""

    def parameter(group: re.Match[str]) -> str:
        spans_segments = re.search(r"\.[*+]|/(?![^[]*\])", group[2])
        return f"<{'path:' if spans_segments else ''}{group[1] or 'value'}>"

    text = _GROUP(parameter, pattern).removeprefix("^").removesuffix("$").removesuffix(r"\Z")
    text = re.sub(r"\.[*+]\??", ANY_REST, text).replace(">?", "?>").replace("/?", "/")
    text = re.sub(r"(?:\[[^]]*\]|\\[dwsDWS])(?:[*+?]|\{[\d,]+\})?", "<value>", text)
    return text.replace("\\", "")


def _read_view_sets(routing: Routing) -> None:
    """A view set is a router of its own. The linker keeps the routes whose method it has."""
    code = routing.code
    for call in code.calls("register"):
        parent, view = routing.router(call.receiver, call.place), argument(call.node, 1, "viewset")
        child = code.expression(view, call.place)
        if not (view and child and (parent in routing.routers or last_name(view).endswith("ViewSet"))):
            continue
        prefix = _without_regex(code.template(argument(call.node, 0, "prefix"), call.place))
        basename = text_of(argument(call.node, 2, "basename"))
        routing.mounts.append(Mount(parent, child, (*prefix, "/"), namespace=f"{basename}-"))
        for action, (method, is_detail) in _VIEW_SET_ACTIONS.items():
            address, name = (("<pk>/",), "detail") if is_detail else ((), "list")
            handler = f"{child} {action}"
            routing.routes.append(
                Route((method,), address, code.line(call), child, handler, child, name=name)
            )
    routing.routes += _extra_actions(routing)


def _extra_actions(routing: Routing) -> Iterator[Route]:
    for method, decorator in routing.code.decorators():
        call = routing.code.call_at(decorator)
        if call and call.callee == "rest_framework.decorators.action":
            own = _plain_pattern(text_of(keyword_of(call.node, "url_path"))) or method.short_name
            is_detail = last_name(keyword_of(call.node, "detail") or call.node) == "True"
            name = text_of(keyword_of(call.node, "url_name")) or method.short_name.replace("_", "-")
            view, address = step.SYMBOL + method.scope.name, f"<pk>/{own}/" if is_detail else f"{own}/"
            methods, line = methods_of(call.node, ("GET",)), routing.code.line(call)
            yield Route(methods, (address,), line, view, step.SYMBOL + method.name, view, name=name)
