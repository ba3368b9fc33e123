"""What the search reads of one file: its definitions, and the lines on which each word stands."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate, chain, groupby, pairwise
from operator import sub

from msgspec import json

from ..model.facts import Facts, Symbol
from ..model.kinds import FUNCTION_KINDS, SymbolKind
from ..model.markup import plain
from ..model.record import Record
from ..text.stems import stem_of, stems_of, words_of
from .messages import messages_of
from .passages import DOCUMENTS
from .spans import line_owners

#: The kind of the definition that stands for all of a file outside its definitions.
FILE = "file"
#: Beyond this, a file is data or a list: its rarest words are left out.
_MAX_WORDS = 4000
_MAX_LINES = 400
_TRANSLATIONS = "pot"
_MAX_SUMMARY = 300
#: A step between lines is one of the 90 characters from `#` on, after a `!` for each 90 that it has more.
_FIRST_STEP, _STEPS = ord("#"), 90

_TOKEN = re.compile(r"\w\w+|[^\W\0-\x7f]")
_SPACED = re.sub(r"[^\w\n]", " ", "".join(map(chr, range(128))))
_DOES_NOTHING = re.compile(
    r"(?:\n|: ) *(?:\.\.\.|pass|raise NotImplementedError(?:\([^()]*(?:\(\)[^()]*)*\))?) *(?:#.*)?$"
)


class Definition(Record):
    """A definition that can be a hit."""

    name: str
    kind: str
    line: int
    end_line: int
    #: The position of what encloses it. The file is at 0.
    parent: int
    #: How many lines are its own, and not a member's.
    size: int
    complexity: int
    #: How many words its short name has, and where that starts in `name`.
    name_words: int
    name_start: int
    #: 1 if it has no body, or one that does nothing.
    is_stub: int


class Searchable(Record):
    """It is stored as JSON, which the site hands to the browser as it is."""

    definitions: list[Definition]
    #: The first line of each stretch that belongs to one definition, and the position of that definition.
    starts: list[int]
    owners: list[int]
    #: By stem: its lines, for `unpack_lines`.
    lines: dict[str, str]
    #: By stem: twice the position of each definition whose summary has it, plus 1 where its name has it.
    heads: dict[str, list[int]]
    #: By a message's codes: its lines, and the words under which it is filed.
    messages: dict[str, tuple[list[int], tuple[str, ...]]]
    #: By a keyword's kind, a space and its term: its first line.
    keywords: dict[str, int]


unpack_searchable = json.Decoder(Searchable).decode


def searchable_of(facts: Facts) -> bytes:
    """A packed `Searchable`. It has no words of a text that nobody wrote, nor of translations."""
    symbols = [each for each in facts.symbols if not each.local and each.kind is not SymbolKind.NAMESPACE]
    rows = facts.text.split("\n")
    starts, owners, sizes = [1], [], [0] * (len(symbols) + 1)
    for owner, run in groupby(line_owners(symbols, rows)):
        length = len(list(run))
        starts.append(starts[-1] + length)
        owners.append(owner + 1)
        sizes[owner + 1] += length
    positions = {symbol.name: position for position, symbol in enumerate(symbols, 1)}
    definitions = [Definition("", FILE, 1, len(rows), 0, sizes[0], 0, 1, 0, 0)]
    definitions += [
        _definition(symbol, positions.get(symbol.parent, 0), size, rows)
        for symbol, size in zip(symbols, sizes[1:], strict=True)
    ]
    keywords = {f"{each.kind} {each.term}": each.lines[0] for each in facts.keywords}
    if facts.machine_made or facts.language == _TRANSLATIONS:
        return json.encode(Searchable(definitions, starts[:-1], owners, {}, {}, {}, keywords))
    messages = {each.codes: (lines[:3], each.keys) for each, lines in messages_of(facts).items()}
    lines, heads = _lines(facts, rows), _heads(facts, symbols)
    return json.encode(Searchable(definitions, starts[:-1], owners, lines, heads, messages, keywords))


def unpack_lines(packed: str) -> list[int]:
    """The lines of one entry of `Searchable.lines`."""
    steps = (_STEPS if step == "!" else ord(step) - _FIRST_STEP + 1 for step in packed)
    return [line for line, step in zip(accumulate(steps), packed, strict=True) if step != "!"]


def _definition(symbol: Symbol, parent: int, size: int, rows: Sequence[str]) -> Definition:
    complexity = symbol.complexity or 0
    is_stub = symbol.declaration
    if symbol.kind in FUNCTION_KINDS and complexity <= 1:
        ending = "\n".join(rows[max(symbol.line - 1, symbol.end_line - 4) : symbol.end_line])
        is_stub |= bool(_DOES_NOTHING.search(ending[-400:]))
    words, start = len(set(_stems(symbol.short_name))) or 1, max(symbol.name.rfind(symbol.short_name), 0)
    place = symbol.line, symbol.end_line, parent
    return Definition(symbol.name, symbol.kind, *place, size, complexity, words, start, int(is_stub))


def _lines(facts: Facts, rows: Sequence[str]) -> dict[str, str]:
    by_token = defaultdict(list)
    imports = _import_lines(facts, rows)
    if facts.text.isascii():
        # This takes a third of the pattern's time. Single letters have no stem.
        split = map(str.split, facts.text.translate(_SPACED).split("\n"))
    else:
        split = map(_TOKEN.findall, rows)
    for number, tokens in enumerate(split, 1):
        if number not in imports:
            for token in tokens:
                by_token[token].append(number)
    by_stem: dict[str, list[int]] = defaultdict(list)
    for token, lines in by_token.items():
        for stem in _stems(token):
            by_stem[stem] += lines
    kept: Iterable[tuple[str, list[int]]] = by_stem.items()
    if len(by_stem) > _MAX_WORDS:
        kept = sorted(kept, key=lambda item: -len(item[1]))[:_MAX_WORDS]
    step = _STEP_CODES.__getitem__
    packed = {}
    for stem, lines in kept:
        if len(lines) == 1:
            packed[stem] = step(lines[0])
        else:
            lines.sort()
            packed[stem] = "".join(map(step, map(sub, lines[:_MAX_LINES], chain((0,), lines))))
    return packed


def _import_lines(facts: Facts, rows: Sequence[str]) -> set[int]:
    """An import speaks of another file. A line of code that holds one, as with `require()`, is kept."""
    if facts.language in DOCUMENTS:
        return set()
    found = set()
    for line in {each.line for each in facts.imports if 0 < each.line <= len(rows)}:
        row = rows[line - 1].strip()
        if row.startswith(("import", "from ", "#", "use ")):
            found.add(line)
            if row.endswith(("(", "{")):
                following = range(line + 1, len(rows) + 1)
                end = next((at for at in following if rows[at - 1].lstrip().startswith((")", "}"))), line)
                found.update(range(line, end + 1))
    return found


class _StepCodes(dict[int, str]):
    """By the step from one line to the next: how it is written. A line that repeats takes no room."""

    def __missing__(self, step: int) -> str:
        full, rest = divmod(step - 1, _STEPS)
        code = self[step] = "!" * full + chr(_FIRST_STEP + rest)
        return code


_STEP_CODES = _StepCodes({0: ""})


def _heads(facts: Facts, symbols: Sequence[Symbol]) -> dict[str, list[int]]:
    heads = defaultdict(list)
    about = f"{facts.title} {plain(facts.doc.summary) if facts.doc else ''}"
    for stem in _stems_of_summary(about):
        heads[stem].append(0)
    for position, symbol in enumerate(symbols, 1):
        in_name = dict.fromkeys(_stems(symbol.short_name))
        for stem in in_name:
            heads[stem].append(2 * position + 1)
        if symbol.doc:
            for stem in _stems_of_summary(plain(symbol.doc.summary)):
                if stem not in in_name:
                    heads[stem].append(2 * position)
    return heads


def _stems_of_summary(text: str) -> Iterable[str]:
    return dict.fromkeys(chain.from_iterable(map(_stems, _TOKEN.findall(text[:_MAX_SUMMARY]))))


@lru_cache(maxsize=100_000)
def _stems(identifier: str) -> tuple[str, ...]:
    if "_" in identifier:
        return tuple(chain.from_iterable(map(_stems, identifier.split("_"))))
    stems = stems_of(identifier)
    if identifier.isascii() and identifier.isalnum() and not identifier.islower():
        # `GZipFile` and `NetRC` are asked for as "gzip" and "netrc".
        pairs = pairwise(words_of(identifier))
        stems += [stem_of(first + second) for first, second in pairs if min(len(first), len(second)) < 3]
    return tuple(stems)
