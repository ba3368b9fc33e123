"""The data behind the instant look-up, as scripts that `static/lookup.js` loads when it needs them.

Each script is one call, `autokwLookup(name, data)`, since a page opened from `file://` cannot fetch.

`index`
    The paths, and the first key of each `names` shard.
`names-*`
    Rows of `[term, place, ...]`. A term has a key for each of its words, running from that word to
    its end: `getflashedmessages`, `flashedmessages`, `messages`. Shards are ranges of the sorted keys.
`files-*`
    The address and the summaries of some files, loaded for the hits that are shown.

File ids and the cuts between shards come from checksums, so that an edit leaves most shards as they were.
"""

from __future__ import annotations

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from json.encoder import encode_basestring_ascii as quoted
from operator import itemgetter
from os.path import commonprefix
from zlib import crc32

from ..model.record import Record

_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
_ID_LENGTH = 4
#: Bytes in a shard.
_LEAST_NAMES = 8_000
_USUAL_NAMES = 32_000
_MOST_NAMES = 96_000
_FILES_BYTES = 10_000
_SUMMARIES_PER_PART = 40
_PLACES_PER_ROW = 400
_MAX_KEYS = 8
_KEY_LENGTH = 32
_MAX_SUMMARY = 160
#: What may stand between a context and a term in an anchor. Any other anchor is spelled out.
_JOINTS = ("", ".", "::")
_DEFINITION = "def-"

# `words` in lookup.js must split alike.
_HUMP = re.compile(
    r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|(?=[\u3400-\u9fff])|(?<=[\u3400-\u9fff])"
)
_ASCII_WORD = re.compile(r"[A-Z]?[a-z][a-z0-9]*|[A-Z]+(?![a-z])(?:[0-9][a-z0-9]*)?|[0-9][a-z0-9]*")
_WORD = re.compile(r"[^\W_]+")


class LookupEntry(Record, frozen=True):
    """Something in a file that can be looked up."""

    #: A short name or a keyword.
    term: str
    kind: str
    #: The fragment on the file's page, not percent-encoded: `L12`, `def-Flask.run`.
    anchor: str
    #: The qualified name of what encloses it.
    context: str = ""
    #: One plain sentence.
    summary: str = ""


class LookupFile(Record, frozen=True):
    """A file, which is itself a hit, and its entries."""

    path: str
    #: Its page, relative to the site's root, as it would stand in an `href`.
    url: str
    summary: str
    #: From 0 to 1: how far its hits come before equally good ones.
    weight: float
    entries: tuple[LookupEntry, ...]


def shards(files: Sequence[LookupFile]) -> dict[str, str]:
    """The content of each file in the look-up's folder, by name. Any other file there is stale."""
    files = sorted(files, key=lambda file: file.path)
    ids = _file_ids(files)
    kinds = sorted({entry.kind for file in files for entry in file.entries})
    scripts, parts = _file_shards(files, ids)
    index = {"buckets": len(scripts), "kinds": kinds, "joints": _JOINTS, "files": _paths(files, ids, parts)}
    ranges = []
    for first, rows in _cut(_keyed_rows(files, ids, kinds)):
        name = f"names-{_checksum(first):08x}"
        while name in scripts:
            name += "x"
        scripts[name] = f"[{','.join(rows)}]"
        ranges.append((first, name, len(scripts[name])))
    scripts["index"] = _json({**index, "ranges": ranges})
    return {f"{name}.js": _call(name, data) for name, data in scripts.items()}


def _call(name: str, data: str) -> str:
    # Without a `<`, the data is inert also where a tool puts it inside a page.
    return f'autokwLookup("{name}",{data});\n'.replace("<", r"\u003c")


def _file_ids(files: Sequence[LookupFile]) -> list[str]:
    taken: dict[int, None] = {}
    for file in files:
        number = _checksum(file.path) % 36**_ID_LENGTH
        while number in taken:
            number = (number + 1) % 36**_ID_LENGTH
        taken[number] = None
    return ["".join(_DIGITS[number // 36**place % 36] for place in range(_ID_LENGTH)) for number in taken]


def _paths(files: Sequence[LookupFile], ids: list[str], parts: list[int]) -> list[str]:
    """Id, weight, parts, the length that its path shares with the last (two digits), the rest."""
    rows, before = [], ""
    for file, file_id, count in zip(files, ids, parts, strict=True):
        shared = commonprefix((before, file.path[:600]))  # noqa: RUF071
        length = len(shared.encode("utf-16-le", "surrogatepass")) // 2  # As JavaScript counts.
        numbers = (round(min(max(file.weight, 0), 1) * 35), count, *divmod(length, 36))
        rows.append(file_id + "".join(_DIGITS[number] for number in numbers) + file.path[len(shared) :])
        before = file.path
    return rows


def _file_shards(files: Sequence[LookupFile], ids: list[str]) -> tuple[dict[str, str], list[int]]:
    """The shards, and over how many each file's summaries are spread, by the length of their names."""
    rows, counts = [], []
    for file, file_id in zip(files, ids, strict=True):
        described = [entry for entry in reversed(file.entries) if entry.summary]
        counts.append(min(1 + len(described) // _SUMMARIES_PER_PART, 35))
        parts: list[dict[str, str]] = [{} for _ in range(counts[-1])]
        for entry in described:
            name = f"{entry.context} {entry.term}"
            parts[len(name) % len(parts)][name] = _clip(entry.summary)
        rows += [
            (int(file_id, 36) + at, f'"{file_id}{at}":{_json((file.url, _clip(file.summary), summaries))}')
            for at, summaries in enumerate(parts)
        ]
    size = sum(len(row) for _, row in rows)
    buckets: list[list[str]] = [[] for _ in range(1 << (size // _FILES_BYTES).bit_length())]
    for number, row in rows:
        buckets[number % len(buckets)].append(row)
    return {f"files-{number}": f"{{{','.join(bucket)}}}" for number, bucket in enumerate(buckets)}, counts


def _keyed_rows(files: Sequence[LookupFile], ids: list[str], kinds: list[str]) -> list[tuple[str, str]]:
    """Each row under each of its keys, sorted. A place is file id, kind, joint and context in one string."""
    kind_digits = dict(zip(kinds, _DIGITS, strict=False))
    places = defaultdict(list)
    # Where a term has more places than a query loads, those in the weightiest files come first.
    for file, file_id in sorted(zip(files, ids, strict=True), key=lambda pair: -round(pair[0].weight * 4)):
        for entry in file.entries:
            term, context, anchor = entry.term, entry.context, entry.anchor
            joint = anchor[len(_DEFINITION + context) : -len(term)]
            if joint in _JOINTS and anchor == _DEFINITION + context + joint + term:
                place = quoted(f"{file_id}{kind_digits[entry.kind]}{_JOINTS.index(joint)}{context}")
            elif context:
                place = f"[{quoted(f'{file_id}{kind_digits[entry.kind]}-{context}')},{quoted(anchor)}]"
            else:
                place = quoted(f"{file_id}{kind_digits[entry.kind]}#{anchor}")
            places[term].append(place)
    keyed = []
    for term in sorted(places):
        keys, found = _keys(term), list(dict.fromkeys(places[term]))
        for start in range(0, len(found), _PLACES_PER_ROW):
            row = f"[{quoted(term)},{','.join(found[start : start + _PLACES_PER_ROW])}]"
            keyed += [(key, row) for key in keys]
    keyed.sort(key=itemgetter(0))
    return keyed


def _keys(term: str) -> list[str]:
    words = _ASCII_WORD.findall(term) if term.isascii() else _WORD.findall(_HUMP.sub(" ", term))
    words = " ".join(words).lower().split()
    rest, keys = "".join(words), []
    for word in words[:_MAX_KEYS]:
        keys.append(rest[:_KEY_LENGTH])
        rest = rest[len(word) :]
    return keys


def _cut(keyed: list[tuple[str, str]]) -> Iterator[tuple[str, list[str]]]:
    """Each shard's first key and rows."""
    rows: dict[str, None] = {}
    first, size = "", 0
    for key, row in keyed:
        if size > _LEAST_NAMES and (
            size > _MOST_NAMES or _checksum(key + row[:40]) % _USUAL_NAMES < len(row)
        ):
            yield first, list(rows)
            rows, first, size = {}, key, 0
        rows[row] = None
        size += len(row)
    yield first, list(rows)


def _clip(summary: str) -> str:
    return summary if len(summary) <= _MAX_SUMMARY else summary[: _MAX_SUMMARY - 1].rstrip() + "…"


def _checksum(text: str) -> int:
    return crc32(text.encode(errors="replace"))


def _json(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))
