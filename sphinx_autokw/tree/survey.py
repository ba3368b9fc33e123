"""Hash the discovered files. One whose `stat` is as it was last time is not read again."""

from __future__ import annotations

import os
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import Protocol

from ..model.facts import Problem
from ..model.kinds import FileKind
from ..model.record import Record
from ..paths import name_of
from .discover import is_edition
from .secrets import holds_private_key

_HEAD = 8192
_WIDE_TEXT = (b"\xff\xfe", b"\xfe\xff")
#: Formats whose first kilobytes may look like text.
_BINARY_FORMATS = (b"%PDF-", b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"PK\x03\x04", b"\x1f\x8b", b"!<arch>\n")
#: Some file systems count time in steps of two seconds. A second edit within one step leaves no trace.
_CLOCK_STEP_NS = 2_100_000_000


class FileEntry(Record):
    """One file, before it is scanned."""

    size: int
    #: The hash of its name and content. Empty if there is nothing to scan.
    key: str = ""
    binary: bool = False
    problem: Problem | None = None


class Stamps(Record):
    """What a survey leaves for the next."""

    max_size: int
    #: By path: its `stat`, and its entry, or None if it must not be published.
    files: dict[str, tuple[tuple[int, int, int, int], FileEntry | None]]


class StampStore(Protocol):
    """Where stamps are kept between runs."""

    def get(self, key: str) -> Stamps | None: ...

    def put(self, key: str, record: Stamps) -> None: ...


@dataclass
class Survey:
    """The tree at one moment."""

    #: By path: where the file is on the disk.
    files: Mapping[str, str]
    entries: dict[str, FileEntry] = field(default_factory=dict)
    #: The paths whose scan failed for a reason that may pass. While there are any, nothing that was
    #: worked out from the whole tree may be cached.
    unsettled: set[str] = field(default_factory=set)

    def content(self, path: str) -> bytes | None:
        """The bytes that the entry's key stands for, or None if the file has changed since."""
        try:
            content = Path(self.files[path]).read_bytes()
        except OSError:
            return None
        if _key(name_of(path), content) != self.entries[path].key:
            return None
        return content


def survey(files: Mapping[str, str], max_size: int, store: StampStore | None = None) -> Survey:
    """An entry for each of the files that may be published. It keeps no content."""
    found = Survey(files)
    old, new = Stamps(max_size, {}), Stamps(max_size, {})
    if store:
        stored = store.get("stamps")
        if stored and stored.max_size == max_size:
            old = stored
    settled_before = time.time_ns() - _CLOCK_STEP_NS
    for path, file in files.items():
        try:
            stat = os.stat(file)  # noqa: PTH116 - A Path would double the time of an unchanged tree.
            stamp = stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns, stat.st_ino % 2**64
            known = old.files.get(path)
            if not known or known[0] != stamp:
                known = stamp, _entry(name_of(path), Path(file), stat.st_size, max_size)
        except FileNotFoundError:
            continue
        except OSError as error:
            found.entries[path] = FileEntry(0, problem=Problem(f"It cannot be read: {error.strerror}."))
            continue
        if known[1]:
            found.entries[path] = known[1]
        if stat.st_mtime_ns < settled_before and stat.st_ctime_ns < settled_before:
            new.files[path] = known
    if store and new != old:
        store.put("stamps", new)
    return found


def _entry(name: str, file: Path, size: int, max_size: int) -> FileEntry | None:
    with file.open("rb") as stream:
        content = stream.read(_HEAD)
        binary = _is_binary(name, content)
        if not binary and size <= max_size:
            content += stream.read()
        stream.seek(max(0, size - _HEAD))
        tail = stream.read(_HEAD)
    if is_edition(name, content[:_HEAD] + tail):
        return None
    if holds_private_key(content):
        return _withheld(name, size)
    if binary:
        return FileEntry(size, binary=True)
    if size > max_size:
        message = f"It is too large: {size:,} bytes, where autokw_max_file_size allows {max_size:,}."
        return FileEntry(size, problem=Problem(message))
    return FileEntry(len(content), _key(name, content))


def _withheld(name: str, size: int) -> FileEntry | None:
    """A key file is left out. Code and documents keep a page, as other files may refer to them."""
    from ..languages.table import language_of

    language = language_of(name)
    if language and (language.kind is FileKind.LIBRARY or language.id in ("markdown", "rst")):
        return FileEntry(size, problem=Problem("It holds a private key, so nothing of it is shown."))
    return None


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
