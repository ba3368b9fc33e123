"""The decorators for functions whose results are stored.

Such a function takes an object that the snapshot has one of, such as the index, and then only strings.
Its result is made of records and plain values, and its return annotation says how to unpack it.
It must get all that it knows of the tree through that object, and no caller may change its result.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import wraps
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar

from .functions import StoredFunction
from .reads import RECORDER, Keyed
from .snapshot import Snapshot


class SnapshotPart(Protocol):
    """An object that a snapshot has one of."""

    @property
    def snapshot(self) -> Snapshot: ...


Owner = TypeVar("Owner", bound=SnapshotPart)
Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")


def stored(
    function: Callable[Concatenate[Owner, Arguments], Value],
) -> Callable[Concatenate[Owner, Arguments], Value]:
    """Whoever asks for the result depends on all of it."""
    definition = StoredFunction(function)

    @wraps(function)
    def result(owner: Any, /, *arguments: Any, **_: Any) -> Any:
        snapshot = owner.snapshot
        node, value = snapshot.loaded.get((definition, arguments)) or snapshot.load(definition, arguments)
        RECORDER.reads.add(node)
        return value

    vars(result)["definition"] = definition
    return result


class _KeyedFunction(StoredFunction):
    def load(self, snapshot: Snapshot, node: int, packed: bytes) -> Keyed[Any]:
        return Keyed(node, super().load(snapshot, node, packed))


def stored_by_key(
    function: Callable[Concatenate[Owner, Arguments], dict[str, Value]],
) -> Callable[Concatenate[Owner, Arguments], Keyed[Value]]:
    """The result is a dictionary, and whoever asks depends only on the keys that they look up."""
    definition = _KeyedFunction(function)

    @wraps(function)
    def result(owner: Any, /, *arguments: Any, **_: Any) -> Any:
        snapshot = owner.snapshot
        return (snapshot.loaded.get((definition, arguments)) or snapshot.load(definition, arguments))[1]

    vars(result)["definition"] = definition
    return result


def hashes_of(function: Callable[[Owner, str], object], owner: Owner, paths: Iterable[str]) -> dict[str, int]:
    """By path: the hash of a stored result. It makes those that are stale on all cores, and unpacks none."""
    return owner.snapshot.hashes(vars(function)["definition"], paths)


def hash_of(function: Callable[[Owner, str], object], owner: Owner, path: str) -> int:
    """The same for one path."""
    return owner.snapshot.hash(vars(function)["definition"], (path,))


def for_each(function: Callable[[Owner, str], Value], owner: Owner, paths: Iterable[str]) -> dict[str, Value]:
    """By path: a stored result. For many paths it is much quicker than asking for each."""
    return {path: function(owner, path) for path in hashes_of(function, owner, paths)}


class Lazy(Mapping[str, Value]):
    """Some keys, and a function that gives the value of each when it is asked for."""

    def __init__(self, keys: Mapping[str, object], value_of: Callable[[str], Value]) -> None:
        self._keys, self._value_of = keys, value_of

    def __getitem__(self, key: str) -> Value:
        return self._value_of(key)

    def get(self, key: str, default: Any = None) -> Any:
        return self._value_of(key) if key in self._keys else default

    def __contains__(self, key: object) -> bool:
        return key in self._keys

    def __iter__(self) -> Iterator[str]:
        return iter(self._keys)

    def __len__(self) -> int:
        return len(self._keys)
