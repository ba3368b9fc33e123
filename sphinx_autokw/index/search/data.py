"""All the shards of a tree. Each is made when it is read, and has a stamp that tells whether it changed."""

import json
import zlib
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from math import log
from os.path import commonprefix

from msgspec import msgpack

from ...model.kinds import FileKind
from ...model.record import digest
from ...scan.searchable import Searchable
from ...text import stems
from ...text.stems import DIGITS
from . import rules
from .details import AnchorOf, SearchFile, parts_of
from .postings import Contribution, named_symbols
from .rules import FILE_KINDS, FOLDER, ID_LENGTH, Table
from .tables import Tables, TableShard
from .thesaurus import related_stems, weak_stems

#: A shard of details stands for between half this much source and this much.
_SOURCE_PER_SHARD = 20_000
_MAX_SHARED = len(DIGITS) ** 2 // 2 - 1


class SearchData(Mapping[str, bytes]):
    """JSON by shard name. `tables` are those of an earlier state of the tree, or empty. It updates them."""

    def __init__(
        self, files: Iterable[SearchFile], tables: Tables, anchor_of: AnchorOf, with_source: bool
    ) -> None:
        self._files = {file.path: file for file in sorted(files, key=lambda file: file.path)}
        self._ids = _ids_of(self._files)
        self._anchor_of, self._with_source = anchor_of, with_source
        self._parts = lru_cache(maxsize=200)(self._parts_of)
        stamps = {
            path: digest(self._ids[path], file.key, file.kind, [concept.form for concept in file.concepts])
            for path, file in self._files.items()
            if file.kind != FOLDER
        }
        self.tables_changed = tables.update(stamps, self._contribution)
        #: By shard name: a hash of all that it is made from.
        self.stamps: dict[str, str] = {}
        self._table_shards: dict[str, TableShard] = {}
        ranges = {table: self._name_shards(table, tables.shards(table)) for table in Table}
        self._members = self._spread_details()
        self._index = json.dumps(self._index_of(ranges), separators=(",", ":")).encode()
        self.stamps["index"] = digest(self._index)

    def __getitem__(self, name: str) -> bytes:
        if name == "index":
            return self._index
        if name in self._table_shards:
            return zlib.decompress(self._table_shards[name].rows)
        rows = (f'"{self._ids[path]}{part}":{self._parts(path)[part]}' for path, part in self._members[name])
        return ("{" + ",".join(rows) + "}").encode()

    def __iter__(self) -> Iterator[str]:
        return iter(self.stamps)

    def __len__(self) -> int:
        return len(self.stamps)

    def _parts_of(self, path: str) -> list[str]:
        return parts_of(self._files[path], self._anchor_of, self._with_source)

    def _contribution(self, path: str) -> Contribution:
        file = self._files[path]
        word_counts = b""
        if file.facts.searchable:
            word_counts = msgpack.decode(file.facts.searchable, type=Searchable).word_counts
        entries = tuple({**named_symbols(file.facts), **file.keyword_lines()})
        return Contribution(self._ids[path], path, word_counts, entries, file.kind != FileKind.GENERATED)

    def _name_shards(self, table: Table, shards: list[TableShard]) -> list[tuple[str, str, int]]:
        """Each shard's first key, the end of its name, and its size."""
        ranges = []
        for shard in shards:
            ending = f"{zlib.crc32(shard.first_key.encode()) >> 8:x}"
            while f"{table}-{ending}" in self.stamps:
                ending = f"{int(ending, 16) + 1:x}"
            self._table_shards[f"{table}-{ending}"] = shard
            self.stamps[f"{table}-{ending}"] = shard.stamp
            ranges.append((shard.first_key, ending, shard.size))
        return ranges

    def _spread_details(self) -> dict[str, list[tuple[str, int]]]:
        """By shard name: the paths and the numbers of the parts that it holds."""
        size = sum(len(file.facts.text) for file in self._files.values())
        count = 1 << (size // _SOURCE_PER_SHARD).bit_length()
        members: list[list[tuple[str, int]]] = [[] for _ in range(count)]
        stamps = {}
        for path, file in self._files.items():
            stamps[path] = digest(self._ids[path], file.key, file.concepts, file.url, file.summary)
            first = int(self._ids[path], 36)
            for part in range(1 + file.entry_parts + file.line_parts):
                members[(first + part) % count].append((path, part))
        for number, held in enumerate(members):
            made_from = [(stamps[path], part) for path, part in held]
            self.stamps[f"files-{number}"] = digest(made_from, self._with_source)
        return {f"files-{number}": held for number, held in enumerate(members)}

    def _index_of(self, ranges: Mapping[Table, object]) -> dict[str, object]:
        files = [file for file in self._files.values() if file.kind != FOLDER]
        present = {symbol.kind for file in files for symbol in file.facts.symbols}
        used = {keyword.kind for file in files for keyword in file.facts.keywords}
        return {
            "paths": list(self._path_rows()),
            "ranges": ranges,
            "detailShards": len(self._members),
            "rarities": _rarities(len(files)),
            "hasSource": self._with_source,
            "presentKinds": sorted({*present, *used, "concept", rules.FILE, FOLDER} - {"namespace"}),
            "kinds": rules.KINDS,
            "fileKinds": FILE_KINDS,
            "wordBreak": stems.WORD_BREAK,
            "stemRules": stems.STEM_RULES,
            "smallWords": sorted(stems.SMALL_WORDS),
            "fieldWeights": rules.FIELD_WEIGHTS,
            "kindScores": rules.KIND_SCORES,
            "useScore": rules.USE_SCORE,
            "priors": rules.PRIORS,
            "askedPrior": rules.ASKED_PRIOR,
            "asksFor": rules.ASKS_FOR,
            "readFiles": rules.READ_FILES,
            "passageWeight": rules.PASSAGE_WEIGHT,
            "lineWeight": rules.LINE_WEIGHT,
            "nameBonus": rules.NAME_BONUS,
            "makesMessages": rules.MAKES_MESSAGES,
            "relatedStems": related_stems(),
            "weakStems": weak_stems(),
            "nameBytes": rules.NAME_BYTES,
            "linesPerPart": rules.LINES_PER_PART,
        }

    def _path_rows(self) -> Iterator[str]:
        """Id, kind, weight, parts of entries, the length shared with the last path, and the rest."""
        before = ""
        for path, file in self._files.items():
            shared = commonprefix((before, path[:_MAX_SHARED]))  # noqa: RUF071
            if not shared.isascii():
                shared = ""  # JavaScript may count it otherwise.
            numbers = FILE_KINDS.index(file.kind), file.weight, file.entry_parts, *divmod(len(shared), 36)
            yield self._ids[path] + "".join(DIGITS[number] for number in numbers) + path[len(shared) :]
            before = path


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


def _rarities(file_count: int) -> list[int]:
    """BM25's weight of a word in tenths, by the bit length of the square of how many files have it."""
    holders = (
        min(2 ** (max(bits - 0.5, 0) / 2), file_count) for bits in range((file_count**2).bit_length() + 1)
    )
    return [max(1, round(10 * log(1 + (file_count - count + 0.5) / (count + 0.5)))) for count in holders]
