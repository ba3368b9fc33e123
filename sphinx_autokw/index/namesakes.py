"""The methods of one name, and the code that may call any of them."""

from collections import Counter, defaultdict

from ..languages.files import FACTS_PASS
from ..languages.outside import unpack_outside_members
from ..languages.protocol import Linker
from ..model.facts import Symbol
from ..model.kinds import SymbolKind
from ..model.links import Target
from ..scan.reach_words import body_features
from ..store.memo import memoized
from ..store.snapshot import Snapshot
from ..store.tables import table
from .files import LINKS_PASS, LinkedFiles, owner_names
from .hops import NOT_RUN


class Namesakes:
    """It answers from two tables by name."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot, self._files = snapshot, snapshot.part(LinkedFiles)

    def count(self, symbol: Symbol) -> int:
        """How many methods have a method's name, itself among them. For any other definition, 1."""
        if symbol.kind is not SymbolKind.METHOD:
            return 1
        return self._count(symbol.short_name)

    @memoized
    def _count(self, name: str) -> int:
        return sum(self._by_name()[name].values())

    @memoized
    def unsure_users(self, name: str, family: type[Linker]) -> list[Target]:
        """The functions that use a method's name on an object of unknown type."""
        found = self._unsure()[name]
        return [
            Target(path, user) for path in found if self._files.family(path) is family for user in found[path]
        ]

    @FACTS_PASS.includes
    @table(over=lambda namesakes: namesakes._files.code())
    def _by_name(self, path: str) -> dict[str, int]:
        symbols = self._files.facts[path].symbols
        return Counter(symbol.short_name for symbol in symbols if symbol.kind is SymbolKind.METHOD)

    @LINKS_PASS.includes
    @table(over=lambda namesakes: namesakes._files.code())
    def _unsure(self, path: str) -> dict[str, list[str]]:
        """By member: the functions that write it, and reach nothing of its name, in the tree or outside."""
        facts, links = self._files.facts[path], self._files.links[path]
        members, owners = body_features(facts).members, owner_names(facts)
        if not members:
            return {}
        known: dict[str, set[int]] = defaultdict(set)
        for reference, target in zip(facts.references, links.references, strict=False):
            if target and target.symbol and reference.role not in NOT_RUN:
                symbol = self._files.definitions(target.path).get(target.symbol)
                if symbol and symbol.short_name in members:
                    known[symbol.short_name].update(reference.owners)
        for name, positions in unpack_outside_members(links.outside_members).items():
            known[name].update(positions)
        unsure = {}
        for name, packed in members.items():
            sure = {owners[position] for position in known.get(name, ())}
            users = dict.fromkeys(map(owners.__getitem__, memoryview(packed).cast("I")))
            if found := [user for user in users if user not in sure]:
                unsure[name] = found
        return unsure
