"""Answers kept ready in the cache, so that a command reads just the one that it is asked for."""

import os
import sqlite3
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, suppress
from pathlib import Path
from tempfile import mkstemp
from zlib import crc32

#: The row that says what the others were made from. No other key holds a NUL.
_VERSION = "\0version"


class Shelf(Mapping[str, bytes]):
    """Bytes by key. If its file is stale, damaged or missing, `make` gives them all again."""

    def __init__(
        self, file: Path, version: str, make: Callable[[], Mapping[str, bytes]], is_sound: Callable[[], bool]
    ) -> None:
        """`is_sound` says, once `make` has run, whether its result may be kept."""
        self._file, self._version, self._make, self._is_sound = file, version, make, is_sound
        self._made: Mapping[str, bytes] | None = None
        # A rival command replaces the file and never changes it, so this connection sees one state.
        self._database: sqlite3.Connection | None = None
        with suppress(sqlite3.Error):
            self._database = sqlite3.connect(f"{file.absolute().as_uri()}?mode=ro&immutable=1", uri=True)
        if self._stored(_VERSION) != version.encode():
            self._refill()

    def __getitem__(self, key: str) -> bytes:
        if self._made is None:
            value = self._stored(key)
            if value is not None:
                return value
        if self._made is None:
            raise KeyError(key)
        return self._made[key]

    def __iter__(self) -> Iterator[str]:
        if self._made is None and self._database:
            try:
                keys = self._database.execute("SELECT key FROM shelf").fetchall()
                return (key.decode(errors="surrogatepass") for (key,) in keys if key != _VERSION.encode())
            except sqlite3.Error:
                self._refill()
        return iter(self._made or ())

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __del__(self) -> None:
        if self._database:
            self._database.close()

    def _stored(self, key: str) -> bytes | None:
        if not self._database:
            return None
        with suppress(sqlite3.Error, TypeError):
            query = "SELECT value, checksum FROM shelf WHERE key = ?"
            row = self._database.execute(query, (_encoded(key),)).fetchone()
            if row is None:
                return None
            if crc32(row[0]) == row[1]:
                return bytes(row[0])
        self._refill()
        return None

    def _refill(self) -> None:
        if self._made is not None:
            return
        self._made = self._make()
        if not self._is_sound():
            return
        # A cache that cannot be written costs only speed.
        with suppress(OSError, sqlite3.Error):
            _write(self._file, {**self._made, _VERSION: self._version.encode()})


def _write(file: Path, values: Mapping[str, bytes]) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    handle, name = mkstemp(".draft", file.name, file.parent)
    os.close(handle)
    draft = Path(name)
    try:
        with closing(sqlite3.connect(draft)) as database:
            database.executescript(
                "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;"
                "CREATE TABLE shelf (key BLOB PRIMARY KEY, value BLOB, checksum INTEGER)"
            )
            rows = ((_encoded(key), value, crc32(value)) for key, value in values.items())
            database.executemany("INSERT INTO shelf VALUES (?, ?, ?)", rows)
            database.commit()
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)


def _encoded(key: str) -> bytes:
    """What a user types may hold bytes that are no text."""
    return key.encode(errors="surrogatepass")
