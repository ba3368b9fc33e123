"""Finds definitions, keywords and files by their names. `static/lookup-names.js` is its twin."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...text.stems import letters_of, words_of
from .reader import IndexedPath, Match, Reader, UnreadHit
from .rules import FILE, FOLDER, ID_LENGTH, KIND_SCORES, KINDS, MENTIONS, USE_SCORE, Table
from .spelling import MIN_LETTERS, is_one_slip, spelling_keys

_EXACT, _QUALIFIED, _SLIP, _MENTIONED, _UNLIKELY_SLIP, _PART_OF_NAME = 1000, 960, 850, 680, 500, 440
#: What a name gains from having the query's case and punctuation, and from starting with the query.
_AS_TYPED = _AT_START = 60
#: A query of more words is no name in parts, though it may be a whole one.
_MAX_PARTS = 4
_NOT_ASCII_LETTERS = re.compile(r"[^a-z0-9]+")


class NameQuery:
    def __init__(self, text: str) -> None:
        self.text = text
        self.parts = words_of(text)[:16]
        self.whole = "".join(self.parts)
        is_sentence = len(text.split(" ")) > _MAX_PARTS
        #: One letter begins too many names to mean any of them.
        self.only_whole = is_sentence or (len(self.whole) == 1 and self.whole.isascii())
        #: The last part of a qualified name, or nothing.
        self.last = ""
        if " " not in text and re.search(r"[.:][^.:]", text[1:]):
            self.last = letters_of(re.split(r"[.:]", text)[-1])


class _Fit(NamedTuple):
    score: int
    #: The parts that the name's class or its path must answer.
    missing: list[str]
    letters: str


def name_hits(reader: Reader, query: NameQuery) -> list[UnreadHit]:
    prefixes = [query.whole]
    if not query.only_whole:
        prefixes += filter(None, [query.last, *query.parts])
    fits: dict[str, _Fit | None] = {}
    hits = []
    for posting in reader.names(prefixes, query.only_whole):
        term, _, context = posting[ID_LENGTH + 1 :].partition("\t")
        if term not in fits:
            fits[term] = _fit_of_name(query, term)
        fit = fits[term]
        if not fit:
            continue
        score = _score_in_place(query, fit, context, reader.files[posting[:ID_LENGTH]])
        if score:
            hits.append(_candidate(reader, posting, Match.NAME, score))
    return hits + list(_file_hits(reader, query))


def spelling_hits(reader: Reader, query: NameQuery, others: list[UnreadHit]) -> list[UnreadHit]:
    """Names that are one slip away. They lead, unless some name starts as the query does."""
    typed = query.last or query.whole
    if len(typed) < MIN_LETTERS - 1 or any(hit.exact for hit in others):
        return []
    lengths = range(max(len(typed) - 1, MIN_LETTERS), len(typed) + 2)
    keys = [key for length in lengths for key in spelling_keys(typed, length)]
    known = {posting[ID_LENGTH:] for key in keys for posting in reader.postings(Table.SPELLINGS, key)}
    near = sorted(letters for letters in known if is_one_slip(typed, letters))
    begins_a_name = any(typed in letters_of(_term(hit.entry)) for hit in others if hit.kind not in MENTIONS)
    hits = []
    for posting in reader.names(near, whole_keys=True):
        term = _term(posting[ID_LENGTH:])
        if letters_of(term) not in near:
            continue
        score = _SLIP
        if begins_a_name:
            score = _UNLIKELY_SLIP
        if is_one_slip(query.text, term):
            score += _AS_TYPED
        hits.append(_candidate(reader, posting, Match.SPELLING, score))
    return [hit for hit in hits if hit.kind not in MENTIONS]


def _term(entry: str) -> str:
    return entry[1:].partition("\t")[0]


def _candidate(reader: Reader, posting: str, match: Match, score: int) -> UnreadHit:
    file, entry = reader.files[posting[:ID_LENGTH]], posting[ID_LENGTH:]
    kind = KINDS[int(entry[0], 36)]
    if kind in MENTIONS:
        score = min(score, _MENTIONED)
    exact = score >= _QUALIFIED
    score += KIND_SCORES.get(kind, USE_SCORE) + 5 * file.weight
    if entry[1:].startswith("_"):
        score -= 30
    if not entry.endswith("\t"):
        score -= 20
    return UnreadHit(file, match, score, kind, entry, exact=exact)


def _fit(part: str, words: list[str]) -> int:
    """2 if `part` is whole words of a name, 1 if it starts at one of them, else 0."""
    best = 0
    for first in range(len(words)):
        at, following = 0, first
        while following < len(words) and part.startswith(words[following], at):
            at += len(words[following])
            following += 1
        if at == len(part):
            return 2
        if following < len(words) and words[following].startswith(part[at:]):
            best = 1
    return best


def _fit_of_name(query: NameQuery, name: str) -> _Fit | None:
    words = words_of(name)
    letters = "".join(words)
    if letters == query.whole:
        if name == query.text:
            return _Fit(_EXACT + _AS_TYPED, [], letters)
        return _Fit(_EXACT, [], letters)
    if query.only_whole or not any(part in letters for part in query.parts):
        return None
    whole = _fit(query.whole, words)
    if whole:
        score = _PART_OF_NAME + 60 * whole + _coverage(query.parts, letters)
        if letters.startswith(query.whole):
            score += _AT_START
        return _Fit(score, [], letters)
    fits = [_fit(part, words) for part in query.parts]
    found = [part for part, fit in zip(query.parts, fits, strict=True) if fit]
    if not found:
        return None
    score = 300 + 80 * sum(fits) // len(fits) + _coverage(found, letters)
    # In `torch.nn.Linear`, the last name is the one that is sought.
    if query.whole.endswith(letters):
        score += 100
        if query.text.endswith(name):
            score += 80
    return _Fit(score, [part for part, fit in zip(query.parts, fits, strict=True) if not fit], letters)


def _coverage(parts: list[str], letters: str) -> int:
    return min(200, 200 * len("".join(parts)) // len(letters))


def _score_in_place(query: NameQuery, fit: _Fit, context: str, file: IndexedPath) -> int:
    """0 if the name's class and its path leave a part of the query unanswered."""
    if not fit.missing and fit.letters != query.last:
        return fit.score
    around = letters_of(context)
    spelled_out = query.whole.endswith(fit.letters) and (around + fit.letters).endswith(query.whole)
    if around and spelled_out:
        if query.text.startswith(context):
            return _QUALIFIED + _AS_TYPED
        return _QUALIFIED
    score = fit.score
    for part in fit.missing:
        if part in around and _fit(part, words_of(context)):
            score += 50
        elif part in _path_letters(file.path) and _fit(part, words_of(file.path)):
            score += 30
        elif fit.letters == query.last:
            # It may be inherited, or offered by another module.
            score -= 100
        else:
            return 0
    return max(min(score, _QUALIFIED - 1), 1)


def _path_letters(path: str) -> str:
    if path.isascii():
        return _NOT_ASCII_LETTERS.sub("", path.lower())
    return letters_of(path)


def _file_hits(reader: Reader, query: NameQuery) -> Iterator[UnreadHit]:
    longest = max(query.parts, key=len)
    for file in reader.files.values():
        letters = _path_letters(file.path)
        if file.kind == FOLDER or longest not in letters or not all(part in letters for part in query.parts):
            continue
        name = file.path.rpartition("/")[2]
        if letters_of(name) != query.whole:
            name = name.rpartition(".")[0] or name
        fit = _fit_of_name(query, name)
        # A letter or two may begin a folder's name by chance, and would list all that it holds.
        if not fit and len(query.whole) > 2 and not query.only_whole:
            fit = _Fit(140, query.parts, "/")
        if not fit:
            continue
        score = _score_in_place(query, fit, "", file)
        if score:
            total = score + KIND_SCORES[FILE] + 5 * file.weight
            yield UnreadHit(file, Match.NAME, total, FILE, exact=score >= _EXACT)
