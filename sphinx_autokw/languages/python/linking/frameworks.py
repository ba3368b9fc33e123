"""Completes a file's routes, commands and settings with what only the descent of their classes shows."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from ....model.facts import Facts
from ....model.links import Target
from ....model.wiring import Command, Route, SettingsClass, Wiring
from ....paths import name_of, parent
from ..conventions import HTTP_METHODS, SETTINGS_BASES
from .evaluator import Evaluator
from .values import ValueKind

#: Base classes of views that answer no method by themselves.
_PLAIN_VIEWS = ("View", "MethodView", "APIView", "GenericAPIView", "HTTPEndpoint", "Resource")
#: The method that runs where a view has none for the HTTP method.
_DISPATCHERS = ("dispatch_request", "dispatch")
#: By a base class of the Django REST framework: the actions that it brings.
_INHERITED_ACTIONS = {
    "ModelViewSet": "list create retrieve update partial_update destroy",
    "ReadOnlyModelViewSet": "list retrieve",
    "ListModelMixin": "list",
    "CreateModelMixin": "create",
    "RetrieveModelMixin": "retrieve",
    "UpdateModelMixin": "update partial_update",
    "DestroyModelMixin": "destroy",
}
_COMMAND_METHODS = ("handle", "handle_app_config", "handle_label")


class Frameworks:
    """Answers for one tree."""

    def __init__(self, evaluator: Evaluator, files: Mapping[str, Facts]) -> None:
        self._evaluator, self._files = evaluator, files

    def completed(self, path: str) -> Wiring:
        """A file's wiring, without what only looked like a command or a settings class."""
        wiring = self._files[path].wiring
        return replace(
            wiring,
            routes=tuple(each for route in wiring.routes for each in self._routes(path, route)),
            commands=tuple(filter(None, (self._command(path, each) for each in wiring.commands))),
            settings=tuple(filter(None, (self._settings(path, each) for each in wiring.settings))),
        )

    def _class(self, path: str, expression: str) -> Target | None:
        value = self._evaluator.evaluate(path, expression) if expression else None
        cls: Target | None = value.of if value and value.kind is ValueKind.CLASS else None
        return cls

    def _outside_bases(self, cls: Target) -> list[str]:
        return [each for each in self._evaluator.classes.lineage(cls) if isinstance(each, str)]

    def _has(self, cls: Target, *methods: str) -> list[str]:
        """Those of some methods that a class has from the tree."""
        return [method for method in methods if self._evaluator.classes.member(cls, method)]

    def _routes(self, path: str, route: Route) -> Iterator[Route]:
        """A class that is a view has a route for each of its methods."""
        cls = self._class(path, route.view or route.handler)
        if cls is None:
            if not route.view:
                yield route
            return
        bases = [base.rpartition(".")[2] for base in self._outside_bases(cls)]
        if route.view:
            action = route.handler.rpartition(" ")[2]
            is_inherited = any(action in _INHERITED_ACTIONS.get(base, "").split() for base in bases)
            if is_inherited or self._evaluator.evaluate(path, route.handler):
                yield route
            return
        view, methods = route.handler, self._has(cls, *HTTP_METHODS)
        # A function gets GET alone unless it is given others, and a class all that it has.
        allowed = route.methods if route.methods != ("GET",) else ()
        for method in methods:
            if not allowed or method.upper() in allowed:
                yield replace(route, methods=(method.upper(),), handler=f"{view} {method}", view=view)
        if not methods or any(base not in _PLAIN_VIEWS and "Mixin" not in base for base in bases):
            handler = next((f"{view} {method}" for method in self._has(cls, *_DISPATCHERS)), "")
            yield replace(route, methods=allowed, handler=handler, view=view)

    def _command(self, path: str, command: Command) -> Command | None:
        if not command.view:
            return command
        cls = self._class(path, command.view)
        if cls is None:
            return None
        handler = next((f"{command.view} {method}" for method in self._has(cls, *_COMMAND_METHODS)), "")
        if command.library == "django":
            name = name_of(path).removesuffix(".py")
            is_found = f"/{parent(path)}".endswith("/management/commands") and not name.startswith("_")
            return replace(command, name=name, handler=handler) if is_found else None
        # A plugin's command descends from cleo's through the application that it extends.
        is_cleo = any(base.startswith(("cleo.", "poetry.")) for base in self._outside_bases(cls))
        return replace(command, handler=handler) if is_cleo else None

    def _settings(self, path: str, candidate: SettingsClass) -> SettingsClass | None:
        cls = Target(path, candidate.name)
        if set(self._outside_bases(cls)).isdisjoint(SETTINGS_BASES):
            return None
        for ancestor in self._evaluator.classes.ancestry(cls):
            for each in self._files[ancestor.path].wiring.settings:
                if each.name == ancestor.symbol and each.prefix is not None:
                    return replace(candidate, prefix=each.prefix)
        return replace(candidate, prefix="")
