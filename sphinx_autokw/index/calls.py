"""The graph seen as calls: by what steps running one definition may run another."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import cache, cached_property
from itertools import accumulate, chain

from ..languages.protocol import Linker
from ..languages.table import language_by_id
from ..model.facts import NO_OWNER, Facts, Reference, Symbol
from ..model.kinds import CODE_KINDS, FUNCTION_KINDS, SymbolKind
from ..model.links import Links, Target
from ..scan.reach_words import Clues, clues_of
from .dispatch import DispatchTable
from .hops import NOT_RUN, Caller, CallStep, Hop, hop_of
from .views import is_document

_PRECEDENCE = {hop: position for position, hop in enumerate(Hop)}
_CALLABLE_KINDS = (*FUNCTION_KINDS, SymbolKind.BINDING)
_OWN_CALLS = (Hop.CONSTRUCTS, Hop.CALLS, Hop.REFERS_TO)


class CallGraph:
    """Each answer is worked out when it is first asked for."""

    def __init__(self, facts: Mapping[str, Facts], links: Mapping[str, Links]) -> None:
        self._facts, self._links = facts, links
        self._symbols: dict[str, dict[str, Symbol]] = {}
        self._owners: dict[str, list[Target]] = {}
        self._clues: dict[str, Clues] = {}
        self._starts: dict[str, list[int]] = {}
        self._callers: dict[Target, list[Caller]] = {}
        self._dispatches: dict[Target, DispatchTable] = {}
        self._member_counts: dict[str, Counter[str]] = {}
        self._reference_counts: dict[str, dict[str, int]] = {}
        self._tests_by_suite: dict[str, dict[str, list[str]]] = {}

    def symbols(self, path: str) -> dict[str, Symbol]:
        """By name: the first definition that has a body, or else the first."""
        if path not in self._symbols:
            found = self._symbols[path] = {}
            for symbol in self._facts[path].symbols:
                if symbol.name not in found or (found[symbol.name].declaration and not symbol.declaration):
                    found[symbol.name] = symbol
        return self._symbols[path]

    def symbol(self, target: Target) -> Symbol | None:
        return self.symbols(target.path).get(target.symbol)

    def owners(self, path: str) -> list[Target]:
        """In step with `Facts.symbols`. The file comes last, where `NO_OWNER` finds it."""
        if path not in self._owners:
            symbols = self._facts[path].symbols
            self._owners[path] = [*(Target(path, symbol.name) for symbol in symbols), Target(path)]
        return self._owners[path]

    def clues(self, path: str) -> Clues:
        if path not in self._clues:
            self._clues[path] = clues_of(self._facts[path])
        return self._clues[path]

    def calls(self, path: str) -> dict[str, tuple[CallStep, ...]]:
        """By definition: what it constructs, calls or passes on, in the order of the text."""
        facts = self._facts[path]
        found: list[tuple[int, int, Hop, Target]] = []
        for reference, target in zip(facts.references, self._links[path].references, strict=False):
            if not target or reference.role in NOT_RUN:
                continue
            symbol = self.symbol(target)
            hop = hop_of(reference.role, symbol)
            # A class that is only read is mostly the way to a member, or a type to compare with.
            if symbol and hop in _OWN_CALLS and (hop is not Hop.REFERS_TO or symbol.kind in _CALLABLE_KINDS):
                found += [
                    (offset, owner, hop, target)
                    for offset, line, owner in _own_places(reference, facts)
                    if target != self.owners(path)[owner] or _is_within(facts, target.symbol, line)
                ]
        hops: dict[str, dict[Target, Hop]] = defaultdict(dict)
        for _, owner, hop, target in sorted(found):
            own = hops[facts.symbols[owner].name]
            if own.get(target, Hop.REFERS_TO) is Hop.REFERS_TO:
                own[target] = hop
        return {name: tuple(map(CallStep, own.values(), own.keys())) for name, own in hops.items()}

    def callers(self, target: Target) -> list[Caller]:
        """Whatever leads to a definition in one step that the code shows."""
        if target not in self._callers:
            self._callers[target] = [*self.direct_callers(target), *self._structural_callers(target)]
        return self._callers[target]

    def direct_callers(self, target: Target) -> list[Caller]:
        """Those that have a reference to it, each once."""
        symbol = self.symbol(target)
        found: dict[Target, Caller] = {}
        for path, position in self._references.get(target, ()):
            reference, owners = self._facts[path].references[position], self.owners(path)
            hop = hop_of(reference.role, symbol)
            for owner, depth in zip(reference.owners, self._depths(path, position), strict=False):
                source = owners[owner]
                known = found.get(source)
                if not known or (_PRECEDENCE[hop], depth) < (_PRECEDENCE[known.hop], known.depth):
                    found[source] = Caller(hop, source, depth)
        for caller in [caller for caller in found.values() if caller.hop is Hop.WRAPPED_BY]:
            # A decorator is called where the definition stands, whether or not that ever runs.
            outer = self._function_around(caller.source)
            if outer:
                found.setdefault(outer, Caller(Hop.CALLS, outer, caller.depth))
        found.pop(target, None)
        return list(found.values())

    def dispatchers(self, overridden: Target, method: Target) -> list[Caller]:
        """The callers of `overridden` that may get `method`, which overrides it, instead."""
        if overridden not in self._dispatches:
            self._dispatches[overridden] = self._dispatch_of(overridden)
        return self._dispatches[overridden].callers_for(self._lineage(method))

    def overridden(self, method: Target) -> list[Target]:
        """The methods whose callers may get this one instead, the nearest first."""
        found = list(self._links[method.path].overrides.get(method.symbol, ()))
        if found and self.is_constructor(method):
            return []
        for above in found:
            further = self._links[above.path].overrides.get(above.symbol, ())
            found += [each for each in further if each not in found and each != method]
        return found

    def overrides(self, method: Target) -> list[Target]:
        """The methods that override one directly."""
        return self._overrides.get(method, [])

    def declarations(self, definition: Target) -> list[Target]:
        """What declares a definition in another language."""
        return self._declarations.get(definition, [])

    def users(self, target: Target) -> Iterator[Target]:
        """The owner of each place that refers to a definition."""
        for path, position in self._references.get(target, ()):
            yield from map(self.owners(path).__getitem__, self._facts[path].references[position].owners)

    def family(self, path: str) -> type[Linker]:
        """The same for the files whose names one linker follows."""
        return _family(self._facts[path].language)

    def is_constructor(self, method: Target) -> bool:
        symbol = self.symbol(method)
        return bool(symbol and language_by_id(self._facts[method.path].language).is_constructor(symbol))

    def member_count(self, outer: Target) -> int:
        """How many functions and classes stand directly in a definition or a file. At least 1."""
        if outer.path not in self._member_counts:
            symbols = self.symbols(outer.path).values()
            self._member_counts[outer.path] = Counter(
                each.parent for each in symbols if each.kind in CODE_KINDS
            )
        return self._member_counts[outer.path][outer.symbol] or 1

    def reference_counts(self, path: str) -> dict[str, int]:
        """By definition: how many references stand directly in it."""
        if path not in self._reference_counts:
            facts, owners = self._facts[path], self.owners(path)
            counts = Counter(chain.from_iterable([reference.owners for reference in facts.references]))
            self._reference_counts[path] = {owners[owner].symbol: count for owner, count in counts.items()}
        return self._reference_counts[path]

    def _structural_callers(self, target: Target) -> Iterator[Caller]:
        if not self.symbol(target):
            return
        outer = self._function_around(target)
        if outer:
            yield Caller(Hop.DEFINES, outer)
        for declaration in self.declarations(target):
            yield Caller(Hop.IMPLEMENTED_BY, declaration)
        for name in self._suites(target.path).get(target.symbol, ()):
            yield Caller(Hop.STANDS_IN, Target(target.path, name))

    def _function_around(self, target: Target) -> Target | None:
        symbol = self.symbol(target)
        outer = symbol and self.symbols(target.path).get(symbol.parent)
        if outer and outer.kind in FUNCTION_KINDS:
            return Target(target.path, outer.name)
        return None

    def _suites(self, path: str) -> dict[str, list[str]]:
        """By class or suite: the tests in it, at any depth."""
        if path not in self._tests_by_suite:
            symbols = self.symbols(path)
            found = self._tests_by_suite[path] = {}
            for test in self._links[path].tests:
                inner = symbols.get(test)
                while inner and inner.parent in symbols and inner.parent != inner.name:
                    inner = symbols[inner.parent]
                    found.setdefault(inner.name, []).append(test)
        return self._tests_by_suite[path]

    def _dispatch_of(self, overridden: Target) -> DispatchTable:
        table = DispatchTable(self._lineage(overridden)[0])
        for caller in self.callers(overridden):
            # An override calls the method above it by name.
            if caller.hop in (Hop.CALLS, Hop.REFERS_TO) and overridden not in self.overridden(caller.source):
                table.add(caller, self._lineage(caller.source))
        return table

    def _lineage(self, member: Target) -> tuple[Target, ...]:
        """The class that a definition stands in, and then all that this inherits from."""
        symbol = self.symbol(member)
        outer = symbol.parent if symbol else ""
        return Target(member.path, outer), *self._links[member.path].ancestors.get(outer, ())

    def _depths(self, path: str, position: int) -> bytes:
        if path not in self._starts:
            counts = (reference.count for reference in self._facts[path].references)
            self._starts[path] = [0, *accumulate(counts)]
        start, end = self._starts[path][position : position + 2]
        return self.clues(path).depths[start:end] or bytes(end - start)

    @cached_property
    def _references(self) -> dict[Target, list[tuple[str, int]]]:
        """By what they lead to: the references that may run, each a file and a position."""
        found = defaultdict(list)
        for path, facts in self._facts.items():
            if is_document(facts):
                continue
            for position, target in enumerate(self._links[path].references):
                if target and facts.references[position].role not in NOT_RUN:
                    found[target].append((path, position))
        return found

    @cached_property
    def _overrides(self) -> dict[Target, list[Target]]:
        found = defaultdict(list)
        for path in self._facts:
            for name, methods in self._links[path].overrides.items():
                for method in methods:
                    found[method].append(Target(path, name))
        return found

    @cached_property
    def _declarations(self) -> dict[Target, list[Target]]:
        found = defaultdict(list)
        for path in self._facts:
            for name, definition in self._links[path].counterparts.items():
                found[definition].append(Target(path, name))
        return found


def _own_places(reference: Reference, facts: Facts) -> Iterator[tuple[int, int, int]]:
    """Each offset and line in a definition, with its owner. What a runner calls before a test is left out."""
    for offset, line, owner in reference.spots:
        if owner != NO_OWNER and (reference.length or offset > facts.symbols[owner].offset):
            yield offset, line, owner


def _is_within(facts: Facts, name: str, line: int) -> bool:
    """A definition that is named above itself, as by `@size.setter`, does not call itself."""
    return any(each.name == name and each.line <= line <= each.end_line for each in facts.symbols)


@cache
def _family(language_id: str) -> type[Linker]:
    return language_by_id(language_id).linker_class()
