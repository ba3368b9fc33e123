"""Real calls of a file's definitions."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from textwrap import dedent

from ..index.index import Index
from ..model.facts import NO_OWNER
from ..model.kinds import CODE_KINDS, FileKind
from ..model.links import Location, Target
from ..model.record import Record

_EXAMPLES = 3
_USERS_TRIED = 3
_MAX_EXAMPLE_LINES = 5
_MAX_EXAMPLE_LENGTH = 400
#: Where a call is best taken from.
_SOURCES = (FileKind.EXAMPLE, FileKind.DOCS, FileKind.LIBRARY, FileKind.TEST)
_STRING = re.compile(r"""(["'])(?:\\.|[^\\\n])*?\1""")


class Example(Record):
    """A call, split around the name that is called."""

    site: Location
    symbol: str
    code: tuple[str, str, str]


def examples_of(index: Index, path: str) -> tuple[Example, ...]:
    """One short call of each of the definitions that most other files use."""
    if index.kinds[path] is not FileKind.LIBRARY:
        return ()
    uses = index.views.uses(path)
    public = (each.name for each in index.facts[path].symbols if each.kind in CODE_KINDS and not each.private)
    popular = Counter({name: len(uses[name]) for name in public if name in uses})
    examples: list[Example] = []
    for name, _ in popular.most_common(2 * _EXAMPLES):
        users = [use.path for use in uses[name] if use.path != path and index.kinds[use.path] in _SOURCES]
        users.sort(key=lambda user: _SOURCES.index(index.kinds[user]))
        calls = (call for user in users[:_USERS_TRIED] for call in _calls(index, user, Target(path, name)))
        examples += islice(calls, 1)
        if len(examples) == _EXAMPLES:
            break
    return tuple(examples)


def _calls(index: Index, user: str, target: Target) -> Iterator[Example]:
    facts = index.facts[user]
    text = facts.text
    for reference, found in zip(facts.references, index.links[user].references, strict=True):
        if found != target or not reference.length:
            continue
        for offset, line, owner in reference.spots:
            if owner != NO_OWNER and facts.symbols[owner].test_only:
                continue
            start, name_end = text.rfind("\n", 0, offset) + 1, offset + reference.length
            if not text.startswith("(", name_end):
                continue
            end = _end_of_call(text, start, name_end)
            # A bare call without arguments only repeats the name.
            if end and text[start:end].strip(" \t;") != f"{text[offset:name_end]}()":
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
