"""What the search needs of one file: how much it has of each word, and on which lines."""

import json
import re
import zlib
from collections import defaultdict
from functools import lru_cache
from itertools import pairwise

from msgspec import msgpack

from ..model.facts import Facts, Symbol
from ..model.kinds import SymbolKind
from ..model.markup import plain
from ..model.record import Record
from ..text.stems import stem_of, stems_of, words_of
from .messages import Message, messages_of

#: Marks a message's codes among the words of `Searchable.lines`.
MESSAGE_MARK = '"'
#: How many lines are kept for one word, in a file of usual length and in a long one.
_MAX_LINES, _MAX_LINES_IF_LONG, _LONG = 40, 10, 4000
#: Beyond this, a file is data or a list: its rarest words are left out.
_MAX_WORDS = 4000
_MAX_PASSAGE = 60
_MAX_SUMMARY = 300
#: What a word counts in a definition's name. In the first sentence of its documentation it counts 1.
_IN_NAME = {SymbolKind.CLASS: 4, SymbolKind.ENUM: 4, SymbolKind.FUNCTION: 3, SymbolKind.HEADING: 3}
_IN_OTHER_NAME = 2
_IN_FILE_SUMMARY = 6

_IDENTIFIER = re.compile(r"\w\w+|[^\W\0-\x7f]")


class WordCounts(Record):
    """A file's words. It holds no line numbers, so an edit changes only what it touches."""

    #: By stem: how often it occurs.
    text: dict[str, int] = {}  # noqa: RUF012
    #: By stem: what it counts in names and first sentences.
    titles: dict[str, int] = {}  # noqa: RUF012
    messages: tuple[Message, ...] = ()


class Searchable(Record):
    """Both parts are compressed, since those of all files are in memory at once."""

    #: A `WordCounts`.
    word_counts: bytes
    #: JSON: the first line of each passage, the lines that name a definition, and each word's lines.
    lines: bytes


def searchable_of(facts: Facts) -> bytes:
    """A packed `Searchable`, or nothing for a file whose text nobody wrote."""
    if facts.machine_made or not facts.text:
        return b""
    rows = facts.text.split("\n")
    sightings = _sightings(rows)
    named = {symbol.line for symbol in facts.symbols}
    limit = _MAX_LINES
    if len(rows) > _LONG:
        limit = _MAX_LINES_IF_LONG
    lines = {stem: _kept_lines(found, named, limit) for stem, found in sightings.items()}
    messages = messages_of(facts)
    for message, found in messages.items():
        lines[MESSAGE_MARK + message.codes] = found[:3]
    counts = {stem: len(found) for stem, found in sightings.items()}
    word_counts = WordCounts(counts, _titles(facts), tuple(messages))
    located = json.dumps([*_passages(facts.symbols, len(rows)), lines], separators=(",", ":"))
    return msgpack.encode(
        Searchable(zlib.compress(msgpack.encode(word_counts), 1), zlib.compress(located.encode(), 1))
    )


def _sightings(rows: list[str]) -> dict[str, list[int]]:
    """By stem: the line of each occurrence."""
    by_identifier = defaultdict(list)
    for number, identifiers in enumerate(map(_IDENTIFIER.findall, rows), 1):
        for identifier in identifiers:
            by_identifier[identifier].append(number)
    by_stem: dict[str, list[int]] = defaultdict(list)
    for identifier, lines in by_identifier.items():
        for stem in _stems(identifier):
            by_stem[stem] += lines
    if len(by_stem) > _MAX_WORDS:
        return dict(sorted(by_stem.items(), key=lambda item: -len(item[1]))[:_MAX_WORDS])
    return by_stem


@lru_cache(maxsize=100_000)
def _stems(identifier: str) -> tuple[str, ...]:
    stems = stems_of(identifier)
    if identifier.isascii() and "_" not in identifier and not identifier.islower():
        # `GZipFile` and `NetRC` are asked for as "gzip" and "netrc".
        pairs = pairwise(words_of(identifier))
        stems += [stem_of(first + second) for first, second in pairs if min(len(first), len(second)) < 3]
    return tuple(stems)


def _kept_lines(lines: list[int], named: set[int], limit: int) -> list[int]:
    """Where there are too many, those that name a definition come first."""
    if len(lines) == 1:
        return lines
    distinct = set(lines)
    if len(distinct) <= limit:
        return sorted(distinct)
    return sorted((sorted(distinct & named) + sorted(distinct - named))[:limit])


def _titles(facts: Facts) -> dict[str, int]:
    titles: dict[str, int] = defaultdict(int)

    def count(text: str, weight: int) -> None:
        for identifier in _IDENTIFIER.findall(text[:_MAX_SUMMARY]):
            for stem in _stems(identifier):
                titles[stem] += weight

    count(facts.title, _IN_FILE_SUMMARY)
    if facts.doc:
        count(plain(facts.doc.summary), _IN_FILE_SUMMARY)
    for symbol in facts.symbols:
        if symbol.local or symbol.kind is SymbolKind.NAMESPACE:
            continue
        count(symbol.short_name, _IN_NAME.get(symbol.kind, _IN_OTHER_NAME))
        if symbol.doc:
            count(plain(symbol.doc.summary), 1)
    return titles


def _passages(symbols: tuple[Symbol, ...], line_count: int) -> tuple[list[int], list[int]]:
    """The first line of each stretch that lies in one definition, and those of them that name it."""
    named = {symbol.line for symbol in symbols if not symbol.local}
    ends = {symbol.end_line + 1 for symbol in symbols if not symbol.local}
    edges = sorted({1, line_count + 1} | named | ends)
    starts = [line for first, end in pairwise(edges) for line in range(first, end, _MAX_PASSAGE)]
    return starts, sorted(named)
