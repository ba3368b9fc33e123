"""Which router stands under which, across files, and the prefixes that this gives each."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ...languages.conventions import kind_of
from ...languages.files import FACTS_PASS
from ...languages.protocol import Feature, Workspace
from ...languages.table import language_by_id
from ...model.facts import Facts
from ...model.kinds import FileKind
from ...model.links import Target
from ...model.record import Record
from ...model.wiring import NO_WIRING, Mount, Template, Wiring
from ...store.results import for_each, stored, stored_by_key
from ...store.snapshot import Snapshot
from ...store.tables import table
from .addresses import UNKNOWN

#: Mounts may form a circle, and so may constants.
_MAX_DEPTH = 8
#: A router that is mounted in more ways than this keeps the first.
_MAX_CHAINS = 16
_WIRED = {Feature.ROUTES, Feature.COMMANDS}


class Node(Record):
    """A router or a command, as other files see it."""

    prefix: str = ""
    namespace: str = ""
    #: It needs nothing above it.
    is_root: bool = False
    is_command: bool = False
    #: Its own file gives it routes or routers.
    is_filled: bool = False


class _Link(Record):
    """A `Mount`, resolved. Its parent is None where that is not known."""

    parent: Target | None
    prefix: str
    replaces_prefix: bool
    namespace: str
    #: The child names its parent itself, as a command does that is no group.
    is_direct: bool


class Step(NamedTuple):
    """A router or a command in a chain, with what it adds to an address and to a name."""

    node: Target
    prefixes: tuple[str, ...]
    namespace: str


def key_of(target: Target) -> str:
    """A definition as the key of a table."""
    return f"{target.path}::{target.symbol}"


class Mounts:
    """The routers and groups of commands of a tree. Nothing here holds a line, but `declared`."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.workspace = snapshot.part(Workspace)

    @stored
    def paths(self) -> list[str]:
        """The files that declare routers, routes or commands, which in most trees are few."""
        files = self.workspace.files
        wired = [each for each in files.languages() if language_by_id(each).features & _WIRED]
        declaring = for_each(Mounts._declares, self, files.of_languages(wired))
        return [path for path, declares in declaring.items() if declares]

    @FACTS_PASS.includes
    @stored
    def _declares(self, path: str) -> bool:
        wiring = self.workspace.files[path].wiring
        return bool(wiring.routers or wiring.mounts or wiring.routes or wiring.commands)

    @stored
    def declared(self, path: str) -> Wiring:
        """A file's wiring, as its linker completes it."""
        facts = self.workspace.files[path]
        return NO_WIRING if facts.wiring == NO_WIRING else self.workspace.linker(facts.language).wiring(path)

    def definition(self, path: str, expression: str) -> Target | None:
        """What an expression of a file names."""
        linker = self.workspace.linker(self.workspace.files.language(path))
        return linker.definition_of(path, expression) if expression else None

    def text(self, path: str, template: Template, depth: int = _MAX_DEPTH) -> str:
        """A string with the constants of any file filled in, and `UNKNOWN` for what stays computed."""
        text = ""
        for part in template:
            if isinstance(part, str):
                text += part
                continue
            target = self.definition(path, part.expression) if depth else None
            value = self._constants(target.path).get(target.symbol) if target else None
            text += self.text(target.path, value, depth - 1) if target and value is not None else UNKNOWN
        return text

    @stored_by_key
    def _constants(self, path: str) -> dict[str, Template]:
        return self.workspace.files[path].wiring.constants

    @stored
    def nodes(self, path: str) -> dict[str, Node]:
        """By name: the routers and commands that a file makes."""
        wiring = self.declared(path)
        filled = {*(each.router for each in wiring.routes), *(each.parent for each in wiring.mounts)}
        routers = {
            each.name: Node(
                self.text(path, each.prefix),
                each.namespace,
                each.is_application,
                is_filled=each.name in filled,
            )
            for each in wiring.routers
        }
        return routers | {
            each.key: Node(each.name, is_root=each.is_program, is_command=True) for each in wiring.commands
        }

    def routers(self, path: str, router: str) -> list[Target]:
        """What a file's wiring means by a router. A function or a file stands for those that it makes."""
        if router in self.nodes(path):
            return [Target(path, router)]
        target = self.definition(path, router)
        if target is None:
            return []
        nodes = self.nodes(target.path)
        if target.symbol in nodes:
            return [target]
        inside = [name for name in nodes if name.rpartition(".")[0] == target.symbol]
        outermost = [Target(target.path, name) for name in inside if name not in self._children(target.path)]
        return outermost or [target]

    @stored
    def _children(self, path: str) -> list[str]:
        return [mount.child for mount in self._own_mounts(path)]

    def _own_mounts(self, path: str) -> Iterator[Mount]:
        wiring = self.declared(path)
        yield from wiring.mounts
        yield from (Mount(each.parent, each.key) for each in wiring.commands if each.parent)
        # A function that is handed a parser may add commands to it.
        for command in wiring.commands:
            if command.library == "argparse":
                yield from (Mount(command.key, helper) for helper in command.shared_options)

    @table(over=paths)
    def _links(self, path: str) -> dict[str, list[_Link]]:
        """Each mount, under its child and under its parent."""
        links: dict[str, list[_Link]] = {}
        for mount in self._own_mounts(path):
            parent = next(iter(self.routers(path, mount.parent)), None)
            prefix, is_direct = self.text(path, mount.prefix), mount not in self.declared(path).mounts
            link = _Link(parent, prefix, mount.replaces_prefix, mount.namespace, is_direct)
            for child in self.routers(path, mount.child):
                if child != parent:
                    links.setdefault(key_of(child), []).append(link)
            if parent:
                links.setdefault(f"under {key_of(parent)}", []).append(link)
        return links

    def has_only_command(self, group: Target) -> bool:
        """Whether a group stands under no other, and holds one command and nothing else."""
        below = [
            link.is_direct for links in self._links()[f"under {key_of(group)}"].values() for link in links
        ]
        return below == [True] and not self._links().paths(key_of(group))

    def chains(self, node: Target, below: tuple[Target, ...] = ()) -> list[tuple[Step, ...]]:
        """Each way down to a router or a command, from the outermost that is known.

        What a test mounts counts only for a router that nothing else mounts.
        """
        own = self.node(node)
        by_file = self._links()[key_of(node)] if len(below) < _MAX_DEPTH else {}
        mounting = [path for path in by_file if not self.is_test(path)]
        if not mounting and not (own.is_root and not self.is_test(node.path)):
            mounting = list(by_file)
        chains: list[tuple[Step, ...]] = []
        for link in (link for path in mounting for link in by_file[path] if link.parent not in below):
            prefixes = (link.prefix,) if link.replaces_prefix else (link.prefix, own.prefix)
            step = Step(node, prefixes, link.namespace or own.namespace)
            above = self.chains(link.parent, (*below, node)) if link.parent else [()]
            chains += [(*chain, step) for chain in above]
        return list(dict.fromkeys(chains))[:_MAX_CHAINS] or [(Step(node, (own.prefix,), own.namespace),)]

    def node(self, target: Target) -> Node:
        """A router or a command. Of any other definition nothing is known."""
        return self.nodes(target.path).get(target.symbol, Node())

    def is_test(self, path: str) -> bool:
        """Whether a file is test code."""
        return self.kind(path) is FileKind.TEST

    def kind(self, path: str) -> FileKind:
        """What a file is for, by its place alone, since its links wait for this."""
        return kind_of(path, Facts(), set())
