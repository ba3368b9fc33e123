"""A folder of records by key. It is disposable: what is stale or damaged counts as absent.

Each write is atomic and each record is checked when read, so processes may share a folder, or be killed.
"""

from __future__ import annotations

import os
import re
import sys
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Generic, TypeVar
from zlib import crc32

from msgspec import DecodeError, msgpack

from ..model.record import digest

_PACKAGE = Path(__file__).parent.parent
_SUFFIX = ".msgpack"
_UNFINISHED = ".part"
_HOUR = 3600
_WEEK = 7 * 24 * _HOUR
#: Backup tools pass over a folder with this tag, and so does our own walk.
_TAG = b"Signature: 8a477f597d28d172789f06886806bc55\n"

T = TypeVar("T")


def user_cache_folder(root: Path) -> Path:
    """Where the commands keep what they know of a tree. It may not exist, or not be writable."""
    home = _user_cache_home()
    with suppress(OSError):
        if not (home / "CACHEDIR.TAG").exists():
            # It holds the source of every tree that was mapped.
            home.mkdir(0o700, parents=True, exist_ok=True)
            (home / "CACHEDIR.TAG").write_bytes(_TAG)
    root = root.resolve()
    name = re.sub(r"[^\w-]", "", root.name, flags=re.ASCII)[:30]
    return home / f"{name}-{digest(os.fsencode(root))[:12]}"


def _user_cache_home() -> Path:
    given = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or "~/.cache"
    return Path(os.path.expanduser(given), "sphinx-autokw").resolve()  # noqa: PTH111 - Path's may raise.


@cache
def code_version(*patterns: str) -> str:
    """A hash of some of our own files, and of the libraries that we run on."""
    files = sorted(str(file) for pattern in patterns for file in _PACKAGE.glob(pattern) if file.is_file())
    contents = [Path(file).read_bytes() for file in files]
    return digest(contents, _library_versions(), sys.version_info[:2], sys.byteorder)


@cache
def _library_versions() -> list[str]:
    """From the names of the `.dist-info` folders: `importlib.metadata` would take a tenth of a second."""
    installed: dict[str, Path] = {}
    for folder in sys.path:
        with suppress(OSError):
            for name in os.listdir(folder or "."):  # noqa: PTH208 - Most names need no Path.
                if name.endswith(".dist-info"):
                    installed.setdefault(_normal(name.partition("-")[0]), Path(folder, name))
    if "sphinx_autokw" not in installed:
        return sorted(folder.name for folder in installed.values())
    metadata = (installed["sphinx_autokw"] / "METADATA").read_text("utf-8")
    needed = map(_normal, re.findall(r"(?m)^Requires-Dist: ([\w.-]+)(?!.*extra ==)", metadata))
    return [installed[name].name for name in needed if name in installed]


def _normal(distribution: str) -> str:
    return distribution.lower().replace("-", "_").replace(".", "_")


def write_atomically(file: Path, content: bytes) -> None:
    """A reader sees the old content or the new, whatever becomes of this process or the disk."""
    unfinished = file.with_name(f".autokw-{os.urandom(6).hex()}{_UNFINISHED}")
    try:
        unfinished.write_bytes(content)
        unfinished.replace(file)
    except OSError as error:
        with suppress(OSError):
            unfinished.unlink()
        raise OSError(error.errno, error.strerror, str(file)) from None


class Cache(Generic[T]):
    """Each file starts with a checksum over the version, the key and the rest.

    A folder that cannot be written costs only speed. `warn` hears of it once, in the same words for all.
    """

    def __init__(
        self, folder: Path, kind: type[T], version: str, warn: Callable[[str], None] = lambda message: None
    ) -> None:
        self._folder = folder
        self._decoder = msgpack.Decoder(kind)
        self._version = version
        self._warn = warn
        self._is_writable = True

    def get(self, key: str) -> T | None:
        with suppress(OSError, DecodeError):
            stored = memoryview((self._folder / (key + _SUFFIX)).read_bytes())
            if stored[:4] == self._checksum(key, stored[4:]):
                return self._decoder.decode(stored[4:])
        return None

    def keys(self) -> set[str]:
        """Those that have a file. `get` may still find it stale."""
        with suppress(OSError):
            return {file.name.removesuffix(_SUFFIX) for file in self._folder.glob(f"*{_SUFFIX}")}
        return set()

    def put(self, key: str, record: T) -> None:
        if not self._is_writable:
            return
        packed = msgpack.encode(record)
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            write_atomically(self._folder / (key + _SUFFIX), self._checksum(key, packed) + packed)
        except OSError as error:
            self._is_writable = False
            self._warn(f"The cache cannot be written ({error.strerror}), so the next run will be no quicker.")

    def keep_only(self, keys: Collection[str]) -> None:
        """Remove the other records, and what killed processes left.

        The user's cache serves other settings and branches too, so there they stay for a week.
        """
        grace = 0
        if self._folder.is_relative_to(_user_cache_home()):
            grace = _WEEK
        with suppress(OSError), os.scandir(self._folder) as entries:
            for entry in entries:
                if entry.name.endswith(_UNFINISHED):
                    _remove_if_older(Path(entry), _HOUR)
                elif entry.name.endswith(_SUFFIX) and entry.name.removesuffix(_SUFFIX) not in keys:
                    _remove_if_older(Path(entry), grace)

    def _checksum(self, key: str, packed: bytes | memoryview) -> bytes:
        return crc32(packed, crc32((self._version + key).encode())).to_bytes(4)


def _remove_if_older(file: Path, seconds: int) -> None:
    with suppress(OSError):
        if not seconds or time.time() - file.stat().st_mtime > seconds:
            file.unlink()
