"""What the call graph and the ranking of tests need of one file, beside its references."""

import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, pairwise

from msgspec import msgpack

from ..languages.protocol import ImportStyle
from ..languages.table import language_by_id
from ..model.facts import Facts
from ..model.kinds import FUNCTION_KINDS
from ..model.record import Record
from ..text.branches import depths_of
from ..text.stems import words_of
from ..text.tokens import Style, unpack
from .spans import spans_of

#: A word in a test's own name, class or file says more than one in its body.
TITLE_WEIGHT = 3
#: It marks a whole identifier, which matches more exactly than its words.
WHOLE = "="

_IDENTIFIER = re.compile(r"[^\W\d]\w+")
_DIGIT = re.compile(r"\d")
_ENDING = re.compile(r"(?<=...)(?:ing|ers?|ed|es|e|(?<!s)s)$")
#: Not that of a string literal, nor what follows `..` or `...`.
_MEMBER = re.compile(r"""(?:\.(?<!["'.]\.)|->)([^\W\d]\w*)""")
_PROSE = (Style.COMMENT.value, Style.DOCSTRING.value)


class BodyFeatures(Record):
    """Functions go by their position in `Facts.symbols`, packed by `array("I")`. There is no line number."""

    #: By name: the functions that write it after a dot, outside their comments.
    members: dict[str, bytes]
    #: For each place of each reference in turn: under how many conditions and loops it stands.
    depths: bytes


def reach_words_of(facts: Facts) -> bytes:
    """The file's `BodyFeatures`, packed."""
    if language_by_id(facts.language).import_style is ImportStyle.LINK:
        return b""
    if not any(symbol.kind in FUNCTION_KINDS for symbol in facts.symbols):
        return b""
    lines = facts.text.split("\n")
    spans = {
        position: span
        for position, span in enumerate(spans_of(facts.symbols, lines))
        if facts.symbols[position].kind in FUNCTION_KINDS
    }
    by_line = depths_of(lines)
    depths = bytes([by_line.get(line, 0) for reference in facts.references for _, line, _ in reference.spots])
    return msgpack.encode(BodyFeatures(_members(_texts(spans, code_lines_of(facts))), depths))


def body_features(facts: Facts) -> BodyFeatures:
    if not facts.reach_words:
        return BodyFeatures({}, b"")
    return msgpack.decode(facts.reach_words, type=BodyFeatures)


def word_counts(facts: Facts, names: Container[str]) -> Iterator[tuple[str, Counter[str]]]:
    """Some definitions by their names, each with how often it has each word."""
    lines = facts.text.split("\n")
    for symbol, span in zip(facts.symbols, spans_of(facts.symbols, lines), strict=True):
        if symbol.name in names:
            identifiers = _IDENTIFIER.findall("\n".join(lines[span.start : span.stop]))
            in_title = list(title_words(symbol.name))
            yield symbol.name, Counter(chain(*map(_body_words_of, identifiers), in_title * TITLE_WEIGHT))


def body_words(text: str) -> set[str]:
    """The words by which some code is matched."""
    return set(chain.from_iterable(map(_body_words_of, _IDENTIFIER.findall(text))))


def title_words(name: str) -> dict[str, str]:
    """The words by which a name is matched, each with its spelling.

    Two neighbours also count as one word, so that `AutoEscape` meets `autoescape`.
    """
    words: dict[str, str] = {}
    for identifier in _IDENTIFIER.findall(name):
        words.update(_title_words_of(identifier))
    return words


@lru_cache(50_000)
def _title_words_of(identifier: str) -> tuple[tuple[str, str], ...]:
    words = [word for word in _split(identifier) if word not in ("test", "tests")]
    return (
        (WHOLE + identifier, identifier),
        *((_stem(word), word) for word in words if len(word) > 1),
        *((_stem(first + second), first + second) for first, second in pairwise(words)),
    )


@lru_cache(50_000)
def _body_words_of(identifier: str) -> tuple[str, ...]:
    return (WHOLE + identifier, *(_stem(word) for word in _split(identifier) if len(word) > 1))


def _split(identifier: str) -> list[str]:
    return words_of(_DIGIT.sub(" ", identifier))


def _stem(word: str) -> str:
    return _ENDING.sub("", word)


def _texts(spans: Mapping[int, range], lines: Sequence[str]) -> dict[int, str]:
    return {position: "\n".join(lines[span.start : span.stop]) for position, span in spans.items()}


def code_lines_of(facts: Facts, *, with_strings: bool = True) -> list[str]:
    """The file's lines without their comments and docstrings."""
    text, taken = facts.text, 0
    left_out = _PROSE if with_strings else (*_PROSE, Style.STRING.value)
    parts: list[str] = []
    for start, end, style in unpack(facts.tokens):
        if style in left_out:
            parts += text[taken:start], "\n" * text.count("\n", start, end)
            taken = end
    return "".join([*parts, text[taken:]]).split("\n")


def _members(functions: Mapping[int, str]) -> dict[str, bytes]:
    holders: dict[str, list[int]] = defaultdict(list)
    for position, text in functions.items():
        for name in dict.fromkeys(_MEMBER.findall(text)):
            holders[name].append(position)
    return _packed(holders)


def _packed(lists: Mapping[str, list[int]]) -> dict[str, bytes]:
    return {key: array("I", numbers).tobytes() for key, numbers in lists.items()}
