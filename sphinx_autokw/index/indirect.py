"""The calls that name no one definition: what they may run, and where their trail is lost."""

from collections import defaultdict
from collections.abc import Iterator

from ..model.facts import Facts
from ..model.kinds import Gap, Indirection
from ..model.links import Links, Target
from ..model.record import Record
from ..store.memo import memoized
from ..store.results import stored_by_key
from ..store.snapshot import Snapshot
from ..store.tables import table
from .files import LINKS_PASS, LinkedFiles, owner_names
from .hops import NOT_RUN, Caller, Hop

HOPS = {
    Indirection.DISPATCH: Hop.MAY_DISPATCH_TO,
    Indirection.CALLBACK: Hop.MAY_CALL_BACK,
    Indirection.WRAPPER: Hop.MAY_GO_THROUGH,
    Indirection.NAMESAKE: Hop.MAY_CALL,
}
_GAPS_IN_WORDS = {
    Gap.COMPUTED_NAME: "runs code that is only known at run time",
    Gap.COMPUTED_IMPORT: "imports a module by a computed name",
    Gap.UNKNOWN_FUNCTION: "calls a value that no function is seen to be given to",
    Gap.UNKNOWN_OBJECT: "calls {} on an object of unknown type",
}


class PossibleStep(Record):
    """A definition's first call that may run another."""

    hop: Hop
    target: Target
    line: int


class LostCall(Record):
    """A call at which the trail is lost: the code does not show what it runs."""

    path: str
    line: int
    #: The definition that it stands in. Empty at the top level.
    owner: str
    gap: Gap
    #: The method that it names, if any.
    name: str = ""

    @property
    def reason(self) -> str:
        """What follows the name of its owner."""
        return _GAPS_IN_WORDS[self.gap].format(self.name)


class IndirectCalls:
    """A file's answers are by definition, with the top level under the empty name."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot, self._files = snapshot, snapshot.part(LinkedFiles)

    @stored_by_key
    def steps(self, path: str) -> dict[str, list[PossibleStep]]:
        """What each may run, besides what it is sure to name."""
        facts, links = self._files.facts[path], self._files.links[path]
        if not links.possible:
            return {}
        owners = owner_names(facts)
        named = {
            (owners[owner], target)
            for reference, target in zip(facts.references, links.references, strict=False)
            if target and reference.role not in NOT_RUN
            for owner in reference.owners
        }
        found: dict[str, dict[Target, PossibleStep]] = defaultdict(dict)
        # A guess gives way to any other step.
        for owner, step in sorted(possible_steps(facts, links), key=_guesses_last):
            if (owner, step.target) not in named and step.target != Target(path, owner):
                found[owner].setdefault(step.target, step)
        return {owner: list(steps.values()) for owner, steps in found.items()}

    def callers(self, target: Target, hop: Hop) -> list[Caller]:
        """Those that may run a definition by one of the `HOPS`."""
        return self._callers_into(target.path).get((target.symbol, hop), [])

    @memoized
    def _callers_into(self, path: str) -> dict[tuple[str, Hop], list[Caller]]:
        found = defaultdict(list)
        for source, steps in self._by_target_file()[path].items():
            for name, hop, owner in steps:
                found[name, hop].append(Caller(hop, Target(source, owner)))
        return found

    @LINKS_PASS.includes
    @table(over=lambda calls: calls._files.code())
    def _by_target_file(self, path: str) -> dict[str, list[tuple[str, Hop, str]]]:
        """Each a definition that may be run, the hop, and the definition that takes it."""
        found: dict[str, dict[tuple[str, Hop, str], None]] = defaultdict(dict)
        links = self._files.links[path]
        for owner, step in possible_steps(self._files.facts[path], links) if links.possible else ():
            if step.target != Target(path, owner):
                found[step.target.path][step.target.symbol, step.hop, owner] = None
        return {other: list(steps) for other, steps in found.items()}

    @stored_by_key
    def lost(self, path: str) -> dict[str, list[LostCall]]:
        """Where the trail is lost in each, at most once on a line."""
        facts, owners = self._files.facts[path], owner_names(self._files.facts[path])
        by_line: dict[int, LostCall] = {}
        for position, gap in self._files.links[path].lost.items():
            reference = facts.references[position]
            for offset, line, owner in reference.spots:
                name = facts.text[offset : offset + reference.length]
                by_line.setdefault(line, LostCall(path, line, owners[owner], gap, name))
        found = defaultdict(list)
        for line in sorted(by_line):
            found[by_line[line].owner].append(by_line[line])
        return found


def possible_steps(facts: Facts, links: Links) -> Iterator[tuple[str, PossibleStep]]:
    """Each place in a file that may run a definition, with the name of its owner."""
    owners = owner_names(facts)
    for call in links.possible:
        for _, line, owner in facts.references[call.position].spots:
            for target in call.targets:
                yield owners[owner], PossibleStep(HOPS[call.how], target, line)


def _guesses_last(place: tuple[str, PossibleStep]) -> tuple[bool, int]:
    return place[1].hop is Hop.MAY_CALL, place[1].line
