"""The base of all records, and their hash."""

from hashlib import sha256
from typing import dataclass_transform

from msgspec import Struct, msgpack


@dataclass_transform(frozen_default=True)
class Record(Struct, frozen=True, array_like=True, gc=False):
    """Immutable, compact in memory, and quick to store and to hash."""


def digest(*values: object) -> str:
    """A short hash of records and plain values."""
    return sha256(msgpack.encode(values)).hexdigest()[:20]
