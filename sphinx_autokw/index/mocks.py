"""The names that a file's tests replace with stand-ins."""

import posixpath
import re
from collections import defaultdict

from ..model.links import Target
from ..paths import parent
from ..store.results import stored, stored_by_key
from .files import LinkedFiles

#: A spy runs the original, unless it is told what to do.
_SPY = r"spyOn(?=[^;]{0,200}?\)\s*\.(?:mock|and\.(?!callThrough)))"
#: As in `patch("shop.cart.total")` and `setattr(cart, "total", fake)`.
_REPLACES = re.compile(
    rf"\b(?:patch(?:\.object)?|setattr|stub|mock\.method|{_SPY})"
    r"""\(\s*(?:[\w.]+,\s*)?f?["'][\w.{}]*?(\w+)["']"""
).finditer
#: A module that a factory replaces, or that is mocked whole. With `importOriginal` most of it stays.
_REPLACES_A_MODULE = re.compile(
    r"""\b(?:vi|jest)\.(?:mock|doMock|unstable_mockModule)\(\s*["'](\.[^"']*?)(?:\.[cm]?[jt]sx?)?["']"""
    r"(?![^;]{0,200}?(?:importOriginal|[aA]ctual|spy))"
).findall


@stored
def mocked_modules(files: LinkedFiles, path: str) -> list[str]:
    """The paths of the files that a test of JavaScript replaces, without their suffixes."""
    text = files.facts[path].text
    found = _REPLACES_A_MODULE(text) if "ock" in text else []
    return [posixpath.normpath(posixpath.join(parent(path), each)) for each in found]


def mocks_module(files: LinkedFiles, test: str, path: str) -> bool:
    stem = path.rpartition(".")[0]
    is_script = files.facts.language(test) != "python"
    return is_script and not {stem, stem.removesuffix("/index")}.isdisjoint(mocked_modules(files, test))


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
    if mocks_module(files, test.path, definition.path):
        return True
    mocked = mocked_in(files, test.path)
    return not {*mocked.get("", ()), *mocked.get(test.symbol, ())}.isdisjoint(definition.symbol.split("."))
