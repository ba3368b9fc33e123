"""The tests that speak of a definition: they share words with its name, its class or its file."""

from collections.abc import Iterator
from itertools import islice
from operator import itemgetter

from ..model.links import Target
from ..model.record import Record
from ..paths import name_of, parent
from ..scan.reach_words import WHOLE, title_words
from ..store.memo import memoized
from ..text.words import is_function_word
from .calls import CallGraph
from .namesakes import Namesakes
from .suite import Scores, Suite

#: How much each source of words counts.
_NAME = 2.5
_CLASS = 3.0
_FILE = 0.5
_FOLDER = 0.3
#: A whole identifier comes on top of its words.
_WHOLE = 0.3
#: It keeps a name of few and common words from counting as a full match.
_DAMPING = 3.0
#: What a word adds when a second source has it too.
_REPEATED = 0.5
_PER_DOUBLING = 0.7
_MAX_SHARED = 6
_CANDIDATES_PER_WORD = 20
_MAX_WORDED = 50
_MAX_SEARCHED = 300
_BEST = 20


class SharedWord(Record):
    """A word of a definition that some tests have."""

    weight: float
    #: False for a word of its folder alone, or one like "all": neither is a reason to look at a test.
    is_telling: bool
    holders: Scores


class SharedWords:
    """Only each word's foremost tests are tried, so an answer's cost does not grow with the tree."""

    def __init__(self, calls: CallGraph, suite: Suite, namesakes: Namesakes) -> None:
        self._calls, self._suite, self._namesakes = calls, suite, namesakes

    @memoized
    def best(self, target: Target) -> Scores:
        """The tests that speak most of a definition, the foremost first."""
        scores: Scores = {}
        own = [word.holders for word in self._shared_by(target) if word.is_telling]
        # Two common words may be rare together.
        pairs = [filter(other.__contains__, islice(own[0], _MAX_SEARCHED)) for other in own[1:3]]
        for numbers in (*pairs, *own):
            if len(scores) < _MAX_WORDED:
                scores |= dict.fromkeys(islice(numbers, _CANDIDATES_PER_WORD), 0.0)
        self.add_to(scores, target)
        return dict(sorted(scores.items(), key=itemgetter(1), reverse=True)[:_BEST])

    def add_to(self, scores: Scores, target: Target) -> None:
        """Add to each test's score how much it speaks of a definition, from 0 to 1."""
        for word in self._shared_by(target):
            weight, holders = word.weight, word.holders
            for number in scores.keys() & holders.keys():
                scores[number] += weight * holders[number]

    @memoized
    def _shared_by(self, target: Target) -> list[SharedWord]:
        """Its weightiest words, the weightiest first."""
        weights: dict[str, float] = {}
        telling: dict[str, bool] = {}
        for text, weight in sorted(self._sources(target), key=itemgetter(1), reverse=True):
            for word, is_telling, rarity in self._telling_words(text):
                if word in weights:
                    weights[word] += weight * rarity * _REPEATED
                else:
                    weights[word], telling[word] = weight * rarity, is_telling
        for word, _, rarity in self._telling_words(name_of(parent(target.path))):
            weights.setdefault(word, _FOLDER * rarity)
        total = sum(weights.values()) + _DAMPING
        return [
            SharedWord(weights[word] / total, telling.get(word, False), self._suite.holders(word))
            for word in sorted(weights, key=weights.__getitem__, reverse=True)[:_MAX_SHARED]
        ]

    @memoized
    def _telling_words(self, name: str) -> list[tuple[str, bool, float]]:
        """The words of a name that some test has, each with whether it tells anything and how much."""
        found = []
        for word, spelling in title_words(name).items():
            rarity = self._suite.rarity(word)
            if word.startswith(WHOLE):
                rarity *= _WHOLE
            if rarity:
                found.append((word, word.startswith(WHOLE) or not is_function_word(spelling), rarity))
        return found

    def _sources(self, target: Target) -> Iterator[tuple[str, float]]:
        """A name says less of a method the more classes have it, and a class the more methods it has."""
        yield name_of(target.path).partition(".")[0], _FILE
        symbol = self._calls.definition(target)
        if not symbol:
            return
        # Whole steps, so that one more method seldom changes an answer.
        namesakes = self._namesakes.count(symbol).bit_length()
        members = self._calls.member_count(Target(target.path, symbol.parent)).bit_length()
        yield symbol.short_name, _NAME * _PER_DOUBLING**namesakes
        yield symbol.parent, _CLASS * _PER_DOUBLING**members
