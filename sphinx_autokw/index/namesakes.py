"""The methods of one name, and the code that may call any of them."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property

from ..languages.outside import unpack_outside_members
from ..languages.protocol import Linker
from ..model.facts import Facts, Symbol
from ..model.kinds import SymbolKind
from ..model.links import Links, Target
from .calls import CallGraph


class Namesakes:
    """Each answer is worked out when it is first asked for."""

    def __init__(self, facts: Mapping[str, Facts], links: Mapping[str, Links], calls: CallGraph) -> None:
        self._facts, self._links, self._calls = facts, links, calls
        self._users: dict[tuple[str, type[Linker]], list[Target]] = {}

    def count(self, symbol: Symbol) -> int:
        """How many methods have a method's name, itself among them. For any other definition, 1."""
        if symbol.kind is not SymbolKind.METHOD:
            return 1
        return len(self._methods[symbol.short_name])

    def unsure_users(self, name: str, family: type[Linker]) -> list[Target]:
        """The functions that use a method's name on an object of unknown type."""
        if (name, family) not in self._users:
            calls = self._calls
            known = {user for definition in self._definitions[name] for user in calls.users(definition)}
            known.update(self._outside_users[name])
            users = (
                calls.owners(path)[position]
                for path in self._files_by_member.get(name, ())
                if calls.family(path) is family
                for position in memoryview(calls.clues(path).members[name]).cast("I")
            )
            self._users[name, family] = [user for user in dict.fromkeys(users) if user not in known]
        return self._users[name, family]

    @cached_property
    def _methods(self) -> dict[str, list[Target]]:
        found = defaultdict(list)
        for path, facts in self._facts.items():
            for symbol in facts.symbols:
                if symbol.kind is SymbolKind.METHOD:
                    found[symbol.short_name].append(Target(path, symbol.name))
        return found

    @cached_property
    def _definitions(self) -> dict[str, list[Target]]:
        """By a method's name: all that is called so, be it a field or a function."""
        found = defaultdict(list)
        for path, facts in self._facts.items():
            for symbol in facts.symbols:
                if symbol.short_name in self._methods:
                    found[symbol.short_name].append(Target(path, symbol.name))
        return found

    @cached_property
    def _outside_users(self) -> dict[str, list[Target]]:
        """By a method's name: the definitions that take such a member from something outside the tree."""
        found: dict[str, list[Target]] = defaultdict(list)
        for path, links in self._links.items():
            for name, owners in unpack_outside_members(links.outside_members).items():
                if name in self._methods:
                    found[name] += map(self._calls.owners(path).__getitem__, owners)
        return found

    @cached_property
    def _files_by_member(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for path in self._facts:
            for name in self._calls.clues(path).members:
                found[name].append(path)
        return found
