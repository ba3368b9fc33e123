"""What each file is about: its terms, weighed by how rare they are in this tree."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Container, Iterable, Mapping
from math import log
from zlib import crc32

from ..model.facts import Facts, Term
from ..text.words import vocabulary

MAX_CONCEPTS = 10
#: How many of a file's concepts may share a word.
_MAX_REPEATS = 2

#: What a word gains from standing in the file's name, its folder's, and the next folder's up.
_PATH_WEIGHTS = (3.0, 1.5, 0.8)
#: What a term keeps of its weight, each time the number of files that have it grows `_STEP` times.
_RARITY = (1.0, 0.75, 0.45, 0.25)
_STEP = 16
#: A term in this many files is as rare as any: a typing slip gains nothing from being unique.
_RARE = 6

_STANDS_FOR_FOLDER = ("__init__", "index", "readme", "mod", "main", "__main__")
_LEGAL_FILE = re.compile(r"(?:licen[sc]e|copying|notice)(?:[-.]\w+)*", re.IGNORECASE)


def concepts(files: Mapping[str, Facts]) -> dict[str, tuple[Term, ...]]:
    """Each path's concepts, best first. A word that only its path holds has no lines."""
    candidates = {path: _candidates(path, facts) for path, facts in files.items()}
    frequency = Counter(term.key for terms in candidates.values() for term in terms)
    commonness = {
        key: min(log(count / _RARE, _STEP), len(_RARITY) - 1)
        for key, count in frequency.items()
        if count > _RARE
    }
    return {path: _choose(path, terms, commonness) for path, terms in candidates.items()}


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


def _candidates(path: str, facts: Facts) -> list[Term]:
    """The file's terms, joined by those of its path."""
    *folders, name = path.split("/")
    legal = not facts.symbols and _LEGAL_FILE.fullmatch(name)
    if facts.machine_made or legal:
        return []
    stem = name.rpartition(".")[0] or name
    names = [*folders] if folders and stem.lower() in _STANDS_FOR_FOLDER else [*folders, stem]
    terms = {term.key: term for term in facts.terms}
    gains: dict[str, tuple[str, float]] = {}
    for part, weight in zip(reversed(names), _PATH_WEIGHTS, strict=False):
        chunk = vocabulary()["_".join(part.split())]
        for key, form in chunk.words if chunk else ():
            gains.setdefault(key, (form, weight))
    for key, (form, weight) in gains.items():
        if key not in terms and weight == _PATH_WEIGHTS[0] and len(form) > 6 and " " not in form:
            # `uploadedfile.py` is about "uploaded file", if it says so.
            spaced = (
                term.key
                for term in facts.terms
                if term.form.replace(" ", "") in (form, form.removesuffix("s"))
            )
            key = next(spaced, key)
        known = terms.get(key)
        terms[key] = (
            Term(key, known.form, known.weight + weight, known.lines)
            if known
            else Term(key, form, weight, ())
        )
    return list(terms.values())


def _choose(path: str, terms: list[Term], commonness: dict[str, float]) -> tuple[Term, ...]:
    # Rarity moves in coarse steps, and each file has its steps at other counts. So a count that
    # moves by one reaches about one file, however many hold the term. The tree's size plays no part.
    shift = crc32(path.encode(errors="replace")) / 2**32
    terms.sort(key=lambda term: term.weight * _RARITY[int(commonness.get(term.key, 0) + shift)], reverse=True)
    name = vocabulary()[path.rpartition("/")[2].partition(".")[0]]
    return _distinct(terms, [name.words[0][0]] if name and len(name.words) == 1 else [])


def _distinct(ranked: Iterable[Term], kept_alone: Container[str] = ()) -> tuple[Term, ...]:
    """The first terms that each add a word. A phrase replaces a word that it mostly accounts for."""
    chosen: list[Term] = []
    covered: list[str] = []
    alone: dict[str, Term] = {}
    for term in ranked:
        stems = term.key.split(" ")
        if max(map(covered.count, stems)) >= _MAX_REPEATS and term.key not in kept_alone:
            continue
        held = [alone.pop(stem) for stem in stems if stem in alone and alone[stem].weight < 2 * term.weight]
        if held:
            for word in held:
                covered.remove(word.key)
            places = sorted(map(chosen.index, held))
            chosen[places[0]] = term
            if len(places) > 1:
                del chosen[places[1]]
        elif term.key in kept_alone:
            chosen.append(term)
        elif not all(stem in covered for stem in stems):
            chosen.append(term)
            alone[term.key] = term
        else:
            continue
        covered += stems
        if len(chosen) == MAX_CONCEPTS:
            break
    return tuple(chosen)
