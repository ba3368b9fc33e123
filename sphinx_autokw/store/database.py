"""The store's one SQLite file. It is disposable: a row that is stale or damaged counts as absent.

Every row is true on its own, so processes may share the file, overwrite each other's rows, or be killed.
"""

from __future__ import annotations

import os
import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from enum import StrEnum, auto
from pathlib import Path
from typing import Any, Generic, TypeVar
from weakref import WeakSet
from zlib import crc32

from msgspec import Raw, json, msgpack
from zstandard import FRAME_HEADER, ZstdCompressor, ZstdDecompressor

from .reads import hash_value

FILE_NAME = "store.sqlite"
#: Rows are written together, once there are this many bytes of them.
_FLUSH_BYTES = 32_000_000
_WORTH_COMPRESSING = 1000
_WAIT_SECONDS = 30
_DAY = 24 * 3600
#: These say nothing against the file's content.
_NO_DAMAGE = (
    "BUSY",
    "LOCKED",
    "FULL",
    "READONLY",
    "CANTOPEN",
    "PERM",
    "NOMEM",
    "TOOBIG",
    "PROTOCOL",
    "IOERR",
)
_SETTINGS = "PRAGMA synchronous = OFF; PRAGMA secure_delete = ON; PRAGMA cache_size = -16000;"
_TABLE = """
CREATE TABLE IF NOT EXISTS {0} (id INTEGER PRIMARY KEY, owner INTEGER, day INTEGER, crc INTEGER, data BLOB);
CREATE INDEX IF NOT EXISTS {0}_by_owner ON {0} (owner, day);
"""
_AMONG = "(SELECT value FROM json_each(?))"
_OPEN: WeakSet[Database] = WeakSet()
Stored = TypeVar("Stored")


class Rows(StrEnum):
    """The tables. All have the same columns."""

    #: What the scan found, by a hash of a file's name and content.
    FACTS = auto()
    #: What each result read, apart from its value so that many are quick to check.
    TRACES = auto()
    RESULTS = auto()
    #: All else: the files' times, what was last found to be current, and the inverted tables.
    RECORDS = auto()


def today() -> int:
    """In days, as rows are dated."""
    return int(time.time() // _DAY)


class Database:
    """Bytes by table and id. What cannot be written stays in memory, and `warn` hears of it once."""

    def __init__(
        self, folder: Path | None, version: str = "", warn: Callable[[str], None] = lambda message: None
    ) -> None:
        """Only rows that were written under `version` count. Facts have their own version in their id."""
        self._file = folder / FILE_NAME if folder else None
        self._seeds = dict.fromkeys(Rows, crc32(version.encode())) | {Rows.FACTS: 0}
        self._warn = warn
        self.is_writable = folder is not None
        self._connection: sqlite3.Connection | None = None
        self._unwritten: dict[Rows, dict[int, tuple[int, int, bytes]]] = {rows: {} for rows in Rows}
        self._unwritten_bytes = 0
        self._compress, self._decompress = ZstdCompressor(1).compress, ZstdDecompressor().decompress
        _OPEN.add(self)

    def get(self, rows: Rows, row: int) -> bytes | None:
        if row in self._unwritten[rows]:
            return self._unwritten[rows][row][2]
        for crc, data in self.select(f"SELECT crc, data FROM {rows} WHERE id = ?", row):
            if type(data) is bytes and crc == crc32(data, self._seeds[rows]) ^ row:
                return self._unpacked(data)
        return None

    def get_many(self, rows: Rows, ids: Sequence[int]) -> dict[int, bytes]:
        """By id, those that are there."""
        query, unwritten = f"SELECT id, crc, data FROM {rows} WHERE id IN {_AMONG}", self._unwritten[rows]
        seed = self._seeds[rows]
        found = {
            row: self._unpacked(data)
            for row, crc, data in self.select(query, _listed(ids))
            if type(data) is bytes and crc == crc32(data, seed) ^ row
        }
        return found | {row: unwritten[row][2] for row in filter(unwritten.__contains__, ids)}

    def put(self, rows: Rows, row: int, data: bytes, owner: int = 0, day: int = 0) -> None:
        """A row goes when its `owner` is removed. One with a `day` goes some time after that day."""
        self._unwritten[rows][row] = owner, day, data
        self._unwritten_bytes += len(data) + 200
        if self._unwritten_bytes > _FLUSH_BYTES:
            self.flush()

    def has_rows(self, rows: Rows) -> bool:
        return bool(self._unwritten[rows] or self.select(f"SELECT id FROM {rows} LIMIT 1"))

    def days(self, rows: Rows) -> dict[int, int]:
        """By id: the day of each row, whether or not it is sound."""
        stored = dict(self.select(f"SELECT id, day FROM {rows} INDEXED BY {rows}_by_owner"))
        return stored | {row: day for row, (_, day, _) in self._unwritten[rows].items()}

    def set_day(self, rows: Rows, ids: Iterable[int], day: int) -> None:
        self._change(f"UPDATE {rows} SET day = {day} WHERE id IN {_AMONG}", ids)

    def remove(self, rows: Rows, ids: Iterable[int]) -> None:
        self._change(f"DELETE FROM {rows} WHERE id IN {_AMONG}", ids)

    def remove_owned(self, rows: Rows, owners: Iterable[int]) -> None:
        self._change(f"DELETE FROM {rows} WHERE owner IN {_AMONG}", owners)

    def clear(self, *tables: Rows) -> None:
        with self._writing() as connection:
            for rows in tables if connection else ():
                assert connection
                connection.execute(f"DELETE FROM {rows}")

    def remove_older(self, rows: Rows, day: int) -> None:
        """Remove the rows that have a day before this one."""
        self.remove(rows, (row for row, own in self.days(rows).items() if 0 < own < day))

    def _change(self, statement: str, numbers: Iterable[int]) -> None:
        if listed := list(numbers):
            self.flush()
            with self._writing() as connection:
                if connection:
                    connection.execute(statement, (_listed(listed),))

    def flush(self) -> None:
        """Write what has been put, in one transaction. Later reads see what other processes have written."""
        self._end_reading()
        if not self._unwritten_bytes or not self.is_writable:
            return
        self._unwritten_bytes = 0
        with self._writing() as connection:
            if not connection:
                return
            for rows, unwritten in self._unwritten.items():
                seed = self._seeds[rows]
                values = (
                    (row, owner, day, crc32(data, seed) ^ row, data)
                    for row, (owner, day, content) in sorted(unwritten.items())
                    for data in [self._packed(content)]
                )
                connection.executemany(f"INSERT OR REPLACE INTO {rows} VALUES (?, ?, ?, ?, ?)", values)
            connection.commit()
            self._unwritten = {rows: {} for rows in Rows}

    def _packed(self, content: bytes) -> bytes:
        """Results spell the same paths again and again, and compress to a sixth."""
        if len(content) < _WORTH_COMPRESSING and not content.startswith(FRAME_HEADER):
            return content
        return self._compress(content)

    def _unpacked(self, data: bytes) -> bytes:
        return self._decompress(data) if data.startswith(FRAME_HEADER) else data

    def close(self) -> None:
        """It opens itself again when it is next used."""
        if self._connection:
            with suppress(sqlite3.Error):
                self._connection.close()
            self._connection = None

    def select(self, statement: str, *values: object) -> list[Any]:
        """The rows that a statement gives, or none if the file cannot be read."""
        try:
            connection = self._connection or self._connect()
            if not connection:
                return []
            if not connection.in_transaction:
                # Without one, each statement would lock and unlock the file. `flush` ends it.
                connection.execute("BEGIN")
            return connection.execute(statement, values).fetchall()
        except sqlite3.Error as error:
            self._mend(error)
            return []

    def _end_reading(self) -> None:
        if self._connection and self._connection.in_transaction:
            with suppress(sqlite3.Error):
                self._connection.rollback()

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection | None]:
        self._end_reading()
        connection = self.is_writable and (self._connection or self._connect())
        if not connection:
            yield None
            return
        try:
            with connection:
                yield connection
        except sqlite3.Error as error:
            if not self._mend(error):
                self._give_up(str(error))

    def _connect(self, may_mend: bool = True) -> sqlite3.Connection | None:
        if not self._file:
            return None
        try:
            self._file.parent.mkdir(parents=True, exist_ok=True)
            # The project's lock keeps threads apart.
            self._connection = sqlite3.connect(self._file, _WAIT_SECONDS, check_same_thread=False)
            self._connection.executescript(_SETTINGS)
            _set_up(self._connection)
        except (OSError, sqlite3.Error) as error:
            self.close()
            if may_mend and isinstance(error, sqlite3.Error) and self._mend(error):
                return self._connect(may_mend=False)
            self._file = None
            self._give_up(getattr(error, "strerror", None) or str(error))
        return self._connection

    def _mend(self, error: sqlite3.Error) -> bool:
        """Empty the file if it is damaged. It is not replaced, as another process may have it open."""
        name = getattr(error, "sqlite_errorname", "").removeprefix("SQLITE_")
        if not self._file or name.startswith(_NO_DAMAGE):
            return False
        self.close()
        try:
            os.truncate(self._file, 0)
        except OSError:
            return False
        return True

    def _give_up(self, reason: str) -> None:
        if self.is_writable:
            self._warn(f"The cache cannot be written ({reason}), so the next run will be no quicker.")
        self.is_writable = False


def _set_up(connection: sqlite3.Connection) -> None:
    deadline = time.monotonic() + _WAIT_SECONDS
    while connection.execute("SELECT count(*) FROM sqlite_master").fetchone()[0] < 2 * len(Rows):
        try:
            connection.executescript("PRAGMA page_size = 16384; PRAGMA journal_mode = WAL;")
            connection.executescript(f"BEGIN IMMEDIATE; {''.join(map(_TABLE.format, Rows))} COMMIT;")
            return
        except sqlite3.OperationalError as error:
            # SQLite does not wait by itself where two processes change the journal's mode at once.
            if not error.sqlite_errorname.startswith("SQLITE_BUSY") or time.monotonic() > deadline:
                raise
            time.sleep(0.01)


def _listed(numbers: Sequence[int]) -> str:
    return json.encode(numbers).decode()


def _close_all() -> None:
    """SQLite's locks do not pass to a fork, so no connection may."""
    for database in list(_OPEN):
        database.flush()
        database.close()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_close_all)


class Records(Generic[Stored]):
    """Records of one type by name, for what is kept between runs and is derived from no other row."""

    def __init__(self, database: Database, kind: type[Stored], version: str = "") -> None:
        self._database, self._kind, self._version = database, kind, version

    def get(self, key: str) -> Stored | None:
        found = self._database.get(Rows.RECORDS, self._id(key))
        if found is None:
            return None
        version, record = msgpack.decode(found, type=tuple[str, Raw])
        return msgpack.decode(record, type=self._kind) if version == self._version else None

    def put(self, key: str, record: Stored, day: int = 0) -> None:
        self._database.put(Rows.RECORDS, self._id(key), msgpack.encode((self._version, record)), day=day)

    def _id(self, key: str) -> int:
        return hash_value((str(self._kind), key))
