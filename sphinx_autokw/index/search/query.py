"""Reads a query for what it is. `static/lookup-query.js` is its twin."""

import re
from itertools import pairwise
from math import log, sqrt
from typing import NamedTuple

from ...text.stems import is_subject, stem_of, words_of
from . import rules
from .reader import Reader
from .thesaurus import related_stems


class Wording(NamedTuple):
    """A way in which a file may say a word of the query."""

    stem: str
    #: What it counts beside the word itself, and what beside all of the query.
    share: float
    worth: float


class Term(NamedTuple):
    """A word of the query."""

    #: The one that is worth least comes first.
    wordings: list[Wording]
    is_in_title: bool


class Query:
    """A name, a question, a traceback or a whole report."""

    def __init__(self, typed: str) -> None:
        if len(typed) > rules.MAX_QUERY:
            typed = f"{typed[: rules.MAX_QUERY - rules.MAX_END]}\n{typed[-rules.MAX_END :]}"
        lines = [" ".join(line.split()) for line in typed.replace(rules.LINE_BREAK, "\n").split("\n")]
        self.whole = "\n".join(filter(None, lines))
        #: Its end on one line, where names, places and messages are sought.
        self.text = self.whole[-rules.MAX_END :].replace("\n", " ")
        length = len(self.whole.split())
        self.is_long = length > rules.SHORT_QUERY
        is_prose = self.is_long and not re.search(rules.TRACEBACK, self.whole)
        #: Then the places and the messages in it are only evidence, like its words.
        self.is_report = is_prose and ("\n" in self.whole or length > rules.ONE_LINE_QUERY)
        prose = re.sub(rules.ADDRESS, " ", self.whole)
        self.title = prose.partition("\n")[0][: rules.MAX_TITLE] if self.is_long else prose
        self.body = prose[len(self.title) :]
        self.priors = dict(rules.PRIORS)
        sentence = " ".join(words_of(self.title))
        for kind, pattern in rules.ASKS_FOR.items():
            rest = re.sub(pattern, "", sentence)
            if not self.is_long and rest != sentence and any(map(is_subject, rest.split())):
                self.priors[kind], sentence = rules.ASKED_PRIOR, rest
        self._title_words = sentence.split()
        #: By a word that no file has: the one that `terms` took it for.
        self.mended: dict[str, str] = {}

    def terms(self, reader: Reader) -> list[Term]:
        """The words that count most, each weighed by where it stands and by how few files have it."""
        weighed = []
        for stem, (weight, shares) in self._wordings(reader).items():
            # A stand-in gains nothing from being rarer than the word.
            least = reader.holders(stem)
            wordings = [
                Wording(other, share, weight * share * _rarity(max(holders, least), reader.file_count))
                for other, share in shares.items()
                if (holders := reader.holders(other))
            ]
            if wordings:
                weighed.append(
                    Term(sorted(wordings, key=lambda each: each.worth), weight >= rules.TITLE_WEIGHT)
                )
        length = sqrt(sum(term.wordings[-1].worth * term.wordings[-1].worth for term in weighed))
        for term in weighed:
            term.wordings[:] = [each._replace(worth=each.worth / length) for each in term.wordings]
        return weighed

    def names(self) -> list[tuple[str, str, float]]:
        """The names that it spells: each with what stands before its dot, and how much it counts."""
        found: dict[tuple[str, str], float] = {}
        for text, weight in ((self.title, 1), (re.sub(rules.FRAMES[0], " ", self.body, flags=re.ASCII), 0.5)):
            for written in re.findall(rules.DOTTED_NAME, text, re.ASCII):
                if re.search(rules.LOOKS_LIKE_CODE, written) or (
                    written[0].isupper() and _is_inside(written, text)
                ):
                    for before, name in pairwise(["", *re.findall(r"\w+", written)]):
                        found.setdefault((before, name), weight)
        names = sorted(found.items(), key=lambda item: (-item[1], -len(item[0][1])))
        return [(before, name, weight) for (before, name), weight in names[: rules.MAX_SPELLED]]

    def _wordings(self, reader: Reader) -> dict[str, tuple[float, dict[str, float]]]:
        """By stem: what it counts, and the share of each stem that says it."""
        title = {stem_of(word): word for word in self._title_words if is_subject(word)}
        counts = dict.fromkeys(title, 0)
        for word in filter(is_subject, words_of(self.body)):
            counts[stem_of(word)] = counts.get(stem_of(word), 0) + 1
        # Before a word is looked up, its length is the best guess at its rarity.
        stems = sorted(
            counts, key=lambda stem: (stem not in title, -min(len(stem), 8) * min(counts[stem], 4))
        )
        found = {}
        for stem in stems[: rules.MAX_TERMS]:
            shares, weight = {stem: 1.0}, log(1 + counts[stem])
            if stem in title:
                weight += rules.TITLE_WEIGHT
                related = related_stems().get(stem, {})
                shares |= {other: share for other, share in related.items() if other not in counts}
                if not related and not self.is_long and not reader.holders(stem):
                    shares |= self._guess(reader, title[stem])
            found[stem] = weight, shares
        for first, second in pairwise(self._title_words):
            if is_subject(first) and len(found) < rules.MAX_TERMS:
                joined = stem_of(first + second)
                found.setdefault(joined, (rules.TITLE_WEIGHT, {joined: rules.JOINED_SHARE}))
        return found

    def _guess(self, reader: Reader, word: str) -> dict[str, float]:
        """For a word that no file has: the commonest that it is a slip of, or begins as it is typed."""
        options: list[tuple[str, str]] = []
        if len(word) > 2 and self.text.lower().endswith(word):
            begun = (key[1:] for key, _ in reader.starting_with(rules.WORD + word))
            options = [(stem, "") for stem in begun if reader.holders(stem)]
        if not options and len(word) >= rules.MIN_WORD_LETTERS:
            options = [(stem_of(each), each) for each in reader.slips(word) or reader.slips(stem_of(word))]
        stem, meant = max(options, key=lambda each: reader.holders(each[0]), default=("", ""))
        if not reader.holders(stem):
            return {}
        if meant:
            self.mended[word] = meant
        return {stem: rules.GUESS_SHARE}


def _is_inside(word: str, text: str) -> bool:
    """Whether it stands inside a sentence, where only a name has a capital."""
    return bool(re.search(f"[a-z,] {word}", text))


def _rarity(holders: int, file_count: int) -> float:
    rarity: float = log(1 + (file_count - holders + 0.5) / (holders + 0.5)) ** rules.RARITY_POWER
    return rarity
