"""The search's one table over the tree, and its list of files.

A file's entry under a key is one posting, or several on a line each. None holds a line number or anything of
another file, so an edit changes only the keys of the words and names that it touches.

`WORD`, a stem
    Two digits: how much the file has of it, and how much the subjects of its commits have.
`NAME`, a name's letters from one of its words on (`getflashed`, `flashed`)
    Three digits, for its kind, its own score and the letters that the key skips. Then its qualified name.
`SPELLING`, the first or last letters of a name or of one of its words, and its length
    All its letters. One slip leaves one end whole.
`MESSAGE`, a word of a message
    The codes of all its words.
`KIND`, a kind of definition or keyword
    Nothing: the file has some.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from re import sub

from ...languages.conventions import is_vendored
from ...languages.files import FACTS_PASS
from ...languages.table import BY_ID
from ...model.kinds import FileKind
from ...model.record import Record
from ...paths import ancestors, name_of
from ...scan.searchable import Searchable, searchable_of, unpack_searchable
from ...store.results import stored
from ...store.tables import table
from ...text.stems import DIGITS, letters_of, stem_of, stems_of, words_of
from ..index import Index
from . import rules
from .rules import FILE, FOLDER, KEY_LENGTH, KIND, KINDS, MESSAGE, NAME, NAME_SCORES, WORD
from .spelling import spelling_keys

#: How far a file's names come before equally good ones. The library's gain by their importers.
_WEIGHTS = {
    FileKind.LIBRARY: 24, FileKind.CONFIG: 16, FileKind.BUILD: 14, FileKind.EXAMPLE: 12,
    FileKind.DOCS: 10, FileKind.TEST: 5, FileKind.GENERATED: 0,
}  # fmt: skip
_MAX_KEYS = 8
#: The shares of a word's digit that its lines, its names and summaries, and the path can give.
_IN_TEXT, _IN_HEADS, _IN_PATH = 16, 7, 12
#: A fixed usual length keeps each file's weights independent of the others.
_USUAL_LINES, _USUAL_DEFINITIONS, _USUAL_COMMITS = 300, 30, 40
_KIND_DIGITS = dict(zip(KINDS, DIGITS, strict=False))


class IndexedPath(Record):
    """A file or a folder."""

    path: str
    #: A `FileKind`, or `FOLDER`.
    kind: str
    #: From 0 to 35.
    weight: int


@stored
def indexed_paths(index: Index) -> list[IndexedPath]:
    """Every file and folder, in path order. A folder weighs as much as the weightiest file in it."""
    files, folders = [], dict[str, int]()
    importers = index.imports.importers
    for path, kind in index.kinds.items():
        language, weight = index.facts.language(path), _WEIGHTS[kind]
        if kind is not FileKind.LIBRARY:
            file = IndexedPath(path, kind, weight)
        elif language == "text":  # Such as a package's metadata.
            file = IndexedPath(path, FileKind.DOCS, _WEIGHTS[FileKind.DOCS])
        elif language not in BY_ID or is_vendored(path) or index.is_stub(path):
            file = IndexedPath(path, kind, rules.MINOR_WEIGHT)
        else:
            file = IndexedPath(path, kind, weight + 3 * min(len(importers[path]).bit_length(), 7) // 2)
        files.append(file)
        if folders.get(path.rpartition("/")[0], -1) < file.weight:
            for folder in filter(None, ancestors(path)):
                folders[folder] = max(file.weight, folders.get(folder, 0))
    files += [IndexedPath(folder, FOLDER, weight) for folder, weight in folders.items()]
    return sorted(files, key=lambda file: file.path)


@FACTS_PASS.includes
@stored
def packed_searchable(index: Index, path: str) -> bytes:
    """What the search reads of a file."""
    return searchable_of(index.facts[path])


def file_postings(index: Index, path: str) -> dict[str, str]:
    """By key: a file's postings."""
    searchable = unpack_searchable(packed_searchable(index, path))
    found: dict[str, dict[str, None]] = defaultdict(dict)
    # What a test or a machine calls something is no guide to spelling.
    corrects = index.kinds[path] not in (FileKind.TEST, FileKind.GENERATED)
    for kind, score, name, short_name in _names(path, searchable):
        found[KIND + kind][""] = None
        head, name = _KIND_DIGITS[kind] + DIGITS[score // 10 + 15], name.replace("\n", " ")
        for key, skipped in _name_keys(short_name):
            found[key][head + skipped + name] = None
        if kind in rules.KIND_SCORES:
            for key, letters in _spellings(short_name, with_words=corrects):
                found[key][letters] = None
    for codes, (_, keys) in searchable.messages.items():
        for key in keys:
            found[MESSAGE + key][codes] = None
    return _words(index, path, searchable) | {key: "\n".join(each) for key, each in found.items()}


postings = table(over=lambda index: index.facts)(file_postings)


def path_words(path: str) -> dict[str, float]:
    """By stem: what it weighs in a path, up to 1."""
    weights: dict[str, float] = {}
    for distance, part in enumerate(reversed(sub(rules.MODULE_ENDING, "", path).split("/"))):
        stems = stems_of(part)
        # A name of several words is less about each.
        weight = rules.PATH_WEIGHTS[min(distance, 2)] * 4 / (3 + max(len(stems), 1))
        for stem in filter(None, (*stems, stem_of(letters_of(part)))):
            weights[stem] = max(weight, weights.get(stem, 0))
    return weights


def _words(index: Index, path: str, searchable: Searchable) -> dict[str, str]:
    damping = 1 + min(_rounded(searchable.definitions[0].end_line) / _USUAL_LINES, 12)
    weights = {}
    for stem, lines in searchable.lines.items():
        count = len(lines) - lines.count("!")
        weights[stem] = _IN_TEXT * count / (count + damping)
    damping = 1 + min(_rounded(len(searchable.definitions)) / _USUAL_DEFINITIONS, 12)
    for stem, heads in searchable.heads.items():
        # The file's own summary says most, and a name more than a summary.
        count = len(heads) + sum(head & 1 for head in heads) + 3 * (heads[0] == 0)
        weights[stem] = weights.get(stem, 0) + _IN_HEADS * count / (count + damping)
    for stem, weight in path_words(path).items():
        weights[stem] = weights.get(stem, 0) + _IN_PATH * weight
    digits = {WORD + stem: DIGITS[round(weight) or 1] + "0" for stem, weight in weights.items()}
    if subjects := index.log.subject_words().get(path):
        damping = 1 + _rounded(subjects.commits) / _USUAL_COMMITS
        for stem, count in subjects.counts.items():
            digits[WORD + stem] = (
                digits.get(WORD + stem, "0")[0] + DIGITS[int(35 * count / (count + damping))]
            )
    return digits


def _rounded(length: int) -> int:
    """A length moves in steps, so that most edits leave the other words' weights alone."""
    dropped_bits = max(length.bit_length() - 2, 0)
    return length >> dropped_bits << dropped_bits


def _names(path: str, searchable: Searchable) -> Iterator[tuple[str, int, str, str]]:
    """The kind, the score, the name and the short name of the file, its definitions and its keywords."""
    name = name_of(path)
    yield FILE, rules.KIND_SCORES[FILE], name, name.rpartition(".")[0] or name
    for each in searchable.definitions[1:]:
        short_name, score = each.name[each.name_start :], rules.KIND_SCORES[each.kind]
        score += NAME_SCORES["member"] * (each.name_start > 0) + NAME_SCORES["stub"] * each.is_stub
        yield each.kind, score + NAME_SCORES["private"] * short_name.startswith("_"), each.name, short_name
    for keyword in searchable.keywords:
        kind, _, term = keyword.partition(" ")
        yield kind, rules.KIND_SCORES.get(kind, NAME_SCORES["use"]), term, term


@lru_cache(maxsize=20_000)
def _name_keys(name: str) -> list[tuple[str, str]]:
    """Each key, and the digit of how many letters it skips."""
    words = words_of(name)
    letters, skipped, keys = "".join(words), 0, []
    for word in words[:_MAX_KEYS]:
        keys.append((NAME + letters[skipped : skipped + KEY_LENGTH], DIGITS[min(skipped, 35)]))
        skipped += len(word)
    return keys


@lru_cache(maxsize=20_000)
def _spellings(name: str, *, with_words: bool) -> list[tuple[str, str]]:
    words = words_of(name)
    spellings = dict.fromkeys(["".join(words), *(words if with_words else ())])
    return [
        (key, each)
        for each in spellings
        if len(each) >= rules.MIN_LETTERS
        for key in spelling_keys(each, len(each))
    ]
