"""What a definition's entry says of the calls to it that are not sure, or that come from outside."""

from ..index.hops import Caller, Hop
from ..index.index import Index
from ..index.indirect import HOPS
from ..model.kinds import SymbolKind
from ..model.links import Target
from ..model.record import Record

#: Why a step is not sure, for a list of them.
DOUBTS = {
    Hop.MAY_DISPATCH_TO: "chosen at run time",
    Hop.MAY_CALL_BACK: "passed as an argument",
    Hop.MAY_GO_THROUGH: "a wrapper or descriptor",
    Hop.MAY_CALL: "a guess from the name",
}


class OutsideCaller(Record):
    """A class from outside the tree that calls a method of its subclass."""

    base: str
    #: The method is known to override one. Otherwise it only has no other use.
    is_sure: bool

    @property
    def reason(self) -> str:
        """What follows the name of the base."""
        if self.is_sure:
            return "its base from outside the tree, whose method it overrides"
        return "its base from outside the tree (a guess, as no use was found)"


def possible_callers(index: Index, target: Target) -> list[Caller]:
    """Those that may run a definition, each once. Guesses come after the others, and tests last."""
    found: dict[Target, Caller] = {}
    for hop in HOPS.values():
        for caller in index.calls.indirect.callers(target, hop):
            found.setdefault(caller.source, caller)
    if found:
        for caller in index.calls.direct_callers(target):
            found.pop(caller.source, None)
    return sorted(found.values(), key=lambda caller: index.views.is_test_code(caller.source))


def outside_caller(index: Index, method: Target) -> OutsideCaller | None:
    """The base outside the tree that calls a method, or that may."""
    links = index.links[method.path]
    if method.symbol in links.outside_overrides:
        return OutsideCaller(links.outside_overrides[method.symbol], True)
    symbol = index.calls.definition(method) if links.outside_bases else None
    if not symbol or symbol.kind is not SymbolKind.METHOD or symbol.parent not in links.outside_bases:
        return None
    if (
        symbol.short_name.startswith("_")
        or method.symbol in links.overrides
        or index.views.is_test_code(method)
    ):
        return None
    if index.views.use_count(method) or possible_callers(index, method):
        return None
    return OutsideCaller(links.outside_bases[symbol.parent][0], False)
