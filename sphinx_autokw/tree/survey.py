"""Read and hash the discovered files. This is all that an unchanged build does with them."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path

from ..languages.table import language_of
from ..model.facts import Problem
from ..model.record import Record
from .discover import is_signed

_HEAD = 8192
_KEY_FILE = re.compile(rb'(?:\A\s*|"private_key":\s*")-----BEGIN [A-Z ]*PRIVATE KEY').search
_WIDE_TEXT = (b"\xff\xfe", b"\xfe\xff")
#: Formats whose first kilobytes may look like text.
_BINARY_FORMATS = (b"%PDF-", b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"PK\x03\x04", b"\x1f\x8b", b"!<arch>\n")


class FileEntry(Record):
    """One file, before it is scanned."""

    size: int
    #: The hash of its name and content. Empty if there is nothing to scan.
    key: str = ""
    binary: bool = False
    problem: Problem | None = None


@dataclass
class Survey:
    """The tree at one moment."""

    entries: dict[str, FileEntry] = field(default_factory=dict)
    #: By key: the file's name and content.
    contents: dict[str, tuple[str, bytes]] = field(default_factory=dict)


def survey(files: Mapping[str, Path], max_size: int) -> Survey:
    found = Survey()
    for path, file in files.items():
        name = path.rpartition("/")[2]
        try:
            size = file.stat().st_size
            with file.open("rb") as stream:
                head = stream.read(_HEAD)
                binary = _is_binary(name, head)
                content = head if binary or size > max_size else head + stream.read()
        except FileNotFoundError:
            continue
        except OSError as error:
            found.entries[path] = FileEntry(0, problem=Problem(f"It cannot be read: {error.strerror}."))
            continue
        if _is_key_file(name, head) or is_signed(content):
            continue
        if binary:
            found.entries[path] = FileEntry(size, binary=True)
        elif size > max_size:
            message = f"It is too large: {size:,} bytes, where autokw_max_file_size allows {max_size:,}."
            found.entries[path] = FileEntry(size, problem=Problem(message))
        else:
            key = sha256(name.encode() + b"\0" + content).hexdigest()[:32]
            found.entries[path] = FileEntry(size, key)
            found.contents[key] = name, content
    return found


def _is_key_file(name: str, head: bytes) -> bool:
    # The pattern alone takes longer than reading and hashing the file.
    return b"PRIVATE KEY" in head and bool(_KEY_FILE(head)) and not name.endswith(".py")


def _is_binary(name: str, head: bytes) -> bool:
    """Git's test, a NUL byte. Source code and UTF-16 text still get a page, which says what is wrong."""
    if head.startswith(_BINARY_FORMATS):
        return True
    return (
        b"\0" in head
        and not head.startswith(_WIDE_TEXT)
        and not name.endswith(".py")
        and not (language_of(name) and head.replace(b"\0", b"").isascii())
    )
