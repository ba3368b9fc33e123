"""From running text and identifiers to the words that carry meaning, with their stems."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from stop_words import get_stop_words  # type: ignore[import-untyped]

from .stems import humps_of, stem_of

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
#: Pieces of words, and the short forms that variables take.
_SCRAPS = frozenset(
    """
    non pre sub multi semi anti inter ing ize hadn mustn needn
    abc addr attrs buf cfg cmd cnt ctx cur curr desc descr dest dst elem err exc fmt idx inc iter itr msg num
    opt opts pos prev ptr req res resp ret retval sys typ getattr setattr hasattr issubclass
    """.split()  # noqa: SIM905
)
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
#: Their halves would mislead.
_PROPER_NAME = re.compile(
    r"(?:Java|Type)Script|Git(?:Hub|Lab)|(?:Postgre|My)SQL|LaTeX|GraphQL|WebSocket|YouTube|[A-Z]eLU"
)
_CHINESE_PARTICLES = re.compile("我们|一个|这个|可以|如果|用于|以及|所有|[的了是在和与或将把被从该这也都并]")
_NOT_PROSE = re.compile(r"://|\w@\w|\\\w|^[@:]\w+:?$|^\w[\w-]*::$|^&\w+;$|\w/[\w-]+\.\w")
#: Such a pair is cut from a clause, as in "parses links" and "framework written".
_STARTS_NO_PHRASE = re.compile(r"[a-z]{2}(?:[^siu]s|ly)$").search
_ENDS_NO_PHRASE = re.compile(r"[a-z]{2}(?:[^e]ed|[^bp]ly|tten)$").search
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
        self._stop_words = _ENGLISH | _EMPTY | _SCRAPS | _stop_words().get(language, frozenset())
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
            text = _ROLE.sub("", text)
            run = self._run_of(text)
        if not any(run):
            return None
        words = [word for word in run if word and word[1] not in _WEAK]
        words += [phrase(a, b) for a, b in pairwise(run) if a and b and is_phrase(a, b)]
        # An identifier in a sentence forms no phrase with its neighbours.
        joins = len(run) == 1 or (text.islower() and text.replace("-", "").isalpha())
        head = tail = None
        if joins and text[0].isalnum():
            head = run[0]
        if joins and text[-1].isalnum():
            tail = run[-1]
        return Chunk(tuple(words), head, tail)

    def _run_of(self, text: str) -> list[Word | None]:
        """Its words in order. `None` stands where no phrase can reach across."""
        run: list[Word | None] = []
        end = 0
        for piece in _PIECE.finditer(text):
            if end and text[end : piece.start()] not in ("", "_", "-"):
                run.append(None)
            run += self._words_of(piece[0])
            end = piece.end()
        return run

    def _split(self, piece: str) -> tuple[Word | None, ...]:
        if _is_han(piece):
            return tuple(map(self._word, _han_words(piece)))
        if piece.islower():
            return (self._word(piece),)
        return tuple(map(self._word, _humps(piece)))

    def _word(self, word: str) -> Word | None:
        if not 2 <= len(word) <= 30 or (len(word) == 2 and word.isascii()):
            return None
        if word in self._stop_words or _NUMBERED.match(word):
            return None
        return stem_of(word), word


def _humps(name: str) -> tuple[str, ...]:
    """`SQLite`, `PyTorch` and `ReLU` are one word each; `IsValid` is two."""
    parts = humps_of(_PROPER_NAME.sub(lambda found: found[0].capitalize(), name))
    if len(parts) != 2 or not name[0].isupper():
        return parts
    short = min(parts, key=len)
    if len(short) > 2 or (len(short) == 2 and short in _ENGLISH):
        return parts
    return (name.lower(),)


@lru_cache(maxsize=50_000)
def is_phrase(first: Word, second: Word) -> bool:
    if first[0] == second[0] or (first[1] in _WEAK and second[1] in _WEAK):
        return False
    return not _STARTS_NO_PHRASE(first[1]) and not _ENDS_NO_PHRASE(second[1])


def phrase(first: Word, second: Word) -> Word:
    """Two words as one term."""
    key = f"{first[0]} {second[0]}"
    if _is_han(first[1]) and _is_han(second[1]):
        return key, first[1] + second[1]
    return key, f"{first[1]} {second[1]}"


def is_function_word(word: str) -> bool:
    """Whether it is one like "no" or "all", which says nothing on its own."""
    return word in _ENGLISH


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
    if votes[language] >= _votes_needed(language, text, words):
        return language
    return "english"


def _votes_needed(language: str, text: str, words: set[str]) -> int:
    if language in _OTHER_SCRIPTS:
        return 1
    if text.isascii():
        return max(3, len(words & _ENGLISH) // 2)
    return max(2, len(words & _ENGLISH) // 2)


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
        elif len(part) <= 7:
            yield part
        else:
            yield ""
