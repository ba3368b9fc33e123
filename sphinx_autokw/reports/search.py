"""The look-up's data: JSON shards, of which a query loads only what it needs.

`index`
    Every path, the first key of each shard of the table, and the rules.
`keys-*`
    The table of `index/search/postings.py`, with ids for paths.
`files-*`
    The parts of each file, in successive shards. The first is its `Searchable`. The next ones have its
    address, its summary and some of its names, each with its line, summary and anchor. Each of the rest has
    its address and `LINES_PER_PART` lines.
"""

import json
import zlib
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import lru_cache
from os.path import commonprefix

import msgspec

from ..index.index import Index
from ..index.search import rules
from ..index.search.postings import IndexedPath, indexed_paths, packed_searchable
from ..index.search.texts import clipped, line_text, summary_text
from ..index.search.thesaurus import related_stems
from ..model.facts import Facts
from ..model.kinds import FileKind
from ..model.markup import plain
from ..model.record import Record, digest
from ..scan.searchable import Searchable, unpack_searchable
from ..store.results import for_each, stored
from ..text import stems
from ..text.stems import DIGITS
from .addresses import anchor
from .files import PAGES_PASS
from .folders import folder_summary
from .search_table import ID_LENGTH, Shard, TableShards
from .summaries import summary_of

LINES_PER_PART, _NAMES_PER_PART = 100, 60
#: A shard of files stands for between half this much source and this much.
_SOURCE_PER_SHARD = 20_000
_MAX_SHARED = len(DIGITS) ** 2 // 2 - 1
_FILE_KINDS = (*FileKind, rules.FOLDER)


class _Listing(Record):
    """What it takes to place a file's or a folder's parts, and to tell whether they changed."""

    summary: str
    name_parts: int = 1
    line_parts: int = 0
    size: int = 0
    stamp: str = ""
    kinds: tuple[str, ...] = ()


class SearchData:
    """All the shards of a tree. Each is made when it is read, and has a stamp that changes with it."""

    def __init__(self, index: Index, urls: Mapping[str, str], sections: Collection[str]) -> None:
        """`urls` has the page of each file and folder, from the site's root."""
        self._index, self._urls, self._with_source = index, urls, "source" in sections
        paths = indexed_paths(index)
        self._ids = _ids_of(each.path for each in paths)
        self._listings = for_each(_listing, index, self._ids)
        self._parts = lru_cache(maxsize=200)(self._parts_of)
        self._table = TableShards(index, self._ids, with_history="history" in sections)
        self._key_shards: dict[str, Shard] = {}
        for shard in self._table.shards():
            number = zlib.crc32(shard.first_key.encode()) >> 8
            while f"keys-{number:x}" in self._key_shards:
                number += 1
            self._key_shards[f"keys-{number:x}"] = shard
        #: By shard name: a hash of all that it is made from.
        self.stamps = {name: shard.stamp for name, shard in self._key_shards.items()}
        self._members = self._spread_parts()
        self._front = json.dumps(self._front_of(paths), separators=(",", ":")).encode()
        self.stamps["index"] = digest(self._front)

    def __getitem__(self, name: str) -> bytes:
        """It is ASCII, which a page reads alike in any encoding."""
        if name == "index":
            return self._front
        if name in self._key_shards:
            content = self._table.content(self._key_shards[name])
        else:
            members = self._members[name]
            content = msgspec.json.encode(
                {f"{self._ids[path]}{at}": self._parts(path)[at] for path, at in members}
            )
        return (
            content if content.isascii() else json.dumps(json.loads(content), separators=(",", ":")).encode()
        )

    def _parts_of(self, path: str) -> list[object]:
        url, listing, facts = self._urls[path], self._listings[path], self._index.facts.get(path)
        if not facts:
            return [(), (url, listing.summary, {})]
        packed = packed_searchable(self._index, path)
        names: list[dict[str, object]] = [{} for _ in range(listing.name_parts)]
        for key, place in _names_of(facts, unpack_searchable(packed)).items():
            names[len(key) % len(names)][key] = place
        lines = []
        if self._with_source and not facts.machine_made:
            lines = list(map(line_text, facts.text.split("\n")))
        firsts = range(0, listing.line_parts * LINES_PER_PART, LINES_PER_PART)
        return [
            msgspec.Raw(packed),
            *((url, listing.summary, each) for each in names),
            *((url, lines[first : first + LINES_PER_PART]) for first in firsts),
        ]

    def _spread_parts(self) -> dict[str, list[tuple[str, int]]]:
        """By shard name: the paths and the numbers of the parts that it holds."""
        count = 1 << (sum(each.size for each in self._listings.values()) // _SOURCE_PER_SHARD).bit_length()
        members: list[list[tuple[str, int]]] = [[] for _ in range(count)]
        for path, listing in self._listings.items():
            first = int(self._ids[path], 36)
            for part in range(1 + listing.name_parts + listing.line_parts):
                members[(first + part) % count].append((path, part))
        for number, held in enumerate(members):
            made_from = [
                (self._ids[path], self._urls[path], self._listings[path], part) for path, part in held
            ]
            self.stamps[f"files-{number}"] = digest(made_from, self._with_source)
        return {f"files-{number}": held for number, held in enumerate(members)}

    def _front_of(self, paths: list[IndexedPath]) -> dict[str, object]:
        kinds = {kind for listing in self._listings.values() for kind in listing.kinds}
        return {
            "paths": list(self._path_rows(paths)),
            "keyShards": [
                (shard.first_key, name.removeprefix("keys-")) for name, shard in self._key_shards.items()
            ],
            "fileShards": len(self._members),
            "hasSource": self._with_source,
            "presentKinds": sorted({*kinds, rules.FILE, rules.FOLDER} - {"namespace"}),
            "rules": {name: value for name, value in vars(rules).items() if name.isupper()}
            | {
                "FILE_KINDS": _FILE_KINDS,
                "LINES_PER_PART": LINES_PER_PART,
                "WORD_BREAK": stems.WORD_BREAK,
                "STEM_RULES": stems.STEM_RULES,
                "SMALL_WORDS": sorted(stems.SMALL_WORDS),
                "MAX_WORD": stems.MAX_WORD,
                "RELATED_STEMS": related_stems(),
            },
        }

    def _path_rows(self, paths: list[IndexedPath]) -> Iterator[str]:
        """Id, kind, weight, parts of names, the length shared with the last path, and the rest."""
        before = ""
        for each in paths:
            shared = commonprefix((before, each.path[:_MAX_SHARED]))  # noqa: RUF071
            if not shared.isascii():
                shared = ""  # JavaScript may count it otherwise.
            name_parts = self._listings[each.path].name_parts
            numbers = _FILE_KINDS.index(each.kind), each.weight, name_parts, *divmod(len(shared), 36)
            yield (
                self._ids[each.path]
                + "".join(DIGITS[number] for number in numbers)
                + each.path[len(shared) :]
            )
            before = each.path


@PAGES_PASS.includes
@stored
def _listing(index: Index, path: str) -> _Listing:
    facts = index.facts.get(path)
    if not facts:
        return _Listing(clipped(plain(folder_summary(index, path))))
    kinds = {*(each.kind for each in facts.symbols), *(each.kind for each in facts.keywords)}
    return _Listing(
        clipped(plain(summary_of(index, path))),
        min(1 + (len(facts.symbols) + len(facts.keywords)) // _NAMES_PER_PART, 35),
        1 + facts.text.count("\n") // LINES_PER_PART,
        len(facts.text),
        digest(index.entries[path].key, facts.problem),
        tuple(sorted(map(str, kinds))),
    )


def _names_of(facts: Facts, searchable: Searchable) -> dict[str, tuple[int, str, str]]:
    """By kind and name: the line, the summary, and the anchor unless that is `def-` and the name."""
    found = {key: (line, "", f"L{line}") for key, line in searchable.keywords.items()}
    docs = {(symbol.name, symbol.line): symbol.doc for symbol in facts.symbols}
    counts = Counter(each.name for each in searchable.definitions)
    # Of several with one name, the first that has a body is kept. The name's anchor may be another's.
    for each in reversed(sorted(searchable.definitions[1:], key=lambda each: each.is_stub)):  # noqa: C413
        own = anchor("def", each.name) if counts[each.name] == 1 else f"L{each.line}"
        summary = summary_text(facts, docs[each.name, each.line])
        found[f"{each.kind} {each.name}"] = each.line, summary, own if own != f"def-{each.name}" else ""
    return found


def _ids_of(paths: Iterable[str]) -> dict[str, str]:
    """They come from checksums, so that a new file leaves the others' as they were."""
    ids, taken = {}, set()
    for path in paths:
        number = zlib.crc32(path.encode(errors="replace")) % 36**ID_LENGTH
        while number in taken:
            number = (number + 1) % 36**ID_LENGTH
        taken.add(number)
        ids[path] = "".join(DIGITS[number // 36**place % 36] for place in range(ID_LENGTH))
    return ids
