"""The tests that speak of a definition: they share words with its name, its class or its file."""

from collections.abc import Iterator
from itertools import islice
from operator import itemgetter
from typing import NamedTuple

from ..model.links import Target
from ..paths import name_of, parent
from ..scan.reach_words import WHOLE, title_words
from .calls import CallGraph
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
_CANDIDATES_PER_WORD = 30
_MAX_CANDIDATES = 80
_BEST = 25
_SHOWN = 3


class Clue(NamedTuple):
    """A word of a definition that some tests have."""

    weight: float
    spelling: str
    holders: Scores
    #: It comes from more than the folder's name.
    is_own: bool


class SharedWords:
    """Only each word's foremost tests are tried, so an answer's cost does not grow with the tree."""

    def __init__(self, calls: CallGraph, suite: Suite) -> None:
        self._calls, self._suite = calls, suite
        self._clues: dict[Target, list[Clue]] = {}
        self._best: dict[Target, Scores] = {}

    def best(self, target: Target) -> Scores:
        """The tests that speak most of a definition, the foremost first."""
        if target not in self._best:
            scores: Scores = {}
            for clue in self._clues_of(target):
                if clue.is_own and len(scores) < _MAX_CANDIDATES:
                    scores |= dict.fromkeys(islice(clue.holders, _CANDIDATES_PER_WORD), 0.0)
            self.add_to(scores, target)
            self._best[target] = dict(sorted(scores.items(), key=itemgetter(1), reverse=True)[:_BEST])
        return self._best[target]

    def add_to(self, scores: Scores, target: Target) -> None:
        """Add to each test's score how much it speaks of a definition, from 0 to 1."""
        for weight, _, holders, _ in self._clues_of(target):
            for number in scores.keys() & holders.keys():
                scores[number] += weight * holders[number]

    def shared(self, target: Target, number: int) -> tuple[str, ...]:
        """The most telling words that a test shares with a definition. None is part of another."""
        spellings = [
            clue.spelling for clue in self._clues_of(target) if clue.is_own and number in clue.holders
        ]
        shown: dict[str, str] = {}
        for spelling in spellings:
            letters = spelling.lower().replace("_", "").replace(" ", "")
            if not any(letters in other or other in letters for other in shown):
                shown[letters] = spelling
                if len(shown) == _SHOWN:
                    break
        return tuple(shown.values())

    def _clues_of(self, target: Target) -> list[Clue]:
        """The weightiest first."""
        if target not in self._clues:
            found = self._weighted_words(target)
            total = sum(clue.weight for clue in found) + _DAMPING
            found.sort(key=itemgetter(0), reverse=True)
            self._clues[target] = [
                Clue(clue.weight / total, clue.spelling, clue.holders, clue.is_own) for clue in found
            ]
        return self._clues[target]

    def _weighted_words(self, target: Target) -> list[Clue]:
        weights: dict[str, float] = {}
        spellings: dict[str, str] = {}
        for text, weight in sorted(self._sources(target), key=itemgetter(1), reverse=True):
            for word, spelling in title_words(text).items():
                if word in weights:
                    weights[word] += weight * _REPEATED
                else:
                    weights[word], spellings[word] = weight, spelling
        of_folder = title_words(name_of(parent(target.path)))
        clues = []
        for word, spelling in (of_folder | spellings).items():
            weight = weights.get(word, _FOLDER) * self._suite.rarity(word)
            if word.startswith(WHOLE):
                weight *= _WHOLE
            if weight:
                clues.append(Clue(weight, spelling, self._suite.holders(word), word in weights))
        return clues

    def _sources(self, target: Target) -> Iterator[tuple[str, float]]:
        """A name says less of a method the more classes have it, and a class the more methods it has."""
        yield name_of(target.path).partition(".")[0], _FILE
        symbol = self._calls.symbol(target)
        if not symbol:
            return
        # Whole steps, so that one more method seldom changes an answer.
        namesakes = self._calls.namesake_count(symbol).bit_length()
        members = self._calls.member_count(Target(target.path, symbol.parent)).bit_length()
        yield symbol.short_name, _NAME * _PER_DOUBLING**namesakes
        yield symbol.parent, _CLASS * _PER_DOUBLING**members
