"""Finds files by their words, and lines by their messages. `static/lookup-text.js` is its twin."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable
from itertools import pairwise

from ...text.stems import code_of, is_subject, message_words, stem_of, words_of
from . import rules
from .reader import Candidate, IndexedPath, Match, Reader
from .rules import ID_LENGTH, Field, Table

_MAX_STEMS = 12
_MAX_MESSAGE_KEYS = 20
_MAX_MESSAGES = 5
_MESSAGE_SCORE = 2000
#: What people do not type when they ask a question.
_LOOKS_PASTED = re.compile(r"""[:"`(<\[=/0-9]|(?<![A-Za-z])'""")


class TextQuery:
    def __init__(self, reader: Reader, text: str) -> None:
        self._reader = reader
        self.priors = dict(rules.PRIORS)
        sentence = " ".join(words_of(text))
        for kind, pattern in rules.ASKS_FOR.items():
            rest = re.sub(pattern, "", sentence)
            if rest != sentence and any(map(is_subject, rest.split())):
                self.priors[kind], sentence = rules.ASKED_PRIOR, rest
        words = sentence.split()
        self.stems = list(dict.fromkeys(stem_of(word) for word in words if is_subject(word)))[:_MAX_STEMS]
        # "time out" may be written `timeout`.
        joined = [stem_of(first + second) for first, second in pairwise(words) if is_subject(first)]
        self._joined = [stem for stem in dict.fromkeys(joined) if stem not in self.stems][:_MAX_STEMS]

    def scores(self) -> dict[str, int]:
        """By id, for each file that has one of the words: BM25 over its fields."""
        scores: dict[str, int] = defaultdict(int)
        for stem in (*self.stems, *self._joined):
            for field, weight in rules.FIELD_WEIGHTS.items():
                postings = self._reader.postings(Table.WORDS, stem + field)
                factor = weight * self._reader.rarity(len(postings))
                if stem in self._joined:
                    factor //= 2
                for posting in postings:
                    scores[posting[:ID_LENGTH]] += factor * int(posting[ID_LENGTH], 36)
        return scores

    def best_passage(self, file: IndexedPath) -> tuple[int, int]:
        """The score of the passage that has most of the query, and its best line. Zeros if it has none."""
        starts, named, lines_of = self._reader.located(file)
        naming = set(named)
        passages: dict[int, int] = defaultdict(int)
        lines: dict[int, int] = defaultdict(int)
        for stem in self.stems:
            rarity = self._reader.rarity(len(self._reader.postings(Table.WORDS, stem + Field.TEXT)))
            strengths: dict[int, int] = {}
            for line in lines_of.get(stem, ()):
                passage = bisect_right(starts, line)
                strength = 4 if line in naming else 2
                lines[line] += rarity * (strength + 4)
                if passage in strengths:
                    strength = strengths[passage] + 1
                strengths[passage] = min(strength, 5)
            for passage, strength in strengths.items():
                passages[passage] += rarity * (strength + 2)
        if not passages:
            return 0, 0
        best = min(passages, key=lambda passage: (-passages[passage], passage))
        inside = [line for line in lines if bisect_right(starts, line) == best]
        return rules.PASSAGE_WEIGHT * passages[best], min(inside, key=lambda line: (-lines[line], line))


def message_hits(reader: Reader, text: str, is_wanted: Callable[[IndexedPath], bool]) -> list[Candidate]:
    """The lines whose strings, once filled in, could have given the query."""
    words = message_words(text)
    if len(words) < 2:
        return []
    codes = [code_of(word) for word in words]
    present = {*codes, *(first + second for first, second in pairwise(codes))}
    keys = sorted(dict.fromkeys(words), key=lambda word: -len(word))[:_MAX_MESSAGE_KEYS]
    looks_pasted = bool(_LOOKS_PASTED.search(text))
    found = []
    for posting in dict.fromkeys(each for key in keys for each in reader.postings(Table.MESSAGES, key)):
        file = reader.files[posting[:ID_LENGTH]]
        matched, missed = _compare(posting[ID_LENGTH:], present)
        if is_wanted(file) and _is_message(matched, missed, len(words), looks_pasted):
            # A test that expects a message comes after the code that makes it.
            score = (4 * matched - min(3 * missed, 2 * matched)) * (
                rules.PRIORS[file.kind] + 4
            ) + file.weight // 4
            found.append((score, file, posting[ID_LENGTH:]))
    found.sort(key=lambda each: (-each[0], len(each[1].path)))
    hits = [
        Candidate(file, Match.MESSAGE, _MESSAGE_SCORE + score, line=line)
        for score, file, template in found[:_MAX_MESSAGES]
        if 2 * score > found[0][0]
        for line in reader.located(file)[2]['"' + template]
    ]
    return hits[:_MAX_MESSAGES]


def _compare(template: str, present: set[str]) -> tuple[int, int]:
    """How many of a message's words the query has, each beside its neighbour, and how many it lacks."""
    matched = missed = 0
    for run in filter(None, template.split("-")):
        for at in range(0, len(run), 2):
            after_last = at > 0 and run[at - 2 : at + 2] in present
            before_next = run[at : at + 4] in present and (at + 2 < len(run) or at == 0)
            if after_last or before_next:
                matched += 1
            else:
                missed += 1
    return matched, missed


def _is_message(matched: int, missed: int, query_words: int, looks_pasted: bool) -> bool:
    if matched >= 4 and 10 * matched >= 8 * query_words:
        return True  # The query is a part of it.
    if 4 * missed > matched:
        return False
    if looks_pasted:
        return matched >= 3 or 8 * matched >= query_words
    return matched >= 3 and 2 * matched >= query_words
