"""How the search and the concepts cut text into words and stems.

The browser must cut a query exactly as the build cut the files. So the rules are patterns that Python and
JavaScript read alike, and they travel with the data. Snowball's two ports differ from release to release.
"""

import re
from functools import lru_cache

DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
#: Where an identifier divides. `URLs` is one word, and so is each Chinese character.
WORD_BREAK = (
    "(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z](?!s(?![a-z]))[a-z])|(?=[\u3400-\u9fff])|(?<=[\u3400-\u9fff])"
)
#: Each a pattern, what replaces it, and the last letters that it can match. All apply, in this order.
STEM_RULES = (
    ("(?<=..)ie[sd]$", "y", "sd"),
    ("(?<=..[^su])(?<!ysi)(?<![lb]ia)s$", "", "s"),
    ("(?<=....)ery$", "er", "y"),
    ("(?<=.....)(?<!p)ly$|(?<=...ic)al(ly)?$", "", "yl"),
    ("(?<=...)(?<!str)(?<!spr)(ing|(?<!e)ed)$", "", "gd"),
    ("(?<=....)i[sz](ation|er|e)?$", "iz", "sznre"),
    ("(?<=...)ification$", "ify", "n"),
    ("(?<=....)(ation|ator|ate|at)$", "", "nret"),
    ("(?<=.....)(ment|ity|[ai]ble|[ai]bility|ness|[ae]nc[ey]?|ent)$", "", "tyesc"),
    ("(?<=...[st])ion$", "", "n"),
    ("(?<=....)(?<!head)(?<!serv)(er|(?<=[st])or)$", "", "r"),
    ("(?<=...)e$", "", "e"),
    ("(?<=..)y$", "i", "y"),
    ("(?<=..([bdglmnprt]))\\1$", "", "bdglmnprt"),
)
#: They say nothing of a subject.
SMALL_WORDS = frozenset(
    """
    a about am an and are as at be been being but by can could did do does for from had has have how i if in
    into is it its me my of on or our s should so t than that the their them then there these they this those
    to was we were what when where which who why will with would you your self
    """.split()  # noqa: SIM905
)
MAX_WORD = 40
_CODES = len(DIGITS) ** 2

_BREAK = re.compile(WORD_BREAK)
#: Without the characters that JavaScript counts as two.
_WORD = re.compile(r"[^\W_\U00010000-\U0010ffff]+")
_LETTERS = re.compile(r"[^\W_0-9\U00010000-\U0010ffff]+")
_RULES = [(re.compile(pattern).sub, replacement, endings) for pattern, replacement, endings in STEM_RULES]


def words_of(text: str) -> list[str]:
    """In lower case, with identifiers split."""
    if text.islower() and text.isascii():
        return _WORD.findall(text)
    return [word for piece in _WORD.findall(text) for word in humps_of(piece)]


@lru_cache(maxsize=50_000)
def humps_of(piece: str) -> tuple[str, ...]:
    """The words of a run of letters and digits, in lower case. This is what splits `camelCase`."""
    return tuple(word.lower() for word in _BREAK.split(piece) if word)


def letters_of(text: str) -> str:
    """A name without its case and its punctuation."""
    return "".join(words_of(text))


@lru_cache(maxsize=50_000)
def stem_of(word: str) -> str:
    """What all the inflections of a word share."""
    for replace, replacement, endings in _RULES:
        if word[-1:] in endings:
            word = replace(replacement, word)
    return word


def is_subject(word: str) -> bool:
    """Whether the search keeps a word."""
    if len(word) == 1:
        return not word.isascii()
    return word not in SMALL_WORDS and len(word) <= MAX_WORD


def stems_of(text: str) -> list[str]:
    return [stem_of(word) for word in words_of(text) if is_subject(word)]


def message_words(text: str) -> list[str]:
    """Small words count in a message, and numbers do not."""
    return _LETTERS.findall(text.lower())


@lru_cache(maxsize=50_000)
def code_of(word: str) -> str:
    """Two digits that stand for a word of a message, which cannot be read back from them."""
    number = 0
    for letter in word:
        number = (number * 131 + ord(letter)) % 1_000_003
    high, low = divmod(number % _CODES, len(DIGITS))
    return DIGITS[high] + DIGITS[low]
