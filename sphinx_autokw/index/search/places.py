"""Finds what a path, a traceback or a test's id points to. `static/lookup-places.js` is its twin."""

import re
from typing import NamedTuple

from ...paths import name_of
from . import rules
from .postings import IndexedPath
from .reader import Candidate, Match, Reader
from .rules import FILE, FOLDER, NAME_SCORES
from .spelling import is_one_slip


class Place(NamedTuple):
    """A path as a query has it, and perhaps a line or a definition there."""

    path: str
    line: int = 0
    name: str = ""


def places_in(text: str) -> list[Place]:
    """Frames, test ids and other paths. The innermost frame comes first, which Python prints last."""
    frames, others = (
        [Place(path, int(line or 0), name) for path, line, name in re.findall(pattern, text, re.ASCII)]
        for pattern in rules.FRAMES
    )
    if any(place.name for place in others):
        others.reverse()
    tests = [Place(path, 0, name) for path, name in re.findall(rules.TEST_ID, text)]
    return list(dict.fromkeys([*reversed(frames), *tests, *others]))


def place_hits(reader: Reader, text: str) -> list[Candidate]:
    """The hits of the first reading of the query that names something in the tree."""
    whole = Place(text.strip("\"'`"))
    readings = [whole]
    if with_line := re.fullmatch(r"(.+):([0-9]{1,9})", text):
        whole = Place(with_line[1], int(with_line[2]))
        readings.append(whole)
    readings += [
        place for place in places_in(text) if place.line or (place.name and f"::{place.name}" in text)
    ]
    for place in readings[: rules.MAX_FRAMES]:
        if files := files_at(reader, place.path):
            return [_hit(reader, file, place, Match.PLACE) for file in files]
    if " " in text or not re.search("[./]", text):
        return []
    ending, path = "/" + text.replace(".", "/"), "/" + whole.path.strip("/")
    last, depth = name_of(ending), path.count("/")
    modules = [file for file in reader.files.values() if last in file.path and _module(file).endswith(ending)]
    if modules:
        return [_hit(reader, file, Place(file.path), Match.PLACE) for file in modules]
    return [
        _hit(reader, file, whole, Match.SPELLING)
        for file in reader.files.values()
        if is_one_slip(path[1:], "/".join(file.path.split("/")[-depth:]))
    ]


def files_at(reader: Reader, written: str) -> list[IndexedPath]:
    """Those that share the longest ending with a path, which may come from another machine."""
    written = written.replace("\\", "/")
    path = re.sub(rules.INSTALLED, "", written)
    parts = [part for part in path.split("/") if part not in ("", ".", "..")]
    ranks = {}
    for file in reader.named(parts[-1]) if parts else ():
        own, shared = file.path.split("/"), 0
        while shared < min(len(own), len(parts)) and own[-1 - shared] == parts[-1 - shared]:
            shared += 1
        # Under site-packages the whole path is known, so another package's `utils.py` is not ours.
        if shared == len(parts) or (path == written and (shared == len(own) or shared >= 2)):
            ranks[file] = 2 * shared + (shared == len(own) and len(parts) > 1)
    best = max(ranks.values(), default=0)
    return [file for file, rank in ranks.items() if rank == best]


def _module(file: IndexedPath) -> str:
    return "" if file.kind == FOLDER else re.sub(rules.MODULE_ENDING, "", "/" + file.path)


def _hit(reader: Reader, file: IndexedPath, place: Place, match: Match) -> Candidate:
    score = NAME_SCORES["path_slip" if match is Match.SPELLING else "place"] + file.weight
    if file.kind == FOLDER:
        if not re.search(r"[/\\]", place.path):
            score = NAME_SCORES["bare_folder"] + file.weight
        return Candidate(file, match, score, FOLDER, name_of(file.path))
    if place.line:
        return reader.at_line(file, match, score, place.line)
    for each in reader.searchable(file).definitions[1:] if place.name else ():
        if each.name.replace("::", ".") == place.name.replace("::", "."):
            return Candidate(file, match, score, each.kind, each.name)
    return Candidate(file, match, score, FILE, name_of(file.path))
