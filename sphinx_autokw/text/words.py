"""From running text and identifiers to the words that carry meaning, with their stems."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

import Stemmer  # type: ignore[import-not-found]
from stop_words import get_stop_words  # type: ignore[import-untyped]

# Published English lists hold "http", "auth" and "backward", which in code are subjects.
_FUNCTION_WORDS = """
a about above across actually after again against all almost along already also although always am among
an and another any anyone anything anyway are aren around as at back be because been before behind being
below best better between beyond both but by can cannot certain could couldn currently did didn directly do
does doesn doing don done down during each eg either else enough especially etc even ever every everything
exactly few for from further had has hasn have haven having he hence her here him his how however ie if in
inside instead into is isn it its itself just later least less ll many may maybe me might more most mostly
much must my namely neither never no nor not nothing now of off often ok on once one ones only onto or other
others otherwise our ours out outside over own per perhaps please possibly probably quite rather really
same several shall she should shouldn simply since so some someone something sometimes still such than that
the their them themselves then there therefore these they this those though three through thus to together
too two typically under unless until up upon us usually various ve very via vs was wasn we well were what
whatever when whenever where whether which while who whom whose why will with within without won would
wouldn yes yet you your
"""
#: Left out with their regular inflections.
_EMPTY_WORDS = """
able add allow appropriate assume attempt available avoid based call come contain correspond define describe
different ensure example exist expect first follow found get getting give given go got happen implement
implementation include indicate keep kept know known let like look made make mean necessary need new note
old optional possible provide put represent require say see seem simple specific specified specifies specify
support sure take taken tell thing try use useful want way work

arg brief kwarg param rtype tparam versionadded versionchanged seealso ivar attr meth func ref obj todo
fixme xxx noqa nolint pragma pylint mypy pyrefly bar baz foo impl lib src tmp www

assert bool boolean break catch class cls const constexpr continue def del elif endif extern false fn goto
ifdef ifndef init instanceof int isinstance len nil noexcept nonlocal none nullptr raise return self sizeof
std str throw true typedef typename typeof undefined val var void yield
"""
#: Keywords and boilerplate on their own, but good in a phrase: "state dict", "argument parser".
_ONLY_IN_PHRASES = """
argument arguments async auto await case char default defaults dict double except explicit final float
function functions global import inline lambda long method methods module null object objects override
parameter parameters pass passed private protected public set sets short static struct super tuple unsigned
value values
"""
_ENGLISH = frozenset(_FUNCTION_WORDS.split())
_EMPTY = frozenset(
    base + ending
    for word in _EMPTY_WORDS.split()
    for base, endings in ((word, ("", "s", "es")), (word.removesuffix("e"), ("ed", "ing")))
    for ending in endings
) - {"string", "bared", "lens"}
_WEAK = frozenset(_ONLY_IN_PHRASES.split())
_LATIN_SCRIPT = (
    "catalan czech danish dutch finnish french german hungarian indonesian italian norwegian polish "
    "portuguese romanian spanish swedish turkish"
)
_OTHER_SCRIPTS = "arabic bulgarian greek hebrew hindi korean persian russian ukrainian"

_HAN = "\u3400-\u9fff"
_HIRAGANA = "\u3041-\u309f"
_KATAKANA = "\u30a1-\u30fa\u30fc"
#: Accents and vowel signs, which `\w` leaves out.
_MARKS = "\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0963\u0966-\u0dff\u0e31-\u0e4e"
_PIECE = re.compile(rf"[{_HAN}]+|[{_KATAKANA}]+|(?:[^\W_{_HAN}{_HIRAGANA}{_KATAKANA}]|[{_MARKS}])+")
_HUMP = re.compile(
    r"(?<=[a-z0-9])(?=[A-Z][a-z])|(?<=[a-z])(?<![A-Z]e)(?=[A-Z])|(?<=[A-Z])(?=[A-Z](?!s\b)[a-z])"
)
_CHINESE_PARTICLES = re.compile("我们|一个|这个|可以|如果|用于|以及|所有|[的了是在和与或将把被从该这也都并]")
_NOT_PROSE = re.compile(r"://|\w@\w|\\\w|^[@:]\w+:?$|^\w[\w-]*::$|^&\w+;$")
_ROLE = re.compile(r"^\W?:[\w:]+:(?=`)")
_NUMBERED = re.compile(r"\d|[a-z]\d+$|.*\d[a-z]+\d|(?:u?int|float|arg|param|test)\d")

Word = tuple[str, str]


class Chunk(NamedTuple):
    """What stands between two spaces. Words are (stem, spelling)."""

    #: Its words, and the phrases of two that they form.
    words: tuple[Word, ...]
    #: The word that can form a phrase with the chunk before, and with the one after.
    head: Word | None
    tail: Word | None


class Vocabulary(dict[str, Chunk | None]):
    """Reads the chunks of one language, each only once. A chunk without a word is `None`."""

    def __init__(self, language: str) -> None:
        self._stem: Callable[[str], str] = Stemmer.Stemmer(
            language if language in Stemmer.algorithms() else "english"
        ).stemWord
        self._stop_words = _ENGLISH | _EMPTY | _stop_words().get(language, frozenset())
        self._words_of = lru_cache(100_000)(self._split)

    def __missing__(self, text: str) -> Chunk | None:
        if len(self) > 200_000:
            self.clear()
        self[text] = chunk = self._read(text)
        return chunk

    def _read(self, text: str) -> Chunk | None:
        if text.isascii() and text.isalpha():
            run = list(self._words_of(text))
        elif len(text) > 200 or _NOT_PROSE.search(text):
            return None
        else:
            text, run, end = _ROLE.sub("", text), [], 0
            for piece in _PIECE.finditer(text):
                if end and text[end : piece.start()] not in ("", "_", "-"):
                    run.append(None)
                run += self._words_of(piece[0])
                end = piece.end()
        if not any(run):
            return None
        words = [word for word in run if word and word[1] not in _WEAK]
        words += [phrase(a, b) for a, b in pairwise(run) if a and b and is_phrase(a, b)]
        # An identifier in a sentence forms no phrase with its neighbours.
        joins = len(run) == 1 or (text.islower() and text.replace("-", "").isalpha())
        head = run[0] if joins and text[0].isalnum() else None
        return Chunk(tuple(words), head, run[-1] if joins and text[-1].isalnum() else None)

    def _split(self, piece: str) -> tuple[Word | None, ...]:
        if _is_han(piece):
            return tuple((word, word) if len(word) > 1 else None for word in _han_words(piece))
        if piece.islower():
            return (self._word(piece),)
        parts = _HUMP.split(piece)
        # `SQLite`, `PyTorch` and `ReLU` are one word each; `IsValid` is two.
        if len(parts) == 2 and piece[0].isupper() and len(short := min(parts, key=len)) < 3:
            parts = parts if len(short) == 2 and short.lower() in _ENGLISH else [piece]
        return tuple(self._word(part.lower()) for part in parts)

    def _word(self, word: str) -> Word | None:
        if (
            not (3 if word.isascii() else 2) <= len(word) <= 30
            or word in self._stop_words
            or _NUMBERED.match(word)
        ):
            return None
        return self._stem(word), word


def is_phrase(first: Word, second: Word) -> bool:
    return first[0] != second[0] and not (first[1] in _WEAK and second[1] in _WEAK)


def phrase(first: Word, second: Word) -> Word:
    """Two words as one term."""
    return f"{first[0]} {second[0]}", first[1] + (
        "" if _is_han(first[1]) and _is_han(second[1]) else " "
    ) + second[1]


@cache
def vocabulary(language: str = "english") -> Vocabulary:
    return Vocabulary(language)


def language_of_prose(text: str) -> str:
    """The language whose function words a text uses most. English must be clearly absent to lose."""
    words = set(text.lower().split())
    votes = Counter(
        language for word in words & _foreign_words().keys() for language in _foreign_words()[word]
    )
    language = min(votes, key=lambda name: (-votes[name], name), default="english")
    needed = 1 if language in _OTHER_SCRIPTS else max(3 if text.isascii() else 2, len(words & _ENGLISH) // 2)
    return language if votes[language] >= needed else "english"


@cache
def _stop_words() -> dict[str, frozenset[str]]:
    return {name: frozenset(get_stop_words(name)) for name in f"{_LATIN_SCRIPT} {_OTHER_SCRIPTS}".split()}


@cache
def _foreign_words() -> dict[str, list[str]]:
    """The languages of each function word that English text would not hold."""
    english = {*get_stop_words("english"), *_ENGLISH, *_EMPTY, *_WEAK}
    languages: dict[str, list[str]] = {}
    for language, words in _stop_words().items():
        for word in words - english:
            if word.isalpha() and not (word.isascii() and (len(word) < 2 or language in _OTHER_SCRIPTS)):
                languages.setdefault(word, []).append(language)
    return languages


def _is_han(text: str) -> bool:
    return "\u3400" <= text[0] <= "\u9fff"


def _han_words(run: str) -> Iterator[str]:
    """Without a dictionary: between particles, most words have two characters. `""` marks a gap."""
    for number, part in enumerate(_CHINESE_PARTICLES.split(run)):
        if number:
            yield ""
        if len(part) % 2 == 0:
            yield from (part[at : at + 2] for at in range(0, len(part), 2))
        else:
            yield part if len(part) <= 7 else ""
