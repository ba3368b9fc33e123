"""A folder of records by key. It is disposable: what is stale or damaged counts as absent."""

from __future__ import annotations

import re
import sys
from collections.abc import Collection
from contextlib import suppress
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Generic, TypeVar
from zlib import crc32

from msgspec import msgpack

from ..model.record import digest

_PACKAGE = Path(__file__).parent.parent
_SUFFIX = ".msgpack"

T = TypeVar("T")


@cache
def code_version(*patterns: str) -> str:
    """A hash of some of our own files, and of the libraries that we run on."""
    files = sorted(file for pattern in patterns for file in _PACKAGE.glob(pattern))
    return digest(
        [file.read_bytes() for file in files], _library_versions(), sys.version_info[:2], sys.byteorder
    )


@cache
def _library_versions() -> list[str]:
    try:
        needed = [line for line in metadata.requires("sphinx-autokw") or () if "extra ==" not in line]
        return [metadata.version(re.split(r"[^\w.-]", line)[0]) for line in needed]
    except metadata.PackageNotFoundError:
        return []


class Cache(Generic[T]):
    """Each file starts with a checksum over the version, the key and the rest."""

    def __init__(self, folder: Path, kind: type[T], version: str) -> None:
        self._folder = folder
        self._decoder = msgpack.Decoder(kind)
        self._version = version

    def get(self, key: str) -> T | None:
        with suppress(OSError):
            stored = (self._folder / (key + _SUFFIX)).read_bytes()
            if stored[:4] == self._checksum(key, stored[4:]):
                return self._decoder.decode(stored[4:])
        return None

    def put(self, key: str, record: T) -> None:
        packed = msgpack.encode(record)
        self._folder.mkdir(parents=True, exist_ok=True)
        (self._folder / (key + _SUFFIX)).write_bytes(self._checksum(key, packed) + packed)

    def keep_only(self, keys: Collection[str]) -> None:
        for file in self._folder.glob("*" + _SUFFIX):
            if file.stem not in keys:
                file.unlink(missing_ok=True)

    def _checksum(self, key: str, packed: bytes) -> bytes:
        return crc32(packed, crc32((self._version + key).encode())).to_bytes(4)
