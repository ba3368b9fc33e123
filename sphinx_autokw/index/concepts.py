"""What each file is about: its terms, weighed by how rare they are in this tree."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from math import log
from zlib import crc32

from ..model import Facts, Term
from ..scan.words import vocabulary

MAX_CONCEPTS = 10

#: What a word gains from standing in the file's name, its folder's, and the next folder's up.
_PATH_WEIGHTS = (3.0, 1.5, 0.8)
#: Rarity falls by `_FALL` each time the number of files with a term grows `_STEP` times.
_STEP = 4
_FALL = 0.8
#: A term this light, such as a word in one comment, does not count towards its frequency.
_COUNTED_WEIGHT = 1.0
_PHRASE = 1.0
_RARE = 3

_STANDS_FOR_FOLDER = ("__init__", "index", "readme", "mod", "main", "__main__")
_LEGAL_FILE = re.compile(r"(?:licen[sc]e|copying|notice)(?:[-.]\w+)*", re.IGNORECASE)


def concepts(files: Mapping[str, Facts]) -> dict[str, tuple[Term, ...]]:
    """Each path's concepts, best first. A word that only its path holds has no lines."""
    candidates = {path: _candidates(path, facts) for path, facts in files.items()}
    frequency = Counter(
        term.key for terms in candidates.values() for term in terms if term.weight >= _COUNTED_WEIGHT
    )
    commonness = {key: log(count / _RARE, _STEP) for key, count in frequency.items() if count > _RARE}
    return {path: _choose(path, terms, commonness) for path, terms in candidates.items()}


def folder_concepts(members: Iterable[tuple[Term, ...]]) -> tuple[str, ...]:
    """The concepts that most of a folder's files share, and rank high."""
    votes: dict[str, float] = {}
    forms: dict[str, str] = {}
    for terms in members:
        for rank, term in enumerate(terms):
            votes[term.key] = votes.get(term.key, 0) + 2 * MAX_CONCEPTS - rank
            forms[term.key] = min(term.form, forms.get(term.key, term.form))
    ranked = (Term(key, forms[key], 0, ()) for key in sorted(votes, key=lambda key: (-votes[key], key)))
    return tuple(term.form for term in _distinct(ranked, ()))


def _candidates(path: str, facts: Facts) -> list[Term]:
    """The file's terms, joined by those of its path."""
    *folders, name = path.split("/")
    legal = not facts.symbols and _LEGAL_FILE.fullmatch(name)
    if facts.machine_made or legal:
        return []
    stem = name.rpartition(".")[0] or name
    names = [*folders] if folders and stem.lower() in _STANDS_FOR_FOLDER else [*folders, stem]
    terms = {term.key: term for term in facts.terms}
    gained = set()
    for part, weight in zip(reversed(names), _PATH_WEIGHTS, strict=False):
        chunk = vocabulary()["_".join(part.split())]
        for key, form in chunk.words if chunk else ():
            if key not in gained:
                gained.add(key)
                known = terms.get(key) or Term(key, form, 0, ())
                terms[key] = Term(key, known.form, known.weight + weight, known.lines)
    return list(terms.values())


def _choose(path: str, terms: list[Term], commonness: dict[str, float]) -> tuple[Term, ...]:
    # Rarity moves in coarse steps, and each file has its steps at other counts. So a count that
    # moves by one reaches about one file, however many hold the term. The tree's size plays no part.
    shift = crc32(path.encode(errors="replace")) / 2**32
    terms.sort(
        key=lambda term: (
            -term.weight
            * _FALL ** int(commonness.get(term.key, 0) + shift)
            * (_PHRASE if " " in term.key else 1)
        )
    )
    name = vocabulary()[path.rpartition("/")[2].partition(".")[0]]
    return _distinct(terms, [name.words[0][0]] if name and len(name.words) == 1 else [])


def _distinct(ranked: Iterable[Term], kept_alone: Iterable[str]) -> tuple[Term, ...]:
    """The first terms that each add a word. A phrase takes the place of a word that it holds."""
    chosen: list[Term] = []
    covered: set[str] = set()
    alone: dict[str, int] = {}
    for term in ranked:
        stems = term.key.split(" ")
        held = sorted(alone.pop(stem) for stem in stems if stem in alone)
        if held:
            chosen[held[0]] = term
            for at in held[1:]:
                del chosen[at]
                alone = {stem: place - (place > at) for stem, place in alone.items()}
        elif not covered.issuperset(stems) or term.key in kept_alone:
            if len(stems) == 1 and term.key not in kept_alone:
                alone[term.key] = len(chosen)
            chosen.append(term)
        covered.update(stems)
        if len(chosen) == MAX_CONCEPTS:
            break
    return tuple(chosen)
