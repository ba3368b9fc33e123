"""Finds what a path, a traceback or a test's id points to. `static/lookup-places.js` is its twin."""

import re
from typing import NamedTuple

from ...text.stems import letters_of
from .reader import IndexedPath, Match, Reader, UnreadHit, qualified_name
from .rules import FILE, FOLDER, ID_LENGTH, KINDS, NAME_BYTES

_PLACE_SCORE = 3000
#: A bare word that names a folder is as good as one that names a file.
_BARE_FOLDER_SCORE = 1090
_TRACEBACK = re.compile(r'File "([^"]+)", line ([0-9]{1,9})')
_WITH_LINE = re.compile(r"""(?<![^ "'(<\[])([^ "'(<\[]+?)(?::|#L|\()([0-9]{1,9})(?![0-9A-Za-z])""")
_TEST_ID = re.compile(r"""(?<![^ "':])([^ "':]+\.[A-Za-z]+)::([^ \[(]+)""")
_INSTALLED = re.compile(r"^.*/(?:site-packages|dist-packages|node_modules)/")
_PACKAGE_FILE = re.compile(r"/(?:__init__|index|mod)\.[a-z]+$")
_SEPARATOR = re.compile(r"[./]")
_SUFFIX = re.compile(r"\.[^./]+$")


class _Reading(NamedTuple):
    path: str
    line: int = 0
    name: str = ""


def place_hits(reader: Reader, text: str) -> list[UnreadHit]:
    """The hits of the first reading of the query that names something in the tree."""
    for place in _readings(text):
        hits = [_hit(reader, file, place) for file in _files(reader, place.path)]
        if hits:
            return hits
    if " " in text or not _SEPARATOR.search(text):
        return []
    return [_hit(reader, file, _Reading(file.path)) for file in _modules(reader, text)]


def _readings(text: str) -> list[_Reading]:
    """A traceback's innermost frame is its last."""
    frames = [_Reading(path, int(line)) for path, line in _TRACEBACK.findall(text)]
    test_ids = [_Reading(path, 0, name) for path, name in _TEST_ID.findall(text)]
    lines = [_Reading(path, int(line)) for path, line in _WITH_LINE.findall(text) if "." in path]
    whole = [_Reading(text.strip("\"'`"))]
    with_line = re.fullmatch(r"(.+):([0-9]{1,9})", text)
    if with_line:
        whole.append(_Reading(with_line[1], int(with_line[2])))
    return [*whole, *reversed(frames), *test_ids, *lines][:40]


def _files(reader: Reader, written: str) -> list[IndexedPath]:
    """Those that share the longest ending with a path, which may come from another machine."""
    written = written.replace("\\", "/")
    path = _INSTALLED.sub("", written)
    parts = [part for part in path.split("/") if part not in ("", ".", "..")]
    if not parts:
        return []
    best = 0
    found: list[IndexedPath] = []
    for file in reader.files.values():
        if not file.path.endswith(parts[-1]):
            continue
        own = file.path.split("/")
        shared = 0
        while shared < min(len(own), len(parts)) and own[-1 - shared] == parts[-1 - shared]:
            shared += 1
        # Under site-packages the whole path is known, so another package's `utils.py` is not ours.
        is_elsewhere = path == written and (shared == len(own) or shared >= 2)
        if shared != len(parts) and not is_elsewhere:
            continue
        rank = 2 * shared
        if shared == len(own) and len(parts) > 1:
            rank += 1
        if rank > best:
            best, found = rank, []
        if rank == best:
            found.append(file)
    return found


def _modules(reader: Reader, name: str) -> list[IndexedPath]:
    """The files of a module's dotted name, or of a path without its suffix."""
    ending = "/" + name.replace(".", "/")
    last = ending.rpartition("/")[2]
    return [
        file
        for file in reader.files.values()
        if file.kind != FOLDER
        and last in file.path
        and _SUFFIX.sub("", _PACKAGE_FILE.sub(".x", "/" + file.path)).endswith(ending)
    ]


def _hit(reader: Reader, file: IndexedPath, place: _Reading) -> UnreadHit:
    score = _PLACE_SCORE + file.weight
    if file.kind == FOLDER:
        if "/" not in place.path and "\\" not in place.path:
            score = _BARE_FOLDER_SCORE + file.weight
        return UnreadHit(file, Match.PLACE, score, FOLDER, exact=True)
    if place.line:
        return UnreadHit(file, Match.PLACE, score, line=place.line, exact=True)
    if place.name:
        wanted = place.name.replace("::", ".")
        for posting in reader.names([letters_of(wanted.rpartition(".")[2])], True, 2 * NAME_BYTES):
            entry = posting[ID_LENGTH:]
            if posting.startswith(file.id) and qualified_name(entry).replace("::", ".") == wanted:
                return UnreadHit(file, Match.PLACE, score, KINDS[int(entry[0], 36)], entry, exact=True)
    return UnreadHit(file, Match.PLACE, score, FILE, exact=not place.name)
