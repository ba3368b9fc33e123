"""Find the handler of each request, and of each command that is run by its name."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec.structs import replace

from ...languages.conventions import is_test_name
from ...model.kinds import FileKind
from ...model.links import Links, Location, Target
from ...model.wiring import Computed, Request
from ...paths import name_of, parent, shared_folder
from ...store.snapshot import Snapshot
from ...store.tables import table
from .addresses import fit, literals, parameter_names, path_of_request, path_of_route
from .endpoints import Endpoint, EndpointKind, Endpoints
from .mounts import key_of

#: An endpoint, and how well it fits a request. The greatest is the best.
_Match = tuple[Any, Endpoint]


class Requests:
    """Matches requests with endpoints. A request that could mean two handlers gets none."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self._endpoints = snapshot.part(Endpoints)
        self._mounts = self._endpoints.mounts

    def resolved(self, path: str, links: Links) -> Links:
        """A file's links, with the references that stand for its requests filled in."""
        requests = self._mounts.workspace.files[path].wiring.requests
        if not links.references:
            return links
        is_test = (links.kind or self._mounts.kind(path)) is FileKind.TEST
        near = {path, *(each.path for each in links.dependencies if each.path)}
        targets: list[Target | None] = []
        for request in requests:
            matches = list(self._matches(path, request)) if is_test or not request.needs_test else []
            handler, view = self._best(matches, path, request, near) if matches else (None, None)
            if request.is_mention or not (view and handler):
                targets += view or handler, None
            else:
                targets += (view, handler) if request.words else (handler, view)
        return replace(links, references=(*links.references[: -len(targets)], *targets))

    @table(over=lambda requests: requests._endpoints.paths())
    def _by_word(self, path: str) -> dict[str, list[Endpoint]]:
        """Each endpoint, without its line, under the words that a request for it must have."""
        entries: dict[str, list[Endpoint]] = {}
        for endpoint in self._endpoints.declared_in(path):
            for key in dict.fromkeys(_keys(endpoint)):
                entries.setdefault(key, []).append(replace(endpoint, declared=Location(path), help=""))
        return entries

    def _under(self, *keys: str) -> Iterator[Endpoint]:
        for key in dict.fromkeys(keys):
            for endpoints in self._by_word()[key].values():
                yield from endpoints

    def _matches(self, path: str, request: Request) -> Iterator[_Match]:
        if request.route_name:
            name = request.route_name
            routes: Iterable[Endpoint] = self._under(f"name {name}")
            if name.startswith("."):
                # Flask's name for a route of the same blueprint.
                routes = (each for each in self._endpoints.declared_in(path) if each.name.endswith(name))
            yield from ((bool(each.methods), each) for each in routes if _takes(each, request.method))
        elif request.address:
            yield from self._routes(path, request)
        else:
            yield from self._commands(path, request)

    def _routes(self, path: str, request: Request) -> Iterator[_Match]:
        asked = path_of_request(self._mounts.text(path, request.address))
        if asked is None:
            return
        # Of two parameters, `{item.code}` means the one called `code`.
        names = [part.written.rpartition(".")[2] for part in request.address if isinstance(part, Computed)]
        for route in self._under(*(f"/{word}" for word in ("", *literals(asked.segments)))):
            closeness = fit(path_of_route(route.address), asked) if _takes(route, request.method) else None
            if closeness:
                named = len(parameter_names(route.address).intersection(names))
                yield (*closeness, request.method in route.methods, bool(route.methods), named), route

    def _commands(self, path: str, request: Request) -> Iterator[_Match]:
        words = request.words
        named = self._mounts.routers(path, request.program)
        group = next((each for each in named if self._mounts.node(each).is_command), None)
        if group:
            commands = self._under(f"under {key_of(group)}")
        elif request.starts_program:
            commands, words = self._under(_program_key(words[0])), words[1:]
        else:
            commands = self._under(*(f"word {word}" for word in words))
        for command in commands:
            nodes = [node for node, _ in command.chain]
            own = [
                word for _, added in command.chain[nodes.index(group) + 1 if group else 0 :] for word in added
            ]
            if _starts_with(words, own):
                yield (len(own), len(nodes)), command

    def _best(
        self, matches: list[_Match], path: str, request: Request, near: set[str]
    ) -> tuple[Target | None, Target | None]:
        """The handler and the class of the match that is nearest to a request, and then fits it best."""
        is_route = matches[0][1].kind is EndpointKind.ROUTE
        has_application = is_route and any(
            node.is_root and node.is_filled for each in near for node in self._mounts.nodes(each).values()
        )
        # The application that a request names, as supertest's do, rules out the routes of others.
        roots = [
            each for each in self._mounts.routers(path, request.program) if self._mounts.node(each).is_root
        ]
        if is_route and roots:
            near = near | {each.path for each in roots}
            matches = [each for each in matches if not self._is_under_another(each[1], roots)]
        ranked = []
        for closeness, endpoint in matches:
            nearness = self._nearness(endpoint, path, request, near, has_application)
            if nearness:
                ranked.append(((nearness[0], closeness, nearness[1]), endpoint))
        best = max((rank for rank, _ in ranked), default=None)
        tied = [endpoint for rank, endpoint in ranked if rank == best]
        handlers = {(each.handler, each.view) for each in tied}
        views = {each.view for each in tied}
        if len(handlers) > 1 and len(views) == 1 and None not in views:
            return None, views.pop()
        # Of one router's routes for one address, the first answers.
        is_one_router = is_route and len({(each.declared, each.chain, each.label) for each in tied}) == 1
        if len(handlers) == 1 or (is_one_router and tied[0].chain):
            return tied[0].handler, tied[0].view
        return None, None

    def _is_under_another(self, route: Endpoint, applications: list[Target]) -> bool:
        above = [node for node, _ in route.chain]
        return set(applications).isdisjoint(above) and any(self._mounts.node(each).is_root for each in above)

    def _nearness(
        self, endpoint: Endpoint, path: str, request: Request, near: set[str], has_application: bool
    ) -> tuple[int, int] | None:
        """How surely a request means an endpoint's program, and then the depth of the folder that they share.

        None if the endpoint belongs to another test, another example or another application.
        """
        home, target = endpoint.declared.path, endpoint.view or endpoint.handler
        scope = target.symbol.rpartition(".")[0] if target and target.path == home else ""
        if home == path and scope and f"{request.owner}.".startswith(f"{scope}."):
            return 3, 0
        kind, depth = self._mounts.kind(home), len(_folders(shared_folder(path, home)))
        if kind is FileKind.TEST and scope.rpartition(".")[2].startswith("test"):
            return None
        if home in near or any(node.path in near for node, _ in endpoint.chain):
            return 2, depth + (home == path)
        if has_application and endpoint.chain and self._mounts.node(endpoint.chain[0][0]).is_root:
            return None
        if (
            kind is FileKind.TEST
            and is_test_name(name_of(home))
            and not name_of(home).startswith("conftest.")
        ):
            return None
        is_beside = depth > 1 or depth == len(_folders(parent(home)))
        return (
            (1, depth) if is_beside or kind not in (FileKind.TEST, FileKind.EXAMPLE, FileKind.DOCS) else None
        )


def _folders(folder: str) -> list[str]:
    return list(filter(None, folder.split("/")))


def _keys(endpoint: Endpoint) -> Iterator[str]:
    if endpoint.kind is EndpointKind.ROUTE:
        yield "/" + "".join(literals(path_of_route(endpoint.address).segments)[-1:])
        if endpoint.name:
            yield f"name {endpoint.name}"
        return
    yield _program_key(endpoint.name)
    yield from (f"under {key_of(node)}" for node, _ in endpoint.chain)
    yield from [f"word {word}" for _, words in endpoint.chain for word in words][:1]


def _program_key(name: str) -> str:
    """A script's module, and a fixture, have an underscore where the script has a hyphen."""
    return f"program {name.replace('_', '-')}"


def _takes(route: Endpoint, method: str) -> bool:
    if not method or method in route.methods:
        return True
    return not route.methods or (method == "HEAD" and "GET" in route.methods)


def _starts_with(line: Iterable[str], command: list[str]) -> bool:
    """Whether a command line names a command. Options may stand between its words, each with one value."""
    wanted, may_be_value = list(command), False
    for word in line:
        if wanted and word == wanted[0]:
            del wanted[0]
        elif not (word.startswith("-") or may_be_value):
            break
        may_be_value = word.startswith("-") and "=" not in word
    return not wanted
