"""One order for all that a query finds. `static/lookup-finder.js` is its twin."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from ...model.kinds import FileKind, KeywordKind, SymbolKind
from ...paths import is_under, name_of
from .messages import message_hits
from .names import NameQuery, name_hits, spelling_hits
from .places import place_hits
from .reader import IndexedPath, Match, Reader, UnreadHit, qualified_name
from .rules import FILE, FOLDER, LINES_PER_PART, MENTIONS, NAME_BONUS, READ_FILES
from .text import TextQuery

#: Of a longer query, the end is read: that is where a traceback has its point.
MAX_QUERY = 2000


class Hit(NamedTuple):
    path: str
    #: 1 for a whole file, and 0 for a folder.
    line: int
    #: Qualified within its file. For a line, the definition that it lies in, else the file's name.
    name: str
    kind: str
    match: Match
    #: The line that matched, or else a summary.
    text: str


class Finder:
    """Answers queries from the shards of `SearchData`."""

    def __init__(self, shards: Mapping[str, bytes]) -> None:
        self._reader = Reader(shards)

    def find(self, text: str, kind: str = "", folder: str = "") -> Iterator[Hit]:
        """The hits, best first. Each is loaded when it is reached."""
        search = _Search(self._reader, text, kind, folder)
        return (described(self._reader, search.with_line(each)) for each in search.candidates())

    def nearest(self, text: str, count: int = 5) -> list[Hit]:
        """The definitions, files and folders that an unknown name may have meant."""
        named = (hit for hit in self.find(text) if hit.kind in (*SymbolKind, FILE, FOLDER))
        return list(islice(named, count))


def described(reader: Reader, candidate: UnreadHit) -> Hit:
    """A line past the end of its file leads to the file."""
    if candidate.line:
        hit = _at_line(reader, candidate)
        if hit:
            return hit
    file, match = candidate.file, candidate.match
    _, about, entries = reader.entries(file, candidate.entry)
    if file.kind == FOLDER:
        return Hit(file.path, 0, name_of(file.path), FOLDER, match, about)
    if not candidate.entry:
        return Hit(file.path, 1, name_of(file.path), FILE, match, about)
    line, *more = entries[candidate.entry]
    name = qualified_name(candidate.entry)
    if len(more) > 1:
        name = more[1]
    if candidate.kind == KeywordKind.CONCEPT:
        more = [about]
    return Hit(file.path, line or 1, name, candidate.kind, match, "".join(more[:1]))


def _at_line(reader: Reader, candidate: UnreadHit) -> Hit | None:
    file, line = candidate.file, candidate.line
    part = reader.lines(file, line)
    if not part:
        return None
    _, _, definitions, lines = part
    at = (line - 1) % LINES_PER_PART
    if lines and at >= len(lines):
        return None
    name, kind = name_of(file.path), FILE
    for first, last, its_kind, its_name, _ in definitions:
        if first <= line <= last:
            name, kind = its_name, its_kind
    return Hit(file.path, line, name, kind, candidate.match, "".join(lines[at : at + 1]))


class _Search:
    """One query."""

    def __init__(self, reader: Reader, text: str, kind: str, folder: str) -> None:
        self._reader, self._kind = reader, kind
        self._text = " ".join(text[-MAX_QUERY:].split())
        self._folder = folder.strip().removeprefix("./").strip("/")
        self._words = TextQuery(reader, self._text)

    def candidates(self) -> list[UnreadHit]:
        """Places, exact names and messages. Then one word leads to names first, and several to text."""
        query = NameQuery(self._text)
        if not query.parts:
            return []
        places = self._wanted(place_hits(self._reader, self._text))
        named = places + self._wanted(name_hits(self._reader, query))
        if " " in self._text:
            return _distinct(self._for_words(_by_score(named)))
        if any(hit.kind != FOLDER or "/" in self._text for hit in places):
            return _distinct(_by_score(named))
        named += self._wanted(spelling_hits(self._reader, query, named))
        return _distinct(_by_score(named) + _in_other_files(self._text_hits([]), named))

    def _for_words(self, named: list[UnreadHit]) -> list[UnreadHit]:
        leading = [hit for hit in named if self._leads(hit)]
        leading += self._wanted(message_hits(self._reader, self._text, self._is_inside))
        texts = _in_other_files(self._text_hits(named), leading)
        return leading + texts[:READ_FILES] + named + texts[READ_FILES:]

    def with_line(self, hit: UnreadHit) -> UnreadHit:
        """A file that its words found, with its best line."""
        if hit.match is not Match.TEXT or hit.line or hit.kind:
            return hit
        return replace(hit, line=self._words.best_passage(hit.file)[1])

    def _leads(self, hit: UnreadHit) -> bool:
        """Words with spaces between are an exact name only if they spell it, or one of the library's."""
        if not hit.exact or hit.match is Match.PLACE:
            return hit.exact
        if hit.entry[1:].startswith(self._text + "\t") and self._text != self._text.lower():
            return True
        return hit.file.kind == FileKind.LIBRARY and hit.kind in (SymbolKind.CLASS, SymbolKind.FUNCTION, FILE)

    def _text_hits(self, named: list[UnreadHit]) -> list[UnreadHit]:
        """One hit for a file. A name that has all the words speaks for its file, and stands for it."""
        best_names = {hit.file.id: hit for hit in reversed(named) if hit.entry and hit.kind not in MENTIONS}
        scores = self._words.scores()
        ranked = []
        for file in self._reader.files.values():
            if (file.id in scores or file.id in best_names) and self._is_inside(file):
                percent = 100 + file.weight
                if file.id in best_names:
                    percent += NAME_BONUS
                factor = self._words.priors[file.kind] * percent
                ranked.append((scores.get(file.id, 0) * factor, factor, file))
        ranked.sort(key=lambda each: -each[0])
        hits = []
        for score, factor, file in ranked[:READ_FILES]:
            gain, line = self._words.best_passage(file)
            hits.append(UnreadHit(file, Match.TEXT, score + gain * factor, line=line))
        hits.sort(key=lambda hit: -hit.score)
        # The kind of the others is not known until they are read.
        if self._kind in ("", FILE):
            hits += [UnreadHit(file, Match.TEXT, score) for score, _, file in ranked[READ_FILES:]]
        if self._kind == FILE:
            hits = [replace(hit, kind=FILE, line=0) for hit in hits]
        return self._wanted([best_names.get(hit.file.id, hit) for hit in hits])

    def _is_inside(self, file: IndexedPath) -> bool:
        return is_under(file.path, self._folder)

    def _wanted(self, hits: list[UnreadHit]) -> list[UnreadHit]:
        inside = [hit for hit in hits if self._is_inside(hit.file)]
        if not self._kind:
            return inside
        return [hit for hit in inside if (hit.kind or described(self._reader, hit).kind) == self._kind]


def _by_score(hits: list[UnreadHit]) -> list[UnreadHit]:
    return sorted(hits, key=lambda hit: (-hit.score, len(hit.file.path)))


def _in_other_files(hits: list[UnreadHit], others: list[UnreadHit]) -> list[UnreadHit]:
    listed = {hit.file.id for hit in others}
    return [hit for hit in hits if hit.file.id not in listed]


def _distinct(hits: list[UnreadHit]) -> list[UnreadHit]:
    """A concept adds nothing to a better hit in its file."""
    first: dict[tuple[str, str, int], UnreadHit] = {}
    listed = set()
    for hit in hits:
        if hit.kind != KeywordKind.CONCEPT or hit.file.id not in listed:
            first.setdefault((hit.file.id, hit.entry, hit.line), hit)
        listed.add(hit.file.id)
    return list(first.values())
