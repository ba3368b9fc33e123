"""The calls and the likeliest tests of every file. They cost most to make, and hold no line numbers."""

from collections.abc import Callable
from functools import lru_cache, partial

from msgspec import msgpack

from ..index.index import Index
from ..index.ranking import RankedTest
from ..model.record import Record, digest
from ..scan.cache import Cache
from ..scan.forks import map_in_forks
from .calls import CallReport, call_reports
from .testing import likeliest_tests


class FileCalls(Record):
    #: For `unpacked_calls`. Only a page that is written needs them.
    packed: bytes
    likeliest: tuple[RankedTest, ...]


class StoredCalls(Record):
    files: dict[str, FileCalls]


CacheFor = Callable[[type[StoredCalls], str], Cache[StoredCalls]]


def calls_of_all(index: Index, cache_for: CacheFor, jobs: int) -> dict[str, FileCalls]:
    """By path. The cache has them unless a definition, a reference or a function's words have changed."""
    cache = cache_for(StoredCalls, digest(index.shape, index.reach.all_partners()))
    stored = cache.get("calls")
    if not stored:
        made = map_in_forks(partial(_calls_of, index), list(index.facts), FileCalls, jobs)
        stored = StoredCalls(dict(zip(index.facts, made, strict=True)))
        cache.put("calls", stored)
        index.forget()
    return stored.files


def _calls_of(index: Index, path: str) -> FileCalls:
    return FileCalls(msgpack.encode(call_reports(index, path)), likeliest_tests(index, path))


@lru_cache(maxsize=1)
def unpacked_calls(packed: bytes) -> dict[str, CallReport]:
    return msgpack.decode(packed, type=dict[str, CallReport])
