"""One order for all that a query finds. `static/lookup-finder.js` is its twin."""

from collections.abc import Iterator
from itertools import islice

from ...model.kinds import FileKind, KeywordKind
from ...text.stems import letters_of, words_of
from . import rules
from .messages import message_hits
from .names import exact_hits, hits_by_words, name_hits
from .places import place_hits
from .postings import IndexedPath
from .query import Query
from .ranking import Ranking
from .reader import Candidate, Match, Reader
from .rules import FILE, FOLDER


class Finder:
    """One query with its filters. They apply before anything is cut."""

    def __init__(self, reader: Reader, text: str, kind: str = "", folder: str = "") -> None:
        self._reader, self.query = reader, Query(text)
        # A concept is what a file is about.
        self._kind = FILE if kind == KeywordKind.CONCEPT else kind
        self._inside = _files_inside(reader, folder)

    def hits(self) -> Iterator[Candidate]:
        """The best first. Later ones cost nothing until they are asked for."""
        seen = set()
        for hit in self._all() if letters_of(self.query.text) else ():
            key = hit.file, hit.kind, hit.name
            if (key not in seen or hit.match is Match.MESSAGE) and self._is_wanted(hit.file, hit.kind):
                seen.add(key)
                yield hit

    def _all(self) -> Iterator[Candidate]:
        reader, text, texts = self._reader, self.query.text, self._text_hits()
        if self.query.is_report:
            yield from texts
            return
        places = place_hits(reader, text)
        if " " in text:
            yield from _by_score(
                places + list(filter(self._leads, exact_hits(reader, text, self._is_wanted)))
            )
            yield from message_hits(reader, text, self._is_inside)
            yield from islice(texts, rules.TEXT_BEFORE_NAMES)
            if len(words_of(text)) <= rules.MAX_NAME_WORDS:
                yield from _by_score(hits_by_words(reader, text, self._is_wanted))
        elif any(hit.match is Match.PLACE and (hit.kind != FOLDER or "/" in text) for hit in places):
            yield from _by_score(places + exact_hits(reader, text, self._is_wanted))
            return
        else:
            names = _by_score(places + name_hits(reader, text, self._is_wanted))
            yield from (hit for hit in names if hit.kind != rules.MENTION)
            yield from islice(texts, rules.TEXT_BEFORE_MENTIONS)
            yield from names
        yield from texts

    def _text_hits(self) -> Iterator[Candidate]:
        if self._kind and self._kind not in rules.TEXT_KINDS:
            return
        holders = {file for file, _ in self._reader.postings(rules.KIND + self._kind)}

        def is_wanted(file: IndexedPath) -> bool:
            return self._is_inside(file) and (not self._kind or file in holders)

        yield from Ranking(self._reader, self.query).hits(is_wanted, self._kind)

    def _leads(self, hit: Candidate) -> bool:
        """Words with spaces between are an exact name only if they spell it, or one of the library's."""
        text = self.query.text
        if hit.name.endswith(text) and text != text.lower():
            return True
        return hit.file.kind == FileKind.LIBRARY and hit.kind in rules.LEADING_KINDS

    def _is_inside(self, file: IndexedPath) -> bool:
        return self._inside is None or file in self._inside

    def _is_wanted(self, file: IndexedPath, kind: str) -> bool:
        return self._kind in ("", kind) and self._is_inside(file)


def _files_inside(reader: Reader, folder: str) -> set[IndexedPath] | None:
    """Those under a folder of the root, else under one anywhere, else with that text in their path."""
    folder = folder.strip().replace("\\", "/").removeprefix("./").strip("/")
    if folder in ("", "."):
        return None
    for part in (f"//{folder}/", f"/{folder}/", folder):
        if found := {file for path, file in reader.files.items() if part in f"//{path}"}:
            return found
    return set()


def _by_score(hits: list[Candidate]) -> list[Candidate]:
    return sorted(hits, key=lambda hit: (-hit.score, len(hit.file.path), hit.file.path))
