"""One state of the inputs, and the results that hold in it."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from importlib import import_module
from typing import Any, Protocol, TypeVar

from msgspec import msgpack

from ..model.record import Record
from .checking import Checker
from .database import Database, Records, Rows
from .memory import Cache, Memory
from .reads import RECORDER, Keyed, KeyedValue, hash_bytes, hash_value
from .traces import Trace, numbers, pack_reads, traces_of

Part = TypeVar("Part")
Value = TypeVar("Value")
#: For fewer files, a `Pass` would gain nothing.
SMALLEST_PASS = 100
PACKAGE = __name__.partition(".")[0]


class Function(Protocol):
    """What a snapshot needs of a `StoredFunction`."""

    name: str
    companions: Sequence[Function]

    def node(self, arguments: tuple[str, ...]) -> int: ...

    def make(self, snapshot: Snapshot, arguments: tuple[str, ...]) -> object: ...

    def load(self, snapshot: Snapshot, node: int, packed: bytes) -> Any: ...


#: By name, those of the modules that are imported.
FUNCTIONS: dict[str, Function] = {}
_Call = tuple[Function, tuple[str, ...]]


class CircularResultError(Exception):
    """A stored result asked for itself, which is a fault in our code."""


class _Current(Record):
    """The results that were found to hold under one fingerprint of the inputs, with their hashes."""

    nodes: bytes
    hashes: bytes


class Snapshot:
    """Gives each result from the store if all that it read is as it was, and else makes and stores it.

    A result that comes out as before has its old hash, so those that read it still hold.
    The store has two rows for a result: that of the working tree, and that of some revision. Either serves
    any snapshot, and a snapshot writes only its own.
    """

    def __init__(
        self, database: Database, fingerprint: str = "", *, is_revision: bool = False, jobs: int = 1
    ) -> None:
        """`fingerprint` stands for all the inputs that will be given."""
        self.database, self.fingerprint, self.slot = database, fingerprint, int(is_revision)
        self._checker = Checker(database, self.slot, jobs, self._make_again, self._keyed_value)
        self._hashes, self.day = self._checker.hashes, self._checker.day
        self._current = Records(database, _Current, fingerprint)
        if current := self._current.get(str(self.slot)):
            self._hashes.update(zip(numbers(current.nodes), numbers(current.hashes), strict=True))
        #: The store was last used in just this state.
        self.is_unchanged = current is not None
        self._saved_count = len(self._hashes)
        self._parts: dict[type, Any] = {}
        self.memory = Memory()
        #: The id and the value of each result that is unpacked.
        self.loaded: Cache[_Call, tuple[int, Any]] = Cache(self.memory)
        #: By id: the inputs that are read by key, and the results.
        self._keyed_inputs: dict[int, KeyedValue] = {}
        self._keyed: Cache[int, KeyedValue] = Cache(self.memory)

    def part(self, kind: type[Part]) -> Part:
        """The snapshot's one object of a class, which is made from the snapshot unless it was added."""
        if kind not in self._parts:
            self._parts[kind] = kind(self)  # type: ignore[call-arg]
        part: Part = self._parts[kind]
        return part

    def add_part(self, part: object) -> None:
        self._parts[type(part)] = part

    def add_inputs(self, hashes: Iterable[tuple[int, int]]) -> None:
        """Each an id and its hash. Whoever hands out such an input records its id."""
        self._hashes.update(hashes)

    def keyed_input(self, name: str, values: Mapping[str, Value]) -> Keyed[Value]:
        """An input that records its own reads."""
        node = hash_value(name)
        self._hashes[node] = hash_value(values)
        keyed = self._keyed_inputs[node] = Keyed(node, values)
        return keyed

    def load(self, function: Function, arguments: tuple[str, ...]) -> tuple[int, Any]:
        """The id and the value of a result that is not in `loaded`. It records nothing."""
        node = function.node(arguments)
        packed = self.packed(function, arguments, node)
        self.memory.note_unpacked(len(packed))
        found = self.loaded[function, arguments] = node, function.load(self, node, packed)
        return found

    def packed(self, function: Function, arguments: tuple[str, ...], node: int) -> bytes:
        """A result as it is stored."""
        if self._checker.is_stale(node):
            return self._make(function, arguments, node)
        for row in (node | self.slot, node | 1 - self.slot):
            packed = self.database.get(Rows.RESULTS, row)
            if packed is not None and hash_bytes(packed) == self._hashes[node]:
                return packed
        # Another process has overwritten it, or it is damaged.
        return self._make(function, arguments, node)

    def hash(self, function: Function, arguments: tuple[str, ...]) -> int:
        """The hash of one result."""
        node = function.node(arguments)
        if self._checker.is_stale(node):
            self._make(function, arguments, node)
        RECORDER.reads.add(node)
        return self._hashes[node]

    def hashes(self, function: Function, arguments: Iterable[str]) -> dict[str, int]:
        """By argument: the hashes of many results. Stale ones are made on several cores, if that pays."""
        by_node = {function.node((argument,)): (argument,) for argument in arguments}
        stale = self._checker.stale(by_node)
        is_first_time = len(stale) >= SMALLEST_PASS and not self._any_trace(stale[-1])
        companions = function.companions if is_first_time else ()

        def make(node: int) -> None:
            self._make(function, by_node[node], node)
            for companion in companions:
                self._make_ahead(companion, by_node[node])

        self._checker.make_all(stale, make)
        RECORDER.reads.update(by_node)
        return {argument: self._hashes[node] for node, (argument,) in by_node.items()}

    def save(self) -> None:
        """Write all that is new, so that the same inputs will need no check at all."""
        if len(self._hashes) > self._saved_count:
            nodes, hashes = array("q", self._hashes), array("q", self._hashes.values())
            self._current.put(str(self.slot), _Current(nodes.tobytes(), hashes.tobytes()))
            self._saved_count = len(self._hashes)
            self._checker.save_groups()
        self.database.flush()

    def _any_trace(self, node: int) -> Trace | None:
        """It says what the result of an id is made by."""
        return (traces_of(self.database, [node], 0) or traces_of(self.database, [node], 1)).get(node)

    def _make_again(self, node: int) -> None:
        """Make what some result once read.

        It may belong to a file that is gone, and is then left without a hash. If it is still needed, its
        reader meets the error again.
        """
        with suppress(Exception):
            if trace := self._any_trace(node):
                self._make(_function_named(trace.function), trace.arguments, node)

    def _make_ahead(self, function: Function, arguments: tuple[str, ...]) -> None:
        """Make what nobody has asked for yet. Whoever does will meet any error again."""
        node = function.node(arguments)
        with suppress(Exception):
            if self._checker.is_stale(node):
                self._make(function, arguments, node)

    def _keyed_value(self, node: int) -> KeyedValue:
        if node in self._keyed_inputs:
            return self._keyed_inputs[node]
        if node not in self._keyed and (trace := self._any_trace(node)):
            call = _function_named(trace.function), trace.arguments
            value: KeyedValue = (self.loaded.get(call) or self.load(*call))[1]
            self._keyed[node] = value
        return self._keyed.get(node, Keyed(node, {}))

    def _make(self, function: Function, arguments: tuple[str, ...], node: int) -> bytes:
        checker = self._checker
        if node in checker.active:
            raise CircularResultError(function.name, arguments)
        outer = RECORDER.reads, RECORDER.search, RECORDER.cuts, RECORDER.memory, checker.depth
        reads = RECORDER.reads = set()
        is_in_search = RECORDER.search is not None
        RECORDER.search, RECORDER.memory, checker.depth = None, self.memory, 0
        self.memory.waiting_searches += is_in_search
        checker.active.add(node)
        try:
            packed = msgpack.encode(function.make(self, arguments))
            seen = pack_reads(reads, self._hashes)
        finally:
            checker.active.remove(node)
            self.memory.waiting_searches -= is_in_search
            RECORDER.reads, RECORDER.search, RECORDER.cuts, RECORDER.memory, checker.depth = outer
        trace = Trace(function.name, arguments, hash_bytes(packed), *seen)
        self._hashes[node] = trace.hash
        self.database.put(Rows.RESULTS, node | self.slot, packed, trace.owner, self.day)
        checker.put(node, trace)
        return packed


def _function_named(name: str) -> Function:
    """Its module is imported only now, so that a result which still holds costs no import."""
    if name not in FUNCTIONS and name.startswith("."):
        import_module(PACKAGE + name.partition(":")[0])
    return FUNCTIONS[name]
