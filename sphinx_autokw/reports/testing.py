"""The tests that use a file, and real calls of its definitions."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from textwrap import dedent

from ..index.index import Index
from ..model.facts import Symbol
from ..model.kinds import FileKind, SymbolKind
from ..model.links import Location, Target
from ..model.record import Record
from ..paths import name_of, parent

_EXAMPLES = 3
_MAX_EXAMPLE_LINES = 5
_MAX_EXAMPLE_LENGTH = 400
_EXAMPLE_ORDER = {"example": 0, "docs": 1, "library": 2, "test": 3}
_STRING = re.compile(r"""(["'])(?:\\.|[^\\\n])*?\1""")


class TestUse(Record):
    path: str
    #: Its functions that use the file, each with the line of its first use.
    functions: tuple[tuple[str, int], ...]


class Example(Record):
    """A call, split around the name that is called."""

    site: Location
    symbol: str
    code: tuple[str, str, str]


def subject(path: str) -> str:
    """What a file's name says it is about: `json` for `json/__init__.py` and for `test_json.py`."""
    stem = name_of(path).partition(".")[0]
    if stem in ("__init__", "tests", "index"):
        stem = name_of(parent(path))
    return re.sub(r"^tests?_|_tests?$", "", stem).strip("_")


def tests_of(index: Index, path: str) -> tuple[TestUse, ...]:
    """The most direct first: named after the file, then importing it, then by functions that use it."""
    importing = {
        found.path
        for found in index.views.importers(path)
        if found.kind == FileKind.TEST and not found.document
    }
    functions: dict[str, dict[str, int]] = defaultdict(dict, {test: {} for test in sorted(importing)})
    for uses in index.views.uses(path).values():
        for use in uses:
            if use.test and use.path != path:
                first = functions[use.path]
                for site in use.sites:
                    if site.owner and first.get(site.owner, site.line) >= site.line:
                        first[site.owner] = site.line
    own = subject(path)

    def distance(test: str) -> tuple[bool, int, str]:
        return subject(test) != own, -len(functions[test]) * (1 + 2 * (test in importing)), test

    return tuple(
        TestUse(test, tuple(sorted(functions[test].items(), key=lambda item: item[1])))
        for test in sorted(functions, key=distance)
    )


def examples_of(index: Index, path: str, symbols: tuple[Symbol, ...]) -> tuple[Example, ...]:
    """One short call of each of the definitions that most other files use."""
    if index.kinds[path] != FileKind.LIBRARY:
        return ()
    uses = index.views.uses(path)
    callable_names = (
        s.name
        for s in symbols
        if s.kind in (SymbolKind.CLASS, SymbolKind.FUNCTION, SymbolKind.METHOD) and not s.private
    )
    popular = Counter({name: len(uses[name]) for name in callable_names if name in uses})
    examples = []
    for name, _ in popular.most_common(2 * _EXAMPLES):
        users = [
            use.path for use in uses[name] if use.path != path and index.kinds[use.path] in _EXAMPLE_ORDER
        ]
        users.sort(key=lambda user: _EXAMPLE_ORDER[index.kinds[user]])
        if found := next(
            (call for user in users[:3] for call in _calls(index, user, Target(path, name))), None
        ):
            examples.append(found)
        if len(examples) == _EXAMPLES:
            break
    return tuple(examples)


def _calls(index: Index, user: str, target: Target) -> Iterator[Example]:
    facts = index.facts[user]
    text = facts.text
    for reference, found in zip(facts.references, index.links[user].references, strict=True):
        for offset, line in zip(reference.offsets, reference.lines, strict=True) if found == target else ():
            start, name_end = text.rfind("\n", 0, offset) + 1, offset + reference.length
            if text.startswith("(", name_end) and (end := _end_of_call(text, start, name_end)):
                before, _, after = dedent(f"{text[start:offset]}\0{text[name_end:end]}").partition("\0")
                yield Example(Location(user, line), target.symbol, (before, text[offset:name_end], after))


def _end_of_call(text: str, start: int, end: int) -> int:
    """The end of the first line at which the brackets balance, or 0 if that is not soon."""
    for _ in range(_MAX_EXAMPLE_LINES):
        end = text.find("\n", end + 1) % (len(text) + 1)
        if end - start > _MAX_EXAMPLE_LENGTH:
            break
        code = _STRING.sub("", text[start:end])
        if sum(map(code.count, "([{")) == sum(map(code.count, ")]}")):
            return end
    return 0
