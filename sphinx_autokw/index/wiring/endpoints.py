"""Routes with their whole addresses, and commands with their whole names."""

from __future__ import annotations

from collections.abc import Iterator
from enum import StrEnum, auto

from ...model.kinds import NoteKind
from ...model.links import Location, Target
from ...model.record import Record
from ...model.wiring import Command, Route
from ...paths import join, name_of, parent, shared_folder
from ...store.memo import memoized
from ...store.results import stored
from ...store.snapshot import Snapshot
from ...store.tables import table
from .addresses import UNKNOWN, joined
from .mounts import Mounts, Step

#: A function of such a name says nothing of what its program is called.
_PLAIN_NAMES = ("", "main", "cli", "app", "run")


class EndpointKind(StrEnum):
    """How the outside reaches a handler."""

    ROUTE = auto()
    COMMAND = auto()


class Endpoint(Record):
    """A route or a command. One that is mounted twice gives two."""

    kind: EndpointKind
    #: A route's address, or what is typed to run a command. `UNKNOWN` stands for what is not known.
    address: str
    declared: Location
    #: The function that runs, and its class.
    handler: Target | None = None
    view: Target | None = None
    help: str = ""
    #: Of a route. Empty if it takes any.
    methods: tuple[str, ...] = ()
    #: A route's name with its namespaces, or a command's program.
    name: str = ""
    #: A route's handler as the code names it.
    written: str = ""
    #: The routers or groups above it, the outermost first, and then a command itself.
    #: With each, the words that it adds to a command line.
    chain: tuple[tuple[Target, tuple[str, ...]], ...] = ()
    #: The definitions whose options a command has too, and those of which it has some.
    shared_options: tuple[Target, ...] = ()
    partly_shared_options: tuple[Target, ...] = ()
    #: A library's route, whose prefix is only that of its tests.
    is_mounted_by_tests: bool = False

    @property
    def label(self) -> str:
        """`POST /items/`, or `shop buy`."""
        return f"{', '.join(self.methods)} {self.address}".lstrip()


class Endpoints:
    """The routes and commands of a tree."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.mounts = snapshot.part(Mounts)

    def paths(self) -> list[str]:
        """The files that may declare some."""
        return self.mounts.paths()

    @stored
    def declared_in(self, path: str) -> list[Endpoint]:
        """Those that a file declares: its routes, then its commands, each in the order of the code."""
        wiring = self.mounts.declared(path)
        routes = [each for route in wiring.routes for each in self._routes(path, route)]
        commands = [each for command in wiring.commands for each in self._commands(path, command)]
        return list(dict.fromkeys(routes + commands))

    @memoized
    def served_by(self, path: str) -> dict[str, list[Endpoint]]:
        """By definition of a file: those that it is the handler of, or the class of the handler."""
        served: dict[str, list[Endpoint]] = {}
        for other in self._by_handler().paths(path):
            for endpoint in self.declared_in(other):
                for target in dict.fromkeys((endpoint.handler, endpoint.view)):
                    if target and target.path == path:
                        served.setdefault(target.symbol, []).append(endpoint)
        return served

    @table(over=paths)
    def _by_handler(self, path: str) -> dict[str, bool]:
        """A file that declares some, under the path of each of their handlers."""
        targets = (target for each in self.declared_in(path) for target in (each.handler, each.view))
        return {target.path: True for target in targets if target}

    def _definition(self, path: str, expression: str) -> Target | None:
        target = self.mounts.definition(path, expression)
        return target if target and target.symbol else None

    def _definitions(self, path: str, expressions: tuple[str, ...]) -> tuple[Target, ...]:
        return tuple(filter(None, (self._definition(path, each) for each in expressions)))

    def _routes(self, path: str, route: Route) -> Iterator[Endpoint]:
        mounts = self.mounts
        chains = [chain for router in mounts.routers(path, route.router) for chain in mounts.chains(router)]
        # One prefix that a test gives a library's route is enough.
        if not mounts.is_test(path):
            tested = [each for each in chains if any(mounts.is_test(step.node.path) for step in each)]
            tested.sort(key=lambda each: sum(len(prefix) for step in each for prefix in step.prefixes))
            chains = [each for each in chains if each not in tested[1:]]
        for chain in chains or [()]:
            is_whole = bool(chain) and mounts.node(chain[0].node).is_root
            prefixes = (prefix for step in chain for prefix in step.prefixes)
            yield Endpoint(
                EndpointKind.ROUTE,
                joined("" if is_whole else UNKNOWN + "/", *prefixes, mounts.text(path, route.address)),
                Location(path, route.line),
                self._definition(path, route.handler),
                self._definition(path, route.view),
                methods=route.methods,
                name=route.name and "".join(step.namespace for step in chain) + route.name,
                written=route.written,
                chain=tuple((step.node, ()) for step in chain),
                is_mounted_by_tests=not mounts.is_test(path)
                and any(mounts.is_test(step.node.path) for step in chain),
            )

    def _commands(self, path: str, command: Command) -> Iterator[Endpoint]:
        mounts, handler = self.mounts, self._definition(path, command.handler)
        for found in mounts.chains(Target(path, command.key)):
            steps = [step for step in found if mounts.node(step.node).is_command]
            if not command.library and len(steps) < 2:
                continue
            program, chain = self._command_line(steps)
            if command.is_program and len(steps) == 1 and not command.runs_only_command:
                handler = handler or dict(self._scripts()).get(program)
            if not self._yields_to_command(path, command):
                yield Endpoint(
                    EndpointKind.COMMAND,
                    " ".join((program, *(word for _, words in chain for word in words))),
                    Location(path, command.line),
                    handler,
                    self._definition(path, command.view),
                    command.help,
                    name=program,
                    chain=chain,
                    shared_options=self._definitions(path, command.shared_options),
                    partly_shared_options=self._definitions(path, command.partly_shared_options),
                )

    def _command_line(self, steps: list[Step]) -> tuple[str, tuple[tuple[Target, tuple[str, ...]], ...]]:
        """The program of a chain of commands, and the words of each."""
        top = steps[0].node
        chain = [(step.node, tuple(" ".join(step.prefixes).split())) for step in steps]
        root = next(each for each in self.mounts.declared(top.path).commands if each.key == top.symbol)
        if not root.is_program:
            program = root.found_by or self._only_script(top.path)
            # A command that bears its program's name is that program.
            chain[0] = (top, ()) if chain[0][1] == (program,) and root.library == "cobra" else chain[0]
            return program, tuple(chain)
        silent = 2 if self._yields_to_command(top.path, root) else 1
        chain[:silent] = [(node, ()) for node, _ in chain[:silent]]
        return self._program(top.path, root), tuple(chain)

    def _yields_to_command(self, path: str, group: Command) -> bool:
        """Whether a program is nothing but its one command."""
        is_plain = group.runs_only_command and not group.handler
        return is_plain and self.mounts.has_only_command(Target(path, group.key))

    def _program(self, path: str, root: Command) -> str:
        """What a program is run by: its script, else its own name, else its file."""
        scripts = self._scripts()
        own = (Target(path, root.key), self._definition(path, root.handler))
        programs = [each for each in self.mounts.declared(path).commands if each.is_program]
        names = [name for name, target in scripts if target in own]
        if len(programs) == 1:
            names += [name for name, target in scripts if target.path == path]
        if names or root.name not in _PLAIN_NAMES:
            return next(iter(names), root.name)
        if not self._is_run_as_file(path) and (script := self._only_script(path)) != UNKNOWN:
            return script
        if self._is_only_imported(path, root):
            return UNKNOWN
        return name_of(parent(path)) if name_of(path).startswith("__") and parent(path) else name_of(path)

    def _is_run_as_file(self, path: str) -> bool:
        """A module of a package that has no main block is run by way of some other file."""
        has_main = self._has_main_block(path)
        is_beside_script = any(parent(target.path) == parent(path) for _, target in self._scripts())
        return has_main or not is_beside_script or not parent(path) or name_of(path).startswith("__main__")

    def _is_only_imported(self, path: str, root: Command) -> bool:
        """To run a module that has no main block does not reach a parser that one of its functions makes."""
        files = self.mounts.workspace.files
        in_function = root.library == "argparse" and not root.key.startswith(".")
        is_in_package = join(parent(path), "__init__.py") in files and not name_of(path).startswith("__")
        return in_function and is_in_package and not self._has_main_block(path)

    def _has_main_block(self, path: str) -> bool:
        return any(note.section is NoteKind.ARCHITECTURE for note in self.mounts.workspace.files[path].notes)

    def _only_script(self, path: str) -> str:
        """The program of a command that names none: the one script of its package, if there is but one."""
        depths = {name: len(shared_folder(path, target.path)) for name, target in self._scripts()}
        nearest = {
            target: name for name, target in reversed(self._scripts()) if depths[name] == max(depths.values())
        }
        # Of several, the main one bears its package's name.
        names = [name for name in nearest.values() if name in path.split("/")] or [*nearest.values()]
        return names[0] if len(names) == 1 else UNKNOWN

    @stored
    def _scripts(self) -> list[tuple[str, Target]]:
        workspace = self.mounts.workspace
        scripts = (script for family in workspace.families() for script in workspace.entry_points(family))
        return [(each.name, each.target) for each in scripts if not self.mounts.is_test(each.declared.path)]
