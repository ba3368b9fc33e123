"""The functions whose results are stored, each known by a name that a trace can hold."""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, get_type_hints

from msgspec import msgpack

from .groups import ARGUMENT_BITS
from .reads import hash_value
from .snapshot import FUNCTIONS, PACKAGE, Function, Snapshot

_OWN_BITS = (1 << ARGUMENT_BITS) - 1


class StoredFunction:
    """Its first parameter is an object that a snapshot has one of, and the others are strings."""

    def __init__(self, function: Callable[..., Any], suffix: str = "") -> None:
        self.function = function
        self.name = f"{function.__module__.removeprefix(PACKAGE)}:{function.__qualname__}{suffix}"
        self._first_node = hash_value(self.name) & ~_OWN_BITS
        #: The functions of its `Pass`.
        self.companions: Sequence[Function] = ()
        FUNCTIONS[self.name] = self

    def node(self, arguments: tuple[str, ...]) -> int:
        """The id of one result. Those of a function lie together, and so do their rows on the disk."""
        return self._first_node | hash_value((self.name, arguments)) & _OWN_BITS

    def make(self, snapshot: Snapshot, arguments: tuple[str, ...]) -> object:
        """The value to store."""
        return self.function(snapshot.part(self.owner), *arguments)

    def load(self, snapshot: Snapshot, node: int, packed: bytes) -> Any:
        """What callers get of the stored value."""
        return self._decoder.decode(packed)

    @cached_property
    def hints(self) -> dict[str, Any]:
        return get_type_hints(self.function)

    @cached_property
    def owner(self) -> Any:
        """The class of its first parameter."""
        outer = self.function.__qualname__.rpartition(".")[0]
        if outer:
            return getattr(sys.modules[self.function.__module__], outer)
        return self.hints[self.function.__code__.co_varnames[0]]

    @cached_property
    def _decoder(self) -> msgpack.Decoder[Any]:
        return msgpack.Decoder(self.hints["return"])
