"""The graph seen as calls: by what steps running one definition may run another."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain

from ..model.facts import NO_OWNER, Facts, Reference, Symbol
from ..model.kinds import ACCESSORS, CODE_KINDS, FUNCTION_KINDS, FileKind, Role, SymbolKind
from ..model.links import Target
from ..scan.reach_words import body_features
from ..store.memo import memoized
from ..store.results import stored, stored_by_key
from ..store.snapshot import Snapshot
from ..store.tables import table
from .dispatch import DispatchTable
from .files import LINKS_PASS, LinkedFiles, owner_names, symbols_by_name
from .graph import Graph, Relation
from .hops import NOT_RUN, Caller, CallStep, Hop, hop_of
from .indirect import IndirectCalls

_PRECEDENCE = {hop: position for position, hop in enumerate(Hop)}
_CALLABLE_KINDS = (*FUNCTION_KINDS, SymbolKind.BINDING)
_GET_OVERRIDES = (Hop.CALLS, Hop.REFERS_TO, Hop.MAY_DISPATCH_TO)
_OWN_CALLS = (Hop.CONSTRUCTS, Hop.CALLS, Hop.REFERS_TO)
#: Its role, the definition that it stands in, and under how many conditions and loops.
_Reference = tuple[Role, str, int]

_ENDS_HEAD = re.compile(r"\)\s*(?::|->)").search
_PROTOCOLS = ("Protocol", "typing.Protocol", "t.Protocol")


class CallGraph:
    """Each answer is worked out when it is first asked for."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot, self._files, self._graph = snapshot, snapshot.part(LinkedFiles), snapshot.part(Graph)
        self._facts, self._links = self._files.facts, self._files.links
        self.indirect = snapshot.part(IndirectCalls)
        self.family = self._files.family

    @memoized
    def symbols(self, path: str) -> dict[str, Symbol]:
        """By name: the first definition that has a body, or else the first."""
        return symbols_by_name(self._facts[path])

    def symbol(self, target: Target) -> Symbol | None:
        """A reader depends on all of its file. Where no line or text is needed, ask `definition`."""
        return self.symbols(target.path).get(target.symbol)

    def definition(self, target: Target) -> Symbol | None:
        """A symbol without its place, signature and docstring."""
        found: Symbol | None = self._files.definitions(target.path).get(target.symbol)
        return found

    @memoized
    def owners(self, path: str) -> list[Target]:
        """In step with `Facts.symbols`. The file comes last, where `NO_OWNER` finds it."""
        return [Target(path, name) for name in owner_names(self._facts[path])]

    @memoized
    def calls(self, path: str) -> dict[str, tuple[CallStep, ...]]:
        """By definition: what it constructs, calls or passes on, in the order of the text."""
        facts = self._facts[path]
        found: list[tuple[int, int, Hop, Target]] = []
        for reference, target in zip(facts.references, self._links[path].references, strict=False):
            if not target or reference.role in NOT_RUN:
                continue
            symbol = self.definition(target)
            hop = hop_of(reference.role, symbol)
            # A class that is only read is mostly the way to a member, or a type to compare with.
            if symbol and hop in _OWN_CALLS and (hop is not Hop.REFERS_TO or symbol.kind in _CALLABLE_KINDS):
                found += [
                    (offset, owner, hop, target)
                    for offset, line, owner in _own_places(reference, facts)
                    if target != self.owners(path)[owner] or _is_within(facts, target.symbol, line)
                    if hop is not Hop.REFERS_TO or not leads_to_member(facts, reference, offset)
                    if not is_in_head(facts, facts.symbols[owner], offset, line)
                ]
        hops: dict[str, dict[Target, Hop]] = defaultdict(dict)
        for _, owner, hop, target in sorted(found):
            own = hops[facts.symbols[owner].name]
            if own.get(target, Hop.REFERS_TO) is Hop.REFERS_TO:
                own[target] = hop
        return {name: tuple(map(CallStep, own.values(), own.keys())) for name, own in hops.items()}

    @memoized
    def callers(self, target: Target) -> list[Caller]:
        """Whatever leads to a definition in one step that the code shows, be it to one of several."""
        direct = self.direct_callers(target)
        named = {caller.source for caller in direct}
        indirect = [
            each for each in self.indirect.callers(target, Hop.MAY_DISPATCH_TO) if each.source not in named
        ]
        return [*direct, *indirect, *self._structural_callers(target)]

    @LINKS_PASS.includes
    @table(over=lambda calls: calls._files.code())
    def _references(self, path: str) -> dict[str, list[_Reference]]:
        """A file's references that may run, by the `key_of` what they lead to."""
        facts = self._facts[path]
        owners, all_depths, start = owner_names(facts), body_features(facts).depths, 0
        found: dict[Target, dict[_Reference, None]] = defaultdict(dict)
        for reference, target in zip(facts.references, self._links[path].references, strict=False):
            end = start + reference.count
            if target and reference.role not in NOT_RUN:
                depths = all_depths[start:end] or bytes(end - start)
                for owner, depth in zip(reference.owners, depths, strict=False):
                    found[target][reference.role, owners[owner], depth] = None
            start = end
        return {key_of(target): list(references) for target, references in found.items()}

    @stored_by_key
    def requested(self, path: str) -> dict[str, list[Target]]:
        """By definition: the handlers that it reaches only by a request, or by the name of a command."""
        facts, targets = self._facts[path], self._links[path].references
        if not facts.wiring.requests:
            return {}
        # The last references stand for the requests, two for each.
        first, owners = len(facts.references) - 2 * len(facts.wiring.requests), owner_names(facts)
        named: set[tuple[str, Target]] = set()
        found: dict[str, list[Target]] = defaultdict(list)
        for position, (reference, target) in enumerate(zip(facts.references, targets, strict=False)):
            for owner in reference.owners if reference.role in (Role.CALL, Role.CONSTRUCT) else ():
                if target and (owners[owner], target) not in named:
                    named.add((owners[owner], target))
                    if position >= first:
                        found[owners[owner]].append(target)
        return dict(found)

    def is_requested(self, source: Target, handler: Target) -> bool:
        """Whether one of `requested` is that."""
        return handler in self.requested(source.path).get(source.symbol, ())

    @stored
    def with_variants(self, path: str) -> list[str]:
        """The functions that have a body for each overload or platform. Their calls are not told apart."""
        symbols = self._facts[path].symbols
        bodies = Counter(
            each.name
            for each in symbols
            if each.kind in FUNCTION_KINDS and not each.declaration and not each.label.endswith(ACCESSORS)
        )
        return [name for name, count in bodies.items() if count > 1]

    def is_in_a_protocol(self, method: Target) -> bool:
        """Whether a method only describes what other classes have, and so never runs."""
        symbol = self.definition(method)
        owner = self.definition(Target(method.path, symbol.parent)) if symbol and symbol.parent else None
        bases = (base.partition("[")[0] for base in (owner.bases if owner else ()))
        return any(base in _PROTOCOLS for base in bases)

    def direct_callers(self, target: Target) -> list[Caller]:
        """Those that have a reference to it, each once."""
        symbol = self.definition(target)
        found: dict[Target, Caller] = {}
        hops: dict[Role, Hop] = {}
        for path, references in self._references()[key_of(target)].items():
            for role, owner, depth in references:
                hop = hops.get(role) or hops.setdefault(role, hop_of(role, symbol))
                source = Target(path, owner)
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

    def dispatchers(self, overridden: Target, method: Target, with_tests: bool = True) -> list[Caller]:
        """The callers of `overridden` that may get `method`, which overrides it, instead."""
        found = self._dispatch_of(overridden, with_tests)
        return found.callers_for(self._lineage(method)) if found.has_callers else []

    @memoized
    def overridden(self, method: Target) -> list[Target]:
        """The methods whose callers may get this one instead, the nearest first."""
        found = list(self._files.descent(method).overrides)
        if found and self.is_constructor(method):
            return []
        seen = {method, *found}
        for above in found:
            further = [each for each in self._files.descent(above).overrides if each not in seen]
            seen.update(further)
            found += further
        return found

    def overrides(self, method: Target) -> list[Target]:
        """The methods that override one directly."""
        return self._sources(method.path, Relation.OVERRIDES).get(method.symbol, [])

    def declarations(self, definition: Target) -> list[Target]:
        """What declares a definition, in a stub or in another language."""
        return self._sources(definition.path, Relation.DECLARES).get(definition.symbol, [])

    @memoized
    def _sources(self, path: str, relation: Relation) -> dict[str, list[Target]]:
        found = defaultdict(list)
        for edge in self._graph.edges_to(path, relation):
            found[edge.target.symbol].append(edge.source)
        return found

    def is_constructor(self, method: Target) -> bool:
        symbol = self.definition(method)
        return bool(symbol and self._files.language(method.path).is_constructor(symbol))

    def member_count(self, outer: Target) -> int:
        """How many functions and classes stand directly in a definition or a file. At least 1."""
        count: int = self._member_counts(outer.path).get(outer.symbol, 1)
        return count

    @stored_by_key
    def _member_counts(self, path: str) -> dict[str, int]:
        return Counter(each.parent for each in self.symbols(path).values() if each.kind in CODE_KINDS)

    @stored_by_key
    def reference_counts(self, path: str) -> dict[str, int]:
        """By definition: how many references stand directly in it."""
        facts = self._facts[path]
        counts = Counter(chain.from_iterable([reference.owners for reference in facts.references]))
        owners = owner_names(facts)
        return {owners[owner]: count for owner, count in counts.items()}

    def _structural_callers(self, target: Target) -> Iterator[Caller]:
        if not self.definition(target):
            return
        outer = self._function_around(target)
        if outer:
            yield Caller(Hop.DEFINES, outer)
        for declaration in self.declarations(target):
            yield Caller(Hop.IMPLEMENTED_BY, declaration)
        for name in self._suites(target.path).get(target.symbol, ()):
            yield Caller(Hop.STANDS_IN, Target(target.path, name))

    def _function_around(self, target: Target) -> Target | None:
        symbol = self.definition(target)
        outer = symbol and self.definition(Target(target.path, symbol.parent))
        if outer and outer.kind in FUNCTION_KINDS:
            return Target(target.path, outer.name)
        return None

    @memoized
    def _suites(self, path: str) -> dict[str, list[str]]:
        """By class or suite: the tests in it, at any depth."""
        found: dict[str, list[str]] = {}
        for test in self._files.tests().get(path, ()):
            symbols = self._files.definitions(path).whole()
            inner = symbols.get(test)
            while inner and inner.parent in symbols and inner.parent != inner.name:
                inner = symbols[inner.parent]
                found.setdefault(inner.name, []).append(test)
        return found

    @memoized
    def _dispatch_of(self, overridden: Target, with_tests: bool) -> DispatchTable:
        found = DispatchTable(self._lineage(overridden)[0])
        for caller in self.callers(overridden):
            if not with_tests and self._files.kinds[caller.source.path] is FileKind.TEST:
                continue
            if caller.hop in _GET_OVERRIDES and not self._overrides(caller.source, overridden):
                found.add(caller, self._lineage(caller.source))
        return found

    def _overrides(self, method: Target, above: Target) -> bool:
        """An override calls the method above it by name. Mostly that is the very next one."""
        is_next = above in self._files.descent(method).overrides and not self.is_constructor(method)
        return is_next or above in self.overridden(method)

    @memoized
    def _lineage(self, member: Target) -> tuple[Target, ...]:
        """The class that a definition stands in, and then all that this inherits from."""
        symbol = self.definition(member)
        outer = Target(member.path, symbol.parent if symbol else "")
        return outer, *self._files.descent(outer).ancestors


def key_of(target: Target) -> str:
    """A definition or a file as the key of a table."""
    return f"{target.path}::{target.symbol}"


def leads_to_member(facts: Facts, reference: Reference, offset: int) -> bool:
    """As in `@group.command()`, a function may only be the way to a member."""
    return facts.text.startswith(".", offset + reference.length)


def is_in_head(facts: Facts, owner: Symbol, offset: int, line: int) -> bool:
    """A decorator's arguments, and Python's defaults, are worked out once, where the definition stands."""
    # Its first form owns what stands in any of its overloads.
    if line > owner.end_line and facts.language == "python":
        owner = next(
            (each for each in facts.symbols if each.name == owner.name and line <= each.end_line), owner
        )
    if line < owner.line:
        return True
    if facts.language != "python" or owner.kind not in FUNCTION_KINDS or "=" not in owner.signature:
        return False
    return facts.text.rfind("=", owner.offset, offset) > 0 and not _ENDS_HEAD(
        facts.text, owner.offset, offset
    )


def _own_places(reference: Reference, facts: Facts) -> Iterator[tuple[int, int, int]]:
    """Each offset and line in a definition, with its owner. What a runner calls before a test is left out."""
    for offset, line, owner in reference.spots:
        if owner != NO_OWNER and (reference.length or offset > facts.symbols[owner].offset):
            yield offset, line, owner


def _is_within(facts: Facts, name: str, line: int) -> bool:
    """A definition that is named above itself, as by `@size.setter`, does not call itself."""
    return any(each.name == name and each.line <= line <= each.end_line for each in facts.symbols)
