"""Hash the files of a tree. One whose `stat` or blob is as it was last time is not read again.

All content leaves through here, with `\\n` for its line ends and with its secrets masked.
"""

from __future__ import annotations

import os
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum
from hashlib import sha256
from itertools import islice
from pathlib import Path
from typing import NamedTuple, cast

import msgspec

from ..model.facts import Problem
from ..model.kinds import FileKind
from ..model.record import Record
from ..paths import name_of
from ..store.database import Records
from .objects import BlobReader, StoredFile, sizes_of
from .outputs import is_edition
from .secrets import holds_private_key

_HEAD = 8192
_WIDE_TEXT = (b"\xff\xfe", b"\xfe\xff")
#: Formats whose first kilobytes may look like text.
_BINARY_FORMATS = (b"%PDF-", b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"PK\x03\x04", b"\x1f\x8b", b"!<arch>\n")
#: Some file systems count time in steps of two seconds. A second edit within one step leaves no trace.
_CLOCK_STEP_NS = 2_100_000_000
#: How a file starts that git-crypt or transcrypt has encrypted.
_CIPHERTEXT = (b"\0GITCRYPT\0", b"U2FsdGVkX1")
#: The entries of so many blobs are kept besides those of the latest survey.
_EARLIER_BLOBS = 20_000
#: The problem of a stored file whose blob is missing.
NOT_FETCHED = Problem("This clone lacks its content.")


class Withheld(Enum):
    """Why nothing of a file is shown."""

    PRIVATE_KEY = "It holds a private key, so nothing of it is shown."
    ENCRYPTED = "Git stores it encrypted, so nothing of it is shown."
    UNKNOWN = "Git stores it differently from the disk, and that version cannot be read."


#: Where a file is read: at a path on the disk, from git, or nowhere.
Location = str | StoredFile | Withheld


class Link(NamedTuple):
    """A symbolic link to another file of the map, which is read where that is."""

    target: str


class FileEntry(Record):
    """One file, before it is scanned."""

    size: int
    #: The hash of its name and content. Empty if there is nothing to scan.
    key: str = ""
    binary: bool = False
    problem: Problem | None = None
    #: The line and the kind of each secret that is masked in it.
    masked: tuple[tuple[int, str], ...] = ()
    #: For a symbolic link: the path of the file whose content it shows.
    link_to: str = ""


class Stamps(Record):
    """What a survey leaves for the next."""

    max_size: int
    #: By path: its `stat`, and its entry, or None if it must not be published.
    files: dict[str, tuple[tuple[int, int, int, int], FileEntry | None]]
    #: The same for files that are read from git, by blob and name. The latest come first.
    blobs: dict[str, FileEntry | None] = msgspec.field(default_factory=dict)


@dataclass
class Survey:
    """The tree at one moment."""

    files: Mapping[str, Location]
    entries: dict[str, FileEntry] = field(default_factory=dict)
    #: The paths whose scan failed for a reason that may pass. While there are any, nothing that was
    #: worked out from the whole tree may be cached.
    unsettled: set[str] = field(default_factory=set)
    _blobs: BlobReader = field(default_factory=BlobReader)

    def content(self, path: str) -> bytes | None:
        """The bytes that the entry's key stands for, or None if the file has changed since."""
        entry = self.entries[path]
        content = self._read(self.files[path]) if entry.key else None
        if content is None:
            return None
        content = _with_plain_line_ends(content)
        if entry.masked:
            from .masking import mask

            content, _ = mask(content)
        return content if _key(name_of(path), content) == entry.key else None

    def close(self) -> None:
        """End the git process that reads stored files, if there is one. Freeing the survey does so too."""
        self._blobs.close()

    def _read(self, location: Location) -> bytes | None:
        if isinstance(location, StoredFile):
            return self._blobs.read(location)
        try:
            return Path(location).read_bytes() if isinstance(location, str) else None
        except OSError:
            return None


def survey(
    listed: Mapping[str, Location | Link], max_size: int, store: Records[Stamps] | None = None
) -> Survey:
    """An entry for each of the files that may be published. It keeps no content."""
    files = followed(listed)
    found = Survey(files)
    on_disk = {path: file for path, file in files.items() if isinstance(file, str)}
    others = [(path, files[path]) for path in files.keys() - on_disk.keys()]
    stored = {path: file for path, file in sorted(others) if isinstance(file, StoredFile)}
    entries = {path: _withheld(name_of(path), 0, why) for path, why in others if isinstance(why, Withheld)}
    if on_disk:
        entries |= _disk_entries(on_disk, max_size, store)
    if stored:
        entries |= _stored_entries(stored, max_size, store, found._blobs)
    for path, link in listed.items():
        if isinstance(link, Link) and (entry := entries.get(path)):
            entries[path] = msgspec.structs.replace(entry, link_to=link.target)
    found.entries = {path: entry for path in files if (entry := entries.get(path))}
    return found


def followed(listed: Mapping[str, Location | Link]) -> dict[str, Location]:
    """Each link gets the location of its target, which is never a link."""
    found = {path: listed[each.target] if isinstance(each, Link) else each for path, each in listed.items()}
    return cast("dict[str, Location]", found)


def _stamps(store: Records[Stamps] | None, key: str, max_size: int) -> Stamps:
    stamps = store.get(key) if store is not None else None
    return stamps if stamps and stamps.max_size == max_size else Stamps(max_size, {})


def _disk_entries(
    files: Mapping[str, str], max_size: int, store: Records[Stamps] | None
) -> dict[str, FileEntry | None]:
    entries = {}
    old, new = _stamps(store, "stamps", max_size), Stamps(max_size, {})
    settled_before = time.time_ns() - _CLOCK_STEP_NS
    for path, file in files.items():
        try:
            stat = os.stat(file)  # noqa: PTH116 - A Path would double the time of an unchanged tree.
            stamp = stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns, stat.st_ino % 2**64
            known = old.files.get(path)
            if not known or known[0] != stamp:
                known = stamp, _disk_entry(name_of(path), Path(file), stat.st_size, max_size)
        except FileNotFoundError:
            continue
        except OSError as error:
            known = (0, 0, 0, 0), FileEntry(0, problem=Problem(f"It cannot be read: {error.strerror}."))
        else:
            if stat.st_mtime_ns < settled_before and stat.st_ctime_ns < settled_before:
                new.files[path] = known
        entries[path] = known[1]
    if store is not None and new != old:
        store.put("stamps", new)
    return entries


def _disk_entry(name: str, file: Path, size: int, max_size: int) -> FileEntry | None:
    with file.open("rb") as stream:
        content = stream.read(_HEAD)
        if size <= max_size and not _is_binary(name, content):
            content += stream.read()
        stream.seek(max(0, size - _HEAD))
        return _entry(name, content, stream.read(_HEAD), size, max_size)


def _stored_entries(
    files: Mapping[str, StoredFile], max_size: int, store: Records[Stamps] | None, blobs: BlobReader
) -> dict[str, FileEntry | None]:
    old = _stamps(store, "blobs", max_size).blobs
    keys = {path: f"{file.blob} {name_of(path)}" for path, file in files.items()}
    known = {key: old[key] for key in keys.values() if key in old}
    sizes = sizes_of(file for path, file in files.items() if keys[path] not in known)
    for path, file in files.items():
        if keys[path] in known or file not in sizes:
            continue
        if sizes[file] > max_size:
            known[keys[path]] = _too_large(sizes[file], max_size)
        elif (content := blobs.read(file)) is not None:
            known[keys[path]] = _entry(name_of(path), content, content[-_HEAD:], sizes[file], max_size)
    if store is not None and sizes:
        store.put("blobs", Stamps(max_size, {}, known | dict(islice(old.items(), _EARLIER_BLOBS))))
    return {path: known.get(key, FileEntry(0, problem=NOT_FETCHED)) for path, key in keys.items()}


def _entry(name: str, content: bytes, tail: bytes, size: int, max_size: int) -> FileEntry | None:
    """Of a file that is binary or too large, `content` need only be the start."""
    head = content[:_HEAD]
    binary = _is_binary(name, head)
    if is_edition(name, head + tail):
        return None
    if head.startswith(_CIPHERTEXT):
        return _withheld(name, 0, Withheld.ENCRYPTED)
    if holds_private_key(head if binary else content):
        return _withheld(name, size, Withheld.PRIVATE_KEY)
    if binary:
        return FileEntry(size, binary=True)
    if size > max_size:
        return _too_large(size, max_size)
    from .masking import mask  # An unchanged tree needs none of its patterns.

    text, masked = mask(_with_plain_line_ends(content))
    return FileEntry(len(content), _key(name, text), masked=masked)


def _too_large(size: int, max_size: int) -> FileEntry:
    message = f"It is too large: {size:,} bytes, where autokw_max_file_size allows {max_size:,}."
    return FileEntry(size, problem=Problem(message))


def _withheld(name: str, size: int, why: Withheld) -> FileEntry | None:
    """Most such files are left out. Code and documents keep a page, as other files may refer to them."""
    from ..languages.table import language_of

    language = language_of(name)
    if language and (language.kind is FileKind.LIBRARY or language.id in ("markdown", "rst")):
        return FileEntry(size, problem=Problem(why.value))
    return None


def _with_plain_line_ends(content: bytes) -> bytes:
    """So a checkout on Windows has the keys of its commit."""
    return content.replace(b"\r\n", b"\n").replace(b"\r", b"\n")


def _key(name: str, content: bytes) -> str:
    return sha256(name.encode() + b"\0" + content).hexdigest()[:32]


def _is_binary(name: str, head: bytes) -> bool:
    """Git's test, a NUL byte. Source code and UTF-16 text still get a page, which says what is wrong."""
    if head.startswith(_BINARY_FORMATS):
        return True
    if b"\0" not in head or head.startswith(_WIDE_TEXT) or name.endswith(".py"):
        return False
    from ..languages.table import language_of  # An unchanged tree needs no language.

    return not (language_of(name) and head.replace(b"\0", b"").isascii())
