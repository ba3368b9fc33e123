"""The names that a file's tests replace with stand-ins."""

import re
from collections import defaultdict

from ..model.links import Target
from ..store.results import stored_by_key
from .files import LinkedFiles

#: A spy runs the original, unless it is told what to do.
_SPY = r"spyOn(?=[^;]{0,200}?\)\s*\.(?:mock|and\.(?!callThrough)))"
#: As in `patch("shop.cart.total")` and `setattr(cart, "total", fake)`.
_REPLACES = re.compile(
    rf"\b(?:patch(?:\.object)?|setattr|stub|mock\.method|{_SPY})"
    r"""\(\s*(?:[\w.]+,\s*)?f?["'][\w.{}]*?(\w+)["']"""
).finditer


@stored_by_key
def mocked_in(files: LinkedFiles, path: str) -> dict[str, list[str]]:
    """By test. What is replaced outside all tests, as by a fixture, is under the empty name."""
    facts, tests = files.facts[path], set(files.links[path].tests)
    found = defaultdict(list)
    for mock in _REPLACES(facts.text):
        line = facts.text.count("\n", 0, mock.start()) + 1
        if facts.text.rfind("@", 0, mock.start()) > facts.text.rfind("\n", 0, mock.start()):
            owners = [each for each in facts.symbols if each.line > line][:1]
        else:
            owners = [each for each in facts.symbols if each.line <= line <= each.end_line]
        found[next((each.name for each in owners if each.name in tests), "")].append(mock[1])
    return dict(found)


def is_mocked(files: LinkedFiles, test: Target, definition: Target) -> bool:
    """Whether a test may run with a stand-in for a definition, or for its class."""
    mocked = mocked_in(files, test.path)
    return not {*mocked.get("", ()), *mocked.get(test.symbol, ())}.isdisjoint(definition.symbol.split("."))
