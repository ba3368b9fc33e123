"""What one file adds to the four tables. Every posting starts with the file's id.

words      A stem and its `Field`: one digit, for how much the file has of it.
names      A name's letters from one of its words on (`getflashed`, `flashed`): its `entry`.
spellings  A name's first or last letters, and its length: all its letters. One slip leaves an end whole.
messages   A word of a message: the codes of all its words.
"""

import zlib
from collections.abc import Iterator
from functools import lru_cache

from msgspec import msgpack

from ...model.facts import Facts, Symbol
from ...model.kinds import SymbolKind
from ...model.record import Record
from ...scan.searchable import WordCounts
from ...text.stems import DIGITS, is_subject, letters_of, stem_of, stems_of, words_of
from .rules import KEY_LENGTH, KINDS, MENTIONS, Field, Table
from .spelling import MIN_LETTERS, spelling_keys

_MAX_KEYS = 8
#: BM25's constants. A fixed usual length keeps each file's weights independent of the others.
_SATURATION, _LENGTH_EFFECT, _USUAL_LENGTH = 2.0, 0.5, 800
_TITLE_SATURATION, _USUAL_TITLES = 3.0, 150
#: What a word weighs in the file's name, its folder's, and any other folder's.
_PATH_WEIGHTS = (35, 28, 20)
_STANDS_FOR_FOLDER = ("__init__", "index", "mod", "main", "lib")
_KIND_DIGITS = dict(zip(KINDS, DIGITS, strict=False))


class Contribution(Record):
    """All that a file's postings are made from."""

    id: str
    path: str
    #: A compressed `WordCounts`, or nothing.
    word_counts: bytes
    entries: tuple[str, ...]
    #: Whether its names are offered for a misspelt one.
    corrects: bool


def entry(kind: str, term: str, context: str = "") -> str:
    """Something that has a name: its kind's digit, its short name, a tab, and what encloses it."""
    return _KIND_DIGITS[kind] + term.replace("\t", " ") + "\t" + context.replace("\t", " ")


def named_symbols(facts: Facts) -> dict[str, Symbol]:
    """By `entry`: the definitions that can be looked up. Of several with one name, the first."""
    found: dict[str, Symbol] = {}
    for symbol in facts.symbols:
        if not symbol.local and symbol.kind is not SymbolKind.NAMESPACE:
            found.setdefault(entry(symbol.kind, symbol.short_name, symbol.parent), symbol)
    return found


def postings_of(file: Contribution) -> dict[Table, list[tuple[str, str]]]:
    """Each table's keys and postings."""
    word_counts = WordCounts()
    if file.word_counts:
        word_counts = msgpack.decode(zlib.decompress(file.word_counts), type=WordCounts)
    weighed = [file.id + digit for digit in DIGITS]
    names, spellings = [], []
    for each in file.entries:
        posting = file.id + each
        keys, letters = _keys(each[1 : each.index("\t")])
        names += [(key, posting) for key in keys]
        if file.corrects and len(letters) >= MIN_LETTERS and KINDS[int(each[0], 36)] not in MENTIONS:
            posting = file.id + letters
            spellings += [(key, posting) for key in spelling_keys(letters, len(letters))]
    return {
        Table.WORDS: [(key, weighed[weight]) for key, weight in _weights(file.path, word_counts)],
        Table.NAMES: names,
        Table.SPELLINGS: spellings,
        Table.MESSAGES: [(key, file.id + each.codes) for each in word_counts.messages for key in each.keys],
    }


@lru_cache(maxsize=10_000)
def _keys(term: str) -> tuple[list[str], str]:
    """A name's keys, and its letters."""
    words = words_of(term)
    keys = ["".join(words[first:])[:KEY_LENGTH] for first in range(min(len(words), _MAX_KEYS))]
    return keys, "".join(words)


def _weights(path: str, word_counts: WordCounts) -> Iterator[tuple[str, int]]:
    yield from _saturated(word_counts.text, Field.TEXT, _SATURATION, _USUAL_LENGTH)
    yield from _saturated(word_counts.titles, Field.TITLE, _TITLE_SATURATION, _USUAL_TITLES)
    for stem, weight in _path_weights(path, word_counts).items():
        yield stem + Field.PATH, weight


def _saturated(counts: dict[str, int], field: Field, saturation: float, usual: int) -> list[tuple[str, int]]:
    # The length moves in steps, so that most edits leave the other words' weights alone.
    length = sum(counts.values())
    dropped_bits = max(length.bit_length() - 3, 0)
    length = length >> dropped_bits << dropped_bits
    damping = saturation * (1 - _LENGTH_EFFECT + _LENGTH_EFFECT * min(length / usual, 12))
    suffix = field.value
    return [(stem + suffix, round(35 * count / (count + damping))) for stem, count in counts.items()]


def _path_weights(path: str, word_counts: WordCounts) -> dict[str, int]:
    *folders, name = path.split("/")
    parts = [*folders, name.rpartition(".")[0] or name]
    if folders and parts[-1] in _STANDS_FOR_FOLDER:
        parts.pop()
    weights: dict[str, int] = {}
    for depth, part in enumerate(parts):
        distance = len(parts) - 1 - depth
        weight = _PATH_WEIGHTS[min(distance, len(_PATH_WEIGHTS) - 1)]
        stems = stems_of(part)
        # A name of several words is less about each.
        weight = weight * 4 // (3 + max(len(stems), 1))
        found = dict.fromkeys([*stems, stem_of(letters_of(part))], weight)
        if distance < 2:
            found = dict.fromkeys(_spelled_out(part, word_counts), weight * 2 // 3) | found
        for stem, gain in found.items():
            weights[stem] = max(gain, weights.get(stem, 0))
    weights.pop("", None)
    return weights


def _spelled_out(name: str, word_counts: WordCounts) -> Iterator[str]:
    """The file's own words that its name runs together (`httpcache`) or cuts short (`auth`)."""
    for word in filter(is_subject, words_of(name)):
        whole = stem_of(word)
        for cut in range(3, len(word) - 2):
            first, second = stem_of(word[:cut]), stem_of(word[cut:])
            if first in word_counts.text and second in word_counts.text:
                yield from (first, second)
        if len(whole) >= 3:
            yield from (stem for stem in word_counts.titles if stem.startswith(whole))
