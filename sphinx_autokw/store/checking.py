"""Finds out which stored results still hold, by their traces."""

from __future__ import annotations

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import compress, filterfalse, repeat
from operator import ne

from msgspec import msgpack
from msgspec.structs import replace

from .database import Database, Records, Rows, today
from .forks import Forks
from .groups import ARGUMENT_BITS, SMALLEST_GROUP, GroupTrace, group_trace, large_groups
from .reads import KeyedValue
from .traces import Trace, keys_are_unchanged, numbers, traces_of

#: The traces of different states may read each other in a circle, so a check goes only so many levels down.
_DEEPEST = 40
#: A group's trace is made again once so many of its reads have changed, and is of no use past the second.
_WORN, _USELESS = 40, 400


class Checker:
    """It takes many results together, a level of reads at a time, as an edit has most of a tree checked."""

    def __init__(
        self,
        database: Database,
        slot: int,
        jobs: int,
        remake: Callable[[int], None],
        keyed: Callable[[int], KeyedValue],
    ) -> None:
        """`remake` makes a result that is known only by its id. `keyed` gives one that is read by key."""
        self._database, self._slot, self._remake, self._keyed = database, slot, remake, keyed
        #: There is no trace to look for.
        self._is_empty = not database.has_rows(Rows.TRACES)
        self._groups = Records(database, list[GroupTrace])
        #: A revision's rows go after some days.
        self.day = today() if slot else 0
        #: By id: the hash of each input, and of each result that is known to hold.
        self.hashes: dict[int, int] = {}
        self._forks = Forks(jobs if database.is_writable else 1, self.hashes, database.flush)
        #: The results that are being made, and how many levels of reads are being checked.
        self.active: set[int] = set()
        self.depth = 0
        #: The groups whose trace is missing or worn.
        self._to_group: set[int] = set()

    def make_all(self, stale: Sequence[int], make: Callable[[int], object]) -> None:
        """Make some results, on several cores if that pays."""
        self._forks.run(stale, make)

    def is_stale(self, node: int) -> bool:
        return node not in self.hashes and (self._is_empty or bool(self.stale([node])))

    def stale(self, nodes: Iterable[int]) -> list[int]:
        """Those results that no trace shows to hold. The others now have their hashes."""
        unknown = self._unknown(nodes)
        if self.depth > _DEEPEST or self._is_empty:
            return unknown
        if len(unknown) >= SMALLEST_GROUP:
            for group, members in large_groups(unknown).items():
                self._check_group(group, set(members))
            unknown = self._unknown(unknown)
        for slot in (self._slot, 1 - self._slot):
            if unknown and (traces := traces_of(self._database, unknown, slot)):
                self._check(traces, slot)
                unknown = self._unknown(unknown)
        return unknown

    def put(self, node: int, trace: Trace) -> None:
        self._database.put(Rows.TRACES, node | self._slot, msgpack.encode(trace), trace.owner, self.day)

    def save_groups(self) -> None:
        """Store a trace for each large group that lacks a good one."""
        groups = large_groups(self.hashes) if self._to_group or self._is_empty else {}
        for group in groups.keys() if self._is_empty else self._to_group & groups.keys():
            by_function: dict[str, dict[int, Trace]] = defaultdict(dict)
            for slot in (1 - self._slot, self._slot):
                for node, trace in traces_of(self._database, groups[group], slot).items():
                    if trace.hash == self.hashes[node]:
                        by_function[trace.function][node] = trace
            made = [group_trace(traces, self.hashes) for traces in by_function.values()]
            self._groups.put(f"{group} {self._slot}", made, self.day)
        self._to_group, self._is_empty = set(), False

    def _unknown(self, nodes: Iterable[int]) -> list[int]:
        return list(filterfalse(self.hashes.__contains__, nodes))

    def _renew_reads(self, reads: Iterable[int]) -> None:
        self.depth += 1
        try:
            self.make_all(self.stale(filterfalse(self.active.__contains__, reads)), self._remake)
        finally:
            self.depth -= 1

    def _check_group(self, group: int, wanted: set[int]) -> None:
        stored = self._groups.get(f"{group} {self._slot}") or self._groups.get(f"{group} {1 - self._slot}")
        # Two functions may have the same bits.
        for trace in stored or ():
            if wanted.isdisjoint(numbers(trace.nodes)):
                continue
            wanted.difference_update(numbers(trace.nodes))
            seen = trace.changed(self.hashes)
            self._renew_reads(seen)
            changed = list(compress(seen, map(ne, map(self.hashes.get, seen, repeat(0)), seen.values())))
            if len(changed) > _WORN:
                self._to_group.add(group)
            if len(changed) < _USELESS:
                self.hashes.update(trace.holding(changed))
        if len(wanted) >= SMALLEST_GROUP:
            self._to_group.add(group)

    def _check(self, traces: Mapping[int, Trace], slot: int) -> None:
        reads, hashes = numbers(b"".join([trace.reads for trace in traces.values()])), self.hashes
        self._renew_reads(dict.fromkeys(reads))
        all_now, end = array("q", map(hashes.get, reads, repeat(0))).tobytes(), 0
        for node, trace in traces.items():
            start, end = end, end + len(trace.seen)
            now = all_now[start:end]
            if now == trace.seen:
                hashes.setdefault(node, trace.hash)
            elif node not in hashes and keys_are_unchanged(trace, numbers(now), self._keyed):
                hashes[node] = trace.hash
                # A group's new trace takes only those that saw the present hashes.
                if slot == self._slot and node >> ARGUMENT_BITS in self._to_group:
                    self.put(node, replace(trace, seen=now))
