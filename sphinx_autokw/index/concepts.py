"""What each file is about: its terms, weighed by how rare they are in this tree."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Container, Iterable, Mapping
from itertools import chain
from math import log
from zlib import crc32

from ..languages.files import FACTS_PASS, TreeFiles
from ..model.facts import Facts, Term
from ..paths import name_of
from ..scan.terms import terms_of
from ..store.results import for_each, stored, stored_by_key
from ..store.snapshot import Snapshot
from ..text.words import vocabulary

MAX_CONCEPTS = 10
#: How many of a file's concepts may share a word.
_MAX_REPEATS = 2
#: A phrase replaces a word of its own that weighs less than this many times as much.
_PHRASE_GAIN = 2

#: What a word gains from standing in the file's name, its folder's, and the next ones' up.
_PATH_WEIGHTS = (7.0, 4.5, 3.0, 2.0)
#: What a term keeps of its weight, each time the number of files that have it grows `_STEP` times.
_RARITY = (1.0, 0.7, 0.35, 0.15)
_STEP = 16
#: How many such steps lie between none of the files and all of them.
_SHARE_STEPS = 3
#: A term in this many files is as rare as any: a typing slip gains nothing from being unique.
_RARE = 6

_STANDS_FOR_FOLDER = ("__init__", "index", "readme", "mod", "main", "__main__")
_LEGAL_FILE = re.compile(r"(?:licen[sc]e|copying|notice)(?:[-.]\w+)*", re.IGNORECASE)


class Concepts:
    """A file's concepts depend on its own terms, and on how common each of those is."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot, self._files = snapshot, snapshot.part(TreeFiles)

    @stored
    def of_file(self, path: str) -> tuple[Term, ...]:
        """The best first. A word that only its path holds has no lines."""
        return _choose(path, self._terms(path), self._commonness())

    @stored
    def _terms(self, path: str) -> list[Term]:
        return list(_candidates(path, self._files[path]).values())

    @FACTS_PASS.includes
    @stored
    def _keys(self, path: str) -> list[str]:
        return sorted(term.key for term in self._terms(path))

    @stored_by_key
    def _commonness(self) -> dict[str, float]:
        keys = for_each(Concepts._keys, self, self._files)
        frequency = Counter(chain.from_iterable(keys.values()))
        return {key: _commonness(count, len(keys)) for key, count in frequency.items() if count > _RARE}


def folder_concepts(members: Iterable[tuple[tuple[Term, ...], float]]) -> tuple[str, ...]:
    """The concepts that most of a folder's files share, and rank high. Each file has a weight."""
    votes: dict[str, float] = {}
    forms: dict[str, str] = {}
    for terms, weight in members:
        for rank, term in enumerate(terms):
            votes[term.key] = votes.get(term.key, 0) + (2 * MAX_CONCEPTS - rank) * weight
            forms[term.key] = min(term.form, forms.get(term.key, term.form))
    ranked = (
        Term(key, forms[key], votes[key], ()) for key in sorted(votes, key=lambda key: (-votes[key], key))
    )
    return tuple(term.form for term in _distinct(ranked))


def _commonness(holders: int, file_count: int) -> float:
    """A position in `_RARITY`. In a small tree, the share of the files says more than their number."""
    by_share = _SHARE_STEPS * (holders - _RARE) / (file_count + 20)
    return min(max(log(holders / _RARE, _STEP), by_share), len(_RARITY) - 1)


def _candidates(path: str, facts: Facts) -> dict[str, Term]:
    """By key: the file's terms, joined by those of its path."""
    if facts.machine_made or (not facts.symbols and _LEGAL_FILE.fullmatch(name_of(path))):
        return {}
    own = terms_of(facts) if facts.interface or not facts.problem else ()
    terms = {term.key: term for term in own}
    for key, (form, gain) in _path_words(path).items():
        if key not in terms:
            key = _spaced_key(form, own) or key
        known = terms.get(key) or Term(key, form, 0, ())
        terms[key] = Term(key, known.form, known.weight + gain, known.lines)
    return terms


def _path_words(path: str) -> dict[str, tuple[str, float]]:
    """By key: the spelling, and what it gains."""
    *names, name = path.split("/")
    stem = name.rpartition(".")[0] or name
    if not names or stem.lower() not in _STANDS_FOR_FOLDER:
        names.append(stem)
    found: dict[str, tuple[str, float]] = {}
    for part, gain in zip(reversed(names), _PATH_WEIGHTS, strict=False):
        chunk = vocabulary()["_".join(part.split())]
        if chunk:
            found = {key: (form, gain) for key, form in chunk.words} | found
    return found


def _spaced_key(word: str, terms: Iterable[Term]) -> str:
    """`uploadedfile.py` is about "uploaded file", if it says so."""
    if len(word) <= 6:
        return ""
    spellings = word, word.removesuffix("s")
    return next((term.key for term in terms if term.form.replace(" ", "") in spellings), "")


def _choose(path: str, terms: Iterable[Term], commonness: Mapping[str, float]) -> tuple[Term, ...]:
    # Rarity moves in coarse steps, and each file has its steps at other counts. So a count that
    # moves by one reaches few files, however many hold the term.
    shift = crc32(path.encode(errors="replace")) / 2**32
    ranked = sorted(terms, key=lambda term: -term.weight * _RARITY[int(commonness.get(term.key, 0) + shift)])
    name = vocabulary()[name_of(path).partition(".")[0]]
    if name and len(name.words) == 1:
        return _distinct(ranked, kept_alone=[name.words[0][0]])
    return _distinct(ranked)


def _distinct(ranked: Iterable[Term], kept_alone: Container[str] = ()) -> tuple[Term, ...]:
    """The first terms that each add a word. A phrase replaces a word that it largely accounts for."""
    chosen: list[Term] = []
    covered: list[str] = []
    alone: dict[str, Term] = {}
    for term in ranked:
        stems = term.key.split(" ")
        if term.key in kept_alone:
            chosen.append(term)
        elif len(stems) == 1:
            if term.key in covered:
                continue
            chosen.append(term)
            alone[term.key] = term
        elif max(map(covered.count, stems)) >= _MAX_REPEATS:
            continue
        else:
            limit = _PHRASE_GAIN * term.weight
            replaced = [alone.pop(stem) for stem in stems if stem in alone and alone[stem].weight < limit]
            if not replaced and all(stem in covered for stem in stems):
                continue
            chosen.insert(min(map(chosen.index, replaced), default=len(chosen)), term)
            for word in replaced:
                chosen.remove(word)
                covered.remove(word.key)
        covered += stems
        if len(chosen) == MAX_CONCEPTS:
            break
    return tuple(chosen)
