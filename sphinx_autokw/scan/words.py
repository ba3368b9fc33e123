"""From running text and identifiers to the words that carry meaning, with their stems."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

import snowballstemmer  # type: ignore[import-untyped]
from stop_words import get_stop_words

# Published English lists hold "http", "auth" and "backward", which in code are subjects.
_FUNCTION_WORDS = """
a about above across actually after again against all almost along already also although always am among
an and another any anyone anything anyway are aren around as at back be because been before behind being
below best better between beyond both but by can cannot certain could couldn currently did didn directly do
does doesn doing don done down during each eg either else enough especially etc even ever every everything
exactly few for from further had has hasn have haven having he hence her here him his how however ie if in
inside instead into is isn it its itself just later least less ll many may maybe me might more most mostly
much must my namely neither never no nor not nothing now of off often ok on once one ones only onto or other
others otherwise our ours out outside over own per perhaps please possibly probably quite rather re really
same several shall she should shouldn simply since so some someone something sometimes still such than that
the their them themselves then there therefore these they this those though three through thus to together
too two typically under unless until up upon us usually various ve very via vs was wasn we well were what
whatever when whenever where whether which while who whom whose why will with within without won would
wouldn yes yet you your
"""
#: Every inflection of these is left out too.
_EMPTY_WORDS = """
able add allow appropriate assume available avoid based call called come contain correspond define describe
different ensure example exist expect first follow found get give given go got happen implement include
indicate keep know known let like look made make mean necessary need new note old optional possible
provide put related represent require say see seem set simple specific specify support sure take taken tell
thing try use useful want way work

arg args argument brief kwarg kwargs param parameter rtype tparam versionadded versionchanged seealso ivar
attr meth func mod ref obj todo fixme xxx noqa nolint pragma pylint mypy pyrefly fmt default value

assert async auto await bool boolean break case catch char class cls const constexpr continue def define
del dict double elif endif enum except explicit extern false final float fn friend function goto ifdef
ifndef import init inline instanceof int isinstance lambda len long method module namespace nil noexcept
nonlocal none null nullptr object override pass private protected public raise return self short sizeof
static std str struct super switch template throw true tuple typedef typename typeof undefined unsigned val
var virtual void volatile yield

bar baz foo impl lib src tmp www
"""
_ENGLISH = frozenset(_FUNCTION_WORDS.split())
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
_HUMP = re.compile(r"(?<=[a-z0-9])(?=[A-Z][a-z])|(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z](?!s\b)[a-z])")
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
        self._stem: Callable[[str], str] = snowballstemmer.stemmer(
            language if language in snowballstemmer.algorithms() else "english"
        ).stemWord
        self._stop_words = _ENGLISH | _stop_words().get(language, frozenset())
        self._empty_stems = frozenset(map(self._stem, _EMPTY_WORDS.split())) - {"set", "except", "oper"}
        self._stop_words |= frozenset(_EMPTY_WORDS.split()) | {"sets"}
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
        words = [word for word in run if word]
        if not words:
            return None
        if len(run) > 1:
            words += [phrase(a, b) for a, b in zip(run, run[1:], strict=False) if a and b and a[0] != b[0]]
            return Chunk(
                tuple(words),
                *(
                    (run[0], run[-1])
                    if text.replace("-", "").islower() and text.replace("-", "").isalpha()
                    else (None, None)
                ),
            )
        return Chunk(
            (words[0],), words[0] if text[0].isalnum() else None, words[0] if text[-1].isalnum() else None
        )

    def _split(self, piece: str) -> tuple[Word | None, ...]:
        if _is_han(piece):
            return tuple((word, word) if len(word) > 1 else None for word in _han_words(piece))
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
        stem = self._stem(word)
        return None if stem in self._empty_stems else (stem, word)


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
    english = {*get_stop_words("english"), *_ENGLISH, *_EMPTY_WORDS.split()}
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
